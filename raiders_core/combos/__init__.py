"""Which cards set off which, with every link shown in play."""

from raiders_core.combos.advice import hiring_advice
from raiders_core.combos.graphs import graph, write_graphml
from raiders_core.combos.questions import Loop, keystones, loops, shortest_chain
from raiders_core.combos.search import best_lines
from raiders_core.combos.witnesses import chain_witness, witness

__all__ = [
    "Loop",
    "best_lines",
    "chain_witness",
    "graph",
    "hiring_advice",
    "keystones",
    "loops",
    "shortest_chain",
    "witness",
    "write_graphml",
]
