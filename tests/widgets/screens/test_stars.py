"""Only a first, unaided try earns three stars. The rest are won on fresh questions."""

import shutil
from dataclasses import replace
from math import prod

import pytest

import raiders_widgets as panels
from raiders_core.tutor import stars
from raiders_core.tutor.exercises import exercise_groups
from raiders_core.tutor.progress import Progress
from raiders_core.tutor.quizzes import question_of
from raiders_core.tutor.subjects import subjects
from raiders_widgets.screens.course.exercises import Exercises
from raiders_widgets.screens.course.guided_game import guided_game
from raiders_widgets.screens.store import PROGRESS, Store
from tests.support import learner, scrap_learner
from tests.support.contexts import plain_context, plain_screens, stored_progress
from tests.support.learner import EXERCISES, answer
from tests.support.pages import actions, cited, click, text
from tests.support.paths import SAMPLES

EVERY = [exercise for group in exercise_groups().values() for exercise in group]
ONE_OF_EACH = list({(each.game, each.kind): each for each in EVERY}.values())
ASKED = [each for each in ONE_OF_EACH if not each.is_played]
PLAYED = [each for each in ONE_OF_EACH if each.is_played]
OUTNUMBER = EXERCISES["outnumber"]


def named(exercise):
    return exercise.id


def opened(exercise, reports=None, **options):
    context = plain_context(report=(reports if reports is not None else []).append, **options)
    return Exercises(context, [exercise])


def solve(panel):
    game = {"wasteland": learner, "scrap": scrap_learner}[panel.exercise.game]
    return click(panel, *game.solving_clicks(panel.exercise))


def wrong_clicks(exercise):
    return [f"answer:{at}" for at, each in enumerate(question_of(exercise).options) if not each.correct]


def earned(exercise, reports):
    solved = [report for report in reports if report.kind == "solved"][-1]
    assert solved.stars == stored_progress().stars()[exercise.id]
    return solved.stars, solved.attempt


def reply(panel, correctly):
    return click(panel, answer(panel._variant.round.quiz.question, correctly))


def win(panel):
    while "onward" in actions(reply(panel, True), "button[data-act]"):
        click(panel, "onward")
    return panel


@pytest.mark.long
@pytest.mark.parametrize("exercise", ONE_OF_EACH, ids=named)
@pytest.mark.parametrize(("before", "result"), [((), (3, "first")), (("hint",), (2, "hinted"))])
def test_a_hint_costs_the_third_star_even_if_the_exercise_is_opened_anew(exercise, before, result):
    solve(click(opened(exercise, reports := []), *before, "exercise:0"))
    assert earned(exercise, reports) == result


@pytest.mark.parametrize("exercise", ASKED, ids=named)
def test_tapping_every_wrong_option_first_earns_one_star(exercise):
    panel = opened(exercise, reports := [])
    for action in wrong_clicks(exercise):
        click(panel, action, "exercise:0")
    solve(panel)
    assert earned(exercise, reports) == (1, "shown")
    assert [each.attempt for each in reports if each.kind == "wrong"].count("first") == 1
    (answers,) = stored_progress().answers().values()
    assert [each.correct for each in answers] == [False]


@pytest.mark.parametrize("exercise", ASKED, ids=named)
def test_a_second_answer_earns_two_unless_the_first_gave_it_away(exercise):
    wrong = wrong_clicks(exercise)
    solve(click(opened(exercise, reports := []), wrong[0]))
    is_given_away = exercise.kind in ("predict", "count") or len(wrong) == 1
    assert earned(exercise, reports) == ((1, "shown") if is_given_away else (2, "again"))


@pytest.mark.parametrize("exercise", PLAYED, ids=named)
def test_a_watched_solution_is_not_forgotten_and_solving_again_adds_nothing(exercise, home):
    click(opened(exercise), "hint", "hint", "hint")
    shutil.rmtree(home / "entries")
    panel = solve(opened(exercise, reports := []))
    assert earned(exercise, reports) == (1, "shown")
    solve(click(panel, "exercise:0"))
    assert earned(exercise, reports) == (1, "again")


@pytest.mark.parametrize("back", ["undo", "exercise:0"])
def test_a_move_taken_back_was_a_try(back):
    exercise = next(each for each in EXERCISES.values() if each.is_played and each.par > 1)
    first = learner.clicks_for(exercise.start(), exercise.solution[0])
    solve(click(opened(exercise, reports := []), *first, back))
    assert earned(exercise, reports) == (2, "again")


def test_help_in_another_panel_counts():
    here = opened(OUTNUMBER, reports := [])
    click(Exercises(plain_context(), [OUTNUMBER], "elsewhere"), "hint", "hint", "hint")
    solve(here)
    assert earned(OUTNUMBER, reports) == (1, "shown")


@pytest.mark.parametrize("subject", subjects(), ids=lambda subject: subject.game)
def test_a_suggestion_counts_in_every_save_of_that_guided_game(subject, home):
    def resumed(language="en"):
        return guided_game(plain_context(language=language), 1, game=subject.game)

    path = next(home.rglob(click(resumed(), "suggest").board.match.file))
    path.rename(path.with_stem("another"))
    panel = resumed("ru")
    assert panel.board.match.file == "another.json" and panel._standing.worth == 2
    path.with_stem("another").unlink()
    assert guided_game(plain_context(), 2, game=subject.game)._standing.worth == 3


def test_a_reload_and_a_look_around_cost_nothing():
    panel = click(opened(OUTNUMBER), "card:base:0:0", "clear", "mat:1", "exercise:0", "card:base:0:0")
    assert text(panel, ".worth") == "· Playing for 3 stars"
    solve(click(opened(OUTNUMBER, reports := [], language="ru"), "clear"))
    assert earned(OUTNUMBER, reports) == (3, "first")


@pytest.mark.parametrize(
    ("name", "clicks", "worth"),
    [
        ("first-site", ["site:0"], 3),
        ("outnumber", ["card:base:0:0", "site:0"], 2),
    ],
)
def test_a_refused_move_costs_a_star_but_a_refused_look_does_not(name, clicks, worth):
    panel = click(opened(EXERCISES[name]), *clicks)
    assert set(cited(panel, ".refusal")) & set(panel.exercise.rules)
    assert text(panel, ".worth") == f"· Playing for {worth} stars"
    assert len(stored_progress().answers()) == 3 - worth


def test_stars_that_an_older_release_stored_are_kept(home):
    home.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "progress-1.sqlite", home / PROGRESS)
    panel = solve(click(opened(EXERCISES["first-site"]), "hint", "hint", "hint", "try"))
    assert stored_progress().stars() == {"first-site": 3, "layout": 3}
    assert "variant" not in actions(panel, "[data-act]")


@pytest.mark.parametrize("exercise", [ASKED[0], PLAYED[-1]], ids=named)
def test_a_variant_wins_the_three_stars_and_survives_a_reload(exercise):
    panel = solve(click(opened(exercise), "hint"))
    assert "variant" in actions(panel, ".prompt [data-act]")
    reply(click(panel, "variant"), True)
    again = opened(exercise, reports := [])
    assert again.look().html == panel.look().html and stored_progress().stars() == {exercise.id: 2}
    win(click(again, "onward"))
    assert earned(exercise, reports) == (3, "variant")
    assert "variant" not in actions(click(again, "leave"), "[data-act]")


def test_leaving_a_variant_deals_no_other_and_one_lost_elsewhere_is_replaced():
    panel = click(solve(click(opened(OUTNUMBER), "hint")), "variant")
    posed = panel._variant.round.posed
    assert click(panel, "leave", "variant")._variant.round.posed == posed
    elsewhere = reply(click(Exercises(plain_context(), [OUTNUMBER], "elsewhere"), "variant"), False)
    assert elsewhere._variant.round.posed == posed
    dealt = reply(panel, True)._variant.round
    assert dealt.marks == [] and dealt.posed != posed


def test_two_lost_variants_end_the_tries_until_tomorrow(home):
    now = [1_800_000_000]
    context = replace(plain_context(), store=Store(home, Progress(home / PROGRESS, clock=lambda: now[0])))
    panel = solve(click(Exercises(context, [OUTNUMBER]), "hint"))
    assert actions(reply(click(panel, "variant"), False), ".prompt button") == ["variant", "leave"]
    assert actions(reply(click(panel, "variant"), False), ".prompt button") == ["leave"]
    assert "tomorrow" in text(click(panel, "leave", "variant"), ".prompt")
    now[0] += 24 * 3600
    win(click(panel, "leave", "variant"))
    assert stored_progress().stars() == {"outnumber": 3}


@pytest.mark.long
@pytest.mark.parametrize("subject", subjects(), ids=lambda subject: subject.game)
def test_a_variant_of_any_rule_is_short_and_hard_to_guess(subject):
    for seed, rule in enumerate(subject.drilled_rules):
        questions = [each.question() for each in stars.variant(subject.game, [rule], seed)]
        assert len(questions) <= 4 and prod(len(each.options) for each in questions) >= 12
        assert len({(each.prompt, repr(each.position)) for each in questions}) == len(questions), rule


def test_a_variant_keeps_to_what_was_taught_or_names_the_lesson_that_it_needs():
    assert stars.rules_behind(EXERCISES["two-triggers"]) == ["ability.one"]
    assert "after lesson 6." in text(solve(click(opened(EXERCISES["first-site"]), "hint")), ".prompt")
    assert "lesson" not in text(solve(click(opened(OUTNUMBER), "hint")), ".prompt")


def test_a_teachers_exercise_has_a_variant_on_the_rules_that_its_solution_uses():
    assert "capture.onslaught" in stars.rules_behind(replace(OUTNUMBER, rules=()))
    assert set(stars.rules_behind(replace(PLAYED[-1], rules=()))) <= set(PLAYED[-1].subject.drilled_rules)


def test_laying_out_by_trial_earns_three_stars_only_on_a_variant():
    def lay(panel):
        while step := panel.laying.step:
            click(panel, f"answer:{step.options.index(step.answer)}")
        return panel

    with plain_screens():
        panel = panels.lay_out()
    step = panel.laying.step
    click(panel, f"answer:{(step.options.index(step.answer) + 1) % len(step.options)}", "retry")
    assert text(lay(click(lay(panel), "retry")), ".words b").startswith("★★ ")
    assert stored_progress().stars() == {"layout": 2}
    assert text(click(win(click(panel, "variant")), "leave"), ".words b").startswith("★★★ ")
    assert stored_progress().stars() == {"layout": 3}
