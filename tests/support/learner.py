"""A learner who knows the answers, and gives them through a panel's `data-act` values alone."""

from raiders_core.tutor.exercises import exercise_groups
from raiders_core.tutor.puzzle import Puzzle
from raiders_core.tutor.quizzes import question_of
from raiders_core.wasteland.rules.moves import parse_move
from raiders_core.wasteland.rules.question import question


def exercises_of(game):
    return {each.id: each for group in exercise_groups().values() for each in group if each.game == game}


EXERCISES = exercises_of("wasteland")


def clicks_for(game, notation):
    """The clicks that make a move on the table."""
    move, view = parse_move(notation), game.view(0)
    me = view.players[0]
    if move.verb == "send":
        stacked = {card: ":more" if me.base.count(card) > 1 else "" for card in move.cards}
        return [
            *(f"card:base:0:{me.base.index(card)}{stacked[card]}" for card in move.cards),
            f"site:{move.site}",
        ]
    if move.verb == "site":
        return [f"site:{move.site}"]
    if move.verb == "base":
        return [f"mat:{game.seats.index(move.card)}"]
    zone = {"hire": "market", "deploy": "hand", "trick": "tricks"}.get(move.verb)
    if move.verb == "pick":
        asked = question(view)
        if asked.zone == "site":
            return [f"card:site:{asked.site}:{view.sites[asked.site].squad.index(move.card)}"]
        wants_wounded = "wounded" in asked.effect or move.card not in me.base
        zone = "wounded" if asked.zone == "base" and wants_wounded else asked.zone
    if zone is None:
        return [f"move:{move}"]
    piles = {
        "market": view.market,
        "hand": view.hand,
        "tricks": view.tricks,
        "base": me.base,
        "wounded": me.wounded,
    }
    return [f"card:{zone}:0:{piles[zone].index(move.card)}"]


def answer(question, correctly):
    return f"answer:{[option.correct for option in question.options].index(correctly)}"


def solving_clicks(exercise):
    if not exercise.is_played:
        asked = question_of(exercise)
        return [f"answer:{asked.options.index(asked.answer)}"]
    puzzle, moves = Puzzle(exercise), exercise.solution
    return [each for at, move in enumerate(moves) for each in clicks_for(puzzle.played_out(moves[:at]), move)]
