"""The pinned Pyodide: from a local copy, the cache or the user's npm, and checked file by file."""

import hashlib
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from raiders_core.engine.errors import BadInput
from raiders_core.files.documents import write_atomically
from raiders_widgets.messages import say

Files = dict[str, bytes]
"""Contents, by a relative path with forward slashes."""

VERSION = "314.0.8"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
NPM_SECONDS = 600
_MOST_BYTES = 20_000_000
# Where the files lie after `tar x` of npm's or Pyodide's own archive, and after `npm install`.
_PLACES = (".", "package", "pyodide", "node_modules/pyodide")


def program(name: str) -> str | None:
    """The user's own, or else the `site` extra's, which is not on the PATH of an inactive environment."""
    return shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts"))


def _in_folder(folder: Path) -> Files:
    folder = next((folder / place for place in _PLACES if (folder / place / "pyodide.mjs").is_file()), folder)
    found = {}
    for name in SHA256:
        if (folder / name).is_file():
            with (folder / name).open("rb") as file:
                found[name] = file.read(_MOST_BYTES)
    return found


def _in_archive(path: Path, label: str) -> Files:
    """Nothing is extracted, so no name in it matters but ours."""
    found: Files = {}
    with path.open("rb") as file:
        try:
            with tarfile.open(fileobj=file) as archive:
                for member in archive:
                    name = PurePosixPath(member.name).name
                    if name in SHA256 and member.isfile() and (content := archive.extractfile(member)):
                        found.setdefault(name, content.read(_MOST_BYTES))
        except (tarfile.TarError, EOFError, zlib.error, OSError):
            raise BadInput(say("building.pyodide.no-archive", source=label, version=VERSION)) from None
    return found


def local_copy(path: Path, label: str = "") -> Files:
    """A folder or a tarball."""
    label = label or str(path)
    found = _in_folder(path) if path.is_dir() else _in_archive(path, label)
    for name, expected in SHA256.items():
        if name not in found:
            raise BadInput(say("building.pyodide.lacks", source=label, name=name, version=VERSION))
        if hashlib.sha256(found[name]).hexdigest() != expected:
            raise BadInput(say("building.pyodide.differs", source=label, name=name, version=VERSION))
    return found


def _from_npm() -> Files:
    npm = program("npm")
    if npm is None:
        raise BadInput(say("building.pyodide.no-npm", version=VERSION))
    with tempfile.TemporaryDirectory(prefix="raiders-") as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        try:
            done = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=NPM_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise BadInput(say("building.pyodide.npm-slow", minutes=NPM_SECONDS // 60)) from None
        archive = next(Path(folder).glob("*.tgz"), None)
        if done.returncode or archive is None:
            words = "\n".join(done.stderr.decode(errors="replace").strip().splitlines()[:6])
            raise BadInput(say("building.pyodide.npm-failed", version=VERSION, words=words))
        return local_copy(archive, f"npm pack pyodide@{VERSION}")


def fetched(cache: Path, tell: Callable[[str], object]) -> Files:
    """A cache that is damaged, or can't be written, only costs a download."""
    folder = cache / f"pyodide-{VERSION}"
    with suppress(BadInput, OSError):
        return local_copy(folder)
    tell(say("building.pyodide.fetching", version=VERSION))
    found = _from_npm()
    with suppress(OSError):
        for name, content in found.items():
            write_atomically(folder / name, content, synced=False)
    return found
