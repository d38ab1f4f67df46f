"""A few exercises on one idea."""

from collections.abc import Sequence

from raiders_core.engine.fields import Fields
from raiders_core.text import languages
from raiders_core.tutor.exercises import Exercise, exercise_groups
from raiders_core.tutor.stars import MOST, lesson_ahead, rules_behind
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.attempts import AskedAttempt, PlayedAttempt
from raiders_widgets.screens.course.learner_screen import LearnerScreen
from raiders_widgets.screens.course.variants import Variant
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import Entries, digest
from raiders_widgets.screens.prompts import Button, Prompt, aside


class Exercises(LearnerScreen):
    def __init__(self, context: Context, group: Sequence[Exercise], name: str = "") -> None:
        """It is kept under `name`, or else under what it holds."""
        super().__init__(context)
        self._group = group
        self._stars = self._progress.stars()
        self._open(self._next_unsolved() or 0)
        self.keep(f"exercises-{name or digest([each.id for each in group])}")
        self._attempt.report("opened")

    @property
    def exercise(self) -> Exercise:
        return self._attempt.exercise

    def _next_unsolved(self, after: int = -1) -> int | None:
        order = [*range(after + 1, len(self._group)), *range(after)]
        return next((at for at in order if self._group[at].id not in self._stars), None)

    def _open(self, at: int) -> None:
        self._at, exercise = at, self._group[at]
        self._variant: Variant | None = None
        self._attempt = (PlayedAttempt if exercise.is_played else AskedAttempt)(exercise, self._learner)

    def entries(self) -> Entries:
        solved_in = languages.current() if self._attempt.stars and not self._variant else ""
        return {
            "exercise": self.exercise.id,
            "attempt": self._attempt.entries(),
            "solved_in": solved_in,
            "variant": self._variant and self._variant.entries(),
        }

    def restore(self, entries: Entries) -> None:
        self._stars = self._progress.stars()
        # Whoever comes back has done with a solved exercise, unless it is to read it in another language.
        if entries["solved_in"] == languages.current():
            self._open(self._next_unsolved() or 0)
        else:
            self._open([each.id for each in self._group].index(entries["exercise"]))
            self._play_through(entries)

    def _play_through(self, entries: Entries) -> None:
        self._attempt.play_through(entries["attempt"])
        self._variant = Variant.restored(self._learner, self.exercise.id, entries)

    @property
    def _may_improve(self) -> bool:
        return 0 < self._stars.get(self.exercise.id, 0) < MOST

    def _act(self, action: str) -> None:
        verb, _, at = action.partition(":")
        if verb == "exercise":
            self._attempt.leave()
            self._open(int(at))
            self._attempt.report("opened")
        elif verb == "variant" and self._may_improve:
            exercise = self.exercise
            self._variant = Variant.deal(self._learner, exercise.id, exercise.game, rules_behind(exercise))
        elif verb == "leave":
            self._variant = None
        elif self._variant:
            self._variant.click(action)
            if self._variant.is_won:
                self._stars[self.exercise.id] = MOST
                self._attempt.stars = self._attempt.stars and MOST
        else:
            self._try(action)

    def _try(self, action: str) -> None:
        best = max(self._attempt.stars, self._stars.get(self.exercise.id, 0))
        self._attempt.click(action)
        if self._attempt.stars > best:
            self._stars[self.exercise.id] = self._attempt.stars
            self._progress.award(self.exercise.id, self._attempt.stars)

    def _onward(self) -> Prompt:
        following = self._next_unsolved(self._at)
        if following is None and self._at + 1 < len(self._group):
            following = self._at + 1
        title = f"{'★' * self._attempt.stars} {self.exercise.moral}"
        improve = [aside("variant")] if self._may_improve else []
        why = say("variant.why-played" if self.exercise.is_played else "variant.why") if improve else ""
        if improve and (ahead := lesson_ahead(self.exercise)) and not ahead.is_done(self._stars):
            why += " " + say("variant.ahead", number=ahead.number)
        if following is None:
            return Prompt(title, why or say("exercise.all-done"), improve)
        onward = Button(f"exercise:{following}", say("button.onward"), main=True)
        return Prompt(title, why, [onward, *improve])

    def _lesson_html(self) -> str:
        if self._variant:
            return self._variant.html()
        header = render(
            "exercise",
            group=self._group,
            at=self._at,
            stars=self._stars,
            attempt=self._attempt,
            may_improve=self._may_improve,
        )
        return in_view(self.exercise.id, header + self._attempt.html(self._onward()))

    def _moment(self) -> object:
        return self._attempt.moment, self._variant and ("variant", self._variant.moment)

    def _spoken(self) -> str:
        if self._variant:
            return self._variant.spoken
        return self.exercise.moral if self._attempt.stars else self._attempt.spoken or self.exercise.goal


def exercises(context: Context, group: str) -> Exercises:
    """One of the course's groups of exercises."""
    groups = exercise_groups()
    group = Fields({"group": group}).word("group", groups, say("course.no-group"))
    return Exercises(context, groups[group], group)
