"""One edition of the site: all its files, in the order in which they should reach a host."""

import base64
import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from raiders_core.files.documents import write_atomically
from raiders_core.text import languages
from raiders_widgets.hosts.browser import pages
from raiders_widgets.hosts.browser.assets import assets
from raiders_widgets.hosts.browser.building import bundle, bytecode, frame
from raiders_widgets.hosts.browser.building.licences import licences
from raiders_widgets.hosts.browser.building.pyodide import VERSION, Files
from raiders_widgets.hosts.browser.prepared import prepared_files
from raiders_widgets.hosts.notebook_copies import shipped_folder
from raiders_widgets.messages import say

SERVICE_WORKER = "service-worker.js"
ARCHIVE = "tutor.tgz"
_HERE = Path(__file__).parent


class _Page(NamedTuple):
    address: str
    language: str
    title: str
    body: str


def _static(name: str) -> bytes:
    return (_HERE / "static" / name).read_bytes()


def _mark(files: Files) -> str:
    """Names a folder by its contents, so that no cache can mix two editions."""
    sums = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(json.dumps(sums).encode()).hexdigest()[:10]


def _within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _first_looks(club: Files) -> Iterable[_Page]:
    for address in pages.addresses():
        with tempfile.TemporaryDirectory(prefix="raiders-") as folder:
            for name, content in club.items():
                write_atomically(Path(folder, name), content, synced=False)
            heading, looks = pages.first_look(address, Path(folder))
        yield _Page(address, heading["language"], heading["title"], pages.body(address, heading, looks))


def _notebooks() -> Files:
    names = map(pages.notebook_of, pages.addresses())
    return {name: (shipped_folder() / name).read_bytes() for name in names}


def _assets(python: Files, runtime: Files, runtime_folder: str) -> Files:
    found = {name: text.encode() for name, text in assets().items()}
    found["page.css"] += _static("frame.css")
    found |= {"offline.js": _static("offline.js"), ARCHIVE: bundle.archive(python)}
    sizes = {name: len((found | runtime)[name]) for name in (ARCHIVE, "pyodide.asm.wasm", bytecode.STDLIB)}
    boot = {"pyodide": f"../../{runtime_folder}/", "archives": [ARCHIVE], "sizes": sizes}
    return found | {"boot.json": json.dumps(boot).encode()}


def _service_worker(edition: str, files: Files) -> bytes:
    sums = {
        name: None if name.endswith(".html") else base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in files.items()
    }
    head = f"const EDITION = {json.dumps(edition)};\nconst FILES = {json.dumps(sums, indent=0)};\n"
    return head.encode() + _static(SERVICE_WORKER)


def edition_files(runtime: Files, club: Files, cache: Path, tell: Callable[[str], object]) -> Files:
    python = bundle.sources(prepared_files()) | _within("club", club)
    with ThreadPoolExecutor(1) as beside:
        compiling = beside.submit(bytecode.compiled, python, runtime, cache)
        drawn, notices = list(_first_looks(club)), licences()
        others = _notebooks() | frame.fittings(notices)
        try:
            python, runtime = compiling.result()
        except bytecode.NoCompiler:
            tell(say("building.no-compiler"))
    runtime_folder = f"pyodide-{VERSION}-{_mark(runtime)}"
    served = _assets(python, runtime, runtime_folder)
    # A page's first picture is dealt by chance, so pages count by what they are made from.
    recipes = [_HERE / "static" / SERVICE_WORKER, *(_HERE / "templates").glob("*.html"), *_HERE.glob("*.py")]
    edition = _mark(served | others | {path.name: path.read_bytes() for path in recipes})
    folder = f"assets/{edition}"
    files = _within(runtime_folder, runtime) | _within(folder, served) | others
    files |= frame.about_pages(notices, folder)
    for page in drawn:
        with languages.speaking(page.language):
            files[page.address] = frame.framed(page.address, page.title, page.body, folder)
    return files | {SERVICE_WORKER: _service_worker(edition, files)}
