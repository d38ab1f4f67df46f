"""Results as tables of words: Markdown for a notebook's cell, and aligned text for a terminal."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, SupportsIndex, TypeVar, overload

from raiders_core.text.catalogue import say
from raiders_core.text.grammar import figure

T = TypeVar("T")

MOST_ROWS = 120
_MARKUP = re.compile(r"[\\`*_\[\]|#~]")
# A backslash would not keep a notebook from reading these as HTML or as mathematics.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "$": "<span>&#36;</span>"})


def _plain(value: object) -> str:
    return "" if value is None else " ".join((value if isinstance(value, str) else figure(value)).split())


def _literal(value: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", _plain(value)).translate(_ENTITIES)


class Table(NamedTuple):
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    title: str = ""
    note: str = ""

    def _paragraphs(self, grid: list[str], written: Callable[[object], str]) -> list[str]:
        more = len(self.rows) - MOST_ROWS
        return [
            written(self.title),
            "\n".join(grid) if self.rows else "",
            say("table.more", count=more) if more > 0 else "",
            written(self.note),
        ]

    def markdown(self) -> str:
        head, *body = (map(_literal, row) for row in (self.headings, *self.rows[:MOST_ROWS]))
        grid = [f"| {' | '.join(row)} |" for row in (head, [":--"] * len(self.headings), *body)]
        return "\n\n".join(filter(None, self._paragraphs(grid, _literal))) or say("table.empty")

    def text(self) -> str:
        rows = [[_plain(value) for value in row] for row in (self.headings, *self.rows[:MOST_ROWS])]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        grid = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(filter(None, self._paragraphs(grid, _plain))) or say("table.empty")


class _HasTable(Protocol):
    def as_table(self) -> Table: ...


C = TypeVar("C", bound=type[_HasTable])


def _markdown(self: _HasTable) -> str:
    return self.as_table().markdown()


def _pretty(self: _HasTable, printer: Any, cycle: bool) -> None:
    printer.text(self.as_table().text())


def tabled(result: C) -> C:
    """A class whose values draw their `as_table()` in a cell. Its `repr` is left as programs know it."""
    for name, method in (("_repr_markdown_", _markdown), ("_repr_pretty_", _pretty)):
        setattr(result, name, method)
    return result


@tabled
class TabledList(list[T]):
    """A list that draws itself, as does any slice of it. A pickled or deep copy is a plain list."""

    def __init__(self, items: Iterable[T] = (), tabulate: Callable[[Any], Table] | None = None) -> None:
        super().__init__(items)
        self._tabulate = tabulate

    @overload
    def __getitem__(self, at: SupportsIndex) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> list[T]: ...
    def __getitem__(self, at: SupportsIndex | slice) -> T | list[T]:
        if isinstance(at, slice):
            return TabledList(super().__getitem__(at), self._tabulate)
        return super().__getitem__(at)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def as_table(self) -> Table:
        return self._tabulate(self) if self._tabulate else Table(title=repr(self))


@tabled
class TabledDict(dict[str, T]):
    """A dict that draws itself. A pickled or deep copy is a plain dict."""

    def __init__(self, items: Any = (), tabulate: Callable[[Any], Table] | None = None) -> None:
        super().__init__(items)
        self._tabulate = tabulate

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def as_table(self) -> Table:
        return self._tabulate(self) if self._tabulate else Table(title=repr(self))
