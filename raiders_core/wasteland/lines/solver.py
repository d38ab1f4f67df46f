"""Expectimax over one hour: the gang maximises, opponents minimise, and draws are averaged."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice
from math import inf
from time import perf_counter

from raiders_core.wasteland.lines.bounds import Bounds, Forecaster
from raiders_core.wasteland.lines.clauses import counts_in
from raiders_core.wasteland.lines.goals import Goal
from raiders_core.wasteland.lines.hidden import Cards
from raiders_core.wasteland.lines.position_key import position_key
from raiders_core.wasteland.lines.pruning import own_moves, unlike_sites
from raiders_core.wasteland.lines.recursion import Recursive, result_of
from raiders_core.wasteland.lines.relevance import Relevances
from raiders_core.wasteland.lines.squads import SquadChoices
from raiders_core.wasteland.lines.steps import (
    ENDED,
    Outcome,
    Play,
    identity,
    outcomes,
    share_unchanged,
)
from raiders_core.wasteland.lines.traces import is_watching_market
from raiders_core.wasteland.rules import decisions
from raiders_core.wasteland.rules.moves import PASS, Move
from raiders_core.wasteland.rules.state import State

TINY = 1e-9
"""Values closer than this are equal."""
LOWEST = -10_000
"""Below any value."""
_HIGHEST_GUESS = 30


class CutOff(Exception):
    """The budget is spent. What was proved so far stays true."""


@dataclass(slots=True)
class Budget:
    deadline: float = inf
    most: float = inf
    positions: int = 0
    assured: int = 0
    """The deadline counts only past this many positions."""
    must_finish: bool = False
    """Once it is spent the search is not cut off, but ends the hour by the shortest way."""
    guessed: bool = False
    """Some move's odds were not known, so nothing is proved."""

    def is_spent(self) -> bool:
        is_late = self.positions > self.assured and perf_counter() > self.deadline
        return is_late or self.positions > self.most

    def spend(self, positions: int = 1) -> None:
        self.positions += positions
        if not self.must_finish and self.is_spent():
            raise CutOff


@dataclass(slots=True, eq=False)
class Node:
    state: State
    ceiling: float
    """The value is no higher than this."""
    solved: bool = False
    """The value is the ceiling."""
    best: "Option | None" = None
    """None for a solved position too, if its value is that of a twin."""
    options: "list[Option] | None" = None
    bounds: Bounds | None = None
    led: dict[Cards, tuple[Bounds, float]] = field(default_factory=dict)
    """While a squad is built: the bounds and the ceiling of each set of leaders tried so far."""
    tried: "dict[Play, Option]" = field(default_factory=dict)

    def settled(self, floor: float) -> bool:
        """Its value is known, or can't be above `floor`."""
        return self.solved or self.ceiling <= floor + TINY


@dataclass(slots=True)
class Option:
    play: Play
    results: list[tuple[float, Node, Outcome]]
    """Each with its chance, likeliest first."""

    @property
    def ceiling(self) -> float:
        return sum([chance * node.ceiling for chance, node, _ in self.results])


class Solver:
    def __init__(self, start: State, goal: Goal, budget: Budget, width: int | None = None) -> None:
        """With a `width` it looks only at that many options and draws of each position, and so estimates."""
        self.goal, self.budget, self.width = goal, budget, width
        self.forecaster = Forecaster(start)
        self.relevances = Relevances(goal)
        self.nodes: dict[Hashable, Node] = {}
        self._left_to_gain: dict[Hashable, tuple[float, bool]] = {}
        """By `position_key`: a ceiling, and whether it is the value."""
        self._asked_about: tuple[State, Bounds] | None = None
        self.exact: Solver | None = None
        """An exact search, for a narrow one to lean on."""
        effects = [
            effect for card in start.cards.values() if card.program.is_plain for effect in card.effects
        ]
        counts = [count for effect in effects for count in counts_in(effect)]
        self._enemy_kinds = [
            *{count.who for count in counts if count.place.side == "enemy"},
            *{effect.who for effect in effects if effect.who and effect.verb in ("wound", "knock")},
        ]
        self.root = self._node(start)

    def _node(self, state: State) -> Node:
        if state.phase == ENDED:
            return Node(state, self.goal.score(state), solved=True)
        key = identity(state)
        if (node := self.nodes.get(key)) is None:
            known = self.exact.nodes.get(key) if self.exact else None
            # The way on from another search's position may take a search to find.
            if known and known.solved and not self.budget.must_finish:
                return known
            node = self.nodes[key] = Node(state, inf)
            if known:
                node.ceiling, node.bounds = known.ceiling, known.bounds
            elif decisions.stage(state) != "hire":
                asked = self._asked_about
                node.bounds = asked[1] if asked and asked[0] is state else self.forecaster.bounds(state)
                node.ceiling = self.goal.ceiling(state, node.bounds.supply, False)
        return node

    def read_later(self, state: State, readers: tuple[str, ...]) -> bool:
        """Whether the rest of the hour may supply any of these."""
        if state.phase == ENDED:
            return self.forecaster.has_trees and is_watching_market(state)
        self._asked_about = state, self.forecaster.bounds(state)
        return not self._asked_about[1].supply.keys().isdisjoint(readers)

    def _option(self, state: State, play: Play) -> Option:
        results = []
        falls = outcomes(state, play, self.forecaster.read_at_once, self.read_later)
        for outcome in islice(falls, self.width and self.width**2):
            self.budget.spend()
            self.budget.guessed |= outcome.guessed
            node = self._node(outcome.state)
            if node.state is outcome.state:
                share_unchanged(node.state, state)
            else:
                outcome = Outcome(node.state, *outcome[1:])
            results.append((outcome.chance, node, outcome))
        if len(results) > 1 or self.width:
            results.sort(key=lambda result: -result[0])
            results = results[: self.width]
            whole = sum([chance for chance, _, _ in results])
            results = [(chance / whole, node, outcome) for chance, node, outcome in results]
        return Option(play, results)

    def _enemy_picks(self, state: State) -> list[Move]:
        """An opponent's henchmen differ only in what abilities can tell of them."""
        on_site = state.task and state.effect(state.task).verb == "knock"
        picks: dict[Hashable, Move] = {}
        for move in decisions.legal_moves(state):
            card = state.cards[move.card]
            picks.setdefault((on_site and card.kind, *map(card.fits, self._enemy_kinds)), move)
        return list(picks.values())

    def _tried(self, node: Node, play: Play) -> Option:
        if (option := node.tried.get(play)) is None:
            option = node.tried[play] = self._option(node.state, play)
        return option

    def _moves(self, node: Node, mirrors: bool) -> Sequence[Move]:
        state = node.state
        if self.budget.must_finish and self.budget.is_spent():
            legal = decisions.legal_moves(state)
            return [PASS] if PASS in legal else legal[:1]
        if node.bounds is None or "tree" in node.bounds.supply:
            return decisions.legal_moves(state)
        relevance = self.relevances.of(state, node.bounds)
        if state.task and state.effect(state.task).verb == "wound" and "enemy" not in relevance.read:
            return decisions.legal_moves(state)[:1]
        if decisions.to_move(state) != state.turn:
            return self._enemy_picks(state)
        moves = own_moves(state, node.bounds, relevance, self.goal)
        return moves if mirrors else unlike_sites(state, moves, relevance, self.goal)

    def options(self, node: Node) -> list[Option]:
        """The choices of a position in which no squad is being built."""
        if node.options is None:
            node.options = [self._tried(node, (move,)) for move in self._moves(node, False)]
        return node.options

    def with_mirrors(self, node: Node) -> list[Option]:
        """The same, with a choice for each of several like sites."""
        return [self._tried(node, (move,)) for move in self._moves(node, True)]

    def squads(
        self, node: Node, floor: list[float], fullest_first: bool, each: int | None
    ) -> Iterator[Option]:
        """Squads that might beat `floor[0]`, which the caller may raise; `each` at most per leaders."""
        choices = SquadChoices(node.state, self.forecaster, self.budget.spend)
        for leaders in choices.leaders(fullest_first):
            if leaders not in node.led:
                if not choices.can_lead(leaders):
                    self.budget.spend(0)
                    continue
                self.budget.spend()
                sent = choices.sent_alone(leaders)
                bounds = self.forecaster.bounds(sent, vague=True)
                node.led[leaders] = bounds, self.goal.ceiling(sent, bounds.supply, True)
            bounds, ceiling = node.led[leaders]
            if ceiling <= floor[0] + TINY:
                continue
            relevance = self.relevances.of(node.state, bounds)
            for play in islice(choices.squads(leaders, bounds, relevance, fullest_first), each):
                yield self._tried(node, play)
                if ceiling <= floor[0] + TINY:
                    break

    def solve(self) -> None:
        """Ask for the highest values first: most branches can't reach them, and are dropped unopened."""
        root = self.root
        top = root.ceiling if root.state.squad else max(option.ceiling for option in self.options(root))
        for floor in range(int(top) - 1 if top <= _HIGHEST_GUESS else 0, 0, -1):
            self.value(root, floor)
        self.value(root)

    def expected(self, option: Option, floor: float = LOWEST) -> float:
        """An option's value if that is above `floor`; otherwise some ceiling that is not."""
        return result_of(self._expected(option, floor))

    def value(self, node: Node, floor: float = LOWEST) -> float:
        """A position's value if that is above `floor`; otherwise some ceiling that is not."""
        return result_of(self._value(node, floor))

    def _expected(self, option: Option, floor: float) -> Recursive[float]:
        if len(option.results) == 1:
            node = option.results[0][1]
            return node.ceiling if node.settled(floor) else (yield self._value(node, floor))
        ceilings = [chance * node.ceiling for chance, node, _ in option.results]
        # Sums from the end, since a ceiling may be infinite, and so can't be taken off again.
        later = [*accumulate(reversed(ceilings), initial=0.0)][::-1]
        known = 0.0
        for at, (chance, node, _) in enumerate(option.results):
            if known + later[at] <= floor + TINY:
                return known + later[at]
            known += chance * (yield self._value(node, (floor - known - later[at + 1]) / chance))
        return known

    def _value(self, node: Node, floor: float) -> Recursive[float]:
        if node.settled(floor):
            return node.ceiling
        state = node.state
        if node.bounds is None:
            return (yield from self._best(node, floor))
        if "tree" in node.bounds.supply:
            return (yield from self._chosen(node, floor))
        key, score = (
            position_key(state, node.bounds, self.relevances.of(state, node.bounds)),
            self.goal.score(state),
        )
        gain, node.solved = self._left_to_gain.get(key, (inf, False))
        node.ceiling = min(node.ceiling, score + gain)
        if not node.settled(floor):
            yield from self._chosen(node, floor)
            # A narrow search proves nothing about the position's twins.
            if not self.width:
                self._left_to_gain[key] = node.ceiling - score, node.solved
        return node.ceiling

    def _chosen(self, node: Node, floor: float) -> Recursive[float]:
        return (self._best if decisions.to_move(node.state) == node.state.turn else self._worst)(node, floor)

    def best_option(self, node: Node) -> Option:
        """That of a solved position. With the value known the search is short, and only time cuts it off."""
        if node.best is None:
            solver, budget = self.exact or self, self.budget
            most, budget.most = budget.most, inf
            try:
                result_of(solver._chosen(node, node.ceiling - 1000 * TINY))
            finally:
                budget.most = most
        assert node.best
        return node.best

    def _best(self, node: Node, floor: float) -> Recursive[float]:
        state = node.state
        bar, best = [floor], None
        options: Iterator[Option] | list[Option]
        if state.squad:
            options = islice(self.squads(node, bar, True, self.width), self.width and self.width**2)
        else:
            options = sorted(self.options(node), key=lambda option: -option.ceiling)
            if self.width:
                known = [each for each in options[self.width :] if each.results[0][1].solved]
                options = known + options[: self.width]
        for option in options:
            if (value := (yield from self._expected(option, bar[0]))) > bar[0] + TINY:
                bar[0], best = value, option
                if value >= node.ceiling - TINY:
                    break
        node.ceiling, node.best, node.solved = bar[0], best, best is not None
        return node.ceiling

    def _worst(self, node: Node, floor: float) -> Recursive[float]:
        worst, best = inf, None
        for option in sorted(self.options(node), key=lambda option: option.ceiling)[: self.width]:
            value = yield from self._expected(option, floor)
            if value <= floor + TINY:
                node.ceiling = min(node.ceiling, value)
                return node.ceiling
            if value < worst:
                worst, best = value, option
        node.ceiling, node.best, node.solved = worst, best, True
        return worst
