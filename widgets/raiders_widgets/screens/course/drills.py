"""Drills without end, and the exam."""

import json
import math
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from raiders_core.engine.chance import Chance, fresh_seed
from raiders_core.engine.fields import Fields
from raiders_core.games import FIRST
from raiders_core.text import languages
from raiders_core.tutor import drills as drilling
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.questions import Question
from raiders_core.tutor.subjects import Subject, subject_of
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.learner_screen import LearnerScreen
from raiders_widgets.screens.course.quiz import Quiz, revisit
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import Entries, digest
from raiders_widgets.screens.prompts import Button, Prompt

_SEEDS = 1 << 53


class _Asking(LearnerScreen):
    def __init__(self, context: Context, subject: Subject, name: str) -> None:
        super().__init__(context)
        self._name = name
        self._subject = subject
        self._game = subject.game

    def _record(self, rule: str, correct: bool) -> None:
        self._learner.answered(self._name, self._game, rule, correct)


class Drills(_Asking):
    def __init__(self, context: Context, subject: Subject, rules: list[str], seed: int) -> None:
        super().__init__(context, subject, "drill")
        self._rules = rules
        self._chance = Chance(seed)
        self._right = self._count = 0
        self._ask(None)

    def _ask(self, last: str | None) -> None:
        rule = drilling.next_rule(
            self._progress.mastery(),
            self._chance.below(_SEEDS),
            among=self._rules,
            last=last,
            game=self._game,
        )
        self._pose(rule, self._chance.below(_SEEDS))

    def _pose(self, rule: str, seed: int) -> None:
        self._posed = rule, seed
        self.quiz = Quiz(drilling.question(rule, seed, self._game), self._game)

    def entries(self) -> Entries:
        return {
            "chance": [self._chance.seed, self._chance.draws],
            "question": self._posed,
            "answers": self.quiz.answers,
            "tally": [self._right, self._count],
        }

    def restore(self, entries: Entries) -> None:
        seed, draws = map(int, entries["chance"])
        self._chance = Chance(seed, draws)
        self._right, self._count = map(int, entries["tally"])
        self._pose(*entries["question"])
        for number in entries["answers"]:
            self.quiz.choose(number)

    def _act(self, action: str) -> None:
        verb, _, number = action.partition(":")
        self.quiz.read(action)
        if verb == "onward":
            self._ask(self.quiz.question.rule)
        elif verb == "answer" and not self.quiz.chosen:
            correct = self.quiz.choose(number).correct
            self._right, self._count = self._right + correct, self._count + 1
            self._record(self.quiz.question.rule, correct)

    def _lesson_html(self) -> str:
        quiz = self.quiz
        tally = say("drill.tally", right=self._right, count=self._count) if self._count else ""
        header = render("question", label=say("drill.title"), aside=tally, prompt=quiz.question.prompt)
        answer = say("drill.answer", answer=quiz.question.answer.text)
        onward = Prompt(answer, "", [Button("onward", say("button.onward"), main=True)])
        table = quiz.html(onward if quiz.chosen else quiz.asking(), quiz.feedback())
        return in_view(f"question {self._posed[1]}", header + table)

    def _moment(self) -> object:
        return self.quiz, self._count

    def _spoken(self) -> str:
        return (
            self.quiz.about_card
            or " ".join(notice.text for notice in self.quiz.feedback())
            or self.quiz.question.prompt
        )


class Marked(NamedTuple):
    rule: str
    correct: bool
    prompt: str
    answer: str
    why: str
    option: int | None = None

    def reworded(self, question: Question) -> "Marked":
        """In the current language, unless a later release asks something else in its place."""
        options = question.options
        if self.option is None or question.rule != self.rule or self.option >= len(options):
            return self
        option = options[self.option]
        fresh = self._replace(prompt=question.prompt, answer=option.text, why=option.why)
        return fresh if option.correct == self.correct else self


class Exam(_Asking):
    """The paper's seed and the marks so far are a note in the progress file, as safe as the stars."""

    def __init__(self, context: Context, subject: Subject, seed: int | None) -> None:
        super().__init__(context, subject, "exam")
        self._key = subject.key("exam")
        self._next_seed = seed
        self._note = ""
        self._quiz: Quiz | None = None
        self.is_begun = False
        self._seed = 0
        self._marks: list[Marked] = []
        self.questions: list[Question] = []
        self._catch_up()
        self.questions = self.questions or drilling.exam(self._seed, game=self._game)

    def _catch_up(self) -> None:
        note = self._progress.notes().get(self._key, self._note)
        if note == self._note:
            return
        with suppress(ValueError, TypeError):
            seed, marks = json.loads(note)
            questions = drilling.exam(seed, game=self._game)
            self._marks = self._reworded([Marked(*mark) for mark in marks], seed, questions)
            self._note, self._seed, self.questions, self.is_begun = note, seed, questions, True

    def _reworded(self, marks: list[Marked], seed: int, questions: list[Question]) -> list[Marked]:
        """An earlier release set another paper for this seed, and its marks stay as they were written."""
        prompts = {question.prompt for question in questions}
        if not all(mark.prompt in prompts for mark in marks):
            for code in languages.LANGUAGES.keys() - {languages.current()}:
                with languages.speaking(code):
                    prompts |= {question.prompt for question in drilling.exam(seed, game=self._game)}
        return [
            mark.reworded(asked) if mark.prompt in prompts else mark
            for mark, asked in zip(marks, questions, strict=False)
        ]

    @property
    def _pass_mark(self) -> int:
        return math.ceil(drilling.PASS_MARK * len(self.questions) - 1e-9)

    @property
    def _is_over(self) -> bool:
        return len(self._marks) >= len(self.questions)

    def _open_quiz(self) -> Quiz | None:
        if not self.is_begun or self._is_over:
            return None
        question = self.questions[len(self._marks)]
        if self._quiz is None or self._quiz.question is not question:
            self._quiz = Quiz(question, self._game)
        return self._quiz

    def _act(self, action: str) -> None:
        verb, _, number = action.partition(":")
        if quiz := self._open_quiz():
            quiz.read(action)
        if verb == "begin":
            self._seed = fresh_seed() if self._next_seed is None else self._next_seed
            self._next_seed, self._marks, self.is_begun = None, [], True
            self.questions = drilling.exam(self._seed, game=self._game)
        elif verb == "answer" and quiz:
            question = quiz.question
            option = question.options[int(number)]
            self._marks.append(
                Marked(question.rule, option.correct, question.prompt, option.text, option.why, int(number))
            )
            self._record(question.rule, option.correct)
        else:
            return
        self._note = json.dumps([self._seed, self._marks])
        self._progress.note(self._key, self._note)
        wrong = sum(not mark.correct for mark in self._marks)
        if self._is_over and len(self._marks) - wrong >= self._pass_mark:
            stars = max(1, 3 - (wrong + 1) // 2)
            self._progress.award(self._key, stars)
            self.context.report(Activity("solved", self._key, self._game, stars=stars, attempt="first"))

    def _lesson_html(self) -> str:
        count = len(self.questions)
        if quiz := self._open_quiz():
            number = say("exam.number", number=len(self._marks) + 1, count=count)
            header = render("question", label=say("exam.title"), aside=number, prompt=quiz.question.prompt)
            return in_view(number, header + quiz.html(quiz.asking()))
        return render(
            "exam",
            marks=sorted(self._marks, key=lambda mark: mark.correct),
            right=sum(mark.correct for mark in self._marks),
            count=count,
            pass_mark=self._pass_mark,
            rulebook=self._subject.rulebook,
            revisit=partial(revisit, game=self._game),
        )

    def _moment(self) -> object:
        return self.is_begun, self._seed, len(self._marks)


def drills(
    context: Context, rules: Iterable[str] | None = None, *, seed: int | None = None, game: str = FIRST
) -> Drills:
    """Fresh questions on these rules, or on all of them. Those that you got wrong come back most."""
    subject = subject_of(game)
    chosen = Fields({"rules": list(rules or subject.drilled_rules)}).words(
        "rules", subject.drilled_rules, say("drill.rule")
    )
    screen = Drills(context, subject, chosen, fresh_seed() if seed is None else seed)
    name = f"drills-{digest([subject.game, chosen if rules else None, seed])}"
    return screen.keep(name, is_dealt=seed is None, is_given=seed is not None)


def exam(context: Context, *, seed: int | None = None, game: str = FIRST) -> Exam:
    """An exam, marked by rule."""
    return Exam(context, subject_of(game), seed)
