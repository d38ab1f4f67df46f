"""The story beside the table, hour by hour."""

from collections.abc import Sequence
from itertools import pairwise

from raiders_core.engine.events import Event
from raiders_core.wasteland.rules.story import Line, story
from raiders_widgets.screens.table.teller import Teller

STORY_HOURS = 8


def _hour_starts(log: Sequence[Event]) -> list[int]:
    """A day's first hour starts with the dawn, which would otherwise be listed below it."""
    marks = [(at, event.kind) for at, event in enumerate(log) if event.kind in ("hour", "day", "end")]
    return [at for (_, before), (at, _) in pairwise([(0, ""), *marks]) if before != "day"]


def new_teller() -> Teller[Line]:
    return Teller(story, _hour_starts, STORY_HOURS)
