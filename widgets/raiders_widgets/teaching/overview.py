"""All the class's tables at a glance."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.room import Room
from raiders_core.classes.tables import SharedTable
from raiders_core.classes.tournaments import Scoreboard
from raiders_core.text import languages
from raiders_widgets.messages import say
from raiders_widgets.teaching.drawing import part
from raiders_widgets.teaching.highlights import highlight_kind

STALLED_SECONDS = 90


class Chair(NamedTuple):
    name: str
    side: str
    score: int
    decides: bool
    has_won: bool
    absence: str


class Glance(NamedTuple):
    table: SharedTable
    chairs: tuple[Chair, ...]
    state: str
    """open, playing, stalled, paused or over"""
    status: str
    highlight: str

    def html(self) -> Markup:
        return part("glance", self.table.id, self.table.round, self.chairs, self.state, self.status)


def _attended(room: Room) -> set[int]:
    return {each.table for each in room.records.tables.whereabouts().values()}


def _state(room: Room, table: SharedTable, is_attended: bool) -> str:
    if table.state != "playing":
        return table.state
    is_called_away = room.latest and room.latest.kind != "tables" and room.latest.at > table.since
    if is_called_away or not is_attended:
        return "paused"
    return "stalled" if room.now - table.since >= STALLED_SECONDS else "playing"


@lru_cache(maxsize=512)
def _glance(table: SharedTable, state: str, minutes: int, language: str) -> Glance:
    """Few tables change from one second to the next."""
    chairs = [
        Chair(
            seat.name or say("teacher.tables.free" if table.state == "open" else "teacher.tables.bot"),
            dealer_of(table.game).side_name(seat.side),
            seat.score,
            table.state == "playing" and at == table.deciding,
            seat.won > 0,
            say(f"teacher.presence.{seat.presence}")
            if seat.name and table.state == "playing" and seat.presence != "here"
            else "",
        )
        for at, seat in enumerate(table.seats)
    ]
    status = say(
        f"teacher.state.{state}",
        name=next((chair.name for chair in chairs if chair.decides), ""),
        minutes=minutes,
    )
    return Glance(table, tuple(chairs), state, status, highlight_kind(table.game))


def standings(board: Scoreboard, *, most_rows: int | None = None) -> list[Markup]:
    """As one table, or as two halves if it has more than `most_rows`."""
    rows = tuple((each.rank, each.learner.label, *each[2:]) for each in board.standings())
    half = (len(rows) + 1) // 2
    halves = [rows[:half], rows[half:]] if most_rows and len(rows) > most_rows else [rows]
    return [part("standings", each, board.tournament.round, board.is_over) for each in halves]


def stalled(room: Room) -> int:
    slow = [each for each in room.tables if _state(room, each, is_attended=True) == "stalled"]
    return len(_attended(room).intersection(each.id for each in slow)) if slow else 0


def glances(room: Room) -> list[Glance]:
    """The unfinished ones in order, and then the finished, latest first."""
    attended = _attended(room)
    found = []
    for table in room.tables:
        state = _state(room, table, table.id in attended)
        minutes = int(room.now - table.since) // 60 if state == "stalled" else 0
        found.append(_glance(table, state, minutes, languages.current()))
    return sorted(found, key=lambda each: (each.state == "over", -(each.table.ended or 0)))
