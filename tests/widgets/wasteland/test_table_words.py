"""What the table tells a learner is true of that table, and cites the rule that was broken."""

import pytest

import raiders_widgets as panels
from raiders_core import scrap, wasteland
from raiders_core.scrap.rules import story as scrap_story
from raiders_core.text.languages import speaking
from raiders_core.wasteland.rules.story import move_text
from raiders_widgets.screens.course.exercises import Exercises
from tests.support.catalogues import ROOT, sources
from tests.support.contexts import plain_context, plain_screens
from tests.support.learner import EXERCISES
from tests.support.pages import actions, cited, click, page, text
from tests.support.wasteland import played, position, site


def table(start, *moves, language="en"):
    with plain_screens(language=language):
        return panels.table(played(start, *moves))


def refused(panel, *clicks):
    click(panel, *clicks)
    return text(panel, ".refusal > b"), *cited(panel, ".refusal")


CALLER = position(
    {"hand": ["demo.caller", "merc"], "base": ["fighter", "demo.looter"]},
    sites=[site("hyenas", "fighter")],
    market=["merc"],
    phase="deploy",
)
WAITING = "The ability of Caller is waiting. Use it or skip it first."


@pytest.mark.parametrize(
    ("action", "words", "rule"),
    [
        ("card:hand:0:0", f"Only an ability can deploy a henchman now. {WAITING}", "deploy.must"),
        ("card:base:0:0", WAITING, "deploy.entry"),
        ("site:0", WAITING, "deploy.entry"),
        (
            "card:base:0:1",
            "Looter has no ability waiting. It fires once, as the card goes",
            "capture.abilities",
        ),
        ("card:market:0:0", "You hire in phase 1, and this is already phase 2.", "hour.order"),
    ],
)
def test_a_click_while_an_ability_waits(action, words, rule):
    panel = table(CALLER, "deploy demo.caller")
    said, rule = refused(panel, action)
    assert said.startswith(words) and rule == rule
    assert text(panel, "[data-act='move:pass']") == "Skip"


def test_an_enemys_card_is_only_looked_at_while_an_ability_waits():
    assert (
        text(click(table(CALLER, "deploy demo.caller"), "card:site:0:0"), ".notice") == "Fighter. No ability."
    )


def test_a_second_squad_is_refused_as_one():
    panel = table(CALLER | {"phase": "capture"}, "send 1: fighter demo.looter")
    said, rule = refused(panel, "site:0")
    assert (
        said.startswith("You have sent this hour's squad. The ability of Looter") and rule == "capture.once"
    )


@pytest.mark.parametrize("action", ["card:base:0:0", "card:market:0:0", "site:0"])
def test_a_wrong_answer_to_an_ability_cites_the_cards_text(action):
    assert refused(table(CALLER, "deploy demo.caller", "use demo.caller"), action)[1] == "ability.text"


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Fighter is wounded, and the wounded can't attack."),
        ("ru", "Боец ранен, а раненые не атакуют."),
    ],
)
def test_a_wounded_card_is_refused_with_no_talk_of_a_squad_that_nobody_chose(language, words):
    me = {"base": ["fighter", "merc"], "wounded": ["fighter"]}
    start = position(me, sites=[site("patrol", "fighter"), site()], phase="capture")
    assert refused(table(start, language=language), "card:wounded:0:0") == (words, "capture.healthy")
    assert played(start).why_not("send 2: fighter fighter").message == (
        "The squad has 2 × Fighter, but only 1 is healthy, and the wounded can't attack."
    )


def test_a_prompt_asks_for_no_click_that_cant_be_made():
    assert "Nobody on your base is healthy." in text(table(position(phase="capture")), ".words")
    panel = table(position({"base": ["merc", "fighter"]}, phase="capture"))
    assert "It can go nowhere as it is." in text(click(panel, "card:base:0:0"), ".words")
    assert "Choose a site to send it." in text(click(panel, "card:base:0:1"), ".words")


@pytest.mark.parametrize(("wounded", "ending"), [(1, "on your base."), (2, "2 to go."), (3, "2 to go.")])
def test_no_more_picks_are_promised_than_there_are_henchmen_to_pick(wounded, ending):
    start = position(
        {"hand": ["merc.bartender"], "base": ["merc"], "wounded": ["merc"] * wounded}, phase="deploy"
    )
    assert text(table(start, "deploy merc.bartender", "use merc.bartender"), ".words").endswith(ending)


@pytest.mark.parametrize(
    ("exercise", "fate"),
    [
        ("keep-your-leader", "It will be wounded, and can't join a squad until it heals."),
        ("lose-the-slave", "It will retreat to your base, wounded, but a slave will leave the game."),
    ],
)
def test_a_defender_is_told_what_becomes_of_the_pick(exercise, fate):
    assert fate in text(Exercises(plain_context(), [EXERCISES[exercise]]), ".words")


def test_a_limited_attack_offers_only_squads_of_its_size():
    me = {"hand": ["merc.pathfinder"], "base": ["merc", "fighter", "fanatic"]}
    start = position(me, sites=[site("hyenas", "fighter", "merc")], phase="deploy")
    panel = table(start, "deploy merc.pathfinder", "use merc.pathfinder")
    assert text(panel, "[data-act=everyone]") == "Choose the 2 strongest"
    assert actions(click(panel, "everyone"), ".mat .card.can") == ["card:base:0:1", "card:base:0:2"]
    assert refused(panel, "card:base:0:0")[0] == "This attack allows at most 2 henchmen, not 3."
    assert click(panel, "site:0").game.decisions[-1].move == "send 1: fighter fanatic"


def test_a_new_day_is_told_above_its_first_hour():
    start = position(
        sites=[site("patrol", "fighter", loot=1)], site_deck=["iron"], market=["merc"], phase="capture"
    )
    latest = page(click(table(start), "move:pass")).select(".story ol")
    hour = next(each for each in latest if "Day 2 · Hyenas" in each.get_text())
    assert hour.get_text().strip().startswith("Day 2 begins.")


def test_a_replay_tells_the_opponents_moves_as_theirs():
    moves = ["pass", "pass", "deploy merc", "pass", "pass"]
    start = position(them={"hand": ["merc"]}, market=["merc"], phase="capture", moves=moves)
    with plain_screens():
        replay = panels.watch(start)
    told = [text(replay, ".words")] + [text(click(replay, "next"), ".words") for _ in moves[1:]]
    assert [each.partition(". ")[2] for each in told] == [
        "Send nobody.",
        "The Hyenas skip phase 1.",
        "The Hyenas deploy Mercenary.",
        "The Hyenas send nobody.",
        "Skip to deploy.",
    ]


def test_a_defenders_own_pick_is_an_instruction():
    game = EXERCISES["lose-the-slave"].start()
    while game.to_move != 0:
        game.play(game.legal_moves()[0])
    assert move_text(game.view(0), "pick slave") == "Pick Slave."
    assert move_text(game.view(1), "pick slave") == move_text(game.view(None), "pick slave")
    assert move_text(game.view(1), "pick slave").endswith(" pick Slave.")


def test_the_story_quotes_a_rivals_card_that_speaks_of_your_deck():
    start = position(
        them={"gang": "valkyries", "hand": ["valkyries.swallow"]}, turn="valkyries", phase="deploy"
    )
    game = played(start, "deploy valkyries.swallow", "use valkyries.swallow")
    assert "says “deploy the top card of your deck for each opponent”, but" in text(
        panels.table(game), ".story"
    )


def test_the_story_names_the_part_of_a_card_that_changes_nothing():
    start = position({"tricks": ["trick.white-flag"]}, phase="hire")
    story = text(panels.table(played(start, "trick trick.white-flag")), ".story")
    assert "until your next hour”, but that changes nothing." in story


def test_a_pick_says_what_it_is_for():
    start = position({"hand": ["gentlemen.impresario", "merc"]}, market=["merc"] * 3, phase="deploy")
    start["players"][0]["gang"] = "gentlemen"
    game, told = played(start, "deploy gentlemen.impresario", "use gentlemen.impresario"), []
    for _ in range(2):
        told.append(move_text(game.view(0), "pick merc"))
        game.play("pick merc")
    assert told == ["Pick Mercenary to hire.", "Pick Mercenary to deploy."]


def test_another_seats_move_is_reported_in_both_games_and_languages():
    raiders, yard = wasteland.new_game(["hyenas", "patrol"], seed=1), scrap.new_game(2, seed=1)
    other, mover = yard.view(1 - yard.to_move), yard.to_move + 1
    assert scrap_story.move_text(other, "explore") == f"Player {mover} chooses “Turn up an encounter”."
    assert scrap_story.move_text(yard.view(yard.to_move), "explore") == "Turn up an encounter"
    with speaking("ru"):
        assert move_text(raiders.view(1), "pass") == "Гиены пропускают фазу 1."
        assert scrap_story.move_text(other, "explore").startswith(f"Игрок {mover} выбирает: «")


@pytest.mark.parametrize(("loot", "points"), [(1, "1 pt"), (2, "2 pts")])
def test_a_score_agrees_with_its_number(loot, points):
    assert text(table(position({"loot": loot})), ".mat.g-patrol .points") == points


def test_a_game_that_is_not_a_first_one_has_one_name():
    texts = [each for source in sources() for each in source.texts().values()]
    texts += [path.read_text(encoding="utf-8") for path in (ROOT / "notebooks").rglob("*.ipynb")]
    assert [each for each in texts if "standard game" in each.lower()] == []
