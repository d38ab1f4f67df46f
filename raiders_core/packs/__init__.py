"""Users' own cards, in spreadsheets or TOML. docs/packs.md describes the files."""

from os import PathLike
from pathlib import Path

from raiders_core.engine import files
from raiders_core.packs.checking import Report, check_content
from raiders_core.packs.writing import pack_bytes
from raiders_core.wasteland.pack import Pack, practice_pack

__all__ = ["check", "export", "load"]


def check(path: str | PathLike[str]) -> Report:
    """All of a pack file's problems and warnings. Raises BadInput only if it can't be read at all."""
    with files.naming(Path(path)):
        return check_content(files.read_bytes(Path(path)), Path(path).name, play_loops=True)


def load(path: str | PathLike[str]) -> Pack:
    """The practice pack with a file's cards laid over it. Problems raise one BadInput, which lists all."""
    with files.naming(Path(path)):
        return check_content(files.read_bytes(Path(path)), Path(path).name, play_loops=False).whole()


def export(path: str | PathLike[str], pack: Pack | None = None) -> None:
    """Write a pack as .csv, .xlsx or .toml, as the name ends."""
    with files.naming(Path(path)):
        content = pack_bytes((pack or practice_pack()).values(), Path(path).suffix)
    files.write_atomically(Path(path), content)
