import random
from collections import Counter

import pytest

from raiders_core.classes.pairing import SIZES, History, groups, swiss_round


@pytest.mark.parametrize("size", SIZES)
def test_groups_keep_the_order_and_leave_nobody_alone(size):
    for count in range(2, 40):
        found = groups(range(count), size)
        sizes = [len(group) for group in found]
        assert [each for group in found for each in group] == list(range(count))
        assert min(sizes) >= 2 and max(sizes) <= 4 and max(sizes) - min(sizes) <= 1
        assert count % size or set(sizes) == {size}
    assert (groups([], size), groups([7], size)) == ([], [[7]])


@pytest.mark.parametrize(
    ("count", "size", "sizes"), [(7, 2, [2, 2, 3]), (10, 3, [3, 3, 4]), (11, 3, [2, 3, 3, 3]), (5, 4, [2, 3])]
)
def test_those_left_over_change_few_tables(count, size, sizes):
    assert [len(group) for group in groups(range(count), size)] == sizes


def tournament(count, rounds, seed):
    dice, history = random.Random(seed), History(Counter(), [], [])
    for number in range(rounds):
        pairs, bye = swiss_round(range(1, count + 1), history, dice.getrandbits(40), rounds - number - 1)
        byes = [bye] if bye else []
        assert sorted([*(each for pair in pairs for each in pair), *byes]) == list(range(1, count + 1))
        history.games.extend(pairs)
        history.byes.extend(byes)
        history.points.update([*byes, *map(dice.choice, pairs)])
    return history


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (5, 5), (6, 4), (6, 5), (7, 6), (12, 4), (13, 5)])
@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 100), marks=pytest.mark.slow)])
def test_nobody_meets_twice_or_has_two_byes(count, rounds, seeds):
    for seed in seeds:
        history = tournament(count, rounds, seed)
        assert len(set(map(frozenset, history.games))) == len(history.games), seed
        assert len(set(history.byes)) == len(history.byes), seed


def test_repeats_that_cannot_be_avoided_are_spread_and_seats_alternate():
    assert set(Counter(map(frozenset, tournament(4, 6, 1).games)).values()) == {2}
    assert sorted(tournament(2, 4, 1).games) == [(1, 2), (1, 2), (2, 1), (2, 1)]


def test_equals_meet_the_leaders_first_and_the_lowest_without_a_bye_has_it():
    history = History({1: 1, 2: 3, 3: 1.5, 4: 3, 5: 0.5, 6: 2, 7: 2}, [], [5])
    for seed in range(5):
        pairs, bye = swiss_round(range(1, 8), history, seed)
        assert ([set(pair) for pair in pairs], bye) == ([{2, 4}, {6, 7}, {3, 5}], 1)
