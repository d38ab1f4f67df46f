"""Loads what a first visitor would otherwise wait for."""

import tempfile
from pathlib import Path

from raiders_core.text import languages
from raiders_widgets.hosts.lessons.cells import shipped
from raiders_widgets.hosts.lessons.running import Lesson
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK
from raiders_widgets.screens.jobs import Job
from raiders_widgets.screens.store import Store


class NoRunner:
    """For a page that is drawn once, and takes no clicks."""

    def start(self, job: Job) -> None:
        pass

    def cancel(self, job: Job) -> None:
        pass


def rehearse() -> None:
    """Run the start page for nobody."""
    with tempfile.TemporaryDirectory(prefix="raiders-") as folder:
        lesson = Lesson(Context(Store(Path(folder)), NoRunner()), lambda shown: None)
        for cell in shipped(START_NOTEBOOK, languages.current()).cells:
            lesson.run(cell)
