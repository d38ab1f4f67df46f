import json
from collections import Counter

import pytest

from raiders_core import scrap, wasteland
from raiders_core.games import GAMES
from raiders_core.tutor.course import lesson_teaching, lessons
from raiders_core.tutor.exercises import effort, exercise_groups
from raiders_core.tutor.puzzle import Puzzle
from raiders_core.tutor.quizzes import question_of
from raiders_widgets.cli.commands import main
from tests.support.learner import exercises_of

ALL = {exercise.id: exercise for group in exercise_groups().values() for exercise in group}
PLAYED = [name for name in ALL if ALL[name].is_played]
ASKED = [name for name in ALL if not ALL[name].is_played]


@pytest.mark.parametrize("name", PLAYED)
def test_the_solution_works_and_its_par_is_the_fewest_moves(name):
    exercise, puzzle = ALL[name], Puzzle(ALL[name])
    game = puzzle.played_out(exercise.solution)
    assert puzzle.status(game) == "solved" and puzzle.is_within_par(game)
    assert [each.move for each in game.decisions if each.seat == 0] == list(exercise.solution)
    assert effort(puzzle.solve(exercise.start())) == exercise.par


@pytest.mark.parametrize("name", PLAYED)
def test_doing_nothing_fails(name):
    """Passing where that is legal, and otherwise making the first move on offer."""
    puzzle = Puzzle(ALL[name])
    game = ALL[name].start()
    assert puzzle.status(game) == "open"
    while puzzle.status(game) == "open":
        moves = game.legal_moves()
        game.play(puzzle.opponent_move(game) or ("pass" if "pass" in moves else moves[0]))
    assert puzzle.status(game) == "missed"


def test_the_outcome_is_judged_not_the_order():
    puzzle = Puzzle(ALL["as-flawless"])
    other_way = (
        "deploy demo.raider",
        "use demo.raider",
        "send 2: fanatic demo.raider fighter",
        "send 1: fanatic fighter",
    )
    assert puzzle.is_within_par(game := puzzle.played_out(other_way)) and puzzle.status(game) == "solved"


@pytest.mark.parametrize("name", ASKED)
def test_a_question_has_one_answer(name):
    options = question_of(ALL[name]).options
    assert [option.correct for option in options].count(True) == 1
    assert len({option.text for option in options}) == len(options) > 1


@pytest.mark.parametrize(
    ("game", "rule", "lesson"),
    [("wasteland", "capture.onslaught", "capture"), ("scrap", "raid.breach", "scrap-raids")],
)
def test_the_course_teaches_every_printed_and_derived_rule(game, rule, lesson):
    taught = {rule for exercise in exercises_of(game).values() for rule in exercise.rules}
    assert taught == {rule.id for rule in GAMES[game].rulebook.values() if rule.standing != "ruling"}
    assert lesson_teaching(rule, game).id == lesson


def test_the_shape_of_the_course():
    assert sum(map(len, exercise_groups().values())) == len(ALL)
    assert len(exercises_of("wasteland")) >= 60 and len(exercises_of("scrap")) >= 40
    assert next(iter(lessons().values())).game == "wasteland"
    assert set(Counter(exercise.kind for exercise in ALL.values())) == {
        "goal",
        "defend",
        "predict",
        "spot",
        "count",
        "choose",
    }
    assert sorted(group for lesson in lessons().values() for group in lesson.core + lesson.more) == sorted(
        exercise_groups()
    )


def test_no_exercise_uses_a_practice_card():
    practice = {*wasteland.practice_pack(), *scrap.practice_pack()}
    for exercise in ALL.values():
        assert not exercise.position or practice.isdisjoint(exercise.start().position()["cards"])


def test_the_command_lists_solutions_that_the_judge_accepts(capsys):
    assert main(["course", "--json"]) == 0
    listing = json.loads(capsys.readouterr().out)
    assert [entry["id"] for entry in listing if "position" in entry] == PLAYED and len(listing) == len(ALL)
    for entry in listing:
        judge = {"wasteland": wasteland.judge, "scrap": scrap.judge}[entry["game"]]
        assert "position" not in entry or judge(entry["position"] | {"moves": entry["solution"]})["ok"]
