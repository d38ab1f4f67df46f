"""The value behind Raiders' `expert` as arrays: what it sees of a game, and fitting its weights to that."""

from typing import NamedTuple

import numpy as np

from raiders_core.wasteland.rules.measures import points
from raiders_core.wasteland.strategy.expert.gangs import MEANS, OUTLOOK, STOCK, gang, outlooks, spans
from raiders_core.wasteland.strategy.expert.sites import FIGHT, fights
from raiders_core.wasteland.strategy.expert.traits import Traits, TraitTable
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
    traits_help: bool
    """No trait may have a negative weight."""


ROUGH = Method(Weights(60, 700, 200, 200, 200), 10, 22, 24, traits_help=False)
# Traits also tell which gang it is. A network that leaned on them would misjudge cards that it hasn't met.
TEACHER = Method(
    Weights(np.where(_WORTHS, 30, 1000), np.where(_STOCK_TRAITS, 65_000, 5000), 1500, 400, 400),
    *(16, 40, 16),
    traits_help=True,
)
PUPIL = Method(Weights(20, np.where(_STOCK_TRAITS, 1000, 100), 30, 10, 10), 8, 24, 40, traits_help=True)
TEACHERS = 6


class Hours(NamedTuple):
    """As the first seat sees them, less the second."""

    margin: np.ndarray
    means: np.ndarray
    gangs: np.ndarray
    to_go: np.ndarray
    result: np.ndarray
    sites: np.ndarray
    signs: np.ndarray
    """Of each site's holder. Every hour has three sites, and those that aren't open have 0."""


def hours_of(states):
    *states, end = states
    traits, means, stocks = TraitTable(end.cards), [], []
    sites, signs = np.zeros((len(states), 3, len(FIGHT))), np.zeros((len(states), 3))
    for hour, state in enumerate(states):
        first, second = gangs = [gang(state, seat, traits) for seat in (0, 1)]
        groups = zip(spans(state), first.means, second.means, strict=True)
        means.append(np.concatenate([left * (np.array(own, float) - other) for left, own, other in groups]))
        stocks.append(
            [gangs[seat].stock + row for seat, row in enumerate(outlooks(state, gangs, spans(state)))]
        )
        for at, (holder, fight) in enumerate(fights(state, gangs)[:3]):
            sites[hour, at], signs[hour, at] = fight, 1 - 2 * holder
    *margins, result = [float(points(state, 0) - points(state, 1)) for state in (*states, end)]
    columns = margins, means, stocks, range(len(states))[::-1], [result] * len(states), sites, signs
    return Hours(*map(np.array, columns))


def _judged(rows, signs, inputs, units):
    """What a network adds to each hour, and a function from the hours' errors to its two slopes."""
    flat = rows.reshape(-1, rows.shape[-1])
    signals = np.maximum(flat @ inputs, 0)

    def slopes(errors):
        signed = (errors[:, None] * signs).ravel()
        return flat.T @ ((signals > 0) * signed[:, None]) * units, signals.T @ signed

    return ((signals @ units).reshape(len(rows), -1) * signs).sum(1), slopes


def values_of(hours, weights):
    """The hours' values, and a function from their errors to the slope of each weight."""
    of_gangs, gang_slopes = _judged(hours.gangs, np.array([1, -1]), weights.gangs, weights.gang_units)
    of_sites, site_slopes = _judged(hours.sites, hours.signs, weights.sites, weights.site_units)
    values = hours.margin + hours.means @ weights.means + of_gangs + of_sites
    return values, lambda errors: (hours.means.T @ errors, *gang_slopes(errors), *site_slopes(errors))


def fit(hours, method, seed=0, targets=None):
    """Adam, toward the targets, or else toward returns that are worked out afresh for each epoch."""
    chance, size = np.random.RandomState(seed), len(hours.margin)
    ridges, gang_units, site_units, epochs, traits_help = method
    weights = Weights(
        np.zeros(hours.means.shape[1]),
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
            if traits_help:
                weights.means[_TRAITS] = np.maximum(weights.means[_TRAITS], 0)
    return Weights(*[each.round(DIGITS) + 0.0 for each in weights])


def distilled(hours):
    """A search finds the errors of one fit. The mean of several has fewer, and a small network copies it."""
    opinions = [values_of(hours, fit(hours, TEACHER, seed))[0] for seed in range(TEACHERS)]
    return fit(hours, PUPIL, targets=np.mean(opinions, 0))


def as_toml(weights):
    means, gangs, gang_units, sites, site_units = [each.tolist() for each in weights]
    lines = [
        "# The value in strategy/expert/value.py. Written by `python -m tests.benchmarks.fit_expert`.",
        f"gang-units = {gang_units}",
        f"site-units = {site_units}",
    ]
    rows = iter([*means, *gangs, *sites])
    for part, names in (MEANS | {"stock": STOCK, "outlook": OUTLOOK, "sites": FIGHT}).items():
        lines += ["", f"[{part}]", *[f"{name} = {next(rows)}" for name in names]]
    return "\n".join(lines) + "\n"
