"""The spread of answers to an exercise, as bars."""

from typing import NamedTuple

from raiders_core.classes.room import Room
from raiders_core.classes.spread import Spread, Wording, spread_of
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.quizzes import question_of
from raiders_widgets.messages import say

MOST_LINES = 5


class Bar(NamedTuple):
    text: str
    learners: int
    correct: bool | None
    why: str = ""


class Answers(NamedTuple):
    exercise: Exercise
    spread: Spread
    bars: list[Bar]


class Chart:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._wording = Wording()

    def _lines(self, exercise: Exercise, spread: Spread) -> list[Bar]:
        common, rare = spread.shares[:MOST_LINES], spread.shares[MOST_LINES:]
        bars = [Bar(self._wording.of(exercise, each.answer), each.learners, each.correct) for each in common]
        for correct, message in (
            (True, "teacher.answers.other-right"),
            (False, "teacher.answers.other-wrong"),
        ):
            if count := sum(each.learners for each in rare if each.correct == correct):
                bars.append(Bar(say(message), count, correct))
        return bars

    def answers(self, exercise: Exercise, *, reveal: bool = True) -> Answers:
        """Until it is revealed, nothing shows which option is right, or what moves were made."""
        spread = spread_of(self._room.work_on(exercise.id).values(), is_played=exercise.is_played)
        if not exercise.is_played:
            counts = {share.answer: share.learners for share in spread.shares}
            bars = [
                Bar(
                    option.text,
                    counts.get(str(at), 0),
                    *((option.correct, option.why) if reveal else (None, "")),
                )
                for at, option in enumerate(question_of(exercise).options)
            ]
        elif reveal:
            bars = self._lines(exercise, spread)
        else:
            first_time = sum(share.learners for share in spread.shares if share.correct)
            bars = [
                Bar(say("teacher.answers.first-time"), first_time, None),
                Bar(say("teacher.answers.later"), spread.stars.total() - first_time, None),
                Bar(say("teacher.answers.not-yet"), spread.answered - spread.stars.total(), None),
            ]
        return Answers(exercise, spread, bars)
