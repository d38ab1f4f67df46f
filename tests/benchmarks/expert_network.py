"""The value behind Raiders' `expert` as arrays: what it sees of a game, and fitting its weights to that."""

from functools import cache
from typing import NamedTuple

import numpy as np

from raiders_core.wasteland.rules.measures import points
from raiders_core.wasteland.strategy.expert.gangs import MEANS, OUTLOOK, STOCK, gang, outlooks, spans
from raiders_core.wasteland.strategy.expert.sites import FIGHT, fights
from raiders_core.wasteland.strategy.expert.traits import Traits, TraitTable
from raiders_core.wasteland.strategy.expert.value import shipped
from tests.benchmarks.training import DIGITS, td_returns

DECAY, BATCH = 0.65, 512


class Weights(NamedTuple):
    means: np.ndarray
    gangs: np.ndarray
    gang_units: np.ndarray
    sites: np.ndarray
    site_units: np.ndarray


PACES = Weights(0.01, 0.006, 0.012, 0.012, 0.012)


def _are_traits(names, traits=Traits._fields):
    piles = ("entry", "capture", "base", "trick", "all-entry", "all-capture")
    return np.isin(names, [f"{pile}-{trait}" for pile in piles for trait in traits])


_MEANS = [name for names in MEANS.values() for name in names]
_TRAITS, _WORTHS = _are_traits(_MEANS), _are_traits(_MEANS, ["worth"])
_STOCK_TRAITS = _are_traits(STOCK + OUTLOOK)[:, None]


class Method(NamedTuple):
    ridges: Weights
    gang_units: int
    site_units: int
    epochs: int
    floor: np.ndarray | float | None
    """The least weight that each trait may have in the weighted sum."""


ROUGH = Method(Weights(60, 700, 200, 200, 200), 10, 22, 24, floor=None)
# Traits also tell which gang it is. A network that leaned on them would misjudge cards that it hasn't met.
TEACHER = Method(
    Weights(np.where(_WORTHS, 30, 1000), np.where(_STOCK_TRAITS, 65_000, 5000), 1500, 400, 400),
    *(16, 40, 16),
    floor=0,
)
PUPIL = Method(Weights(20, np.where(_STOCK_TRAITS, 1000, 100), 30, 10, 10), 8, 24, 40, floor=0)
TEACHERS = 6
_SILENCING_RIDGE = 10**7


class Hours(NamedTuple):
    """Only differences between seats count, so each hour has a margin for each of `_contrasts`."""

    margin: np.ndarray
    means: np.ndarray
    gangs: np.ndarray
    to_go: np.ndarray
    result: np.ndarray
    sites: np.ndarray
    signs: np.ndarray
    """Of each site's holder. Every hour has a site more than players, and those that aren't open have 0."""


@cache
def _contrasts(players):
    """Helmert's: the seats before each, less that seat. With two, it is the first less the second."""
    rows = [[1] * seat + [-seat] + [0] * (players - seat - 1) for seat in range(1, players)]
    return np.array([np.array(row) * (2 / np.dot(row, row)) ** 0.5 for row in rows])


def hours_of(states):
    *states, end = states
    seats, contrasts, most = range(len(end.players)), _contrasts(len(end.players)), len(end.players) + 1
    traits, means, stocks = TraitTable(end.cards), [], []
    sites, signs = np.zeros((len(states), most, len(FIGHT))), np.zeros((len(states), len(contrasts), most))
    for hour, state in enumerate(states):
        gangs = [gang(state, seat, traits) for seat in seats]
        groups = zip(spans(state), *[each.means for each in gangs], strict=True)
        means.append(np.hstack([left * (contrasts @ np.array(rows, float)) for left, *rows in groups]))
        stocks.append(
            [gangs[seat].stock + row for seat, row in enumerate(outlooks(state, gangs, spans(state)))]
        )
        for at, (holder, fight) in enumerate(fights(state, gangs)[:most]):
            sites[hour, at], signs[hour, :, at] = fight, contrasts[:, holder]
    *margins, result = [contrasts @ [points(state, seat) for seat in seats] for state in (*states, end)]
    columns = margins, means, stocks, range(len(states))[::-1], [result] * len(states), sites, signs
    return Hours(*map(np.array, columns))


def _judged(rows, signs, inputs, units):
    """What a network adds to each margin, and a function from the margins' errors to its two slopes."""
    flat = rows.reshape(-1, rows.shape[-1])
    signals = np.maximum(flat @ inputs, 0)

    def slopes(errors):
        signed = (errors[:, :, None] * signs).sum(1).ravel()
        return flat.T @ ((signals > 0) * signed[:, None]) * units, signals.T @ signed

    return ((signals @ units).reshape(len(rows), 1, -1) * signs).sum(2), slopes


def values_of(hours, weights):
    """The hours' values, and a function from their errors to the slope of each weight."""
    contrasts, means = _contrasts(hours.gangs.shape[1]), hours.means.reshape(hours.margin.size, -1)
    of_gangs, gang_slopes = _judged(hours.gangs, contrasts, weights.gangs, weights.gang_units)
    of_sites, site_slopes = _judged(hours.sites, hours.signs, weights.sites, weights.site_units)
    values = hours.margin + (means @ weights.means).reshape(hours.margin.shape) + of_gangs + of_sites
    return values, lambda errors: (means.T @ errors.ravel(), *gang_slopes(errors), *site_slopes(errors))


def fit(hours, method, seed=0, targets=None):
    """Adam, toward the targets, or else toward returns that are worked out afresh for each epoch."""
    chance, size = np.random.RandomState(seed), len(hours.margin)
    ridges, gang_units, site_units, epochs, floor = method
    weights = Weights(
        np.zeros(len(_MEANS)),
        *(chance.normal(0, 0.05, (len(STOCK + OUTLOOK), gang_units)), chance.normal(0, 0.1, gang_units)),
        *(chance.normal(0, 0.15, (len(FIGHT), site_units)), chance.normal(0, 0.3, site_units)),
    )
    returns_of, batches = td_returns(hours.to_go, hours.result, DECAY), max(1, size // BATCH)
    drifts, spreads, step = [0] * len(weights), [0] * len(weights), 0
    for epoch in range(epochs):
        returns = targets
        if targets is None:
            returns = returns_of(values_of(hours, weights)[0]) if epoch else hours.result
        for batch in np.array_split(chance.permutation(size), batches):
            values, slopes = values_of(Hours(*[column[batch] for column in hours]), weights)
            step += 1
            pace = min(1, 1.5 * (1 - step / (epochs * batches + 1)))
            for at, (each, slope) in enumerate(zip(weights, slopes(values - returns[batch]), strict=True)):
                pull = slope / len(batch) + ridges[at] / size * each
                drifts[at], spreads[at] = 0.9 * drifts[at] + 0.1 * pull, 0.99 * spreads[at] + 0.01 * pull**2
                drift, spread = drifts[at] / (1 - 0.9**step), spreads[at] / (1 - 0.99**step)
                each -= PACES[at] * pace * drift / (np.sqrt(spread) + 0.001)
            if floor is not None:
                weights.means[_TRAITS] = np.maximum(weights.means[_TRAITS], floor)
    return Weights(*[each.round(DIGITS) + 0.0 for each in weights])


def _for_a_crowd(method):
    """With more players the gangs are less even, and traits would be weighed by which gang has them."""
    ridges = method.ridges._replace(gangs=np.where(_STOCK_TRAITS, _SILENCING_RIDGE, method.ridges.gangs))
    return method._replace(ridges=ridges, floor=np.concatenate(shipped(2).means)[_TRAITS])


def distilled(hours):
    """A search finds the errors of one fit. The mean of several has fewer, and a small network copies it."""
    teacher, pupil = (TEACHER, PUPIL) if hours.gangs.shape[1] == 2 else map(_for_a_crowd, (TEACHER, PUPIL))
    opinions = [values_of(hours, fit(hours, teacher, seed))[0] for seed in range(TEACHERS)]
    return fit(hours, pupil, targets=np.mean(opinions, 0))


def as_toml(weights):
    means, gangs, gang_units, sites, site_units = [each.tolist() for each in weights]
    lines = [
        "# The value in strategy/expert/value.py. Written by tests/benchmarks/fit_expert.py.",
        f"gang-units = {gang_units}",
        f"site-units = {site_units}",
    ]
    rows = iter([*means, *gangs, *sites])
    for part, names in (MEANS | {"stock": STOCK, "outlook": OUTLOOK, "sites": FIGHT}).items():
        lines += ["", f"[{part}]", *[f"{name} = {next(rows)}" for name in names]]
    return "\n".join(lines) + "\n"
