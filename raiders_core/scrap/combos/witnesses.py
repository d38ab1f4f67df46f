"""For each edge of the graph, a fight that shows it."""

from raiders_core.engine.errors import BadInput
from raiders_core.engine.judge import shown_as_played
from raiders_core.engine.rules import Position
from raiders_core.scrap import RULES
from raiders_core.scrap.cards import FACES, SURE_KILL_ROLL, Card
from raiders_core.scrap.combos.graphs import graph
from raiders_core.scrap.combos.loadouts import FIGHTING, Loadout, card_of, checked_pack
from raiders_core.scrap.combos.trial_positions import PLAIN_CHARACTER, staged
from raiders_core.scrap.messages import say
from raiders_core.scrap.pack import Pack
from raiders_core.text.catalogue import quoted


def _wearing(*cards: Card) -> Loadout:
    slots = {"character": PLAIN_CHARACTER} | {card.kind: card.id for card in cards}
    return Loadout(slots["character"], slots.get("weapon", ""), slots.get("armour", ""))


def fight_showing(one: Card, other: Card, kind: str, pack: Pack) -> Position:
    """Two cards worn together meet a plain rival. An immune card meets a sure kill's roll."""
    if kind == "counters":
        mine, rival, theirs = _wearing(one), _wearing(other), SURE_KILL_ROLL
    else:
        mine, rival, theirs = _wearing(one, other), _wearing(), 3
    tying = rival.stats(pack).power + theirs - mine.stats(pack).power
    ours = FACES if tying != FACES else FACES - 1
    return staged(mine, rival, pack) | {"dice": [ours, theirs]}


def witness(a: str, b: str, kind: str | None = None, pack: Pack | None = None) -> Position:
    """A position whose `moves` show the edge from `a` to `b`. `kind` picks one of several."""
    pack = checked_pack(pack)
    a, b = (card_of(pack, "card", card, FIGHTING).id for card in (a, b))
    edges = graph(Pack(pack[card] for card in (a, b) if card in pack)).get_edge_data(a, b) or {}
    if (kind := kind or next(iter(edges), None)) not in edges:
        raise BadInput(say("bad.edge", one=quoted(a), other=quoted(b)))
    return shown_as_played(RULES, fight_showing(pack[a], pack[b], str(kind), pack))
