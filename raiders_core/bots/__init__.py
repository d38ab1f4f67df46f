"""Players that work from a view alone."""

from numbers import Real

from raiders_core.bots.foresight import imagine
from raiders_core.bots.levels import RANKS, SHARED, Bot, LevelBot, levels_of
from raiders_core.engine.chance import fresh_seed
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.games import FIRST, rules_named
from raiders_core.text.catalogue import quoted, say

__all__ = ["Bot", "get", "imagine", "ladder", "names"]

_MOST_PLAYOUTS = 1_000_000


def names() -> tuple[str, ...]:
    return tuple(dict.fromkeys((*SHARED, *RANKS)))


def ladder(game: str = FIRST) -> list[str]:
    """The names of a game's levels, weakest first."""
    return [level.name for level in levels_of(rules_named(game).name)]


def get(
    name: str, *, seed: int | None = None, playouts: int | None = None, seconds: float | None = None
) -> Bot:
    """`playouts` and `seconds` each limit one decision. Bots that don't search ignore them."""
    known = Fields({"bot": name}).word("bot", names(), say("noun.bot"))
    if seed is not None and not isinstance(seed, Real):
        raise BadInput(say("game.bot-seed", seed=quoted(seed)))
    if playouts is not None:
        Fields({"playouts": playouts}).number("playouts", least=1, most=_MOST_PLAYOUTS)
    if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
        raise BadInput(say("game.seconds", seconds=quoted(seconds)))
    budget = fresh_seed() if seed is None else seed, playouts, seconds
    return SHARED[known].make(*budget) if known in SHARED else LevelBot(known, *budget)
