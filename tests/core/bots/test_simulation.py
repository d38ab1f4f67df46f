import json
import os

import joblib
import pytest

from raiders_core import BadInput, bots, wasteland
from raiders_core.bots.results import Counts, wilson
from raiders_core.bots.simulation import mercenary_worth, simulate
from raiders_widgets.cli.commands import main
from tests.support.wasteland import played, position


def test_any_number_of_workers_gives_the_same_result():
    calls = []
    alone = simulate(["random", "random"], 25, seed=3, workers=1, progress=lambda *call: calls.append(call))
    assert alone == simulate(["random", "random"], 25, seed=3, workers=2)
    assert alone != simulate(["random", "random"], 25, seed=4, workers=1)
    assert calls == [(10, 25), (20, 25), (25, 25)]


def test_a_seed_gives_the_games_that_it_always_gave():
    rates = simulate(["random", "random"], 24, seed=3, workers=1).win_rates()
    assert [round(rate.value * 24) for rate in rates.values()] == [14, 13, 6, 12, 10, 14]


def test_seats_and_gangs_rotate_evenly():
    counts = simulate(["random", "steady"], 60, workers=1).counts
    assert {
        counts["played", f"{bot}-as", gang] for bot in ("random", "steady") for gang in wasteland.GANGS
    } == {10}
    assert {count for key, count in counts.items() if key[:2] == ("played", "matchup")} == {4}


def test_only_the_named_gangs_play_in_both_seats():
    results = simulate(["random", "random"], 8, gangs=["patrol", "Hyenas"], workers=1)
    assert set(results.win_rates()) == {"hyenas", "patrol"}
    assert results.counts["played", "matchup", "hyenas", "patrol"] == 8
    assert results == simulate(["random", "random"], 8, gangs=("hyenas", "patrol"), workers=1)


def test_scraps_gangs_are_its_characters(capsys):
    options = "--game scrap --bots random,random --gangs pedlar,character.hermit --games 6 --workers 1 --json"
    assert main(["simulate", *options.split()]) == 0
    rates = json.loads(capsys.readouterr().out)["win_rates"]["character"]
    assert set(rates) == {"character.pedlar", "character.hermit"}


@pytest.mark.parametrize(
    ("game", "names", "ids"),
    [
        ("wasteland", ["Гиены", "патруль"], {"hyenas", "patrol"}),
        ("scrap", ["Отшельник", "Pedlar"], {"character.hermit", "character.pedlar"}),
    ],
)
def test_gangs_go_by_the_names_that_screens_show(game, names, ids):
    assert set(simulate(["random"] * 2, 1, game=game, gangs=names, workers=1).win_rates()) == ids


@pytest.mark.parametrize(
    ("gangs", "cause"),
    [
        (["patrol", "patrol"], "at least 2 different ones.*found 1"),
        ([], "found 0"),
        (["patrol", "hyena"], "did you mean 'hyenas'"),
        ("patrol,hyenas", "gangs: expected a list"),
    ],
)
def test_bad_gangs(gangs, cause):
    with pytest.raises(BadInput, match=cause):
        simulate(gangs=gangs)


def test_a_bots_seed_is_checked_before_its_first_decision():
    with pytest.raises(BadInput, match=r"seed: .*'lucky'"):
        bots.get("expert", seed="lucky")


def test_one_name_is_not_a_list_of_bots():
    with pytest.raises(BadInput, match=r"bots: expected a list.*'expert'"):
        simulate("expert")


def processes_used(**options):
    results = simulate(["random"] * 2, 30, observe=lambda game: Counts([("process", os.getpid())]), **options)
    return {key[1] for key in results.counts if key[0] == "process"}


@pytest.mark.parametrize("config", [{"n_jobs": 1}, {"backend": "threading", "n_jobs": 2}])
def test_joblibs_configuration_is_honoured(config):
    with joblib.parallel_config(**config):
        assert processes_used() == {os.getpid()}


@pytest.mark.long
def test_a_backend_that_cannot_stream_gives_the_same_result():
    with joblib.parallel_config(backend="multiprocessing", n_jobs=2):
        results = simulate(["random"] * 2, 25, seed=3)
    assert results == simulate(["random"] * 2, 25, seed=3, workers=1)


@pytest.mark.long
def test_a_study_runs_on_a_dask_cluster_unchanged():
    from dask.distributed import Client, LocalCluster

    study = {"bots": ["random"] * 2, "games": 30, "game": "scrap", "gangs": ["pedlar", "hermit", "runner"]}
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, scheduler_kwargs=quiet, **loopback) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        assert processes_used() == set(client.run(os.getpid).values()) != {os.getpid()}
        results = simulate(**study)
    assert results == simulate(**study, workers=1)


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)


def test_a_mercenarys_worth_is_measured_against_a_blank_one():
    cards = {
        "merc.dud": {"name": "Dud"},
        "merc.gem": {"name": "Gem", "trigger": "entry", "ability": "gain 9 fanatics"},
    }
    known = played(position(cards=cards)).view(0).cards
    pack = wasteland.practice_pack().overlaid([known["merc.dud"], known["merc.gem"]])
    dud, gem = (mercenary_worth("patrol", card, 10, pack=pack, workers=1) for card in cards)
    assert dud.low <= 0 <= dud.high and gem.value > dud.high


def test_the_command_prints_wins_by_bot(capsys):
    assert (
        main(["simulate", "--bots", "steady,random,random", "--games", "6", "--workers", "1", "--json"]) == 0
    )
    printed = json.loads(capsys.readouterr().out)
    assert printed["games"] == sum(printed["wins"].values()) == 6 and printed["wins"]["steady"] >= 5


@pytest.mark.parametrize(
    ("bots", "games", "cause"),
    [
        (["steady"], 1, "2 to 4"),
        (["stedy", "random"], 1, "did you mean 'steady'"),
        (["random"] * 2, 0, "games: expected"),
    ],
)
def test_bad_arguments(bots, games, cause):
    with pytest.raises(BadInput, match=cause):
        simulate(bots, games)
