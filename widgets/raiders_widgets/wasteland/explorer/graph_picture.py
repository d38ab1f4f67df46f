"""The combo graph as SVG: live on a screen, or still in a cell or a file."""

from collections.abc import Iterable
from itertools import pairwise
from math import isnan

import networkx as nx
from markupsafe import Markup

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.text.catalogue import quoted
from raiders_core.wasteland.combos.measured import Combo
from raiders_widgets.screens.drawing import icon_paths, static_text
from raiders_widgets.screens.svg_picture import SvgPicture
from raiders_widgets.wasteland import GAME
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.explorer.graph_layout import Layout
from raiders_widgets.wasteland.explorer.links import busiest, links_of, one_a_pair
from raiders_widgets.wasteland.messages import say

SLIDE_CARDS = 15


def own_style() -> str:
    """For a picture that no stylesheet goes along with."""
    own = (static_text(name, GAME.package) for name in ("graph.css", "hues.css"))
    return "".join([static_text("graph.css"), *own])


def live_svg(layout: Layout, unique_id: str, *, inert: bool = False, legend: bool = True) -> Markup:
    options = {"id": unique_id, "style": None, "inert": inert, "legend": legend}
    return Markup(render("graph", layout=layout, icons=icon_paths(), **options))


class GraphPicture(SvgPicture):
    def __init__(self, layout: Layout) -> None:
        options = {"id": "graph", "style": own_style(), "inert": True, "legend": True}
        svg = render("graph", layout=layout, icons=icon_paths(), **options)
        super().__init__(svg, say("graph.label", count=layout.card_count), layout.width)


def checked_threshold(threshold: object) -> float | None:
    if threshold is None:
        return None
    if (
        isinstance(threshold, bool)
        or not isinstance(threshold, int | float)
        or isnan(threshold)
        or threshold < 0
    ):
        raise BadInput(say("graph.bad-threshold", value=quoted(threshold)))
    return float(threshold)


def draw_graph(
    graph: "nx.MultiDiGraph[str]", *, threshold: float | None = None, lit: Combo | Iterable[str] = ()
) -> GraphPicture:
    """A picture of the combo graph, or of any part of it. `lit` is a combo or a path of cards, to light up.

    A measured graph is drawn with its fifteen busiest cards and its commonest links, or given a
    `threshold`, with all the links that happen that many times a game.
    """
    threshold, links = checked_threshold(threshold), links_of(graph)
    kinds = [link.kind for link in lit.links] if isinstance(lit, Combo) else []
    named = lit.cards if isinstance(lit, Combo) else lit
    listed = list(named) if isinstance(named, Iterable) and not isinstance(named, str) else named
    cards = Fields({"lit": listed}).words("lit", list(graph), say("noun.card"))
    commonest = [link.key for pair in pairwise(cards) for link in one_a_pair(links) if link.key[:2] == pair]
    path = [(a, b, kind) for (a, b), kind in zip(pairwise(cards), kinds, strict=False)] or commonest
    if not any(link.frequency for link in links):
        threshold = 0
    elif len(graph) > SLIDE_CARDS:
        often = [card for link in links if link.weight >= (threshold or 0) for card in link.key[:2]]
        first = [*cards, *(card for card in graph if graph.nodes[card]["gang"])]
        graph = graph.subgraph(busiest(graph, first, SLIDE_CARDS) if threshold is None else [*first, *often])
    layout = Layout.whole(graph, threshold=threshold, path=path)
    return GraphPicture(layout.light(cards, path) if cards else layout)
