"""The projector's scenes of games between people. They name the players."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.room import Room
from raiders_core.classes.tournaments import Scoreboard
from raiders_widgets.messages import say
from raiders_widgets.screens.table.replay import Replay
from raiders_widgets.screens.together.onlooker import Onlooker
from raiders_widgets.teaching.highlights import Highlight, highlight_of
from raiders_widgets.teaching.overview import Glance, glances, standings

SCENES = ("tables", "standings", "table", "chain")
_MOST_ROWS = 14


class TableScenes:
    def __init__(self, room: Room) -> None:
        self._room, self._records = room, room.records
        self._onlooker = lru_cache(maxsize=1)(lambda table: Onlooker(self._records, table))
        self._highlight = lru_cache(maxsize=1)(lambda table: highlight_of(self._records.tables.game(table)))

    def highlight(self, table: int) -> Highlight | None:
        """Only of a finished game, since its replay shows a hand."""
        found = self._records.tables.get(table)
        return self._highlight(table) if found and found.state == "over" else None

    def _tables(self) -> list[Glance]:
        """Those that are unfinished, or were opened since the room was last seated."""
        since = max((each.at for each in self._room.assignments if each.kind == "tables"), default=0)
        recent = (each for each in glances(self._room) if each.state != "over" or each.table.opened >= since)
        return sorted(recent, key=lambda each: each.table.id)

    def _has_begun(self, table: int) -> bool:
        found = self._records.tables.get(table)
        return bool(found and found.state in ("playing", "over"))

    def offered(self, table: int, highlight: Highlight | None) -> list[str]:
        has = {
            "tables": self._tables(),
            "standings": Scoreboard.latest(self._records, self._room.tables),
            "table": self._has_begun(table),
            "chain": highlight,
        }
        return [scene for scene in SCENES if has[scene]]

    def news(self, scene: str, table: int) -> object:
        if scene == "table" and self._has_begun(table):
            return self._onlooker(table).news()
        board = Scoreboard.latest(self._records, self._room.tables)
        if scene == "standings" and board:
            return board.tournament, standings(board, most_rows=_MOST_ROWS)
        tables = [each[1:] for each in self._tables()]
        return scene == "chain" or (tables, board and board.tournament, self._records.labels())

    def _chain(self, table: int, step: int) -> dict[str, Any]:
        chain, found = self.highlight(table), self._records.tables.get(table)
        assert chain and found
        replay = Replay(chain.position, chain.moves, may_take_over=False, seat=chain.seat)
        for _ in range(step):
            replay.click("next")
        cards, is_over = replay.game.view(None).cards, step >= len(chain.moves)
        seat = found.seats[chain.seat]
        # The replay knows the players only by their sides.
        name = f"{seat.name or say('teacher.tables.bot')} ({dealer_of(found.game).side_name(seat.side)})"
        heading = say(f"teacher.projector.{chain.kind}-of", name=name, count=len(chain.cards))
        if is_over and chain.cards:
            heading += ": " + " → ".join(cards[card].title for card in chain.cards)
        return {"heading": heading, "table": Markup(replay.html()), "is_over": is_over}

    def values(self, scene: str, table: int, step: int) -> dict[str, Any]:
        if scene == "chain":
            return self._chain(table, step)
        if scene == "table":
            return {"heading": "", "table": Markup(self._onlooker(table).html())}
        board = Scoreboard.latest(self._records, self._room.tables)
        if scene == "standings" and board:
            return {"board": board, "standings": standings(board, most_rows=_MOST_ROWS)}
        tables = self._tables()
        if board and all(each.table.event != board.tournament.event for each in tables):
            board = None
        bye = next((each for each in self._room.learners if board and each.id == board.bye), None)
        return {"glances": tables, "board": board, "bye": bye}
