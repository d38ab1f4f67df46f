"""The user's own cards, which the panels follow."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from raiders_core.engine import files
from raiders_core.engine.errors import BadInput
from raiders_core.engine.slots import LOCK_SECONDS
from raiders_core.packs.checking import check_content
from raiders_core.packs.messages import say
from raiders_core.packs.writing import pack_bytes
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.pack import Pack, practice_pack


class OwnPack(NamedTuple):
    cards: tuple[Card, ...]
    pack: Pack
    warning: str = ""


def _path() -> Path:
    return files.home() / "packs" / "in-use.toml"


def own_pack() -> OwnPack:
    """The practice pack, if the user has no cards or they can't be read."""
    path = _path()
    if not path.exists():
        return OwnPack((), practice_pack())
    try:
        with files.naming(path):
            report = check_content(files.read_bytes(path), path.name, play_loops=False)
            return OwnPack(report.cards, report.whole())
    except BadInput as error:
        return OwnPack((), practice_pack(), say("own.damaged", cause=error))


def change_own_cards(change: Callable[[tuple[Card, ...]], Sequence[Card]]) -> None:
    """Raises OSError. If the change loses or alters a card, the earlier file is kept beside the new one."""
    path = _path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(".lock"), timeout=LOCK_SECONDS):
        before = own_pack()
        cards = change(before.cards)
        if path.exists() and (before.warning or not set(before.cards) <= set(cards)):
            files.write_atomically(files.unused_name(path.with_stem("earlier")), path.read_bytes())
        if cards:
            files.write_atomically(path, pack_bytes(cards, ".toml"))
        else:
            path.unlink(missing_ok=True)
