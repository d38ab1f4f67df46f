"""The shape and the design of the practice pack."""

from collections import Counter

import pytest

from raiders_core import BadInput, wasteland
from raiders_core.wasteland.abilities.vocabulary import STATS

PACK = wasteland.practice_pack()
HENCHMEN = [card for card in PACK.values() if card.kind != "trick"]
EFFECTS = [effect for card in PACK.values() for effect in card.effects]
FIRES = {"deploy": "entry", "move": "capture", "attack": "capture"}


@pytest.mark.parametrize("gang", wasteland.GANGS)
def test_a_gang_has_the_printed_shape(gang):
    shape = sorted((card.trigger, card.copies) for card in PACK.fighters(gang))
    assert shape == [("capture", 3), ("capture", 3), ("entry", 1), ("entry", 3)]


def test_mercenaries_and_tricks_have_the_printed_numbers():
    assert [card.copies for card in PACK.mercenaries()] == [3] * 15
    assert [card.copies for card in PACK.tricks()] == [1] * 20


def test_all_abilities_and_names_differ():
    assert len({card.ability for card in PACK.values()}) == len(PACK) == 59
    assert len({card.name for card in PACK.values()}) == 59


def test_texts_fit_a_small_card():
    assert [card.id for card in PACK.values() if len(card.text) >= 120] == []


def test_first_game_mercenaries_are_simple():
    cards = [card for card in PACK.values() if card.first_game]
    names = {"Grabber", "Dodger", "Bartender", "Daredevil", "Foreman", "Guitarist"}
    assert {card.name for card in cards} == names
    for card in cards:
        (effect,) = card.effects
        assert (effect.condition, effect.per, effect.sustain) == (None, None, None)


def test_the_foreman_acts_on_an_opponents_henchmen():
    (effect,) = PACK["merc.foreman"].ability
    assert effect.moves_cards
    assert effect.source.side == "enemy"


def test_the_whole_language_is_used():
    assert {effect.verb for effect in EFFECTS} == {
        "deploy", "move", "attack", "return", "draw", "hire", "heal", "wound", "knock", "gain",
        "take", "shift", "destroy", "dismiss", *STATS,
    }  # fmt: skip
    assert {effect.target.zone for effect in EFFECTS if effect.verb == "return"} == {"base", "hand"}
    assert {effect.who.kind for effect in EFFECTS if effect.verb == "gain"} == {"slave", "fanatic"}
    assert {effect.who.health for effect in EFFECTS if effect.verb == "move"} == {"healthy", "wounded", "any"}
    for stat in ("onslaught", "defence"):
        assert {effect.until for effect in EFFECTS if effect.verb == stat} == {"hour", "day"}
    tests = {effect.condition.test for effect in EFFECTS if effect.condition}
    assert tests == {"attacking", "reinforcing", "so", "count"}
    assert any(effect.per for effect in EFFECTS)
    assert any(effect.sustain for effect in EFFECTS)


def test_chains_run_in_all_four_directions():
    directions = {
        (card.trigger, FIRES[effect.verb])
        for card in HENCHMEN
        for effect in card.effects
        if effect.verb in FIRES
    }
    assert directions == {(first, then) for first in ("entry", "capture") for then in ("entry", "capture")}


def test_most_chain_makers_are_conditional():
    makers = [card for card in HENCHMEN if any(effect.verb in FIRES for effect in card.effects)]
    conditional = Counter(any(effect.condition for effect in card.effects) for card in makers)
    assert conditional[True] > 2 * conditional[False]


def test_no_loop_is_endless():
    """A loop must bring a henchman back. Only going to a site can, and no henchman gets an ally off one."""
    for card in HENCHMEN:
        for effect in card.effects:
            if effect.verb == "return":
                assert (card.trigger, effect.source.zone) == ("capture", "base"), card.id
            if effect.verb in ("destroy", "knock"):
                assert effect.source.side == "enemy", card.id


# Each is: what is on the base, what is in hand, and the moves from phase 2.
CHAINS = {
    "flawless": (
        ["fanatic", "merc.guitarist"],
        ["flawless.preacher", "merc.trucker", "flawless.saint"],
        "deploy flawless.preacher, use flawless.preacher, pick merc.trucker, use merc.trucker, "
        "pick merc.guitarist, site 1, use merc.guitarist, pick flawless.saint, use flawless.saint",
    ),
    "valkyries": (
        ["valkyries.horn-blower"],
        ["valkyries.outrider", "merc.trucker", "valkyries.storm-mother"],
        "deploy valkyries.outrider, use valkyries.outrider, pick merc.trucker, use merc.trucker, "
        "pick valkyries.horn-blower, site 1, use valkyries.horn-blower, pick valkyries.storm-mother, "
        "use valkyries.storm-mother",
    ),
    "hyenas": (
        ["merc.guitarist"],
        ["hyenas.biter", "merc.trucker", "hyenas.matriarch"],
        "deploy hyenas.biter, use hyenas.biter, site 2, pick fighter, pick merc.trucker, use merc.trucker, "
        "pick merc.guitarist, site 1, use merc.guitarist, pick hyenas.matriarch, use hyenas.matriarch, "
        "site 2, pick fighter",
    ),
    "gentlemen": (
        ["gentlemen.chauffeur", "merc.grabber"],
        ["gentlemen.broker", "merc.trucker"],
        "deploy gentlemen.broker, use gentlemen.broker, pick merc.trucker, use merc.trucker, "
        "pick gentlemen.chauffeur, site 1, use gentlemen.chauffeur, pick merc.grabber, use merc.grabber",
    ),
    "patrol": (
        ["patrol.convoy-guard"],
        ["patrol.inspector", "merc.trucker", "patrol.marshal"],
        "deploy patrol.inspector, use patrol.inspector, site 2, site 1, pick merc.trucker, use merc.trucker, "
        "pick patrol.convoy-guard, site 1, use patrol.convoy-guard, site 2, pick patrol.marshal, "
        "use patrol.marshal, site 2",
    ),
    "slavers": (
        ["slave", "slavers.overseer"],
        ["slavers.catcher", "merc.dodger", "slavers.catcher", "merc.trucker"],
        "deploy slavers.catcher, use slavers.catcher, pick merc.dodger, use merc.dodger, "
        "pick slavers.catcher, use slavers.catcher, pick merc.trucker, use merc.trucker, "
        "pick slavers.overseer, site 1, use slavers.overseer",
    ),
}


@pytest.mark.parametrize("gang", wasteland.GANGS)
def test_a_gang_can_chain_four_deep(gang):
    base, hand, moves = CHAINS[gang]
    rival = "slavers" if gang == "hyenas" else "hyenas"
    rivals_site = {"holder": rival, "squad": ["fighter"] * 2} if gang == "hyenas" else {}
    verdict = wasteland.judge(
        {
            "phase": "deploy",
            "sites": [
                {"resource": "water", "loot": 4, "holder": gang, "squad": ["fighter"]},
                {"resource": "iron", "loot": 5, **rivals_site},
            ],
            "players": [{"gang": gang, "base": base, "hand": hand}, {"gang": rival}],
            "moves": moves.split(", "),
        }
    )
    assert verdict["ok"], verdict["message"]
    assert [each["cause"] for each in verdict["fired"]][:4] == [None, 0, 1, 2]


def test_a_card_made_in_python_is_dealt_and_leaves_the_first_pack_alone():
    base = wasteland.practice_pack()
    pack = base.with_card("merc.rex", "Rex", trigger="entry", ability="gain 2 loot")
    assert (pack["Rex"].origin, pack["Rex"].copies, "merc.rex" in base) == ("custom", 3, False)
    view = wasteland.new_game(["hyenas", "patrol"], pack=pack, mercenaries=["Rex"]).view(0)
    assert (view.market + view.mercenaries).count("merc.rex") == 3
    with pytest.raises(BadInput, match="ability"):
        base.with_card("merc.rex", "Rex", trigger="entry", ability="sing")
