"""Saved games as they travel, and how they join those that a folder has."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_core.files import documents, saves
from raiders_core.files.slots import ADOPTED, GUIDED, Slot, saved_files
from raiders_core.games import GAMES
from raiders_core.tutor.subjects import subject_of

_PLAIN_NAME = re.compile(r"\w[\w ().,'’!&+#№«»~–—-]{0,80}\.json")
_FORK = "~"
"""Parts a prefix from the name of a save that was played on differently in two places."""


class SavedGame(NamedTuple):
    game: str
    is_guided: bool
    name: str
    at: float
    is_adopted: bool
    content: bytes


def saves_folder(home: Path, game: str, *, is_guided: bool = False) -> Path:
    return home / subject_of(game).namespace / "saves" / (GUIDED if is_guided else "")


def document_in(content: bytes) -> dict[str, Any] | None:
    """It is not replayed: the table does that, and tells of a save that it can't open."""
    with suppress(ValueError, RecursionError):
        document = json.loads(content)
        if isinstance(document, dict) and document.get("format") == saves.FORMAT:
            return document
    return None


def saved_games(home: Path) -> Iterator[SavedGame | None]:
    """Newest first. None stands for a file that is no save."""
    found = [
        (path.stat().st_mtime, path, game, is_guided)
        for game in GAMES
        for is_guided in (False, True)
        for path in saved_files(saves_folder(home, game, is_guided=is_guided))
    ]
    for at, path, game, is_guided in sorted(found, reverse=True):
        try:
            content = documents.read_bytes(path)
        except BadInput:
            content = b""
        saved = SavedGame(game, is_guided, path.name, at, path.with_suffix(ADOPTED).exists(), content)
        yield saved if document_in(content) else None


def _goes_on_from(later: dict[str, Any], earlier: dict[str, Any]) -> bool:
    """Or is the same game at the same point."""
    moves, fewer = later.get("moves"), earlier.get("moves")
    if not (isinstance(moves, list) and isinstance(fewer, list)) or moves == fewer:
        return all(later.get(key) == earlier.get(key) for key in ("start", "moves", "position"))
    return later.get("start") == earlier.get("start") and moves[: len(fewer)] == fewer


def take_in(home: Path, saved: SavedGame) -> bool:
    """Returns whether it was news. It replaces only a save that it goes on from. Raises OSError."""
    folder, theirs = saves_folder(home, saved.game, is_guided=saved.is_guided), document_in(saved.content)
    assert theirs
    mark = sha256(saved.content).hexdigest()[:8]
    name = saved.name if _PLAIN_NAME.fullmatch(saved.name) else f"{mark}.json"
    first_name, slot = name.rpartition(_FORK)[2], None
    for path in sorted([*folder.glob(first_name), *folder.glob(f"*{_FORK}{first_name}")]):
        kin = Slot(path)
        with suppress(BadInput):
            if (ours := document_in(kin.read())) and _goes_on_from(ours, theirs):
                return False
            slot = kin if ours and _goes_on_from(theirs, ours) else slot
    slot = slot or Slot(folder / (f"{mark}{_FORK}{first_name}" if (folder / name).exists() else name))
    slot.write(saved.content)
    # The table opens on the latest.
    os.utime(slot.path, (time.time(), min(saved.at, time.time())))
    if saved.is_adopted:
        slot.path.with_suffix(ADOPTED).touch()
    return True
