import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.wasteland.cards import read_cards
from raiders_core.wasteland.combos.advice import hiring_advice
from raiders_core.wasteland.combos.witnesses import chain_witness
from raiders_core.wasteland.pack import Pack, veteran_pack

LINES = {
    "valkyries.chief": ("entry", "deploy a mercenary"),
    "merc.usher": ("entry", "deploy a fighter"),
    "merc.driver": ("entry", "move 1 to own site"),
    "merc.thief": ("capture", "take 1 loot from here"),
    "merc.brute": ("capture", "if attacking: deploy 1"),
}
DEFINITIONS = {card: {"name": card, "trigger": on, "ability": line} for card, (on, line) in LINES.items()}
PACK = Pack(read_cards(Fields(DEFINITIONS), "custom").values())
DECK = ["valkyries.chief"] * 2 + ["fighter"] * 5


def chains(found):
    return [chain.cards for chain in found]


def test_each_market_card_is_advised_once_and_the_best_leads():
    advice = hiring_advice(DECK, ["merc", "merc.thief", "merc.usher", "merc.thief"], PACK)
    points, by_card = [each.points.value for each in advice], {each.card: each for each in advice}
    assert points == sorted(points, reverse=True) and points[1] > 0 == points[2]
    assert {card: each.count for card, each in by_card.items()} == {
        "merc.usher": 3,
        "merc.thief": 0,
        "merc": 0,
    }
    assert by_card["merc.usher"].added[0].cards == ("valkyries.chief", "merc.usher", "valkyries.chief")
    assert {chain.missing for chain in by_card["merc.thief"].one_away} == {"merc.driver"}
    assert pickle.loads(pickle.dumps(advice)) == advice  # noqa: S301


@pytest.mark.parametrize(("gang", "best"), [("slavers", "merc.agitator"), ("valkyries", "merc.stunt-pilot")])
def test_the_same_market_is_ranked_by_what_each_deck_supplies(gang, best):
    pack = veteran_pack()
    deck = [card.id for card in pack.fighters(gang) for _ in range(card.copies)]
    advice = hiring_advice(deck, ["merc.stunt-pilot", "merc.agitator"], pack)
    first = advice[0]
    assert first.card == best == first.chain[-1] and first.chain[0] in deck and first.points.value > 2
    assert pack[first.chain[0]].title in first.reason and first.points.text in advice._repr_markdown_()


@pytest.mark.parametrize("deck", [[], ["slave", "fanatic", "trick", "merc.thief"]])
def test_a_deck_with_no_fighter_gets_advice_too(deck):
    advice = {each.card: each for each in hiring_advice(deck, ["merc.thief", "trick"], PACK)}
    assert advice["merc.thief"].worth.times == 0 and advice["trick"].points == (0, 0, 0)


def test_a_second_copy_adds_only_the_chains_that_need_two():
    (advice,) = hiring_advice([*DECK, "merc.usher"], ["merc.usher"], PACK)
    assert advice.added and all(cards.count("merc.usher") == 2 for cards in chains(advice.added))


def test_a_chain_that_play_cannot_make_is_not_shown():
    # A moved henchman reinforces, so the brute deploys nobody.
    (advice,) = hiring_advice(["merc.driver", "valkyries.chief"], ["merc.brute"], PACK)
    assert ("merc.driver", "merc.brute", "valkyries.chief") not in chains(advice.added)
    assert all(chain_witness(cards, PACK) for cards in chains(advice.added))


@pytest.mark.parametrize("deck", [DECK, [*DECK, "merc.driver", "merc.usher"], ["valkyries.chief"]])
def test_the_odds_match_a_count_of_hands(deck):
    for advice in hiring_advice(deck, ["merc.usher", "merc.driver", "merc.thief"], PACK):
        for chain in advice.added + advice.one_away:
            cards = [*deck, advice.card, *filter(None, [chain.missing])]
            assert Counter(chain.cards) <= Counter(cards)
            wanted = Counter(card for card in chain.cards if PACK[card].trigger == "entry")
            hands = [wanted <= Counter(hand) for hand in combinations(cards, min(4, len(cards)))]
            assert chain.odds == Fraction(sum(hands), len(hands))


def test_advice_is_the_callers_own_and_follows_the_cards():
    first = hiring_advice(DECK, ["merc.usher"], PACK)
    assert first.pop().count == 3
    assert hiring_advice(DECK, ["merc.usher"], PACK)[0].count == 3
    blank = PACK.overlaid([replace(PACK["merc.usher"], ability=(), line="")])
    assert hiring_advice(DECK, ["merc.usher"], blank)[0].count == 0


def test_an_unknown_card_is_named():
    with pytest.raises(BadInput, match="nobody"):
        hiring_advice(DECK, ["merc.nobody"], PACK)
