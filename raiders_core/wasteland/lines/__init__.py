"""The best lines of play for an hour, found from a view. docs/develop/search.md describes the search."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from time import perf_counter

from raiders_core.engine.errors import BadInput
from raiders_core.engine.events import SILENT
from raiders_core.text.catalogue import quoted, suggestion
from raiders_core.wasteland.formats.position_reader import read_position
from raiders_core.wasteland.lines.description import present
from raiders_core.wasteland.lines.goals import Goal, HoldSite, MostAbilities, MostLoot, MostPoints
from raiders_core.wasteland.lines.hidden import searchable
from raiders_core.wasteland.lines.results import Line, Reply, Search
from raiders_core.wasteland.lines.routes import Route, best_route, distinct, other_routes
from raiders_core.wasteland.lines.solver import TINY, Budget, CutOff, Solver
from raiders_core.wasteland.lines.traces import has_trees
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.rules import decisions, play
from raiders_core.wasteland.rules.imagine import known_state
from raiders_core.wasteland.rules.moves import parse_move
from raiders_core.wasteland.rules.view import View
from raiders_core.wasteland.rules.view import view as view_of

__all__ = ["GOALS", "Line", "Reply", "Search", "best_lines"]

GOALS = ("loot", "abilities", "site", "points")

# The shares of the time by which each part must end. What is left goes on the lines' odds.
_EXACT_SHARE, _NARROW_SHARE, _ROUTES_SHARE = 0.7, 0.85, 0.93
_POSITIONS_TO_WIN = 1500
_WIDEST = 12
_POSITIONS_ASSURED = 200
"""For the narrowest search, and again for the first line's odds: enough for an hour without a loop."""


def _goal(view: View, goal: str, site: int | None) -> Goal:
    if goal not in GOALS:
        raise BadInput(say("line.goal", goal=quoted(goal), hint=suggestion(str(goal), GOALS)))
    if goal != "site":
        if site is not None:
            raise BadInput(say("line.stray-site"))
        if goal == "points":
            return MostPoints.at(known_state(view))
        return MostLoot(view.players[view.turn].loot) if goal == "loot" else MostAbilities()
    if type(site) is not int or not 1 <= site <= len(view.sites):
        raise BadInput(
            say("line.site" if view.sites else "line.no-sites", count=len(view.sites), site=quoted(site))
        )
    return HoldSite(str(site - 1))


def _check(view: View, count: int, seconds: float) -> None:
    if isinstance(view, View) and view.phase in ("setup", "over"):
        raise BadInput(say("line.no-hour"))
    if not isinstance(view, View) or not view.seat == view.turn == view.to_move:
        raise BadInput(say("line.not-your-hour"))
    if not isinstance(count, int) or count < 1:
        raise BadInput(say("line.count", count=quoted(count)))
    if not isinstance(seconds, int | float) or not seconds >= 0:
        raise BadInput(say("line.seconds", seconds=quoted(seconds)))


def _narrowed(exact: Solver, width: int) -> Solver:
    narrow = Solver(exact.root.state, exact.goal, exact.budget, width)
    narrow.exact = exact
    narrow.value(narrow.root)
    return narrow


def _estimate(exact: Solver, deadline: float, route_deadline: float) -> tuple[Solver, Route]:
    """The widest narrow search that ends in time. The narrowest follows one path, and always ends."""
    budget = exact.budget
    budget.deadline, budget.assured = deadline, budget.positions + _POSITIONS_ASSURED
    budget.must_finish = True
    widest = narrowest = _narrowed(exact, 1)
    budget.must_finish = False
    with suppress(CutOff):
        for width in range(2, _WIDEST + 1):
            widest = _narrowed(exact, width)
    budget.deadline = route_deadline
    with suppress(CutOff):
        return widest, best_route(widest)
    return narrowest, best_route(narrowest)


def _outright_win(solver: Solver, label: str) -> list[Route]:
    """A route that wins the site as a trophy, if that is as likely as holding it."""
    winner = Solver(solver.root.state, HoldSite(label, outright=True), solver.budget)
    solver.budget.most = solver.budget.positions + _POSITIONS_TO_WIN
    floor = max(0, solver.root.ceiling - 1000 * TINY)
    with suppress(CutOff):
        if winner.value(winner.root, floor) > floor + TINY:
            return [best_route(winner)]
    return []


def _search(view: View, aim: Goal, count: int, seconds: float) -> Search:
    table, began = known_state(view), perf_counter()
    budget = Budget(began + seconds * _EXACT_SHARE)
    solver, complete = Solver(searchable(table, view, has_trees(table)), aim, budget), True
    try:
        solver.solve()
        budget.deadline = began + seconds * _ROUTES_SHARE
        best = best_route(solver)
    except CutOff:
        complete = False
        solver, best = _estimate(solver, began + seconds * _NARROW_SHARE, began + seconds * _ROUTES_SHARE)
    routes = other_routes(solver, best, count)
    if isinstance(aim, HoldSite):
        routes += _outright_win(solver, aim.label) if complete else []
        won = HoldSite(aim.label, outright=True)
        routes = [replace(route, won=bool(won.score(route.end))) for route in routes]
    positions, (first, *others) = budget.positions, distinct(routes)[:count]
    budget.deadline, budget.most = began + seconds, inf
    budget.assured = positions + _POSITIONS_ASSURED
    try:
        lines = [present(solver, table, first)]
    except CutOff:
        lines, complete = [present(solver, table, first, exact_odds=False)], False
    with suppress(CutOff):
        for route in others:
            budget.spend(len(route.steps))
            lines.append(present(solver, table, route))
    return Search(tuple(lines), complete and not budget.guessed, positions)


def _reply(line: Line, seconds: float) -> Reply | None:
    """None once the day is over, since nobody knows the next day's sites."""
    state = read_position(line.position, SILENT)
    day = state.day
    for move in line.moves:
        play.apply(state, parse_move(move), SILENT)
    if state.phase == "over" or state.day != day:
        return None
    search = _search(
        view_of(state, state.turn, decisions.legal_moves(state)), MostPoints.at(state), 1, seconds
    )
    best = search.lines[0]
    return Reply(state.active.gang, best.moves, best.outcome, search.complete, best.position)


def best_lines(
    view: View,
    goal: str = "loot",
    *,
    site: int | None = None,
    count: int = 3,
    seconds: float = 2.5,
    reply: bool = False,
) -> Search:
    """Up to `count` different ways to play out this hour, best first. `site` counts from 1.

    With `reply`, each line has the next rival's best hour, and those searches share half of the time.
    """
    _check(view, count, seconds)
    search = replace(
        _search(view, _goal(view, goal, site), count, seconds / 2 if reply else seconds), goal=goal
    )
    if not reply:
        return search
    each = seconds / 2 / len(search.lines)
    return replace(search, lines=tuple(replace(line, reply=_reply(line, each)) for line in search.lines))
