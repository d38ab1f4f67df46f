"""Who plays whom: the room by twos, threes or fours, and a round of a Swiss tournament."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from raiders_core.engine.chance import Chance

SIZES = (2, 3, 4)
_BYE = 0
"""No learner has this id."""
_TRIES = 30

Meetings = Counter[frozenset[int]]


def groups(players: Sequence[int], size: int) -> list[list[int]]:
    """Neighbours together, in groups as near `size` as leave nobody alone and no table over four."""
    count = max(1, (len(players) + size - SIZES[0]) // size, -(-len(players) // SIZES[-1]))
    each, larger = divmod(len(players), count)
    # The larger groups come last.
    starts = [at * each + max(0, at - (count - larger)) for at in range(count + 1)]
    return [list(players[start:end]) for start, end in pairwise(starts) if players]


class History(NamedTuple):
    """A tournament so far."""

    points: Mapping[int, float]
    games: Sequence[tuple[int, int]]
    """Whoever moved first comes first."""
    byes: Sequence[int]


class Round(NamedTuple):
    pairs: list[tuple[int, int]]
    bye: int | None


def _matching(
    players: Sequence[int], points: Mapping[int, float], met: Meetings, chance: Chance, slack: int = 1
) -> list[frozenset[int]]:
    """Fewest repeats first, a second bye among them; then the lowest bye; then the closest scores.

    More `slack` lets chance outweigh the scores, but never a repeat.
    """
    import networkx

    halves = {each: round(2 * points.get(each, 0)) for each in players}
    lot = 100
    gap = lot * len(players)
    low_bye = gap * len(players) * (max(halves.values(), default=0) + 1) ** 2
    repeat = low_bye * len(players) * slack * (max(halves.values(), default=0) + 2)
    costs = {
        (one, other): gap * (halves[one] - halves[other]) ** 2 for one, other in combinations(players, 2)
    }
    if len(players) % 2:
        costs |= {(each, _BYE): low_bye * halves[each] for each in players}
    luck = lot if slack == 1 else low_bye * slack
    graph: networkx.Graph[int] = networkx.Graph()
    for pair, cost in costs.items():
        graph.add_edge(*pair, weight=repeat * met[frozenset(pair)] + cost + chance.below(luck))
    return sorted(map(frozenset, networkx.min_weight_matching(graph)), key=sorted)


def _repeats_ahead(players: Sequence[int], met: Meetings, rounds: int, chance: Chance) -> int:
    """In one way of playing that many more rounds."""
    repeats = 0
    for _ in range(rounds):
        pairs = _matching(players, {}, met, chance)
        repeats += sum(met[pair] for pair in pairs)
        met = met + Counter(pairs)
    return repeats


def swiss_round(players: Sequence[int], history: History, seed: int, rounds_after: int = 0) -> Round:
    """The leaders' game comes first. In each pair, whoever has less often moved first does so."""
    chance, points = Chance(seed), history.points
    met = Counter(map(frozenset, [*history.games, *((each, _BYE) for each in history.byes)]))
    pairs = _matching(players, points, met, chance)
    # In a small room, the closest pairing now can force a repeat later. By Dirac's theorem it can't while
    # everyone has yet to meet half of the others.
    most_met = max((sum(each in pair for pair in met) for each in players), default=0)
    if len(players) / 2 <= most_met + rounds_after < len(players):
        for slack in range(2, _TRIES):
            if not _repeats_ahead(players, met + Counter(pairs), rounds_after, chance):
                break
            pairs = _matching(players, points, met, chance, slack)
    starts = Counter(first for first, _ in history.games)
    starts.subtract(second for _, second in history.games)
    seated = [
        sorted(chance.sample(sorted(pair), 2), key=starts.__getitem__) for pair in pairs if _BYE not in pair
    ]
    seated.sort(key=lambda pair: -sum(points.get(each, 0) for each in pair))
    bye = next((max(pair) for pair in pairs if _BYE in pair), None)
    return Round([(first, second) for first, second in seated], bye)
