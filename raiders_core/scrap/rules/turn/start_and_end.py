"""The start and the end of a turn, and of the game."""

from raiders_core.engine.events import SILENT, Journal
from raiders_core.scrap.rules import board, scoring
from raiders_core.scrap.rules.state import SEATS, State, Task, task

_TURNS = [(task("end"), task("act", (seat,))) for seat in range(len(SEATS))]


def open_turn(state: State) -> None:
    state.stack += _TURNS[state.turn]


def begin(state: State, seat: int, log: Journal) -> None:
    state.turn = seat
    if log is not SILENT:
        log.note("turn", seat, number=state.turns + 1)
    for furnace in state.side_of(seat).furnaces:
        board.earn(state, seat, state.cards[furnace.card].pay, furnace.card, log)
    open_turn(state)


def following(state: State) -> int:
    """Whose turn comes next."""
    if not state.clans:
        return state.round_from(state.turn + 1)[0]
    clan = state.sides[1 - state.players[state.turn].side]
    after = state.turn if clan.last is None else clan.last
    return next(seat for seat in state.round_from(after + 1) if seat in clan.seats)


def _clear(state: State) -> None:
    state.encounter, state.challenged, state.raided = "", None, None
    state.entrants = state.rolls = state.played = state.changed = state.exchanged = ()


def end(state: State, work: Task, log: Journal) -> None:
    side = state.side_of(state.turn)
    side.shielded = False
    if state.clans:
        side.last = state.turn
    if state.encounter:
        board.to_discard(state, state.encounter)
    _clear(state)
    state.turns += 1
    if log is not SILENT:
        log.note("turn-end", state.turn, number=state.turns)
    if reason := scoring.reason_to_end(state):
        finish(state, reason, log)
    else:
        begin(state, following(state), log)


def finish(state: State, reason: str, log: Journal) -> None:
    _clear(state)
    state.over, state.stack = reason, []
    log.note("end", None, reason=reason, winners=tuple(scoring.winners(state)), scores=scoring.scores(state))
