"""Imported once by the process that kernels are forked from, so that each is born with all this done."""

import gc
import os
import tempfile
from contextlib import suppress

import comm
import ipywidgets

from raiders_core.engine import languages
from raiders_core.tutor.course import lessons
from raiders_widgets.classroom import kernel, lesson
from raiders_widgets.drawing import compile_templates

__all__ = ["kernel"]


def _open_first_lessons() -> None:
    """Each lesson's text, and the panels of those that a class begins with."""
    for code in languages.LANGUAGES:
        with languages.speaking(code):
            for each in lessons().values():
                lesson.cells_of(each.notebook, code)
            for place in (lesson.MAP, *list(lessons())[:3]):
                lesson.contents(place)
    ipywidgets.Widget.close_all()


def _warm_up() -> None:
    compile_templates()
    usual, comm.create_comm = comm.create_comm, comm.DummyComm
    with tempfile.TemporaryDirectory(prefix="raiders-") as folder:
        # Each kernel is given its own environment.
        os.environ["RAIDERS_HOME"] = folder
        _open_first_lessons()
    comm.create_comm = usual
    # The collector would otherwise touch, and so copy, memory that the kernels can share.
    gc.collect()
    gc.freeze()


with suppress(KeyboardInterrupt):
    _warm_up()
