"""What a game registers to have packs: its `GAME.pack_format`."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_core.files.sheets import Row, Rows
from raiders_core.games import FIRST, GAMES, entry_named
from raiders_core.packs.rows import RowReader
from raiders_core.text.catalogue import quoted, say

Cells = dict[str, str | int]


class Deck(NamedTuple):
    """Whose cards one deck holds, counting copies."""

    title: str
    own: int
    practice: int
    enough: int
    """A file with this many is the whole deck."""


@dataclass(frozen=True, slots=True)
class Format:
    """Cards and packs are the game's own values. A card has an `id` and an `origin`."""

    game: str
    file_prefix: str
    """Keeps this game's files apart from the others' in the user's `packs` folder."""
    columns: Mapping[str, str]
    """Each column's id, by its folded headings."""
    heading: Callable[[str], str]
    """A column's name in the current language."""
    required: Callable[[set[str]], Mapping[str, bool]]
    """Given the columns in use: those that must not be misspelt, and whether each must be there at all."""
    claims: Callable[[Row], bool]
    """Whether a row looks like one of this game's cards."""
    readers: Callable[[Sequence[Row], str], Iterable[RowReader[Any]]]
    """One for each row of the file with this name."""
    practice: Callable[[], Any]
    whole: Callable[[Sequence[Any]], Any]
    """The practice pack with these cards laid over it."""
    warnings: Callable[[Any, bool], Iterable[str]]
    """What is odd about a whole pack. The flag allows slow checks."""
    cells: Callable[[Any], Cells]
    """A card's row as it is stored, with its `id`."""
    sheet_cells: Callable[[Any], Cells]
    """Its row for people to type over, with the same keys for every card."""
    described: Callable[[Any], dict[str, Any]]
    """A card as JSON-ready data, alike from any file."""
    line: Callable[[Any], str]
    decks: Callable[[Any], Sequence[Deck]] = lambda pack: ()
    typed_rows: Callable[[str], Rows] | None = None
    """If the game's cards may be typed as plain text, one to a line."""
    list_columns: tuple[str, ...] = ()
    """Those that may hold a list in TOML."""
    veteran: Callable[[], Any] | None = None
    """A second pack of our own, for those who know the game."""

    def shipped(self) -> dict[str, Callable[[], Any]]:
        """Our packs, by the names that stand for them where a file is asked for."""
        return {"practice": self.practice} | ({"veteran": self.veteran} if self.veteran else {})


def format_of(game: str) -> Format:
    found: Format = resolve_name(entry_named(game).pack_format)
    return found


def formats() -> list[Format]:
    return [format_of(game) for game in GAMES]


def game_of(pack: object) -> str | None:
    """The game whose pack this is, if it is one."""
    return next((form.game for form in formats() if isinstance(pack, type(form.practice()))), None)


def shipped_pack(name: object, game: str | None) -> Mapping[str, Any] | None:
    """The pack of ours that this name stands for. A path object is always a file."""
    if name not in ("practice", "veteran"):
        # Path.exists raises for a name that is too long for a file.
        if isinstance(name, str) and name.isalpha() and not os.path.exists(name):  # noqa: PTH110
            ours = ", ".join(format_of(game or FIRST).shipped())
            raise BadInput(say("pack.no-such", name=quoted(name), ours=ours))
        return None
    packs = format_of(game or FIRST).shipped()
    if name not in packs:
        raise BadInput(say("pack.not-shipped", game=game, name=quoted(name)))
    found: Mapping[str, Any] = packs[str(name)]()
    return found
