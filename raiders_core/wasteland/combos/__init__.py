"""Which cards set off which, with every link shown in play."""

from raiders_core.wasteland.combos.advice import hiring_advice
from raiders_core.wasteland.combos.analysis import Loop, keystones, loops, shortest_chain
from raiders_core.wasteland.combos.graphs import graph
from raiders_core.wasteland.combos.measured import Combo, atlas, measured_graph
from raiders_core.wasteland.combos.witnesses import chain_witness, witness
from raiders_core.wasteland.lines import best_lines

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
]
