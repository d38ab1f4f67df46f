"""What a bot of one's own needs in order to look ahead, from a view alone."""

from typing import Any

from raiders_core.engine.chance import MAX_SEED, Chance
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game
from raiders_core.engine.rules import View
from raiders_core.games import rules_named
from raiders_core.text.catalogue import quoted, say


def imagine(view: View, *, seed: int = 0) -> Game[Any, Any, Any]:
    """A game that agrees with a seat's view, the hidden cards dealt at random. It keeps no log."""
    if getattr(view, "seat", None) is None:
        raise BadInput(say("game.not-a-view", value=quoted(view)))
    Fields({"seed": seed}).number("seed", least=-MAX_SEED, most=MAX_SEED)
    rules = rules_named(view.game)
    return Game(rules, rules.imagine(view, Chance(seed)), None)
