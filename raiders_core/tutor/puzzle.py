"""An exercise that is played on the table: judging it, solving it, and playing its opponents."""

from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse, product
from typing import Any

from raiders_core.engine.game import Game
from raiders_core.tutor.exercises import Exercise, effort

AnyGame = Game[Any, Any, Any]
Line = tuple[str, ...]


def whole_moves(game: AnyGame) -> list[str]:
    """The legal moves, with each squad as one `send` in place of its steps."""
    view = game.view(game.to_move)
    moves = [str(move) for move in view.moves if move.verb != "target"]
    if targets := [move.number for move in view.moves if move.verb == "target"]:
        counts = Counter(view.players[view.turn].base)
        sizes = sorted(product(*(range(count + 1) for count in counts.values())), key=sum)
        squads = [" ".join(Counter(dict(zip(counts, size, strict=True))).elements()) for size in sizes]
        moves += filterfalse(
            game.why_not, (f"send {number}: {squad}" for number in targets for squad in squads)
        )
    return moves


class Puzzle:
    """The learner is the first player listed. Opponents make whichever move spoils the goal, if one does."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._wants = exercise.wants
        self._hours = exercise.data.get("hours", 1)
        self._only_at_end = exercise.data.get("at_end", self._hours > 1 or exercise.kind == "defend")
        self._solved: dict[str, Line | None] = {}

    def _hours_ended(self, game: AnyGame) -> int:
        return sum(event.kind == "refresh" for event in game.log)

    def status(self, game: AnyGame) -> str:
        """open, solved or missed. Only the outcome counts, however it was reached."""
        ended = game.is_over or self._hours_ended(game) >= self._hours
        may_judge = ended or not (self._only_at_end or game.view(None).task)
        if may_judge and all(want.is_met(game) for want in self._wants):
            return "solved"
        return "missed" if ended else "open"

    def _outcomes(self, game: AnyGame) -> Iterator[tuple[str, Line | None]]:
        for move in sorted(whole_moves(game), key=lambda move: move != "pass"):
            after = game.copy()
            after.play(move)
            yield move, self.solve(after)

    def solve(self, game: AnyGame) -> Line | None:
        """The learner's fewest moves from here against the opponents' best, or None if there is no way."""
        if (status := self.status(game)) != "open":
            return () if status == "solved" else None
        key = repr((game.position() | {"cards": None}, self._hours_ended(game)))
        if key not in self._solved:
            if game.to_move == 0:
                lines = ((move, *line) for move, line in self._outcomes(game) if line is not None)
                self._solved[key] = min(lines, key=lambda line: (effort(line), len(line)), default=None)
            else:
                self._solved[key] = self._reply(game)[1]
        return self._solved[key]

    def _reply(self, game: AnyGame) -> tuple[str, Line | None]:
        hardest: tuple[str, Line] | None = None
        for move, line in self._outcomes(game):
            if line is None:
                return move, None
            if hardest is None or effort(line) > effort(hardest[1]):
                hardest = move, line
        assert hardest
        return hardest

    def opponent_move(self, game: AnyGame) -> str | None:
        """What an opponent plays now, or None if it is not for one to move."""
        return self._reply(game)[0] if game.to_move != 0 and self.status(game) == "open" else None

    def played_out(self, moves: Line) -> AnyGame:
        """The game after these moves of the learner's, with the opponents' replies."""
        game, own = self.exercise.start(), list(moves)
        while move := self.opponent_move(game) or (own and self.status(game) == "open" and own.pop(0)):
            game.play(move)
        return game

    def whole_solution(self) -> list[str]:
        return [decision.move for decision in self.played_out(self.exercise.solution).decisions]

    def stars(self, game: AnyGame, hints: int, shown: bool) -> int:
        """Wrong tries cost nothing. Help, or more moves than par, cost a star."""
        own = tuple(decision.move for decision in game.decisions if decision.seat == 0)
        return 1 if shown else 2 if hints or effort(own) > self.exercise.par else 3
