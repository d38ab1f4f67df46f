"""The proof, on positions small enough to work out by eye, and the miner's repeatability."""

from dataclasses import replace

import pytest

from raiders_core import scrap, wasteland
from raiders_core.puzzles.mined import shipped, to_bytes
from raiders_core.puzzles.mining import Find, distinct, mine
from raiders_core.puzzles.problems import Aim, Vein, problem_at
from tests.support.puzzles import HOLD, STEAL, table

WATER = {"resource": "water", "loot": 1, "holder": "hyenas", "squad": ["fighter"] * 2}


def proved(position, *aim):
    problem = problem_at(position, Aim(*aim))
    finding = problem.finding(problem.start)
    line = finding.line and problem.written(problem.start, finding.line)
    return finding.is_unique, line and list(line), line and problem.themes(line)


def test_the_one_way_is_found_and_tagged():
    is_unique, line, themes = proved(STEAL.position, *STEAL.aim)
    assert is_unique and line[:3] == list(STEAL.solution[:3])
    assert themes == ["right-hire", "steal-the-last-cap", "deny-a-trophy"]
    assert proved(STEAL.position, "points", 8)[:2] == (False, None)


def test_a_second_way_that_is_as_good_or_close_spoils_it():
    def is_unique(**me):
        position = table(
            {"base": ["fighter"], "hand": ["fighter"], **me}, {}, [WATER], market=["merc.daredevil"]
        )
        return proved(position, "points", 7)[0]

    assert is_unique()
    assert not is_unique(hand=["fighter", "merc.dodger"])
    # A trick costs 2 points, which is just enough to be clearly worse.
    assert is_unique(tricks=["trick.war-paint"])


def test_an_ability_that_adds_only_a_point_is_no_clear_gain():
    position = table(
        {"base": ["fighter", "merc.grabber"]}, {}, [{"resource": "iron", "loot": 5}], phase="capture"
    )
    assert proved(position, "points", 2)[:2] == (False, ["send 1: merc.grabber fighter", "use merc.grabber"])


def test_a_line_that_needs_a_lucky_draw_is_no_solution():
    def line(*deck):
        me = {"base": ["fighter"], "hand": ["valkyries.outrider"], "deck": list(deck)}
        return proved(table(me, {}, [WATER | {"squad": ["fighter"] * 4}], phase="deploy"), "points", 7)[1]

    assert "use merc.daredevil" in line("merc.daredevil", "merc.daredevil")
    assert line("merc.daredevil", "fighter") is None


def test_an_ability_that_would_ruin_it_is_declined():
    me = {"base": ["fighter"] * 2, "hand": ["merc.trucker"]}
    own = {"resource": "iron", "loot": 5, "holder": "patrol", "squad": ["fighter"]}
    position = table(me | {"base": ["fighter", "merc.sapper"]}, {}, [WATER, own], phase="deploy")
    _, line, themes = proved(position, "points", 8)
    assert line[:2] == ["deploy merc.trucker", "pass"] and themes[0] == "decline-the-ability"


def test_a_site_is_held_against_the_whole_base_and_one_more():
    assert proved(HOLD.position, *HOLD.aim) == (
        True,
        ["send 1: merc.sapper", "use merc.sapper"],
        ["hold-the-site"],
    )
    patrol, hyenas = HOLD.position["players"]
    stronger = HOLD.position | {"players": [patrol, hyenas | {"base": ["fighter"] * 6}]}
    assert proved(stronger, *HOLD.aim)[1] is None


def test_a_tie_wins_only_on_a_roll_that_is_told():
    players = [{"hand": ["explosive.keg", "medicine.tea"]}, {"scrap": 300}]

    def raid(*dice):
        return proved(scrap.from_position({"players": players, "dice": list(dice)}).position(), "raid")

    is_unique, line, themes = raid(3, 4, 3, 3)
    assert is_unique and "play medicine.tea" in line and themes == ["force-a-tie"]
    assert raid(3, 4)[1] is None and raid(3, 4, 1, 6)[1] is None


def test_only_the_first_of_near_duplicates_is_kept():
    twin = replace(STEAL, id="twin")
    assert distinct([Find(STEAL, "a"), Find(HOLD, "b"), Find(twin, "a")]) == [STEAL, HOLD]


@pytest.mark.long
@pytest.mark.parametrize(("game", "deals"), [(wasteland, 2), (scrap, 6)])
def test_a_seed_repeats(game, deals):
    veins = [Vein("practice", game.practice_pack(), deals)]
    found = mine(game.RULES.name, veins)
    assert found and to_bytes(found) == to_bytes(mine(game.RULES.name, veins, workers=2))


@pytest.mark.slow
@pytest.mark.parametrize("game", [wasteland, scrap])
def test_the_shipped_file_begins_with_what_its_seed_gives(game):
    found = mine(game.RULES.name, [Vein("practice", game.practice_pack(), 15)])
    assert len(found) > 3 and tuple(found) == shipped(game.RULES.name)[: len(found)]
