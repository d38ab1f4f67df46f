"""Positions that show an edge, or a chain of edges, in play."""

from collections.abc import Iterable
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.engine.judge import shown_as_played
from raiders_core.text.catalogue import quoted
from raiders_core.wasteland import RULES
from raiders_core.wasteland.combos.enabling import Profile, enables
from raiders_core.wasteland.combos.firing import linked, one_gang
from raiders_core.wasteland.combos.graphs import KINDS, look_up
from raiders_core.wasteland.combos.witnesses.chains import chain_position
from raiders_core.wasteland.combos.witnesses.comparisons import comparison
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack

MOST_CARDS = 6
_EDGE_EFFORT = 60_000
_CHAIN_EFFORT = 15_000


def witness(a: str, b: str, kind: str = "triggers", pack: Pack | None = None) -> dict[str, Any]:
    """A small position whose `moves` show this edge. For `enables`, `declined` is b's best line without a."""
    if kind not in KINDS:
        raise BadInput(say("witness.unknown-kind", kind=quoted(kind)))
    cards = first, second = look_up((a, b), pack)
    names = {"a": first.title, "b": second.title}
    if kind == "triggers" and linked(cards):
        found = chain_position(cards, _EDGE_EFFORT)
    elif kind == "enables" and one_gang(cards) and enables(Profile(first), Profile(second)):
        found = comparison(first, second, _EDGE_EFFORT)
    else:
        raise BadInput(say(f"witness.no-{kind}", **names))
    if found is None:
        raise BadInput(say("witness.not-found", **names))
    return shown_as_played(RULES, found)


def chain_witness(cards: Iterable[str], pack: Pack | None = None) -> dict[str, Any] | None:
    """A position whose `moves` have each card fire the next, or None if none is found."""
    chain = look_up(cards, pack)
    if not 2 <= len(chain) <= MOST_CARDS:
        raise BadInput(say("witness.length", least=2, most=MOST_CARDS, count=len(chain)))
    effort = _EDGE_EFFORT if len(chain) == 2 else _CHAIN_EFFORT
    found = chain_position(chain, effort) if linked(chain) else None
    return found and shown_as_played(RULES, found)
