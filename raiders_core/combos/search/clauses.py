"""Abilities boiled down to the most that each of their sentences could supply."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.measures import holds, strength, tally
from raiders_core.wasteland.state import State, Task, Waiting
from raiders_core.wasteland.vocabulary import HAND, Condition, Effect, Who

Supply = dict[str, int]
"""Amounts by verb. `recall` is a return to the hand, `force` is onslaught however it comes."""

_CAPTURES = ("send", "attack")
# The verbs that can raise a count, by where it looks.
_RAISED_BY = {
    ("here", "own"): ("move", "gain", *_CAPTURES),
    ("sites", "own"): ("move", "gain", *_CAPTURES),
    ("sites", "enemy"): (),
    ("sites", "neutral"): ("knock", "return", "recall", "dismiss"),
    ("hand", "own"): ("draw", "hire", "recall"),
    ("base", "own"): ("deploy", "heal", "gain", "return", "recall", "dismiss", "destroy"),
    ("base", "enemy"): ("wound", "knock", "destroy", *_CAPTURES),
}
ALWAYS = ("fire",)


@dataclass(slots=True, eq=False)
class Clause:
    condition: Condition | None
    supply: Supply = field(default_factory=dict)
    takes: dict[str, frozenset[str]] = field(default_factory=dict)
    """The cards that each verb may act on."""
    watches: list[Who] = field(default_factory=list)
    """The own henchmen whose being on the base or on a site makes a difference to it."""


def own_henchmen_counted(condition: Condition | None) -> list[Who]:
    count = condition and condition.count
    if count and count.what == "henchmen" and count.place.side == "own" and count.place != HAND:
        return [count.who]
    return []


def _supply(effect: Effect, amount: int) -> Supply:
    match effect.verb:
        case "attack":
            return {"attack": 1}
        case "gain":
            assert effect.who
            return {"gain": amount, "force": amount * strength(effect.who.kind)}
        case "onslaught":
            return {"force": amount} if effect.amount > 0 else {}
        case "defence":
            return {"weaken": amount} if effect.amount < 0 else {}
        case "income":
            return {"income": amount} if effect.amount > 0 else {}
        case "return" if effect.target == HAND:
            return {"recall": amount}
    return {effect.verb: amount}


def read_clauses(
    cards: Mapping[str, Card], card: str, step: int = 0, left: int | None = None
) -> list[Clause]:
    """A card's sentences from `step` on. If that step is under way, `left` of it remains."""
    clauses: list[Clause] = []
    for at, effect in enumerate(cards[card].ability[step:]):
        begun = left if at == 0 else None
        if not (effect.joined and clauses):
            clauses.append(Clause(effect.condition if begun is None else None))
        if begun == 0:
            continue
        clause = clauses[-1]
        supply = _supply(effect, begun or (effect.cap if effect.per else abs(effect.amount)))
        for verb, amount in supply.items():
            clause.supply[verb] = clause.supply.get(verb, 0) + amount
        clause.watches += own_henchmen_counted(effect.sustain)
        clause.watches += own_henchmen_counted(Condition("count", effect.per))
        if effect.who and effect.source and effect.source.side == "own":
            (verb,) = supply
            who = effect.who
            fitting = [card] if who.kind == "this" else [each.id for each in cards.values() if each.fits(who)]
            names = [verb, "carry"] if verb == "move" and who.health != "healthy" else [verb]
            for name in names:
                clause.takes[name] = clause.takes.get(name, frozenset()).union(fitting)
            if effect.source.is_site:
                # Who may leave a site depends on everybody there.
                clause.watches += [Who(), who]
            elif effect.source.zone == "base" and who.health != "wounded":
                clause.watches.append(who)
    return clauses


def gate(state: State, condition: Condition, origin: Task | Waiting | None, vague: bool) -> tuple[str, ...]:
    """The verbs of which one must happen before a condition can hold. `origin` is None before a card fires."""
    count = condition.count
    if condition.test == "so" or (vague and own_henchmen_counted(condition)):
        return ALWAYS
    if count is None or count.what == "beaten":
        return ALWAYS if origin is None or holds(state, state.turn, condition, origin) else ()
    if origin is None and count.place.zone == "here":
        return ALWAYS
    if tally(state, state.turn, count, origin) >= condition.least:
        return ALWAYS
    return ("shift",) if count.what == "loot" else _RAISED_BY[count.place.zone, count.place.side]
