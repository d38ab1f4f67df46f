import base64
import json
import random
import re

import pytest

import raiders_widgets as panels
from raiders_core.text import languages
from raiders_core.tutor.course import lessons
from raiders_core.tutor.essays import essays
from raiders_core.tutor.exercises import exercise_groups
from raiders_core.tutor.puzzle import Puzzle
from raiders_core.wasteland import RULEBOOK
from raiders_core.wasteland.course.moves import whole_moves
from raiders_core.wasteland.rules.story import move_text
from tests.support.contexts import stored_progress
from tests.support.learner import EXERCISES, answer, clicks_for, solving_clicks
from tests.support.pages import actions, cited, click, fill, page, text
from tests.support.paths import ROOT

NOTEBOOKS = ROOT / "notebooks"


def opened(name):
    exercise = EXERCISES[name]
    return click(
        panels.exercises(exercise.group), f"exercise:{exercise_groups()[exercise.group].index(exercise)}"
    )


@pytest.mark.parametrize("name", EXERCISES)
def test_each_exercise_is_solved_by_clicks_that_are_on_the_screen(name):
    panel = opened(name)
    for action in solving_clicks(EXERCISES[name]):
        assert f'data-act="{action}"' in panel.surface.html
        panel.click(action)
    assert stored_progress().stars() == {name: 3}


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].is_played])
def test_following_the_hints_works_after_any_first_move(name):
    puzzle, panel = Puzzle(EXERCISES[name]), opened(name)
    first = random.Random(name).choice(whole_moves(EXERCISES[name].start()))
    made = [first]
    click(panel, *clicks_for(EXERCISES[name].start(), first), "hint")
    while not stored_progress().stars():
        told, game = text(click(panel, "hint"), ".notice.tip"), puzzle.played_out(made)
        if "Undo" in told:
            panel.click("undo")
            made.pop()
        else:
            made.append(next(move for move in whole_moves(game) if move_text(game.view(0), move) == told))
            click(panel, *clicks_for(game, made[-1]))
        assert len(made) < 20


def test_hints_end_in_the_solution_played_out():
    panel = click(opened("outnumber"), "hint", "hint", "hint", "next")
    assert text(panel, ".wants .met").count("☑") == 2 and stored_progress().stars() == {}
    click(panel, "try", *solving_clicks(EXERCISES["outnumber"]))
    assert stored_progress().stars() == {"outnumber": 1}


def test_a_wrong_try_shows_its_rule_or_its_consequence_and_costs_stars():
    panel = click(opened("reinforce"), "card:base:0:0", "site:0")
    assert "Not this time" in text(panel, ".prompt") and "The Hyenas capture Water" in text(panel, ".story")
    click(panel, "retry", *solving_clicks(EXERCISES["reinforce"]))
    panel = click(opened("outnumber"), "card:base:0:0", "site:0")
    assert (
        "Onslaught must beat defence" in text(panel, ".refusal")
        and stored_progress().mastery()["capture.onslaught"].level == "shaky"
    )
    click(panel, "clear", *solving_clicks(EXERCISES["outnumber"]))
    panel = click(opened("beaten-are-wounded"), "answer:0")
    assert len(page(panel).select(".card.wounded")) == 2
    panel.click("answer:2")
    assert stored_progress().stars() == {"reinforce": 2, "outnumber": 2, "beaten-are-wounded": 1}


def test_a_score_is_hidden_until_it_has_been_counted():
    panel = opened("count-it")
    assert "25" not in text(panel, ".mat")
    assert "25" in text(click(panel, "answer:0"), ".mat")


def test_progress_brings_back_the_next_exercise_and_lesson():
    click(opened("first-site"), *solving_clicks(EXERCISES["first-site"]))
    assert panels.exercises("aim").exercise.id == "first-trophy"
    for name in ("first-trophy", "two-triggers"):
        click(opened(name), *solving_clicks(EXERCISES[name]))
    assert page(panels.course_map()).select_one("a.main")["href"] == "02-setup.ipynb"


@pytest.mark.parametrize("mode", ["first", "full"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_laying_out_catches_every_mistake(players, mode):
    panel = click(panels.lay_out(), f"players:{players}", f"mode:{mode}")
    while step := panel.laying.step:
        right = step.options.index(step.answer)
        panel.click(f"answer:{(right + 1) % len(step.options)}")
        assert panel.laying.step == step and text(panel, ".rule-title") == RULEBOOK[step.rule].title
        panel.click(f"answer:{right}")
    assert len(page(panel).select(".site")) == players + 1 and stored_progress().stars()["layout"] < 3


def test_the_guided_game_explains_each_rule_once_and_resumes():
    rng, panel, told = random.Random(2), panels.guided_game(seed=2), []
    game = panel.board.match.game
    assert "A steady player would" in text(click(panel, "suggest"), ".tip")
    panel.click("clear")
    while not game.is_over:
        told += cited(panel, ".tip")
        move = rng.choice(game.legal_moves())
        panel.click(f"move:{move}")
    assert {
        "hire.one",
        "deploy.must",
        "capture.once",
        "loot.collect",
        "control.trophy",
        "day.start",
        "deploy.entry",
        "capture.abilities",
    } <= set(told)
    assert told.count("loot.collect") == told.count("control.trophy") == told.count("deploy.must") == 1
    assert "Scoring" in text(panel, ".tip") and stored_progress().stars() == {"guided-game": 2}
    assert "no suggestions earns three" in text(panel, ".notice")
    assert panels.guided_game().board.match.game.position() == game.position()


def test_drills_bring_back_a_rule_until_it_is_put_right():
    panel = panels.drills(seed=1)
    missed = panel.quiz.question.rule
    click(panel, answer(panel.quiz.question, False), "onward")
    asked = []
    for _ in range(10):
        asked.append(panel.quiz.question.rule)
        click(panel, answer(panel.quiz.question, True), "onward")
    assert asked.count(missed) >= 2 and stored_progress().mastery()[missed].level == "learning"


def test_the_exam_survives_a_reload_and_reports_by_rule():
    panel = click(panels.exam(seed=1), "begin")
    first, *rest = panel.questions
    panel.click(answer(first, False))
    assert not text(panel, ".notice")
    panel = click(panels.exam(), *(answer(each, True) for each in rest))
    assert text(panel, "h2") == "Passed: 19 of 20" and cited(panel, ".refusal") == [first.rule]
    assert (NOTEBOOKS / page(panel).select_one(".refusal a")["href"].partition("#")[0]).is_file()
    assert stored_progress().stars() == {"exam": 2}


def test_an_exams_marks_follow_the_language_unless_they_are_of_another_paper():
    paper = panels.exam(seed=1)
    click(paper, "begin")
    click(paper, *(answer(each, False) for each in paper.questions))
    seed, marks = json.loads(stored_progress().notes()["exam"])
    marks[0][2] = "An earlier release asked this."
    stored_progress().note("exam", json.dumps([seed, marks]))
    with languages.speaking("ru"):
        report = text(panels.exam(), ".refusal")
    assert marks[0][2] in report and marks[1][2] not in report


def test_a_wrong_answer_links_to_its_passage_in_a_drill_but_not_in_its_own_lesson():
    drill = panels.drills(["control.trophy"], seed=1)
    drill.click(answer(drill.quiz.question, False))
    assert page(drill).select_one(".refusal a")["href"] == "07-control.ipynb#trophy"
    lesson = click(opened("each-site-pays"), "answer:0")
    assert text(lesson, ".refusal") and not page(lesson).select(".refusal a")


def test_the_aids_for_a_real_table():
    checklist = click(panels.setup_checklist(), "players:3", "mode:full", "tick:gangs")
    assert "16 sites: 4 Iron, 4 Services, and 2 each" in text(checklist, ".tick") and "14 tricks" in text(
        checklist, ".tick"
    )
    assert actions(checklist, "[aria-checked=true]") == ["tick:gangs"]

    check = panels.attack_check()
    assert "you need 3. Slaves add nothing" in text(check, ".refusal")
    assert "Onslaught 4 against 2 defenders. 3 henchmen stay" in text(
        click(check, "count:fanatic:1"), ".success"
    )
    assert "The wounded can't attack" in text(click(check, "count:wounded:1"), ".refusal")

    pad = click(
        panels.score_pad(),
        "players:3",
        "count:2.loot:5",
        "count:2.iron:1",
        "count:2.iron:1",
        "count:2.tricks:1",
    )
    assert text(pad, ".points") == "0 points 0 points 16 points"

    search = panels.rule_search()
    fill(search, query="ничья tie")
    assert "A tie is shared our ruling" in text(search, ".rule-search")

    printable = base64.b64decode(
        re.search(r"text/html;base64,([^\"]+)", panels.player_aid()._repr_html_())[1]
    ).decode()
    assert "2 for each fanatic" in printable
    # On a phone a phase's name and its rule are on one line.
    assert "1 Hire In phase 1" in re.sub("<.*?>", "", printable)


def test_each_lesson_has_its_notebook_with_its_panels_and_links():
    assert [f"{lesson.notebook}.ipynb" for lesson in lessons().values()] == sorted(
        path.name for path in NOTEBOOKS.glob("*.ipynb") if path.stem not in (*essays(), "homework")
    )[1:]
    for lesson in lessons().values():
        cells = json.loads((NOTEBOOKS / f"{lesson.notebook}.ipynb").read_bytes())["cells"]
        code = "".join(
            "".join(cell["source"]) for cell in cells if "python" not in cell["metadata"].get("tags", ())
        )
        assert re.findall(r'exercises\("([\w-]+)"\)', code) == [*lesson.core, *lesson.more]
        assert f'lesson_links("{lesson.id}")' in code
