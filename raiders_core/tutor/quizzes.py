"""Turns an exercise that is asked, not played, into a question. The engine supplies the answer."""

from functools import partial

from raiders_core.text.catalogue import say
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.measures import measure, outcome
from raiders_core.tutor.questions import Option, Question


def _prediction(exercise: Exercise) -> list[Option]:
    game, key, moves = exercise.start(), exercise.data["measure"], tuple(exercise.data.get("moves", ()))
    for move in moves:
        game.play(move)
    actual, why = measure(game, key), outcome(game, key)
    value_text = partial(exercise.subject.measures.value_text, game)
    return [Option(value_text(value), value == actual, why, moves) for value in exercise.data["options"]]


def _spotting(exercise: Exercise) -> list[Option]:
    game = exercise.start()
    options = []
    for move in exercise.data["options"]:
        text, refusal = exercise.subject.move_text(game.view(game.to_move), move), game.why_not(move)
        options.append(
            Option(text, True, refusal.message)
            if refusal
            else Option(text, False, say("quiz.legal"), (move,))
        )
    return options


def _fact(exercise: Exercise) -> list[Option]:
    return [
        Option(each["text"], each.get("correct", False), each["why"], tuple(each.get("moves", ())))
        for each in exercise.data["options"]
    ]


_OPTIONS = {"predict": _prediction, "count": _prediction, "spot": _spotting, "choose": _fact}


def question_of(exercise: Exercise) -> Question:
    return Question(
        exercise.goal, tuple(_OPTIONS[exercise.kind](exercise)), exercise.rules[0], exercise.position
    )
