"""Winning an exercise's three stars later, by a run of fresh questions on its rules."""

from collections.abc import Sequence

from raiders_core.engine.chance import fresh_seed
from raiders_core.tutor import stars
from raiders_core.tutor.activity import Activity
from raiders_widgets.messages import say
from raiders_widgets.screens.course.learner_screen import Learner
from raiders_widgets.screens.course.rounds import Round
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Button, Prompt, aside


class Variant:
    """Its screen opens one on the action `variant`, and drops it on `leave`."""

    def __init__(self, learner: Learner, goal: str, seed: int, asked: Round | None, left: int) -> None:
        """With no round, it only says that there are no more today."""
        self._learner, self._goal, self._seed = learner, goal, seed
        self.round, self._left = asked, left

    @classmethod
    def deal(cls, learner: Learner, goal: str, game: str, rules: Sequence[str]) -> "Variant":
        dealt = cls(learner, goal, fresh_seed(), None, 0)
        dealt._deal(game, rules)
        return dealt

    def _deal(self, game: str, rules: Sequence[str]) -> None:
        progress = self._learner.progress
        self._seed = stars.variant_seed(progress, self._goal, self._seed)
        self._left = stars.variants_left(progress, self._goal)
        self.round = Round(self._learner, stars.variant(game, rules, self._seed)) if self._left else None

    @classmethod
    def restored(cls, learner: Learner, goal: str, entries: Entries) -> "Variant | None":
        kept = entries.get("variant")
        if not kept:
            return None
        left = stars.variants_left(learner.progress, goal)
        return cls(learner, goal, int(kept.get("seed", 0)), Round.restored(learner, kept), left)

    def entries(self) -> Entries | None:
        return {**self.round.entries(), "seed": self._seed} if self.round else None

    @property
    def is_won(self) -> bool:
        return self.round is not None and sum(self.round.marks) == len(self.round.posed)

    @property
    def _is_lost(self) -> bool:
        return self.round is not None and not all(self.round.marks)

    @property
    def moment(self) -> object:
        return self.round and self.round.moment

    @property
    def spoken(self) -> str:
        said = self.round.spoken if self.round else say("variant.tomorrow")
        return f"{said} {say('variant.won')}" if self.is_won else said

    def click(self, action: str) -> None:
        is_over, progress = self.is_won or self._is_lost, self._learner.progress
        if self.round is None or (action == "onward" and is_over):
            return
        if not is_over and stars.variant_seed(progress, self._goal, self._seed) != self._seed:
            # It was lost in another panel, which has told an answer.
            self._deal(self.round.posed[0].game, [each.rule for each in self.round.posed])
            return
        correct = self.round.click(action)
        if correct is False:
            self._left -= 1
            stars.lose_variant(progress, self._goal)
        elif correct and self.is_won:
            game, rule, _ = self.round.posed[0]
            self._learner.report(Activity("solved", self._goal, game, rule, "", stars.MOST, "variant"))
            progress.award(self._goal, stars.MOST)

    def _ending(self, asked: Round) -> Prompt | None:
        if self.is_won:
            return Prompt(f"★★★ {say('variant.won')}", "", [Button("leave", say("button.leave"), main=True)])
        if not self._is_lost:
            return None
        answer = say("drill.answer", answer=asked.quiz.question.answer.text.rstrip(".") + ".")
        if self._left > 0:
            again = Button("variant", say("button.another-variant"), main=True)
            return Prompt(answer, say("variant.lost"), [again, aside("leave")])
        return Prompt(answer, say("variant.tomorrow"), [aside("leave", main=True)])

    def html(self) -> str:
        if self.round is None:
            prompt = Prompt(say("variant.tomorrow"), "", [aside("leave", main=True)])
            return in_view("no variant", render("asking", prompt=prompt, notices=()))
        return self.round.html(say("variant.title"), aside("leave"), self._ending(self.round))
