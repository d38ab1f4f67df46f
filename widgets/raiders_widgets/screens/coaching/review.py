"""The coach's review of a game, drawn."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from raiders_core.tutor.coach import Review
from raiders_core.tutor.subjects import AnyGame, subject_of
from raiders_widgets.screens.drawing import render
from raiders_widgets.screens.games import screens_of

_DASHES = ("9 4", "2 4", "10 4 2 4", "5 5", "16 4", "10 3 2 3 2 3")
"""For the rivals, so that no line is told by its colour alone. The reviewed side's is solid."""
_MOST_DAYS = 8
_STEPS = (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


class Curve(NamedTuple):
    side: str
    label: str
    points: str
    dashes: str


class Plot(NamedTuple):
    """Places are percentages, from the top left."""

    curves: list[Curve]
    ticks: dict[float, str]
    days: dict[int, float]
    marks: Sequence[tuple[float, float]] = ()


def _plot(
    rows: Sequence[tuple[int, Mapping[str, float]]],
    ticks: Mapping[float, str],
    own: str,
    label: Callable[[str], str],
) -> Plot:
    """Each row is a moment: its day, and every side's value."""
    top, last = max(ticks), max(1, len(rows) - 1)

    def y(value: float) -> float:
        return round(100 - 100 * value / top, 1)

    xs = [round(100 * at / last, 1) for at in range(len(rows))]
    sides = [own, *(side for side in rows[0][1] if side != own)]
    curves = [
        Curve(
            side,
            label(side),
            " ".join(f"{x},{y(row[side])}" for x, (_, row) in zip(xs, rows, strict=True)),
            dashes,
        )
        for side, dashes in zip(sides, ("none", *_DASHES), strict=False)
    ]
    days = sorted({day: x for x, (day, _) in reversed(list(zip(xs, rows, strict=True)))}.items())
    named = dict(days[:: -(-len(days) // _MOST_DAYS)])
    return Plot(curves, {y(value): text for value, text in ticks.items()}, named)


def _marks(review: Review, own: str) -> list[tuple[float, float]]:
    """Each mistake's place on the side's line: in the middle of its turn, or spread if a turn has several."""
    marks = {}
    for at, (before, after) in enumerate(pairwise(review.chances)):
        within = sorted(
            each.decision for each in review.mistakes if before.decision <= each.decision < after.decision
        )
        for order, decision in enumerate(within, start=1):
            share = order / (len(within) + 1)
            chance = before.chances[own] * (1 - share) + after.chances[own] * share
            marks[decision] = (
                round(100 * (at + share) / (len(review.chances) - 1), 1),
                round(100 - 100 * chance, 1),
            )
    first, last = review.chances[0], review.chances[-1]
    # A pick of the setup comes before the first turn, and an unfinished turn after the last.
    start, end = ((x, round(100 - 100 * point.chances[own], 1)) for x, point in ((0.0, first), (100.0, last)))
    return [
        marks.get(each.decision, start if each.decision < first.decision else end) for each in review.mistakes
    ]


def review_html(review: Review, game: AnyGame, seat: int, more: str = "", may_replay: bool = True) -> str:
    """`more` is HTML: what only this game's review has."""
    say, own = screens_of(game.rules.name).part("say"), game.sides[seat]

    def name(side: str) -> str:
        return subject_of(game.rules.name).measures.value_text(game, side)

    plots = {}
    if review.scores:
        shares = {share / 100: say("review.percent", number=share) for share in range(0, 101, 25)}
        chances = _plot([(each.day, each.chances) for each in review.chances], shares, own, name)
        plots["chance"] = chances._replace(marks=_marks(review, own))
        top, final = max(max(hour.scores.values()) for hour in review.scores), review.scores[-1].scores
        step = next((step for step in _STEPS if top <= 5 * step), top // 5 + 1)
        plots["score"] = _plot(
            [(hour.day, hour.scores) for hour in review.scores],
            {points: str(points) for points in range(0, max(top, 1) + step, step)},
            own,
            lambda side: f"{name(side)}: {final[side]}",
        )
    felt = screens_of(game.rules.name).felt
    return render("review", say=say, review=review, plots=plots, more=more, felt=felt, may_replay=may_replay)
