"""What our Lab extension is told: the code that it may run unasked, and its few words."""

import json
from pathlib import Path
from typing import Any

from raiders_core.text import languages
from raiders_core.tutor.essays import essays
from raiders_widgets.hosts.notebook_copies import shipped_folder
from raiders_widgets.messages import say
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK, notebook_path


def _edition(path: Path, language: str) -> dict[str, Any]:
    """Cells tagged `slow` wait to be asked, since a busy kernel would keep the panels waiting."""
    cells = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    return {
        "language": language,
        "isStart": path.name == START_NOTEBOOK,
        "code": ["".join(cell["source"]).strip() for cell in cells],
        "quick": [at for at, cell in enumerate(cells) if "slow" not in cell["metadata"].get("tags", ())],
    }


def course_for_lab() -> dict[str, Any]:
    """From the installed package alone, so that nothing in the user's folder can vouch for itself."""
    editions, words = {}, {}
    for code in languages.LANGUAGES:
        for path in shipped_folder().glob(notebook_path("*.ipynb", code)):
            # An essay keeps its saved outputs until its reader runs it.
            if path.stem not in essays():
                editions[notebook_path(path.name, code)] = _edition(path, code)
        with languages.speaking(code):
            words[code] = {
                "edited": say("lab.edited"),
                "stopped": say("lab.stopped"),
                "run": say("lab.run"),
                "lost": say("lab.lost"),
            }
    return {"language": languages.current(), "editions": editions, "words": words}
