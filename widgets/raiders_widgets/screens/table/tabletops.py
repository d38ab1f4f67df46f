"""What a game registers to be drawn and clicked: its `GAME.tabletop`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Protocol

from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import Event
from raiders_core.engine.game import Game
from raiders_core.text import languages
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.progress import Progress
from raiders_core.tutor.subjects import subject_of
from raiders_widgets.messages import Notice
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.screens.store import Store
from raiders_widgets.screens.table.bookmark import Place
from raiders_widgets.screens.table.lobby import Lobby
from raiders_widgets.screens.table.match import Match


class Board(ABC):
    """One game on the table: turns clicks into moves, and refusals into explanations."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.spoken = ""
        self.notice: Notice | None = None
        self.tried = ""
        """The move that the last click was refused for, if it was a whole one."""
        self.broken = ""
        """The rule that it broke. A refused tap that may have been only a look breaks none."""

    @property
    def view(self) -> Any:
        return self.match.view()

    @property
    def moment(self) -> object:
        return self, len(self.match.game.decisions)

    def click(self, action: str) -> None:
        self.notice, self.tried, view = None, "", self.view
        try:
            self._act(view, action)
        except IllegalMove as refusal:
            self.tried = refusal.move
            self.notice = Notice(refusal.message, "refusal", self.match.game.rules.rulebook[refusal.rule])
        rule = self.notice.rule if self.notice and self.notice.kind == "refusal" else None
        self.broken = rule.id if rule and self._is_meant(view, action) else ""

    @abstractmethod
    def _is_meant(self, view: Any, action: str) -> bool:
        """Whether a refused click was an answer to the decision at hand."""

    @abstractmethod
    def let_go(self) -> None:
        """Drop a half-made choice, since the game has moved on."""

    @abstractmethod
    def _act(self, view: Any, action: str) -> None:
        """Every game takes `undo`, and `move:` with any notation."""

    def _shown(self, prompt: Prompt, buttons: Sequence[Button]) -> Prompt:
        """With the caller's buttons and the timer. In a puzzle no move looks better than another."""

        def plain(some: Sequence[Button]) -> list[Button]:
            return [each._replace(main=False) if each.action.startswith("move:") else each for each in some]

        if self.match.is_puzzle:
            prompt = prompt._replace(buttons=plain(prompt.buttons), offers=plain(prompt.offers))
        return prompt._replace(buttons=[*buttons, *prompt.buttons], timer=self.match.timer)

    @abstractmethod
    def html(
        self, buttons: Sequence[Button] = (), *, asking: Prompt | None = None, notices: Sequence[Notice] = ()
    ) -> str:
        """`buttons` join the prompt's own, and the caller handles their clicks. `asking` replaces it."""


class Background(Protocol):
    def __call__(
        self, work: Callable[[], Any], done: Callable[[Any], None], /, *, quick: bool = False
    ) -> None: ...


class SideExercise(Protocol):
    """It takes the place of the game on the table."""

    @property
    def moment(self) -> object: ...
    @property
    def spoken(self) -> str: ...
    def html(self) -> str: ...


class SideHelp(Protocol):
    """Help with one moment of a game."""

    moment: object
    notices: list[Notice]
    place: Place | None
    """Where its user is in a review."""

    @property
    def html(self) -> str: ...
    @property
    def exercise(self) -> SideExercise | None: ...
    def buttons(self) -> list[Button]: ...
    def resume(self, place: Place) -> None: ...
    def click(self, action: str) -> bool:
        """Returns whether the click was for this."""


@dataclass(frozen=True, slots=True)
class Still:
    """A table that takes no moves: a question's, or a step of a replay."""

    view: Any
    """Its `moves` hold only the one that comes next, if any."""
    log: Sequence[Event]
    marked_from: int
    prompt: Prompt
    notices: Sequence[Notice] = ()
    roles: Sequence[str] = ()
    totals: bool = True
    """False while a question is open, since worked-out sums would give its answer away."""
    is_watched: bool = False
    """An onlooker follows the game, so the table doesn't turn to whoever decides."""
    names: Sequence[str] = ()
    """As a `Match` has them."""

    @classmethod
    def beside(
        cls,
        match: Match,
        game: Game[Any, Any, Any],
        marked_from: int,
        prompt: Prompt,
        notices: Sequence[Notice] = (),
    ) -> "Still":
        """Another moment of a match, as its viewer would see it."""
        view = replace(game.view(match.viewer), moves=())
        return cls(
            view,
            game.log,
            marked_from,
            prompt,
            notices,
            match.roles,
            is_watched=match.is_remote,
            names=match.names,
        )

    def html(self) -> str:
        return tabletop_of(self.view.game).still(self)


@dataclass(frozen=True, slots=True)
class Tabletop:
    board: Callable[[Match], Board]
    still: Callable[[Still], str]
    about_card: Callable[[Any, str], str]
    """What is printed on the card that an action names in a view, if it names one."""
    lobby: Callable[[Store], Lobby]
    side_help: Callable[[Any, Background], SideHelp]
    default_move: Callable[[Game[Any, Any, Any]], str | None] = lambda game: None
    """What a short silence means at a shared table, if anything. It reads only public facts."""


def tabletop_of(game: str) -> Tabletop:
    tabletop: Tabletop = screens_of(game).part("tabletop")
    return tabletop


def board_for(match: Match) -> Board:
    return tabletop_of(match.game.rules.name).board(match)


def _tried_words(board: Board) -> tuple[tuple[str, str], ...]:
    """In every language. Half a move, such as picking a wounded henchman, is told by its refusal."""
    words = {}
    with suppress(IllegalMove, LookupError):
        for code in languages.LANGUAGES if board.tried else ():
            with languages.speaking(code):
                words[code] = subject_of(board.match.game.rules.name).move_text(board.view, board.tried)
    return tuple(words.items()) or ((languages.current(), board.notice.words if board.notice else ""),)


def report_refusal(board: Board, report: Callable[[Activity], None], exercise: str = "") -> None:
    """After a click on a board."""
    if board.notice and board.notice.kind == "refusal" and board.notice.rule:
        game, words = board.match.game.rules.name, _tried_words(board)
        report(Activity("refused", exercise, game, board.notice.rule.id, board.tried, words=words))


def click_in_game(board: Board, action: str, report: Callable[[Activity], None], progress: Progress) -> None:
    """A rule that it breaks comes up in the next review, unless the slip may be a friend's."""
    board.click(action)
    report_refusal(board, report)
    if board.broken and len(board.match.people) == 1:
        rule = subject_of(board.match.game.rules.name).key(board.broken)
        progress.answer([rule], False, "game")
    else:
        progress.retry()
