"""The coach in Scrap."""

import random

import pytest

from raiders_core import bots, scrap
from raiders_core.scrap.strategy.coach.foresight import Made, Walk
from raiders_core.scrap.strategy.coach.reasons import facts
from raiders_core.text.languages import speaking
from raiders_core.tutor.coach import advise, review
from raiders_core.tutor.coach.chances import chances_in
from tests.core.scrap.test_random_games import with_other_secrets


def played(position, *moves):
    game = scrap.from_position({"game": "scrap", **position})
    for move in moves:
        game.play(move)
    return game


def counsel(game, playouts=60):
    return advise(game.view(game.to_move), seconds=None, playouts=playouts)


def raid(me, them):
    me = {"character": "demo.veteran", "hand": ["demo.charge"], **me}
    return {"players": [me, them], "ending": {"turns": 1}}


def test_a_raid_is_advised_with_its_odds_and_its_prize():
    best = counsel(played(raid({"weapon": "demo.rifle"}, {"scrap": 900, "hand": ["demo.junk"]}))).plans[0]
    assert best.steps == ("Raid Player 2 with Charge.",)
    assert "A win takes 450 scrap from Player 2." in best.reason and "nearly all fights" in best.reason
    assert best.drawback.startswith("Player 2 holds 1 card that you can't see")


def test_a_review_tells_what_was_wrong_with_a_hopeless_raid_and_what_was_better():
    strong = {"character": "demo.veteran", "weapon": "demo.rifle", "armour": "demo.plate"}
    game = played(raid({"character": "demo.rookie", "scrap": 300}, strong), "raid p2 demo.charge")
    while not game.is_over:
        game.play(bots.get("steady").choose(game.view(game.to_move)))
    result = review(game, 0)
    [mistake] = result.mistakes
    assert (mistake.decision, mistake.day, mistake.played) == (0, 1, "Raid Player 2 with Charge.")
    assert "next to no fights, and the loser dies" in mistake.fault and mistake.cost > 200
    assert mistake.better == "Turn up an encounter." and "would pay you" in mistake.reason
    assert result.scores[-1] == (1, "p2", game.scores()) and result.missed == []
    assert result.chances[-1].chances == {side: side in game.winners() for side in game.sides}


def test_a_review_tells_of_a_raid_that_was_missed_turn_after_turn_once():
    start = raid({"weapon": "demo.rifle"}, {"scrap": 2000})
    game = played(start | {"ending": {"turns": 3}, "encounters": ["demo.field"] * 8})
    while not game.is_over:
        view = game.view(game.to_move)
        game.play("explore" if "explore" in view.moves else bots.get("novice").choose(view))
    assert [mistake.better for mistake in review(game, 0).mistakes] == ["Raid Player 2 with Charge."]


def test_a_costly_habit_leaves_a_review_room_for_a_smaller_mistake():
    start = raid({"weapon": "demo.rifle", "hand": ["demo.charge", "demo.plate"]}, {"scrap": 6000})
    encounters = [*["demo.field"] * 16, "demo.yard", *["demo.field"] * 4]
    game = played(start | {"ending": {"turns": 9}, "encounters": encounters, "dice": [6] * 20})
    while not game.is_over:
        game.play(
            next(move for move in ("explore", "discard demo.plate", "pass") if move in game.legal_moves())
        )
    played_moves = [mistake.played_moves for mistake in review(game, 0).mistakes]
    assert played_moves == [("explore",), ("discard demo.plate",)]


def test_a_review_tells_of_one_mistake_made_with_several_cards_once():
    hand = ["demo.charge", "demo.syringe", "demo.bandage"]
    rival = {"character": "demo.veteran", "weapon": "demo.rifle", "scrap": 2000}
    start = raid({"weapon": "demo.rifle", "hand": hand}, rival)
    start |= {"ending": {"turns": 2}, "encounters": ["demo.yard", *["demo.field"] * 8], "dice": [6]}
    game = played(start, "explore", *[f"recycle {card}" for card in reversed(hand)])
    while not game.is_over:
        game.play(bots.get("steady").choose(game.view(game.to_move)))
    assert [mistake.better for mistake in review(game, 0).mistakes].count("Finish recycling.") == 1


def test_a_review_tells_what_a_gift_cost():
    start = raid({"weapon": "demo.rifle"}, {"scrap": 900})
    start["players"].append({"hand": ["demo.launcher"]})
    game = played(start, "raid p2 demo.charge")
    while game.view(game.to_move).ask.kind != "share":
        game.play("play demo.launcher" if "play demo.launcher" in game.legal_moves() else "pass")
    game.play("pay p2 300")
    assert review(game, 0).mistakes[0].fault.startswith("This gives Player 2 300 scrap")


def test_a_review_that_had_no_time_says_so():
    game = played(raid({}, {"scrap": 900}), "explore")
    assert not review(game, 0).hurried
    assert review(game, 0, seconds=0).hurried


def test_bad_dice_are_no_mistake():
    start = {"players": [{"scrap": 500}, {}], "encounters": ["demo.mine"] * 3, "dice": [1]}
    game = played(start, "explore")
    assert any(event.kind == "death" for event in game.log) and review(game, 0).mistakes == []


@pytest.mark.parametrize(
    ("options", "every"),
    [
        ({"players": 3}, 12),
        pytest.param({"players": 4, "clans": True}, 3, marks=pytest.mark.long),
        pytest.param({"players": 2, "ending": "hardcore"}, 3, marks=pytest.mark.long),
    ],
)
def test_advice_is_playable_and_blind_to_hidden_cards_at_any_question(options, every):
    game, dice, asked = scrap.new_game(seed=5, **options), random.Random(5), set()
    while not game.is_over and len(game.decisions) < 260:
        view = game.view(game.to_move)
        if not view.only_pass and (view.ask.kind not in asked or len(game.decisions) % every == 0):
            asked.add(view.ask.kind)
            other = scrap.from_position(with_other_secrets(game.position(), game.to_move, dice))
            with speaking(dice.choice(("en", "ru"))):
                advice = counsel(game, 6)
                assert advice == counsel(other, 6)
            assert chances_in(view) == chances_in(other.view(game.to_move))
            for plan in advice.plans:
                assert plan.reason and not (plan.drawback and plan.drawback in plan.reason)
                played(game.position(), *plan.moves)
                played(other.position(), *plan.moves)
        game.play(dice.choice(view.moves) if dice.random() < 0.1 else bots.get("steady").choose(view))
    assert {"act", "react"} < asked


def test_the_coach_agrees_with_the_expert():
    game, expert = scrap.new_game(2, seed=3), bots.get("expert")
    while len(game.decisions) < 40:
        move = expert.choose(game.view(game.to_move))
        assert counsel(game, 4).plans[0].moves[0] == move
        game.play(move)
    assert review(game, 0).mistakes == []


def told(game, moves, other_moves):
    """The facts of one plan, beside another."""

    def walk(moves):
        twin, made = game.copy(), []
        for move in moves:
            made.append(Made(twin.view(0), twin.rules.parse(move)))
            twin.play(move)
        return Walk(made, list(moves))

    return " ".join(fact.text for fact in facts(game.view(0), walk(moves), [walk(other_moves)]))


def test_a_card_that_a_plan_uses_is_not_said_to_be_kept_for_later():
    game, drop = played(raid({"hand": ["demo.rifle"] * 2}, {})), "discard demo.rifle"
    assert "This keeps Rifle for later." in told(game, [], [drop])
    assert "This keeps another Rifle for later." in told(game, [drop], [drop, drop])
    assert "for later" not in told(game, ["equip demo.rifle"], [drop])
