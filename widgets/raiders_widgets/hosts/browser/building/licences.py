"""The licence of everything that the site carries. Pyodide's package has none, so those are kept here."""

import re
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_widgets.hosts.browser.building.bundle import LIBRARIES
from raiders_widgets.hosts.browser.building.pyodide import VERSION
from raiders_widgets.messages import say

_KEPT = {
    "pyodide": f"Pyodide {VERSION}",
    "python": "Python",
    "runtime-libraries": "Emscripten, musl, SQLite, bzip2, XZ, Zstandard, HACL*, mimalloc",
}
_FILE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


class Licence(NamedTuple):
    title: str
    path: str
    text: str


def _licence(name: str, title: str, text: str) -> Licence:
    return Licence(title, f"licences/{name}.txt", text)


def _installed(name: str) -> Licence:
    found = distribution(name)
    paths = [path for path in found.files or () if "-info" in path.parts[0] and _FILE_NAME.search(path.name)]
    # Some have the whole text in their metadata, and no file.
    text = "\n\n".join(path.read_text() for path in sorted(paths)) or "".join(
        found.metadata.get_all("License", [])
    )
    if not text:
        raise BadInput(say("building.no-licence", name=name))
    return _licence(name, f"{found.name} {found.version}", text)


def licences() -> list[Licence]:
    folder = Path(__file__).parent / "notices"
    kept = [
        _licence(name, title, (folder / f"{name}.txt").read_text(encoding="utf-8"))
        for name, title in _KEPT.items()
    ]
    return kept + [_installed(library.distribution) for library in LIBRARIES]
