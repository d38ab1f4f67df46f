"""One seat's window on a shared match, which is all that a board is given."""

from dataclasses import replace
from typing import Any

from raiders_core.classes.tables import SharedTable
from raiders_core.files.saves import Save
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.prompts import Timer
from raiders_widgets.screens.table.match import Match
from raiders_widgets.screens.together.match import SharedMatch


def player_name(table: SharedTable, seat: int) -> str:
    return table.seats[seat].name or say(f"player.{table.bots}")


class SeatWindow(Match):
    is_remote = True

    def __init__(self, shared: SharedMatch, seat: int | None) -> None:
        """With no seat, it is an onlooker's."""
        self.shared, self.seat = shared, seat
        super().__init__(Save(shared.game, shared.players), None)
        self.notes, self.version = shared.notes, shared.version
        self._news_from = self._log_seen = len(self.game.log)

    def follow(self) -> bool:
        """Moves are made on the version that was last followed. Returns whether it is a new one."""
        if self.version == self.shared.version:
            return False
        self.version, length = self.shared.version, len(self.game.log)
        self._news_from, self._log_seen = min(self._log_seen, length), length
        return True

    @property
    def is_shared(self) -> bool:
        return False

    @property
    def is_over(self) -> bool:
        return self.shared.is_over

    @property
    def is_due(self) -> bool:
        return self.seat is not None and self.seat == self.shared.deciding

    @property
    def people(self) -> list[int]:
        return [] if self.seat is None else [self.seat]

    @property
    def viewer(self) -> int | None:
        return self.seat

    @property
    def roles(self) -> list[str]:
        seats = range(len(self.players))
        return [say("player.you") if at == self.seat else player_name(self.shared.table, at) for at in seats]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.shared.table.seats]

    @property
    def awaited(self) -> str:
        seat = self.shared.deciding
        return "" if seat is None or seat == self.seat else player_name(self.shared.table, seat)

    @property
    def timer(self) -> Timer | None:
        if (deadline := self.shared.deadline) is None:
            return None
        whose = "own" if self.is_due else "other"
        return Timer(say(f"together.timer.{deadline.kind}.{whose}", name=self.awaited), deadline.at)

    @property
    def marked_from(self) -> int:
        return self._news_from if self.seat is None else super().marked_from

    def view(self) -> Any:
        view = super().view()
        return replace(view, moves=()) if self.is_over else view

    def take_notices(self) -> list[Notice]:
        told = None if self.seat is None else self.shared.told.get(self.seat)
        return [Notice(say(f"together.told.{told}"))] if told else []

    def play(self, move: str) -> None:
        self.shared.submit(self.seat, self.version, move)

    def undo(self) -> Notice | None:
        return None if self.seat is None else self.shared.ask_to_undo(self.seat)

    def set_asking(self, seat: int, level: str) -> None:
        self.shared.set_asking(seat, level)

    def _is_automatic(self, seat: int) -> bool:
        return seat != self.seat

    def _let_bots_play(self) -> None:
        """The shared match does that."""
