"""All the class's tables at a glance."""

from functools import lru_cache
from typing import NamedTuple

from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.room import Room
from raiders_core.classes.tables import SharedTable
from raiders_core.text import languages
from raiders_widgets.messages import say
from raiders_widgets.screens.games import screens_of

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
    chairs: list[Chair]
    state: str
    """open, playing, stalled, paused or over"""
    status: str
    has_chains: bool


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
    return Glance(table, chairs, state, status, bool(screens_of(table.game).chain_lengths))


def stalled(room: Room) -> int:
    return sum(each.state == "stalled" for each in glances(room))


def glances(room: Room) -> list[Glance]:
    """The unfinished ones in order, and then the finished, latest first."""
    attended = {each.table for each in room.records.tables.whereabouts().values()}
    found = []
    for table in room.tables:
        state = _state(room, table, table.id in attended)
        minutes = int(room.now - table.since) // 60 if state == "stalled" else 0
        found.append(_glance(table, state, minutes, languages.current()))
    return sorted(found, key=lambda each: (each.state == "over", -(each.table.ended or 0)))
