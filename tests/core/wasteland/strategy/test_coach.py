"""The coach's advice and review."""

import pickle
import random
import re

import pytest

from raiders_core import BadInput, wasteland
from raiders_core.bots.search_lines import Search
from raiders_core.tutor.coach import advise, review
from raiders_core.tutor.coach.mistakes import is_foreseen, second_try
from raiders_core.tutor.coach.record import Choice
from raiders_core.wasteland.rules.moves import parse_move
from raiders_core.wasteland.strategy.coach.foresight import walk
from tests.support.wasteland import CHECKS, play_out, played, position, site


def counsel(game, playouts=40):
    return advise(game.view(game.to_move), seconds=None, playouts=playouts)


def plans(start, *moves):
    return counsel(played(start, *moves)).plans


@pytest.mark.parametrize("decisions", [0, 70, 150, 230])
def test_advice_is_playable_and_blind_to_hidden_cards(decisions):
    game = play_out(wasteland.new_game(["valkyries", "gentlemen"], seed=4), decisions=decisions)
    other = wasteland.from_position(
        CHECKS.with_other_secrets(game.position(), game.to_move, random.Random(1))
    )
    advice = counsel(game, playouts=20)
    assert advice == counsel(other, playouts=20)
    margins = [plan.margin for plan in advice.plans]
    assert margins[0] == 0 and margins == sorted(margins)
    assert len({plan.moves for plan in advice.plans}) == len(margins) <= 3
    for plan in advice.plans:
        assert len(plan.steps) == len(plan.moves)
        played(game.position(), *plan.moves)
        played(other.position(), *plan.moves)


@pytest.mark.parametrize(
    ("trophies", "points"), [([], "6 points, as it is your first"), (["water"], "3 points, as you already")]
)
def test_a_trophy_is_named_with_its_points(trophies, points):
    start = position(
        me={"base": ["fighter"], "trophies": trophies},
        them={"base": ["fighter"] * 3},
        sites=[site(loot=5, resource="iron"), site(loot=1)],
        phase="capture",
        day=4,
    )
    best = plans(start)[0]
    assert best.moves == ("send 2: fighter",)
    assert best.steps == ("Send Fighter to Water (site 2).",)
    assert f"This wins Water (site 2) before the Hyenas can answer: {points}" in best.reason


def test_a_defence_is_set_against_what_the_rival_can_muster():
    start = position(
        me={"base": ["fighter", "fighter"]},
        them={"base": ["fighter", "fanatic", "slave"], "wounded": ["fighter"]},
        sites=[site("patrol", "fighter", loot=2)],
        mercenaries=["merc"],
        phase="capture",
        day=4,
    )
    advice = counsel(played(start))
    best, worst = advice.plans[0], advice.plans[-1]
    assert best.moves == ("send 1: fighter fighter",)
    assert "can muster 3 from their base, and your defence of 3 on Water (site 1) holds" in best.reason
    assert worst.moves == ("pass",) and worst.margin > 5
    assert not advice.too_close


def test_a_needless_trick_is_kept():
    start = position(me={"base": ["fighter"], "tricks": ["trick.demo-charge"]}, sites=[site(loot=1)], day=4)
    best, second, *_ = plans(start)
    assert "This keeps Charge, and its 2 points." in best.reason
    assert second.moves[0] == "trick trick.demo-charge"
    assert second.margin == pytest.approx(2)


def test_twin_sites_are_too_close_to_call():
    sites = [site(loot=3), site(loot=3, resource="fuel")]
    assert counsel(played(position(me={"base": ["fighter"]}, sites=sites, phase="capture", day=4))).too_close


def test_a_plan_stops_at_a_draw():
    me = {"hand": ["valkyries.storm-mother"], "deck": ["fighter", "merc", "demo.caller", "demo.looter"]}
    best = plans(position(me=me, phase="deploy"))[0]
    assert best.moves == ("deploy valkyries.storm-mother", "use valkyries.storm-mother")
    assert "This draws 3 cards" in best.reason


def test_a_plan_that_turns_up_cards_is_told_by_its_ability():
    start = position(me={"hand": ["valkyries.sky-queen", "merc"], "deck": ["merc"] * 4}, phase="deploy")
    start["players"][0]["gang"] = "valkyries"
    assert plans(start)[0].reason.startswith("This sets off Sky Queen: “Look at the top 4 cards")
    [mistake] = review(played(start, "deploy merc"), 0).mistakes
    assert "chance to use Sky Queen" in mistake.fault and "Look at the top 4 cards" in mistake.reason


def test_a_plan_stops_at_a_rivals_pick_and_the_rival_is_advised_too():
    start = position(
        me={"base": ["fighter"], "hand": ["demo.sniper"]},
        sites=[site("hyenas", "fighter", "merc", "slave")],
        phase="deploy",
    )
    aimed = ("deploy demo.sniper", "use demo.sniper")
    assert [plan.moves for plan in plans(start, *aimed)] == [("site 1",)]
    picks = plans(start, *aimed, "site 1")
    assert {plan.moves for plan in picks} == {("pick merc",), ("pick slave",)}
    assert all(plan.reason.startswith("This gives up") for plan in picks)


def test_a_half_built_squad_is_finished_in_steps():
    start = position(me={"base": ["fighter"]}, phase="capture")
    assert [plan.moves for plan in plans(start, "target 1")] == [("add fighter", "go")]


def test_a_review_finds_a_blunder_and_replays_from_it():
    start = position(
        me={"base": ["fighter"], "hand": ["merc"]},
        them={"base": ["fighter"] * 4},
        sites=[site(loot=1), site(loot=3, resource="iron")],
        day=4,
    )
    game = play_out(played(start, "pass", "deploy merc", "target 2", "add fighter", "go"))
    before, calls = game.position(), []
    result = review(game, 0, progress=lambda done, total: calls.append((done, total)))
    assert game.position() == before
    assert calls == sorted(calls) and calls[-1][0] == calls[-1][1]
    assert result.scores[0] == (4, "patrol", {"patrol": 1, "hyenas": 0})
    assert result.scores[-1].scores == game.scores()

    mistake = result.mistakes[0]
    assert (mistake.decision, mistake.day) == (2, 4)
    assert mistake.played == "Send Fighter to Iron (site 2)."
    assert "Water (site 1)" in mistake.better and "6 points" in mistake.reason and mistake.cost > 5
    while len(game.decisions) > mistake.decision:
        game.undo()
    game.play(counsel(game).plans[0].moves[0])
    assert game.scores()["patrol"] == 7


def test_a_review_of_sound_play_finds_nothing():
    start = position(me={"base": ["fighter"]}, sites=[site(loot=1)], phase="capture", day=4)
    result = review(played(start, "send 1: fighter"), 0)
    assert (len(result.scores), result.mistakes, result.missed) == (1, [], [])


def test_a_review_finds_a_missed_chain():
    start = position(me={"hand": ["demo.caller", "demo.bully", "merc"]}, them={"base": ["fighter"]})
    game = played(start, "pass", "deploy merc", "pass")
    [chain] = review(game, 0).missed
    assert (chain.decision, chain.day, chain.cards) == (0, 1, ("demo.caller", "demo.bully"))
    moves = ["pass", "deploy demo.caller", "use demo.caller", "pick demo.bully", "use demo.bully"]
    assert wasteland.judge({**start, "moves": moves})["fired"] == chain.fired
    assert review(played(start, *moves, "base hyenas", "pick fighter", "pass"), 0).missed == []


def test_a_chain_that_needs_a_lucky_draw_is_not_missed():
    me = {"hand": ["valkyries.outrider"], "deck": ["demo.bully", "merc", "merc"]}
    game = played(position(me=me), "pass", "deploy valkyries.outrider", "pass", "pass")
    assert review(game, 0).missed == []


def test_what_can_not_be_coached_is_refused():
    game = wasteland.new_game(["patrol", "hyenas"], seed=1)
    assert review(game, 0).scores == []
    for ask in (
        lambda: advise(game.view(1)),
        lambda: review(game, 2),
        lambda: review(wasteland.new_game(["patrol", "hyenas"], record=False), 0),
    ):
        with pytest.raises(BadInput):
            ask()


def test_a_reason_never_speaks_against_its_plan():
    start = position(
        me={"base": ["fighter"]}, them={"base": ["fighter"] * 6}, sites=[site(loot=3)], phase="capture"
    )
    [claim] = [plan for plan in plans(start) if plan.moves == ("send 1: fighter",)]
    assert claim.drawback.startswith("The Hyenas can muster 6") and "enough to beat" in claim.drawback
    assert claim.reason.startswith("This claims Water") and "muster" not in claim.reason


@pytest.mark.long
def test_no_reason_in_a_whole_game_holds_a_drawback():
    game, drawbacks = wasteland.new_game(["hyenas", "patrol"], seed=2), 0
    while not play_out(game, decisions=len(game.decisions) + 14).is_over:
        for plan in counsel(game, playouts=12).plans:
            assert not re.search("enough to beat|This hands|This spends", plan.reason)
            drawbacks += bool(plan.drawback)
    assert drawbacks


def test_a_second_try_accepts_any_move_as_good_as_the_coachs():
    sites = [site(loot=1), site(loot=1, resource="fuel"), site(loot=4, resource="iron")]
    start = position(
        me={"base": ["fighter"]}, them={"base": ["fighter"] * 4}, sites=sites, phase="capture", day=4
    )
    [mistake] = review(played(start, "pass"), 0).mistakes
    assert len(mistake) == 6 and mistake.fault.startswith("This passes up")
    assert pickle.loads(pickle.dumps(mistake)).fault == mistake.fault  # noqa: S301

    def slip(move):
        return second_try(mistake, Choice(0, played(start).view(0), (parse_move(move),)), seconds=None)

    assert slip("send 1: fighter") is None and slip("send 2: fighter") is None
    assert slip("pass") is mistake and "enough to beat your defence" in slip("send 3: fighter").fault


@pytest.mark.parametrize(("move", "foreseen"), [("pass", True), ("hire merc.dodger", False)])
def test_a_move_that_turns_up_a_card_is_not_foreseen(move, foreseen):
    game = wasteland.new_game(["patrol", "hyenas"], seed=1)
    game = played({**game.position(), "market": ["merc.dodger"] * 2})
    assert is_foreseen(Choice(0, game.view(game.to_move), (parse_move(move),))) == foreseen


def test_chances_follow_the_lead_and_end_at_the_result():
    start = position(me={"base": ["fighter"], "loot": 9}, sites=[site(loot=2)], phase="capture", day=4)
    game = play_out(played(start))
    points = review(game, 0).chances
    assert all(sum(point.chances.values()) == pytest.approx(1) for point in points)
    assert points[0].decision == 0 and 0.8 < points[0].chances["patrol"] < 1
    assert points[-1] == (len(game.decisions), 4, {"patrol": 1, "hyenas": 0})


def test_a_squad_that_is_cut_short_is_still_told_the_site_that_it_passed_up():
    cards = {"patrol.scout": {"name": "Scout", "trigger": "capture", "ability": "deploy 1 from top"}}
    me, sites = {"base": ["patrol.scout"], "deck": ["merc", "fighter"]}, [site(loot=1), site(resource="iron")]
    start = position(me, {"base": ["fighter"] * 3}, sites, phase="capture", day=4, cards=cards)
    view, mistake = played(start).view(0), review(played(start, "pass"), 0).mistakes[0]
    slip = second_try(mistake, Choice(0, view, (parse_move("send 2: patrol.scout"),)), seconds=None)
    assert slip.fault.startswith("This leaves Water (site 1)")
    assert slip.reason.startswith("This claims Water (site 1)")


def test_a_skipped_ability_is_told_although_the_hour_goes_on_to_a_draw():
    cards = {
        "patrol.scout": {"name": "Scout", "trigger": "entry", "ability": "deploy 3 from top"},
        "patrol.spy": {"name": "Spy", "trigger": "capture", "ability": "draw 1"},
    }
    me = {"hand": ["patrol.scout"], "base": ["patrol.spy"], "deck": ["merc", "fighter"] * 2}
    game = played(position(me, phase="deploy", cards=cards), "deploy patrol.scout")
    search = Search(game.view(0), 0, None)
    skips = walk(search, search.survey(1, 1.0, (parse_move("pass"),))[0])
    assert skips.stop == "draw" and skips.settles(("sets-off", "patrol.scout"))
    assert not skips.settles(("sets-off", "patrol.spy")) and not skips.settles("loot")


def test_a_review_as_a_table_says_what_was_wrong():
    start = position(me={"base": ["fighter"]}, sites=[site(loot=1)], phase="capture", day=4)
    result = review(played(start, "pass"), 0)
    [mistake], [row] = result.mistakes, result.as_table().rows
    assert row[:4] == (mistake.played, mistake.fault, mistake.better, mistake.reason)


def test_advice_to_wait_says_so_once():
    held = site("hyenas", *["fighter"] * 6)
    start = position(me={"base": ["fighter"], "hand": ["merc"]}, sites=[held], phase="deploy")
    reason = plans(start)[0].reason
    assert "This sends nobody" in reason and "onslaught" not in reason
