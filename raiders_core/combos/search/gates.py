"""What must happen first, for a condition to have any chance of holding."""

from raiders_core.wasteland.measures import holds, tally
from raiders_core.wasteland.state import State, Task, Waiting
from raiders_core.wasteland.vocabulary import BASE, HAND, HERE, TOKENS, Condition, Count

Gate = tuple[str, ...]
"""Verbs of a `Supply`, any one of which might do."""

OPEN: Gate = ("fire",)
_CAPTURES = ("send", "attack")
_TO_BASE = ("deploy", "heal", "return", "rout")
_SITES_RAISED_BY: dict[str, Gate] = {"own": _CAPTURES, "neutral": ("knock", "return", "recall", "dismiss")}


def _arrival_gate(state: State, condition: Condition) -> Gate:
    """For `attacking`, `reinforcing` and `beaten`, on a card that has yet to go to a site."""
    otherwise = ("move",) if condition.test == "reinforcing" else ("attack",)
    if condition.count and not condition.least:
        return OPEN
    aimed = state.squad and not state.task
    sites = [state.sites[state.squad.site]] if aimed and state.squad else state.sites
    if condition.count:
        if all(len(site.squad) < condition.least for site in state.sites if site.holder != state.turn):
            return ()
        fits = any(site.holder != state.turn and len(site.squad) >= condition.least for site in sites)
    else:
        fits = not aimed or (sites[0].holder == state.turn) == (condition.test == "reinforcing")
    return ("send", *otherwise) if fits else otherwise


def _henchmen_gate(
    state: State, count: Count, least: int, origin: Task | Waiting | None, vague: bool
) -> Gate:
    def among(cards: list[str]) -> int:
        return sum([state.cards[card].fits(count.who) for card in cards])

    me = state.active
    if count.place == HERE and origin is None:
        now = max([among(site.squad) for site in state.sites if site.holder == state.turn], default=0)
    else:
        now = tally(state, state.turn, count, origin)
    if now >= least:
        return OPEN
    if count.place.side == "enemy":
        return ("wound", "knock", "destroy", *_CAPTURES)
    if count.place == HAND:
        return ("draw", "hire", "recall", "rescue")
    tokens = tuple([token for token in TOKENS if state.cards[token].fits(count.who)])
    if count.place == BASE:
        return (*_TO_BASE, *tokens)
    if now + among(me.base) >= least:
        return OPEN if vague else ("lift", "send", *tokens)
    if count.who.kind in TOKENS and count.who.kind not in (*me.hand, *me.deck, *me.wounded):
        return ("return", "rout", *tokens)
    return (*_TO_BASE, *tokens, *(("carry",) if among(me.wounded) else ()))


def gate(state: State, condition: Condition, origin: Task | Waiting | None, vague: bool) -> Gate:
    """`origin` is None before a card fires. With `vague`, any of the base may be on the site too."""
    count = condition.count
    if condition.test == "so":
        return OPEN
    if count is None or count.what == "beaten":
        if origin is None:
            return _arrival_gate(state, condition)
        return OPEN if holds(state, state.turn, condition, origin) else ()
    if count.what == "henchmen":
        return _henchmen_gate(state, count, condition.least, origin, vague)
    if count.what == "loot" and origin is None:
        now = max([site.loot for site in state.sites], default=0)
    else:
        now = tally(state, state.turn, count, origin)
    if now >= condition.least:
        return OPEN
    return ("shift",) if count.what == "loot" else _SITES_RAISED_BY.get(count.place.side, ())
