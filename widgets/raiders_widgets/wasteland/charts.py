"""Still charts of a reader's own figures, with cards and gangs shown by name."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, NamedTuple

from raiders_core.bots.results import Estimate
from raiders_core.engine.errors import BadInput
from raiders_core.text.catalogue import quoted
from raiders_core.text.grammar import figure
from raiders_core.text.tables import MOST_ROWS, Table
from raiders_core.wasteland import GANGS
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.pack import Pack, practice_pack, veteran_pack
from raiders_widgets.screens.svg_picture import SvgPicture
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.messages import say

MOST_COLUMNS = 12
_LETTER = 8.4
"""A generous width for a letter of a label, since SVG can't measure text."""
_LEAST_WIDTH = 440


class Chart(SvgPicture):
    """As plain text, it is its figures."""

    def __init__(self, svg: str, table: Table, width: int) -> None:
        super().__init__(svg, "; ".join(" ".join(map(str, row)) for row in table.rows), width)
        self._table = table

    def __repr__(self) -> str:
        return self._table.text().lstrip("\n")


class _Figure(NamedTuple):
    value: float
    interval: Estimate | None
    short: str
    text: str


def _label(key: object, pack: Pack | None) -> str:
    if isinstance(key, tuple):
        return " → ".join(_label(each, pack) for each in key)
    if key in GANGS:
        return gang_name(str(key))
    packs = [each.known for each in (pack, veteran_pack(), practice_pack()) if each]
    name = next((each[key].title for each in packs if isinstance(key, str) and key in each), figure(key))
    return "".join(filter(str.isprintable, name))[:60]


def _figure(key: object, value: object) -> _Figure:
    if isinstance(value, Estimate) and math.isfinite(value.value):
        return _Figure(value.value, value, value.written(value.value), value.text)
    if not isinstance(value, Real) or not math.isfinite(value):
        raise BadInput(say("chart.not-a-number", key=quoted(key), value=quoted(value)))
    number = float(value)
    text = figure(number, ".0f" if isinstance(value, int) else ".2f").replace("-", "−")
    return _Figure(number, None, text, text)


def _bars(figures: list[tuple[str, _Figure]], mark: float | None) -> Chart:
    first = figures[0][1].interval
    ends = [end for _, each in figures for end in each.interval or (0, each.value) if math.isfinite(end)]
    ends += [] if mark is None else [mark]
    low, span = min(ends), max(ends) - min(ends) or 1
    width = max(
        _LEAST_WIDTH, *(round(_LETTER * (len(label) + len(each.text)) + 40) for label, each in figures)
    )

    def place(number: float) -> float:
        return round(20 + (width - 40) * min(1, max(0, (number - low) / span)), 1)

    marked = "" if mark is None else first.written(mark).replace("+0", "0") if first else figure(mark)
    svg = render("bars", figures=figures, width=width, place=place, mark=mark, marked=marked)
    return Chart(svg, Table(["", ""], [(label, each.text) for label, each in figures]), width)


def _grid(values: Mapping[Any, Mapping[Any, object]], pack: Pack | None) -> Chart:
    columns = list(dict.fromkeys(column for row in values.values() for column in row))
    if not 0 < len(columns) <= MOST_COLUMNS:
        raise BadInput(say("chart.columns", most=MOST_COLUMNS, count=len(columns)))
    rows = [
        (_label(key, pack), [_figure(key, row[each]) if each in row else None for each in columns])
        for key, row in values.items()
    ]
    headings = [_label(each, pack) for each in columns]
    figures = [each for _, row in rows for each in row if each]
    left = round(_LETTER * max(len(label) for label, _ in rows) + 20)
    step = round(_LETTER * max(len(each.short) for each in figures) + 10)
    slant = round(_LETTER * 0.7 * max(map(len, headings)) + 12)
    width, most = (
        left + step * len(columns) + max(12, slant - step // 2),
        max(abs(each.value) for each in figures),
    )
    svg = render(
        "grid", rows=rows, headings=headings, left=left, top=slant + 8, step=step, width=width, most=most or 1
    )
    table = Table(
        ["", *headings], [(label, *(each.short if each else "" for each in row)) for label, row in rows]
    )
    return Chart(svg, table, width)


def draw_chart(values: Mapping[Any, Any], *, mark: float | None = None, pack: Pack | None = None) -> Chart:
    """Numbers as bars, estimates as intervals, and a mapping of mappings as a shaded grid.

    `mark` puts a line at that value. A key may be a gang, a card of ours or of `pack`, or a tuple of them.
    """
    if not isinstance(values, Mapping) or not 0 < len(values) <= MOST_ROWS:
        raise BadInput(say("chart.rows", most=MOST_ROWS, value=quoted(values)))
    if mark is not None:
        _figure("mark", mark)
    if all(isinstance(row, Mapping) for row in values.values()):
        return _grid(values, pack)
    return _bars([(_label(key, pack), _figure(key, value)) for key, value in values.items()], mark)
