import random

import pytest

from raiders_core import wasteland
from raiders_core.wasteland.rules.story import story
from tests.support.random_games import check_random_game
from tests.support.wasteland import CHECKS


def check(seed, **options):
    rng = random.Random(seed)
    first_game = seed % 4 == 3
    gangs = ["valkyries", "hyenas", "patrol", "slavers"] if first_game else wasteland.GANGS
    handicap = [1] if seed % 5 == 0 else []
    game = wasteland.new_game(
        rng.sample(gangs, 2 + seed % 3), seed=seed, first_game=first_game, handicap=handicap
    )
    check_random_game(game, seed, CHECKS, **options)
    assert all(line.text for line in story(game.view(None), game.log))


@pytest.mark.parametrize("seed", range(6))
def test_the_opening_and_the_invariants_of_a_random_game(seed):
    check(seed, checked=25)


@pytest.mark.parametrize("seed", [3, *(pytest.param(seed, marks=pytest.mark.long) for seed in (0, 1))])
def test_random_game(seed):
    check(seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, *range(4, 120)])
def test_many_random_games(seed):
    check(seed)
