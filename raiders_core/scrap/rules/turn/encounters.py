"""Turning up an encounter, and the two kinds that a player faces alone: locations and enemies."""

from raiders_core.engine.events import SILENT, Journal
from raiders_core.scrap.rules import board
from raiders_core.scrap.rules.state import State, Task, Team, task
from raiders_core.scrap.rules.turn import fights, windows


def explore(state: State, log: Journal) -> None:
    if not state.encounters and state.encounter_discards and not state.ending.deck:
        log.note("reshuffle", None, deck="encounters", count=len(state.encounter_discards))
        state.encounters, state.encounter_discards = board.shuffled(state, state.encounter_discards), ()
    if not state.encounters:
        log.note("no-encounter", state.turn)
        return
    state.encounter, state.encounters = state.encounters[0], state.encounters[1:]
    if log is not SILENT:
        log.note("encounter", state.turn, reveals=True, card=state.encounter)
    kind = state.cards[state.encounter].kind
    if kind == "enemy":
        fights.begin(state, "enemy", [Team((state.turn,)), Team(card=state.encounter)], log)
    elif kind == "location":
        state.entrants = (state.turn,)
        state.stack.append(task("enter"))
        if state.cards[state.encounter].requires.power:
            state.stack.append(task("boost", state.round_from(state.turn)))
    else:
        everyone = state.round_from(state.turn)
        state.entrants = tuple(seat for seat in everyone if state.contest_of(seat) is None)
        state.push(task("boost", everyone), task("invite"))


def enter(state: State, work: Task, log: Journal) -> None:
    if not windows.passes(state, state.turn, log):
        return
    die = board.roll(state)
    state.rolls = ((state.turn, die),)
    if log is not SILENT:
        log.note("roll", state.turn, reveals=True, die=die, card=state.encounter)
    if state.cards[state.encounter].rolls[die - 1].death:
        state.push(task("kit", state.mates_from(state.turn)), task("perish"))
    else:
        _survive(state, log)


def _survive(state: State, log: Journal) -> None:
    board.collect(state, state.turn, state.encounter, state.rolls[0][1], log)
    if state.cards[state.encounter].recycler:
        state.push(task("recycle", (state.turn,)))


def perish(state: State, work: Task, log: Journal) -> None:
    board.kill(state, {state.turn: None}, log)


def use_kit(state: State, seat: int, card: str, log: Journal) -> None:
    board.remove(state, seat, card)
    board.to_discards(state, [card])
    log.note("kit", seat, reveals=True, card=card, target=state.turn)
    del state.stack[-2:]  # The question, and the death beneath it.
    _survive(state, log)


def settle(state: State, card: str, die: int, log: Journal) -> None:
    """A roll's result where no kit can help."""
    if state.cards[card].rolls[die - 1].death:
        board.kill(state, {state.turn: None}, log)
    else:
        board.collect(state, state.turn, card, die, log)


def finish_enemy(state: State, winner: int, log: Journal) -> None:
    assert state.fight
    die = state.fight.dice[0][1]
    if dead := fights.close(state, winner):
        board.kill(state, dead, log)
    else:
        settle(state, state.encounter, die, log)


def bribe(state: State, log: Journal) -> None:
    card = state.cards[state.encounter]
    state.side_of(state.turn).scrap -= card.price
    board.to_hand(state, state.turn, [card.id])
    state.encounter, state.fight = "", None
    del state.stack[-2:]  # The offer, and the comparison beneath it.
    log.note("bribe", state.turn, card=card.id, price=card.price)
