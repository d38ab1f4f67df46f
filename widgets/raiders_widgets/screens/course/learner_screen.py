"""A screen that reads or keeps the learner's progress."""

from collections.abc import Callable
from typing import Any, NamedTuple

from raiders_core.tutor.activity import Activity
from raiders_core.tutor.progress import Progress
from raiders_core.tutor.subjects import subject_of
from raiders_widgets.messages import Notice
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import render
from raiders_widgets.screens.screen import Screen


def progress_warning(progress: Progress) -> str:
    warning = progress.take_warning()
    return render("notices", notices=[Notice(warning, "warning")] if warning else [])


class Learner(NamedTuple):
    """What an attempt needs of its screen."""

    progress: Progress
    report: Callable[[Activity], None]
    answer: Callable[[Callable[[], Any], Callable[[Any], None]], None]
    """Starts quick work that answers this click."""

    def answered(self, exercise: str, game: str, rule: str, correct: bool) -> None:
        """Record the answer to a fresh question."""
        self.report(Activity("right" if correct else "wrong", exercise, game, rule, attempt="first"))
        self.progress.answer([subject_of(game).key(rule)], correct)


class LearnerScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._progress = context.store.progress()
        self._learner = Learner(self._progress, context.report, self._answer)

    def _lesson_html(self) -> str:
        raise NotImplementedError

    def _html(self) -> str:
        html = self._lesson_html()
        return progress_warning(self._progress) + html
