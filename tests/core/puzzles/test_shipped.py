"""The shipped puzzles, their file, and ratings."""

import gzip
import json
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from raiders_core import games, wasteland
from raiders_core.combos import best_lines
from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import BadInput
from raiders_core.engine.judge import verdict_on
from raiders_core.puzzles import ratings
from raiders_core.puzzles.mined import from_bytes, read_file, shipped, to_bytes
from raiders_core.puzzles.problems import Aim, problem_at, setter_of
from raiders_core.puzzles.solving import exercise_of
from raiders_core.tutor.progress import PuzzleTry
from tests.support.paths import ROOT
from tests.support.puzzles import HOLD, STEAL

SAMPLES = [150, pytest.param(23, marks=pytest.mark.long), pytest.param(1, marks=pytest.mark.slow)]


@pytest.mark.parametrize(("game", "least"), [("wasteland", 500), ("scrap", 100)])
def test_there_are_enough_of_every_theme(game, least):
    puzzles = shipped(game)
    assert len({each.id for each in puzzles}) == len(puzzles) >= least
    for theme in setter_of(game).themes:
        assert sum(theme in each.themes for each in puzzles) >= 5, theme


@pytest.mark.parametrize("step", SAMPLES)
@pytest.mark.parametrize("game", games.GAMES)
def test_a_solution_is_the_only_one_and_needs_no_hidden_card(game, step):
    for puzzle in shipped(game)[::step]:
        assert verdict_on(games.rules_named(game), puzzle.position | {"moves": puzzle.solution})["ok"]
        problem = problem_at(puzzle.position, puzzle.aim)
        assert problem.is_solved_by(puzzle.solution, problem.redealt(Chance(99))), puzzle.id
        assert problem.proof(problem.start, 50_000).finding().is_unique, puzzle.id


def used(moves):
    return Counter(move.split()[1] for move in moves if move.startswith(("use ", "trick ")))


@pytest.mark.parametrize("step", SAMPLES[1:])
def test_best_lines_finds_nothing_better_and_only_variations_close(step):
    for puzzle in [each for each in shipped("wasteland") if each.aim.kind == "points"][:: step * 2 - 1]:
        view = wasteland.from_position(puzzle.position).view(0)
        best, *others = best_lines(view, "points", count=2, seconds=600).lines
        assert best.value == puzzle.aim.number, puzzle.id
        close = [each for each in (best, *others) if each.value > best.value - 2]
        assert all(used(puzzle.solution) <= used(each.moves) for each in close), puzzle.id


def test_a_file_comes_back_whole_and_the_sample_opens():
    assert from_bytes(to_bytes([STEAL, HOLD])) == (STEAL, HOLD)
    sample = read_file(ROOT / "tests/samples/puzzles-1.json.gz")
    assert [exercise_of(each).game for each in sample] == ["wasteland", "wasteland", "scrap"]


def changed(change):
    document = json.loads(gzip.decompress(to_bytes([STEAL])))
    change(document)
    return gzip.compress(json.dumps(document).encode())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a file of puzzles"),
        (gzip.compress(b"[]"), "not a file of puzzles"),
        (gzip.compress(b" " * 31_000_000 + b"{}", 1), "not a file of puzzles"),
        (changed(lambda file: file.update(version=2)), "format version 2"),
        (changed(lambda file: file.update(cards=[])), "'steal' is damaged"),
        (changed(lambda file: file["puzzles"][0].update(themes=["long-chian"])), "long-chain"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_explained(content, message):
    with pytest.raises(BadInput, match=message):
        from_bytes(content)


@pytest.mark.parametrize(
    "change", [{"solution": ("pass",)}, {"solution": ("go on",)}, {"aim": Aim("hold", 9)}, {"position": {}}]
)
def test_a_puzzle_that_does_not_hold_together_is_refused(change):
    with pytest.raises(BadInput, match="'steal' is damaged"):
        exercise_of(replace(STEAL, **change))


def tried(*results, rating=1000):
    return [PuzzleTry(str(at), rating, bool(solved), 0) for at, solved in enumerate(results)]


def test_a_rating_moves_most_on_a_surprise_and_settles():
    assert ratings.standing([]) == (1000, False, 0, 0, 0, 0)
    easy, hard = (ratings.standing(tried(1, rating=rating)).change for rating in (600, 1600))
    assert ratings.standing(tried(0)).change < 0 < easy < hard
    even = ratings.standing(tried(*[1, 0] * 20, rating=1400))
    assert even.is_settled and abs(even.rating - 1400) < 60
    assert ratings.standing(tried(1, 1, 1, 0, 1, 1))[3:] == (2, 3, 5)


def test_no_puzzle_comes_again_until_all_are_tried_and_then_the_missed_come_first():
    puzzles, tries, last = [replace(STEAL, id=str(at), rating=900 + 10 * at) for at in range(15)], [], ""
    for _ in puzzles:
        last = ratings.next_puzzle(puzzles, tries, last).id
        tries.append(PuzzleTry(last, 1000, last != "7", 0))
    assert len({each.puzzle for each in tries}) == 15
    assert ratings.next_puzzle(puzzles, tries).id == "7"


def test_a_newcomer_begins_at_a_table_for_two():
    assert len(ratings.next_puzzle(shipped("wasteland"), []).position["players"]) == 2


def test_each_day_of_a_month_has_its_own_puzzle():
    days = [date(2027, 1, 1) + timedelta(each) for each in range(31)]
    assert len({ratings.daily(shipped("scrap"), day).id for day in days}) == 31
