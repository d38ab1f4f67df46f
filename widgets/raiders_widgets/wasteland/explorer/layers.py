"""Places a directed graph in columns, left to right, with few crossings. It knows nothing of cards."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

Edge = tuple[str, str, float]
"""From, to and weight."""
Column = list[Hashable]
_Neighbours = dict[Hashable, list[tuple[Hashable, float]]]

_SWEEPS = _TRIES = 6
_HEATS = (40, 8, 4, 3, 2, 1.5, 1, 0.7, 0.4, 0.2, 0, 0)
_LANE = 14
"""The height that an edge takes where it passes through a column."""


class Placement(NamedTuple):
    middles: Mapping[Hashable, float]
    """The height of each node, and of each lane, which is an edge's index and a column."""
    height: float


def _awkwardness(span: int) -> float:
    """Of an edge that goes this many columns to the right."""
    return 0.6 * (span - 1) if span > 0 else 3.0 if span == 0 else 1.8 - 0.8 * span


@lru_cache(maxsize=64)
def columns_of(nodes: tuple[str, ...], edges: tuple[Edge, ...], most: int, rows: int) -> Mapping[str, int]:
    """Heavy edges point to the next column, and no column is far past `rows`. Found by seeded annealing."""
    touching = {node: [edge for edge in edges if (edge[0] == node) != (edge[1] == node)] for node in nodes}
    columns = {node: at % most for at, node in enumerate(nodes)}
    counts, dice = Counter(columns.values()), Random(0)

    def cost(node: str, column: int) -> float:
        others = counts[column] - (columns[node] == column)
        return (
            (0.04 * others if others else 0.6)
            + 0.7 * max(0, others + 1 - rows)
            + sum(
                weight * _awkwardness(columns[b] - column if a == node else column - columns[a])
                for a, b, weight in touching[node]
            )
        )

    def anneal() -> tuple[float, dict[str, int]]:
        for heat in _HEATS:
            for node in nodes:
                column = min(range(most), key=lambda at: cost(node, at) - heat * dice.expovariate(1))
                counts[columns[node]] -= 1
                counts[column] += 1
                columns[node] = column
        return sum(cost(*each) for each in columns.items()), dict(columns)

    _, best = min((anneal() for _ in range(_TRIES)), key=lambda each: each[0])
    used = sorted(set(best.values()))
    return {node: used.index(column) for node, column in best.items()}


def lanes(index: int, start: int, end: int) -> list[tuple[int, int]]:
    """Where an edge passes through the columns between its ends, in its own direction."""
    step = 1 if end > start else -1
    return [(index, column) for column in range(start + step, end, step)]


def _pull(item: Hashable, neighbours: _Neighbours, places: Mapping[Hashable, float]) -> float:
    """Where its neighbours would have it."""
    total = sum(weight for _, weight in neighbours[item])
    return (
        sum(places[other] * weight for other, weight in neighbours[item]) / total if total else places[item]
    )


class _Ordering:
    def __init__(self, stacks: list[Column], left: _Neighbours, right: _Neighbours) -> None:
        self.stacks, self._left, self._right = stacks, left, right
        self._ranks: dict[Hashable, float] = {}
        for stack in stacks:
            self._rank(stack)

    def _rank(self, stack: Column) -> None:
        self._ranks |= {item: (at + 0.5) / len(stack) for at, item in enumerate(stack)}

    def _crossings(self, upper: Hashable, lower: Hashable) -> float:
        return sum(
            first * second
            for side in (self._left, self._right)
            for a, first in side[upper]
            for b, second in side[lower]
            if self._ranks[a] > self._ranks[b]
        )

    def _swap(self, stack: Column) -> None:
        for at in [*range(len(stack) - 1), *reversed(range(len(stack) - 1))]:
            upper, lower = stack[at : at + 2]
            if self._crossings(lower, upper) < self._crossings(upper, lower):
                stack[at : at + 2] = lower, upper
        self._rank(stack)

    def _sweep(self, stacks: Sequence[Column], side: _Neighbours) -> tuple[float, list[Column]]:
        for stack in stacks:
            stack[:] = sorted(stack, key=lambda item: _pull(item, side, self._ranks))
            self._rank(stack)
        for stack in [*stacks, *reversed(stacks)]:
            self._swap(stack)
        crossings = sum(self._crossings(*pair) for stack in stacks for pair in combinations(stack, 2))
        return crossings, [list(stack) for stack in self.stacks]

    def best(self) -> list[Column]:
        ways = [(self.stacks, self._left), (self.stacks[::-1], self._right)] * (_SWEEPS // 2)
        return min((self._sweep(*way) for way in ways), key=lambda each: each[0])[1]


def _spread(wanted: Sequence[float], sizes: Sequence[float], height: float) -> list[float]:
    """The middles nearest to those wanted at which things of these sizes stay in order, and inside."""
    offsets = [sum(sizes[:at]) + size / 2 for at, size in enumerate(sizes)]
    runs: list[list[float]] = []
    for wish, offset in zip(wanted, offsets, strict=True):
        runs.append([wish - offset])
        while len(runs) > 1 and sum(runs[-2]) / len(runs[-2]) > sum(runs[-1]) / len(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    tops = [min(max(sum(run) / len(run), 0), height - sum(sizes)) for run in runs for _ in run]
    return [top + offset for top, offset in zip(tops, offsets, strict=True)]


@lru_cache(maxsize=64)
def place(nodes: tuple[tuple[str, int, float], ...], edges: tuple[Edge, ...], room: float) -> Placement:
    """Each node comes with its column and the least height that it takes. They spread out towards `room`."""
    column_of = {node: at for node, at, _ in nodes}
    size_of: dict[Hashable, float] = {node: size for node, _, size in nodes}
    stacks: list[Column] = [[] for _ in range(max(column_of.values(), default=0) + 1)]
    for node, at, _ in nodes:
        stacks[at].append(node)
    left: _Neighbours = defaultdict(list)
    right: _Neighbours = defaultdict(list)
    for index, (source, target, weight) in enumerate(edges):
        start, end = column_of[source], column_of[target]
        for lane in lanes(index, start, end):
            stacks[lane[1]].append(lane)
        way: Column = [source, *lanes(index, start, end), target]
        for a, b in pairwise(way if start < end else way[::-1] if start > end else ()):
            right[a].append((b, weight))
            left[b].append((a, weight))
    stacks = _Ordering(stacks, left, right).best()
    sizes = [[size_of.get(item, _LANE) for item in stack] for stack in stacks]
    least = max(map(sum, sizes))
    height = max(least, min(room, least * 1.5))
    # A short column takes some of its spare room, which parts the arrows that leave it.
    sizes = [[size * min(1.8, height / sum(each)) for size in each] for each in sizes]
    neighbours = {item: left[item] + right[item] for stack in stacks for item in stack}
    middles: dict[Hashable, float] = dict.fromkeys(neighbours, height / 2)
    for stack, each in list(zip(stacks, sizes, strict=True)) * _SWEEPS:
        wanted = [_pull(item, neighbours, middles) for item in stack]
        middles |= zip(stack, _spread(wanted, each, height), strict=True)
    return Placement(middles, height)
