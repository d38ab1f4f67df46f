"""What should I do? The best few plans for the rest of a turn."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from raiders_core.bots.search_lines import Line, Search
from raiders_core.bots.search_race import gap, race
from raiders_core.engine.errors import BadInput
from raiders_core.engine.rules import View
from raiders_core.text.catalogue import say
from raiders_core.text.grammar import figure
from raiders_core.text.tables import Table, tabled
from raiders_core.tutor.coach.coaches import Coach, Walk, coach_of
from raiders_core.tutor.coach.facts import drawback, reason

_PLAYOUTS = 700
_PLANS = 3
_LINES_READ = 60
_FAVOURITES = 8
_FINALISTS = 5
_NOISE = 2.0
"""Standard errors."""


@dataclass(frozen=True, slots=True)
class Plan:
    moves: tuple[str, ...]
    """In notation, up to the end of the turn or the first thing that can't be foreseen."""
    steps: tuple[str, ...]
    reason: str
    """What speaks for it."""
    margin: float
    """The expected points behind the best plan."""
    error: float
    """The standard error of `margin`."""
    drawback: str = ""
    """What speaks most against it, if anything serious does."""


@tabled
@dataclass(frozen=True, slots=True)
class Counsel:
    plans: tuple[Plan, ...]
    too_close: bool

    def as_table(self) -> Table:
        rows = [
            (
                " ".join(plan.steps),
                f"{plan.reason} {plan.drawback}",
                f"{figure(plan.margin, '.1f')} ± {figure(_NOISE * plan.error, '.1f')}",
            )
            for plan in self.plans
        ]
        headings = [say(f"table.{each}") for each in ("plan", "why", "behind")]
        return Table(headings, rows, note=say("table.too-close") if self.too_close else "")


def _distinct(coach: Coach, lines: Sequence[Line], walks: dict[Line, Walk]) -> list[Line]:
    """The first line of each kind. If that leaves no choice, lines that differ in less."""
    kept: dict[Hashable, Line] = {}
    marks: list[Callable[[Walk], Hashable]] = [*coach.marks, lambda walk: tuple(walk.moves)]
    for at, mark in enumerate(marks):
        kept = {}
        for line in lines:
            if len(kept) < (_PLANS if at else _FINALISTS):
                kept.setdefault(mark(walks[line]), line)
        if len(kept) > 1:
            break
    return list(kept.values())


def advise(view: View, *, seconds: float | None = 1.7, playouts: int | None = None, seed: int = 0) -> Counsel:
    """The search ends when either budget is spent. The same seed repeats it unless time runs out."""
    if not view.moves:
        raise BadInput(say("game.not-deciding"))
    coach, budget = coach_of(view.game), _PLAYOUTS if playouts is None else playouts
    search = Search(view, seed, seconds)
    usual, *others = search.survey(max(1, budget * 2 // 5), until=0.2)
    read = [usual, *others[:_LINES_READ]]
    walks = {line: coach.walk(search, line) for line in read if line is usual or search.has_time(0.9)}
    lines = sorted(walks, key=lambda line: -line.first_look)
    favourites = race(search, list(walks)[: 1 + _FAVOURITES], budget // 5, until=0.5)
    if trusted := coach.trusted_line(search):
        walks[trusted], favourites = coach.walk(search, trusted), [trusted, *favourites]
    finalists = _distinct(coach, [*favourites, *lines], walks)
    search.start_afresh(lines)
    ranked = race(search, finalists, budget * 2 // 5, _PLANS)
    if trusted:
        for _ in ranked[0].results[len(trusted.results) :]:
            search.try_once_more(trusted)
        ranked = [trusted, *(line for line in ranked if line is not trusted)][:_PLANS]

    rivals = {line: [other for other in ranked if other is not line] for line in ranked}
    facts = {line: coach.facts(view, walks[line], [walks[each] for each in rivals[line]]) for line in ranked}
    plans = []
    for line in ranked:
        points, error = gap(ranked[0], line)
        told = reason(facts[line], [facts[other] for other in rivals[line]])
        told = told or say("coach.unbeaten" if line is ranked[0] else "coach.playable")
        moves, steps = tuple(walks[line].moves), tuple(walks[line].steps)
        plans.append(Plan(moves, steps, told, max(0.0, points), error, drawback(facts[line])))
    too_close = len(plans) > 1 and plans[1].margin <= max(coach.least_cost / 2, _NOISE * plans[1].error)
    return Counsel(tuple(plans), too_close)
