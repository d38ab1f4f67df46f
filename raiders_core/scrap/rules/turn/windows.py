"""Whose power is being counted, and so who is asked for cards. All of it rests on public facts."""

from raiders_core.engine.events import SILENT, Journal
from raiders_core.scrap.rules.state import ENEMY, Seats, State
from raiders_core.scrap.rules.turn import tally
from raiders_core.scrap.rules.turn.stats import Shortfall, shortfall


def lack(state: State, seat: int, place: str) -> Shortfall | None:
    requires = state.cards[place].requires
    return shortfall(requires, state.stats(seat, place), state.boost(seat)) if any(requires) else None


def wanting(state: State) -> tuple[tuple[int, Shortfall], ...]:
    """The entrants who lack only power, which cards can make up."""
    if not (state.entrants and state.cards[state.place].requires.power):
        return ()
    lacks = [(seat, lack(state, seat, state.place)) for seat in state.entrants]
    return tuple([(seat, short) for seat, short in lacks if short and short.stat == "power"])


def targets(state: State) -> Seats:
    """Those on whom medicine or a bribe may be played in the open window. ENEMY stands for an enemy."""
    if fight := state.fight:
        if fight.slain and tally.is_decided(fight):
            return ()
        if fight.kind == "enemy":
            return (*fight.teams[0].seats, ENEMY)
        return tuple([seat for team in fight.teams for seat in (*tally.standing(fight, team), *team.absent)])
    return tuple([seat for seat, _ in wanting(state)])


def is_asked(state: State, seat: int) -> bool:
    if not state.players[seat].hand or not (counted := targets(state)):
        return False
    if state.raided is not None and state.are_mates(seat, state.raided):
        return True  # Traps need no fighter to be played on.
    if seat in counted or state.bribed(seat):
        return True
    return state.clans and any(each != ENEMY and state.are_mates(seat, each) for each in counted)


def passes(state: State, seat: int, log: Journal) -> bool:
    """Check a seat against the requirement at hand, and note a failure."""
    if (short := lack(state, seat, state.place)) and log is not SILENT:
        log.note("unfit", seat, card=state.place, stat=short.stat, need=short.need, have=short.have)
    return not short
