"""Puts a site into a folder, in place of the one that was there. Only our own files are ever replaced."""

import json
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath

from raiders_core.engine.errors import BadInput
from raiders_core.files.documents import write_atomically
from raiders_widgets.hosts.browser.building.pyodide import Files
from raiders_widgets.messages import say

RECORD = ".raiders-site.json"
"""Lists the files that a build wrote."""
RECORD_VERSION = 1
_WORK = ".raiders-site.building"


def _is_plain(name: object) -> bool:
    if not isinstance(name, str) or any(mark in name for mark in "\\:\0"):
        return False
    return all(part and not part.startswith(".") for part in name.split("/"))


def ours_in(folder: Path) -> set[str]:
    """Raises BadInput unless the folder is ours, empty or yet to be made."""
    if not folder.exists() and not folder.is_symlink():
        return set()
    if not folder.is_dir():
        raise BadInput(say("building.folder.file", path=folder))
    if not (folder / RECORD).exists():
        if any(folder.iterdir()):
            raise BadInput(say("building.folder.foreign", path=folder))
        return set()
    record = None
    with suppress(ValueError, RecursionError):
        record = json.loads((folder / RECORD).read_bytes())
    match record:
        case {"version": int(version)} if version > RECORD_VERSION:
            raise BadInput(say("building.folder.newer", path=folder))
        case {"version": int(), "files": list(names)} if all(map(_is_plain, names)):
            return set(names)
    raise BadInput(say("building.folder.damaged", path=folder / RECORD))


def _record(names: set[str]) -> bytes:
    return json.dumps({"version": RECORD_VERSION, "files": sorted(names)}, indent=0).encode()


def _obstacle(folder: Path, name: str) -> Path | None:
    """What the user has put in place of one of a file's folders, or a folder in place of the file."""
    for parent in reversed(PurePosixPath(name).parents[:-1]):
        if (folder / parent).is_symlink() or (folder / parent).is_file():
            return folder / parent
    return folder / name if (folder / name).is_dir() else None


def _remove_empty(folder: Path, names: set[str]) -> None:
    for parent in sorted({each for name in names for each in PurePosixPath(name).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()


def _swap(folder: Path, files: Files, stale: set[str], undo: ExitStack) -> None:
    """All that could run out of room is done first. The rest is renames, which `undo` can take back."""
    new, old = folder / _WORK / "new", folder / _WORK / "old"
    for each in (new, old):
        each.mkdir(parents=True)
    for number, content in enumerate(files.values()):
        (new / str(number)).write_bytes(content)
    for number, name in enumerate([*files, *stale]):
        target = folder / name
        if target.exists() or target.is_symlink():
            target.replace(old / str(number))
            undo.callback((old / str(number)).replace, target)
        if name in files:
            target.parent.mkdir(parents=True, exist_ok=True)
            undo.callback(target.unlink, missing_ok=True)
            (new / str(number)).replace(target)


def write_site(folder: Path, files: Files) -> None:
    """In the order given, so a file should come after those that it names. A failure changes nothing."""
    before = ours_in(folder)
    for name in files:
        is_taken = name not in before and ((folder / name).exists() or (folder / name).is_symlink())
        if taken := _obstacle(folder, name) or (is_taken and folder / name):
            raise BadInput(say("building.folder.taken", path=taken))
    stale = {name for name in before - files.keys() if not _obstacle(folder, name)}
    with ExitStack() as undo:
        if not folder.exists():
            folder.mkdir(parents=True)
            undo.callback(folder.rmdir)
        if before:
            undo.callback(_restore_record, folder, before)
        else:
            undo.callback((folder / RECORD).unlink, missing_ok=True)
        # If the build is killed, the next one must know the files of both editions for its own.
        write_atomically(folder / RECORD, _record(before | files.keys()))
        undo.callback(_remove_empty, folder, set(files))
        shutil.rmtree(folder / _WORK, ignore_errors=True)
        undo.callback(shutil.rmtree, folder / _WORK, ignore_errors=True)
        _swap(folder, files, stale, undo)
        undo.pop_all()
    shutil.rmtree(folder / _WORK, ignore_errors=True)
    _remove_empty(folder, stale)
    _restore_record(folder, set(files))


def _restore_record(folder: Path, names: set[str]) -> None:
    """One that lists too much does no harm."""
    with suppress(OSError):
        write_atomically(folder / RECORD, _record(names))
