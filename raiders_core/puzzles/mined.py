"""A mined puzzle, and the file that holds many."""

import gzip
import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.engine.rules import Position
from raiders_core.files import documents
from raiders_core.games import GAMES
from raiders_core.puzzles.problems import Aim, setter_of
from raiders_core.text.catalogue import quoted, say

FORMAT, VERSION = "raiders-puzzles", 1
SUFFIX = ".json.gz"
MOST_PUZZLES = 5_000
_MOST_BYTES = 30_000_000
_MOST_CARDS = 20_000


@dataclass(frozen=True, slots=True)
class Mined:
    id: str
    game: str
    pack: str
    """The name of a shipped pack, or of a user's."""
    themes: tuple[str, ...]
    rating: int
    """An estimate."""
    solvers: tuple[str, ...]
    """The bots that solved it."""
    aim: Aim
    position: Position = field(repr=False)
    solution: tuple[str, ...]
    """Every decision, the rivals' too."""

    def written(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "game": self.game,
            "pack": self.pack,
            "themes": list(self.themes),
            "rating": self.rating,
            "solvers": list(self.solvers),
            "aim": self.aim._asdict(),
            "position": self.position,
            "solution": list(self.solution),
        }


def goal_of(puzzle: str) -> str:
    """What progress calls the puzzle of this id."""
    return f"puzzle-{puzzle}"


def to_bytes(puzzles: Iterable[Mined]) -> bytes:
    """Each card is defined once, and a position lists the numbers of its own."""
    numbers: dict[str, int] = {}
    entries = []
    for puzzle in puzzles:
        cards = [json.dumps({"id": card, "card": row}) for card, row in puzzle.position["cards"].items()]
        listed = [numbers.setdefault(card, len(numbers)) for card in cards]
        entries.append(puzzle.written() | {"position": puzzle.position | {"cards": listed}})
    document = {
        "format": FORMAT,
        "version": VERSION,
        "cards": [*map(json.loads, numbers)],
        "puzzles": entries,
    }
    return gzip.compress(json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0)


def _unzipped(content: bytes) -> object:
    try:
        text = zlib.decompressobj(wbits=31).decompress(content, _MOST_BYTES)
        return json.loads(text)
    except (zlib.error, ValueError, RecursionError):
        raise BadInput(say("puzzles.not-a-file")) from None


def _puzzle(entry: Fields, cards: list[tuple[str, Mapping[str, Any]]]) -> Mined:
    game = entry.word("game", GAMES, say("noun.game"))
    setter, aim = setter_of(game), entry.table("aim")
    numbers = entry.table("position").numbers("cards", _MOST_CARDS)
    if any(number >= len(cards) for number in numbers) or not entry.texts("themes"):
        raise entry.error("", say("puzzles.unsound", id=quoted(entry.text("id"))))
    return Mined(
        entry.text("id"),
        game,
        entry.text("pack"),
        tuple(entry.words("themes", setter.themes, say("noun.theme"))),
        entry.number("rating"),
        tuple(entry.texts("solvers")),
        Aim(aim.word("kind", setter.problems, say("noun.aim")), aim.number("number")),
        entry.raw("position") | {"game": game, "cards": dict(cards[number] for number in numbers)},
        tuple(entry.texts("solution")),
    )


def from_bytes(content: bytes) -> tuple[Mined, ...]:
    document = _unzipped(content)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput(say("puzzles.not-a-file"))
    top = Fields(document)
    top.version(VERSION)
    cards = [(each.text("id"), each.raw("card")) for each in top.tables("cards", _MOST_CARDS)]
    return tuple(_puzzle(entry, cards) for entry in top.tables("puzzles", MOST_PUZZLES))


def read_file(path: Path) -> tuple[Mined, ...]:
    with documents.naming(path):
        return from_bytes(documents.read_bytes(path))


@cache
def shipped(game: str) -> tuple[Mined, ...]:
    return from_bytes(files(setter_of(game).package).joinpath(f"data/puzzles{SUFFIX}").read_bytes())
