"""Public results draw themselves in a cell, and are still the plain values that programs use."""

import copy
import json
import pickle

import mistune
import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter

from raiders_core import BadInput, bots, combos, packs, scrap, wasteland
from raiders_core.bots.simulation import Estimate, Rate, simulate
from raiders_core.combos import scrap as scrap_combos
from raiders_core.text.tables import MOST_ROWS, Table
from raiders_core.tutor.coach import Mistake, Review, advise
from tests.support.paths import ROOT

CARDS = ["hyenas.biter", "merc.dodger", "merc.trucker", "merc.guitarist"]
GANGS = ["hyenas", "patrol"]
SAMPLE = ROOT / "tests" / "samples" / "pack-1.xlsx"
_MARKDOWN = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])


def drawn(value):
    forms, _ = DisplayFormatter().format(value)
    return forms["text/plain"], BeautifulSoup(_MARKDOWN(forms["text/markdown"]), "html.parser")


def played(game, decisions):
    bot = bots.get("steady")
    while not game.is_over and len(game.decisions) < decisions:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def bear_odds():
    return scrap_combos.odds(scrap_combos.Loadout("character.bruiser"), "enemy.bear")


def two_games():
    return simulate(["novice", "random"], 2, gangs=GANGS, workers=1)


RESULTS = {
    "estimate": (lambda: Estimate(1.26, -0.04, 2.5), "+1.3 (+0.0 to +2.5)", "+1,3 (от +0,0 до +2,5)"),
    "rate": (lambda: Rate.of([1, 1, 0, 0.5]), "62.5% (21.9% to 90.8%)", "62,5%"),
    "results": (two_games, "Hyenas", "Гиены"),
    "rates": (lambda: two_games().win_rates("seat"), "Seat", "Место"),
    "keystones": (lambda: combos.keystones(CARDS)[:2], "Guitarist", "Гитарист"),
    "loops": (lambda: combos.loops(CARDS)[:2], "Guitarist → Trucker → Guitarist", "Гитарист →"),
    "chain": (lambda: combos.shortest_chain("dodger", "biter"), "Dodger → Biter", "Пройдоха → Кусака"),
    "witness": (lambda: combos.witness("dodger", "biter"), "deploy Biter", "Кусак"),
    "chain witness": (lambda: combos.chain_witness(CARDS[2:]), "Guitarist", "Гитарист"),
    "verdict": (
        lambda: wasteland.judge(wasteland.new_game(GANGS, seed=1).position() | {"moves": ["go"]}),
        "Move 1 is refused.",
        "Ход 1 невозможен.",
    ),
    "refusal": (lambda: wasteland.new_game(GANGS).why_not("send 1: fighter"), "in phase 3", "фазе 3"),
    "pack": (wasteland.practice_pack, "On entry: Deploy a fighter", "На входе: Выложите"),
    "mercenaries": (lambda: wasteland.practice_pack().mercenaries(), "Dodger", "Пройдоха"),
    "card": (lambda: wasteland.practice_pack()["guitarist"], "Guitarist. On capture:", "При захвате:"),
    "report": (lambda: packs.check(SAMPLE), "Хапуга", "Хапуга"),
    "rulebook": (lambda: wasteland.RULEBOOK, "A hire costs nothing.", "Правило"),
    "rule": (lambda: scrap.RULEBOOK[next(iter(scrap.RULEBOOK))], "rule)", "правил"),
    "advice": (lambda: advise(wasteland.new_game(GANGS, seed=1).view(0), playouts=5), "Hire", "План"),
    "review": (lambda: Review([], [Mistake(0, 1, "a", "b", 2.25, "c")], []), "2.2", "2,2"),
    "Scrap's pack": (scrap.practice_pack, "Bruiser", "Карта"),
    "odds": (bear_odds, "Death", "Смерть"),
    "check": (lambda: scrap_combos.check_by_play(bear_odds(), 20), "In 20 trials", "В 20 испытаниях"),
}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", RESULTS)
def test_a_result_draws_itself_in_words(name, language, request):
    make, english, russian = RESULTS[name]
    if language == "ru":
        request.getfixturevalue("russian")
    text, page = drawn(make())
    wanted = russian if language == "ru" else english
    assert wanted in text and wanted in page.get_text()


@pytest.mark.parametrize(
    "game", [lambda: wasteland.new_game(GANGS, seed=3), lambda: scrap.new_game(3, seed=3)]
)
def test_any_part_of_a_log_is_told_under_its_own_numbers(game):
    log = played(game(), 1000).log
    rows = log.as_table().rows
    assert len(rows) == len(log) > MOST_ROWS and all(row[-1] for row in rows)
    assert log[10:40][5:8].as_table().rows == rows[15:18]
    assert rows[15][:3] == (15, log[15].kind, log[15].cause)
    assert f"…and {len(log) - MOST_ROWS} more." in drawn(log)[0]


def test_programs_see_plain_values():
    log = played(wasteland.new_game(GANGS, seed=1), 9).log
    witness, chain = combos.witness("dodger", "biter"), combos.shortest_chain("dodger", "biter")
    assert repr(chain) == "['merc.dodger', 'hyenas.biter']" and json.loads(json.dumps(witness)) == witness
    for value, plain in ((log, tuple), (witness, dict), (chain, list), (wasteland.judge(witness), dict)):
        for twin in (copy.deepcopy(value), pickle.loads(pickle.dumps(value))):  # noqa: S301
            assert type(twin) is plain and twin == value


def test_a_users_text_stays_text():
    name = r"<b>*a*</b> | [x](y) `c` \ &amp; ~~d~~ $1$"
    _, page = drawn(wasteland.practice_pack().with_card("merc.odd", name).mercenaries()[-1:])
    assert page.td.get_text() == name and len(page.select("td")) == 3
    assert "$" not in Table(title=name).markdown()


def test_an_empty_result_says_so():
    assert drawn(combos.loops(["hyenas.biter"]))[0] == "None found."


def test_estimates_from_trials():
    assert Estimate.of([1, 3, 5, 7]) == pytest.approx((4, 1.4697, 6.5303), abs=1e-3)
    for kind, values in ((Estimate, []), (Rate, []), (Rate, [1, 7])):
        with pytest.raises(BadInput):
            kind.of(values)
