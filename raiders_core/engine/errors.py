"""The errors that callers are meant to catch."""

from collections.abc import Callable

from raiders_core.text.tables import Table, tabled


class BadInput(ValueError):
    """A file, position, pack or argument can't be used. The message names the cause."""


class NothingToUndo(IndexError):
    """The game has no earlier decision on record."""


@tabled
class IllegalMove(ValueError):
    """A refusal: the id of the `rule` that a move breaks, and the `facts` of the case.

    The wording is made only when read, since listing the legal moves discards most refusals.
    """

    move = ""
    """What was tried, if it was a whole move."""

    def __init__(self, rule: str, say: Callable[..., str], message_id: str, facts: dict[str, object]) -> None:
        self.rule = rule
        self.facts = facts
        self._say = say
        self._message_id = message_id

    @property
    def message(self) -> str:
        return self._say(self._message_id, **self.facts)

    def as_table(self) -> Table:
        return Table(title=self.message)

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"IllegalMove({self.rule!r}, {self.message!r})"
