"""The combo graph as SVG: live in a panel, or still in a cell or a file."""

import base64
from os import PathLike
from pathlib import Path

import networkx as nx
from markupsafe import Markup, escape

from raiders_core.engine.files import write_atomically
from raiders_widgets.drawing import icon_paths, render, static_text
from raiders_widgets.messages import say
from raiders_widgets.wasteland.graph_layout import Layout


def live_svg(layout: Layout, unique_id: str, *, inert: bool = False) -> Markup:
    return Markup(render("graph", layout=layout, icons=icon_paths(), id=unique_id, style=None, inert=inert))


class GraphPicture:
    def __init__(self, layout: Layout) -> None:
        style = static_text("hues.css") + static_text("graph.css")
        self.svg = render(
            "graph", layout=layout, icons=icon_paths(), id="head", style=style, inert=True
        ).strip()
        self._label = say("graph.label", count=len(layout.cards))

    def save(self, path: str | PathLike[str]) -> None:
        write_atomically(Path(path), self.svg.encode())

    def _repr_html_(self) -> str:
        # Untrusted notebooks strip inline SVG, and keep an image.
        data = base64.b64encode(self.svg.encode()).decode()
        return (
            f'<img alt="{escape(self._label)}" width="{Layout.width}" src="data:image/svg+xml;base64,{data}">'
        )

    def __repr__(self) -> str:
        return f"<{self._label}>"


def draw_graph(graph: "nx.MultiDiGraph[str]") -> GraphPicture:
    """A picture of the combo graph, or of any part of it."""
    return GraphPicture(Layout(graph))
