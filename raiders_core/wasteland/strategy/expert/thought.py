"""The expert's choice: the planner's best lines, each tried against the rivals' likely replies."""

import gc
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import ceil

from raiders_core.bots.search_lines import Line as Entry
from raiders_core.bots.search_race import race
from raiders_core.engine.chance import Chance
from raiders_core.wasteland.rules.imagine import dealt_tricks
from raiders_core.wasteland.rules.state import Squad, State
from raiders_core.wasteland.strategy.expert.traits import UNSEEN_TRICK
from raiders_core.wasteland.strategy.expert.value import Value, shipped
from raiders_core.wasteland.strategy.planner import Line, Planner

_OWN_SHARE = 0.4
"""The part of a budget that goes on finding lines."""
_CHOICES_A_LINE = 5.0
"""Where hours are long, fewer are played out, which bounds the time without a clock."""
_HEADS_TO_DOUBLE = 40
"""So many henchmen on the bases make a choice take twice as long."""
_SHORTLIST, _HOPELESS = 28, 5.0
"""How many lines get a glance, and the points behind the best at which none does."""
_ALIKE, _TWINS = 10, 2
"""How many of those may share their trick and sites, and how many the size of each squad and base too."""
_GLANCES, _GLANCE_SHARE = 2, 0.55
"""In how many worlds the rules of thumb reply to each, and how far that is believed over the value alone."""
_FIELD, _OUTRUN = 8, 2.5
"""How many lines then race, and the points behind the best at which none does."""
_WORLDS_A_LINE = 6
_LINES_AHEAD = 2
"""What each later hour of the race may try, besides the rules of thumb's line."""
_HORIZON = (0.3, 0.27, 0.16, 0.27)
"""The share of a result that comes from the glance, and that is judged after each of the next hours."""


def _gist(line: Line) -> Hashable:
    sites = [action.site for _, action in line.steps if isinstance(action, Squad)]
    return line.end.played_tricks, *sites


def _forces(line: Line) -> tuple[Hashable, ...]:
    sites = [(site.holder, len(site.squad), site.loot) for site in line.end.sites]
    return *sites, *[len(player.base) for player in line.end.players]


def _shortlist(lines: list[Line]) -> list[Line]:
    """The value errs most about what a rival can do next, so lines that leave other forces come first."""
    chosen, met = [], Counter[Hashable]()
    for line in lines:
        gist = _gist(line)
        forces = gist, *_forces(line)
        if met[gist] < _ALIKE and met[forces] < _TWINS and line.value >= lines[0].value - _HOPELESS:
            chosen.append(line)
            met.update((gist, forces))
    return chosen[:_SHORTLIST]


def _dealt_afresh(end: State, chance: Chance) -> State:
    """Other hands and unseen tricks. The same chance deals the same ones after any line."""
    state = end.copy()
    state.chance = chance
    known = {*state.played_tricks, *[card for player in state.players for card in player.tricks]}
    box = dealt_tricks(state.cards)
    unseen = (card for card in chance.sample(box, len(box)) if card not in known)
    for seat, player in enumerate(state.players):
        supply, size = sorted(player.hand + player.deck), len(player.hand)
        Chance(chance.seed, (seat + 1) << 40).shuffle(supply)
        player.hand, player.deck = supply[:size], supply[size:]
        player.tricks = tuple(
            [next(unseen, card) if card == UNSEEN_TRICK else card for card in player.tricks]
        )
    return state


class _Replies:
    """Plays the hours after a line, in one world after another."""

    def __init__(self, value: Value, start: State, effort: float, has_time: Callable[[], bool]) -> None:
        self._value, self._seat, self._seed = value, start.turn, start.chance.seed
        self._spent, self._effort, self._has_time = 0, effort, has_time
        self.lines: dict[Entry, Line] = {}

    def has_time(self, share: float = 1.0) -> bool:
        return self._spent < share * self._effort and self._has_time()

    def _next_hour(self, state: State, lines: int) -> State:
        if state.phase == "over":
            return state
        planner = Planner(state, self._value)
        end = planner.lines(lines, self._has_time)[0].end
        self._spent += planner.effort
        return end

    def glance(self, line: Line) -> None:
        worlds = [_dealt_afresh(line.end, Chance(self._seed - 1 - number)) for number in range(_GLANCES)]
        answered = sum([self._value(self._next_hour(world, 0), self._seat) for world in worlds]) / _GLANCES
        self.lines[Entry((), line.value + _GLANCE_SHARE * (answered - line.value), len(self.lines))] = line

    def field(self) -> list[Entry]:
        ranked = sorted(self.lines, key=lambda entry: -entry.first_look)[:_FIELD]
        return [entry for entry in ranked if entry.first_look >= ranked[0].first_look - _OUTRUN]

    def try_once_more(self, line: Entry) -> None:
        state = _dealt_afresh(self.lines[line].end, Chance(self._seed + 1 + len(line.results)))
        result = _HORIZON[0] * line.first_look
        for share in _HORIZON[1:]:
            state = self._next_hour(state, _LINES_AHEAD)
            result += share * self._value(state, self._seat)
        line.results.append(result)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Lines hold thousands of states and make no cycles, so the collector would search them in vain."""
    if not gc.isenabled():
        yield
        return
    try:
        # A notebook stops a thought by an exception, which can arrive just as this returns.
        gc.disable()
        yield
    finally:
        gc.enable()


@_collector_paused()
def with_replies(state: State, lines: int, has_time: Callable[[], bool]) -> Line:
    # One guess at an unseen trick would sway a plan more than the average of them all.
    state.trick_deck = (UNSEEN_TRICK,) * len(state.trick_deck)
    for player in state.players:
        if player is not state.active:
            player.tricks = (UNSEEN_TRICK,) * len(player.tricks)
    heads = sum([len(player.base) for player in state.players])
    effort = lines * _CHOICES_A_LINE / (1 + heads / _HEADS_TO_DOUBLE)
    planner = Planner(state, value := Value(state.cards, shipped(len(state.players))))
    found = planner.lines(
        ceil(_OWN_SHARE * lines), lambda: planner.effort < _OWN_SHARE * effort and has_time()
    )
    replies = _Replies(value, state, effort - planner.effort, has_time)
    for line in _shortlist(found):
        if replies.has_time(0.5):
            replies.glance(line)
    if not (field := replies.field()):
        return found[0]
    return replies.lines[race(replies, field, _WORLDS_A_LINE * len(field))[0]]
