"""Tables as CSV and XLSX, in which any text, however it looks, is still that text when Excel opens it."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache

from raiders_core.text import languages
from raiders_core.text.grammar import figure

Cell = str | int | float | datetime | None
Table = Sequence[Sequence[Cell]]

FORMULA = re.compile(r"'*[=+\-@]")

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EXCEL_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_TRUTH_VALUES = ("true", "false", "истина", "ложь")
_WIDEST_COLUMN = 70


class Hidden(str):
    """The heading of a column that is for programs. A workbook has it, but doesn't show it."""

    __slots__ = ()


def _one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text).strip()


@cache
def _month_and_number() -> re.Pattern[str]:
    from babel.dates import get_month_names

    names = {
        name.rstrip(".")[:length]
        for code in languages.LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for name in get_month_names(width, context, code).values()
        for length in (3, None)
    }
    return re.compile(rf"({'|'.join(sorted(names))})[\s,./-]*\d[\d\s,./:-]*", re.IGNORECASE)


def _guarded(text: str) -> str:
    """An apostrophe goes before whatever Excel might read as a formula, a number, a date or a truth value."""
    if not text:
        return text
    starts_plainly = text[0].isalpha() or unicodedata.category(text[0]) == "So"
    is_safe = starts_plainly and text.lower() not in _TRUTH_VALUES and not _month_and_number().fullmatch(text)
    return text if is_safe else f"'{text}"


def _formula_guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def csv_bytes(table: Table, *, to_read_back: bool = False) -> bytes:
    """With a BOM, and with semicolons in a language that writes decimal commas, as its Excel expects.

    A file `to_read_back`, by us or by a script, guards only its formulas.
    """
    text, delimiter = io.StringIO(), ";" if "," in figure(0.5) else ","
    if to_read_back:
        writer, guarded = csv.writer(text, delimiter=delimiter), _formula_guarded
    else:
        # Quoting all text keeps a first cell whole even in an Excel that splits on the other delimiter.
        writer, guarded = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC), _guarded

    def written(cell: Cell) -> Cell:
        if isinstance(cell, float):
            # With a point, a Russian Excel would read 2.5 as a date.
            return (
                int(cell) if cell.is_integer() else str(cell).replace(".", ",") if delimiter == ";" else cell
            )
        return guarded(_one_line(cell)) if isinstance(cell, str) else cell

    writer.writerows(map(written, row) for row in table)
    return text.getvalue().encode("utf-8-sig")


def workbook_bytes(tables: Mapping[str, Table]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(write_only=True), Font(bold=True)
    for title, table in tables.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for number, column in enumerate(zip(*table, strict=True), start=1):
            widest = max(len(str(cell)) for cell in column)
            dimensions = sheet.column_dimensions[get_column_letter(number)]
            dimensions.width = min(_WIDEST_COLUMN, widest + 2)
            dimensions.hidden = isinstance(column[0], Hidden)
        for row in table:
            cells: list[object] = list(row)
            for at, value in enumerate(row):
                if value and isinstance(value, str):
                    cells[at] = cell = WriteOnlyCell(sheet, _EXCEL_ESCAPE.sub("_x005F_", _one_line(value)))
                    # The text format keeps it so after an edit, too.
                    cell.data_type, cell.number_format = "s", "@"
                    if row is table[0]:
                        cell.font = bold
            sheet.append(cells)
    book.save(content := io.BytesIO())
    return content.getvalue()
