"""Finds the function that draws a game. It is an entry point, so that the core imports no drawing."""

from collections.abc import Callable, Sequence
from functools import cache

from raiders_core.engine.events import Event
from raiders_core.engine.rules import View

Painter = Callable[[View, Sequence[Event], int], str]


@cache
def _painter(game: str) -> Painter | None:
    from importlib.metadata import entry_points

    return next((entry.load() for entry in entry_points(group="raiders.painters", name=game)), None)


def paint(view: View, log: Sequence[Event] = (), marked_from: int = 0) -> str | None:
    """A view as HTML, with the events from `marked_from` on marked as new."""
    painter = _painter(view.game)
    return painter(view, log, marked_from) if painter else None
