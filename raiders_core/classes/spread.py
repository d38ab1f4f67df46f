"""How the room answered one exercise. It holds no names."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from raiders_core.classes.room import Work, rule_of
from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.rulebook import Rule
from raiders_core.puzzles.solving import puzzle_of
from raiders_core.text import languages
from raiders_core.text.catalogue import say
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.puzzle import TooBig


class Share(NamedTuple):
    answer: str
    """An option's index, or moves in notation."""
    correct: bool
    learners: int


class Spread(NamedTuple):
    shares: list[Share]
    """Each learner's first answer, the commonest first."""
    stars: Counter[int]
    """How many learners solved it with so many stars."""
    refusals: list[tuple[Rule, int]]
    """With how many learners each rule stopped."""

    @property
    def answered(self) -> int:
        return sum(share.learners for share in self.shares)


class Wording:
    """Keeps the wording of each line of play, which may take the solver to work out."""

    def __init__(self) -> None:
        self._words: dict[tuple[str, str, str], str] = {}

    def of(self, exercise: Exercise, line: str) -> str:
        key = languages.current(), exercise.id, line
        if key not in self._words:
            # The course may have changed since the line was recorded.
            self._words[key] = line
            with suppress(IllegalMove, TooBig):
                game, steps = exercise.start(), []
                for decision in puzzle_of(exercise).played_out(tuple(line.split("; "))).decisions:
                    if decision.seat == 0 and decision.move != "pass":
                        steps.append(exercise.subject.move_text(game.view(0), decision.move).rstrip("."))
                    game.play(decision.move)
                self._words[key] = " → ".join(steps) or say("results.only-passes")
        return self._words[key]


def spread_of(works: Iterable[Work], *, is_played: bool) -> Spread:
    # A question is also solved by asking for its answer, which is no answer of the learner's.
    good, bad = ("solved", "missed") if is_played else ("right", "wrong")
    firsts: Counter[tuple[str, bool]] = Counter()
    stars: Counter[int] = Counter()
    refusals: Counter[Rule] = Counter()
    for work in works:
        if first := next((entry for entry in work.entries if entry.kind in (good, bad)), None):
            firsts[first.answer, first.kind == good] += 1
        stars.update([work.stars] if work.stars else [])
        broken = dict.fromkeys((each.game, each.rule) for each in work.entries if each.kind == "refused")
        refusals.update(filter(None, (rule_of(*each) for each in broken)))
    shares = [Share(answer, correct, count) for (answer, correct), count in firsts.most_common()]
    return Spread(shares, stars, refusals.most_common())
