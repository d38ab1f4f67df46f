"""What the value sees of each open site: the fight for it between its holder and the strongest rival."""

from collections.abc import Sequence
from math import tanh

from raiders_core.wasteland.rules.measures import defence, site_bonus
from raiders_core.wasteland.rules.state import Site, State
from raiders_core.wasteland.strategy.expert.gangs import Gang, Row, rivals

FIGHT = (
    *("always", "neutral", "to-move", "last-loot", "last-2-loot", "last-3-loot", "loot"),
    *("new-resource", "new-to-rival", "defence", "gap", "gap-after-surge", "gap-after-trick", "gap-at-last"),
    *("edge", "edge-after-surge", "gap-with-base", "power", "rival-power", "can-lead", "rival-can-lead"),
    *("supply", "rival-supply", "hurry", "rival-hurry", "guard", "rival-destroy"),
    *("own-sites", "rival-sites", "neutral-sites", "own-ripest", "rival-ripest"),
    *("last-day", "slaves", "income", "squad", "fighters", "one-defender", "days-left"),
    *("gap-0", "gap-1", "gap-2", "gap-3", "gap-5", "rival-tricks", "rival-wounded"),
)
"""The gap is the defence less the rival's onslaught, and the edge is the holder's onslaught less that.
To-move falls from 1 to 0 with the hours that the holder has to wait."""
_PROTECTED = 10


def _fight(state: State, site: Site, holder: int, rival: int, gangs: Sequence[Gang]) -> Row:
    own, other, loot = gangs[holder], gangs[rival], site.loot
    defenders = defence(state, site) + _PROTECTED * bool(site_bonus(state, site, "protect"))
    gap, edge = defenders - other.power, own.power - other.power
    mine = [each.loot for each in state.sites if each.holder == holder and each is not site]
    theirs = [each.loot for each in state.sites if each.holder not in (None, holder)]
    fighters = [state.cards[card].kind for card in site.squad].count("fighter")
    to_move = 1 - (holder - state.turn) % len(gangs) / (len(gangs) - 1)
    # A plan that ends the day must not be judged by the sites that its sampled world turns up.
    novelty = [
        0 if not state.hours else -1 if site.resource in state.players[seat].trophies else 1
        for seat in (holder, rival)
    ]
    return (
        1, site.holder is None, to_move, loot == 1, loot <= 2, loot <= 3, min(loot, 8) / 3 - 1,
        *novelty, tanh(defenders / 8), tanh(gap / 6), tanh((gap + 0.5 - other.surge) / 1.5),
        tanh((gap + 0.5 - other.surge - other.trick_surge) / 2),
        tanh((gap - other.surge - min(other.supply, 1.5 * (loot - 1))) / 3),
        tanh(edge / 6), tanh((edge + own.surge - other.surge) / 2), tanh((gap + own.power) / 6),
        tanh(own.power / 6), tanh(other.power / 6), own.can_lead, other.can_lead,
        tanh(own.supply / 6), tanh(other.supply / 6), own.hurry / 2, other.hurry / 2, own.guard / 3,
        other.destroy,
        min(2, len(mine)), min(2, len(theirs)), min(2, len(state.sites) - 1 - len(mine) - len(theirs)),
        2 / (1 + min(mine)) if mine else 0, 2 / (1 + min(theirs)) if theirs else 0, state.day >= state.days,
        tanh(site.squad.count("slave") / 4), max(-1, min(2, site_bonus(state, site, "income"))),
        min(10, len(site.squad)) / 4, min(6, fighters) / 3, defenders == 1,
        min(3, state.days - state.day) / 3, gap >= 0, gap >= 1, gap >= 2, gap >= 3, gap >= 5,
        min(2, other.tricks) / 2, tanh(other.wounded / 6),
    )  # fmt: skip


def fights(state: State, gangs: Sequence[Gang]) -> list[tuple[int, Row]]:
    """Each site's, with its holder. A neutral site counts for the gang that moves next."""
    found, strongest = [], rivals(gangs)
    for site in state.sites:
        holder = state.turn if site.holder is None else site.holder
        found.append((holder, _fight(state, site, holder, strongest[holder], gangs)))
    return found
