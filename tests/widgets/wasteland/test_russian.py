"""No English is left on the first game's screens."""

import base64
import random
import re

import pytest

import raiders_widgets as panels
from raiders_core import wasteland
from raiders_core.packs.own import own_pack
from raiders_core.text import languages
from raiders_core.wasteland import combos
from raiders_widgets.cli.parser import Parser
from raiders_widgets.wasteland import simulator
from tests.support.contexts import plain_screens
from tests.support.pages import actions, click, fill, page, text, wait
from tests.support.russian import latin_words
from tests.support.screens import screen, words_of
from tests.support.wasteland import play_out, played, position, site

pytestmark = pytest.mark.usefixtures("russian")

_NOTATION = {"N", "GraphML", "TOML"}


def english(panel):
    words = screen(panel)
    assert re.search("[а-я]", words)
    return set(latin_words(words)) - _NOTATION


def wander(panel, clicks, selector="[data-act]", seed=0):
    """The English met on a walk of random clicks."""
    rng, found = random.Random(seed), english(panel)
    for _ in range(clicks):
        panel.click(rng.choice(actions(panel, selector)))
        found |= english(panel)
    return found


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in (1, 2))])
def test_a_game_at_the_table(seed):
    game = wasteland.new_game(wasteland.GANGS[2 * seed :][:2], seed=seed, handicap=[0])
    panel = panels.table(game, ["human", ["random", "human", "steady"][seed]])
    clickable = "button.can, .mat.can .plate, .hand .card[data-act], .site-card, .plate"
    assert wander(panel, 120 if seed else 30, clickable, seed) == set()
    assert len(panel.game.decisions) > 5


def test_the_last_screen_and_the_lobby():
    game = wasteland.new_game(["patrol", "hyenas"], seed=1, first_game=True)
    play_out(game, "random")
    panel = panels.table(game)
    assert english(panel) == set() and text(panel, ".final h2") in ("Побеждает Патруль", "Побеждают Гиены")
    assert english(click(panel, "lobby", "gang:0:flawless")) == set()
    assert text(panel, ".refusal > b").startswith("Безупречные в первой партии не участвуют.")


def test_the_explorer_and_the_pictures():
    panel = panels.explorer("hyenas")
    for action in (
        "question:hand",
        "question:beat",
        "question:sheet",
        "begin:hyenas.biter",
        "question:graph",
    ):
        assert english(panel) == set()
        click(panel, action)
    click(panel, "choose")
    assert english(panel) == english(click(panel, "focus:hyenas.biter")) == set()
    click(panel, "edge:merc.dodger:hyenas.biter:triggers", "next", "next")
    assert english(panel) == set() and text(panel, "div.combo > p").startswith("Пройдоха выкладывает Кусаку")
    deck = [card.id for card in wasteland.practice_pack().fighters("valkyries")]
    assert english(panels.draw_advice(deck, ["merc.trucker", "merc.foreman"])) == set()
    assert english(panels.draw_gang("patrol")) == set()
    assert not latin_words(words_of(panels.draw_graph(combos.graph()).svg))


def test_the_sandbox_and_its_best_lines():
    assert english(click(panels.sandbox(), "put:merc.grabber", "set-goal")) == set()
    me = {"hand": ["valkyries.outrider"], "deck": ["demo.thief", "merc", "merc"], "base": ["demo.looter"]}
    panel = wait(click(panels.sandbox(position(me, sites=[site()], phase="deploy")), "best:loot"))
    assert english(panel) == set() and re.search(r"В среднем выходит \d,\d\d\.", text(panel, ".finder"))
    assert english(click(panel, "line:0", "next")) == set()


def test_the_card_workshop_stores_no_russian_of_its_own(home):
    panel = click(panels.card_workshop(), "keep", "try")
    assert english(panel) == set() and text(panel, ".preview .origin") == "источник: мастерская карт"
    assert [(card.name, card.source) for card in own_pack(home).cards] == [
        ("Полевой повар", "the card workshop")
    ]
    fill(panel, name="")
    assert text(panel, ".refusal") == "Название: здесь пусто."


def test_the_aids():
    for panel in (panels.setup_checklist(), panels.attack_check(), panels.score_pad()):
        assert wander(panel, 12) == set()
    assert english(click(panels.setup_checklist(), "mode:full")) == set()
    aid = panels.player_aid()
    assert english(panels.rule_search("раненые")) == english(aid) == set()
    printable = base64.b64decode(page(aid).select_one("a")["href"].partition(",")[2]).decode()
    assert '<html lang="ru">' in printable and not latin_words(words_of(printable))


def test_laying_out_a_table_which_a_teacher_can_follow():
    rng, heard = random.Random(1), []
    with plain_screens(report=heard.append):
        panel = panels.lay_out()
    while answers := actions(panel, "[data-act^=answer]"):
        assert english(click(panel, rng.choice(answers))) == set()
    *mistakes, last = heard
    assert (last.kind, last.exercise, last.stars) == ("solved", "layout", 1)
    assert mistakes and all(each.kind == "wrong" and each.rule in wasteland.RULEBOOK for each in mistakes)


@pytest.mark.long
def test_the_simulator_the_coach_and_the_review(monkeypatch):
    monkeypatch.setattr(simulator, "SIZES", (6,))
    panel = panels.simulator()
    for action in ("matchups", "worth:merc.grabber"):
        click(panel, action).wait()
        assert english(panel) == set() and text(panel, ".intervals")
    game = wasteland.new_game(["patrol", "hyenas"], seed=1, first_game=True)
    click(panel := panels.table(game), "coach").wait()
    assert english(panel) == set() and text(panel, ".tip")
    play_out(game, "random")
    click(panel := panels.table(game), "review:0").wait()
    assert english(panel) == set() and re.search(r"около \d+,\d очка", text(panel, ".review"))


def test_open_panels_follow_a_change_of_language():
    languages.use("en")
    start = position({"hand": ["merc.dodger"], "base": ["fighter"]}, phase="deploy")
    opened = {
        panels.table(played(start)): "phase:1",
        panels.explorer("hyenas"): "focus:hyenas.biter",
        wait(click(panels.sandbox(start), "best:loot")): "phase:1",
    }
    for language in ("ru", "en"):
        languages.use(language)
        for panel, action in opened.items():
            words = words_of(click(panel, action).surface.html)
            assert not (
                set(latin_words(words)) - _NOTATION if language == "ru" else re.findall("[а-я]+", words)
            )


def test_argparses_own_words(capsys):
    parser = Parser(prog="игра")
    command = parser.add_subparsers().add_parser("го")
    command.add_argument("file", metavar="FILE")
    command.add_argument("--port", type=int)
    for arguments in (["го", "-h"], ["го"], ["го", "ф", "--port", "ю"], ["нет"], ["го", "ф", "ещё"]):
        with pytest.raises(SystemExit):
            parser.parse_args(arguments)
    printed = "".join(capsys.readouterr())
    assert "использование: игра го [-h] [--port ПОРТ] ФАЙЛ" in printed
    assert "ошибка: не указаны обязательные аргументы: ФАЙЛ" in printed
    assert set(latin_words(printed)) == {"h", "help", "port"}
