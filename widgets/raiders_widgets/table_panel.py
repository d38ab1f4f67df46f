"""The card table: a lobby, then a game."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from raiders_core.engine.errors import BadInput
from raiders_core.engine.files import home
from raiders_core.engine.game import Game
from raiders_widgets.messages import Notice, say
from raiders_widgets.panel import Panel
from raiders_widgets.shelf import PAGE, Shelf
from raiders_widgets.sitting import HUMAN, Sitting
from raiders_widgets.wasteland.advice import advice_for
from raiders_widgets.wasteland.board import Board
from raiders_widgets.wasteland.lobby import Lobby
from raiders_widgets.wasteland.prompts import aside


class Table(Panel):
    def __init__(
        self, game: Game[Any, Any, Any] | None, players: Sequence[str] | None, seed: int | None
    ) -> None:
        super().__init__()
        self._folder = home() / "saves"
        self._seed = seed
        self._lobby = Lobby()
        self._board: Board | None = None
        self._notices: list[Notice] = []
        self._advice = ""
        self._toolbar = ipywidgets.HBox([self._button("undo", "undo"), self._button("lobby", "plus")])
        self.children = [self._toolbar, self.surface]
        if game is not None:
            seats = players or [HUMAN, *["steady"] * (len(game.seats) - 1)]
            self._show(Sitting.start(game.copy(), seats, self._folder))
        else:
            self._show(None)
            latest = next(iter(self._shelf.entries), None)
            if latest and not latest.over:
                self._open(latest.file)
        self._redraw()

    @property
    def game(self) -> Game[Any, Any, Any] | None:
        """The game on the table, or None in the lobby."""
        return self._board.sitting.game if self._board else None

    def _show(self, sitting: Sitting | None) -> None:
        self._board = Board(sitting) if sitting else None
        self._toolbar.layout.display = None if sitting else "none"
        if sitting is None:
            self._shelf = Shelf(self._folder)

    def _open(self, file: str) -> None:
        try:
            self._show(Sitting.resume(self._folder / file))
        except BadInput as error:
            self._notices = [Notice(say("lobby.damaged", cause=error), "warning")]

    def _act(self, action: str) -> None:
        self._notices = []
        verb, _, argument = action.partition(":")
        self._advice = ""
        if verb in ("lobby", "again"):
            self._show(None)
        elif verb == "advice" and self._board:
            self._advice = advice_for(self._board.view)
        elif self._board:
            self._board.click(action)
        elif verb == "open" and any(entry.file == argument for entry in self._shelf.entries):
            self._open(argument)
        elif verb == "older":
            self._shelf = Shelf(self._folder, len(self._shelf.entries) + 2 * PAGE)
        elif notice := self._lobby.click(action):
            self._notices = [notice]
        elif verb == "start":
            self._show(Sitting.start(self._lobby.new_game(self._seed), self._lobby.players, self._folder))

    def _html(self) -> str:
        if self._board is None:
            return self._lobby.html(self._shelf, self._notices)
        view = self._board.view
        if view.to_move is None:
            return self._board.html([aside("again", main=True)])
        may_hire = any(move.verb == "hire" for move in view.moves)
        return self._board.html([aside("advice")] if may_hire else []) + self._advice

    def _moment(self) -> object:
        return self._board.moment if self._board else len(self._lobby.seats)

    def _spoken(self) -> str:
        return self._board.spoken if self._board else " ".join(notice.text for notice in self._notices)


def table(
    game: Game[Any, Any, Any] | None = None, players: Sequence[str] | None = None, *, seed: int | None = None
) -> Table:
    """A card table. It resumes the latest unfinished game, or else offers a new one, dealt from `seed`.

    Given a `game`, it plays a copy of that. `players` has `"human"` or a bot's name for each seat.
    """
    return Table(game, players, seed)
