"""Cards as a file."""

from collections.abc import Iterable

import tomli_w

from raiders_core.engine.errors import BadInput
from raiders_core.engine.sheets import csv_bytes, xlsx_bytes
from raiders_core.engine.text import quoted
from raiders_core.packs.messages import say
from raiders_core.packs.reading import VERSION
from raiders_core.wasteland.cards import Card


def card_cells(card: Card) -> dict[str, str | int]:
    return {
        "id": card.id,
        "name": card.name,
        "gang": card.gang or card.kind,
        "trigger": card.trigger or "",
        "copies": card.copies,
        "ability": card.line,
        "text": card.printed,
        "first_game": "yes" if card.first_game else "no",
        "source": card.source,
    }


def pack_bytes(cards: Iterable[Card], suffix: str) -> bytes:
    rows = [card_cells(card) for card in cards]
    if suffix.lower() == ".toml":
        tables = {
            str(row.pop("id")): {key: value for key, value in row.items() if value != ""} for row in rows
        }
        return tomli_w.dumps({"version": VERSION, "cards": tables}).encode()
    if suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput(say("file.format", suffix=quoted(suffix)))
    grid: list[list[str | int]] = [[*rows[0], "version"], *([*row.values(), VERSION] for row in rows)]
    return csv_bytes(grid) if suffix.lower() == ".csv" else xlsx_bytes(grid)
