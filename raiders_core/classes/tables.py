"""The class's shared tables: who sits where, every move, and the results."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, NamedTuple

from raiders_core import bots
from raiders_core.classes.class_pack import ClassPack
from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.learners import label_of
from raiders_core.classes.store import Store
from raiders_core.engine.chance import fresh_seed
from raiders_core.engine.errors import BadInput, IllegalMove
from raiders_core.engine.game import Game
from raiders_core.games import rules_named
from raiders_core.text.catalogue import listed, say

CLOCKS = (0, 30, 60, 120)
"""Seconds for each decision, or none."""
BOT_LEVELS = ("novice", "casual", "steady")
"""These answer at once, so that no table waits for a worker."""

AnyGame = Game[Any, Any, Any]
Presence = Literal["here", "away", "bot"]

_TABLES = """
SELECT tables.id, game, is_first, clock, bots, event, round, state, deciding, since, version, opened, ended,
    follows, learners.id, name, namesake, side, presence, asking, score, won
FROM tables JOIN seats ON seats.table_id = tables.id
LEFT JOIN learners ON learners.id = seats.learner AND NOT learners.removed
WHERE {} ORDER BY tables.id, seat
"""
_TABLE_COLUMNS = 14


class Seat(NamedTuple):
    learner: int | None
    """None for a bot, or at an open table for a free seat."""
    name: str
    side: str
    presence: Presence
    """`bot` while one stands in."""
    asking: str
    """How readily its player is asked to react, if they have said."""
    score: int
    """Until the end, only what an onlooker can count."""
    won: float
    """Its share of the win."""


@dataclass(frozen=True, slots=True)
class SharedTable:
    id: int
    game: str
    is_first: bool
    clock: int
    bots: str
    event: str
    round: int
    state: Literal["open", "playing", "over", "closed"]
    deciding: int | None
    since: float
    """When the present decision came up."""
    version: int
    opened: float
    ended: float | None
    follows: int | None
    """The table of which this is the rematch."""
    seats: tuple[Seat, ...]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.learner is not None]

    @property
    def learners(self) -> list[int | None]:
        return [seat.learner for seat in self.seats]

    def outline(self) -> "SharedTable":
        """Without what changes as the game is played."""
        seats = tuple(Seat(*seat[:3], "here", "", 0, 0) for seat in self.seats)
        return replace(self, deciding=None, since=0, version=0, seats=seats)

    def renamed(self, names: Sequence[str]) -> "SharedTable":
        seats = (seat._replace(name=name) for seat, name in zip(self.seats, names, strict=True))
        return replace(self, seats=tuple(seats))

    def seat_of(self, learner: int) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.learner == learner), None)


class Played(NamedTuple):
    move: str
    is_unasked: bool
    """The table or a bot made it for a person."""


class Standing(NamedTuple):
    """How a game stands, as the records keep it."""

    deciding: int | None
    scores: Sequence[int]
    won: Sequence[float]

    @classmethod
    def of(cls, game: AnyGame) -> "Standing":
        scores, winners = game.open_scores(), game.winners()
        won = [1 / len(winners) if side in winners else 0.0 for side in game.sides]
        return cls(game.to_move, [scores[side] for side in game.sides], won)


class Whereabouts(NamedTuple):
    table: int
    called: float | None
    """When they were sent there, until their page has gone."""


def _seat(learner: int | None, name: str | None, namesake: int | None, *rest: Any) -> Seat:
    return Seat(learner, "" if name is None else label_of(name, namesake), *rest)


def _next_seating(table: SharedTable) -> list[int | None]:
    """Everyone moves up one seat, so that another begins."""
    return [*table.learners[1:], table.learners[0]]


class Tables:
    """Each change outlasts a killed process at once, and a power cut after the records' next `sync`."""

    def __init__(self, store: Store, pack: ClassPack, clock: Callable[[], float]) -> None:
        self._store, self._pack, self._now = store, pack, clock

    def _setting(self, name: str, default: int) -> int:
        return int(self._store.setting(f"tables:{name}") or default)

    def _set(self, name: str, value: int) -> None:
        self._store.set_setting(f"tables:{name}", str(int(value)))

    @property
    def coach_allowed(self) -> bool:
        return bool(self._setting("coach", True))

    @coach_allowed.setter
    def coach_allowed(self, is_allowed: bool) -> None:
        self._set("coach", is_allowed)

    @property
    def clock(self) -> int:
        """For every new table. With none, whoever opens one chooses."""
        return self._setting("clock", 0)

    @clock.setter
    def clock(self, seconds: int) -> None:
        self._set("clock", seconds)

    def _read(self, condition: str, *values: object) -> list[SharedTable]:
        found = []
        rows = self._store.read(_TABLES.format(condition), *values)
        for head, group in groupby(rows, lambda row: row[:_TABLE_COLUMNS]):
            facts: list[Any] = [*head, tuple(_seat(*row[_TABLE_COLUMNS:]) for row in group)]
            facts[2] = bool(facts[2])
            found.append(SharedTable(*facts))
        return found

    def all(self, event: str | None = None) -> list[SharedTable]:
        """Oldest first, without those that were closed."""
        return self._read("state != 'closed' AND coalesce(event = ?, 1)", event)

    def current(self) -> list[SharedTable]:
        """Those that are unfinished, or that somebody is still at."""
        return self._read("state IN ('open', 'playing') OR tables.id IN (SELECT table_id FROM whereabouts)")

    def finished_by(self, learner: int, most: int) -> list[SharedTable]:
        """Newest first."""
        own = "SELECT id FROM tables JOIN seats ON table_id = id WHERE learner = ? AND state = 'over'"
        return self._read(f"tables.id IN ({own} ORDER BY id DESC LIMIT ?)", learner, most)[::-1]

    def get(self, table: int) -> SharedTable | None:
        return next(iter(self._read("tables.id = ?", table)), None)

    def existing(self, table: int) -> SharedTable:
        if found := self.get(table):
            return found
        raise BadInput(say("tables.unknown", number=table))

    def whereabouts(self) -> dict[int, Whereabouts]:
        """By learner: the table that they sit at or watch."""
        rows = self._store.read("SELECT learner, table_id, called FROM whereabouts")
        return {learner: Whereabouts(table, called) for learner, table, called in rows}

    def _dealt(self, game: str, size: int, is_first: bool) -> AnyGame:
        dealer = dealer_of(game)
        if size not in dealer.sizes:
            raise BadInput(say("tables.size", size=size, sizes=listed(map(str, dealer.sizes), "or")))
        pack = self._pack.cards(game) if game in self._pack.titles() else None
        return dealer.deal(size, is_first, pack, fresh_seed())

    def open(
        self,
        game: str,
        learners: Sequence[int | None],
        *,
        size: int | None = None,
        is_first: bool = True,
        clock: int | None = None,
        event: str = "",
        round: int = 0,
        level: str = "steady",
        waits: bool = False,
        follows: int | None = None,
    ) -> SharedTable:
        """Deal a game, and call these learners to its seats.

        Bots take the other seats. A table that `waits` keeps them free until `begin`, and calls nobody.
        """
        dealt = self._dealt(game, max(size or 0, len(learners)), is_first)
        people = [each for each in learners if each is not None]
        known = {row[0] for row in self._store.read("SELECT id FROM learners WHERE NOT removed")}
        if not people or len(known.intersection(people)) < len(people):
            raise BadInput(say("tables.learners"))
        seated = [*learners, *[None] * (len(dealt.seats) - len(learners))]
        clock, now, standing = self.clock if clock is None else clock, self._now(), Standing.of(dealt)
        state = "open" if waits else "playing"
        with self._store.writing(synced=False) as database:
            table = database.execute(
                "INSERT INTO tables (game, is_first, clock, bots, event, round, state, deciding, since,"
                " opened, follows) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (game, is_first, clock, level, event, round, state, standing.deciding, now, now, follows),
            ).lastrowid
            assert table
            database.execute("INSERT INTO deals VALUES (?, ?)", (table, json.dumps(dealt.position())))
            database.executemany(
                "INSERT INTO seats (table_id, seat, learner, side, score) VALUES (?, ?, ?, ?, ?)",
                ((table, at, each, dealt.sides[at], standing.scores[at]) for at, each in enumerate(seated)),
            )
            for learner in people:
                self._move_to(database, learner, table, None if waits else now)
        return self.existing(table)

    def _move_to(
        self, database: sqlite3.Connection, learner: int, table: int | None, called: float | None = None
    ) -> None:
        """A seat at a table that hasn't begun is given up, and the last to leave closes it."""
        database.execute("DELETE FROM whereabouts WHERE learner = ?", (learner,))
        if table is not None:
            database.execute("INSERT INTO whereabouts VALUES (?, ?, ?)", (learner, table, called))
        for (left,) in database.execute(
            "SELECT table_id FROM seats WHERE learner = ? AND table_id IS NOT ?"
            " AND table_id IN (SELECT id FROM tables WHERE state = 'open')",
            (learner, table),
        ).fetchall():
            database.execute(
                "UPDATE seats SET learner = NULL WHERE learner = ? AND table_id = ?", (learner, left)
            )
            if not database.execute("SELECT 1 FROM seats WHERE table_id = ? AND learner", (left,)).fetchall():
                self._close(database, left)

    def go_to(self, learner: int, table: int | None) -> None:
        """To their own seat, to watch, or with None to the lobby."""
        with self._store.writing(synced=False) as database:
            self._move_to(database, learner, table)

    def mark_called(self, learner: int) -> None:
        with self._store.writing(synced=False) as database:
            database.execute("UPDATE whereabouts SET called = NULL WHERE learner = ?", (learner,))

    def join(self, table: int, learner: int) -> None:
        """The game begins when no seat is left. A rematch keeps a seat for each who played, and no other."""
        with self._store.writing(synced=False) as database:
            found = self.existing(table)
            kept = _next_seating(self.existing(found.follows)) if found.follows else []
            free = [at for at, each in enumerate(found.learners) if not each and (not kept or kept[at])]
            if learner not in found.learners:
                seat = next((at for at in free if not kept or kept[at] == learner), None)
                if found.state != "open" or seat is None:
                    raise BadInput(say("tables.taken", number=table))
                free.remove(seat)
                query = "UPDATE seats SET learner = ? WHERE table_id = ? AND seat = ?"
                database.execute(query, (learner, table, seat))
            self._move_to(database, learner, table)
            if not free:
                self._begin(database, table)

    def rematch(self, table: int, learner: int) -> None:
        """Ask for one, or accept the one that was asked for."""
        old = self.existing(table)
        offer = next(iter(self._read("follows = ? AND state = 'open'", table)), None) or self.open(
            old.game,
            [each if each == learner else None for each in _next_seating(old)],
            is_first=old.is_first,
            clock=self.clock or old.clock,
            level=old.bots,
            waits=True,
            follows=table,
        )
        self.join(offer.id, learner)

    def _begin(self, database: sqlite3.Connection, table: int) -> None:
        query = "UPDATE tables SET state = 'playing', since = ? WHERE id = ? AND state = 'open'"
        database.execute(query, (self._now(), table))

    def begin(self, table: int) -> None:
        """Bots take the free seats."""
        with self._store.writing(synced=False) as database:
            self._begin(database, table)

    def _close(self, database: sqlite3.Connection, table: int) -> None:
        query = (
            "UPDATE tables SET state = 'closed', deciding = NULL, ended = ? WHERE id = ? AND ended IS NULL"
        )
        if database.execute(query, (self._now(), table)).rowcount:
            for part in ("deals", "moves"):
                database.execute(f"DELETE FROM {part} WHERE table_id = ?", (table,))

    def close(self, table: int) -> None:
        """Give up an unfinished game. It has no result, and its moves are forgotten."""
        with self._store.writing(synced=False) as database:
            self._close(database, table)

    def set_seat(self, table: int, seat: int, presence: Presence, asking: str) -> None:
        with self._store.writing(synced=False) as database:
            query = "UPDATE seats SET presence = ?, asking = ? WHERE table_id = ? AND seat = ?"
            database.execute(query, (presence, asking, table, seat))

    def mark_everyone_away(self) -> None:
        """For a server that is starting."""
        with self._store.writing(synced=False) as database:
            database.execute("UPDATE seats SET presence = 'away' WHERE presence = 'here'")

    def moves(self, table: int) -> list[Played]:
        query = "SELECT move, is_unasked FROM moves WHERE table_id = ? ORDER BY number"
        return [Played(move, bool(is_unasked)) for move, is_unasked in self._store.read(query, table)]

    def game(self, table: int) -> AnyGame:
        """With all its secrets. If a rule has been mended since, it stops at the last move that replays."""
        query = "SELECT game, position FROM deals JOIN tables ON id = table_id WHERE id = ?"
        if not (rows := self._store.read(query, table)):
            raise BadInput(say("tables.unknown", number=table))
        game = Game.from_position(rules_named(rows[0][0]), json.loads(rows[0][1]))
        with suppress(IllegalMove):
            for played in self.moves(table):
                game.play(played.move)
        return game

    def record(
        self, table: int, version: int, kept: int, moves: Sequence[Played], standing: Standing
    ) -> None:
        """These moves follow the first `kept`. A table that has ended meanwhile stays as it is."""
        now = self._now()
        state, ended = ("over", now) if standing.deciding is None else ("playing", None)
        with self._store.writing(synced=False) as database:
            if not database.execute(
                "UPDATE tables SET version = ?, deciding = ?, since = ?, state = ?, ended = ?"
                " WHERE id = ? AND state = 'playing'",
                (version, standing.deciding, now, state, ended, table),
            ).rowcount:
                return
            database.execute("DELETE FROM moves WHERE table_id = ? AND number >= ?", (table, kept))
            database.executemany(
                "INSERT INTO moves VALUES (?, ?, ?, ?)",
                ((table, number, *played) for number, played in enumerate(moves, kept)),
            )
            database.executemany(
                "UPDATE seats SET score = ?, won = ? WHERE table_id = ? AND seat = ?",
                ((score, standing.won[at], table, at) for at, score in enumerate(standing.scores)),
            )

    def play_out(self, table: int) -> None:
        """Bots finish the game."""
        game, bot = self.game(table), bots.get("steady")
        kept = len(game.decisions)
        while (seat := game.to_move) is not None:
            game.play(bot.choose(game.view(seat)))
        moves = [Played(each.move, True) for each in game.decisions[kept:]]
        self.record(table, self.existing(table).version + 1, kept, moves, Standing.of(game))

    def end(self, table: int, scores: Sequence[int] = (), won: Sequence[float] = ()) -> None:
        """Call time. Unless they are given, the scores are as they stand, and the highest wins."""
        if not scores:
            game = self.game(table)
            scores = [game.scores()[side] for side in game.sides]
        best = [score == max(scores) for score in scores]
        standing = Standing(None, scores, won or [is_best / sum(best) for is_best in best])
        self.record(table, self.existing(table).version + 1, len(self.moves(table)), (), standing)

    def award(self, table: int, winners: Sequence[int]) -> None:
        """Overrule a finished game's result: these seats share the win. The scores stay."""
        found = self.existing(table)
        if found.state != "over":
            return
        with self._store.writing() as database:
            database.executemany(
                "UPDATE seats SET won = ? WHERE table_id = ? AND seat = ?",
                (((at in winners) / len(winners), table, at) for at in range(len(found.seats))),
            )
