"""Raiders' ladder."""

import gc
import random
import tomllib

import pytest

from raiders_core import bots, wasteland
from raiders_core.bots.simulation import simulate
from raiders_core.wasteland.rules.state import Player
from raiders_core.wasteland.strategy import prospects
from raiders_core.wasteland.strategy.expert.gangs import MEANS, OUTLOOK, STOCK, gang, outlooks, spans
from raiders_core.wasteland.strategy.expert.sites import FIGHT, fights
from raiders_core.wasteland.strategy.expert.traits import TraitTable
from raiders_core.wasteland.strategy.expert.value import Network, Value, shipped
from raiders_core.wasteland.strategy.planner import Planner
from tests.support.paths import ROOT
from tests.support.random_trees import random_pack
from tests.support.wasteland import mid_game, play_hour, position

WITH_A_FEW_REPLIES = 160


def level(name, playouts=WITH_A_FEW_REPLIES):
    return bots.get(name, seed=1, playouts=playouts)


def own_card(trigger, ability):
    return {"name": "Own", "trigger": trigger, "ability": ability}


@pytest.mark.parametrize(("name", "used"), [("novice", 1), ("casual", 2), ("steady", 3)])
def test_beginners_lose_the_thread_of_a_chain(name, used):
    start = position(me={"hand": ["demo.caller"] * 3 + ["fighter"]}, phase="deploy")
    moves = play_hour(wasteland.from_position(start), level(name))
    assert moves.count("use demo.caller") == used


@pytest.mark.parametrize(("name", "plays"), [("novice", False), ("casual", False), ("steady", True)])
def test_beginners_hoard_a_trick(name, plays):
    start = position(me={"tricks": ["trick.own"]}, cards={"trick.own": own_card("trick", "gain 9 loot")})
    assert ("trick trick.own" in play_hour(wasteland.from_position(start), level(name))) == plays


@pytest.mark.parametrize("seed", [2, *[pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 30)]])
def test_every_level_plays_any_pack_at_any_table(seed):
    gangs = random.Random(seed).sample(wasteland.GANGS, 2 + seed % 3)
    game = wasteland.new_game(gangs, seed=seed, pack=random_pack(seed, gangs), handicap=[1], record=False)
    players = [
        level("expert", 3 if seed == 2 else WITH_A_FEW_REPLIES),
        *map(level, ["keen", "casual", "novice"]),
    ]
    while not game.is_over:
        view = game.view(game.to_move)
        move = players[game.to_move].choose(view)
        assert move in view.moves
        game.play(move)


def test_the_planner_finds_better_lines_and_leaves_its_state_alone():
    state = mid_game(130)._state
    before = state.copy()
    (usual,), (best, *others) = (Planner(state, prospects.lead).lines(budget) for budget in (0, 30))
    assert best.value > usual.value and usual.value in [line.value for line in others]
    assert state == before


@pytest.mark.parametrize(
    ("trigger", "better", "worse"),
    [
        ("capture", "take 2 loot from here", "shuffle deck"),
        ("capture", "gain 2 loot", "shuffle deck"),
        ("entry", "gain 2 fanatics", "look at 1"),
        ("entry", "either gain 2 loot or draw 1", "draw 1"),
    ],
)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_users_card_is_valued_by_what_it_does(request, players, trigger, better, worse):
    if players > 2 and "fanatics" in better:
        request.applymarker(
            pytest.mark.xfail(strict=True, reason="larger tables undervalue onslaught to come")
        )

    def lead(gang, ability):
        rivals = [each for each in ("hyenas", "patrol", "slavers", "flawless") if each != gang]
        start = wasteland.new_game([gang, *rivals[: players - 1]], seed=1).position()
        start["players"][0]["deck"] += ["merc.own"] * 2
        start["cards"]["merc.own"] = own_card(trigger, ability)
        state = wasteland.from_position(start)._state
        return Value(state.cards, shipped(players))(state, 0)

    assert min(lead(gang, better) - lead(gang, worse) for gang in wasteland.GANGS) > 0.5


def test_a_gang_with_nothing_is_far_behind():
    state = wasteland.new_game(["hyenas", "patrol"], seed=1)._state
    state.players[1] = Player("patrol")
    assert not any(gang(state, 1, TraitTable(state.cards)).stock)
    assert Value(state.cards, shipped(2))(state, 1) < -5


@pytest.mark.parametrize("collecting", [True, False])
def test_the_expert_leaves_the_collector_as_it_was(collecting):
    game = wasteland.new_game(["hyenas", "patrol"], seed=1)
    (gc.enable if collecting else gc.disable)()
    try:
        bots.get("expert", seed=1, playouts=2).choose(game.view(0))
        assert gc.isenabled() == collecting
    finally:
        gc.enable()


def test_an_expert_stopped_as_it_begins_leaves_the_collector_running(monkeypatch):
    view, disable = wasteland.new_game(["hyenas", "patrol"], seed=1).view(0), gc.disable

    def interrupted():
        disable()
        raise KeyboardInterrupt

    monkeypatch.setattr(gc, "disable", interrupted)
    try:
        with pytest.raises(KeyboardInterrupt):
            bots.get("expert", seed=1).choose(view)
        assert gc.isenabled()
    finally:
        gc.enable()


def test_every_feature_has_a_name():
    state = mid_game(130)._state
    gangs = [gang(state, seat, TraitTable(state.cards)) for seat in (0, 1)]
    assert [len(row) for row in gangs[0].means] == [len(set(names)) for names in MEANS.values()]
    assert {len(row) for _, row in fights(state, gangs)} == {len(set(FIGHT))}
    assert len(gangs[0].stock) == len(set(STOCK))
    assert {len(row) for row in outlooks(state, gangs, spans(state))} == {len(set(OUTLOOK))}


@pytest.mark.long
@pytest.mark.parametrize(("above", "below"), [("casual", "novice"), ("steady", "casual"), ("keen", "steady")])
def test_each_quick_level_beats_the_one_below(above, below):
    assert 28 <= simulate([above, below], 50, seed=1, workers=1).wins[above] < 50


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 4])
def test_training_repeats_and_learns_that_henchmen_are_good(players):
    from tests.benchmarks import fit_expert

    first, again = (tomllib.loads(fit_expert.train(players, [5, 1])) for _ in range(2))
    assert first == again and first["soon"]["heads"] > 0
    assert [*map(len, Network.read(first))] == [*map(len, shipped(players))]


@pytest.mark.long
@pytest.mark.parametrize("players", [2, 3, 4])
def test_training_fits_the_same_value_that_plays(players):
    from tests.benchmarks import expert_network, fit_expert

    states = fit_expert.hour_starts(2, shipped(players), players)
    hours = expert_network.hours_of(states)
    weights = expert_network.fit(hours, expert_network.ROUGH)
    value = Value(states[0].cards, Network.read(tomllib.loads(expert_network.as_toml(weights))))
    margins = expert_network.values_of(hours, weights)[0][:, 0]
    gaps = [(value(state, 0) - value(state, 1)) * (players - 1) / players for state in states[:-1]]
    assert gaps == pytest.approx(margins.tolist(), abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_training_gives_the_shipped_weights(players):
    from tests.benchmarks import fit_expert

    assert (
        fit_expert.train(players) == (ROOT / f"raiders_core/wasteland/data/expert/{players}.toml").read_text()
    )
