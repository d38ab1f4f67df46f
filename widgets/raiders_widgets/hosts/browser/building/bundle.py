"""The Python that a visitor downloads: our packages, and as much of each library as they use."""

import gzip
import io
import pickle
import tarfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from babel import localedata
from babel.core import get_global

from raiders_core.text.languages import LANGUAGES
from raiders_widgets.hosts.browser.building.pruning import pruned
from raiders_widgets.hosts.browser.building.pyodide import Files


class Library(NamedTuple):
    distribution: str
    module: str
    without: tuple[str, ...] = ()
    """Patterns of paths, from the module's own folder."""
    but: tuple[str, ...] = ()
    """Those that stay all the same."""


LIBRARIES = (
    Library("babel", "babel", ("*.dat", "locale-data/*", "messages/*", "support.py", "units.py")),
    Library("charset-normalizer", "charset_normalizer", ("cli/*",)),
    Library("fsrs", "fsrs", ("optimizer.py",)),
    Library("jinja2", "jinja2", ("ext.py", "sandbox.py", "nativetypes.py")),
    Library("lark", "lark", ("tools/*", "__pyinstaller/*", "grammars/python.lark")),
    Library("markupsafe", "markupsafe"),
    Library("mistune", "mistune", ("directives/*",)),
    Library("networkx", "networkx", ("*.gz", "*.bz2")),
    Library("openskill", "openskill"),
    Library(
        "snowballstemmer", "snowballstemmer", ("*_stemmer.py",), ("english_stemmer.py", "russian_stemmer.py")
    ),
    Library("tomli-w", "tomli_w"),
    Library("typing-extensions", "typing_extensions"),
)
_OURS = (Library("raiders-tutor", "raiders_core"), Library("raiders-tutor", "raiders_widgets"))
_NOT_FOR_A_BROWSER = tuple(
    f"raiders_widgets/{place}*"
    for place in (
        "cli/",
        "hub.py",
        "notebooks/",
        "hosts/notebook/",
        "hosts/server/",
        "hosts/browser/building/",
        "screens/together/",
        # Its __init__.py and its part of the stylesheet stay.
        "teaching/[!_]*.py",
        "teaching/*templates/",
        # They come compiled.
        "*/templates/",
    )
)
_BABEL_FACTS = ("plural_form", "number_symbols", "default_numbering_system", "months")
# The libraries with native code all fall back on Python. Scripts are served as files.
_NEVER = (
    *("*.so", "*.pyd", "*.c", "*.pyi", "*.pyx", "*.js"),
    *("*__pycache__/*", "*tests/*", "*__main__.py", "*py.typed", ".*", "*/.*", "*~"),
)
_ENTRY_POINTS = "raiders_tutor-0.dist-info"


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(path, pattern) for pattern in patterns)


def _files_of(library: Library) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(library.module)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(library.module)
    origin = Path(spec.origin)
    if spec.submodule_search_locations is None:
        yield origin.name, origin.read_bytes()
        return
    for path in sorted(origin.parent.rglob("*")):
        name = path.relative_to(origin.parent).as_posix()
        if (name in library.but or not _matches(name, (*_NEVER, *library.without))) and path.is_file():
            yield f"{library.module}/{name}", path.read_bytes()


def _entry_points() -> Files:
    """How a game finds its picture."""
    declared = distribution("raiders-tutor").read_text("entry_points.txt") or ""
    return {
        f"{_ENTRY_POINTS}/METADATA": b"Metadata-Version: 2.1\nName: raiders-tutor\nVersion: 0\n",
        f"{_ENTRY_POINTS}/entry_points.txt": declared.encode(),
    }


def _babel_data() -> Files:
    """In Babel's own format: our languages, and of those only what we ask about."""
    found = {"global": {"parent_exceptions": dict(get_global("parent_exceptions"))}}
    for code in ("root", *LANGUAGES):
        known = localedata.load(code)
        found[f"locale-data/{code}"] = {fact: known[fact] for fact in _BABEL_FACTS if fact in known}
    return {f"babel/{name}.dat": pickle.dumps(facts, protocol=4) for name, facts in found.items()}


def sources(prepared: Files) -> Files:
    """By their paths from a folder on `sys.path`. `prepared` is laid over our packages."""
    ours = dict(each for package in _OURS for each in _files_of(package)) | prepared
    ours = {path: content for path, content in ours.items() if not _matches(path, _NOT_FOR_A_BROWSER)}
    theirs = dict(each for library in LIBRARIES for each in _files_of(library)) | _babel_data()
    # It would import every language's stemmer.
    theirs["snowballstemmer/__init__.py"] = b""
    return ours | _entry_points() | pruned(theirs, "networkx", used_by=ours)


def archive(files: Files) -> bytes:
    """The same bytes from the same files. Like files lie together, which compresses better."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name in sorted(files, key=lambda name: (name.rpartition(".")[2], name)):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            tar.addfile(member, io.BytesIO(files[name]))
    return gzip.compress(packed.getvalue(), compresslevel=8, mtime=0)
