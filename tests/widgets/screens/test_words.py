"""Learners read words: a rule has a title, and a goal is a sentence."""

import json
import re

import pytest

import raiders_widgets as panels
from raiders_core.classes.assignments import course_exercises
from raiders_core.games import GAMES
from raiders_core.text.languages import LANGUAGES, speaking
from raiders_core.tutor.measures import Want, measure, outcome
from raiders_core.tutor.rule_search import search_rules
from tests.support.contexts import plain_screens
from tests.support.pages import actions, click, fill, page, text
from tests.support.paths import ROOT
from tests.support.russian import latin_words
from tests.support.screens import rule_ids, screen, words_of
from tests.support.walks import SCREENS, walk

EXERCISES = course_exercises()
each_language = pytest.mark.parametrize("language", LANGUAGES)


@each_language
@pytest.mark.parametrize("game", GAMES)
def test_every_rule_has_a_short_title_of_its_own(game, language):
    with speaking(language):
        titles = [rule.title for rule in GAMES[game].rulebook.values()]
    assert len(set(titles)) == len(titles) and all(0 < len(title) <= 36 for title in titles)


@pytest.mark.parametrize("language", ["en", pytest.param("ru", marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SCREENS)
def test_no_screen_shows_a_rules_id(name, language):
    with plain_screens(language=language):
        shown = SCREENS[name]()
    assert [found for _ in walk(shown, 10, seed=1) for found in rule_ids(screen(shown))] == []


@each_language
@pytest.mark.parametrize("game", GAMES)
def test_an_exams_report_and_the_map_name_rules_by_title(game, language, tmp_path):
    with plain_screens(tmp_path, language=language):
        exam = click(panels.exam(seed=1, game=game), "begin")
        while not page(exam).select(".rule-title"):
            click(exam, actions(exam, "[data-act^=answer]")[0])
        first = next(each for each in EXERCISES.values() if each.game == game)
        exam.context.store.progress().award(first.id, 3)
        course = panels.course_map()
    with speaking(language):
        titles = {rule.title for rules in GAMES.values() for rule in rules.rulebook.values()}
        aid = words_of(panels.player_aid()._repr_html_())
    for shown, selector in (exam, ".rule-title"), (course, ".mastery a"):
        named = {tag.text for tag in page(shown).select(selector)}
        assert named and named <= titles
    assert rule_ids(screen(exam) + screen(course) + aid) == []


def test_no_notebooks_prose_shows_a_rules_id():
    cells = [
        cell for path in ROOT.glob("notebooks/**/*.ipynb") for cell in json.loads(path.read_bytes())["cells"]
    ]
    prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    assert prose and rule_ids(" ".join(prose)) == []


@each_language
def test_a_rule_is_found_by_its_id_and_by_its_title(language):
    with speaking(language):
        for rule in GAMES["wasteland"].rulebook.values():
            assert search_rules(rule.id)[0] == search_rules(rule.title)[0] == rule


@pytest.mark.parametrize(
    ("exercise", "want", "english", "russian"),
    [
        (
            "first-site",
            ("water.holder", "exactly", "valkyries"),
            "The Valkyries hold Water.",
            "Валькирии держат точку «Вода».",
        ),
        (
            "first-site",
            ("water.holder", "exactly", ""),
            "Nobody holds Water.",
            "Точку «Вода» никто не держит.",
        ),
        (
            "first-site",
            ("valkyries.trophies", "least", 2),
            "The Valkyries have won at least 2 sites (now 0).",
            "В трофеях у Валькирий как минимум 2 точки (сейчас 0).",
        ),
        (
            "first-site",
            ("valkyries.wounded", "most", 0),
            "The Valkyries have no wounded henchmen.",
            "У Валькирий 0 раненых.",
        ),
        ("scrap-who-defends", ("winner", "exactly", "north"), "North Clan wins.", "Побеждает Северный клан."),
        (
            "scrap-who-defends",
            ("p1.demo.rifle", "least", 1),
            "You have at least 1 Rifle card.",
            "У вас как минимум 1 карта «Винтовка».",
        ),
    ],
)
def test_a_goal_is_a_sentence(exercise, want, english, russian):
    for language, sentence in ("en", english), ("ru", russian):
        with speaking(language):
            assert Want(*want).report(EXERCISES[exercise].start()) == sentence


@each_language
@pytest.mark.parametrize("exercise", ["first-site", "scrap-who-defends"])
def test_every_measure_can_be_said_of_every_value(exercise, language):
    with speaking(language):
        game = EXERCISES[exercise].start()
        for key in EXERCISES[exercise].subject.measures.keys(game.view(None)):
            values = ("", *game.seats) if isinstance(measure(game, key), str) else (0, 1, 2)
            said = [Want(key, "exactly", value).report(game) for value in values]
            assert len(set(said)) == len(values)
            for sentence in (*said, outcome(game, key)):
                assert re.fullmatch(r"[A-ZА-Я\d][^:{}]+\.", sentence)
                assert language == "en" or not latin_words(sentence)


def test_the_exercise_form_offers_sentences_with_a_blank():
    with plain_screens():
        sandbox = click(panels.sandbox(EXERCISES["first-site"].position), "set-goal")
    offered = [tag.text for tag in page(sandbox).select("[data-field=measure] option")]
    assert {"The Valkyries have … loot", "Water is held by …"} <= set(offered)
    assert all(each.count("…") == 1 for each in offered)
    click(fill(sandbox, measure="valkyries.score", value="6"), "add-want")
    assert text(sandbox, ".want b") == "The Valkyries have at least 6 points."
