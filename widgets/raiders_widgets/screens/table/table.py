"""The card table: a lobby, then a game."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from raiders_core.engine.errors import BadInput
from raiders_core.engine.game import Game
from raiders_core.games import FIRST
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.jobs import Job
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Button, aside
from raiders_widgets.screens.table.bookmark import Bookmark, Place
from raiders_widgets.screens.table.frame import TableFrame
from raiders_widgets.screens.table.match import HUMAN, Match
from raiders_widgets.screens.table.saved_games import GIVEN, PAGE, SavedGames, adopt, game_in_progress
from raiders_widgets.screens.table.tabletops import tabletop_of

BOT_DEADLINE_SECONDS = 20.0


class Table(TableFrame):
    shares: ClassVar[Mapping[str, str]] = {
        "game": "_game_version",
        "moves": "moves",
        "scores": "scores",
        "to_move": "to_move",
    }

    def __init__(
        self,
        context: Context,
        game: Game[Any, Any, Any] | str,
        players: Sequence[str] | None,
        seed: int | None,
    ) -> None:
        super().__init__(context)
        name = game if isinstance(game, str) else game.rules.name
        self._folder = context.store.saves(name)
        self._seed = seed
        self._mark = ""
        self._lobby = tabletop_of(name).lobby(context.store)
        self._bookmark = Bookmark(context.store, name)
        self._notices: list[Notice] = []
        self._bot_job: Job | None = None
        self._followed: object = None
        if not isinstance(game, str):
            seats = players or [HUMAN, *["steady"] * (len(game.seats) - 1)]
            self._mark = GIVEN
            self._show(Match.start(game.copy(), seats, self._folder, self._mark))
        else:
            self._show(None)
            marked = self._bookmark.read()
            if latest := game_in_progress(self._folder):
                self._open(latest.name)
            elif marked and (context.reloads or seed is None):
                self._open_review(*marked)
        self._follow_up()
        self.keep(f"lobby-{name}")

    def entries(self) -> Entries:
        """A game has its own save."""
        return self._lobby.entries()

    def restore(self, entries: Entries) -> None:
        self._lobby.restore(entries)

    def _catch_up(self) -> None:
        if self._board is None:
            self._lobby.packs.follow()
            super()._catch_up()

    @property
    def game(self) -> Game[Any, Any, Any] | None:
        """The game on the table, or None in the lobby."""
        return self._board.match.game if self._board else None

    @property
    def moves(self) -> tuple[str, ...]:
        """Those played so far."""
        return tuple(each.move for each in self.game.decisions) if self.game else ()

    @property
    def scores(self) -> dict[str, int]:
        return self.game.scores() if self.game else {}

    @property
    def to_move(self) -> int | None:
        return self.game.to_move if self.game else None

    @property
    def _game_version(self) -> object:
        return self._board and (self._board.match, self._board.match.version)

    def _show(self, match: Match | None) -> None:
        self._lay(match)
        if match is None:
            self._saved, self._mark = SavedGames(self._folder), ""
            self._catch_up()

    def _open(self, file: str) -> None:
        try:
            self._show(Match.resume(self._folder / file))
            adopt(self._folder / file)
        except BadInput as error:
            self._notices = [Notice(say("lobby.damaged", cause=error), "warning")]

    def _open_review(self, file: str, place: Place) -> None:
        self._open(file)
        self._renew_help()
        if self._help:
            self._help.resume(place)

    def _follow_up(self) -> None:
        """After any change: work on an earlier moment is dropped, and a slow bot starts to think."""
        board = self._board
        self._keep_help_current()
        self._bookmark.move(board.match.file if board else "", self._help.place if self._help else None)
        if self._followed != self._game_version:
            self._followed = self._game_version
            self._cancel(self._bot_job)
            if board:
                self._lobby.standing.record(board.match)
            if board and board.match.is_thinking:
                deliver = partial(self._deliver, board.match)
                self._bot_job = self._start(
                    board.match.thinking(),
                    deliver,
                    failed=partial(deliver, None),
                    seconds=BOT_DEADLINE_SECONDS,
                )

    def _deliver(self, match: Match, thought: Any) -> None:
        match.deliver(thought)
        self._follow_up()

    def _rewind(self, match: Match, decision: int) -> None:
        """Play on from an earlier decision, as a game of its own."""
        game = match.game.copy()
        while len(game.decisions) > decision:
            game.undo()
        self._show(Match.start(game, match.players, self._folder, self._mark, is_replay=True))

    def _act(self, action: str) -> None:
        self._notices = []
        self._route(action)
        self._follow_up()

    def _route(self, action: str) -> None:
        verb, _, argument = action.partition(":")
        if verb in ("lobby", "again"):
            self._show(None)
        elif self._board and verb == "level":
            self._show(None)
            self._lobby.click(action)
        elif self._timeline and self._timeline.click(action):
            pass
        elif self._board and verb == "rewind":
            self._rewind(self._board.match, int(argument))
        elif self._board:
            self._click_game(self._board, action)
        elif verb == "open" and any(entry.file == argument for entry in self._saved.entries):
            self._open(argument)
        elif verb == "older":
            self._saved = SavedGames(self._folder, len(self._saved.entries) + 2 * PAGE)
        elif notice := self._lobby.click(action):
            self._notices = [notice]
        elif verb == "start":
            self._show(Match.start(self._lobby.new_game(self._seed), self._lobby.players, self._folder))

    def _table_html(self) -> str:
        if self._board is None or self._help is None:
            return in_view("lobby", self._lobby.html(self._saved, self._notices))
        if exercise := self._help.exercise:
            return in_view("exercise", exercise.html())
        toolbar = render("toolbar", actions=("undo", "lobby"), timeline=self._timeline)
        if self._past:
            return in_view(f"game {self._games_shown}", toolbar + self._past.html())
        again = [aside("again", main=True)] if self._board.match.game.is_over else []
        notices = [*self._help.notices]
        if again and (suggestion := self._lobby.standing.suggestion):
            notices.append(suggestion.notice)
            again.append(Button(f"level:{suggestion.level}", suggestion.label, aside=True))
        board = self._board.html([*self._help.buttons(), *again], notices=notices)
        # Named for the click that comes back to it, which brings the game up as well.
        help_below = in_view("to-review", self._help.html)
        return in_view(f"game {self._games_shown}", toolbar + board) + help_below

    def _moment(self) -> object:
        if self._help and self._help.exercise:
            return self._help.exercise.moment
        return (self._board.moment, self._past) if self._board else len(self._lobby.players)

    def _spoken(self) -> str:
        return super()._spoken() if self._board else " ".join(notice.text for notice in self._notices)


def table(
    context: Context,
    game: Game[Any, Any, Any] | str | None = None,
    players: Sequence[str] | None = None,
    *,
    seed: int | None = None,
) -> Table:
    """A card table. It resumes the latest unfinished game or open review, or else offers a game from `seed`.

    `game` is the name of the game to offer, or a game to play a copy of. For that, `players` has
    `"human"` or a bot's name for each seat. The copy is saved and listed, but a game
    that you have in progress is still the one that is resumed.
    """
    return Table(context, FIRST if game is None else game, players, seed)
