"""A set of lessons and puzzles to do at home, and the results that come back.

Both name things by id, so a site may be of another edition than the teacher's tutor.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.games import GAMES
from raiders_core.puzzles.mined import Mined, goal_of, shipped
from raiders_core.take_home import codes
from raiders_core.take_home.names import clean_name, one_line
from raiders_core.text.catalogue import say
from raiders_core.tutor.course import lessons

MOST_LESSONS = 40
MOST_PUZZLES = 20
MOST_TITLE = 60
MARK_BYTES = 3
"""Of the random names of a homework and of a sender, and of a goal's in a code."""
_MARK = re.compile(f"[0-9a-f]{{{2 * MARK_BYTES}}}")


def read_mark(fields: Fields, key: str) -> str:
    if not _MARK.fullmatch(mark := fields.text(key)):
        raise BadInput(say("homework.link.damaged"))
    return mark


def fingerprint(goals: Sequence[str]) -> str:
    return codes.mark_of(" ".join(goals), MARK_BYTES).hex()


@cache
def _puzzles(game: str) -> dict[str, Mined]:
    return {each.id: each for each in shipped(game)}


def puzzle_named(puzzle: str) -> Mined | None:
    return next((_puzzles(game)[puzzle] for game in GAMES if puzzle in _puzzles(game)), None)


class Task(NamedTuple):
    kind: str
    """lesson or puzzle"""
    id: str
    title: str
    game: str
    """Empty if this edition lacks it."""
    goals: Sequence[str]
    needed: Sequence[str]
    """Those of its goals that make it done: of a core lesson, its part of the core path."""

    def solved(self, stars: Mapping[str, int]) -> int:
        return sum(bool(stars.get(goal)) for goal in self.needed)

    def stars(self, stars: Mapping[str, int]) -> int:
        return sum(stars.get(goal, 0) for goal in self.goals)

    def is_done(self, stars: Mapping[str, int]) -> bool:
        return 0 < self.solved(stars) == len(self.needed)


def _lesson_task(name: str) -> Task:
    lesson = lessons().get(name)
    if not lesson or not lesson.goals():
        return Task("lesson", name, say("homework.missing.lesson"), "", (), ())
    return Task("lesson", name, lesson.title, lesson.game, lesson.goals(), lesson.goals(lesson.minutes > 0))


def _puzzle_task(name: str, number: int) -> Task:
    goals = [goal_of(name)]
    if not (puzzle := puzzle_named(name)):
        return Task("puzzle", name, say("homework.missing.puzzle"), "", goals, ())
    # Its theme would be a hint.
    return Task("puzzle", name, say("homework.puzzle", number=number), puzzle.game, goals, goals)


class Homework(NamedTuple):
    mark: str
    title: str
    lessons: tuple[str, ...]
    puzzles: tuple[str, ...]
    edition: str = ""
    """The fingerprint of its goals, as the teacher's tutor had them."""

    @property
    def heading(self) -> str:
        return self.title or say("homework.title")

    def tasks(self) -> list[Task]:
        puzzles = (_puzzle_task(name, number) for number, name in enumerate(self.puzzles, start=1))
        return [*map(_lesson_task, self.lessons), *puzzles]

    def goals(self) -> list[str]:
        return [goal for task in self.tasks() for goal in task.goals]

    def code(self) -> str:
        body = codes.packed(dict(zip("mtlpe", self, strict=True)))
        assert body
        return codes.encoded("H", body)


def read_homework(body: bytes) -> Homework:
    fields = codes.unpacked(body)
    try:
        named = [
            tuple(dict.fromkeys(fields.texts(*key))) for key in (("l", MOST_LESSONS), ("p", MOST_PUZZLES))
        ]
        title = one_line(fields.text("t"))[:MOST_TITLE]
        if any(named) and all(re.fullmatch("[a-z0-9-]{1,40}", name) for names in named for name in names):
            return Homework(read_mark(fields, "m"), title, named[0], named[1], read_mark(fields, "e"))
    except BadInput:
        pass
    raise BadInput(say("homework.link.damaged"))


def _goal_mark(goal: str) -> int:
    """Its last two bits are left for the stars."""
    return int.from_bytes(codes.mark_of(goal, MARK_BYTES)) & ~3


class Results(NamedTuple):
    """As a learner reports them. Nothing proves them."""

    homework: str
    sender: str
    """Tells namesakes apart."""
    name: str
    is_by_name: bool
    """Whether each solved goal is named. Else every goal has two bits, in the homework's order."""
    content: bytes

    @classmethod
    def of(cls, homework: Homework, sender: str, name: str, stars: Mapping[str, int]) -> "Results":
        goals = homework.goals()
        earned = [min(stars.get(goal, 0), 3) for goal in goals]
        if is_by_name := fingerprint(goals) != homework.edition:
            marks = (_goal_mark(goal) | count for goal, count in zip(goals, earned, strict=True) if count)
            content = b"".join(mark.to_bytes(MARK_BYTES) for mark in marks)
        else:
            number = sum(count << 2 * at for at, count in enumerate(earned))
            content = number.to_bytes((len(goals) + 3) // 4, "little")
        return cls(homework.mark, sender, clean_name(name), is_by_name, content)

    def code(self) -> str:
        name = self.name.encode()
        head = bytes.fromhex(self.homework + self.sender) + bytes([self.is_by_name, len(name)])
        return codes.grouped(codes.encoded("R", head + name + self.content))

    def stars(self, goals: Sequence[str]) -> tuple[dict[str, int], int]:
        """By the goals that the teacher set; and how many of the solved are none of those."""
        if not self.is_by_name:
            number = int.from_bytes(self.content[: len(goals)], "little")
            return {goal: count for at, goal in enumerate(goals) if (count := number >> 2 * at & 3)}, 0
        known = {_goal_mark(goal): goal for goal in goals}
        starts = range(0, len(self.content), MARK_BYTES)
        marks = {int.from_bytes(self.content[at : at + MARK_BYTES]) for at in starts}
        stars = {known[mark & ~3]: mark & 3 for mark in sorted(marks) if mark & ~3 in known and mark & 3}
        return stars, len(marks) - len(stars)


def read_results(body: bytes) -> Results | None:
    start = 2 * MARK_BYTES + 2
    if len(body) < start or len(body) < (end := start + body[start - 1]):
        return None
    try:
        name = clean_name(body[start:end].decode())
    except (BadInput, UnicodeError):
        return None
    homework, sender = body[:MARK_BYTES].hex(), body[MARK_BYTES : 2 * MARK_BYTES].hex()
    return Results(homework, sender, name, bool(body[start - 2]), body[end:])
