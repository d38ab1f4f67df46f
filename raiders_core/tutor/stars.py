"""What a try is worth. Only a first, unaided one earns three stars, and the rest can be won on a variant."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import cycle

from raiders_core.engine.chance import Chance, fresh_seed
from raiders_core.tutor.activity import Attempt
from raiders_core.tutor.course import Lesson, lessons_of
from raiders_core.tutor.drills.schedule import Posed, pose
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.history import SEED_NOTE
from raiders_core.tutor.progress import Progress
from raiders_core.tutor.puzzle import Puzzle

MOST = 3
GUESSED_AT_MOST = Fraction(1, 12)
"""The chance of winning a variant by luck."""
VARIANTS_A_DAY = 2

# The worst comes first.
_WORTH: dict[Attempt, int] = {"shown": 1, "again": 2, "hinted": 2}
_LOST_VARIANT = "variant"


class Standing:
    """A learner's history with one exercise. It is in their progress, so that opening it anew wipes nothing.

    `setbacks` are those of this go, which its screen keeps in case the progress file is out of reach.
    """

    def __init__(self, progress: Progress, goal: str, setbacks: Iterable[str] = ()) -> None:
        self._progress, self._goal = progress, goal
        self.setbacks = set(setbacks)
        self.look_again()

    def look_again(self) -> None:
        """Before judging a try, since the same exercise may be open elsewhere."""
        self.earned = self._progress.stars().get(self._goal, 0)
        self._stored = set() if self.earned else {kind for kind, _ in self._progress.setbacks(self._goal)}

    @property
    def _worst(self) -> Attempt | None:
        return next((kind for kind in _WORTH if kind in self.setbacks | self._stored), None)

    @property
    def attempt(self) -> Attempt:
        worst = self._worst
        return "again" if self.earned and worst != "shown" else worst or "first"

    @property
    def worth(self) -> int:
        """The most stars that solving it now can give. Solving it once more never adds any."""
        worst = self._worst
        return min(self.earned or MOST, _WORTH[worst] if worst else MOST)

    def set_back(self, kind: str) -> None:
        if kind not in self.setbacks | self._stored and not self.earned:
            self._progress.set_back(self._goal, kind)
        self.setbacks.add(kind)

    def rule_out(self, option: int, among: int, question: str = "") -> None:
        """A wrong answer. When only one option is left, the answer has been given away."""
        self.set_back("again")
        self.set_back(f"option:{question}:{option}")
        tried = self.setbacks | self._stored
        if sum(f"option:{question}:{each}" in tried for each in range(among)) >= among - 1:
            self.set_back("shown")


def _stated_later(exercise: Exercise) -> dict[str, Lesson]:
    """Those of its rules that the course has told only in part when it sets this exercise."""
    course = lessons_of(exercise.game)
    here = next((each.number for each in course if exercise.group in each.core + each.more), len(course))
    return {rule: lesson for lesson in course[here:] for rule in lesson.rules if rule in exercise.rules}


def rules_behind(exercise: Exercise) -> list[str]:
    """What a variant asks about. A teacher's exercise names no rules, so they are read off its solution."""
    subject = exercise.subject
    rules = [rule for rule in exercise.rules if rule in subject.drilled_rules]
    if not rules and exercise.is_played and exercise.wants:
        game = Puzzle(exercise).played_out(exercise.solution)
        tips = subject.guide.tips(game.view(0), game.log, 0)
        rules = [tip.rule for tip in tips if tip.rule in subject.drilled_rules]
    later = _stated_later(exercise)
    return [rule for rule in rules if rule not in later] or rules or list(subject.drilling.traps)


def lesson_ahead(exercise: Exercise) -> Lesson | None:
    """The last lesson that its variant needs, if that comes after the exercise's own."""
    later = _stated_later(exercise)
    needed = [later[rule] for rule in rules_behind(exercise) if rule in later] if later else []
    return max(needed, key=lambda lesson: lesson.number, default=None)


def variant(game: str, rules: Sequence[str], seed: int) -> list[Posed]:
    """Fresh questions on these rules, as few as leave a guesser little hope of getting them all."""
    chance, luck, turns = Chance(seed), Fraction(1), cycle(rules)
    run: list[Posed] = []
    while luck > GUESSED_AT_MOST:
        run.append(pose(game, next(turns), chance, unlike=run))
        luck /= len(run[-1].question().options)
    return run


def variants_left(progress: Progress, goal: str) -> int:
    """Today. Without a limit, a guesser would only need patience."""
    return max(0, VARIANTS_A_DAY - progress.setbacks(goal).count((_LOST_VARIANT, progress.today())))


def variant_seed(progress: Progress, goal: str, unless_kept: int) -> int:
    """It stands until its variant is lost, so that nobody can leave and come back for easier questions."""
    if kept := progress.notes().get(SEED_NOTE + goal):
        return int(kept)
    progress.note(SEED_NOTE + goal, str(unless_kept))
    return unless_kept


def lose_variant(progress: Progress, goal: str) -> None:
    progress.set_back(goal, _LOST_VARIANT)
    progress.note(SEED_NOTE + goal, str(fresh_seed()))
