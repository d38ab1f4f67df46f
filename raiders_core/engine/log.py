"""A game's log as its reader gets it."""

from collections.abc import Callable, Iterable
from typing import Any, Self, SupportsIndex, overload

from raiders_core.engine.events import Event
from raiders_core.text.catalogue import say
from raiders_core.text.tables import Table, tabled

Teller = Callable[[Iterable[Event]], list[str]]


@tabled
class Log(tuple[Event, ...]):
    """Events that draw themselves as a story. A slice keeps their numbers, which causes refer to."""

    _numbers: range
    _tell: Teller

    def __new__(cls, events: Iterable[Event], tell: Teller, numbers: range | None = None) -> Self:
        log = super().__new__(cls, events)
        log._numbers, log._tell = numbers or range(len(log)), tell
        return log

    @overload
    def __getitem__(self, at: SupportsIndex) -> Event: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, at: SupportsIndex | slice) -> Event | tuple[Event, ...]:
        if isinstance(at, slice):
            return Log(super().__getitem__(at), self._tell, self._numbers[at])
        return super().__getitem__(at)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def as_table(self) -> Table:
        told = zip(self._numbers, self, self._tell(self), strict=True)
        rows = [(number, event.kind, event.cause, text) for number, event, text in told]
        return Table([say(f"table.{each}") for each in ("number", "kind", "cause", "event")], rows)
