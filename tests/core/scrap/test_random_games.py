"""The shared random-game suite, with what Scrap conserves and what it hides."""

from collections import Counter
from itertools import product

import pytest

from raiders_core import bots, scrap
from raiders_core.scrap.cards import ENCOUNTERS
from raiders_core.scrap.rules import story
from tests.support.random_games import GameChecks, check_random_game

ENDINGS = {
    "classic": "classic",
    "hardcore": "hardcore",
    "sum": scrap.Ending(scrap=1_000, turns=12),
    "deadly": scrap.Ending(death_is_out=True, deck=True),
}
MODES = list(product(range(2, 8), (False, True), ENDINGS))


def _cards(position):
    cards = [
        card
        for pile in ("gear", "gear_discards", "encounters", "encounter_discards")
        for card in position[pile]
    ]
    cards += [contest["card"] for contest in position["contests"]]
    cards.append((position["now"] or {}).get("encounter"))
    for player in position["players"]:
        cards += [player["character"], player["weapon"], player["armour"], *player["hand"]]
    for clan in position["clans"] or []:
        cards += [clan["base"], clan["wall"], *clan["furnaces"], *clan["outside"], *clan["chest"]]
    return Counter(filter(None, cards))


def _scrap_in_play(log):
    """What the log says has come from the supply, less what has gone back."""
    signs = {"scrap": ("amount", 1), "recycle": ("amount", 1), "death": ("lost", -1), "bribe": ("price", -1)}
    return sum(
        event.facts[signs[event.kind][0]] * signs[event.kind][1] for event in log if event.kind in signs
    )


def invariants(position, log, first):
    assert _cards(position) == _cards(first)
    purses = [side["scrap"] for side in position["clans"] or position["players"]]
    assert min(purses) >= 0
    if position["over"] or position["turns"] < 60:
        assert sum(purses) == _scrap_in_play(log)
    asked = position["now"]["stack"][0]["step"] if position["now"] else None
    if asked not in ("excess", "recycle"):
        assert all(len(player["hand"]) <= (5 if position["clans"] else 7) for player in position["players"])
    for clan in position["clans"] or []:
        assert len(clan["chest"]) <= position["cards"][clan["base"]]["chest"]


def with_other_secrets(position, seat, rng):
    def is_gear(card):
        return position["cards"][card]["kind"] not in ENCOUNTERS

    name = f"p{seat + 1}"
    mates = next((clan["seats"] for clan in position["clans"] or [] if name in clan["seats"]), [name])
    rivals = [player for at, player in enumerate(position["players"], 1) if f"p{at}" not in mates]
    pool = position["gear"] + [card for player in rivals for card in player["hand"] if is_gear(card)]
    rng.shuffle(pool)
    for player in rivals:
        player["hand"] = [pool.pop() if is_gear(card) else card for card in player["hand"]]
    rng.shuffle(position["encounters"])
    return position | {"gear": pool, "seed": rng.getrandbits(40), "draws": rng.randrange(99), "dice": [6, 1]}


CHECKS = GameChecks(invariants, with_other_secrets)


def _lively(game, rng):
    """Uniform play throws its cards away, and so seldom raids. This keeps them, and picks a verb first."""
    view = game.view(game.to_move)
    assert story.ask_text(view)
    if rng.random() < 0.4:
        return bots.get("steady").choose(view)
    verbs = sorted({move.verb for move in view.moves} - ({"discard"} if rng.random() < 0.9 else set()))
    verb = rng.choice(verbs or ["discard"])
    move = rng.choice([move for move in view.moves if move.verb == verb])
    assert story.move_text(view, move)
    return move


def _check(players, clans, ending, seed, **options):
    game = scrap.new_game(players, seed=seed, clans=clans, ending=ending)
    check_random_game(game, seed, CHECKS, **({"choose": _lively, "replay_every": 150} | options))
    assert all(line.text for line in story.story(game.view(None), game.log))
    return game


@pytest.mark.parametrize("players", range(2, 8))
@pytest.mark.parametrize("clans", [False, True])
def test_short_games(players, clans):
    ending = scrap.Ending(turns=max(1, 7 // players), raid_is_out=players % 3 == 0, death_is_out=players > 5)
    _check(players, clans, ending, seed=players, checked=25)


# Every fifth has each number of players, and each ending with clans and without.
@pytest.mark.parametrize(
    ("players", "clans", "ending"),
    [
        pytest.param(*mode, marks=pytest.mark.slow if at % 5 else pytest.mark.long)
        for at, mode in enumerate(MODES)
    ],
)
def test_every_mode(players, clans, ending):
    _check(players, clans, ENDINGS[ending], seed=players, checked=100)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10, 13))
@pytest.mark.parametrize(("players", "clans", "ending"), MODES)
def test_every_mode_at_length(players, clans, ending, seed):
    _check(players, clans, ENDINGS[ending], seed=seed * 10 + players, checked=500)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "clans", "ending"), MODES)
def test_uniform_play_ends(players, clans, ending):
    _check(
        players,
        clans,
        ENDINGS[ending],
        seed=1,
        checked=50,
        choose=lambda game, rng: rng.choice(game.legal_moves()),
    )


@pytest.mark.long
@pytest.mark.parametrize("clans", [[[0], [1, 2, 3, 4]], [[1, 2], [0, 3, 4]]])
def test_clans_of_chosen_seats(clans):
    _check(5, clans, "classic", seed=3, checked=100)
