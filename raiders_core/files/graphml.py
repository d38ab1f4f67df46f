"""A graph of cards as a file."""

from __future__ import annotations

from math import inf
from os import PathLike
from pathlib import Path

import networkx as nx


def write_graphml(graph: nx.MultiDiGraph[str], path: str | PathLike[str]) -> None:
    """Write a graph for Gephi, yEd or `networkx.read_graphml`."""
    # GraphML wants each edge's id to be unique in the file, and ours are only unique in their pair.
    numbered: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    numbered.add_nodes_from(graph.nodes(data=True))
    for number, (a, b, data) in enumerate(graph.edges(data=True)):
        # Readers disagree on how infinity is spelt.
        finite = {key: value for key, value in data.items() if value not in (inf, -inf)}
        numbered.add_edge(a, b, f"e{number}", **finite)
    with Path(path).open("wb") as file:
        nx.write_graphml_xml(numbered, file)
