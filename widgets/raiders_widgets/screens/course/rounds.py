"""A short round of fresh questions, each answered once."""

from collections.abc import Sequence

from raiders_core.tutor.drills.schedule import Posed
from raiders_widgets.messages import say
from raiders_widgets.screens.course.learner_screen import Learner
from raiders_widgets.screens.course.quiz import Quiz
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Button, Prompt


class Round:
    def __init__(self, learner: Learner, posed: Sequence[Posed], marks: Sequence[bool] = ()) -> None:
        self._learner = learner
        self.posed = list(posed)
        self.marks = list(marks)
        """Whether each answer so far was right."""
        self._open(len(marks))

    def _open(self, at: int) -> None:
        self.at = at
        """The question on show, or just past the last."""
        posed = self.posed[min(at, len(self.posed) - 1)]
        self.quiz = Quiz(posed.question(), posed.game)

    @classmethod
    def restored(cls, learner: Learner, entries: Entries) -> "Round":
        restored = cls(learner, [Posed(*each) for each in entries["posed"]], entries["marks"])
        if entries["answers"]:
            restored._open(len(restored.marks) - 1)
            restored.quiz.choose(entries["answers"][0])
        return restored

    def entries(self) -> Entries:
        return {"posed": list(self.posed), "marks": list(self.marks), "answers": self.quiz.answers}

    @property
    def is_over(self) -> bool:
        return self.at >= len(self.posed)

    @property
    def moment(self) -> object:
        return self.posed[0], self.at, len(self.marks)

    @property
    def spoken(self) -> str:
        quiz = self.quiz
        return quiz.about_card or " ".join(notice.text for notice in quiz.feedback()) or quiz.question.prompt

    def click(self, action: str) -> bool | None:
        """Returns whether the answer was right, if the click gave one."""
        verb, _, number = action.partition(":")
        if self.is_over:
            return None
        self.quiz.read(action)
        if verb == "onward" and self.quiz.chosen:
            self._open(self.at + 1)
        elif verb == "answer" and not self.quiz.chosen:
            self.marks.append(correct := self.quiz.choose(number).correct)
            game, rule, _ = self.posed[self.at]
            self._learner.answered("drill", game, rule, correct)
            return correct
        return None

    def html(self, title: str, leave: Button, ending: Prompt | None = None) -> str:
        """`ending` takes the place of the way on to the next question."""
        quiz = self.quiz
        number = say("exam.number", number=self.at + 1, count=len(self.posed))
        header = render("round", title=title, number=number, round=self)
        onward = Prompt(
            say("drill.answer", answer=quiz.question.answer.text),
            "",
            [Button("onward", say("button.onward"), main=True), leave],
        )
        prompt = (ending or onward) if quiz.chosen else quiz.asking([leave])
        return in_view(f"question {self.posed[self.at].seed}", header + quiz.html(prompt, quiz.feedback()))
