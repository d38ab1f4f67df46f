"""Players that work from a view alone."""

from collections.abc import Callable
from typing import Protocol

from raiders_core.bots.simple import RandomBot, SteadyBot
from raiders_core.engine.chance import fresh_seed
from raiders_core.engine.fields import Fields
from raiders_core.engine.rules import View
from raiders_core.engine.text import say

__all__ = ["Bot", "get", "names"]


class Bot(Protocol):
    def choose(self, view: View) -> str: ...


_BOTS: dict[str, Callable[[int], Bot]] = {"steady": lambda seed: SteadyBot(), "random": RandomBot}


def names() -> tuple[str, ...]:
    return tuple(_BOTS)


def get(name: str, *, seed: int | None = None) -> Bot:
    known = Fields({"bot": name}).word("bot", _BOTS, say("noun.bot"))
    return _BOTS[known](fresh_seed() if seed is None else seed)
