"""Which cards set off which, with every link shown in play."""

from raiders_core.combos.graphs import graph, write_graphml
from raiders_core.combos.questions import Loop, keystones, loops, shortest_chain
from raiders_core.combos.witnesses import chain_witness, witness

__all__ = [
    "Loop",
    "chain_witness",
    "graph",
    "keystones",
    "loops",
    "shortest_chain",
    "witness",
    "write_graphml",
]
