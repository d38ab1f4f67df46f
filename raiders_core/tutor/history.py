"""All of one learner's progress as plain rows, which can be written out, checked and merged."""

import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from heapq import merge
from operator import itemgetter
from typing import Any, NamedTuple, get_args

from raiders_core.engine.fields import Fields
from raiders_core.text.catalogue import quoted, say
from raiders_core.tutor.memory import How

Rows = tuple[tuple[Any, ...], ...]
SEED_NOTE = "variant/"
COLUMNS = {
    "stars": ("exercise", "stars", "at"),
    "answers": ("rule", "correct", "how", "at"),
    "setbacks": ("exercise", "kind", "at"),
    "puzzles": ("game", "puzzle", "rating", "solved", "at"),
    "notes": ("name", "value"),
}
_LAST_TIME = 32_000_000_000
"""No system's calendar ends before it."""
_TIME = itemgetter(-1)


class History(NamedTuple):
    """The progress file's tables, with the columns of `COLUMNS`, oldest first."""

    stars: Rows = ()
    answers: Rows = ()
    setbacks: Rows = ()
    puzzles: Rows = ()
    notes: Rows = ()

    @property
    def star_count(self) -> int:
        return sum(stars for _, stars, _ in self.stars)

    def merged(self, other: "History") -> "History":
        """All that happened in either. Merging the same again changes nothing."""
        best = {row[0]: row for row in self.stars}
        for row in other.stars:
            best[row[0]] = max(best.get(row[0], row), row, key=itemgetter(1))
        firsts: dict[object, tuple[Any, ...]] = {}
        for row in _both(self.puzzles, other.puzzles):
            firsts.setdefault(row[:2], row)
        notes: dict[str, str] = dict(self.notes)
        for name, value in other.notes:
            if name not in notes or _follows(value, notes[name]):
                notes[name] = value
        return History(
            tuple(best.values()),
            _both(self.answers, other.answers),
            _both(self.setbacks, other.setbacks),
            tuple(firsts.values()),
            tuple(notes.items()),
        )


def _both(ours: Rows, theirs: Rows) -> Rows:
    """Equal rows are counted, since the answers of a file of version 1 all have the same time."""
    known, news = Counter(ours), []
    for row in theirs:
        known[row] -= 1
        if known[row] < 0:
            news.append(row)
    return tuple(merge(ours, news, key=_TIME))


def _follows(theirs: str, ours: str) -> bool:
    """Whether it is a later day, or the same exam with more answers."""
    if all(re.fullmatch(r"\d{4}-\d\d-\d\d", each) for each in (theirs, ours)):
        return theirs > ours
    with suppress(ValueError, TypeError, RecursionError):
        (seed, marks), (our_seed, our_marks) = json.loads(theirs), json.loads(ours)
        return bool(seed == our_seed and len(marks) > len(our_marks))
    return False


def _text(most: int) -> Callable[[object], bool]:
    return lambda value: (
        isinstance(value, str) and len(value) <= most and not re.search("[\ud800-\udfff]", value)
    )


def _number(most: float) -> Callable[[object], bool]:
    return lambda value: isinstance(value, int | float) and 0 <= value <= most


is_time = _number(_LAST_TIME)
_CHECKS: dict[str, Callable[[object], bool]] = {
    "stars": lambda value: value in (1, 2, 3),
    "correct": lambda value: value in (0, 1),
    "solved": lambda value: value in (0, 1),
    "how": get_args(How).__contains__,
    "rating": _number(10_000),
    "at": is_time,
    "value": _text(100_000),
}


def read_history(fields: Fields) -> History:
    tables = []
    for table, columns in COLUMNS.items():
        checks, rows = [_CHECKS.get(column, _text(300)) for column in columns], fields.raw(table, [])
        row: Any
        for row in rows if isinstance(rows, list) else [None]:
            is_sound = isinstance(row, list) and len(row) == len(checks)
            is_sound = is_sound and all(check(value) for check, value in zip(checks, row, strict=True))
            if is_sound and table == "notes" and row[0].startswith(SEED_NOTE):
                is_sound = bool(re.fullmatch("[0-9]{1,40}", row[1]))
            if not is_sound:
                raise fields.error(table, say("transfer.bad-row", row=quoted(row or rows)))
        tables.append(tuple(map(tuple, rows)))
    return History(*tables)
