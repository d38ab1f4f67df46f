"""The one loop: who decides, which moves are legal, play one."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, Self

from raiders_core.engine.errors import BadInput, IllegalMove, NothingToUndo
from raiders_core.engine.events import SILENT, Event, Journal
from raiders_core.engine.log import Log
from raiders_core.engine.names import CardNames
from raiders_core.engine.painting import paint
from raiders_core.engine.rules import M, Position, Rules, S, V
from raiders_core.text.catalogue import listed, quoted, say

MAX_NAMED_MOVE = 2_000


class Decision(NamedTuple):
    seat: int
    move: str
    log_start: int
    """The log index of this decision's first event."""


class Game(Generic[S, V, M]):
    def __init__(self, rules: Rules[S, V, M], state: S, journal: Journal | None) -> None:
        """Use a game's `new_game` or `from_position`. With no journal there is no log and no undo."""
        self.rules = rules
        self._state = state
        self._journal = journal
        self._legal: tuple[M, ...] | None = None
        self._decisions: list[Decision] = []
        # The state before each decision. These are never changed, so copies of a game share them.
        self._snapshots: list[S] = []
        self._former = 0

    @classmethod
    def from_position(cls, rules: Rules[S, V, M], position: Mapping[str, Any], record: bool = True) -> Self:
        journal = Journal([]) if record else None
        return cls(rules, rules.read_position(position, journal or SILENT), journal)

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.rules.seats(self._state))

    @property
    def sides(self) -> tuple[str, ...]:
        """For each seat, the name under which it scores and wins."""
        return tuple((self.rules.sides or self.rules.seats)(self._state))

    @property
    def to_move(self) -> int | None:
        """The seat that decides now, whoever's turn it is. None once the game is over."""
        return self.rules.to_move(self._state)

    @property
    def is_over(self) -> bool:
        return self.rules.to_move(self._state) is None

    @property
    def is_recorded(self) -> bool:
        return self._journal is not None

    @property
    def log(self) -> tuple[Event, ...]:
        return Log(self._journal.events if self._journal else (), self._told)

    def _told(self, events: Iterable[Event]) -> list[str]:
        view, sentence = self.view(None), self.rules.sentence
        return [
            event.facts["move"] if event.kind == "decision" else sentence(view, event) for event in events
        ]

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(self._decisions)

    @property
    def former_decisions(self) -> int:
        """How many of the first decisions were played by `rules.apply_formerly`."""
        return self._former

    def legal_moves(self) -> tuple[M, ...]:
        if self._legal is None:
            self._legal = self.rules.legal_moves(self._state)
        return self._legal

    def why_not(self, move: str) -> IllegalMove | None:
        try:
            self._checked(move)
        except IllegalMove as refusal:
            return refusal.with_traceback(None)
        return None

    def _checked(self, move: str) -> M:
        if self._legal is not None and move in self._legal:
            return self._legal[self._legal.index(move)]
        verdict = self._verdict(str(move))
        if isinstance(verdict, IllegalMove):
            verdict = self._verdict_by_names(str(move), verdict)
        if isinstance(verdict, IllegalMove):
            verdict.move = str(move)
            raise verdict
        return verdict

    def _verdict(self, move: str) -> M | IllegalMove:
        try:
            parsed = self.rules.parse(move)
        except IllegalMove as refusal:
            return refusal
        return self.rules.refusal(self._state, parsed) or parsed

    def _verdict_by_names(self, move: str, refusal: IllegalMove) -> M | IllegalMove:
        """Of the cards that share a name, the one that can make the move is meant."""
        if len(move) > MAX_NAMED_MOVE:
            return refusal
        names = CardNames(self.rules.cards(self._state))
        named = names.in_move(move, self.rules.notation)
        if named.unknown:
            word = " ".join(named.unknown)
            hint = names.nearest(word) or names.nearest(word := named.unknown[0])
            facts: dict[str, object] = {"name": quoted(word), "nearest": hint}
            return IllegalMove(refusal.rule, say, "name.unknown", facts) if hint else refusal
        verdicts = [self._verdict(reading) for reading in named.readings()]
        legal = [each for each in verdicts if not isinstance(each, IllegalMove)]
        if len(legal) > 1:
            name, ids = max(named.bearers.items(), key=lambda each: len(each[1]))
            return IllegalMove(
                refusal.rule, say, "name.ambiguous", {"name": quoted(name), "ids": listed(ids, "or")}
            )
        return [*legal, *verdicts, refusal][0]

    def play(self, move: str) -> None:
        legal = self._legal
        if self._journal is None and legal is not None and move in legal:
            self._legal = None
            self.rules.apply(self._state, legal[legal.index(move)], SILENT)
        else:
            self._play(move, self.rules.apply)

    def replay_former(self, moves: Iterable[str]) -> None:
        """Begin the game with moves that were made before a rule was mended."""
        for move in moves:
            self._play(move, self.rules.apply_formerly or self.rules.apply)
        self._former = len(self._decisions)

    def _play(self, move: str, apply: Callable[[S, M, Journal], None]) -> None:
        parsed = self._checked(move)
        if journal := self._journal:
            seat = self.to_move
            assert seat is not None
            self._snapshots.append(self._state.copy())
            self._decisions.append(Decision(seat, str(parsed), len(journal.events)))
            journal.cause = None
            announced = self.rules.announced
            journal.begin("decision", seat, move=announced(self._state, parsed) if announced else str(parsed))
        self._legal = None
        apply(self._state, parsed, journal or SILENT)

    def undo(self) -> None:
        if not self._journal or not self._decisions:
            raise NothingToUndo(say("undo.none" if self._journal else "undo.unrecorded"))
        del self._journal.events[self._decisions.pop().log_start :]
        self._state = self._snapshots.pop().copy()
        self._former = min(self._former, len(self._decisions))
        self._legal = None

    def copy(self) -> Self:
        journal = Journal(self._journal.events[:]) if self._journal else None
        twin = type(self)(self.rules, self._state.copy(), journal)
        twin._legal = self._legal
        twin._decisions = self._decisions[:]
        twin._snapshots = self._snapshots[:]
        twin._former = self._former
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _check_seat(self, seat: int) -> None:
        if seat not in range(count := len(self.seats)) or isinstance(seat, float):
            raise BadInput(say("game.no-seat", seat=quoted(seat), last=count - 1))

    def view(self, seat: int | None) -> V:
        """What `seat` may know. None gives an onlooker's view."""
        if seat is not None:
            self._check_seat(seat)
        moves = self.legal_moves() if seat is not None and seat == self.to_move else ()
        return self.rules.view(self._state, seat, moves)

    def scores(self) -> dict[str, int]:
        return self.rules.scores(self._state)

    def open_scores(self) -> dict[str, int]:
        """What an onlooker can count."""
        return (self.rules.open_scores or self.rules.scores)(self._state)

    def expected_lead(self, seat: int) -> float:
        """By how many points a seat can expect to beat its average rival. Ask at the start of a turn."""
        self._check_seat(seat)
        return self.rules.lookahead.lead(self._state, seat)

    def winners(self) -> list[str]:
        return self.rules.winners(self._state) if self.is_over else []

    def position(self) -> Position:
        return self.rules.write_position(self._state)

    def first_position(self) -> Position:
        """The position from which `decisions` lead here."""
        return self.rules.write_position(self._snapshots[0] if self._snapshots else self._state)

    def __repr__(self) -> str:
        scores = ", ".join(f"{side} {score}" for side, score in self.open_scores().items())
        status = "over" if self.to_move is None else f"{self.seats[self.to_move]} to move"
        return f"<{self.rules.name} game: {scores}; {status}>"

    def _repr_html_(self) -> str | None:
        latest = self._decisions[-1].log_start if self._decisions else len(self.log)
        return paint(self.view(None), self.log, latest)
