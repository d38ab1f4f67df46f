"""The list of saved games."""

from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.files.saves import read_save
from raiders_core.files.slots import ADOPTED, saved_files
from raiders_core.games import GAMES
from raiders_core.text.catalogue import moment
from raiders_widgets.messages import say
from raiders_widgets.screens.games import screens_of

PAGE = 5
GIVEN = "-given"
"""Ends the name of a save that a notebook put on the table."""


class Entry(NamedTuple):
    file: str
    summary: str
    seats: tuple[str, ...] = ()
    """Empty if the save can't be opened."""
    over: bool = False
    when: str = ""


def _entry(path: Path) -> Entry:
    try:
        with documents.naming(path):
            game = read_save(documents.read_bytes(path), GAMES, replay=False).game
    except BadInput as error:
        return Entry(path.name, say("lobby.damaged", cause=error))
    summary = screens_of(game.rules.name).part("summary")(game)
    when = moment(datetime.fromtimestamp(path.stat().st_mtime))
    return Entry(path.name, summary, game.seats, game.is_over, when)


def adopt(path: Path) -> None:
    """Whoever resumes a notebook's game makes it their own."""
    if path.stem.endswith(GIVEN):
        with suppress(OSError):
            path.with_suffix(ADOPTED).touch()


def game_in_progress(folder: Path) -> Path | None:
    """The person's own latest save, or failing that a notebook's, unless it is finished."""
    paths = saved_files(folder)
    own = (path for path in paths if not path.stem.endswith(GIVEN) or path.with_suffix(ADOPTED).exists())
    latest = dict.fromkeys([*islice(own, 1), *paths[:1]])
    return next((path for path in latest if not _entry(path).over), None)


class SavedGames:
    def __init__(self, folder: Path, count: int = PAGE) -> None:
        paths = saved_files(folder)
        self.entries = [_entry(path) for path in paths[:count]]
        self.has_more = len(paths) > count
