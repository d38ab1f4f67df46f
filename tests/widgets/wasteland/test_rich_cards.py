"""The explorer and the sandbox's finder, on cards with choices, looks and extra attacks."""

import re

import pytest

import raiders_widgets as panels
from raiders_core.text.languages import speaking
from raiders_widgets.wasteland.table.motion import script_of
from tests.support.abilities import game_at, moves_of, start
from tests.support.combo_packs import pack_of
from tests.support.contexts import plain_screens
from tests.support.pages import actions, click, html, text, wait
from tests.support.wasteland import played, position, site

PACK = pack_of(
    {
        "hyenas.1": "entry: look at 2, then deploy 1 of them",
        "hyenas.2": "capture: either gain 1 attack or take 1 loot from here",
        "merc.3": "entry: may discard 1 trick; if so: gain 4 loot; otherwise: gain 2 loot",
        "merc.4": "entry: repeat 1 on-entry from base",
    }
)
POSITION = {
    "phase": "deploy",
    "sites": [{"resource": "water", "loot": 5}, {"resource": "iron", "loot": 5}],
    "players": [
        {"gang": "hyenas", "hand": ["hyenas.1"], "base": ["hyenas.2"], "deck": ["merc.3", *["merc"] * 3]},
        {"gang": "patrol"},
    ],
    "cards": {card.id: card.definition() for card in PACK.values()},
}


def is_in(language, words):
    return not re.search("[A-Za-z]" if language == "ru" else "[А-я]", words)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_finder_gives_the_odds_of_a_look(language):
    with speaking(language), plain_screens():
        words = text(wait(click(panels.sandbox(POSITION), "best:loot")), ".finder")
    assert re.search(r"50\s?%", words) and is_in(language, words)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_arrow_of_the_explorer_can_be_watched(language):
    with speaking(language), plain_screens():
        panel = click(panels.explorer("hyenas", pack=PACK), "question:graph")
        arrows = [each for each in actions(panel, ".arrow") if each.startswith("edge")]
        assert len(arrows) >= 3
        for arrow in arrows:
            wait(click(panel, arrow))
            assert "close" in actions(panel, "[data-act]") and is_in(language, text(panel, ".prompt"))
            click(panel, "close")


def test_the_wounded_are_chosen_for_a_squad_when_a_card_lets_them():
    at = start("wounded attack this hour", {"wounded": ["fighter", "fighter"]}, sites=[site(), site()])
    game = game_at(at)
    with plain_screens():
        panel = panels.table(game)
        for action in ("card:wounded:0:0:more", "card:base:0:0", "site:0"):
            click(panel, action)
    sent = next(event for event in panel.game.log if event.kind == "occupy")
    assert sorted(sent.facts["cards"]) == ["fighter", "merc.a"]


def test_everyone_is_the_wounded_if_only_they_can_go():
    sites = [site("patrol", "fighter"), site()]
    at = start("wounded reinforce this hour, then wound this", {"wounded": ["fighter"]}, sites=sites)
    with plain_screens():
        panel = click(panels.table(game_at(at)), "everyone", "site:0")
    assert sorted(panel.game.view(0).sites[0].squad) == ["fighter", "fighter", "merc.a"]


def test_a_trick_that_fires_again_is_not_paid_for_again():
    cards = {"trick.a": {"name": "A", "ability": "whenever deploy today: gain 1 loot"}}
    at = position({"tricks": ["trick.a"], "hand": ["fighter"]}, phase="hire", cards=cards)
    game = played(at, "trick trick.a", "deploy fighter", "use trick.a")
    assert script_of(game.view(0), game.log, 0).count("tricks:0") == 1


DECK = ["merc.grabber", "merc.dodger", "fighter"]


def looked(line, players):
    """A table on which the card has just been used."""
    at = start(line, {"deck": DECK, "hired": DECK[:2]}, sites=[site(), site()], mercenaries=DECK[::-1][1:])
    panel = panels.table(played(at, moves_of(at, "")[0]), players=players)
    return click(panel, "unveil", "move:use merc.a")


@pytest.mark.parametrize(
    ("line", "language", "told"),
    [
        ("!look at 2", "en", "You saw on top of your deck: Grabber and Dodger."),
        ("!look at 1 from mercenary deck", "en", "You saw on top of the mercenary deck: Dodger."),
        ("!look at 2", "ru", "Сверху вашей колоды вы видели Хапугу и Пройдоху."),
        ("look at 1, then return it to bottom", "en", "You saw on top of your deck: Grabber."),
    ],
    ids=["last", "mercenaries", "russian", "moved"],
)
def test_a_look_can_be_read_though_no_question_follows_it(line, language, told):
    with speaking(language), plain_screens():
        panel = looked(line, ["human", "steady"])
        assert told in text(panel, ".prompt")
        assert told not in text(click(panel, "move:pass"), ".prompt")


def test_a_look_is_not_told_twice():
    with plain_screens():
        words = text(looked("look at 2", ["human", "steady"]), ".prompt")
    assert words.count("Grabber") == 1 and "On top of your deck" in words


def test_on_a_shared_screen_a_look_waits_for_the_one_who_looked():
    with plain_screens():
        panel = looked("!look at 1 from mercenary deck", ["human", "human"])
        assert "You saw" not in html(panel) and "You saw" not in html(click(panel, "unveil"))
        assert panel.game.view(1).looks == panel.game.view(None).looks == ()
        while panel.game.to_move == 1:
            click(panel, f"move:{panel.game.legal_moves()[-1]}")
        assert "You saw" not in html(panel)
        assert "You saw on top of the mercenary deck: Dodger." in text(click(panel, "unveil"), ".prompt")
