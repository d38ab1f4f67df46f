"""The log. It holds public facts only: a draw records how many cards, never which."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Event(NamedTuple):
    kind: str
    seat: int | None
    facts: Mapping[str, Any]
    cause: int | None
    """The log index of the decision or ability that brought this about."""
    reveals: bool = False
    """Somebody learned something hidden, so that taking it back would be a peek."""


class Journal:
    """Where a game's rules write events while one move is played."""

    __slots__ = ("cause", "events")

    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.cause: int | None = None

    def note(self, kind: str, seat: int | None, /, *, reveals: bool = False, **facts: Any) -> None:
        self.events.append(Event(kind, seat, facts, self.cause, reveals))

    def begin(self, kind: str, seat: int | None, /, **facts: Any) -> None:
        """Note an event, and make it the cause of those that follow."""
        self.note(kind, seat, **facts)
        self.cause = len(self.events) - 1

    def foresee(self) -> None:
        """An effect is about to be carried out. A search settles here the hidden cards that it turns up."""

    def resume(self, kind: str, /, **facts: Any) -> None:
        """Make the latest such event the cause of those that follow, if the log holds one."""
        for index in range(len(self.events) - 1, -1, -1):
            event = self.events[index]
            if event.kind == kind and facts.items() <= event.facts.items():
                self.cause = index
                return


class _Silent(Journal):
    __slots__ = ()

    def note(self, kind: str, seat: int | None, /, *, reveals: bool = False, **facts: Any) -> None:
        pass

    def begin(self, kind: str, seat: int | None, /, **facts: Any) -> None:
        pass

    def resume(self, kind: str, /, **facts: Any) -> None:
        pass


SILENT: Journal = _Silent([])
"""The journal of a game that keeps no log. The commonest events test for it, to save the call."""
