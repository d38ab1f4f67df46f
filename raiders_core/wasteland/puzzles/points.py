"""Gain so many points on the best rival within the hour. The search is that of `best_lines`."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from math import floor

from raiders_core.engine.events import SILENT
from raiders_core.puzzles.problems import Aim
from raiders_core.puzzles.proof import Verdict, Way
from raiders_core.tutor.puzzle import TooBig
from raiders_core.wasteland import RULES
from raiders_core.wasteland.lines.goals import MostPoints
from raiders_core.wasteland.lines.hidden import label, searchable
from raiders_core.wasteland.lines.solver import TINY, Budget, CutOff, Node, Option, Solver
from raiders_core.wasteland.lines.steps import ENDED
from raiders_core.wasteland.lines.traces import has_trees
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.puzzles.hours import Hour
from raiders_core.wasteland.rules import decisions, play
from raiders_core.wasteland.rules.imagine import known_state
from raiders_core.wasteland.rules.measures import points
from raiders_core.wasteland.rules.moves import PASS, Move
from raiders_core.wasteland.rules.state import State
from raiders_core.wasteland.rules.view import View
from raiders_core.wasteland.strategy import beginners

CLEARLY = 2
"""By how many points the solution beats every line that is not a variation of it."""
_LEAST_GAIN = 3
_WITHIN_REACH = 3
"""The loot of a site that one hour might empty."""
_POSITIONS_TO_LOOK = 120
_LONGEST_HOUR = 400


def _lead(state: State) -> int:
    return points(state, 0) - max(points(state, seat) for seat in range(1, len(state.players)))


def _lead_text(sentence: str, lead: int) -> str:
    if not lead:
        return say(f"puzzle.{sentence}.level")
    return say(f"puzzle.{sentence}.{'ahead' if lead > 0 else 'behind'}", count=abs(lead))


class _Solver(Solver):
    def __init__(self, state: State, most_positions: int) -> None:
        view = RULES.view(state, 0, ())
        table = known_state(view)
        start = searchable(table, view, has_trees(table))
        super().__init__(start, MostPoints.at(table), Budget(most=most_positions))

    def every_option(self, node: Node, above: float) -> Iterator[Option]:
        """With the orders of abilities that can't be best, since they may come close."""
        if node.state.squad:
            return self.squads(node, [above], True, None)
        if decisions.stage(node.state) == "waiting":
            options = [self._tried(node, (move,)) for move in decisions.legal_moves(node.state)]
        else:
            options = self.with_mirrors(node)
        return iter(sorted(options, key=lambda option: option.play != (PASS,)))

    @contextmanager
    def proving(self) -> Iterator[None]:
        try:
            yield
        except CutOff:
            raise TooBig from None
        if self.budget.guessed:
            raise TooBig


class _Tree:
    def __init__(self, solver: _Solver, target: int) -> None:
        self._solver, self._target, self._close = solver, target, target - CLEARLY
        self.root = solver.root

    def key(self, node: Node) -> Hashable:
        return node

    def verdict(self, node: Node) -> Verdict:
        with self._solver.proving():
            value = self._solver.value(node, self._close)
        if value <= self._close + TINY:
            return "missed"
        return "open" if node.state.phase != ENDED else "solved" if value >= self._target else "close"

    def is_own(self, node: Node) -> bool:
        return decisions.to_move(node.state) == 0

    def _way(self, node: Node, option: Option) -> Way[Node]:
        move = option.play[0]
        marks = (move.card,) if move.verb in ("use", "trick") else ()
        if move.verb == "target":
            marks = (label(node.state.sites[move.site]),)
        return Way(option.play, marks, tuple(after for _, after, _ in option.results))

    def ways(self, node: Node) -> Iterator[Way[Node]]:
        solver, close = self._solver, self._close
        with solver.proving():
            for option in solver.every_option(node, close):
                if not self.is_own(node) or solver.expected(option, close) > close + TINY:
                    yield self._way(node, option)


class Points(Hour):
    most_positions = 600

    def _gain(self, state: State) -> int:
        return _lead(state) - _lead(self.start)

    def is_solved(self, state: State) -> bool | None:
        return self._gain(state) >= self.aim.number if self.is_over(state) else None

    def tree(self, state: State, most_positions: int) -> _Tree:
        return _Tree(_Solver(state, most_positions), self.aim.number - self._gain(state))

    def goal(self) -> str:
        return say("puzzle.goal.points", count=self.aim.number, rivals=len(self.start.players) - 1)

    def foresight(self, state: State) -> list[str]:
        return [
            f"{_lead_text('now', _lead(state))} {_lead_text('need', _lead(self.start) + self.aim.number)}"
        ]

    def result(self, state: State) -> str:
        gain = self._gain(state)
        if gain >= self.aim.number:
            return say("puzzle.won.points", count=gain)
        sentence = "points" if gain > 0 else "points-lost" if gain else "points-none"
        return say(f"puzzle.lost.{sentence}", count=abs(gain), best=self.aim.number)


def _gain_by(start: State, policy: Callable[[View], Move]) -> int:
    state = start.copy()
    for _ in range(_LONGEST_HOUR):
        if state.turn != 0 or (seat := decisions.to_move(state)) is None:
            break
        play.apply(state, policy(RULES.view(state, seat, decisions.legal_moves(state))), SILENT)
    return _lead(state) - _lead(start)


def _eagerly(view: View) -> Move:
    """As `steady`, but it never leaves an ability unused."""
    move = RULES.heuristic(view)
    return view.moves[0] if view.stage == "waiting" and move == PASS else move


def _at_least(state: State, least: int) -> Points | None:
    """Most hours have nothing much better than the obvious, and their ceilings soon show it."""
    solver = _Solver(state, _POSITIONS_TO_LOOK)
    with suppress(TooBig):
        with solver.proving():
            best = solver.value(solver.root, least - 0.5)
        if best > least - TINY and best - floor(best + TINY) < TINY:
            return Points(state.copy(), Aim("points", round(best)))
    return None


def points_to_gain(state: State) -> Iterator[Points]:
    least = max(_gain_by(state, beginners.casual) + CLEARLY, _LEAST_GAIN)
    steady = _gain_by(state, RULES.heuristic)
    is_quiet = all(site.loot > _WITHIN_REACH for site in state.sites)
    if (not is_quiet or steady >= least) and (problem := _at_least(state, least)):
        yield problem
    is_trap = steady >= _LEAST_GAIN and _gain_by(state, _eagerly) <= steady - CLEARLY
    if is_trap and (problem := _at_least(state, steady)):
        problem.trap = "decline-the-ability"
        yield problem
