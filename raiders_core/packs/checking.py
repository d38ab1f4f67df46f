"""A pack file's verdict: its cards, or all of its problems; and what is odd about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from raiders_core.engine.errors import BadInput
from raiders_core.engine.sheets import Row
from raiders_core.engine.text import folded, listed, quoted, suggestion
from raiders_core.packs.messages import Problem, say
from raiders_core.packs.overlay import laid_over_practice
from raiders_core.packs.reading import read_cards, rows_of
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.chain import MAX_ABILITIES
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.synonyms import words
from raiders_core.wasteland.vocabulary import GANGS

_PRINTED_SHAPE = {"entry": [1, 3], "capture": [3, 3]}


@dataclass(frozen=True, slots=True)
class Report:
    cards: tuple[Card, ...]
    """The file's own. None at all if it has a problem."""
    problems: tuple[Problem, ...]
    warnings: tuple[str, ...]

    def whole(self) -> Pack:
        if self.problems:
            raise BadInput(say("problems", count=len(self.problems), list="\n".join(map(str, self.problems))))
        return laid_over_practice(self.cards)


def _endless_chains(pack: Pack) -> Iterator[str]:
    from raiders_core.combos import loops

    if any(card.origin != "practice" for card in pack.values()):
        for loop in loops(pack=pack):
            if loop.sustained:
                yield say(
                    "warning.endless",
                    cards=listed(pack[card].title for card in loop.cards),
                    limit=MAX_ABILITIES,
                )


def pack_warnings(pack: Pack, *, play_loops: bool) -> Iterator[str]:
    for gang in GANGS:
        fighters = pack.fighters(gang)
        shape = {
            each: sorted(card.copies for card in fighters if card.trigger == each) for each in _PRINTED_SHAPE
        }
        if shape != _PRINTED_SHAPE or len(fighters) != 4:
            sums = {
                each: " + ".join(map(str, copies)) or say("warning.none") for each, copies in shape.items()
            }
            yield say("warning.shape", gang=gang_name(gang), **sums)
    yield from (say("warning.blank", name=card.title) for card in pack.values() if not card.ability)
    if play_loops:
        yield from _endless_chains(pack)


def _check_columns(rows: list[Row], unknown: list[str]) -> None:
    """A misspelt heading would otherwise blank every card, or give a problem for each row."""
    present = {column for row in rows for column in row.cells}
    for column in ("name", "ability"):
        spellings = [spelling for spelling, meaning in words("columns").items() if meaning == column]
        near = next(
            (heading for heading in unknown if get_close_matches(folded(heading), spellings, cutoff=0.7)),
            None,
        )
        if column not in present and (near or column == "name" or "text" not in present):
            hint = say("file.misspelt", heading=quoted(near)) if near else "."
            raise BadInput(say("file.no-column", column=say(f"column.{column}"), hint=hint))


def check_content(content: bytes, name: str, *, play_loops: bool) -> Report:
    rows, unknown = rows_of(content, name)
    if unknown or rows[0].number:
        _check_columns(rows, unknown)
    found = list(read_cards(rows, name))
    ignored = [
        say("warning.ignored", heading=quoted(heading), hint=suggestion(folded(heading), words("columns")))
        for heading in unknown
    ]
    if problems := tuple(each for each in found if isinstance(each, Problem)):
        return Report((), problems, tuple(ignored))
    cards = tuple(each for each in found if isinstance(each, Card))
    return Report(cards, (), (*ignored, *pack_warnings(laid_over_practice(cards), play_loops=play_loops)))
