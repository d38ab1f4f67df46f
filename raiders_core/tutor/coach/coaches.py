"""What a game registers to be coached: its `GAME.coach`."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple, Protocol

from raiders_core.bots.search_lines import Action, Line, Search, Step
from raiders_core.engine.events import SILENT
from raiders_core.games import entry_named
from raiders_core.tutor.coach.facts import Fact


class OwnHour(NamedTuple):
    decision: int
    view: Any
    """At the hour's first decision."""
    causes: list[int | None]
    """For each ability that resolved in the hour, the index of the one that fired it."""


class MissedChain(NamedTuple):
    decision: int
    """The index of the hour's first decision."""
    day: int
    cards: tuple[str, ...]
    """Each fires the next."""
    fired: list[dict[str, Any]]
    """All that resolves in an hour that plays the chain, as `judge` reports it."""


class Walk(Protocol):
    """A line, played out as far as its seat can foresee it."""

    moves: list[str]
    steps: list[str]

    def settles(self, topic: Hashable) -> bool:
        """Whether the line is foreseen far enough to say that it leaves a fact of this topic undone."""


@dataclass(frozen=True, slots=True)
class Coach:
    """Everything here is given a view, or a world imagined from one."""

    walk: Callable[[Search, Line], Any]
    """Gives a `Walk`."""
    facts: Callable[[Any, Any, Sequence[Any]], list[Fact]]
    """What can be said of a walk from a view, given the walks that it is compared with."""
    marks: tuple[Callable[[Any], Hashable], ...]
    """Ways to tell walks apart, the coarsest first."""
    action_text: Callable[[Any, Action], str]
    least_cost: float
    """In the unit of `Lookahead.lead`. Smaller differences are within what the evaluation gets wrong."""
    is_choice: Callable[[Any], bool]
    """Whether the seat that decides has anything to get wrong."""
    turn: Callable[[Any], Hashable]
    """Changes in a view as a turn ends. It is None before the first turn."""
    day: Callable[[Any], int]
    """The day or the round, from 1."""
    scores: Callable[[Any], dict[str, int]]
    """By side, as far as onlookers can count them."""
    chances: Callable[[Any], list[float]]
    """Each side's chance of winning, in the order of the scores, in a world at the start of a turn."""
    luck: int = 1
    """How many times more worlds it takes to compare two lines than in a game without dice."""
    trusted: Callable[[Any], str | None] = lambda view: None
    """The move of a bot that plays better than the coach's own search, where there is one."""
    is_building: Callable[[Any], bool] = lambda view: False
    """Whether a choice of several moves is half made."""
    depth: Callable[[Any], int] = lambda view: 0
    """How far into a chain a decision lies."""
    missed_chain: Callable[[OwnHour, float], MissedChain | None] | None = None

    def trusted_line(self, search: Search) -> Line | None:
        """The trusted moves, as far as they can be foreseen."""
        rules, hooks, seat, state = search.rules, search.hooks, search.seat, search.origin.copy()
        start, steps = (hooks.turn(state), hooks.unseen(state, seat)), []
        while rules.to_move(state) == seat and (hooks.turn(state), hooks.unseen(state, seat)) == start:
            if not (move := self.trusted(rules.view(state, seat, rules.legal_moves(state)))):
                break
            steps.append(Step(hooks.situation(state, seat), (move,), state.copy()))
            rules.apply(state, move, SILENT)
        return search.line(tuple(steps)) if steps else None


@cache
def coach_of(game: str) -> Coach:
    coach: Coach = resolve_name(entry_named(game).coach)
    return coach
