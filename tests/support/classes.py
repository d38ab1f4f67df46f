"""A class whose clock the test moves, and learners who answer through the records."""

from raiders_core.classes.assignments import course_exercises
from raiders_core.tutor.activity import Activity


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


def did(records, learner, kind, exercise="", answer="", *, rule=None, stars=0):
    known = course_exercises().get(exercise)
    rule = (known.rules[0] if known else "") if rule is None else rule
    records.record(
        learner, Activity(kind, exercise, known.game if known else "wasteland", rule, answer, stars)
    )
