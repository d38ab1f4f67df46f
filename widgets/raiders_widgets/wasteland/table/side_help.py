"""What Raiders adds to the coach's help: hiring advice, and the chains that a player missed."""

from functools import partial

from raiders_core.tutor.coach import Review
from raiders_core.wasteland.rules.view import View
from raiders_widgets.messages import Notice
from raiders_widgets.screens.coaching.side_help import CoachHelp
from raiders_widgets.screens.prompts import Button, aside
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.trees import cause_trees


def _advice_for(view: View) -> str:
    # It brings in the whole graph, which no table should wait for.
    from raiders_widgets.wasteland.explorer.advice import advice_for

    return advice_for(view)


class SideHelp(CoachHelp):
    _hiring = ""

    def buttons(self) -> list[Button]:
        may_hire = any(move.verb == "hire" for move in self._board.view.moves)
        return [*super().buttons(), *[aside("advice", say=say)] * may_hire]

    def _ask(self, action: str) -> None:
        if action != "advice":
            super()._ask(action)
        elif self._hiring:
            self._show_hiring("")
        else:
            if (thinking := Notice(say("coach.thinking"))) not in self.notices:
                self.notices = [thinking, *self.notices]
            self._background(partial(_advice_for, self._board.view), self._show_hiring, quick=True)

    def _show_hiring(self, html: str) -> None:
        self._asked.discard("advice")
        # Until the coach answers too, it is still thinking.
        if html and not self._is_advising and (thinking := Notice(say("coach.thinking"))) in self.notices:
            self.notices.remove(thinking)
        self._hiring = html

    def _more_of(self, review: Review) -> str:
        trees = [cause_trees(self._board.view.cards, chain.fired) for chain in review.missed]
        return render("missed_chains", missed=review.missed, trees=trees, may_replay=self._may_replay)

    @property
    def html(self) -> str:
        return self._hiring or super().html
