"""What one game registers, and all that the shared parts may know about it."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import Event, Journal
from raiders_core.engine.names import Named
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
class Lookahead(Generic[S, M]):
    """What a search needs beyond the rules. An action is a run of legal moves that make one choice."""

    turn: Callable[[S], Hashable]
    """Changes whenever one seat's turn gives way to the next."""
    situation: Callable[[S, int], Hashable]
    """What a seat knows that bears on its plan. Its `repr` is the same in every process."""
    unseen: Callable[[S, int], int]
    """Changes when a seat draws cards that it could not foresee."""
    usual: Callable[[S, int], tuple[M, ...]]
    """The heuristic's action for the seat that decides, from what that seat knows."""
    actions: Callable[[S, int], Sequence[tuple[M, ...]]]
    """The actions worth a look, from what that seat knows."""
    lead: Callable[[S, int], float]
    """By how many points a seat can expect to beat its average rival, judged at the start of a turn."""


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
    lookahead: Lookahead[S, M]
    sides: Callable[[S], Sequence[str]] | None = None
    """Each seat's side, as scores name it. Without this, every seat is a side of its own."""
    open_scores: Callable[[S], dict[str, int]] | None = None
    """What onlookers can count, if scores include hidden cards."""
    cards: Callable[[S], Mapping[str, Named]] = lambda state: {}
    """The cards that a move may name, by id."""
    notation: Collection[str] = ()
    """The words of a move, after its first, that are no card's name."""
    sentence: Callable[[V, Event], str] = lambda view, event: event.kind
    """An event in words, for an onlooker's view. It is not given a `decision`."""
    side_name: Callable[[str], str] = str
    """A side, as a reader sees it."""
    apply_formerly: Callable[[S, M, Journal], None] | None = None
    """`apply` with the faults that it once had, so that a save made then still replays."""
    announced: Callable[[S, M], str] | None = None
    """A move as the log has it, where a move can name a card that the others don't see."""
