"""The lessons in reading order, where each rule is taught, and how far a learner has come."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from raiders_core.games import FIRST
from raiders_core.text.languages import per_language
from raiders_core.text.translations import translated_toml
from raiders_core.tutor.exercises import Exercise, exercise_groups
from raiders_core.tutor.puzzle import Puzzle
from raiders_core.tutor.subjects import subject_of, subjects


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
    game: str
    number: int
    """Its place among the lessons of its game, from 1."""
    shortcut: str = ""
    """`play`, `puzzles` or `explore`, if the start page offers it as that."""
    passages: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """The rules that it states, by the id of the notebook's cell that does."""
    introductions: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """Likewise those of which it says only what its exercises need. A later passage states them."""
    off_path: frozenset[str] = frozenset()
    """The passages of a core lesson that come after its part of the core path."""

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(rule for rules in self.passages.values() for rule in rules)

    @property
    def introduces(self) -> tuple[str, ...]:
        return tuple(rule for rules in self.introductions.values() for rule in rules)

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


class Passage(NamedTuple):
    lesson: Lesson
    anchor: str

    @property
    def href(self) -> str:
        """From any of the course's notebooks in the same language."""
        return f"{self.lesson.notebook}.ipynb#{self.anchor}"


def _by_anchor(rules: Mapping[str, list[str]]) -> dict[str, tuple[str, ...]]:
    return {anchor: tuple(each) for anchor, each in rules.items()}


@per_language
def lessons() -> dict[str, Lesson]:
    return {
        lesson_id: Lesson(
            lesson_id,
            data["notebook"],
            data["title"],
            data.get("minutes", 0),
            core=tuple(data.get("core", ())),
            more=tuple(data.get("more", ())),
            tasks=tuple(data.get("tasks", ())),
            game=subject.game,
            number=number,
            shortcut=data.get("shortcut", ""),
            passages=_by_anchor(data.get("states", {}) | data.get("states-later", {})),
            introductions=_by_anchor(data.get("introduces", {})),
            off_path=frozenset(data.get("states-later", ())),
        )
        for subject in subjects()
        for number, (lesson_id, data) in enumerate(
            translated_toml(subject.package, "data/course.toml").items(), start=1
        )
    }


def lessons_of(game: str) -> list[Lesson]:
    return [lesson for lesson in lessons().values() if lesson.game == game]


def next_lesson(stars: Mapping[str, int], game: str = FIRST) -> Lesson | None:
    """The first that has something left to do. The core path comes first."""
    return next((lesson for lesson in lessons_of(game) if lesson.goals() and not lesson.is_done(stars)), None)


def passage_teaching(rule: str, game: str = FIRST) -> Passage | None:
    """Every printed and derived rule has one. Most rulings have none."""
    passages = (
        Passage(lesson, anchor)
        for lesson in lessons_of(game)
        for anchor, rules in lesson.passages.items()
        if rule in rules
    )
    return next(passages, None)


def lesson_teaching(rule: str, game: str = FIRST) -> Lesson | None:
    passage = passage_teaching(rule, game)
    return passage.lesson if passage else None


def core_rules(game: str = FIRST) -> list[str]:
    """The printed and derived rules that the core path states, in its order."""
    drilled = subject_of(game).drilled_rules
    return [
        rule
        for lesson in lessons_of(game)
        for anchor, rules in lesson.passages.items()
        for rule in rules
        if lesson.minutes and anchor not in lesson.off_path and rule in drilled
    ]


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
