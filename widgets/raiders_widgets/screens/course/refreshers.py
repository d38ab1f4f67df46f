"""The start page's reviews: today's five minutes, and two before a game night."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from raiders_core.engine.chance import Chance, fresh_seed
from raiders_core.engine.rulebook import Rule
from raiders_core.tutor.course import passage_teaching
from raiders_core.tutor.drills import review
from raiders_core.tutor.drills.schedule import pose
from raiders_core.tutor.memory import Mastery
from raiders_core.tutor.progress import Progress
from raiders_core.tutor.subjects import subject_of
from raiders_widgets.messages import say
from raiders_widgets.screens.course.learner_screen import Learner
from raiders_widgets.screens.course.rounds import Round
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import aside

_LAST_DONE = "review"


class Remembered(NamedTuple):
    """A rule as the map and a review's end list it."""

    rule: Rule
    memory: Mastery
    href: str
    is_reviewed: bool


def remembered(game: str, rule: str, mastery: Mapping[str, Mastery]) -> Remembered:
    subject, passage = subject_of(game), passage_teaching(rule, game)
    memory = mastery.get(subject.key(rule), Mastery())
    is_reviewed = rule not in subject.drilling.looked_up
    return Remembered(subject.rulebook[rule], memory, passage.href if passage else "", is_reviewed)


class Offer(NamedTuple):
    """What the start page says of today's review."""

    due: list[review.Due]
    """As many as one review asks."""
    is_done: bool
    days_to_next: int | None

    @property
    def reasons(self) -> Counter[str]:
        return Counter(each.reason for each in self.due)


def offer(progress: Progress, mastery: Mapping[str, Mastery], stars: Mapping[str, int]) -> Offer:
    due = review.due_rules(mastery, stars)[: review.DAILY_QUESTIONS]
    is_done = progress.notes().get(_LAST_DONE) == progress.today().isoformat()
    return Offer(due, is_done, review.days_to_next(mastery))


class Refresher:
    def __init__(self, learner: Learner, night: str, asked: Round) -> None:
        """`night` is tonight's game, or empty for the daily review."""
        self._progress, self._night = learner.progress, night
        self._day = self._progress.today().isoformat()
        self.round = asked

    @classmethod
    def deal(cls, learner: Learner, night: str = "") -> "Refresher | None":
        """None if nothing is due, as when another tab has just done it."""
        mastery, seed = learner.progress.mastery(), fresh_seed()
        if night:
            posed = review.game_night(night, mastery, seed)
        else:
            posed = review.daily(review.due_rules(mastery, learner.progress.stars()), seed)
        return cls(learner, night, Round(learner, posed)) if posed else None

    @classmethod
    def restored(cls, learner: Learner, entries: Entries) -> "Refresher | None":
        """One that was left on an earlier day gives way to today's."""
        if entries.get("day") != learner.progress.today().isoformat():
            return None
        return cls(learner, entries["night"], Round.restored(learner, entries["round"]))

    def entries(self) -> Entries:
        return {"day": self._day, "night": self._night, "round": self.round.entries()}

    def click(self, action: str) -> None:
        asked = self.round
        correct = asked.click(action)
        if correct is None or self._night:
            return
        game, rule, seed = asked.posed[asked.at]
        # A rule that was missed comes back once more at the end, in another question.
        if not correct and sum(each[:2] == (game, rule) for each in asked.posed) == 1:
            asked.posed.append(pose(game, rule, Chance(seed), unlike=[asked.posed[asked.at]]))
        if len(asked.marks) == len(asked.posed):
            self._progress.note(_LAST_DONE, self._progress.today().isoformat())

    @property
    def _tally(self) -> str:
        return say("drill.tally", right=sum(self.round.marks), count=len(self.round.marks))

    @property
    def spoken(self) -> str:
        return self._tally if self.round.is_over else self.round.spoken

    def html(self) -> str:
        asked = self.round
        if asked.is_over:
            return in_view("reviewed", self._ending())
        name = say("refresher.night" if self._night else "refresher.daily")
        title = f"{name} · {subject_of(asked.posed[asked.at].game).title()}"
        return asked.html(title, aside("to-map"))

    def _ending(self) -> str:
        mastery, asked = self._progress.mastery(), self.round
        rules = dict.fromkeys(each[:2] for each in asked.posed)
        wrong = {each[:2] for each, mark in zip(asked.posed, asked.marks, strict=True) if not mark}
        traps = subject_of(self._night).drilling.traps if self._night else ()
        return render(
            "reviewed",
            is_night=bool(self._night),
            tally=self._tally,
            missed=[remembered(*each, mastery) for each in rules if each in wrong],
            known=[remembered(*each, mastery) for each in rules if each not in wrong],
            traps=[
                remembered(self._night, rule, mastery) for rule in traps if (self._night, rule) not in wrong
            ],
        )
