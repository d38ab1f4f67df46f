"""The most that could still happen this hour. It may overstate, never understate: pruning rests on that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from raiders_core.combos.search.clauses import ALWAYS, Clause, Supply, gate, read_clauses
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.state import State, Task, Waiting

ENDLESS = 10_000
_ROUNDS_BEFORE_ENDLESS = 8
_NOBODY: frozenset[str] = frozenset()
# Only these verbs bring more abilities into play.
_FEEDERS = ("deploy", "move", "attack", "send", "draw", "hire", "heal", "return", "recall")

_Gated = list[tuple[tuple[str, ...], Clause]]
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


class Forecaster:
    """Works out the `Reach` of states that share one set of cards."""

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self.cards = cards
        self.entry = frozenset(card.id for card in cards.values() if card.ability and card.trigger == "entry")
        self.capture = frozenset(
            card.id for card in cards.values() if card.ability and card.trigger == "capture"
        )
        self.firing = self.entry | self.capture
        self._clauses: dict[tuple[str, int, int | None], list[Clause]] = {}

    def gated(self, state: State, card: str, origin: Task | Waiting | None, vague: bool) -> _Gated:
        key = (card, origin.step, origin.left) if isinstance(origin, Task) else (card, 0, None)
        if key not in self._clauses:
            self._clauses[key] = read_clauses(self.cards, *key)
        return [
            (gate(state, clause.condition, origin, vague) if clause.condition else ALWAYS, clause)
            for clause in self._clauses[key]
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

    def _phases(self) -> Supply:
        state = self.state
        between = not (state.task or state.waiting or self.vague)
        supply = {"fire": len(state.waiting)}
        if state.phase != "capture" or between:
            supply["send"] = 1
        if state.phase == "hire" or (state.phase == "deploy" and between):
            supply["deploy"] = 1
            self.takes["deploy"] = self.forecaster.firing
            if len(state.mercenaries) <= self.result.supply.get("hire", 0):
                supply |= {"gain": 2, "force": 2}  # an empty hand may call for tokens
        return supply

    def _add(self, total: Supply, gated: _Gated) -> None:
        known = self.result
        for verbs, clause in gated:
            if verbs is ALWAYS or not known.supply.keys().isdisjoint(verbs):
                for verb, amount in clause.supply.items():
                    total[verb] = total.get(verb, 0) + amount
                if clause not in known.clauses:
                    known.clauses.add(clause)
                    for verb, cards in clause.takes.items():
                        self.takes[verb] = self.takes.get(verb, _NOBODY) | cards

    def _add_best(self, total: Supply, sources: list[_Source], able: frozenset[str], most: int) -> None:
        """Add what `most` cards could supply, picking the best cards for each verb in turn."""
        offers: dict[str, list[int]] = {}
        for cards, limit in sources:
            offered: dict[str, list[int]] = {}
            for card in cards:
                if card not in able:
                    continue
                if card not in self.unfired:
                    self.unfired[card] = self.forecaster.gated(self.state, card, None, self.vague)
                supply = {"fire": 1}
                self._add(supply, self.unfired[card])
                for verb, amount in supply.items():
                    offered.setdefault(verb, []).append(amount)
            for verb, amounts in offered.items():
                amounts.sort(reverse=True)
                # A set stands for cards that can come back time and again.
                best = amounts[:1] * min(limit, 100) if isinstance(cards, frozenset) else amounts[:limit]
                offers.setdefault(verb, []).extend(best)
        for verb, amounts in offers.items():
            if len(amounts) > most:
                amounts.sort(reverse=True)
            total[verb] = total.get(verb, 0) + sum(amounts[:most])

    def _add_arrivals(self, total: Supply) -> None:
        state, me, takes = self.state, self.state.active, self.takes
        have, capture = self.result.supply.get, self.forecaster.capture
        marching = have("send") or have("attack")
        movable = capture if marching else capture & takes.get("move", _NOBODY)
        in_hand: list[_Source] = [(me.hand, ENDLESS)]
        if draws := have("draw"):
            in_hand.append((me.deck, draws))
        if hires := have("hire"):
            in_hand.append(([*state.market, *state.mercenaries] if hires > 1 else state.market, hires))
        on_base: list[_Source] = [(me.base, ENDLESS)]
        if have("recall") or have("return"):
            posted = [card for site in state.sites if site.holder == state.turn for card in site.squad]
            owned = frozenset(posted).union(me.base, me.wounded, *[cards for cards, _ in in_hand])
            in_hand.append((owned & takes.get("recall", _NOBODY), have("recall", 0)))
            on_base.append((owned & takes.get("return", _NOBODY), have("return", 0)))
        if deploys := have("deploy"):
            self._add_best(total, in_hand, (self.forecaster.entry | movable) & takes["deploy"], deploys)
        if movable:
            if lifted := have("heal", 0) + (have("move", 0) if "carry" in takes else 0):
                on_base.append((me.wounded, lifted))
            self._add_best(total, on_base, movable, ENDLESS if marching else have("move", 0))

    def settle(self) -> Reach:
        state, result = self.state, self.result
        origins: list[Task | Waiting] = [*state.waiting, state.task] if state.task else [*state.waiting]
        sure = [each for at in origins for each in self.forecaster.gated(state, at.card, at, self.vague)]
        rounds = 0
        while True:
            heard = len(result.clauses)
            total = self._phases()
            self._add(total, sure)
            if not rounds:
                result.supply = total.copy()
            if not result.supply.keys().isdisjoint(_FEEDERS):
                self._add_arrivals(total)
            elif (
                not rounds and all(verbs is ALWAYS or not verbs for verbs, _ in sure) and "send" not in total
            ):
                return result
            rounds += 1
            grown = {
                verb: ENDLESS if rounds > _ROUNDS_BEFORE_ENDLESS else amount
                for verb, amount in total.items()
                if min(amount, ENDLESS) > result.supply.get(verb, -1)
            }
            if not grown and heard == len(result.clauses):
                result.cards = set(self.unfired)
                return result
            result.supply |= grown
