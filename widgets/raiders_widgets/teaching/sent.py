"""The teacher's latest exercise, on a learner's screen."""

from raiders_core.classes import Assignment, ClassRecords
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.quizzes import question_of
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.exercises import Exercises
from raiders_widgets.screens.course.quiz import Quiz
from raiders_widgets.screens.drawing import render
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Prompt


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


class Vote(SentExercise):
    """The first answer is recorded like any other, but nothing tells if it was right until the reveal."""

    is_live = True

    def __init__(self, context: Context, exercise: Exercise, sending: int, records: ClassRecords) -> None:
        self._records = records
        self._sealed = Quiz(question_of(exercise), exercise.game)
        super().__init__(context, exercise, sending)

    @property
    def _is_sealed(self) -> bool:
        return self._records.vote == (self._sending, False)

    def _news(self) -> object:
        return self._is_sealed

    def _choice(self) -> str:
        answers = self._attempt.entries()["answers"]
        return self._sealed.question.options[answers[0]].text if answers else ""

    def _prompt(self) -> Prompt:
        if choice := self._choice():
            return Prompt(say("sent.voted", answer=choice), say("sent.wait"))
        return self._sealed.asking()._replace(title=say("sent.vote"))

    def _act(self, action: str) -> None:
        if self._is_sealed:
            self._sealed.read(action)
        if not self._is_sealed or (action.startswith("answer:") and not self._choice()):
            super()._act(action)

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
