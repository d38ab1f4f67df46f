"""A combo graph's edges as a player sees them, and which of them are worth drawing."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import networkx as nx

from raiders_core.bots.results import Estimate

Key = tuple[str, str, str]
"""An edge's source, target and kind."""
_MOST_TRICKS = 2


class Link(NamedTuple):
    source: str
    target: str
    kind: str
    label: str
    sentence: str
    frequency: Estimate | None
    """Times a game, if the graph is measured."""
    payoff: Estimate | None
    weight: float
    """Its frequency. With none, a card that is fired by name counts for more than one of a class."""

    @property
    def key(self) -> Key:
        return self.source, self.target, self.kind

    @property
    def action(self) -> str:
        return ":".join(("edge", *self.key))


def _estimate(data: dict[str, Any], name: str) -> Estimate:
    return Estimate(data[name], data.get(f"{name}_low", data[name]), data.get(f"{name}_high", data[name]))


def _link(source: str, target: str, data: dict[str, Any]) -> Link:
    kind = data.get("kind", "triggers")
    frequency = _estimate(data, "frequency") if "frequency" in data else None
    payoff = _estimate(data, "payoff") if data.get("trials", 0) > 1 else None
    guess = 0.2 if kind == "enables" else 0.6 if data.get("bundle") else 1.0
    weight = frequency.value if frequency else guess
    return Link(
        source, target, kind, data.get("label", ""), data.get("sentence", ""), frequency, payoff, weight
    )


def links_of(graph: "nx.MultiDiGraph[str]") -> list[Link]:
    """The strongest first."""
    links = [_link(*edge) for edge in graph.edges(data=True)]
    return sorted(links, key=lambda link: (-link.weight, link.kind != "triggers", link.key))


def one_a_pair(links: Iterable[Link]) -> list[Link]:
    """A card may both fire another and supply it. The first link stands for both."""
    pairs: dict[tuple[str, str], Link] = {}
    for link in links:
        pairs.setdefault((link.source, link.target), link)
    return list(pairs.values())


def backbone(links: Sequence[Link], count: int) -> list[Link]:
    """Each card's strongest link, and more of the strongest up to `count`."""
    seen = [link for link in links if link.weight > 0 and link.source != link.target]
    best = {card: link for link in reversed(seen) for card in (link.source, link.target)}
    kept = set(best.values())
    for link in seen:
        if len(kept) < count:
            kept.add(link)
    return [link for link in seen if link in kept]


def busiest(
    graph: "nx.MultiDiGraph[str]", first: Iterable[str], most: int, links: Iterable[Link] = ()
) -> list[str]:
    """The cards `first`, and then those of the strongest links, up to `most` in all.

    A trick is dealt by chance and played once, so few are worth a place. `links` are the graph's, if known.
    """
    cards = dict.fromkeys(first)
    for link in links or links_of(graph):
        more = cards | dict.fromkeys(link.key[:2])
        tricks = [card for card in more if graph.nodes[card]["kind"] == "trick"]
        if (
            link.weight > 0
            and len(more) <= most
            and (len(tricks) <= _MOST_TRICKS or set(tricks) <= set(cards))
        ):
            cards = more
    return list(cards)
