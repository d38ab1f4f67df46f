"""The essays' saved outputs. `python -m tests.support.essays [NAME...]` runs the essays and saves new ones.

It prints each output that changed, since the prose under it may no longer be true.
"""

import difflib
import os
import sys
import tempfile

import nbformat
from nbclient import NotebookClient

from raiders_core.text.languages import LANGUAGES, speaking
from raiders_core.tutor.essays import essays
from raiders_widgets.hosts.lessons.saved import LIVE_ONLY
from raiders_widgets.messages import say
from raiders_widgets.screens.course.notebooks import notebook_path
from tests.support.paths import ROOT

CHECKED, LIVE = "nbval-check-output", "nbval-ignore-output"
"""Each code cell has one of these tags. The second is for one that shows a widget."""


def path_of(essay, language):
    return ROOT / "notebooks" / notebook_path(f"{essay}.ipynb", language)


def text_of(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()))
    return "\n".join(each.get("text") or each["data"]["text/plain"] for each in outputs).splitlines()


def _stand_in(language):
    """A saved widget would reopen as an error."""
    with speaking(language):
        words = say("lab.lost")
    forms = {"text/plain": words, "text/markdown": f"*{words}*"}
    return nbformat.v4.new_output("display_data", forms, metadata={LIVE_ONLY: True})


def regenerate(essay, language):
    path = path_of(essay, language)
    notebook = nbformat.read(path, as_version=4)
    before, metadata = text_of(notebook), nbformat.from_dict(dict(notebook.metadata))
    # The kernel speaks the language of its folder.
    NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        if LIVE in cell.metadata.get("tags", ()):
            cell.outputs = [_stand_in(language)]
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    name = path.relative_to(ROOT).as_posix()
    print(
        "\n".join(difflib.unified_diff(before, text_of(notebook), name, name, lineterm="")) or f"{name}: same"
    )


if __name__ == "__main__":
    chosen = [name for name in essays() if any(word in name for word in sys.argv[1:] or [""])]
    if not chosen:
        sys.exit(f"No such essay. There are {', '.join(essays())}.")
    with tempfile.TemporaryDirectory(prefix="raiders-") as home:
        os.environ["RAIDERS_HOME"] = home
        for name in chosen:
            for code in LANGUAGES:
                regenerate(name, code)
