"""From a file's rows to cards, with every problem noted on the way."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from raiders_core.engine import files, sheets
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.engine.languages import LANGUAGES
from raiders_core.engine.sheets import Row, tidy
from raiders_core.engine.text import folded, quoted, suggestion
from raiders_core.packs.messages import Problem, say
from raiders_core.wasteland.cards import MAX_COPIES, Card, read_card
from raiders_core.wasteland.language import parse_ability
from raiders_core.wasteland.pack import practice_pack
from raiders_core.wasteland.synonyms import words
from raiders_core.wasteland.titles import practice_ids

VERSION = 1
MAX_CARDS = 1_000
_NOTHING = ("-", "–", "—")
_TOML_CARDS = re.compile(r"^\s*(\[+\s*cards\b|cards\s*=|\{)", re.MULTILINE | re.IGNORECASE)


def _document_rows(content: bytes) -> tuple[list[Row], list[str]]:
    top = Fields(files.parse_document(content))
    top.version(VERSION)
    cards = top.raw("cards")
    entries = (
        cards.items()
        if isinstance(cards, Mapping)
        else enumerate(cards if isinstance(cards, list) else [], 1)
    )
    rows, unknown = [], []
    for key, entry in entries:
        fields = Fields(entry, f"cards.{key}")
        cells = {"id": tidy(key)} if isinstance(key, str) else {}
        for name in fields.names():
            if isinstance(value := fields.raw(name), list | dict):
                raise fields.error(name, say("cell.plain"))
            if column := words("columns").get(folded(name)):
                cells[column] = tidy(value)
            else:
                unknown.append(name)
        rows.append(
            Row(say("card", name=quoted(key)), None, {column: cell for column, cell in cells.items() if cell})
        )
    return rows, list(dict.fromkeys(unknown))


def rows_of(content: bytes, name: str) -> tuple[list[Row], list[str]]:
    """A pack's rows, and the headings that mean nothing to us."""
    is_document = not sheets.is_workbook(content) and (
        name.lower().endswith((".toml", ".json"))
        or (not name.lower().endswith((".csv", ".tsv")) and _TOML_CARDS.search(files.decode(content)))
    )
    rows, unknown = _document_rows(content) if is_document else sheets.read_rows(content, words("columns"))
    if not 0 < len(rows) <= MAX_CARDS:
        raise BadInput(say("file.too-many" if rows else "file.no-cards", count=len(rows), most=MAX_CARDS))
    return rows, unknown


def _practice_namesake(owner: str, name: str) -> str | None:
    named = (practice_ids(language).get(folded(name), "") for language in LANGUAGES)
    return next((card for card in named if card.startswith(f"{owner}.")), None)


class RowReader:
    """Reads each cell of a row even after another has failed, so that one run shows all that is wrong."""

    def __init__(self, row: Row, source: str) -> None:
        self._row = row
        self._cells = {column: cell for column, cell in row.cells.items() if cell not in _NOTHING}
        self._source = source
        self.problems: list[Problem] = []

    def fault(self, column: str, message: str) -> None:
        self.problems.append(Problem(self._row.place, self._row.number, column, message))

    def _word(self, column: str, group: str, noun: str) -> str | None:
        cell, known = self._cells.get(column), words(group)
        if cell and folded(cell) not in known:
            hint = suggestion(folded(cell), known)
            hint = hint if hint.endswith("?") else suggestion("", dict.fromkeys(known.values()))
            self.fault(column, say("cell.unknown", noun=say(f"noun.{noun}"), word=quoted(cell)) + hint)
        return known.get(folded(cell)) if cell else None

    def _number(self, column: str, most: int) -> int | None:
        cell = self._cells.get(column)
        # A comma before three digits could mark thousands, and is refused with the rest.
        with suppress(ValueError):
            number = float(re.sub(r",(?=\d\d?$)", ".", (cell or "").lstrip("x×")))
            if number.is_integer() and 1 <= number <= most:
                return int(number)
        if cell:
            self.fault(column, say("cell.number", least=1, most=most, value=quoted(cell)))
        return None

    def _owner(self) -> str | None:
        """A gang, merc or trick."""
        given = self._cells.get("id", "").lower()
        by_id = words("gangs").get(folded(given.partition(".")[0])) if "." in given else None
        if "gang" not in self._cells:
            owner = by_id or words("gangs").get(folded(self._cells.get("kind", "")))
            if not owner:
                self.fault("gang", say("cell.no-gang"))
            return owner
        owner = self._word("gang", "gangs", "gang")
        if owner and by_id and owner != by_id:
            self.fault("id", say("cell.id-clash", id=quoted(given), gang=quoted(self._cells["gang"])))
        return owner

    def _id(self, owner: str) -> str:
        given, name = self._cells.get("id", ""), self._cells.get("name", "")
        stem = given.partition(".")[2] or given
        if not stem and (namesake := _practice_namesake(owner, name)):
            return namesake
        return f"{owner}.{folded(stem or name).replace(' ', '-')[:60] or 'card'}"

    def _trigger(self, owner: str | None) -> str | None:
        trigger = self._word("trigger", "triggers", "trigger")
        if owner == "trick":
            if trigger not in (None, "trick"):
                self.fault("trigger", say("cell.henchman-trigger"))
            return "trick"
        if trigger == "trick" and owner:
            self.fault("trigger", say("cell.trick-trigger"))
        elif owner and "trigger" not in self._cells and "ability" in self._cells:
            self.fault("trigger", say("cell.missing") + suggestion("", ("entry", "capture")))
        return trigger

    def _check_ability(self, trigger: str | None) -> None:
        try:
            if line := self._cells.get("ability"):
                parse_ability(line, trigger or "capture")
        except BadInput as error:
            self.fault("ability", str(error) + ("" if str(error).endswith("?") else say("cell.prose")))

    def card(self) -> Card | None:
        if self._row.overflow:
            self.fault("ability", say("cell.overflow"))
            return None
        if (version := self._number("version", 999) or VERSION) > VERSION:
            self.fault("version", say("cell.newer", version=version, newest=VERSION))
        if "name" not in self._cells:
            self.fault("name", say("cell.missing") + ".")
        owner = self._owner()
        trigger, copies = self._trigger(owner), self._number("copies", MAX_COPIES)
        first_game = self._word("first_game", "flags", "flag")
        self._check_ability(trigger)
        if self.problems or not owner:
            return None
        card_id = self._id(owner)
        practice = practice_pack().get(card_id)
        definition = {
            "name": self._cells["name"],
            "trigger": trigger,
            "ability": self._cells.get("ability"),
            "text": self._cells.get("text"),
            "copies": copies or (practice and practice.copies),
            "first_game": first_game == "yes" if first_game else bool(practice and practice.first_game),
            "source": self._cells.get("source", self._source),
        }
        try:
            card = read_card(card_id, Fields(definition), origin="custom")
        except BadInput as error:
            column, _, message = str(error).partition(": ")
            self.fault(column, message)
            return None
        unchanged = (
            practice and replace(card, origin=practice.origin, source="", line=practice.line) == practice
        )
        return practice if unchanged else card


def read_cards(rows: list[Row], source: str) -> Iterator[Card | Problem]:
    places: dict[str, str] = {}
    for row in rows:
        reader = RowReader(row, source)
        card = reader.card()
        if card and card.id in places:
            reader.fault(
                "id" if "id" in row.cells else "name",
                say("cell.twice", id=quoted(card.id), place=places[card.id]),
            )
        elif card:
            places[card.id] = row.place
            yield card
        yield from reader.problems
