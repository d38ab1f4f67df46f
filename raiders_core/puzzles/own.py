"""The puzzles that a user has mined from their own cards."""

from pathlib import Path

from raiders_core.engine.errors import BadInput
from raiders_core.packs.formats import format_of
from raiders_core.puzzles.mined import SUFFIX, Mined, read_file

_FOLDER = "puzzles"


def own_file(home: Path, game: str, name: str) -> Path:
    return home / _FOLDER / f"{format_of(game).file_prefix}{name}{SUFFIX}"


def own_puzzles(home: Path, game: str) -> tuple[list[Mined], list[str]]:
    """With what is wrong with each file that can't be read."""
    puzzles, faults = list[Mined](), []
    for path in sorted((home / _FOLDER).glob(f"*{SUFFIX}")):
        try:
            puzzles += [each for each in read_file(path) if each.game == game]
        except BadInput as error:
            faults.append(str(error))
    return puzzles, faults
