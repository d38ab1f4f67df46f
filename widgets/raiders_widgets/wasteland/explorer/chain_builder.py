"""Build me a chain: what may follow a card, and the engine's check of each new link."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

import networkx as nx

from raiders_core.engine.errors import BadInput
from raiders_core.wasteland import combos
from raiders_core.wasteland.combos.witnesses import MOST_CARDS
from raiders_core.wasteland.pack import Pack
from raiders_widgets.wasteland.explorer.links import Key, Link, links_of, one_a_pair


def last_run(path: Sequence[Key]) -> list[Key]:
    """The links that one position can show with the last: all that fire one another, or a supply alone."""
    return list(takewhile(lambda key: key[2] == "triggers", reversed(path)))[::-1] or list(path[-1:])


def witness_of(run: Sequence[Key], pack: Pack) -> dict[str, Any] | None:
    with suppress(BadInput):
        if len(run) == 1:
            return combos.witness(*run[0], pack)
        return combos.chain_witness([run[0][0], *(target for _, target, _ in run)], pack)
    return None


class ChainBuilder:
    def __init__(self) -> None:
        self.first: str | None = None
        self.path: list[Key] = []
        self.refused: set[tuple[Key, ...]] = set()
        """The paths that the engine could not play."""

    @property
    def cards(self) -> list[str]:
        return [self.first, *(target for _, target, _ in self.path)] if self.first else []

    @property
    def is_full(self) -> bool:
        return len(self.cards) >= MOST_CARDS

    def take_back(self) -> None:
        if self.path:
            self.path.pop()
        else:
            self.first = None

    def is_refused(self, link: Link) -> bool:
        return (*self.path, link.key) in self.refused

    def starters(self, graph: "nx.MultiDiGraph[str]") -> list[str]:
        """The gang's own first, and then by how often they set something off."""
        often = dict(graph.out_degree(weight="frequency"))
        cards = sorted(graph, key=lambda card: (not graph.nodes[card]["gang"], -often[card]))
        return [card for card in cards if graph[card]]

    def followers(self, graph: "nx.MultiDiGraph[str]") -> list[Link]:
        """The commonest first. A card that can be fired is offered as fired, and not also as supplied."""
        links = [link for link in links_of(graph) if link.source == self.cards[-1] and not self.is_full]
        return one_a_pair(sorted(links, key=lambda link: link.kind != "triggers"))
