"""A mined puzzle as an exercise, which its own problem judges, solves and answers."""

from contextlib import suppress
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.puzzles.mined import Mined, goal_of
from raiders_core.puzzles.problems import Aim, problem_at, setter_of
from raiders_core.text.catalogue import quoted, say
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.puzzle import MOST_POSITIONS, Line, Puzzle, TooBig
from raiders_core.tutor.subjects import AnyGame

_POSITIONS_TO_REPLY = 3_000
"""A reply is awaited within a click."""
_LONGEST_ANSWER = 300


def exercise_of(puzzle: Mined) -> Exercise:
    """Raises BadInput for a puzzle from a file that doesn't hold together."""
    try:
        problem = problem_at(puzzle.position, puzzle.aim)
    except ValueError:
        problem = None
    if not problem or not problem.is_solved_by(puzzle.solution):
        raise BadInput(say("puzzles.unsound", id=quoted(puzzle.id)))
    words, theme = setter_of(puzzle.game).say, puzzle.themes[0]
    data = {"aim": list(puzzle.aim), "line": puzzle.solution, "solution": problem.own_moves(puzzle.solution)}
    texts = words(f"theme-hint.{theme}"), words(f"theme-moral.{theme}")
    return Exercise(goal_of(puzzle.id), "own", "goal", problem.goal(), (), *texts, puzzle.position, data)


def _made(game: AnyGame) -> Line:
    return tuple(decision.move for decision in game.decisions)


class _MinedPuzzle(Puzzle):
    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise)
        assert exercise.position
        self._problem = problem_at(exercise.position, Aim(*exercise.data["aim"]))
        self._proved: Line = tuple(exercise.data["line"])
        self._latest: tuple[Line, Any] = (), self._problem.start

    def _after(self, made: Line) -> Any:
        if made != self._latest[0]:
            self._latest = made, self._problem.after(made)
        return self._latest[1]

    def status(self, game: AnyGame) -> str:
        is_solved = self._problem.is_solved(self._after(_made(game)))
        return "open" if is_solved is None else "solved" if is_solved else "missed"

    def _rest_of_proof(self, made: Line) -> Line | None:
        return self._proved[len(made) :] if self._proved[: len(made)] == made else None

    def _reply(self, game: AnyGame) -> str:
        if rest := self._rest_of_proof(made := _made(game)):
            return rest[0]
        with suppress(TooBig):
            move = self._problem.proof(self._after(made), _POSITIONS_TO_REPLY).stubborn_reply()[0]
            # The search sees a rival's hidden cards as blanks, and may have picked one.
            if not game.why_not(move):
                return str(move)
        return str(game.rules.heuristic(game.view(game.to_move)))

    def _way_on(self, made: Line) -> Line | None:
        if rest := self._rest_of_proof(made):
            return rest
        state = self._after(made)
        line = self._problem.proof(state, MOST_POSITIONS).finding().line
        return line and self._problem.written(state, line)

    def solve(self, game: AnyGame) -> Line | None:
        """It is found afresh after each reply, so that it fits the replies that the table will make."""
        game, own = game.copy(), list[str]()
        line: Line | None = ()
        while (status := self.status(game)) == "open":
            if game.to_move != 0:
                game.play(self._reply(game))
                line = ()
            elif line := line or self._way_on(_made(game)):
                own.append(line[0])
                game.play(line[0])
                line = line[1:]
            else:
                return None
        return tuple(own) if status == "solved" else None

    def is_within_par(self, game: AnyGame) -> bool:
        """Any line that is as good counts in full."""
        return True

    def foresight(self, game: AnyGame) -> list[str]:
        return self._problem.foresight(self._after(_made(game)))

    def result(self, game: AnyGame) -> str:
        return self._problem.result(self._after(_made(game)))

    def aftermath(self, game: AnyGame) -> AnyGame | None:
        later = game.copy()
        for _ in range(_LONGEST_ANSWER):
            if not (move := self._problem.answer(later)):
                break
            later.play(move)
        return later if len(later.log) > len(game.log) else None


def puzzle_of(exercise: Exercise) -> Puzzle:
    """The judge of any exercise that is played on the table."""
    return _MinedPuzzle(exercise) if "aim" in exercise.data else Puzzle(exercise)
