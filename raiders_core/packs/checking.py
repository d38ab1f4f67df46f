"""A pack file's verdict: its cards, or all of its problems; and what is odd about it."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.engine.packs import cards_table
from raiders_core.files.sheets import Row
from raiders_core.games import FIRST
from raiders_core.packs.formats import format_of
from raiders_core.packs.reading import Table, read_table
from raiders_core.packs.rows import Problem, read_cards
from raiders_core.text import tables
from raiders_core.text.catalogue import folded, quoted, say, suggestion


@tables.tabled
@dataclass(frozen=True, slots=True)
class Report:
    cards: tuple[Any, ...]
    """The file's own. None at all if it has a problem."""
    problems: tuple[Problem, ...]
    warnings: tuple[str, ...]
    game: str = FIRST

    def as_table(self) -> tables.Table:
        note = " ".join(self.warnings)
        if self.problems:
            return tables.Table([say("table.problem")], [(str(each),) for each in self.problems], note=note)
        return cards_table((card.title, card.text, card.id) for card in self.cards)._replace(note=note)

    def whole(self) -> Any:
        """The game's pack."""
        if self.problems:
            raise BadInput(
                say("pack.problems", count=len(self.problems), list="\n".join(map(str, self.problems)))
            )
        return format_of(self.game).whole(self.cards)


def _check_columns(table: Table) -> None:
    """A misspelt heading would otherwise blank every card, or give a problem for each row."""
    form, present = table.format, {column for row in table.rows for column in row.cells}
    for column, needed in form.required(present).items():
        spellings = [spelling for spelling, meaning in form.columns.items() if meaning == column]
        near = next(
            (each for each in table.unknown if get_close_matches(folded(each), spellings, cutoff=0.7)), None
        )
        if column not in present and (near or needed):
            hint = say("pack.misspelt", heading=quoted(near)) if near else say("pack.or-empty")
            raise BadInput(say("pack.no-column", column=form.heading(column), hint=hint))


def verdicts(table: Table, source: str) -> list[tuple[Row, Any, list[Problem]]]:
    """Each row with its card, or else its problems."""
    first = table.rows[0]
    if table.unknown or (first.number and not first.lines):
        _check_columns(table)
    return list(read_cards(table.format.readers(table.rows, source)))


def check_content(content: bytes, name: str, *, play_loops: bool, game: str | None = FIRST) -> Report:
    """`game=None` tells the game from the file."""
    table = read_table(content, name, game)
    form = table.format
    rows = verdicts(table, name)
    found = [card for _, card, _ in rows if card]
    ignored = table.warnings + [
        say("warning.ignored", heading=quoted(heading), hint=suggestion(folded(heading), form.columns))
        for heading in dict.fromkeys(table.unknown)
    ]
    if problems := tuple(each for _, _, faults in rows for each in faults):
        return Report((), problems, tuple(ignored), form.game)
    # A card's text may name other cards, so each is taken as it stands in its pack.
    pack = form.whole(found)
    cards = tuple(pack[card.id] for card in found)
    return Report(cards, (), (*ignored, *form.warnings(pack, play_loops)), form.game)
