"""A first game that explains each rule as it comes up."""

from raiders_core import bots, wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.engine.files import home
from raiders_core.engine.slots import saved_files
from raiders_core.tutor.guide import tips
from raiders_core.wasteland.story import move_text
from raiders_widgets.course.learner_panel import LearnerPanel
from raiders_widgets.messages import Notice, say
from raiders_widgets.sitting import HUMAN, Sitting
from raiders_widgets.wasteland.board import Board
from raiders_widgets.wasteland.prompts import aside

_GANGS = ("valkyries", "patrol")


class GuidedGame(LearnerPanel):
    def __init__(self, seed: int | None) -> None:
        super().__init__()
        self._seed = seed
        self._folder = home() / "saves" / "guided"
        self._notices: list[Notice] = []
        self.board = Board(self._resumed() or self._new())
        self._redraw()

    def _resumed(self) -> Sitting | None:
        try:
            return next(map(Sitting.resume, saved_files(self._folder)), None)
        except BadInput as error:
            self._notices = [Notice(say("lobby.damaged", cause=error), "warning")]
            return None

    def _new(self) -> Sitting:
        game = wasteland.new_game(_GANGS, seed=self._seed, first_game=True)
        return Sitting.start(game, (HUMAN, "random"), self._folder)

    def _suggestion(self) -> str:
        """The steady bot's move, with a squad's steps told as one."""
        game, bot = self.board.sitting.game.copy(), bots.get("steady")
        move = bot.choose(game.view(0))
        while move.startswith(("target", "add")):
            game.play(move)
            move = bot.choose(game.view(0))
        if squad := game.view(0).squad:
            move = f"send {squad.site + 1}: {' '.join(squad.cards)}"
        return move_text(self.board.view, move)

    def _act(self, action: str) -> None:
        self._notices = []
        if action == "again":
            self.board = Board(self._new())
        elif action == "suggest" and self.board.view.moves:
            self.board.notice = Notice(say("guided.suggestion", move=self._suggestion()), "tip")
        else:
            self.board.click(action)
        if self.board.sitting.game.is_over:
            self._progress.award("guided-game", 3)

    def _lesson_html(self) -> str:
        sitting = self.board.sitting
        found = tips(self.board.view, sitting.game.log, sitting.marked_from)
        notices = [
            *self._notices,
            *(Notice(tip.occasion, "tip", wasteland.RULEBOOK[tip.rule]) for tip in found),
        ]
        buttons = [aside("again")] if sitting.game.is_over else [aside("suggest"), aside("undo")]
        return self.board.html(buttons, notices=notices)

    def _moment(self) -> object:
        return self.board.moment

    def _spoken(self) -> str:
        return self.board.spoken


def guided_game(seed: int | None = None) -> GuidedGame:
    """A first game against a careless bot. It resumes after a reload."""
    return GuidedGame(seed)
