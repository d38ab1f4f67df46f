"""A line of moves watched step by step on the table, which the player may take over."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from raiders_core.engine.game import Game
from raiders_core.games import rules_of
from raiders_core.tutor.subjects import subject_of
from raiders_widgets.messages import say
from raiders_widgets.screens.prompts import Button, Prompt, aside
from raiders_widgets.screens.table.match import OpenMatch
from raiders_widgets.screens.table.tabletops import Board, Still, board_for


class Replay:
    def __init__(
        self,
        position: Mapping[str, Any],
        moves: Sequence[str],
        *,
        may_take_over: bool = True,
        seat: int | None = None,
    ) -> None:
        """It is seen from `seat`, or else by whoever moves first."""
        self._position = position
        self._moves = list(moves)
        self._may_take_over = may_take_over
        self._restart()
        self._seat = self.game.to_move if seat is None else seat

    def _restart(self) -> None:
        self.game = Game.from_position(rules_of(self._position), self._position)
        self._board: Board | None = None

    @property
    def _step(self) -> int:
        return len(self.game.decisions)

    @property
    def is_over(self) -> bool:
        return self._step >= len(self._moves)

    @property
    def is_taken_over(self) -> bool:
        return self._board is not None

    @property
    def moment(self) -> object:
        return self.game, self._board, self._step

    def click(self, action: str) -> None:
        if action == "restart":
            self._restart()
        elif self._board:
            self._board.click(action)
        elif action == "back" and self._step:
            self.game.undo()
        elif action == "take-over" and self._may_take_over:
            self._board = board_for(OpenMatch(self.game))
        elif self._step < len(self._moves) and action.partition(":")[0] in ("next", "card", "site", "move"):
            self.game.play(self._moves[self._step])

    def _prompt(self) -> Prompt:
        buttons = [aside("back")] if self._step else []
        buttons += [aside("take-over")] if self._may_take_over else []
        if self._step == len(self._moves):
            return Prompt(say("replay.done"), "", [*buttons, aside("restart")])
        words = subject_of(self.game.rules.name).move_text(
            self.game.view(self._seat), self._moves[self._step]
        )
        title = say("replay.step", number=self._step + 1, count=len(self._moves))
        return Prompt(title, words, [*buttons, Button("next", say("button.next"), main=True)])

    @property
    def spoken(self) -> str:
        return self._board.spoken if self._board else " ".join(self._prompt()[:2])

    def html(self, buttons: Sequence[Button] = ()) -> str:
        if self._board:
            return self._board.html([*buttons, aside("restart"), aside("undo")])
        view = self.game.view(self._seat)
        # Only the coming move is lit.
        coming = self._moves[self._step : self._step + 1]
        view = replace(view, moves=tuple(move for move in view.moves if move in coming))
        marked_from = self.game.decisions[-1].log_start if self._step else len(self.game.log)
        prompt = self._prompt()
        prompt = prompt._replace(buttons=[*buttons, *prompt.buttons])
        return Still(view, self.game.log, marked_from, prompt).html()
