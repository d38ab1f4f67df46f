"""An exercise that is played on the table: judging it, solving it, and playing its opponents."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from raiders_core.tutor.exercises import Exercise, effort
from raiders_core.tutor.subjects import AnyGame

Line = tuple[str, ...]
MOST_POSITIONS = 40_000
MOST_MOVES = 60


class TooBig(Exception):
    """The solver gave up."""


class Puzzle:
    """The learner is the first player listed. Opponents make whichever move spoils the goal, if one does."""

    def __init__(self, exercise: Exercise, most_positions: int = MOST_POSITIONS) -> None:
        self.exercise = exercise
        self._most_positions = self._positions_left = most_positions
        self._wants = exercise.wants
        self._subject = exercise.subject
        self._turns = exercise.turns
        self._only_at_end = exercise.data.get("at_end", self._turns > 1 or exercise.kind == "defend")
        self._known: dict[str, Line | float] = {}

    def _turns_ended(self, game: AnyGame) -> int:
        return sum(event.kind == self._subject.turn_end for event in game.log)

    def status(self, game: AnyGame) -> str:
        """open, solved or missed. Only the outcome counts, however it was reached."""
        ended = game.is_over or self._turns_ended(game) >= self._turns
        may_judge = ended or (not self._only_at_end and self._subject.is_settled(game.view(None)))
        if may_judge and all(want.is_met(game) for want in self._wants):
            return "solved"
        return "missed" if ended else "open"

    def _next_games(self, game: AnyGame) -> Iterator[tuple[str, AnyGame]]:
        moves = self._subject.whole_moves(game, self._wants)
        for move in sorted(moves, key=lambda move: move != "pass"):
            self._positions_left -= 1
            if self._positions_left < 0:
                raise TooBig
            after = game.copy()
            after.play(move)
            yield move, after

    def _within(self, game: AnyGame, moves: int) -> Line | float:
        """A line of at most so many moves, or else how many any line needs at least, perhaps infinity."""
        if (status := self.status(game)) != "open":
            return () if status == "solved" else inf
        key = repr((game.position() | {"cards": None}, self._turns_ended(game)))
        known = self._known.get(key, 0)
        if isinstance(known, tuple):
            return known if effort(known) <= moves else effort(known)
        while not isinstance(known, tuple) and known <= moves:
            known = (
                self._own_move(game, int(known)) if game.to_move == 0 else self._their_move(game, int(known))
            )
        self._known[key] = known
        return known

    def _own_move(self, game: AnyGame, moves: int) -> Line | float:
        needed = inf
        for move, after in self._next_games(game):
            cost = effort((move,))
            rest = self._within(after, moves - cost) if moves >= cost else 0
            if isinstance(rest, tuple):
                return move, *rest
            needed = min(needed, rest + cost)
        return needed

    def _their_move(self, game: AnyGame, moves: int) -> Line | float:
        lines = []
        for _, after in self._next_games(game):
            if not isinstance(rest := self._within(after, moves), tuple):
                return rest
            lines.append(rest)
        return max(lines, key=effort)

    def solve(self, game: AnyGame) -> Line | None:
        """The learner's fewest moves from here against the opponents' best, or None if there is no way.

        Raises TooBig if that takes too many positions to find out.
        """
        self._positions_left = self._most_positions
        found = self._within(game, MOST_MOVES)
        return found if isinstance(found, tuple) else None

    def _reply(self, game: AnyGame) -> str:
        def trouble(after: AnyGame) -> float:
            with suppress(TooBig):
                if (line := self.solve(after)) is not None:
                    return effort(line)
            return inf

        self._positions_left = self._most_positions
        return max(list(self._next_games(game)), key=lambda outcome: trouble(outcome[1]))[0]

    def opponent_move(self, game: AnyGame) -> str | None:
        """What an opponent plays now, or None if it is not for one to move."""
        return self._reply(game) if game.to_move != 0 and self.status(game) == "open" else None

    def played_out(self, moves: Line) -> AnyGame:
        """The game after these moves of the learner's, with the opponents' replies."""
        game, own = self.exercise.start(), list(moves)
        while move := self.opponent_move(game) or (own and self.status(game) == "open" and own.pop(0)):
            game.play(move)
        return game

    def whole_solution(self) -> list[str]:
        return [decision.move for decision in self.played_out(self.exercise.solution).decisions]

    def foresight(self, game: AnyGame) -> list[str]:
        return self.exercise.foresight(game)

    def result(self, game: AnyGame) -> str:
        """What a finished try came to, where no list of wants shows it."""
        return ""

    def aftermath(self, game: AnyGame) -> AnyGame | None:
        """After a miss: the game played on, if the opponents have an answer to show."""
        return None

    def is_within_par(self, game: AnyGame) -> bool:
        own = tuple(decision.move for decision in game.decisions if decision.seat == 0)
        return effort(own) <= self.exercise.par
