"""The story beside the table, in chapters: a game's hours or turns."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, Generic, TypeVar

from raiders_core.engine.events import Event
from raiders_core.text import languages

L = TypeVar("L")
Log = Sequence[Event]


class Teller(Generic[L]):
    """Words a chapter only when it has changed."""

    def __init__(
        self, story: Callable[[Any, Log, int], Iterable[L]], starts: Callable[[Log], list[int]], count: int
    ) -> None:
        """`starts` finds where the chapters begin, and `count` of them are told at first."""
        self._story, self._starts = story, starts
        self._count = self._step = count
        self._told: dict[int, tuple[Event, str, tuple[L, ...]]] = {}

    def go_further_back(self) -> None:
        self._count += 2 * self._step

    def latest(self, view: Any, log: Log) -> tuple[list[tuple[L, ...]], bool]:
        """The latest chapters, and whether there are earlier ones."""
        spans = list(pairwise(sorted({0, *self._starts(log), len(log)})))
        earlier, self._told, language = self._told, {}, languages.current()
        for start, end in spans[-self._count :]:
            known = earlier.get(start)
            # The very same object, since an undo makes new ones.
            if not (known and known[0] is log[end - 1] and known[1] == language):
                known = log[end - 1], language, tuple(self._story(view, log[:end], start))
            self._told[start] = known
        return [lines for _, _, lines in self._told.values() if lines], len(spans) > self._count
