"""One learner's go at one exercise: clicks, hints in steps, and the stars earned."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Literal

from raiders_core.puzzles.solving import puzzle_of
from raiders_core.tutor.activity import Activity, Attempt, Kind
from raiders_core.tutor.exercises import Exercise, effort
from raiders_core.tutor.memory import How
from raiders_core.tutor.puzzle import Line, Puzzle, TooBig
from raiders_core.tutor.quizzes import question_of
from raiders_core.tutor.stars import Standing
from raiders_core.tutor.subjects import AnyGame
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.course.learner_screen import Learner
from raiders_widgets.screens.course.quiz import Quiz
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Button, Prompt, aside
from raiders_widgets.screens.table.match import OpenMatch
from raiders_widgets.screens.table.replay import Replay
from raiders_widgets.screens.table.tabletops import Still, report_refusal
from raiders_widgets.screens.table.trial import Trial


def _hint_button(label: str) -> Button:
    return aside(label)._replace(action="hint")


def _solved(exercise: Exercise, game: AnyGame) -> Line | None:
    try:
        return puzzle_of(exercise).solve(game)
    except TooBig:
        return None


class _Attempt:
    def __init__(self, exercise: Exercise, learner: Learner) -> None:
        self.exercise = exercise
        self._learner = learner
        self._hints = 0
        self.stars = 0
        self._standing = Standing(learner.progress, exercise.id)

    @property
    def attempt(self) -> Attempt:
        return self._standing.attempt

    @property
    def worth(self) -> int:
        return self.stars or self._standing.worth

    @property
    def _is_untried(self) -> bool:
        return self.attempt in ("first", "hinted")

    def leave(self) -> None:
        """The learner goes to another exercise, or opens this one anew."""

    def _record(self, rules: Sequence[str], correct: bool) -> None:
        how: How = "hinted" if correct and self.attempt != "first" else ""
        self._learner.progress.answer(map(self.exercise.subject.key, rules), correct, how)

    def _fail(self, setback: Attempt) -> None:
        """The first failure shows that the rule is not known. Later ones show nothing more."""
        if self._is_untried:
            self._record(self.exercise.rules[:1], False)
        self._standing.set_back(setback)

    def report(self, kind: Kind, answer: str = "") -> None:
        exercise = self.exercise
        rule = "".join(exercise.rules[:1])
        attempt = "" if kind in ("opened", "hint") else self.attempt
        self._learner.report(Activity(kind, exercise.id, exercise.game, rule, answer, self.stars, attempt))


class AskedAttempt(_Attempt):
    checklist: Sequence[tuple[bool, str]] = ()

    def __init__(self, exercise: Exercise, learner: Learner) -> None:
        super().__init__(exercise, learner)
        self._quiz = Quiz(question_of(exercise), exercise.game, links_back=False)
        self._is_hint_shown = False
        self.foresight = exercise.foresight(exercise.start()) if exercise.position else []

    @property
    def moment(self) -> object:
        return self, self._quiz.tries, self._hints

    @property
    def _notices(self) -> list[Notice]:
        return [Notice(self.exercise.hint, "tip")] if self._is_hint_shown else self._quiz.feedback()

    @property
    def spoken(self) -> str:
        return self._quiz.about_card or " ".join(notice.text for notice in self._notices)

    def entries(self) -> Entries:
        return {
            "answers": self._quiz.answers,
            "hints": self._hints,
            "is_hint_shown": self._is_hint_shown,
            "setbacks": sorted(self._standing.setbacks),
            **({"stars": self.stars} if self.stars else {}),
        }

    def play_through(self, entries: Entries) -> None:
        for number in entries["answers"]:
            self._quiz.choose(number)
        self._hints, self._is_hint_shown = int(entries["hints"]), bool(entries["is_hint_shown"])
        # Older releases kept no setbacks.
        implied = {
            "hinted": self._hints,
            "again": self._quiz.tries > self._quiz.is_solved,
            "shown": self._hints > 1 or (self._tells_answer and self._quiz.tries > self._quiz.is_solved),
        }
        self._standing.setbacks = set(entries.get("setbacks", filter(implied.get, implied)))
        self.stars = int(entries.get("stars", self._standing.worth)) if self._quiz.is_solved else 0

    @property
    def _tells_answer(self) -> bool:
        """A wrong prediction is answered with what did happen."""
        return self.exercise.kind in ("predict", "count")

    def click(self, action: str) -> None:
        verb, _, number = action.partition(":")
        quiz = self._quiz
        quiz.read(action)
        if quiz.is_solved or verb not in ("hint", "answer"):
            return
        self._standing.look_again()
        self._is_hint_shown = verb == "hint" and not self._hints
        if verb == "hint":
            self._hint()
        else:
            self._choose(int(number))

    def _hint(self) -> None:
        self._hints += 1
        self.report("hint")
        if self._hints == 1:
            self._standing.set_back("hinted")
            return
        self._fail("shown")
        number = self._quiz.question.options.index(self._quiz.question.answer)
        self._quiz.choose(number)
        self._solve(number)

    def _choose(self, number: int) -> None:
        correct = self._quiz.choose(number).correct
        self.report("right" if correct else "wrong", str(number))
        if not correct:
            self._fail("shown" if self._tells_answer else "again")
            self._standing.rule_out(number, len(self._quiz.question.options))
            return
        if self._is_untried:
            self._record(self.exercise.rules[:1], True)
        self._solve(number)

    def _solve(self, number: int) -> None:
        self.stars = self._standing.worth
        self.report("solved", str(number))

    def html(self, onward: Prompt) -> str:
        hint = _hint_button("hint-answer" if self._hints else "hint")
        return self._quiz.html(onward if self.stars else self._quiz.asking([hint]), self._notices)


class _PuzzleMatch(OpenMatch):
    is_puzzle = True

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        super().__init__(puzzle.exercise.start())

    @property
    def viewer(self) -> int:
        return 0

    def view(self) -> Any:
        view = super().view()
        return view if self._puzzle.status(self.game) == "open" else replace(view, moves=())

    def _is_automatic(self, seat: int) -> bool:
        return seat != 0

    def _automatic_move(self) -> str | None:
        return self._puzzle.opponent_move(self.game)


class PlayedAttempt(_Attempt):
    def __init__(self, exercise: Exercise, learner: Learner) -> None:
        super().__init__(exercise, learner)
        self._puzzle = puzzle_of(exercise)
        self._broken: set[str] = set()
        self._begin()

    def _begin(self) -> None:
        self._trial = Trial(_PuzzleMatch(self._puzzle))
        self._board = self._trial.board
        self._game = self._board.match.game
        self._aftermath = lru_cache(maxsize=1)(lambda version: self._puzzle.aftermath(self._game))
        self._replay: Replay | None = None
        self._told: Literal["", "idea", "move", "solution"] = ""
        self._line: Line = ()
        """What the latest hint told, and the way to the goal that it found."""

    def entries(self) -> Entries:
        return {
            **self._trial.entries(),
            "hints": self._hints,
            "told": self._told,
            "has_notice": self._board.notice is not None,
            "line": self._line,
            "watched": len(self._replay.game.decisions) if self._replay else 0,
            "setbacks": sorted(self._standing.setbacks),
            "broken": sorted(self._broken),
            "stars": self.stars,
        }

    def play_through(self, entries: Entries) -> None:
        self._trial.play_through(entries)
        self._hints, self._told, self._line = int(entries["hints"]), entries["told"], tuple(entries["line"])
        self._broken = set(entries["broken"])
        # Older releases kept no setbacks.
        implied = {"hinted": self._hints, "shown": entries.get("shown")}
        self._standing.setbacks = set(entries.get("setbacks", filter(implied.get, implied)))
        self.stars = int(entries["stars"]) if self._puzzle.status(self._game) == "solved" else 0
        if not entries["has_notice"]:
            self._board.notice = None
        if self._told == "solution":
            self._show_solution(entries["watched"])

    @property
    def checklist(self) -> Sequence[tuple[bool, str]]:
        game = self._replay.game if self._replay else self._game
        return [(want.is_met(game), want.report(game)) for want in self.exercise.wants]

    @property
    def foresight(self) -> list[str]:
        game = self._replay.game if self._replay else self._game
        return self._puzzle.foresight(game) if self._puzzle.status(game) == "open" else []

    @property
    def result(self) -> str:
        return "" if self._puzzle.status(self._game) == "open" else self._puzzle.result(self._game)

    @property
    def moment(self) -> object:
        return (self._replay or self._board).moment, self._hints

    @property
    def spoken(self) -> str:
        return (self._replay or self._board).spoken

    @property
    def is_begun(self) -> bool:
        return any(self._board.match.own_decisions())

    def leave(self) -> None:
        # Otherwise a line could be tried, and dropped just before it fails.
        if not self.stars and self.is_begun:
            self._standing.set_back("again")

    def click(self, action: str) -> None:
        if action in ("retry", "try"):
            self.leave()
            self._begin()
        elif self._replay:
            self._replay.click(action)
        elif action == "hint" and not self.stars:
            self._learner.answer(partial(_solved, self.exercise, self._game.copy()), self._hint)
        elif not self.stars:
            self._play(action)

    @property
    def made(self) -> list[str]:
        return [each.move for each in self._game.decisions if each.seat == 0]

    def _play(self, action: str) -> None:
        has_moved = self._trial.click(action)
        report_refusal(self._board, self._learner.report, self.exercise.id)
        # Any other rule may not have been taught yet.
        if (rule := self._board.broken) in self.exercise.rules and rule not in self._broken:
            self._broken.add(rule)
            self._record([rule], False)
            self._standing.set_back("again")
        if not has_moved:
            return
        self._told = ""
        if action == "undo":
            self._standing.set_back("again")
        elif (status := self._puzzle.status(self._game)) != "open":
            self._end(status == "solved")

    def _end(self, is_solved: bool) -> None:
        standing = self._standing
        standing.look_again()
        if is_solved:
            self.stars = min(standing.worth, 3 if self._puzzle.is_within_par(self._game) else 2)
        self.report("solved" if is_solved else "missed", "; ".join(self.made))
        if not is_solved:
            self._fail("again")
        elif self.attempt != "shown" and not standing.earned:
            self._record(self.exercise.rules, True)

    def _hint(self, line: Line | None) -> None:
        """First the idea, then the move from wherever the learner stands, then the rest played out."""
        self._hints += 1
        self.report("hint")
        self._board.notice, self._line = None, line or ()
        self._told = "idea" if self._hints == 1 else "solution" if self._told == "move" else "move"
        # The move that reaches the goal gives the answer away, as the solution does.
        if self._told == "solution" or (self._told == "move" and line and effort(line[1:]) == 0):
            self._fail("shown")
        else:
            self._standing.set_back("hinted")
        if self._told == "solution":
            self._show_solution(len(self._game.decisions) if line else 0)

    def _show_solution(self, step: int) -> None:
        solved = self._puzzle.played_out((*self.made, *self._line) if self._line else self.exercise.solution)
        moves = [each.move for each in solved.decisions]
        self._replay = Replay(solved.first_position(), moves, may_take_over=False, seat=0)
        for _ in moves[:step]:
            self._replay.click("next")

    def _tips(self) -> list[Notice]:
        words = [self.exercise.hint] if self._told == "idea" else []
        if self._told and not self._line:
            words.append(say("exercise.stuck"))
        elif self._told == "move":
            words.append(self.exercise.subject.move_text(self._board.view, self._line[0]))
        return [Notice(" ".join(words), "tip")] if words else []

    def html(self, onward: Prompt) -> str:
        if self._replay:
            return self._replay.html([aside("try")])
        if self.stars:
            return self._board.html(asking=onward)
        hint = _hint_button(
            "hint-solution" if self._told == "move" else "hint-move" if self._hints else "hint"
        )
        buttons = [hint, *([aside("undo")] if self.is_begun else [])]
        if self._puzzle.status(self._game) == "missed":
            return self._missed_html(buttons)
        return self._board.html(buttons, notices=self._tips())

    def _missed_html(self, buttons: Sequence[Button]) -> str:
        later, retry = self._aftermath(self._board.match.version), aside("retry", main=True)
        detail = say("exercise.answered" if later else "exercise.missed-detail")
        prompt = Prompt(say("exercise.missed"), f"{self.result} {detail}".strip(), [retry])
        if later is None:
            return self._board.html(buttons, asking=prompt, notices=self._tips())
        match, prompt = self._board.match, prompt._replace(buttons=[*buttons, retry])
        self._board.spoken = " ".join([*(tip.text for tip in self._tips()), *prompt[:2]])
        return Still.beside(match, later, match.marked_from, prompt, self._tips()).html()
