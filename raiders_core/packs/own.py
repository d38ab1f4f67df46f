"""The user's own cards for each game, which the panels follow."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.files.locks import locked
from raiders_core.files.slots import LOCK_SECONDS
from raiders_core.games import FIRST
from raiders_core.packs.checking import check_content
from raiders_core.packs.formats import format_of
from raiders_core.packs.writing import pack_bytes
from raiders_core.text.catalogue import say
from raiders_core.text.languages import LANGUAGES, SOURCE, speaking


class OwnPack(NamedTuple):
    cards: tuple[Any, ...]
    pack: Any
    warning: str = ""


def file_name(game: str, stem: str = "in-use") -> str:
    return f"{format_of(game).file_prefix}{stem}.toml"


def own_path(home: Path, game: str) -> Path:
    return home / "packs" / file_name(game)


def own_pack(home: Path, game: str = FIRST) -> OwnPack:
    """The practice pack, if the user has no cards or they can't be read."""
    path = own_path(home, game)
    if not path.exists():
        return OwnPack((), format_of(game).practice())
    try:
        with documents.naming(path):
            report = check_content(documents.read_bytes(path), path.name, play_loops=False, game=game)
            return OwnPack(report.cards, report.whole())
    except BadInput as error:
        return OwnPack((), format_of(game).practice(), say("own.damaged", cause=error))


def change_own_cards(
    home: Path, change: Callable[[tuple[Any, ...]], Sequence[Any]], game: str = FIRST
) -> Path | None:
    """If the change loses or alters a card, the earlier file is kept beside the new one, and returned.

    Raises OSError, or BadInput if the cards would not make a pack, as when there are too many.
    """
    path = own_path(home, game)
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path.with_name(".lock"), LOCK_SECONDS):
        before, earlier = own_pack(home, game), None
        cards = change(before.cards)
        content = pack_bytes(cards, ".toml", game)
        if cards:
            check_content(content, path.name, play_loops=False, game=game).whole()
        if path.exists() and (before.warning or not set(before.cards) <= set(cards)):
            earlier = documents.unused_name(path.with_name(file_name(game, "earlier")))
            documents.write_atomically(earlier, path.read_bytes())
        if cards:
            documents.write_atomically(path, content)
        else:
            path.unlink(missing_ok=True)
    return earlier


def own_source() -> str:
    """What a card made in the card editor stores as its source, in every language."""
    with speaking(SOURCE):
        return say("own.source")


def stored_source(text: str) -> str:
    """The reverse of `source_text`, for a sheet in any language."""
    for language in LANGUAGES:
        with speaking(language):
            if text == say("own.source"):
                return own_source()
    return text


def source_text(source: str) -> str:
    return say("own.source") if source == own_source() else source
