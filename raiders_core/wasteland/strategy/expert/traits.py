"""What a card does, as a few numbers. The value sees these, and never a card's name."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from raiders_core.wasteland.abilities.program import is_own
from raiders_core.wasteland.abilities.reading import parse_ability
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.vocabulary import Effect
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.rules.imagine import dealt_tricks
from raiders_core.wasteland.strategy.appraisal import likely_units, unit_worth


class Traits(NamedTuple):
    deploy: float = 0.0
    push: float = 0.0
    """Onslaught for the hour."""
    fanatics: float = 0.0
    guard: float = 0.0
    loot: float = 0.0
    hurry: float = 0.0
    """Loot that leaves a site, which brings its trophy nearer."""
    knock: float = 0.0
    wound: float = 0.0
    heal: float = 0.0
    attack: float = 0.0
    destroy: float = 0.0
    hire: float = 0.0
    draw: float = 0.0
    income: float = 0.0
    worth: float = 0.0
    """All of it, in points, by the rules of thumb. This alone counts the verbs that have no trait."""


NONE = Traits()
UNSEEN_TRICK = "trick"
_BY_VERB: dict[str, dict[str, float]] = {
    "deploy": {"deploy": 1}, "hire": {"hire": 1}, "heal": {"heal": 1}, "steady": {"heal": 2},
    "draw": {"draw": 1}, "fetch": {"draw": 1}, "refill": {"draw": 0.5}, "convert": {"fanatics": 1},
    "move": {"guard": 1}, "protect": {"guard": 4}, "ward": {"guard": 0.5}, "keep": {"guard": 1},
    "take": {"loot": 1, "hurry": 1}, "earn": {"loot": 1}, "trick": {"loot": 2},
    "discard": {"hurry": 1}, "shift": {"hurry": 1}, "destroy": {"destroy": 1},
    "might": {"push": 2}, "grit": {"guard": 1}, "muster": {"heal": 1}, "rally": {"heal": 0.5},
    "attack": {"attack": 1}, "extra": {"attack": 1},
}  # fmt: skip
_BY_STAT = {"onslaught": ("push", "wound"), "defence": ("guard", "knock"), "income": ("income", "income")}
"""The trait of raising a stat of your own, and of lowering a rival's."""


def _of_effect(effect: Effect) -> dict[str, float]:
    source, target = effect.source, effect.target
    if effect.verb in _BY_STAT:
        return {_BY_STAT[effect.verb][effect.amount < 0]: 1} if unit_worth(effect) > 0 else {}
    if effect.verb == "gain" and effect.who:
        is_fanatic = effect.who.kind == "fanatic"
        return {"guard": 1} if not is_fanatic or (target and target.is_site) else {"fanatics": 1}
    if effect.who and source and not is_own(effect) and effect.verb != "repeat":
        return {"knock" if source.is_site else "wound": 1}
    if effect.verb == "return":
        return {"heal": 1} if VERBS["return"].worth == unit_worth(effect) else {}
    return _BY_VERB.get(effect.verb, {})


@lru_cache(maxsize=4096)
def _of_line(line: str, trigger: str) -> Traits:
    found = NONE._asdict()
    for effect, units in likely_units(parse_ability(line, trigger)):
        found["worth"] += units * unit_worth(effect) / 2
        for name, amount in _of_effect(effect).items():
            found[name] += units * amount
    return Traits(**found)


class TraitTable(dict[str, Traits]):
    """A game's cards by id. A blank trick, which stands for an unseen one, has the average of the pack's."""

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self.cards = cards
        self._totals: dict[Hashable, Traits] = {}

    def total(self, names: Sequence[str], share: float = 1.0) -> Traits:
        if not names:
            return NONE
        if (found := self._totals.get(key := (share, *names))) is None:
            columns = zip(*[self[name] for name in names], strict=True)
            found = self._totals[key] = Traits(*[share * sum(column) for column in columns])
        return found

    def __missing__(self, name: str) -> Traits:
        if name == UNSEEN_TRICK:
            dealt = dealt_tricks(self.cards)
            found = self.total(dealt, 1 / max(1, len(dealt)))
        else:
            card = self.cards[name]
            found = _of_line(card.line, card.trigger) if card.ability else NONE
        self[name] = found
        return found
