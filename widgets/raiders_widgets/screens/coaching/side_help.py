"""The help on offer beside any game: the coach's advice, and at the end its review."""

from functools import partial

from raiders_core.tutor import coach
from raiders_core.tutor.coach.reviewing import SECONDS
from raiders_core.tutor.subjects import subject_of
from raiders_widgets.messages import Notice
from raiders_widgets.screens.coaching.advice import counsel_notices
from raiders_widgets.screens.coaching.review import review_html
from raiders_widgets.screens.coaching.second_try import SecondTry
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.prompts import Button, aside
from raiders_widgets.screens.table.bookmark import Place
from raiders_widgets.screens.table.tabletops import Background, Board

UNHURRIED_SECONDS = 4 * SECONDS
"""For whoever asks again after a hurried review. A phone never gets any less busy."""


class CoachHelp:
    """Help with one moment of one game. A new one is made after each move."""

    def __init__(self, board: Board, background: Background) -> None:
        self._board = board
        self._background = background
        self._say = screens_of(board.match.game.rules.name).part("say")
        self._asked: set[str] = set()
        self._reviewed: tuple[int, coach.Review] | None = None
        self._review_seconds = SECONDS
        self._is_advising = False
        self.moment = board.moment
        self.notices: list[Notice] = []
        self.exercise: SecondTry | None = None
        self.place: Place | None = None

    @property
    def _may_replay(self) -> bool:
        """A replay is a game of one's own, which a shared table has no place for."""
        return not self._board.match.is_remote

    def buttons(self) -> list[Button]:
        match, game = self._board.match, self._board.match.game
        if not match.is_over:
            return [aside("coach")] if len(self._board.view.moves) > 1 else []
        label = "button.review-seat" if len(match.people) > 1 else "button.review"
        name = partial(subject_of(game.rules.name).measures.value_text, game)
        return [
            Button(f"review:{seat}", self._say(label, who=name(game.seats[seat])), aside=True)
            for seat in match.people
        ]

    def click(self, action: str) -> bool:
        """Returns whether the click was for this."""
        verb, _, number = action.partition(":")
        if verb == "to-review" and self._reviewed:
            self._try_again(Place(self._reviewed[0]))
        elif self.exercise:
            self.exercise.click(action)
        elif verb == "second-try" and self._reviewed:
            seat, review = self._reviewed
            self._try_again(Place(seat, review.mistakes[int(number)].decision))
        elif any(button.action == action for button in self.buttons()):
            self._board.notice = None
            if action not in self._asked:
                self._asked.add(action)
                self._ask(action)
        else:
            return False
        return True

    def resume(self, place: Place) -> None:
        if self.click(f"review:{place.seat}"):
            self.place = place

    def _try_again(self, place: Place) -> None:
        """With no mistake at that place, the review is shown."""
        mistakes = self._reviewed[1].mistakes if self._reviewed else []
        mistake = next((each for each in mistakes if each.decision == place.decision), None)
        game = self._board.match.game
        self.exercise = mistake and SecondTry(game, mistake, self._background, self._may_replay)
        self.place = place if mistake else Place(place.seat)

    def _ask(self, action: str) -> None:
        self.notices = [Notice(self._say("coach.thinking" if action == "coach" else "review.thinking"))]
        if action == "coach":
            self._is_advising = True
            self._background(partial(coach.advise, self._board.view), self._show_counsel)
        else:
            seat = int(action.partition(":")[2])
            # The new review is scrolled to only if it takes no other's place.
            self.place, self._reviewed = Place(seat), None
            match = self._board.match
            skipped = frozenset(match.notes.unasked if match.is_remote else ())
            work = partial(
                coach.review, match.game.copy(), seat, seconds=self._review_seconds, skipped=skipped
            )
            self._background(work, partial(self._show_review, seat))

    def _show_counsel(self, counsel: coach.Counsel) -> None:
        self._is_advising = False
        self.notices = counsel_notices(counsel, self._board.view.game)

    def _show_review(self, seat: int, review: coach.Review) -> None:
        self._asked.discard(f"review:{seat}")
        if review.hurried:
            self._review_seconds = UNHURRIED_SECONDS
        self.notices, self._reviewed = [Notice(self._say("review.ready"))], (seat, review)
        if self.place and self.place.seat == seat:
            self._try_again(self.place)

    def _more_of(self, review: coach.Review) -> str:
        """HTML for what only this game's review has."""
        return ""

    @property
    def html(self) -> str:
        if self._reviewed is None:
            return ""
        seat, review = self._reviewed
        return review_html(review, self._board.match.game, seat, self._more_of(review), self._may_replay)
