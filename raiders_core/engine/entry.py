"""The one value through which a game is found: `raiders_core.NAME.GAME`."""

from dataclasses import dataclass
from typing import Any

from raiders_core.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class GameEntry:
    """A game's rules, and where its other parts are, as `module:NAME`. Each is imported at its first use."""

    rules: Rules[Any, Any, Any]
    arena: str
    """A `bots.arenas.Arena`, to be simulated."""
    ladder: str
    """Its `bots.levels.Level`s, weakest first."""
    pack_format: str
    """A `packs.formats.Format`, for users' own cards."""
    subject: str
    """A `tutor.subjects.Subject`, to be taught."""
    coach: str
    """A `tutor.coach.coaches.Coach`, for advice and reviews."""
    puzzles: str
    """A `puzzles.problems.Setter`, to be mined for puzzles."""
    dealer: str
    """A `classes.dealing.Dealer`, for a class's shared tables."""
