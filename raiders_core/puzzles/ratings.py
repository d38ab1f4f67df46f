"""How hard a puzzle is, how strong a learner is, and which puzzle comes next."""

from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from itertools import groupby
from typing import NamedTuple

from raiders_core.puzzles.mined import Mined
from raiders_core.tutor.progress import PuzzleTry

START = 1000
_START_DOUBT, _PUZZLE_DOUBT = 200.0, 100.0
_TRIES_TO_SETTLE = 12
_LUCK = 170.0
"""With it, a lead of 400 is odds of about four to one."""
_DRIFT = 8.0
"""The doubt that each try adds, so that a rating goes on following a learner who improves."""
_NEAREST = 12
_TRIES_AT_SMALL_TABLES = 5
"""A rating doesn't count how much there is to read, which is what daunts a newcomer."""
_DAILY = range(1100, 1600)


def estimate(moves: int, steps: int, solvers: int) -> int:
    """From the learner's moves, those of them that are the point of it, and the bots that found it."""
    return max(400, 800 + 60 * moves + 90 * steps - 150 * solvers)


class Standing(NamedTuple):
    rating: int
    is_settled: bool
    change: int
    """By the latest try."""
    streak: int
    best_streak: int
    solved: int


def standing(tries: Sequence[PuzzleTry]) -> Standing:
    """Each first try is a game against its puzzle, in Weng and Lin's model."""
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(mu=START, sigma=_START_DOUBT, beta=_LUCK, tau=_DRIFT)
    learner, before = model.rating(), START
    for each in tries:
        before = round(learner.mu)
        puzzle = model.rating(each.rating, _PUZZLE_DOUBT)
        [learner], _ = model.rate([[learner], [puzzle]], ranks=[0, 1] if each.solved else [1, 0])
    runs = [len(list(run)) * solved for solved, run in groupby(each.solved for each in tries)] or [0]
    rating = round(learner.mu)
    return Standing(rating, len(tries) >= _TRIES_TO_SETTLE, rating - before, runs[-1], max(runs), sum(runs))


def _drawn(puzzles: Sequence[Mined], salt: str) -> Mined:
    return min(puzzles, key=lambda each: blake2b(f"{salt} {each.id}".encode()).digest())


def _seats(puzzle: Mined) -> int:
    return len(puzzle.position.get("players", ()))


def next_puzzle(puzzles: Sequence[Mined], tries: Sequence[PuzzleTry], after: str = "") -> Mined:
    """An untried one near the learner's rating. With none left they go round again, missed ones first."""
    tried, rating = {each.puzzle: each.solved for each in tries}, standing(tries).rating
    if fresh := [each for each in puzzles if each.id not in tried and each.id != after]:
        near = sorted(fresh, key=lambda each: abs(each.rating - rating))[:_NEAREST]
        if len(tries) < _TRIES_AT_SMALL_TABLES:
            fewest = min(map(_seats, near))
            near = [each for each in near if _seats(each) == fewest]
        # Some themes are far commoner than others.
        last = [each.themes[0] for each in puzzles if each.id == after]
        return _drawn([each for each in near if each.themes[0] not in last] or near, after)
    again = sorted(puzzles, key=lambda each: tried.get(each.id, False))
    ids = [each.id for each in again]
    return again[(ids.index(after) + 1) % len(again) if after in ids else 0]


def daily(puzzles: Sequence[Mined], day: date) -> Mined:
    """The same for everyone, and of middling difficulty. None comes again until all have had their day."""
    middling = [each for each in puzzles if each.rating in _DAILY] or puzzles
    return sorted(middling, key=lambda each: each.id)[day.toordinal() % len(middling)]
