"""A first game that explains each rule as it comes up."""

from raiders_core.engine.errors import BadInput
from raiders_core.files.slots import GUIDED, saved_files
from raiders_core.games import FIRST
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.stars import Standing
from raiders_core.tutor.subjects import Subject, subject_of
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.learner_screen import LearnerScreen
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import digest
from raiders_widgets.screens.prompts import aside
from raiders_widgets.screens.table.match import HUMAN, Match
from raiders_widgets.screens.table.tabletops import board_for, click_in_game
from raiders_widgets.screens.table.timeline import Timeline


class GuidedGame(LearnerScreen):
    def __init__(self, context: Context, subject: Subject, seed: int | None) -> None:
        super().__init__(context)
        self._subject = subject
        self._seed = seed
        self._task = subject.key("guided-game")
        self._folder = context.store.saves(subject.game) / GUIDED
        self._notices: list[Notice] = []
        self._show(self._resumed() or self._new())

    def _show(self, match: Match) -> None:
        self.board = board_for(match)
        self._timeline = Timeline(match)
        # Each deal is a fresh variant, with a standing of its own. A second tab may give it a second save.
        self._standing = Standing(self._progress, f"{self._task}/{digest(match.game.first_position())}")

    def _resumed(self) -> Match | None:
        try:
            return next(map(Match.resume, saved_files(self._folder)), None)
        except BadInput as error:
            self._notices = [Notice(say("lobby.damaged", cause=error), "warning")]
            return None

    def _new(self) -> Match:
        guide = self._subject.guide
        return Match.start(guide.new_game(self._seed), (HUMAN, *guide.rivals), self._folder)

    def _suggestion(self) -> str:
        return self._subject.move_text(self.board.view, self._subject.guide.suggestion(self.board.match.game))

    def _act(self, action: str) -> None:
        self._notices, was_over = [], self.board.match.game.is_over
        if action == "again":
            self._show(self._new())
        elif self._timeline.click(action):
            pass
        elif action == "suggest" and self.board.view.moves:
            self.board.notice = Notice(say("guided.suggestion", move=self._suggestion()), "tip")
            self._standing.set_back("hinted")
        else:
            click_in_game(self.board, action, self.context.report, self._progress)
        if self.board.match.game.is_over:
            self._reward(is_news=not was_over)

    def _reward(self, is_news: bool) -> None:
        self._standing.look_again()
        stars, attempt = self._standing.worth, self._standing.attempt
        self._progress.award(self._task, stars)
        if is_news:
            game = self._subject.game
            self.context.report(Activity("solved", self._task, game, stars=stars, attempt=attempt))

    def _lesson_html(self) -> str:
        toolbar = render("toolbar", actions=(), timeline=self._timeline)
        return in_view(
            "guided game", toolbar + (self._timeline.html() if self._past else self._present_html())
        )

    @property
    def _past(self) -> Timeline | None:
        return self._timeline if self._timeline.is_back else None

    def _present_html(self) -> str:
        match = self.board.match
        found = self._subject.guide.tips(self.board.view, match.game.log, match.marked_from)
        notices = [
            *self._notices,
            *(Notice(tip.occasion, "tip", self._subject.rulebook[tip.rule]) for tip in found),
        ]
        if match.game.is_over and self._standing.attempt != "first":
            notices.append(Notice(say("guided.helped")))
        buttons = [aside("again")] if match.game.is_over else [aside("suggest"), aside("undo")]
        return self.board.html(buttons, notices=notices)

    def _moment(self) -> object:
        return self.board.moment, self._past

    def _spoken(self) -> str:
        return self._past.prompt.title if self._past else self.board.spoken


def guided_game(context: Context, seed: int | None = None, *, game: str = FIRST) -> GuidedGame:
    """A first game against a bot. It resumes after a reload."""
    return GuidedGame(context, subject_of(game), seed)
