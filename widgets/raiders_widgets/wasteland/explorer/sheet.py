"""One page about a gang, to print for a workshop."""

from collections.abc import Sequence
from functools import partial

import networkx as nx

from raiders_core.engine.fields import Fields
from raiders_core.wasteland import GANGS
from raiders_core.wasteland.abilities.synonyms import words
from raiders_core.wasteland.combos.measured import Combo, atlas, measured_graph
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.pack import Pack, practice_pack
from raiders_widgets.screens.course.handouts import handout, page_to_print
from raiders_widgets.screens.drawing import Picture
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.explorer.graph_layout import PAGE, Layout
from raiders_widgets.wasteland.explorer.graph_picture import live_svg
from raiders_widgets.wasteland.explorer.links import busiest
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.faces import faces_of

COMBOS_SHOWN = 5
_MOST_TEXTS = 12
_GRAPH_CARDS = 9


def body(gang: str, pack: Pack, combos: Sequence[Combo], graph: "nx.MultiDiGraph[str]") -> str:
    shown, fighters = combos[:COMBOS_SHOWN], [card.id for card in pack.fighters(gang)]
    cards = list(dict.fromkeys([*(card for combo in shown for card in combo.cards), *fighters]))
    drawn = busiest(graph, cards[:_GRAPH_CARDS], _GRAPH_CARDS)
    return render(
        "explorer/handout",
        gang=gang,
        combos=shown,
        cards=sorted(cards[:_MOST_TEXTS], key=lambda card: card not in fighters),
        faces=faces_of(pack),
        games=graph.graph["games"],
        svg=live_svg(Layout.whole(graph.subgraph(drawn), scale=PAGE), "sheet", inert=True, legend=False),
    )


def file_name(gang: str) -> str:
    return f"raiders-combos-{gang}.html"


def _title(gang: str) -> str:
    return say("sheet.title", gang=gang_name(gang))


def _framed(gang: str, sheet: str, download: str = "") -> str:
    return render("explorer/framed_sheet", sheet=sheet, name=file_name(gang), download=download)


def printable(gang: str, sheet: str) -> str:
    return page_to_print(_framed(gang, sheet), _title(gang))


def combo_sheet(gang: str, pack: Pack | None = None) -> Picture:
    """A gang's best combos and their counters on one page, with a link to download it for printing."""
    gang = Fields({"gang": gang}, synonyms=words("gangs")).word("gang", GANGS, say("noun.gang"))
    pack = practice_pack() if pack is None else pack
    sheet = body(gang, pack, atlas(gang, pack), measured_graph(gang, pack))
    return handout(partial(_framed, gang, sheet), _title(gang))
