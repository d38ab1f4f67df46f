"""What a game registers to be mined for puzzles: its `GAME.puzzles`. The learner is always the first seat."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple

from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import SILENT
from raiders_core.engine.game import Game
from raiders_core.engine.rules import Position, Rules, S
from raiders_core.games import entry_named, rules_of
from raiders_core.puzzles.proof import Finding, Proof, Tree
from raiders_core.text.catalogue import Catalogue
from raiders_core.tutor.puzzle import Line
from raiders_core.tutor.subjects import AnyGame


class Aim(NamedTuple):
    kind: str
    number: int = 0
    """What the kind needs, such as a sum of points or a site's number."""


class Problem(ABC, Generic[S]):
    """A goal on a position. It is decided within the turn that is under way."""

    rules: Rules[S, Any, Any]
    most_positions: int
    """For the miner's proof."""
    trap = ""
    """A theme, if the obvious move is a person's mistake that no bot makes. The solution must have it."""

    def __init__(self, start: S, aim: Aim) -> None:
        """Raises ValueError if the position has no place for that aim."""
        self.start, self.aim = start, aim

    @abstractmethod
    def is_solved(self, state: S) -> bool | None:
        """None until it is decided."""

    @abstractmethod
    def tree(self, state: S, most_positions: int) -> Tree[Any]: ...

    @abstractmethod
    def themes(self, line: Line) -> list[str]:
        """Those of a solution, the most telling first."""

    @abstractmethod
    def goal(self) -> str: ...

    @abstractmethod
    def result(self, state: S) -> str:
        """What a line came to, once it is decided."""

    @abstractmethod
    def likeness(self, line: Line) -> object:
        """What a solution has in common with its near-duplicates. Its `repr` is the same in every process."""

    def redealt(self, chance: Chance) -> S:
        """The start, with every card that the learner can't see dealt afresh."""
        return self.rules.imagine(self.rules.view(self.start, 0, ()), chance)

    def written(self, state: S, line: Line) -> Line:
        """A line of the tree in the moves that a person makes."""
        return line

    def foresight(self, state: S) -> list[str]:
        """What the learner is told beside the goal: the dice to come, or how the score stands."""
        return []

    def answer(self, game: AnyGame) -> str | None:
        """After a miss: the rivals' next move in showing what it costs, if there is more to show."""
        return None

    def after(self, moves: Iterable[str]) -> S:
        """These moves must be legal. Any that come after the goal is decided are left out."""
        state = self.start.copy()
        for move in moves:
            if self.is_solved(state) is not None:
                break
            self.rules.apply(state, self.rules.parse(move), SILENT)
        return state

    def is_solved_by(self, line: Line, start: S | None = None) -> bool:
        """Whether the engine itself accepts these moves, and they reach the goal."""
        state = (start or self.start).copy()
        game = Game(self.rules, state, None)
        with suppress(IllegalMove):
            for move in line:
                game.play(move)
            return self.is_solved(state) is True
        return False

    def own_moves(self, line: Line) -> Line:
        """Those of a line that the learner makes."""
        state, own = self.start.copy(), []
        for move in line:
            own += [move] if self.rules.to_move(state) == 0 else []
            self.rules.apply(state, self.rules.parse(move), SILENT)
        return tuple(own)

    def proof(self, state: S, most_positions: int) -> Proof[Any]:
        return Proof(self.tree(state, most_positions), most_positions)

    def finding(self, state: S) -> Finding:
        """Raises TooBig."""
        return self.proof(state, self.most_positions).finding()


class Vein(NamedTuple):
    """A pack, and how many of its deals to mine."""

    name: str
    pack: Any
    deals: int


@dataclass(frozen=True, slots=True)
class Setter:
    say: Catalogue
    """Holds `theme.ID`, with `theme-hint.ID` and `theme-moral.ID`."""
    package: str
    """Holds `data/puzzles.json.gz`."""
    themes: tuple[str, ...]
    problems: Mapping[str, Callable[[Any, Aim], Problem[Any]]]
    """By the kind of their aim."""
    candidates: Callable[[Any], Iterable[Problem[Any]]]
    """At a decision of the first seat: the problems that pass a cheap look. It leaves the state alone."""
    seats: Sequence[int]
    """The sizes of table that are dealt, in turn."""
    players: Sequence[str]
    """The bot that plays a deal, in turn."""
    obvious: str
    """The bot whose play is the obvious way, and must miss the goal."""
    usual_deals: int
    """For a user's pack: about half a minute's work."""
    shipped: Mapping[str, int]
    """How many deals of each of our packs the shipped puzzles come from."""

    def title(self, theme: str) -> str:
        return self.say(f"theme.{theme}")


@cache
def setter_of(game: str) -> Setter:
    setter: Setter = resolve_name(entry_named(game).puzzles)
    return setter


def problem_at(position: Position, aim: Aim) -> Problem[Any]:
    """Raises ValueError if the position can't be read, or has no place for that aim."""
    rules = rules_of(position)
    start = rules.read_position(position, SILENT)
    if rules.to_move(start) != 0:
        raise ValueError(aim)
    return setter_of(rules.name).problems[aim.kind](start, aim)
