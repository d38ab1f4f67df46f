"""Raiders' puzzles: an hour that gains most on the rivals, or that keeps a site from them."""

from collections.abc import Iterator

from raiders_core.puzzles.problems import Setter
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.puzzles.holding import Holding, sites_to_hold
from raiders_core.wasteland.puzzles.hours import THEMES, Hour
from raiders_core.wasteland.puzzles.points import Points, points_to_gain
from raiders_core.wasteland.rules import decisions
from raiders_core.wasteland.rules.state import State

_MOST_ON_BASE = 10


def _candidates(state: State) -> Iterator[Hour]:
    """From the start of the hour, or else from its march."""
    is_readable = len(state.active.base) <= _MOST_ON_BASE
    if state.turn == 0 and is_readable and decisions.stage(state) in ("hire", "capture"):
        yield from points_to_gain(state)
        yield from sites_to_hold(state)


SETTER = Setter(
    say=say,
    package="raiders_core.wasteland",
    themes=THEMES,
    problems={"points": Points, "hold": Holding},
    candidates=_candidates,
    seats=(2, 3, 2, 3, 4),
    # Beginners leave thin garrisons, and so more to find.
    players=("novice", "casual"),
    obvious="casual",
    usual_deals=40,
    shipped={"practice": 450, "veteran": 245},
)
