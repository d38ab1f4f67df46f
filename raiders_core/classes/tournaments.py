"""A class's Swiss tournaments. Their games are shared tables; only the rest is kept here."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import permutations
from typing import NamedTuple

from raiders_core.classes.learners import Learner
from raiders_core.classes.pairing import History, Round
from raiders_core.classes.records import ClassRecords
from raiders_core.classes.tables import SharedTable

ROUNDS = (2, 3, 4, 5, 6, 7)


@dataclass(frozen=True, slots=True)
class Tournament:
    number: int
    game: str
    is_first: bool
    rounds: int
    byes: tuple[int | None, ...] = ()
    """One for each round begun."""

    @property
    def event(self) -> str:
        return f"swiss-{self.number}"

    @property
    def round(self) -> int:
        return len(self.byes)


class Place(NamedTuple):
    rank: int
    """Shared by those whom nothing tells apart."""
    learner: Learner
    points: float
    """1 for a win or a bye, and a half for a draw."""
    opposition: float
    """The sum of their rivals' points."""
    margin: int
    """Points scored in their games, less their rivals'."""
    results: tuple[str, ...]
    """For each round: won, drawn, lost, bye, playing or absent."""


def tournaments(records: ClassRecords) -> list[Tournament]:
    kept = json.loads(records.setting("tournaments", "[]"))
    return [Tournament(**each | {"byes": tuple(each["byes"])}) for each in kept]


def keep(records: ClassRecords, tournament: Tournament) -> None:
    every = {each.number: each for each in (*tournaments(records), tournament)}
    records.set_setting("tournaments", json.dumps([asdict(each) for each in every.values()]))


def outcome(table: SharedTable, seat: int) -> str:
    if table.state != "over":
        return "playing"
    won = table.seats[seat].won
    return "won" if won == 1 else "drawn" if won else "lost"


class Scoreboard:
    """One tournament as it stands."""

    def __init__(
        self, records: ClassRecords, tournament: Tournament, tables: Sequence[SharedTable] | None = None
    ) -> None:
        """`tables` are the class's, if they have just been read."""
        self._records = records
        self.tournament = tournament
        event = tournament.event
        self.tables = (
            records.tables.all(event) if tables is None else [each for each in tables if each.event == event]
        )

    @classmethod
    def latest(
        cls, records: ClassRecords, tables: Sequence[SharedTable] | None = None
    ) -> "Scoreboard | None":
        every = tournaments(records)
        return cls(records, every[-1], tables) if every else None

    @property
    def unfinished(self) -> list[SharedTable]:
        return [table for table in self.tables if table.state != "over"]

    @property
    def has_rounds_left(self) -> bool:
        return self.tournament.round < self.tournament.rounds

    @property
    def is_over(self) -> bool:
        return not self.has_rounds_left and not self.unfinished

    @property
    def bye(self) -> int | None:
        return self.tournament.byes[-1] if self.tournament.byes else None

    def unseated(self, players: Sequence[int]) -> list[int]:
        """Those with no game in this round."""
        now = (table for table in self.tables if table.round == self.tournament.round)
        seated = {seat.learner for table in now for seat in table.seats}
        return [each for each in players if each not in seated]

    def history(self, *, for_latecomers: bool = False) -> History:
        """Latecomers take this round's bye away, by giving its holder a game."""
        byes = [each for each in self.tournament.byes[: -1 if for_latecomers else None] if each]
        points: dict[int, float] = dict(Counter(byes))
        games = []
        for table in self.tables:
            first, second = (seat.learner for seat in table.seats)
            games += [(first, second)] if first and second else []
            for seat in table.seats:
                if seat.learner:
                    points[seat.learner] = points.get(seat.learner, 0) + seat.won
        return History(points, games, byes)

    def seat(self, paired: Round, *, for_latecomers: bool = False) -> None:
        """Begin the next round, or add to this one. If this is cut short, the rest are latecomers."""
        earlier = self.tournament.byes[: -1 if for_latecomers else None]
        # Whoever had the bye and has gone home keeps it.
        is_kept = for_latecomers and self.bye and all(self.bye not in pair for pair in paired.pairs)
        bye = self.bye if is_kept else paired.bye
        now = self.tournament = replace(self.tournament, byes=(*earlier, bye))
        keep(self._records, now)
        for pair in paired.pairs:
            self._records.tables.open(now.game, pair, is_first=now.is_first, event=now.event, round=now.round)
        if paired.bye:
            self._records.tables.go_to(paired.bye, None)
        self._records.sync()

    def standings(self) -> list[Place]:
        points = self.history().points
        results = {
            each: ["bye" if bye == each else "absent" for bye in self.tournament.byes] for each in points
        }
        opposition, margins = dict.fromkeys(points, 0.0), dict.fromkeys(points, 0)
        for table in self.tables:
            for at, (seat, rival) in enumerate(permutations(table.seats)):
                if seat.learner:
                    results[seat.learner][table.round - 1] = outcome(table, at)
                if seat.learner and table.state == "over":
                    opposition[seat.learner] += points[rival.learner] if rival.learner else 0
                    margins[seat.learner] += seat.score - rival.score
        players = [each for each in self._records.learners() if each.id in points]
        merits = {each: (points[each.id], opposition[each.id], margins[each.id]) for each in players}
        order = sorted(merits.values(), reverse=True)
        places = (
            Place(order.index(merit) + 1, each, *merit, tuple(results[each.id]))
            for each, merit in merits.items()
        )
        return sorted(places, key=lambda each: each.rank)
