"""The most that could still happen this hour. It may overstate, never understate: pruning rests on that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from raiders_core.combos.search.clauses import ENDLESS, Clause, Supply, read_clauses
from raiders_core.combos.search.gates import OPEN, Gate, gate
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.state import State, Task, Waiting

_ROUNDS_BEFORE_ENDLESS = 8
_NOBODY: frozenset[str] = frozenset()
# Only these verbs bring more abilities into play.
_FEEDERS = ("deploy", "lift", "send")

_Gated = list[tuple[Gate, Clause]]
_Source = tuple[Iterable[str], int]
"""Cards, and how many of them can be had."""


@dataclass(slots=True)
class Reach:
    supply: Supply
    """By verb; `fire` counts abilities, and `send` is phase 3 still to come."""
    clauses: set[Clause] = field(default_factory=set)
    """The sentences that may be carried out."""
    cards: set[str] = field(default_factory=set)
    """The cards that may yet fire."""
    idle: frozenset[str] = frozenset()
    """Verbs that have nothing to act on, now or later."""


class Forecaster:
    """Works out the `Reach` of states that share one set of cards."""

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self.cards = cards
        self.entry = frozenset(card.id for card in cards.values() if card.ability and card.trigger == "entry")
        self.capture = frozenset(
            card.id for card in cards.values() if card.ability and card.trigger == "capture"
        )
        self.every = frozenset(cards)
        self._clauses: dict[tuple[str, int, int | None], list[Clause]] = {}

    def clauses(self, card: str, step: int = 0, left: int | None = None) -> list[Clause]:
        if (key := (card, step, left)) not in self._clauses:
            self._clauses[key] = read_clauses(self.cards, *key)
        return self._clauses[key]

    def gated(self, state: State, card: str, origin: Task | Waiting | None, vague: bool) -> _Gated:
        clauses = (
            self.clauses(card, origin.step, origin.left) if isinstance(origin, Task) else self.clauses(card)
        )
        return [
            (gate(state, clause.condition, origin, vague) if clause.condition else OPEN, clause)
            for clause in clauses
        ]

    def reach(self, state: State, vague: bool = False) -> Reach:
        """`vague` is for a squad just sent without its plain henchmen: the answer holds whichever go."""
        return _Forecast(self, state, vague).settle()


class _Forecast:
    """Grows a supply until the abilities that it could fire add nothing to it."""

    def __init__(self, forecaster: Forecaster, state: State, vague: bool) -> None:
        self.forecaster, self.state, self.vague = forecaster, state, vague
        self.result = Reach({"fire": 0})
        self.takes: dict[str, frozenset[str]] = {}
        self.unfired: dict[str, _Gated] = {}
        self.offers: dict[str, Supply] = {}
        self.deployable = False

    def _phases(self) -> Supply:
        state = self.state
        between = not (state.task or state.waiting or self.vague)
        supply = {"fire": len(state.waiting)}
        if state.phase != "capture" or between:
            supply["send"] = 1
        if state.phase == "hire" or (state.phase == "deploy" and between):
            supply["deploy"] = 1
            self.takes["deploy"] = self.forecaster.every
            if len(state.mercenaries) <= self.result.supply.get("hire", 0):
                supply |= {"slave": 2, "fanatic": 1, "force": 2}  # an empty hand may call for tokens
        return supply

    def _add(self, total: Supply, gated: _Gated) -> None:
        known = self.result
        for verbs, clause in gated:
            if verbs is OPEN or not known.supply.keys().isdisjoint(verbs):
                for verb, amount in clause.supply.items():
                    total[verb] = total.get(verb, 0) + amount
                if clause not in known.clauses:
                    known.clauses.add(clause)
                    for verb, cards in clause.takes.items():
                        self.takes[verb] = self.takes.get(verb, _NOBODY) | cards

    def _offer(self, card: str) -> Supply:
        if (supply := self.offers.get(card)) is None:
            if card not in self.unfired:
                self.unfired[card] = self.forecaster.gated(self.state, card, None, self.vague)
            supply = self.offers[card] = {"fire": 1}
            self._add(supply, self.unfired[card])
        return supply

    def _best(self, sources: list[_Source], able: frozenset[str], most: int) -> Supply:
        """What `most` cards could supply, picking the best cards for each verb in turn."""
        if not most or not sources:
            return {}
        offers: dict[str, list[int]] = {}
        for cards, limit in sources:
            if not limit or able.isdisjoint(cards):
                continue
            offered = offers if limit == ENDLESS and not isinstance(cards, frozenset) else {}
            for card in cards:
                if card in able:
                    for verb, amount in self._offer(card).items():
                        offered.setdefault(verb, []).append(amount)
            if offered is not offers:
                for verb, amounts in offered.items():
                    amounts.sort(reverse=True)
                    # A set stands for cards that can come back time and again.
                    best = amounts[:1] * min(limit, 100) if isinstance(cards, frozenset) else amounts[:limit]
                    offers.setdefault(verb, []).extend(best)
        return {
            verb: sum(amounts if len(amounts) <= most else sorted(amounts)[-most:])
            for verb, amounts in offers.items()
        }

    def _sources(self) -> tuple[list[_Source], list[_Source], list[_Source]]:
        """The cards that may be in the hand, those that may join the base otherwise, and wounded to carry."""
        state, me, takes, have = self.state, self.state.active, self.takes, self.result.supply.get
        in_hand: list[_Source] = [(me.hand, ENDLESS)]
        if draws := have("draw"):
            in_hand.append((me.deck, draws))
        if hires := have("hire"):
            in_hand.append(([*state.market, *state.mercenaries] if hires > 1 else state.market, hires))
        joining: list[_Source] = []
        carried: list[_Source] = []
        wounded: Iterable[str] = me.wounded
        if have("recall") or have("return") or have("rout"):
            posted = [card for site in state.sites if site.holder == state.turn for card in site.squad]
            owned = frozenset(posted).union(me.base, me.wounded, *[cards for cards, _ in in_hand])
            wounded = owned if have("rout") else wounded
            in_hand.append((owned & takes.get("recall", _NOBODY), have("recall", 0)))
            joining.append((owned & takes.get("return", _NOBODY), have("return", 0)))
        for verb, sources in (("rescue", in_hand), ("heal", joining), ("carry", carried)):
            if limit := have(verb):
                sources.append((_among(wounded, takes[verb]), limit))
        return in_hand, joining, carried

    def _add_arrivals(self, total: Supply) -> None:
        state, takes, have = self.state, self.takes, self.result.supply.get
        entry, capture = self.forecaster.entry, self.forecaster.capture
        # Once phase 3 is at hand, a card that isn't on the base needs an ability to bring it to a site.
        early = state.phase != "capture"
        marches = ENDLESS if early else have("march", 0)
        movable = capture if early or have("attack") else capture & takes.get("march", _NOBODY)
        in_hand, joining, carried = self._sources()
        if have("send"):
            _add_to(total, self._best([(state.active.base, ENDLESS)], capture, ENDLESS))
        else:
            joining.append((state.active.base, ENDLESS))
        found = self._best(joining, movable, marches)
        deploys, able = have("deploy", 0), takes.get("deploy", _NOBODY)
        if deploys:
            self.deployable = any(limit and not able.isdisjoint(cards) for cards, limit in in_hand)
            _add_to(found, self._best(in_hand, (entry | movable) & able, deploys))
        _add_to(found, self._best(carried, capture, ENDLESS))
        if not early and marches and (deploys or carried):
            # That shared out the deploys but not the lifts, and this does the opposite. Both are ceilings.
            dealt = [(_among(cards, able), min(limit, deploys)) for cards, limit in in_hand]
            healthy = [(_among(cards, movable), limit) for cards, limit in joining + dealt]
            other = self._best(dealt, entry, deploys)
            _add_to(other, self._best(healthy + carried, capture, have("lift", 0)))
            found = {verb: min(amount, other.get(verb, 0)) for verb, amount in found.items()}
        _add_to(total, found)

    def settle(self) -> Reach:
        state, result = self.state, self.result
        origins: list[Task | Waiting] = [*state.waiting, state.task] if state.task else [*state.waiting]
        sure = [each for at in origins for each in self.forecaster.gated(state, at.card, at, self.vague)]
        for rounds in count():
            heard, self.offers = len(result.clauses), {}
            total = self._phases()
            self._add(total, sure)
            if not rounds:
                result.supply, heard = total.copy(), len(result.clauses)
                heard -= any(verbs and verbs is not OPEN for verbs, _ in sure)
            if not result.supply.keys().isdisjoint(_FEEDERS):
                self._add_arrivals(total)
            grown = {
                verb: ENDLESS if rounds > _ROUNDS_BEFORE_ENDLESS else amount
                for verb, amount in total.items()
                if min(amount, ENDLESS) > result.supply.get(verb, 0)
            }
            result.supply |= grown
            if heard == len(result.clauses) and grown.keys() <= {"fire"}:
                break
        result.cards = set(self.unfired)
        me = state.active
        busy = {"deploy": self.deployable, "draw": me.deck, "hire": state.market}
        result.idle = frozenset([verb for verb, able in busy.items() if not able])
        return result


def _among(cards: Iterable[str], able: frozenset[str]) -> Iterable[str]:
    return able & cards if isinstance(cards, frozenset) else [card for card in cards if card in able]


def _add_to(total: Supply, more: Supply) -> None:
    for verb, amount in more.items():
        total[verb] = total.get(verb, 0) + amount
