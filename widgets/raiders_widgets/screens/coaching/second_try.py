"""A mistake as an exercise: the same decision again, until a move is as good as the coach's."""

from functools import partial

from raiders_core.tutor.coach import Mistake
from raiders_core.tutor.coach.coaches import coach_of
from raiders_core.tutor.coach.mistakes import is_foreseen, second_try
from raiders_core.tutor.coach.record import Choice
from raiders_core.tutor.subjects import AnyGame
from raiders_widgets.messages import Notice
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.prompts import Button, Prompt, aside
from raiders_widgets.screens.table.match import OpenMatch
from raiders_widgets.screens.table.tabletops import Background, Still, board_for


class _OneSeat(OpenMatch):
    """Nobody else moves, and no other hand is shown."""

    is_puzzle = True

    def __init__(self, game: AnyGame) -> None:
        self._seat = game.to_move
        super().__init__(game)

    @property
    def viewer(self) -> int | None:
        return self._seat

    def _unasked_move(self) -> None:
        return None


class SecondTry:
    """A move is judged and not shown played, so that one try tells nothing of the cards or dice to come."""

    def __init__(
        self, game: AnyGame, mistake: Mistake, background: Background, may_play_on: bool = True
    ) -> None:
        self._may_play_on = may_play_on
        self._first = game.copy()
        for _ in game.decisions[mistake.decision :]:
            self._first.undo()
        self._mistake, self._background = mistake, background
        self._coach, self._say = coach_of(game.rules.name), screens_of(game.rules.name).part("say")
        self._set(self._first, Notice(self._say("second-try.task"), "tip", detail=self._brief()))

    def _brief(self) -> str:
        return str(self._say("second-try.brief", played=self._mistake.played))

    def _set(self, game: AnyGame, notice: Notice) -> None:
        self._before, self._notice = game, notice
        self._board = board_for(_OneSeat(game.copy()))
        self._stage = "open"
        """Then judging, and solved or shown."""

    @property
    def moment(self) -> object:
        return self._board.moment, self._stage

    def click(self, action: str) -> None:
        mistake, say = self._mistake, self._say
        if action == "retry":
            self._set(self._first, Notice(say("second-try.task"), "tip", detail=self._brief()))
        elif action == "hint-answer":
            self._set(self._first, Notice(mistake.better, "tip", detail=mistake.reason))
            self._stage = "shown"
        elif self._stage == "open":
            self._board.click(action)
            self._judge_if_chosen()

    def _judge_if_chosen(self) -> None:
        game, start = self._board.match.game, len(self._before.decisions)
        if len(game.decisions) > start and not self._coach.is_building(self._board.view):
            action = tuple(game.rules.parse(each.move) for each in game.decisions[start:])
            choice = Choice(start, self._before.view(self._before.to_move), action)
            words = self._coach.action_text(choice.view, action)
            self._stage, self._notice = "judging", Notice(words, detail=self._say("second-try.judging"))
            self._background(partial(second_try, self._mistake, choice), partial(self._tell, game, choice))

    def _is_still_open(self, game: AnyGame, choice: Choice) -> bool:
        """Whether the move only came before the decision, as a change of gear comes before a raid."""
        rivals = (*self._mistake.played_moves, *self._mistake.better_moves)
        return (
            len(rivals) == 2
            and game.decisions[-1].move not in rivals
            and game.to_move == self._before.to_move
            and is_foreseen(choice)
            and not any(map(game.why_not, rivals))
        )

    def _tell(self, game: AnyGame, choice: Choice, slip: Mistake | None) -> None:
        mistake, say = self._mistake, self._say
        if self._stage != "judging" or game is not self._board.match.game:
            return
        words = self._notice.text
        if slip:
            detail = f"{slip.fault} {say('coach.behind', points=slip.cost)} {say('second-try.again')}"
            self._set(self._before, Notice(words, "refusal", detail=detail))
        elif self._is_still_open(game, choice):
            self._set(game, Notice(words, "tip", detail=say("second-try.so-far")))
        else:
            is_same = choice.action == mistake.better_moves
            detail = (
                say("second-try.solved", better=mistake.better) if not is_same else say("second-try.same")
            )
            self._stage, self._notice = (
                "solved",
                Notice(words, "success", detail=f"{detail} {mistake.reason}"),
            )

    @property
    def spoken(self) -> str:
        return self._board.spoken if self._board.notice else f"{self._notice.text} {self._notice.detail}"

    def html(self) -> str:
        say, back = self._say, aside("to-review", main=self._stage in ("solved", "shown"))
        if self._stage == "open":
            return self._board.html([aside("hint-answer"), back], notices=[self._notice])
        onward = Button(f"rewind:{self._mistake.decision}", say("review.replay"), aside=True)
        buttons = (
            [back] if self._stage == "judging" else [aside("retry"), *[onward] * self._may_play_on, back]
        )
        game, prompt = self._before, Prompt(say(f"second-try.stage-{self._stage}"), "", buttons)
        return Still.beside(self._board.match, game, len(game.log), prompt, [self._notice]).html()
