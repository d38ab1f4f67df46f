"""The lessons in reading order, and how far a learner has come."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from raiders_core.engine.text import packaged_toml
from raiders_core.tutor.exercises import Exercise, exercise_groups
from raiders_core.tutor.puzzle import Puzzle


@dataclass(frozen=True, slots=True)
class Lesson:
    id: str
    notebook: str
    title: str
    minutes: int
    """An estimate for its part of the core path; 0 if it is not on that path."""
    core: tuple[str, ...]
    more: tuple[str, ...]
    """Groups of exercises, on the core path and off it."""
    tasks: tuple[str, ...]
    """What else earns stars here, such as laying out the table."""

    def exercises(self, core_only: bool = False) -> list[Exercise]:
        groups = self.core if core_only else self.core + self.more
        return [exercise for group in groups for exercise in exercise_groups()[group]]

    def goals(self, core_only: bool = False) -> list[str]:
        return [*self.tasks, *(exercise.id for exercise in self.exercises(core_only))]

    def stars(self, stars: Mapping[str, int]) -> int:
        return sum(stars.get(goal, 0) for goal in self.goals())

    def is_done(self, stars: Mapping[str, int]) -> bool:
        goals = self.goals(core_only=self.minutes > 0)
        return bool(goals) and all(goal in stars for goal in goals)


@cache
def lessons() -> dict[str, Lesson]:
    return {
        lesson_id: Lesson(
            lesson_id,
            data["notebook"],
            data["title"],
            data.get("minutes", 0),
            *(tuple(data.get(key, ())) for key in ("core", "more", "tasks")),
        )
        for lesson_id, data in packaged_toml("raiders_core.tutor", "data/course.toml").items()
    }


def next_lesson(stars: Mapping[str, int]) -> Lesson | None:
    """The first that has something left to do. The core path comes first."""
    return next(
        (lesson for lesson in lessons().values() if lesson.goals() and not lesson.is_done(stars)), None
    )


def lesson_teaching(rule: str) -> Lesson | None:
    """The first lesson with an exercise that is mainly about a rule, or failing that touches on it."""
    taught = [(lesson, exercise.rules) for lesson in lessons().values() for exercise in lesson.exercises()]
    mainly = (lesson for lesson, rules in taught if rules[0] == rule)
    return next(mainly, None) or next((lesson for lesson, rules in taught if rule in rules), None)


def _listing(lesson: Lesson, exercise: Exercise) -> dict[str, Any]:
    entry = {
        "id": exercise.id,
        "game": exercise.game,
        "lesson": lesson.id,
        "core": exercise.group in lesson.core,
        "kind": exercise.kind,
        "goal": exercise.goal,
        "rules": list(exercise.rules),
    }
    if not exercise.is_played:
        return entry
    solution = Puzzle(exercise).whole_solution()
    return entry | {"position": exercise.start().position(), "solution": solution, "par": exercise.par}


def catalogue() -> list[dict[str, Any]]:
    return [_listing(lesson, exercise) for lesson in lessons().values() for exercise in lesson.exercises()]
