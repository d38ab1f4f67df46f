"""What a series of games has counted and tried so far."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev
from typing import NamedTuple

from raiders_core.bots.results import Z95, Estimate
from raiders_core.engine.chance import Chance
from raiders_core.wasteland.combos.measured.hours import Hour, deal, following, play_game, seat_of, self_play
from raiders_core.wasteland.combos.measured.paths import Path, Reader
from raiders_core.wasteland.combos.measured.trials import Replays
from raiders_core.wasteland.pack import Pack

_EFFORT_A_GAME = 2400
"""The choices that trials may play for each game of the series."""
_GAMES_TO_NOTICE = 3
"""A path of three cards or more is tried once it has come off in this many games."""
_STUDENT = (12.71, 4.30, 3.18, 2.78)


def mean_of(values: Sequence[float]) -> Estimate:
    """With Student's interval, which is unbounded for fewer than two values."""
    if len(values) < 2:
        return Estimate(values[0] if values else 0.0, -math.inf, math.inf)
    freedom, mean = len(values) - 1, fmean(values)
    width = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else Z95 + 2.37 / freedom + 3.3 / freedom**2
    reach = width * stdev(values) / math.sqrt(len(values))
    return Estimate(mean, mean - reach, mean + reach)


class Count(NamedTuple):
    """How often something happened, summed over games."""

    times: int = 0
    squares: int = 0
    games: int = 0

    def plus(self, times: int) -> "Count":
        return Count(self.times + times, self.squares + times**2, self.games + 1)

    def rate(self, games: int) -> Estimate:
        """Times a game. The interval is Poisson's score interval, widened as far as the times cluster."""
        if not games:
            return Estimate(0.0, 0.0, math.inf)
        mean = self.times / games
        spread = Z95**2 * max(1.0, self.squares / self.times - mean if self.times else 1.0) / games
        centre, reach = mean + spread / 2, math.sqrt(mean * spread + spread**2 / 4)
        return Estimate(mean, max(0.0, centre - reach) if self.times else 0.0, centre + reach)


class Trial(NamedTuple):
    game: int
    hour: int
    """The one in which the path ended."""
    hours: int
    """How many of the gang's hours it took."""
    length: int
    """The moves in those hours."""
    gains: tuple[float, ...]
    """As `Replays.gains`."""


@dataclass(slots=True)
class Tallies:
    games: int = 0
    cards: dict[str, Count] = field(default_factory=dict)
    links: dict[Path, Count] = field(default_factory=dict)
    """Each time that one act led to another."""
    paths: dict[Path, Count] = field(default_factory=dict)
    """Each hour in which a path came off."""
    trials: dict[Path, tuple[Trial, ...]] = field(default_factory=dict)
    """At most one a game, so that they are independent."""
    records: tuple[str, ...] = ()
    """Each game's moves, a line to a move."""

    def copy(self) -> "Tallies":
        return Tallies(
            self.games, {**self.cards}, {**self.links}, {**self.paths}, {**self.trials}, self.records
        )

    def payoff(self, path: Path, part: int = 0) -> Estimate:
        return mean_of([trial.gains[part] for trial in self.trials.get(path, ())])

    def replayed(self, gang: str, pack: Pack, game: int) -> list[Hour]:
        return list(play_game(deal(gang, pack, game), following(self.records[game].split("\n"))))

    def _urgency(self, path: Path) -> float:
        """Common paths get more trials than rare ones, and those that seem to gain nothing get fewer."""
        games = (self.paths if len(path) > 3 else self.links)[path].games
        if len(path) > 3 and games < _GAMES_TO_NOTICE:
            return 0.0
        tried = len(self.trials.get(path, ()))
        payoff = self.payoff(path)
        is_poor = tried > 5 and payoff.value + (payoff.high - payoff.value) / 2 < 1
        return float(games / (tried + 1) ** 1.3 * (0.2 if is_poor else 1) * 3 / len(path))

    def _try(self, hours: list[Hour], seen: dict[Path, list[tuple[int, int]]]) -> None:
        chance, replays = Chance(self.games), dict[tuple[int, int], Replays]()
        urgency = {path: self._urgency(path) for path in seen}
        for path in sorted(seen, key=lambda path: -urgency[path]):
            if not urgency[path] or sum(each.effort for each in replays.values()) > _EFFORT_A_GAME:
                break
            at, span = when = chance.choice(seen[path])
            played = hours[at + 2 - 2 * span : at + 1]
            gains = replays.setdefault(when, Replays(played)).gains(path[::2])
            trial = Trial(self.games, at, span, sum(len(hour.moves) for hour in played), gains)
            self.trials[path] = (*self.trials.get(path, ()), trial)

    def add_game(self, gang: str, pack: Pack, reader: Reader) -> None:
        hours = self_play(deal(gang, pack, self.games))
        seat = seat_of(gang, hours[0].start)
        cards, links, paths = Counter[str](), Counter[Path](), Counter[Path]()
        seen: dict[Path, list[tuple[int, int]]] = {}
        for at in range(seat, len(hours), 2):
            passage = reader.passage(hours[at - 2] if at > 1 else None, hours[at])
            cards.update(act.card for act in hours[at].acts)
            links.update(link for link, _ in passage.links())
            found = passage.paths()
            paths.update(found.keys())
            for path, ties in ({link: (tie,) for (link, _), tie in passage.links().items()} | found).items():
                seen.setdefault(path, []).append((at, passage.hours(ties[0])))
        for card, times in cards.items():
            self.cards[card] = self.cards.get(card, Count()).plus(times)
        for counts, counted in ((self.links, links), (self.paths, paths)):
            for path, times in counted.items():
                counts[path] = counts.get(path, Count()).plus(times)
        self._try(hours, seen)
        self.records += ("\n".join(move for hour in hours for move in hour.moves),)
        self.games += 1
