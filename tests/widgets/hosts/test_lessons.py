"""A notebook run with no kernel."""

import subprocess
import sys

import pytest

from raiders_core.engine.errors import BadInput
from raiders_widgets.hosts.lessons.cells import read_notebook, shipped
from raiders_widgets.hosts.lessons.outputs import printed
from raiders_widgets.hosts.lessons.running import Lesson
from raiders_widgets.messages import say
from raiders_widgets.screens.screen import Screen
from tests.support.contexts import plain_context
from tests.support.notebooks import notebook


def shown_by(*cells):
    shown = []
    lesson = Lesson(plain_context(), shown.append)
    for cell in read_notebook(notebook(*cells)).cells:
        lesson.run(cell)
    return shown


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1\n2", "3;", "None", "", "x = 4"], ["2"]),
        (["display(1, 2)\nfor n in [3]: display(n)\ndisplay(*[4])"], ["1", "2", "3", "4"]),
        (["from IPython.display import display as show\nshow(1)"], ["1"]),
        (["import IPython.display\nIPython.display.display(1)"], ["1"]),
        (["from IPython import display\ndisplay.display(1)"], ["1"]),
        (["n = 2\ndef f(): return [n for _ in range(n)]", "f()"], ["[2, 2]"]),
        ([("python", "1 / 0"), ("python", "display(1)"), "2"], ["2"]),
        ([("python", "a = 1\nb = [a]\nc = 1 / 0"), ("python", "b.append(2)\nb"), "b"], ["[1, 2]"]),
        ([("python", "import math\nmath.sqrt(-1)\ndef f(): return math.inf"), "f()"], ["inf"]),
        ([("python", "from math import *"), "inf"], ["inf"]),
        (["a = {}", ("python", "a[1] = 2"), "a", ("python", "a.pop(3)")], ["{1: 2}"]),
    ],
)
def test_a_cell_means_what_it_would_in_a_kernel_and_a_python_cell_runs_only_if_needed(cells, values):
    assert shown_by(*cells) == list(map(printed, values))


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("HTML('<i>a</i>')", "<i>a</i>"),
        ("Markdown('*a*')", "<em>a</em>"),
        ("SVG('<svg/>')", "data:image/svg+xml;base64,PHN2Zy8+"),
        ("Image(b'abc', format='png')", "data:image/png;base64,YWJj"),
        ("'<i>'", "&lt;i&gt;"),
        ("HTML", "class"),
        ("HTML('<script>draw()</script>')", "only in JupyterLab"),
        ("!ls", "only in JupyterLab"),
        ("(", "SyntaxError"),
    ],
)
def test_an_ordinary_value_is_shown(source, html):
    (shown,) = shown_by("from IPython.display import HTML, SVG, Image, Markdown", source)
    assert html in shown


def test_a_failure_ends_its_cell_but_takes_no_other_panel_with_it():
    source = (
        "from raiders_widgets import exercises\ndisplay(exercises('none'), exercises('aim'))\n'unreached'"
    )
    problem, panel, after = shown_by(source, ("markdown", "After"))
    assert "notice warning" in problem and isinstance(panel, Screen) and "After" in after


@pytest.mark.parametrize("name", ["14-explore-a-gang.ipynb", "19-simulation.ipynb"])
def test_a_shipped_lesson_runs_none_of_its_slow_python_cells(name):
    assert all(cell.is_shown for cell in shipped(name, "ru").code)


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"cells": [{}]}', b'{"cells": [null]}'])
def test_what_is_not_a_notebook(content):
    with pytest.raises(BadInput, match=say("server.lesson.not-a-notebook")):
        read_notebook(content)


START = """
import sys
from raiders_widgets.hosts.lessons.cells import shipped
from raiders_widgets.hosts.lessons.running import Lesson
from tests.support.contexts import plain_context

lesson = Lesson(plain_context(), lambda shown: print(type(shown).__name__))
for cell in shipped("00-start.ipynb", "en").code:
    lesson.run(cell)
print(*{"IPython", "ipywidgets", "tornado"} & set(sys.modules))
"""


def test_the_start_page_needs_nothing_of_jupyters():
    course_map, table = subprocess.check_output([sys.executable, "-c", START], text=True).split()
    assert course_map == "CourseMap" and "Table" in table
