"""A save's file, written so that two writers never overwrite each other."""

import secrets
from datetime import datetime
from pathlib import Path

from raiders_core.files.documents import read_bytes, remove_drafts, write_atomically
from raiders_core.files.locks import locked

LOCK_SECONDS = 5
GUIDED = "guided"
"""The folder, within a game's saves, of its guided game's."""
ADOPTED = ".adopted"
"""The ending of an empty file beside a notebook's save that a person has resumed."""


def _new_path(folder: Path, mark: str = "") -> Path:
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(4)}{mark}.json"


def saved_files(folder: Path) -> list[Path]:
    """Newest first."""
    files = [path for path in folder.glob("*.json") if path.is_file()]
    return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


class Slot:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._last_seen: bytes | None = None

    @classmethod
    def new(cls, folder: Path, mark: str = "") -> "Slot":
        """`mark` ends its file's name."""
        return cls(_new_path(folder, mark))

    def read(self) -> bytes:
        self._last_seen = read_bytes(self.path)
        return self._last_seen

    def news(self) -> bytes | None:
        """What another writer has put in the file, if any has. It counts as unseen until `accept`."""
        content = read_bytes(self.path)
        return None if content == self._last_seen else content

    def accept(self, content: bytes) -> None:
        self._last_seen = content

    def write(self, content: bytes) -> bool:
        """Raises OSError. Returns True if another writer had changed the file, and a new one was begun."""
        if content == self._last_seen:
            return False
        folder = self.path.parent
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder / ".lock", LOCK_SECONDS):
            # Whoever writes a slot holds this lock, so any slot's draft is a dead one.
            remove_drafts(folder, ".????-??-??-*.json.*.tmp")
            taken = self.path.exists() and self.path.read_bytes() != self._last_seen
            path = _new_path(folder) if taken else self.path
            write_atomically(path, content)
        self.path, self._last_seen = path, content
        return taken
