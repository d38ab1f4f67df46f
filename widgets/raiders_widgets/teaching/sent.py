"""The teacher's latest exercise, on a learner's screen."""

from contextlib import suppress
from dataclasses import replace

from raiders_core.classes import Assignment, ClassRecords
from raiders_core.text.catalogue import reason
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.quizzes import question_of
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.exercises import Exercises
from raiders_widgets.screens.course.quiz import Quiz
from raiders_widgets.screens.drawing import render
from raiders_widgets.screens.jobs import Failure
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Prompt

_BALLOT = "ballot"


class SentExercise(Exercises):
    def __init__(self, context: Context, exercise: Exercise, sending: int) -> None:
        self._sending = sending
        super().__init__(context, [exercise])

    def entries(self) -> Entries:
        return {**super().entries(), "sending": self._sending}

    def restore(self, entries: Entries) -> None:
        """It stays solved until it is sent again."""
        self._stars = self._progress.stars()
        self._open(0)
        if entries.get("sending", self._sending) == self._sending:
            self._play_through(entries)

    def _onward(self) -> Prompt:
        onward = super()._onward()
        return onward._replace(detail=f"{say('sent.done')} {onward.detail if self._may_improve else ''}")


def count_ballot(context: Context, records: ClassRecords) -> None:
    """Once its vote is over, a ballot is played as an answer, and so reaches the learner's own progress."""
    box = context.store.kept(_BALLOT)
    match box.news():
        case {"sending": int(sending), "option": int(option)}:
            since = records.assignments(after=sending - 1)
            # The same question may have been put again, with its answer still unknown.
            if since and since[-1].subject == since[0].subject and records.vote == (since[-1].number, False):
                return
            if since and (exercise := since[0].exercise()):
                # The class's records have had it since it was cast.
                screen = SentExercise(replace(context, report=lambda activity: None), exercise, sending)
                if not screen.entries()["attempt"]["answers"]:
                    screen.click(f"answer:{option}")
            with suppress(OSError):
                box.write({})


class Vote(SentExercise):
    """Until the reveal only the teacher's records judge the answer, since stars would give it away."""

    is_live = True

    def __init__(self, context: Context, exercise: Exercise, sending: int, records: ClassRecords) -> None:
        self._records = records
        self._sealed = Quiz(question_of(exercise), exercise.game)
        self._box = context.store.kept(_BALLOT)
        self._ballot: int | None = None
        match self._box.news():
            case {"sending": cast, "option": int(option)} if cast == sending:
                self._ballot = option
        self._is_sealed = True
        super().__init__(context, exercise, sending)
        self.refresh()

    def refresh(self) -> None:
        if self._is_sealed and self._records.vote == (self._sending, True):
            with self.changing():
                self._is_sealed = False
                count_ballot(self.context, self._records)
                self._catch_up()

    def _choice(self) -> str:
        return "" if self._ballot is None else self._sealed.question.options[self._ballot].text

    def _cast(self, option: int) -> None:
        exercise, attempt = self.exercise, self._attempt
        is_right = self._sealed.question.options[option].correct
        self._ballot = option
        attempt.report("right" if is_right else "wrong", str(option))
        if is_right:
            facts = exercise.id, exercise.game, "".join(exercise.rules[:1]), str(option)
            self.context.report(Activity("solved", *facts, attempt.worth, attempt.attempt))
        try:
            self._box.write({"sending": self._sending, "option": option})
        except OSError as error:
            self._failure = Failure("input", say("screen.unkept", reason=reason(error)))

    def _prompt(self) -> Prompt:
        if choice := self._choice():
            return Prompt(say("sent.voted", answer=choice), say("sent.wait"))
        return self._sealed.asking()._replace(title=say("sent.vote"))

    def _act(self, action: str) -> None:
        verb, _, option = action.partition(":")
        if not self._is_sealed:
            super()._act(action)
            return
        self._sealed.read(action)
        if verb == "answer" and self._ballot is None:
            self._cast(int(option))

    def _lesson_html(self) -> str:
        if not self._is_sealed:
            return super()._lesson_html()
        header = render("question", label=say("sent.label"), aside="", prompt=self.exercise.goal)
        return header + self._sealed.html(self._prompt())

    def _spoken(self) -> str:
        if not self._is_sealed:
            return super()._spoken()
        return self._sealed.about_card or (
            " ".join(self._prompt()[:2]) if self._choice() else self.exercise.goal
        )


def sent_screen(context: Context, records: ClassRecords, sent: Assignment, exercise: Exercise) -> Exercises:
    if records.vote.number == sent.number:
        return Vote(context, exercise, sent.number, records)
    return SentExercise(context, exercise, sent.number)
