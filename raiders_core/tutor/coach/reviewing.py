"""The review of a game: how it stood, one seat's costliest decisions, and the chains that it missed."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from raiders_core.engine.errors import BadInput
from raiders_core.engine.game import Game
from raiders_core.text.catalogue import say
from raiders_core.text.grammar import figure
from raiders_core.text.tables import Table, tabled
from raiders_core.tutor.coach.chances import Chances, chances_through
from raiders_core.tutor.coach.coaches import MissedChain, coach_of
from raiders_core.tutor.coach.mistakes import Mistake, is_trusted, study, suspicion
from raiders_core.tutor.coach.record import Hour, read

T = TypeVar("T")

_REPORTED = 3
_SUSPECTS, _SUSPECTS_ALIKE = 7, 4
"""How many choices get a closer search, and how many of those may be the same move."""
_GLANCE_LINES = 24
SECONDS = 9.5
# The shares of the time by which each part must end. A part that ends early leaves its time to the next.
_GLANCES_END, _STUDIES_END = 0.42, 0.79
_MOST_CHAIN_SHARE = 0.016


@tabled
@dataclass(frozen=True, slots=True)
class Review:
    scores: list[Hour]
    mistakes: list[Mistake]
    """Costliest first."""
    missed: list[MissedChain]
    """Longest first."""
    chances: list[Chances] = field(default_factory=list)
    """Before the first turn, and after each."""
    hurried: bool = False
    """Whether time cut short the look at most choices, as on a busy computer."""

    def as_table(self) -> Table:
        rows = [
            (each.played, each.fault, each.better, each.reason, figure(each.cost, ".1f"))
            for each in self.mistakes
        ]
        headings = [say(f"table.{each}") for each in ("played", "fault", "better", "gain", "cost")]
        notes = [say("table.missed", count=len(self.missed))] if self.missed else []
        notes += [say("table.hurried")] if self.hurried else []
        return Table(headings, rows, say("table.mistakes" if rows else "table.no-mistakes"), " ".join(notes))


class _Schedule:
    """Shares out the time, and reports progress."""

    def __init__(self, started: float, total: int, progress: Callable[[int, int], object] | None) -> None:
        self._started = started
        self._done, self._total, self._progress = 0, total, progress
        self.cut_short = 0
        """How many jobs were skipped, or used most of their time."""

    def advance(self, count: int) -> None:
        self._done += count
        if self._progress and count:
            self._progress(self._done, self._total)

    def each(self, jobs: Sequence[T], end: float, slack: int = 1) -> Iterator[tuple[T, float]]:
        """Each job with its seconds: `slack` even shares of what is left, as most jobs need less than one.

        A job takes a while however little it is given, so those for which no time is left are not begun.
        """
        for index, job in enumerate(jobs):
            if (left := self._started + end - time.monotonic()) <= 0:
                self.cut_short += len(jobs) - index
                self.advance(len(jobs) - index)
                return
            began, seconds = time.monotonic(), left * slack / (len(jobs) - index + slack - 1)
            yield job, seconds
            self.cut_short += time.monotonic() - began >= seconds / 2
            self.advance(1)


def _varied(items: Iterable[T], kind: Callable[[T], Hashable], most: int) -> list[T]:
    """The first `most` of each kind, so that one habit doesn't fill a review."""
    kept, met = [], Counter[Hashable]()
    for item in items:
        met[kind(item)] += 1
        if met[kind(item)] <= most:
            kept.append(item)
    return kept


def _habit(mistake: Mistake) -> Hashable:
    """The verbs played, whichever cards they named, and what was better."""
    return tuple(move.split()[0] for move in mistake.played_moves), mistake.better_moves


def review(
    game: Game[Any, Any, Any],
    seat: int,
    *,
    seconds: float = SECONDS,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
    skipped: Collection[int] = (),
) -> Review:
    """`skipped` are the indexes of decisions that somebody else made for the seat."""
    if not game.is_recorded:
        raise BadInput(say("coach.unrecorded"))
    started, record = time.monotonic(), read(game, seat)
    coach, chances = coach_of(game.rules.name), chances_through(record.starts, game.winners(), seed)
    doubted = [each for each in record.choices if not (each.decision in skipped or is_trusted(each))]
    record.own_hours = [hour for hour in record.own_hours if hour.decision not in skipped]
    schedule = _Schedule(started, len(doubted) + _SUSPECTS + len(record.own_hours), progress)

    # Choices deep in a chain come last, so that one loop doesn't take the time of all the later hours.
    choices = sorted(doubted, key=lambda choice: coach.depth(choice.view))
    guesses = [
        (suspicion(choice, seed, _GLANCE_LINES, allowed), choice)
        for choice, allowed in schedule.each(choices, _GLANCES_END * seconds, slack=4)
    ]
    hurried = schedule.cut_short > len(choices) / 2
    guesses.sort(key=lambda guess: (-guess[0], guess[1].decision))
    costly = [choice for guess, choice in guesses if guess >= coach.least_cost / 2]
    suspects = _varied(costly, lambda choice: choice.action, _SUSPECTS_ALIKE)[:_SUSPECTS]
    studies = [
        study(choice, seed + 1, allowed)
        for choice, allowed in schedule.each(suspects, _STUDIES_END * seconds, slack=2)
    ]
    schedule.advance(_SUSPECTS - len(suspects))
    mistakes = sorted(filter(None, studies), key=lambda mistake: -mistake.cost)
    mistakes = _varied(mistakes, _habit, 1)

    missed: dict[tuple[str, ...], MissedChain] = {}
    longest = _MOST_CHAIN_SHARE * seconds
    for hour, allowed in schedule.each(record.own_hours, seconds):
        if coach.missed_chain and (chain := coach.missed_chain(hour, min(longest, allowed))):
            missed.setdefault(chain.cards, chain)
    chains = sorted(missed.values(), key=lambda chain: -len(chain.cards))
    return Review(record.hours, mistakes[:_REPORTED], chains[:_REPORTED], chances, hurried)
