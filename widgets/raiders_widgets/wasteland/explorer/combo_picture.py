"""One combo as a still SVG picture: its cards in a row, what passes between them, and what it wins."""

from raiders_core.engine.errors import BadInput
from raiders_core.text.catalogue import quoted
from raiders_core.wasteland import from_position
from raiders_core.wasteland.combos.measured import Combo
from raiders_core.wasteland.pack import Pack
from raiders_widgets.screens.drawing import icon_paths
from raiders_widgets.screens.svg_picture import SvgPicture
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.explorer.graph_picture import own_style
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.faces import face

_CARD, _GAP, _MARGIN, _NARROWEST = 150, 96, 20, 682


def draw_combo(combo: Combo, pack: Pack | None = None) -> SvgPicture:
    """A picture of one combo of the atlas. With no `pack`, its cards are as its witness has them."""
    if not isinstance(combo, Combo):
        raise BadInput(say("combo.not-one", value=quoted(combo)))
    known = {**from_position(combo.witness).view(None).cards, **(pack or {})}
    faces = [face(known[card]) for card in combo.cards]
    row = len(faces) * (_CARD + _GAP) - _GAP
    width = max(row + 2 * _MARGIN, _NARROWEST)
    svg = render(
        "explorer/combo_picture",
        combo=combo,
        faces=faces,
        icons=icon_paths(),
        style=own_style(),
        width=width,
        left=(width - row) / 2,
        wide=_CARD,
        gap=_GAP,
        margin=_MARGIN,
    )
    return SvgPicture(svg, combo.name, width)
