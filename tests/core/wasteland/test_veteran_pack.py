"""The veteran pack's design, as far as it needs no statistics. tests/benchmarks/balance.py has the rest."""

import json
from itertools import product

import networkx as nx
import pytest

from raiders_core import combos, games, packs, wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.text.catalogue import folded
from raiders_core.text.languages import LANGUAGES, speaking
from raiders_core.wasteland.formats.pack_warnings import pack_warnings
from raiders_core.wasteland.pack import Pack
from tests.support.paths import SAMPLES
from tests.support.wasteland import play_out, played, position, site

PACK, PRACTICE = wasteland.veteran_pack(), wasteland.practice_pack()
PRINTED = (
    "Билли Пуля в башне",
    "Взрыварь",
    "Опустошитель",
    "Задира",
    "Чёрная вдова",
    "Фарфоровый ангел",
    "Боец-из-ям",
)


def test_it_has_the_printed_shape():
    assert not list(pack_warnings(PACK, play_loops=False))
    assert [card.copies for card in PACK.mercenaries()] == [3] * 15
    assert [card.copies for card in PACK.tricks()] == [1] * 20
    assert len(PACK) == 59 and {card.origin for card in PACK.values()} == {"veteran"}


def test_its_ids_and_abilities_are_new():
    assert not set(PACK) & set(PRACTICE.known)
    abilities = {(card.trigger, card.ability) for card in PACK.values()}
    assert len(abilities - {(card.trigger, card.ability) for card in PRACTICE.values()}) == len(PACK)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_card_has_a_name_of_its_own_and_reads_in_one_breath(language):
    with speaking(language):
        taken = {*map(folded, PRINTED), *(folded(card.title) for card in PRACTICE.known.values())}
        assert len({folded(card.title) for card in PACK.values()} - taken) == len(PACK)
        assert [card.id for card in PACK.values() if len(card.text.split()) > 20] == []


@pytest.mark.parametrize("gang", wasteland.GANGS)
def test_a_gangs_own_cards_make_an_engine(gang):
    own = Pack(PACK.fighters(gang))
    graph = combos.graph(own)
    fired = {
        (own[a].trigger, own[b].trigger) for a, b, kind in graph.edges(data="kind") if kind == "triggers"
    }
    assert ("capture", "entry") in fired and len(fired) >= 2
    assert nx.is_weakly_connected(graph)


def test_fighters_fire_each_other_in_all_four_directions():
    graph = combos.graph(Pack(card for card in PACK.values() if card.gang))
    edges = graph.edges(data="kind")
    directions = {(PACK[a].trigger, PACK[b].trigger) for a, b, kind in edges if kind == "triggers"}
    assert directions == set(product(("entry", "capture"), repeat=2))


def test_a_reopened_game_knows_its_own_pack_and_no_other(tmp_path):
    for pack in (PACK, PRACTICE):
        game = play_out(wasteland.new_game(["slavers", "patrol"], seed=1, pack=pack), decisions=40)
        games.save(game, tmp_path / "game.json")
        assert Pack.of(games.load(tmp_path / "game.json").view(0).cards) == pack


def test_a_position_may_name_cards_of_both_packs():
    start = position({"hand": ["merc.dodger", "patrol.commissioner"]}, sites=[site(), site()], phase="deploy")
    moves = ("deploy merc.dodger", "use merc.dodger", "pick patrol.commissioner", "use patrol.commissioner")
    assert played(start, *moves, "site 1").scores()["patrol"] == 4


def test_a_save_keeps_the_numbers_that_it_was_dealt():
    stored = json.loads((SAMPLES / "veteran-save-1.json").read_bytes())
    game = games.load(SAMPLES / "veteran-save-1.json")
    assert game.position() == stored["position"] and len(game.decisions) == len(stored["moves"]) > 50
    cards = game.view(0).cards
    assert cards["slavers.jailer"].line != PACK["slavers.jailer"].line
    with speaking("ru"):
        assert cards["slavers.jailer"].title == "Тюремщик"
    assert play_out(game).is_over


def test_our_packs_go_by_name_and_a_path_is_always_a_file(tmp_path):
    assert packs.load("veteran") is PACK and packs.load("practice") is PRACTICE
    with pytest.raises(BadInput, match="'scrap' has no pack called 'veteran'"):
        packs.load("veteran", game="scrap")
    with pytest.raises(BadInput, match=r"no file or pack called 'veterans'\. Our packs: practice, veteran"):
        packs.load("veterans")
    with pytest.raises(BadInput, match="no file or pack called"):
        packs.load("v" * 300)
    with pytest.raises(BadInput):
        packs.load(tmp_path / "veteran")


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_comes_back_from_a_sheet(tmp_path, language):
    with speaking(language):
        packs.export(tmp_path / "box.csv", PACK)
        loaded = packs.load(tmp_path / "box.csv")
    assert {card: loaded[card].ability for card in loaded} == {card: PACK[card].ability for card in PACK}
