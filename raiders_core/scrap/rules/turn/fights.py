"""One fight, of any kind: the dice, sure kills, the window, ties, and who dies."""

from raiders_core.engine.events import SILENT, Journal
from raiders_core.scrap.rules import board
from raiders_core.scrap.rules.state import ENEMY, Fight, State, Team, task
from raiders_core.scrap.rules.turn import tally

PATIENT_REROLLS = 10
"""After this many, only a tie for the highest counts."""


def begin(state: State, kind: str, teams: list[Team], log: Journal) -> None:
    state.fight = Fight(kind, tuple(teams))
    if log is not SILENT:
        log.note("fight", state.turn, fight=kind, card=state.place, teams=state.fight.teams)
    _roll(state, state.fight, log)


def _roll(state: State, fight: Fight, log: Journal) -> None:
    seats = [
        seat
        for team in fight.teams
        for seat in team.seats
        if not (fight.slain and tally.is_slain(fight, seat))
    ]
    while True:
        fight = Fight(fight.kind, fight.teams, board.roll_each(state, seats), fight.rerolls, fight.slain)
        if log is not SILENT:
            log.note("dice", None, reveals=True, rolls=fight.dice)
        killers = tally.killers(state, fight)
        if len(killers) < 2 or sum(any(seat in team.seats for seat in killers) for team in fight.teams) < 2:
            break
        log.note("standoff", None, seats=killers)
        fight = fight._replace(rerolls=fight.rerolls + 1)
    state.fight = fight
    offer = [task("bribe", (state.turn,))] if fight.kind == "enemy" else []
    state.push(task("react", state.round_from(state.turn)), *offer, task("compare"))
    if killers:
        state.push(task("kill", killers))


def slay(state: State, killer: int, victim: int, log: Journal) -> None:
    assert state.fight
    state.fight = state.fight._replace(slain=(*state.fight.slain, (victim, killer)))
    log.note("sure-kill", killer, victim=None if victim == ENEMY else victim, card=state.place)


def is_tied(totals: list[int], rerolls: int) -> bool:
    if rerolls >= PATIENT_REROLLS:
        return totals.count(max(totals)) > 1
    return len(set(totals)) < len(totals)


def compare(state: State, log: Journal) -> int | None:
    """The index of the winning team. On a tie there is none yet, and the dice are rolled again."""
    fight = state.fight
    assert fight
    totals, sums = tally.totals(state, fight), () if log is SILENT else tally.tallies(state, fight)
    if is_tied([*totals.values()], fight.rerolls):
        log.note("tie", None, fight=fight.kind, tallies=sums)
        _roll(state, fight._replace(rerolls=fight.rerolls + 1), log)
        return None
    winner = max(totals, key=totals.__getitem__)
    if log is not SILENT:
        log.note("result", None, fight=fight.kind, card=state.place, tallies=sums, winner=winner)
    return winner


def _taker(state: State, fight: Fight, index: int) -> int | None:
    """Who takes the gear of those whom a team kills: its leader, or else its strongest."""
    team = fight.teams[index]
    if team.leader is not None or not team.seats:
        return team.leader
    if len(team.seats) == 1:
        return team.seats[0]
    parts = tally.tallies(state, fight)[index].parts
    return max(parts, key=lambda part: (part.status != "slain", part.total)).seat


def close(state: State, winner: int) -> dict[int, int | None]:
    """End the fight. Returns those who are to die, each with who takes their gear."""
    fight = state.fight
    assert fight
    taker = _taker(state, fight, winner)
    dead = {seat: taker for index, team in enumerate(fight.teams) if index != winner for seat in team.seats}
    for victim, killer in fight.slain:
        if victim in fight.teams[winner].seats:
            dead[victim] = _taker(state, fight, [killer in team.seats for team in fight.teams].index(True))
    state.fight = None
    return dead
