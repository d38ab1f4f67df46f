"""Drills without end, and the exam."""

import json
import math
from collections.abc import Iterable
from typing import NamedTuple

from raiders_core import wasteland
from raiders_core.engine.chance import Chance, fresh_seed
from raiders_core.engine.fields import Fields
from raiders_core.tutor import drills as drilling
from raiders_core.tutor.course import lesson_teaching
from raiders_widgets.course.learner_panel import LearnerPanel
from raiders_widgets.course.quiz import Quiz
from raiders_widgets.drawing import render
from raiders_widgets.messages import say
from raiders_widgets.wasteland.prompts import Button, Prompt

_SEEDS = 1 << 53


class Drills(LearnerPanel):
    def __init__(self, rules: list[str], seed: int) -> None:
        super().__init__()
        self._rules = rules
        self._chance = Chance(seed)
        self._right = self._count = 0
        self._ask(None)
        self._redraw()

    def _ask(self, last: str | None) -> None:
        rule = drilling.next_rule(
            self._progress.mastery(), self._chance.below(_SEEDS), among=self._rules, last=last
        )
        self.quiz = Quiz(drilling.question(rule, self._chance.below(_SEEDS)))

    def _act(self, action: str) -> None:
        verb, _, number = action.partition(":")
        if verb == "onward":
            self._ask(self.quiz.question.rule)
        elif verb == "answer" and not self.quiz.chosen:
            correct = self.quiz.choose(number).correct
            self._right, self._count = self._right + correct, self._count + 1
            self._progress.answer([self.quiz.question.rule], correct)

    def _lesson_html(self) -> str:
        quiz = self.quiz
        tally = say("drill.tally", right=self._right, count=self._count) if self._count else ""
        header = render("question", label=say("drill.title"), aside=tally, prompt=quiz.question.prompt)
        answer = say("drill.answer", answer=quiz.question.answer.text)
        onward = Prompt(answer, "", [Button("onward", say("button.onward"), main=True)])
        return header + quiz.html(onward if quiz.chosen else quiz.asking(), quiz.feedback())

    def _moment(self) -> object:
        return self.quiz, self._count

    def _spoken(self) -> str:
        return " ".join(notice.text for notice in self.quiz.feedback()) or self.quiz.question.prompt


class Marked(NamedTuple):
    rule: str
    correct: bool
    prompt: str
    answer: str
    why: str


class Exam(LearnerPanel):
    """The paper's seed and the marks so far are kept as a note, so that a reload loses nothing."""

    def __init__(self, seed: int | None) -> None:
        super().__init__()
        self._next_seed = seed
        kept = self._progress.notes().get("exam")
        self.is_begun = kept is not None
        paper = json.loads(kept or "[0, []]")
        self._seed: int = paper[0]
        self._marks = [Marked(*mark) for mark in paper[1]]
        self.questions = drilling.exam(self._seed)
        self._redraw()

    @property
    def _pass_mark(self) -> int:
        return math.ceil(drilling.PASS_MARK * len(self.questions) - 1e-9)

    @property
    def _is_over(self) -> bool:
        return len(self._marks) >= len(self.questions)

    def _act(self, action: str) -> None:
        verb, _, number = action.partition(":")
        if verb == "begin":
            self._seed = fresh_seed() if self._next_seed is None else self._next_seed
            self._next_seed, self._marks, self.is_begun = None, [], True
            self.questions = drilling.exam(self._seed)
        elif verb == "answer" and self.is_begun and not self._is_over:
            question = self.questions[len(self._marks)]
            option = question.options[int(number)]
            self._marks.append(
                Marked(question.rule, option.correct, question.prompt, option.text, option.why)
            )
            self._progress.answer([question.rule], option.correct)
        else:
            return
        self._progress.note("exam", json.dumps([self._seed, self._marks]))
        wrong = sum(not mark.correct for mark in self._marks)
        if self._is_over and len(self._marks) - wrong >= self._pass_mark:
            self._progress.award("exam", max(1, 3 - (wrong + 1) // 2))

    def _lesson_html(self) -> str:
        count = len(self.questions)
        if self.is_begun and not self._is_over:
            quiz, number = (
                Quiz(self.questions[len(self._marks)]),
                say("exam.number", number=len(self._marks) + 1, count=count),
            )
            return render(
                "question", label=say("exam.title"), aside=number, prompt=quiz.question.prompt
            ) + quiz.html(quiz.asking())
        return render(
            "exam",
            marks=sorted(self._marks, key=lambda mark: mark.correct),
            right=sum(mark.correct for mark in self._marks),
            count=count,
            pass_mark=self._pass_mark,
            rulebook=wasteland.RULEBOOK,
            lesson_teaching=lesson_teaching,
        )

    def _moment(self) -> object:
        return self._seed, len(self._marks)


def drills(rules: Iterable[str] | None = None, *, seed: int | None = None) -> Drills:
    """Fresh questions on these rules, or on all of them. Those that you got wrong come back most."""
    chosen = Fields({"rules": list(rules or drilling.RULES)}).words(
        "rules", drilling.RULES, say("drill.rule")
    )
    return Drills(chosen, fresh_seed() if seed is None else seed)


def exam(*, seed: int | None = None) -> Exam:
    """An exam, marked by rule."""
    return Exam(seed)
