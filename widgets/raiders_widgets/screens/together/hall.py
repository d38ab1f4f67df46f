"""All of a class's tables as they are now. One hall serves every learner's screen."""

import logging
from collections.abc import Callable, Collection
from functools import partial
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from raiders_core.classes import ClassRecords
from raiders_core.classes.tables import SharedTable, Whereabouts
from raiders_widgets.screens.together.match import SharedMatch, Write

DESERTED_SECONDS = 600.0
MOST_PAUSED = 3
"""Of the games that a learner has walked away from, so many wait for them."""


class Call(NamedTuple):
    """Why a learner should look at their table."""

    table: int
    reason: Literal["due", "bot"]


class Hall:
    def __init__(self, records: ClassRecords, write: Write) -> None:
        self.records = records.tables
        self.now: Callable[[], float] = lambda: records.clock()
        self.tables: dict[int, SharedTable] = {}
        self.whereabouts: dict[int, Whereabouts] = {}
        self.coach_allowed, self.clock = True, 0
        self.here: set[int] = set()
        """The learners who have a page open at the tables."""
        self.listing: tuple[SharedTable, ...] = ()
        """The tables in the lobby, with nothing that changes at a move."""
        self.followers: dict[int, Callable[[], object]] = {}
        """By learner: brings their screen up to date."""
        self._write = write
        self._opened = self.now()
        self._seen: dict[int, float] = {}
        # A match lives while a screen shows it, someone is at it, or the disk has yet to take its moves.
        self._matches: WeakValueDictionary[int, SharedMatch] = WeakValueDictionary()
        self._attended: dict[int, SharedMatch] = {}
        write(self.records.mark_everyone_away)
        self.read()

    def read(self) -> None:
        """Take in what the records say: the teacher may have opened or ended tables."""
        self.tables = {table.id: table for table in self.records.current()}
        self.whereabouts = self.records.whereabouts()
        self.coach_allowed, self.clock = self.records.coach_allowed, self.records.clock
        for number, match in list(self._matches.items()):
            table = self.tables.get(number)
            if table is None or match.is_overtaken_by(table):
                del self._matches[number]
            match.table = table or match.table
        listing = tuple(
            table.outline()
            for table in self.tables.values()
            if table.state in ("open", "playing") and not self._is_deserted(table)
        )
        # Screens compare it at every upkeep, which is quick while it is the same object.
        self.listing = self.listing if listing == self.listing else listing

    def _seats_at(self, table: SharedTable) -> list[int]:
        """Those whose people haven't got up."""
        places = (self.whereabouts.get(each) if each else None for each in table.learners)
        return [at for at, place in enumerate(places) if place and place.table == table.id]

    def _is_deserted(self, table: SharedTable) -> bool:
        long_ago, began = self.now() - DESERTED_SECONDS, max(self._opened, table.opened)
        seen = (self._seen.get(table.learners[at] or 0, 0) for at in self._seats_at(table))
        return all(max(began, each) < long_ago for each in seen)

    def table_of(self, learner: int) -> SharedTable | None:
        """Where they sit or watch."""
        place = self.whereabouts.get(learner)
        return self.tables.get(place.table) if place else None

    def match_at(self, table: SharedTable) -> SharedMatch:
        if (match := self._matches.get(table.id)) is None:
            match = SharedMatch(table, self.records, partial(self._write_for, table.id), self.now)
            match.on_change = partial(self._pass_on, table.id)
            self._matches[table.id] = match
        return match

    def _write_for(self, table: int, change: Callable[[], object]) -> None:
        self._write(partial(_holding, self._matches.get(table), change))

    def _pass_on(self, table: int) -> None:
        if match := self._matches.get(table):
            if match.game.is_over and match.table.state == "playing":
                self.read()
            self._tell_players(match.table.learners)

    def _tell_players(self, learners: Collection[int | None]) -> None:
        """At once. Onlookers and the lobby can wait for the upkeep."""
        for learner in learners:
            if learner in self.here and (follow := self.followers.get(learner)):
                follow()

    def call_for(self, learner: int) -> Call | None:
        """A game that everyone has been sent away from calls nobody."""
        table = self.table_of(learner)
        match = self._attended.get(table.id) if table else None
        if match is None or match.is_over or (seat := match.table.seat_of(learner)) is None:
            return None
        if seat in match.standing_in:
            return Call(match.table.id, "bot")
        return Call(match.table.id, "due") if seat in match.awaited_seats else None

    def answer_call(self, learner: int) -> None:
        if place := self.whereabouts.get(learner):
            self.whereabouts[learner] = place._replace(called=None)
            self._write(partial(self.records.mark_called, learner))

    def look_after(self, here: Collection[int]) -> None:
        """Call it several times a second."""
        self.here = set(here)
        self._seen |= dict.fromkeys(here, self.now())
        self.read()
        self._attended = {number: each for number, each in self._attended.items() if number in self._matches}
        for table in list(self.tables.values()):
            try:
                self._look_after(table)
            except Exception:
                logging.getLogger(__name__).exception("The upkeep of table %s failed", table.id)

    def _look_after(self, table: SharedTable) -> None:
        is_unwanted = not table.people or (table.state == "open" and self._is_deserted(table))
        if table.ended is None and is_unwanted:
            self.records.close(table.id)
        elif match := self.attend(table):
            match.keep_time()

    def attend(self, table: SharedTable) -> SharedMatch | None:
        """Tell its match who is here."""
        seated = self._seats_at(table)
        here = [at for at in seated if table.learners[at] in self.here]
        if table.state not in ("playing", "over") or not (here or table.id in self._attended):
            return None
        match = self._attended[table.id] = self.match_at(table)
        match.attend(here, set(match.people) - set(seated))
        if not here:
            del self._attended[table.id]
        return match

    def change(self, learner: int, write: Callable[[], object]) -> None:
        """A learner sits down, gets up or opens a table."""
        before = self.table_of(learner)
        write()
        self.here.add(learner)
        self.read()
        for table in (before and self.tables.get(before.id), self.table_of(learner)):
            if table:
                self.attend(table)
                self._tell_players(table.learners)

    def paused_games(self, learner: int) -> list[SharedTable]:
        """Theirs that are unfinished, and that the lobby doesn't list. Newest first."""
        listed = {table.id for table in self.listing}
        own = (table for table in reversed(self.tables.values()) if learner in table.learners)
        return [table.outline() for table in own if table.state == "playing" and table.id not in listed]

    def clear_paused(self, learner: int) -> None:
        forsaken = [
            table for table in self.paused_games(learner) if not (table.event or self._seats_at(table))
        ]
        for table in forsaken[MOST_PAUSED:]:
            self.records.close(table.id)


def _holding(match: SharedMatch | None, change: Callable[[], object]) -> object:
    """While a change waits for the disk, it keeps alive the match, which alone knows the moves."""
    return change()
