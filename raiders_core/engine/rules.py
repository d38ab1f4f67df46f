"""What one game registers, and all that the shared parts may know about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import Journal
from raiders_core.engine.rulebook import Rule

Position = dict[str, Any]


class State(Protocol):
    def copy(self) -> Self: ...


class View(Protocol):
    """What one seat may know. `moves` is empty unless that seat decides."""

    @property
    def game(self) -> str: ...
    @property
    def seat(self) -> int | None: ...
    @property
    def moves(self) -> Sequence[str]: ...


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
M = TypeVar("M", bound=str)


@dataclass(frozen=True, slots=True)
class Rules(Generic[S, V, M]):
    name: str
    rulebook: Mapping[str, Rule]
    seats: Callable[[S], Sequence[str]]
    to_move: Callable[[S], int | None]
    """None once the game is over."""
    legal_moves: Callable[[S], tuple[M, ...]]
    parse: Callable[[str], M]
    """Raises IllegalMove for text that is no move."""
    refusal: Callable[[S, M], IllegalMove | None]
    """Judges any move, those that stand for several legal ones included."""
    apply: Callable[[S, M, Journal], None]
    scores: Callable[[S], dict[str, int]]
    winners: Callable[[S], list[str]]
    view: Callable[[S, int | None, tuple[M, ...]], V]
    write_position: Callable[[S], Position]
    read_position: Callable[[Mapping[str, Any], Journal], S]
    """Raises BadInput. Plays on to the first decision, if the position stands between two."""
    imagine: Callable[[V, Chance], S]
    """A whole state that agrees with a view, the hidden parts drawn at random."""
    heuristic: Callable[[V], M]
