"""A class whose clock the test moves, and learners who answer through the records."""

import random

from raiders_core.classes.assignments import course_exercises
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.course import lessons
from raiders_core.tutor.quizzes import question_of

LINK = "http://192.0.2.7:8866/?token=abc&x=1"


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now


def did(records, learner, kind, exercise="", answer="", *, rule=None, stars=0, attempt=""):
    known = course_exercises().get(exercise)
    rule = (known.rules[0] if known else "") if rule is None else rule
    records.record(
        learner, Activity(kind, exercise, known.game if known else "wasteland", rule, answer, stars, attempt)
    )


RUSSIAN_NAMES = "Анна Анна Борис Вера Глеб Даша Егор Женя Зоя Илья Катя Лев Маша Никита Оля"
OTHER_NAMES = "Amir Beth Carlos Dana Emma Farid Grace Hugo Ines Jon Kwame Lena Mei Noah Priya"


def _attempt(records, learner, exercise, dice):
    """Returns whether it was solved."""
    options = [] if exercise.is_played else question_of(exercise).options
    wrong = [str(at) for at, option in enumerate(options) if not option.correct]
    hints, setbacks = 0, dice.choice([0, 0, 0, 0, 1, 1, 2, 3])
    for _ in range(setbacks):
        if dice.random() < 0.25 and not hints:
            hints += 1
            did(records, learner, "hint", exercise.id)
        elif options:
            did(records, learner, "wrong", exercise.id, dice.choice(wrong))
        elif dice.random() < 0.5:
            did(records, learner, "missed", exercise.id, "pass")
        else:
            did(records, learner, "refused", exercise.id, rule=dice.choice(exercise.rules))
    if dice.random() < 0.1:
        return False
    right = [str(at) for at, option in enumerate(options) if option.correct]
    for answer in right:
        did(records, learner, "right", exercise.id, answer)
    attempt = "again" if setbacks > hints else "hinted" if hints else "first"
    line = "; ".join(right or exercise.solution)
    did(records, learner, "solved", exercise.id, line, stars=2 if setbacks else 3, attempt=attempt)
    return True


def simulate_class(records, taught=("aim", "hire", "deploy", "capture")):
    """Thirty made-up learners, part of the way through the last lesson taught."""
    dice = random.Random(3)
    learners = [
        records.join(name, "en" if name.isascii() else "ru")
        for name in f"{RUSSIAN_NAMES} {OTHER_NAMES}".split()
    ]
    for lesson in taught:
        records.send_lesson(lesson)
        exercises = lessons()[lesson].exercises()
        for learner in learners:
            records.update(learner, lesson=lesson)
            for exercise in exercises[: dice.randint(2, len(exercises))]:
                if not _attempt(records, learner, exercise, dice):
                    break
    return learners
