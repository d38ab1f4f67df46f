"""How a game is dealt for people who have chosen only how many they are, and whether it is their first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from raiders_core.engine.game import Game
from raiders_core.games import entry_named


@dataclass(frozen=True, slots=True)
class Dealer:
    sizes: Sequence[int]
    deal: Callable[[int, bool, Any, int], Game[Any, Any, Any]]
    """Takes the size, whether it is a first game, the class's own pack or None, and a seed."""
    side_name: Callable[[str], str]
    leaves_out: tuple[str, ...] = ()
    """How the ids begin of the rules that such a game never meets."""


def dealer_of(game: str) -> Dealer:
    dealer: Dealer = resolve_name(entry_named(game).dealer)
    return dealer
