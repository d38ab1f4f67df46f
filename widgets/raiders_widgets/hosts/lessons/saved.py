"""An essay as a page. It would take too long to run, so it is shown with its saved outputs."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_widgets.hosts.lessons.cells import Code, Notebook, Prose, read_notebook
from raiders_widgets.hosts.lessons.outputs import html_of, notice, printed
from raiders_widgets.messages import say
from raiders_widgets.screens.drawing import render

LIVE_ONLY = "live_only"
"""In an output's metadata: it stands in for a panel, which can't be saved."""


class _Saved(NamedTuple):
    forms: Mapping[str, str]

    def _repr_mimebundle_(self) -> Mapping[str, str]:
        return self.forms


def _is_essay(notebook: Mapping[str, Any]) -> bool:
    return bool(notebook.get("metadata", {}).get("raiders") == {"essay": True})


def _html(output: Mapping[str, Any]) -> str:
    if LIVE_ONLY in output.get("metadata", ()):
        return notice(say("server.lesson.needs-lab"))
    forms = {kind: "".join(content) for kind, content in output.get("data", {}).items()}
    if forms.keys() - {"text/plain"}:
        return html_of(_Saved(forms))
    return printed(forms.get("text/plain") or "".join(output.get("text") or output.get("evalue", "")))


def _parts(cell: Mapping[str, Any]) -> Iterator[Prose | Code]:
    if cell["cell_type"] == "code" and (source := "".join(cell["source"])):
        yield Prose(render("essay_code", source=source))
    yield from (Prose(_html(output)) for output in cell.get("outputs", ()))
    if cell["cell_type"] == "markdown":
        yield from read_notebook(json.dumps({"cells": [cell]}).encode()).cells


def read_essay(content: bytes, preface: str = "essay.saved") -> Notebook | None:
    """None if it is any other notebook. Nothing in the result is code to be run."""
    try:
        if not _is_essay(notebook := json.loads(content)):
            return None
        parts = [part for cell in notebook["cells"] for part in _parts(cell)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(say("server.lesson.not-a-notebook")) from None
    return Notebook(read_notebook(content).title, (Prose(notice(say(preface))), *parts))
