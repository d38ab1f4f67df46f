"""One game between devices: who may move, the clock, stand-ins, and consent to an undo."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from raiders_core import bots
from raiders_core.classes.tables import Played, Presence, SharedTable, Standing, Tables
from raiders_core.engine.errors import BadInput
from raiders_core.files.saves import Save
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.table.match import HUMAN, Match
from raiders_widgets.screens.table.tabletops import tabletop_of

GRACE_SECONDS = 45.0
"""How long the table waits for someone who is away, from when it first needs them."""
RELOAD_SECONDS = 8.0
"""Before this, an absence may be only a reload, so the others can't cut the wait short."""
PATIENCE_SECONDS = 120.0
WINDOW_SECONDS = 20.0
MORE_SECONDS = 30.0
CONSENT_SECONDS = 30.0

Write = Callable[[Callable[[], object]], None]
"""Makes a change to the records: at once, or in order when a full disk has room again."""


class Refused(BadInput):
    """A move from a seat that doesn't decide, or on an earlier version of the game."""


class Deadline(NamedTuple):
    kind: Literal["clock", "window", "absence", "consent"]
    at: float


@dataclass(slots=True)
class UndoRequest:
    seat: int
    decision: int
    awaited: set[int]
    made: float


class SharedMatch(Match):
    """While nobody is here, no clock runs and no bot plays."""

    def __init__(self, table: SharedTable, records: Tables, write: Write, now: Callable[[], float]) -> None:
        self.table = table
        self.on_change: Callable[[], None] = lambda: None
        self.edition = 0
        """Rises with anything that a screen would show."""
        self.here: set[int] = set()
        self.standing_in = {at for at, seat in enumerate(table.seats) if seat.presence == "bot"}
        self.request: UndoRequest | None = None
        self.told: dict[int, str] = {}
        """For each seat, what happened that it didn't do itself, until its next move."""
        self._records, self._write, self._now = records, write, now
        self._left: set[int] | None = None
        self._needed: dict[int, float] = {}
        """Since when the table has waited for each who is away."""
        self._patience: dict[int, float] = {}
        self._declined: set[int] = set()
        self._timed_out: int | None = None
        self._is_extended = False
        self._since = now()
        self._seats_stored = [(seat.presence, seat.asking or "matters") for seat in table.seats]
        players = [table.bots if seat.learner is None and table.people else HUMAN for seat in table.seats]
        notes = {
            "asking": [asking for _, asking in self._seats_stored],
            "unasked": [at for at, played in enumerate(records.moves(table.id)) if played.is_unasked],
        }
        super().__init__(Save(records.game(table.id), tuple(players), table=notes), None)
        self.version = self._version_stored = table.version
        self._moves_stored = len(self.game.decisions)

    @property
    def is_shared(self) -> bool:
        """Anyone may be watching, so only public facts decide who is asked."""
        return True

    @property
    def is_over(self) -> bool:
        return self.game.is_over or self.table.state != "playing"

    @property
    def deciding(self) -> int | None:
        return None if self.is_over else self.game.to_move

    @property
    def awaited_seats(self) -> set[int]:
        """Those whose click the table waits for."""
        if (seat := self.deciding) is None:
            return set()
        return self.request.awaited if self.request else {seat}

    def is_overtaken_by(self, table: SharedTable) -> bool:
        """Whether the records hold another game. They lack a move that crossed the teacher's ending."""
        is_ended = table.state == "over" and self.table.state == "playing" and not self.game.is_over
        return is_ended or table.version > self.version or table.learners != self.table.learners

    def presence(self, seat: int) -> Presence:
        return "here" if seat in self.here else "bot" if seat in self.standing_in else "away"

    # Moves.

    def submit(self, seat: int | None, version: int, move: str) -> None:
        """Raises Refused, or IllegalMove, and then nothing has changed."""
        if seat is None or seat != self.deciding:
            raise Refused(say("together.refused.seat"))
        if version != self.version:
            raise Refused(say("together.refused.version"))
        self.game.play(move)
        self.told.pop(seat, None)
        if self.request and self.request.seat == seat:
            self.request = None
        self._move_on()

    def _move_on(self) -> None:
        self.version += 1
        if self.request:
            self.told[self.request.seat] = "unanswered"
        self.request, self._declined, self._is_extended = None, set(), False
        try:
            self._let_bots_play()
        finally:
            self._since = self._now()
            self._changed()

    def _automatic_move(self) -> str | None:
        seat = self.game.to_move
        if seat != self._timed_out:
            self._timed_out = None
        if seat is None or not (seat in self.standing_in or seat == self._timed_out):
            return super()._automatic_move()
        self.notes.unasked.add(len(self.game.decisions))
        self.told[seat] = "stood-in" if seat in self.standing_in else "timed-out"
        return bots.get("steady").choose(self.game.view(seat))

    def _unasked_move(self) -> str | None:
        if self.game.to_move != self._timed_out:
            self._timed_out = None
        return super()._unasked_move()

    def _let_bots_play(self) -> None:
        if self.here and not self.is_over:
            super()._let_bots_play()

    def _let_bots_catch_up(self) -> None:
        before = len(self.game.decisions)
        self._let_bots_play()
        if len(self.game.decisions) > before:
            self._move_on()
        else:
            self._changed()

    def _changed(self) -> None:
        if (seat := self.deciding) is not None and self.here and seat not in self.here:
            self._needed.setdefault(seat, self._now())
        self.edition += 1
        self._store()
        self.on_change()

    def _store(self) -> None:
        table, decisions = self.table.id, self.game.decisions
        if self.version != self._version_stored:
            kept = self._moves_stored
            moves = [
                Played(each.move, at in self.notes.unasked) for at, each in enumerate(decisions[kept:], kept)
            ]
            self._version_stored, self._moves_stored = self.version, len(decisions)
            self._write(
                partial(self._records.record, table, self.version, kept, moves, Standing.of(self.game))
            )
        for seat in self.people:
            if (facts := (self.presence(seat), self.notes.asking[seat])) != self._seats_stored[seat]:
                self._seats_stored[seat] = facts
                self._write(partial(self._records.set_seat, table, seat, *facts))

    # Who is here.

    def attend(self, here: Collection[int], left: Collection[int]) -> None:
        """`left` have got up from the table, as opposed to losing their connection."""
        newly_left = set(left) - (set(left) if self._left is None else self._left)
        self._left = set(left)
        if set(here) == self.here and not newly_left:
            return
        if not self.here:
            self._since = self._now()
        self.here = set(here)
        self.standing_in = (self.standing_in | newly_left if here else self.standing_in) - self.here
        self._needed = {seat: at for seat, at in self._needed.items() if here and seat not in here}
        self._patience = {seat: at for seat, at in self._patience.items() if seat in self._needed}
        if not here:
            self.request = None
        self._let_bots_catch_up()

    @property
    def missed(self) -> int | None:
        """The seat for which the others may now wait longer, or call a bot."""
        seat = self.deciding
        return seat if seat in self._needed and self._now() - self._needed[seat] >= RELOAD_SECONDS else None

    def wait_longer(self) -> None:
        if (seat := self.missed) is not None:
            self._patience[seat] = self._now() + PATIENCE_SECONDS
            self._changed()

    def call_stand_in(self) -> None:
        if (seat := self.missed) is not None:
            self.standing_in.add(seat)
            self._let_bots_catch_up()

    # Time.

    def _default_move(self) -> str | None:
        """It depends on no hand, and nor does the time allowed for it, so silence tells nothing."""
        is_awaited = bool(self.here - {self.deciding})
        return tabletop_of(self.table.game).default_move(self.game) if is_awaited else None

    @property
    def deadline(self) -> Deadline | None:
        if (seat := self.deciding) is None or not self.here:
            return None
        if self.request:
            return Deadline("consent", self.request.made + CONSENT_SECONDS)
        found = []
        if self._default_move():
            found.append(Deadline("window", self._since + WINDOW_SECONDS + MORE_SECONDS * self._is_extended))
        if self.table.clock:
            found.append(Deadline("clock", self._since + self.table.clock))
        if seat in self._needed:
            found.append(Deadline("absence", self._patience.get(seat, self._needed[seat] + GRACE_SECONDS)))
        return min(found, key=lambda deadline: deadline.at, default=None)

    @property
    def may_extend(self) -> bool:
        return not self._is_extended and (deadline := self.deadline) is not None and deadline.kind == "window"

    def extend(self, seat: int | None) -> None:
        if seat == self.deciding and self.may_extend:
            self._is_extended = True
            self._changed()

    def keep_time(self) -> None:
        """Call it several times a second."""
        deadline, seat = self.deadline, self.deciding
        if deadline is None or seat is None or self._now() < deadline.at:
            return
        if deadline.kind == "consent":
            self._drop_request("unanswered")
        elif deadline.kind == "absence":
            self.call_stand_in()
        elif move := self._default_move():
            self.notes.unasked.add(len(self.game.decisions))
            self.told[seat] = "passed"
            self.game.play(move)
            self._move_on()
        else:
            self._timed_out = seat
            self._let_bots_catch_up()

    # Undo.

    def ask_to_undo(self, seat: int) -> Notice | None:
        """Ask everyone else who is here, or say why not. Bots agree."""
        at = next((at for at, each in self.own_decisions() if each.seat == seat), None)
        if at is None or self.is_over:
            return Notice(say("together.undo.over" if self.is_over else "undo.nothing"))
        if refusal := self._peek_since(at):
            return refusal
        if self.request or seat in self._declined:
            return Notice(say("together.undo.asked" if self.request else "together.undo.again"))
        undone = {each.seat for number, each in self.own_decisions() if number > at}
        if any(self.presence(each) == "away" or each in undone - self.here for each in self.people):
            return Notice(say("together.undo.absent"), "refusal")
        self.request = UndoRequest(seat, at, self.here - {seat}, self._now())
        self.answer(seat, True)
        return None

    def answer(self, seat: int, agrees: bool) -> None:
        """Whoever asked may withdraw by not agreeing."""
        if (request := self.request) is None:
            return
        if not agrees:
            self._drop_request("" if seat == request.seat else "declined")
            return
        request.awaited.discard(seat)
        if request.awaited:
            self._changed()
            return
        self._take_back(request.decision)
        self._moves_stored = min(self._moves_stored, request.decision)
        self.request, self.told = None, {request.seat: "undone"}
        self._move_on()

    def _drop_request(self, outcome: str) -> None:
        assert self.request
        request, self.request = self.request, None
        self._declined.add(request.seat)
        if outcome:
            self.told[request.seat] = outcome
        # The question took nobody's time.
        self._since += self._now() - request.made
        self._changed()
