"""Playing a legal move, and running on to the next decision."""

from collections.abc import Callable, Sequence

from raiders_core.engine.events import SILENT, Journal
from raiders_core.wasteland.abilities import chain, resolving
from raiders_core.wasteland.rules import board, capture, hour, setup
from raiders_core.wasteland.rules.decisions import call_objection, is_before_hiring
from raiders_core.wasteland.rules.moves import Move
from raiders_core.wasteland.rules.state import Squad, State, Waiting, without

_CALLED = {"fanatic": ("fanatic",), "slaves": ("slave", "slave")}

Ending = Callable[[State, Journal], None]
"""What follows phase 3. A search passes its own, to stop short of the shuffle and the next hour."""


def _send(state: State, site: int, cards: Sequence[str], log: Journal) -> None:
    state.squad = None
    if task := state.task:
        log.resume("ability", link=len(state.chain) - 1)
        task.left, task.did = 0, True
        if state.cards[task.card].program.remembers:
            resolving.note_places(state, task, state.effect(task), None, site, state.turn)
            task.remember(moved=1)
    capture.send(state, site, cards, log)


def apply(state: State, move: Move, log: Journal, ending: Ending = hour.finish_hour) -> None:
    match move.verb:
        case "add":
            assert state.squad
            state.squad = Squad(state.squad.site, (*state.squad.cards, move.card))
            return
        case "target":
            state.squad = Squad(move.site)
            return
        case "pick" | "site" | "base" | "option" | "amount" | "yes" | "no" | "done":
            if state.task is None:
                setup.keep_fighter(state, move.card, log)
                return
            resolving.answer(state.task, move)
            carry_on(state, log, ending, can_act=move.verb in ("pick", "site"))
            return
        case "pass":
            if state.waiting:
                chain.decline(state, log)
            else:
                if log is not SILENT:
                    log.note("pass", state.turn, phase=state.phase)
                if state.phase == "capture":
                    state.extra_attacks = 0
                elif is_before_hiring(state):
                    open_deploy_phase(state, log)
                    return
        case "use":
            chain.use(state, move, log)
        case "deploy":
            board.deploy(state, move.card, log)
        case "go":
            assert state.squad
            _send(state, state.squad.site, state.squad.cards, log)
        case "send":
            _send(state, move.site, move.cards, log)
        case "hire":
            state.opened = True
            board.hire(state, move.card, log)
        case "trick":
            state.opened = True
            state.active.tricks = without(state.active.tricks, move.card)
            state.played_tricks += (move.card,)
            chain.begin(state, Waiting(move.card), log)
        case "call":
            state.active.base += _CALLED[move.card]
            log.note("call", state.turn, cards=_CALLED[move.card])
    carry_on(state, log, ending)


def apply_formerly(state: State, move: Move, log: Journal) -> None:
    """Old saves may hold moves in which an attacking fanatic retreated or returned to the base."""
    state.spent_escape = True
    apply(state, move, log)
    state.spent_escape = False


def carry_on(state: State, log: Journal, ending: Ending = hour.finish_hour, *, can_act: bool = False) -> None:
    """Resolve what is under way, and end the phase once no ability waits."""
    if not can_act:
        board.check_lasting(state, log)
    if state.task:
        resolving.resolve(state, state.task, log, can_act)
        if state.task:
            return
        log.resume("decision")
    if state.waiting:
        chain.enforce_limit(state, log)
    for site in state.sites:
        if site.spent:
            capture.release_fanatics(state, log)
            break
    if state.waiting:
        return
    if state.phase == "hire":
        if not is_before_hiring(state):
            open_deploy_phase(state, log)
    elif state.phase == "deploy":
        state.phase = "capture"
    elif state.extra_attacks:
        state.extra_attacks -= 1
        state.attacks_only = True
    else:
        ending(state, log)


def open_deploy_phase(state: State, log: Journal) -> None:
    state.phase = "deploy"
    if not state.players[state.turn].hand and call_objection(state):
        log.note("skip", state.turn)
        state.phase = "capture"
