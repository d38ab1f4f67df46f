"""From solved positions to a few good and different ways through the hour."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from raiders_core.wasteland.lines.hidden import label
from raiders_core.wasteland.lines.solver import LOWEST, TINY, CutOff, Node, Option, Solver
from raiders_core.wasteland.lines.steps import ENDED, Outcome, Play
from raiders_core.wasteland.rules import decisions
from raiders_core.wasteland.rules.moves import PASS
from raiders_core.wasteland.rules.state import State

# Counted in positions and not in seconds, so that a finished search answers the same on every machine.
_POSITIONS_TO_SHORTEN = 250
_POSITIONS_PER_LINE = 400
_FEWEST_PER_LINE = 60
_ROUTES_PER_LINE = 25
_SQUADS_PER_SITE = 6


class Step(NamedTuple):
    node: Node
    play: Play
    outcome: Outcome


@dataclass(frozen=True)
class Route:
    value: float
    steps: tuple[Step, ...]
    won: bool = False

    @property
    def end(self) -> State:
        return self.steps[-1].outcome.state

    @cached_property
    def rank(self) -> tuple[float, bool, int, int, int]:
        moves = [move for step in self.steps for move in step.play]
        spent = sum(move.verb in ("hire", "trick") for move in moves)
        return -round(self.value, 9), not self.won, len(self.steps), spent, len(moves)

    @cached_property
    def substance(self) -> frozenset[tuple[str, int]]:
        """The abilities used and the sites marched on, in no order. Repeats are numbered."""
        counts = Counter(
            label(step.node.state.sites[move.site]) if move.verb == "target" else move.card
            for step in self.steps
            for move in step.play
            if move.verb in ("use", "trick", "target")
        )
        return frozenset([(each, nth) for each, times in counts.items() for nth in range(times)])


def _choices(solver: Solver, node: Node, floor: float, each: int | None) -> Iterator[Option]:
    """Options, the thriftiest first."""
    if node.state.squad:
        return solver.squads(node, [floor], False, each)
    return iter(sorted(solver.with_mirrors(node), key=lambda option: option.play != (PASS,)))


def _thriftiest(solver: Solver, node: Node) -> Option:
    """A pass or a smaller squad, if it is quickly shown to be as good as the best."""
    state, budget, best = node.state, solver.budget, solver.best_option(node)
    if decisions.to_move(state) != state.turn:
        return best
    most, floor = budget.most, node.ceiling - 1000 * TINY
    budget.most = min(most, budget.positions + _POSITIONS_TO_SHORTEN)
    try:
        for option in _choices(solver, node, floor, None):
            if option.play == best.play or not (state.squad or option.play == (PASS,)):
                break
            if len(option.play) <= len(best.play) and solver.expected(option, floor) > floor + TINY:
                return option
    except CutOff:
        pass
    finally:
        budget.most = most
    return best


def _follow(node: Node, option: Option, choose: Callable[[Node], Option]) -> tuple[Step, ...]:
    """A solved option and best play after it, with the luckiest draws."""
    steps = []
    while True:
        _, after, outcome = max(option.results, key=lambda result: round(result[1].ceiling, 9))
        steps.append(Step(node, option.play, outcome))
        if after.state.phase == ENDED:
            return tuple(steps)
        node, option = after, choose(after)


def best_route(solver: Solver) -> Route:
    """The thriftiest if there is time for it. Raises CutOff if there is none for any."""
    root, thriftiest = solver.root, partial(_thriftiest, solver)
    steps = _follow(root, solver.best_option(root), solver.best_option)
    with suppress(CutOff):
        steps = _follow(root, thriftiest(root), thriftiest)
    return Route(solver.value(root), steps)


def distinct(routes: list[Route]) -> list[Route]:
    """Best first, without those that only reorder a better one or pad it out."""
    kept: list[Route] = []
    for route in sorted(routes, key=lambda route: route.rank):
        mine, others = route.substance, [other.substance for other in kept]
        if not any(other == mine or (other and other <= mine) for other in others):
            kept.append(route)
    return kept


def other_routes(solver: Solver, best: Route, wanted: int) -> list[Route]:
    """Routes that leave a known one before any draw or opponent has had a say, the most valuable first."""
    routes, kept = [best], [best]
    forks: list[tuple[float, int, int, tuple[Step, ...], Node, Option]] = []
    seen: set[Node] = set()
    order = count()

    def add_forks(route: Route, start: int) -> None:
        for at, (node, play, outcome) in enumerate(route.steps):
            if decisions.to_move(node.state) != node.state.turn:
                return
            if at >= start and node not in seen:
                seen.add(node)
                options = _choices(solver, node, LOWEST, 1)
                for option in islice(options, _SQUADS_PER_SITE) if node.state.squad else options:
                    if option.play != play:
                        promise = round(min(option.ceiling, route.value), 9)
                        heappush(forks, (-promise, at, next(order), route.steps[:at], node, option))
            if outcome.ways != outcome.out_of:
                return

    # A long proof has used up the wait, and has left many forks solved already.
    each = max(_FEWEST_PER_LINE, _POSITIONS_PER_LINE - solver.budget.positions // 10)
    solver.budget.most = solver.budget.positions + each * wanted
    with suppress(CutOff):
        add_forks(best, 0)
        while forks and len(routes) < _ROUTES_PER_LINE * wanted:
            promise, at, _, before, node, option = heappop(forks)
            floor = kept[wanted - 1].value - 1000 * TINY if len(kept) >= wanted else LOWEST
            if -promise <= floor:
                break
            if (value := solver.expected(option, floor)) <= floor + TINY:
                continue
            if value < -promise - TINY:
                heappush(forks, (-round(value, 9), at, next(order), before, node, option))
                continue
            routes.append(Route(value, before + _follow(node, option, partial(_thriftiest, solver))))
            kept = distinct([*kept, routes[-1]])
            add_forks(routes[-1], at + 1)
    return routes
