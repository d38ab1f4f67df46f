"""The public names of Raiders' combo graph."""

from raiders_core.combos.advice import hiring_advice
from raiders_core.combos.search import best_lines
from raiders_core.files.graphml import write_graphml
from raiders_core.wasteland.combos import (
    Combo,
    Loop,
    atlas,
    chain_witness,
    graph,
    keystones,
    loops,
    measured_graph,
    shortest_chain,
    witness,
)

__all__ = [
    "Combo",
    "Loop",
    "atlas",
    "best_lines",
    "chain_witness",
    "graph",
    "hiring_advice",
    "keystones",
    "loops",
    "measured_graph",
    "shortest_chain",
    "witness",
    "write_graphml",
]
