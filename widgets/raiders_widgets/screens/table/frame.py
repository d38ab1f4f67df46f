"""What every screen with a game on it has: the board, a look back, and the coach's help."""

from collections.abc import Callable
from typing import Any

from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.learner_screen import progress_warning
from raiders_widgets.screens.jobs import Job
from raiders_widgets.screens.screen import Screen
from raiders_widgets.screens.table.match import Match
from raiders_widgets.screens.table.tabletops import Board, SideHelp, board_for, click_in_game, tabletop_of
from raiders_widgets.screens.table.timeline import Timeline


class TableFrame(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._board: Board | None = None
        self._timeline: Timeline | None = None
        self._help: SideHelp | None = None
        self._help_jobs: list[Job] = []
        self._games_shown = 0
        self._progress = context.store.progress()

    def _table_html(self) -> str:
        raise NotImplementedError

    def _html(self) -> str:
        return progress_warning(self._progress) + self._table_html()

    @property
    def _past(self) -> Timeline | None:
        return self._timeline if self._timeline and self._timeline.is_back else None

    def _lay(self, match: Match | None) -> None:
        self._board = board_for(match) if match else None
        self._timeline = Timeline(match) if match else None
        self._games_shown += 1

    def _renew_help(self) -> None:
        while self._help_jobs:
            self._cancel(self._help_jobs.pop())
        board = self._board
        self._help = None
        if board:
            self._help = tabletop_of(board.match.game.rules.name).side_help(board, self._start_help)

    def _keep_help_current(self) -> None:
        """Work on an earlier moment is dropped."""
        if self._help is None or self._board is None or self._help.moment != self._board.moment:
            self._renew_help()

    def _start_help(
        self, work: Callable[[], Any], done: Callable[[Any], None], *, quick: bool = False
    ) -> None:
        self._help_jobs.append(self._start(work, done, failed=self._renew_help, quick=quick))

    def _click_game(self, board: Board, action: str) -> None:
        if not (self._help and self._help.click(action)):
            click_in_game(board, action, self.context.report, self._progress)

    def _spoken(self) -> str:
        if self._help and self._help.exercise:
            return self._help.exercise.spoken
        if self._past:
            return self._past.prompt.title
        return self._board.spoken if self._board else ""
