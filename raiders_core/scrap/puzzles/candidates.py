"""The moments of a game that may make a puzzle, and the dice to tell with each."""

from collections.abc import Iterator
from itertools import product

from raiders_core.puzzles.problems import Aim
from raiders_core.scrap.cards import FACES, MEDICINES, SLOTS, TRAPS
from raiders_core.scrap.puzzles.fights import PROBLEMS, Fight
from raiders_core.scrap.rules.state import State
from raiders_core.scrap.rules.turn.stats import Stats

Rolls = tuple[int, int]
"""The learner's die, and the rival's."""
_SURE_KILL = 2
_LOST: Rolls = (1, FACES)


def _kinds(state: State) -> Iterator[str]:
    """Won and lost are read from the purses, so whoever is to lose must have something in theirs."""
    step, fight = state.stack[-1].step, state.fight
    if step == "act" and not state.changed and state.contest_of(0) is None:
        if state.contests:
            yield "challenge"
        is_armed = any(state.cards[card].kind == "explosive" for card in state.players[0].hand)
        if is_armed and all(side.scrap > 1 for side in state.sides[1:]):
            yield "raid"
    elif step == "regear" and not state.changed and state.side_of(0).scrap > 1:
        yield "defence"
    elif step == "react" and fight and fight.kind == "enemy" and not (state.played or fight.rerolls):
        if state.turn == 0:
            yield "enemy"
        elif state.side_of(state.turn).scrap:
            yield "foil"


def _in_the_open(state: State) -> State:
    """The rivals' hidden cards go back under the deck, since no fight would be sure against them."""
    state = state.copy()
    for seat, player in enumerate(state.players[1:], 1):
        shown = state.bribed(seat)
        state.gear += tuple(card for card in player.hand if card not in shown)
        player.hand = shown
    return state


def _loadouts(state: State, place: str) -> list[tuple[int, Stats]]:
    """Each weapon with each armour: the sum of their printed numbers, and what they really give."""
    me, cards = state.players[0], state.cards
    slots = [[card for card in (*me.active, *me.hand) if cards[card].kind == slot] or [""] for slot in SLOTS]
    printed = {
        card: cards[card].damage + cards[card].defence if card else 0 for slot in slots for card in slot
    }
    return [
        (printed[weapon] + printed[armour], cards.stats(me.character, weapon, armour, place))
        for weapon, armour in product(*slots)
    ]


def _boosts(state: State, seat: int, kinds: tuple[str, ...]) -> int:
    return sum(
        state.cards[card].power for card in state.players[seat].hand if state.cards[card].kind in kinds
    )


def _telling_rolls(state: State, kind: str, rival: int) -> Iterator[Rolls]:
    """Those at which the gear with the highest printed numbers loses, and other gear might not."""
    at = state.contest_of(rival)
    if (kind == "challenge" and at is None) or (kind == "defence" and rival != state.turn):
        return
    place = state.contests[at].card if kind == "challenge" and at is not None else ""
    loadouts, theirs = _loadouts(state, place), state.stats(rival, place)
    _, obvious = max(loadouts, key=lambda each: (each[0], -each[1].power))
    best = max(stats.power for _, stats in loadouts)
    usable = (*MEDICINES, "enemy", *(TRAPS if kind == "defence" else ()))
    need = theirs.power + _boosts(state, rival, ("enemy",)) - best - _boosts(state, 0, usable) + 1
    if best > obvious.power and abs(need) < FACES:
        yield (FACES, FACES - need) if need > 0 else (FACES + need, FACES)
    if not obvious.sure_kill and any(stats.sure_kill for _, stats in loadouts):
        yield _SURE_KILL, FACES
    if theirs.sure_kill and not obvious.immune and any(stats.immune for _, stats in loadouts):
        yield FACES, _SURE_KILL


def _dice(state: State, kind: str) -> Iterator[tuple[int, ...]]:
    """Enough for the fight and for one tie. The attacker rolls first."""
    if not state.fight:
        order = -1 if kind == "defence" else 1
        rivals = state.round_from(0)[1:]
        for rolls in dict.fromkeys(each for rival in rivals for each in _telling_rolls(state, kind, rival)):
            yield rolls[::order] + _LOST[::order]
    chance = state.chance.copy()
    yield tuple(chance.below(FACES) + 1 for _ in range(1 if state.fight else 4))


def candidates(state: State) -> Iterator[Fight]:
    for kind in _kinds(state):
        table = _in_the_open(state)
        for dice in _dice(table, kind):
            start = table.copy()
            start.dice = dice
            yield PROBLEMS[kind](start, Aim(kind))
