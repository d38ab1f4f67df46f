"""The notebooks as the site shows them. The build reads them, so that a visitor's browser need not."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from raiders_core.text.languages import LANGUAGES
from raiders_core.tutor.course import lessons
from raiders_core.tutor.essays import essays
from raiders_widgets.hosts.browser.addresses import page_of
from raiders_widgets.hosts.lessons.cells import Code, Notebook, Prose, shipped, whole_lessons
from raiders_widgets.hosts.notebook_copies import shipped_folder
from raiders_widgets.screens.course.notebooks import notebook_path

PREPARED = Path(__file__).with_name("course.json")
"""It is only in the site's archive."""


class Course(NamedTuple):
    notebooks: dict[str, Notebook]
    """By the address of their page. An essay is not among them, since there is nothing to run."""
    left_out: frozenset[str]
    """The lessons that simulate, or work with a person's own files."""

    def to_bytes(self) -> bytes:
        return json.dumps([self.notebooks, sorted(self.left_out)], ensure_ascii=False).encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Course":
        pages, left_out = json.loads(content)
        notebooks = {
            address: Notebook(title, tuple(Prose(*cell) if len(cell) == 1 else Code(*cell) for cell in cells))
            for address, (title, cells) in pages.items()
        }
        return cls(notebooks, frozenset(left_out))


def _without_mentions(notebook: Notebook, names: set[str]) -> Notebook:
    """Less each sentence that links to one of these."""
    links = "|".join(map(re.escape, names))
    sentence = re.compile(rf'[^.!?<>]*<a href="(?:{links})[^<]*</a>[^.!?<]*[.!?]')
    cells = (
        Prose(sentence.sub("", cell.html)) if isinstance(cell, Prose) else cell for cell in notebook.cells
    )
    return notebook._replace(cells=tuple(cells))


@cache
def course() -> Course:
    if PREPARED.exists():
        return Course.from_bytes(PREPARED.read_bytes())
    left_out = frozenset(lessons().keys() - whole_lessons())
    missing = {f"{lessons()[lesson].notebook}.ipynb" for lesson in left_out}
    notebooks = {
        page_of(notebook_path(path.name, language)): _without_mentions(shipped(path.name, language), missing)
        for language in LANGUAGES
        for path in sorted(shipped_folder().glob("*.ipynb"))
        if path.name not in missing and path.stem not in essays()
    }
    return Course(notebooks, left_out)
