"""Which of the graph's arrows the player has asked to see."""

from dataclasses import dataclass, field
from typing import Self

import networkx as nx

from raiders_widgets.screens.kept import Entries
from raiders_widgets.wasteland.explorer.graph_picture import checked_threshold
from raiders_widgets.wasteland.explorer.links import Link, links_of

THRESHOLDS = {"common": None, "seen": 1e-6, "possible": 0.0}


@dataclass(slots=True)
class ArrowFilter:
    kinds: set[str] = field(default_factory=lambda: {"triggers", "enables"})
    trigger: str = ""
    effect: str = ""
    threshold: float | None = None
    """Times a game. With none, only the commonest arrows are drawn."""

    def entries(self) -> Entries:
        return {"kinds": sorted(self.kinds), "trigger": self.trigger, "effect": self.effect}

    @classmethod
    def restored(cls, entries: Entries) -> Self:
        threshold = checked_threshold(entries["threshold"])
        return cls(set(entries["kinds"]), entries["trigger"], entries["effect"], threshold)

    def click(self, verb: str, choice: str) -> None:
        if verb == "kind":
            self.kinds ^= {choice}
        elif verb == "trigger":
            self.trigger = choice
        elif verb == "effect":
            self.effect = choice
        else:
            self.threshold = THRESHOLDS[choice]

    def links(self, graph: "nx.MultiDiGraph[str]") -> list[Link]:
        return [
            link
            for link in links_of(graph)
            if link.kind in self.kinds
            and self.trigger in ("", graph.nodes[link.source]["trigger"])
            and self.effect in ("", *graph.nodes[link.source]["effects"].split())
        ]
