"""The first game's course, in Russian."""

import re

import pytest

from raiders_core import wasteland
from raiders_core.text import languages
from raiders_core.tutor import drills
from raiders_core.tutor.coach import advise, review
from raiders_core.tutor.exercises import exercise_groups
from raiders_core.tutor.quizzes import question_of
from raiders_core.wasteland.course import SUBJECT
from raiders_core.wasteland.course.chain_puzzles import chain_puzzle
from raiders_core.wasteland.course.drills.table import henchmen_text
from raiders_core.wasteland.course.guide import tips
from raiders_core.wasteland.course.laying_out import LayingOut
from raiders_core.wasteland.messages import say
from raiders_widgets.screens.course.exercises import Exercises
from tests.support.contexts import plain_context, stored_progress
from tests.support.learner import solving_clicks
from tests.support.pages import click, text
from tests.support.russian import latin_words
from tests.support.wasteland import play_out, played, position, site

pytestmark = pytest.mark.usefixtures("russian")

# Notation left unfilled, or a noun that a sentence failed to put in the case that it plainly needs.
_SLIPS = re.compile(
    r"[{}|#]|;;|  |\b(?:[Уу]|базе|Идёт час|против) (?:Гиены|Валькирии|Патруль|Джентльмены|Работорговцы)\b"
    r"|\bПатруль \w+[юуая]т\b|\b(?:Гиены|Валькирии|Джентльмены|Работорговцы) \w+[еёи]т\b"
    r"|\b(?:на|с) (?:Вода|Железки|Услуги|Химия|Бензак|Стволы|точка)\b"
)


def assert_russian(texts):
    texts = list(texts)
    assert any(re.search("[а-я]", each) for each in texts)
    assert [each for each in texts if latin_words(each) or _SLIPS.search(each)] == []


def texts_of(question):
    return [question.prompt, *(each for option in question.options for each in (option.text, option.why))]


def exercises():
    return {
        each.id: each for group in exercise_groups().values() for each in group if each.game == "wasteland"
    }


@pytest.mark.parametrize(
    "slip", ["Take the Вода", "У Гиены 2 бойца", "Патруль хотят", "Гиены хочет", "на Вода (№ 1)", "у {me}"]
)
def test_the_check_notices_slips(slip):
    with pytest.raises(AssertionError):
        assert_russian([slip])


def test_every_exercise():
    for exercise in exercises().values():
        assert_russian([exercise.goal, exercise.hint, exercise.moral])
        if exercise.is_played:
            assert_russian(want.report(exercise.start()) for want in exercise.wants)
        else:
            assert_russian(texts_of(question_of(exercise)))


@pytest.mark.long
def test_every_exercise_is_solved_on_a_russian_panel():
    for exercise in exercises().values():
        panel = Exercises(plain_context(), [exercise])
        for action in solving_clicks(exercise):
            assert latin_words(text(panel, ".rt")) == [], exercise.id
            click(panel, action)
        assert exercise.moral in text(panel, ".rt")
        assert latin_words(text(panel, ".rt")) == [], exercise.id


def test_readings_of_the_table_decline_their_gangs():
    assert question_of(exercises()["count-it"]).answer.why == "У Патруля 25 очков."
    first = exercises()["first-site"]
    assert first.wants[0].report(first.start()) == "Валькирии держат точку «Вода»."


def test_a_switch_in_a_running_process_changes_the_words_and_keeps_the_stars():
    first = exercises()["first-site"]
    click(Exercises(plain_context(), [first]), *solving_clicks(first))
    languages.use("en")
    assert exercises()["first-site"].goal.startswith("Capture the Water site")
    assert stored_progress().stars() == {"first-site": 3}


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 120), marks=pytest.mark.slow)], ids=len)
def test_every_drill_is_russian_and_asks_the_same_as_in_english(seeds):
    for rule in SUBJECT.drilled_rules:
        for seed in seeds:
            question = drills.question(rule, seed)
            assert_russian(texts_of(question))
            with languages.speaking("en"):
                english = drills.question(rule, seed)
            marks = [
                [(option.correct, option.moves) for option in each.options] for each in (question, english)
            ]
            assert marks[0] == marks[1]
            assert len({option.text for option in question.options}) == len(question.options)


@pytest.mark.parametrize(
    ("gang", "squad", "expected"),
    [
        ("hyenas", ["fighter", "slave", "slave"], "Гиены отправляют бойца и 2 рабов"),
        ("patrol", ["fighter"] * 5 + ["merc", "fanatic"], "Патруль отправляет 5 бойцов, наёмника и фанатика"),
    ],
)
def test_a_drill_agrees_with_its_gang_and_declines_its_squad(gang, squad, expected):
    words = {"me": wasteland.messages.gang_name(gang), "site": wasteland.rules.story.site_text("water", 1)}
    prompt = say("drill.fanatic_goes.neutral.prompt", squad=henchmen_text(squad), **words)
    assert prompt == f"{expected} на ничью точку «Вода» (№\xa02). Куда потом денется фанатик?"


def test_a_squad_is_counted():
    assert henchmen_text(["fighter"] * 2 + ["merc"] + ["slave"] * 5) == "2 бойца, наёмник и 5 рабов"


@pytest.mark.parametrize("first_game", [True, False])
def test_laying_out(first_game):
    laying, texts = LayingOut(3, first_game), []
    while step := laying.step:
        texts += [laying.prompt(step), *map(laying.label, step.options)]
        texts += [laying.lay(option) for option in step.options if option != step.answer]
        laying.lay(step.answer)
    assert_russian(texts)
    assert "6 — слишком мало для такой партии на 3 игроков." in texts


def test_the_guided_game():
    game, found, seen = SUBJECT.guide.new_game(1), [], 0
    while not game.is_over:
        if game.to_move == 0:
            found += tips(game.view(0), game.log, seen)
            seen = len(game.log)
        move = SUBJECT.guide.suggestion(game) if game.to_move == 0 else game.legal_moves()[0]
        assert_russian([SUBJECT.move_text(game.view(game.to_move), str(move))])
        game.play(move)
    assert len({tip.rule for tip in found}) > 8
    assert_russian(each for tip in found for each in (tip.occasion, SUBJECT.rulebook[tip.rule].text))


def test_a_tip_declines_its_card():
    game = played(position(me={"hand": ["demo.caller", "fighter"]}, phase="deploy"), "deploy demo.caller")
    occasions = [tip.occasion for tip in tips(game.view(0), game.log, 0)]
    assert "У вас сработало свойство Зазывалы." in occasions


def test_a_chain_puzzle():
    puzzle = chain_puzzle(wasteland.practice_pack(), 2, seed=1)
    assert puzzle.goal == "Составьте цепочку из 2 свойств."
    assert_russian([puzzle.hint, puzzle.moral])


@pytest.mark.parametrize(("rival", "answer"), [("hyenas", "Гиены успеют"), ("patrol", "Патруль успеет")])
def test_the_coach_agrees_with_the_rival(rival, answer):
    start = {
        "phase": "capture",
        "day": 4,
        "players": [{"gang": "slavers", "base": ["fighter"]}, {"gang": rival, "base": ["fighter"] * 3}],
        "sites": [site(loot=5, resource="iron"), site(loot=1)],
    }
    best = advise(played(start).view(0), seconds=None, playouts=40).plans[0]
    assert best.reason.startswith(
        f"Вы заберёте точку «Вода» (№\xa02) раньше, чем {answer} ответить. "
        "Такого ресурса у вас ещё нет, так что это 6 очков."
    )


@pytest.mark.parametrize(
    "moments", [(0, 70), pytest.param(range(5, 230, 15), marks=pytest.mark.slow)], ids=len
)
def test_the_coachs_advice(moments):
    for decisions in moments:
        game = play_out(wasteland.new_game(["patrol", "hyenas"], seed=4), decisions=decisions)
        plans = advise(game.view(game.to_move), seconds=None, playouts=20).plans
        assert_russian(each for plan in plans for each in (*plan.steps, plan.reason))


def test_the_coachs_review():
    sites = [site(loot=5, resource="iron"), site(loot=1)]
    start = position(me={"base": ["fighter"]}, them={"base": ["fighter"] * 3}, sites=sites, phase="capture")
    (mistake,) = review(played(start | {"day": 4}, "pass"), 0).mistakes
    assert_russian([mistake.played, mistake.better, mistake.reason])
