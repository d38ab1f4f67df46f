"""Users' own cards for any game, in spreadsheets or TOML. docs/cards/packs.md describes the files."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.games import FIRST
from raiders_core.packs.checking import Report, check_content
from raiders_core.packs.formats import format_of, game_of, shipped_pack
from raiders_core.packs.writing import check_suffix, pack_bytes
from raiders_core.text.catalogue import quoted, say

if TYPE_CHECKING:
    from raiders_core.scrap.pack import Pack as ScrapPack
    from raiders_core.wasteland.pack import Pack as RaidersPack

    class EitherPack(RaidersPack, ScrapPack):  # type: ignore[misc]
        """Where only the file tells the game, a type checker lets the pack pass for either game's."""


__all__ = ["check", "export", "load"]


def check(path: str | PathLike[str], *, game: str | None = None) -> Report:
    """All of a pack file's problems and warnings. Raises BadInput only if it can't be read at all."""
    with documents.naming(Path(path)):
        return check_content(documents.read_bytes(Path(path)), Path(path).name, play_loops=True, game=game)


@overload
def load(path: str | PathLike[str], *, game: Literal["wasteland"]) -> RaidersPack: ...
@overload
def load(path: str | PathLike[str], *, game: Literal["scrap"]) -> ScrapPack: ...
@overload
def load(path: str | PathLike[str], *, game: None = None) -> EitherPack: ...
@overload
def load(path: str | PathLike[str], *, game: str | None) -> RaidersPack | ScrapPack: ...
def load(path: str | PathLike[str], *, game: str | None = None) -> Mapping[str, object]:
    """A game's practice pack with a file's cards laid over it. Problems raise one BadInput, listing all.

    The strings `practice` and `veteran` name our own packs.
    """
    if shipped := shipped_pack(path, game):
        return shipped
    with documents.naming(Path(path)):
        report = check_content(documents.read_bytes(Path(path)), Path(path).name, play_loops=False, game=game)
        pack: Mapping[str, object] = report.whole()
    return pack


def export(
    path: str | PathLike[str], pack: Mapping[str, Any] | None = None, *, game: str | None = None
) -> None:
    """Write a pack, or a game's practice pack, as .csv, .xlsx or .toml, as the name ends.

    A sheet is in the current language.
    """
    owner = game_of(pack)
    form = format_of(game or owner or FIRST)
    if owner and form.game != owner:
        raise BadInput(say("pack.other-pack", game=form.game, pack=quoted(pack)))
    with documents.naming(Path(path)):
        check_suffix(Path(path).suffix)
    content = pack_bytes((pack or form.practice()).values(), Path(path).suffix, form.game)
    documents.write_atomically(Path(path), content)
