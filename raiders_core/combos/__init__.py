"""Which cards set off which, with every link shown in play."""

from raiders_core.combos.graphs import graph, write_graphml

__all__ = ["graph", "write_graphml"]
