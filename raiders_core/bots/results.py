"""What a simulation counted, as rates with their intervals."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean, stdev
from typing import Any, NamedTuple

from raiders_core.bots.arenas import arena_of
from raiders_core.engine.errors import BadInput
from raiders_core.text.catalogue import quoted, say
from raiders_core.text.grammar import capitalised, figure
from raiders_core.text.tables import Table, TabledDict, tabled

WHOLE_WIN = math.lcm(*range(1, 13))
"""A win is counted in this many parts, so that shared ones add up exactly, in any order."""
Z95 = 1.96

Counts = Counter[tuple[str, ...]]


def signed(points: float) -> str:
    return figure(round(points, 1) + 0.0, "+.1f").replace("-", "−")


def _some(values: Iterable[float]) -> list[float]:
    if not (trials := list(values)):
        raise BadInput(say("game.no-trials"))
    return trials


@tabled
class Estimate(NamedTuple):
    """A value, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Iterable[float]) -> "Estimate":
        """The mean of independent trials."""
        trials = _some(values)
        mean = fmean(trials)
        reach = Z95 * stdev(trials) / math.sqrt(len(trials)) if len(trials) > 1 else math.inf
        return cls(mean, mean - reach, mean + reach)

    def written(self, number: float) -> str:
        """One of its numbers, or another on the same scale."""
        return signed(number)

    @property
    def text(self) -> str:
        value, low, high = map(self.written, self)
        return say("table.estimate", value=value, low=low, high=high)

    def as_table(self) -> Table:
        return Table(title=self.text)


class Rate(Estimate):
    """An estimated share, from 0 to 1."""

    __slots__ = ()

    @classmethod
    def of(cls, values: Iterable[float]) -> Estimate:
        """The share of games won, where a win is 1, a loss 0, and a shared win in between."""
        wins = _some(values)
        if strays := [win for win in wins if not 0 <= win <= 1]:
            raise BadInput(say("game.not-a-win", value=quoted(strays[0])))
        return wilson(sum(wins), len(wins))

    def written(self, number: float) -> str:
        return figure(number, ".1%")


def wilson(wins: float, games: int) -> Estimate:
    if not games:
        return Rate(math.nan, 0, 1)
    share, spread = wins / games, Z95**2 / games
    centre = (share + spread / 2) / (1 + spread)
    reach = math.sqrt(share * (1 - share) * spread + spread**2 / 4) / (1 + spread)
    return Rate(share, max(0, centre - reach), min(1, centre + reach))


@tabled
@dataclass(slots=True)
class Results:
    games: int
    counts: Counts = field(repr=False)
    game: str = field(repr=False)
    pack: Mapping[str, Any] | None = field(repr=False, compare=False)

    @property
    def role(self) -> str:
        """What a seat plays as in this game, such as `gang`."""
        return arena_of(self.game).role

    def name_of(self, role: str) -> str:
        return arena_of(self.game).role_name(role, self.pack)

    def _subjects(self, kind: str) -> list[str]:
        return sorted(key[2] for key in self.counts if key[:2] == ("played", kind))

    def _rate(self, *subject: str) -> Estimate:
        return wilson(self.counts["won", *subject] / WHOLE_WIN, self.counts["played", *subject])

    @property
    def wins(self) -> dict[str, float]:
        """By bot, a shared win split."""
        return {bot: self.counts["won", "bot", bot] / WHOLE_WIN for bot in self._subjects("bot")}

    def win_rates(self, by: str | None = None) -> dict[str, Estimate]:
        """By `bot`, by `seat`, or by the game's role, which is the default."""
        by = by or self.role
        rates = {subject: self._rate(by, subject) for subject in self._subjects(by)}
        return TabledDict(rates, partial(self._table, by))

    def _table(self, by: str, rates: Mapping[str, Estimate]) -> Table:
        name = self.name_of if by == self.role else str
        ranked = rates if by == "seat" else sorted(rates, key=lambda subject: -rates[subject].value)
        rows = [(name(each), self.counts["played", by, each], rates[each].text) for each in ranked]
        headings = [capitalised(say(f"noun.{by}")) if rows else "", say("table.games"), say("table.wins")]
        return Table(headings, rows, note=say("table.intervals"))

    def as_table(self) -> Table:
        return self._table(self.role, self.win_rates())

    def matchup(self, gang: str, rival: str) -> Estimate:
        """How often a gang, or another game's role, won a game that `rival` was in."""
        return self._rate("matchup", gang, rival)
