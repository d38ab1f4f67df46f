"""The final margin to expect from the start of an hour. The weights are in data/expert, by players.

A gang is worth its score, a weighted sum of its means, what one small network makes of them together,
and what another makes of each of its sites.
"""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from itertools import compress
from operator import add, mul
from typing import Any, NamedTuple

from raiders_core.text.translations import packaged_toml
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.rules.measures import points
from raiders_core.wasteland.rules.state import State
from raiders_core.wasteland.strategy.expert.gangs import (
    MEANS,
    OUTLOOK,
    STOCK,
    Gang,
    Row,
    gang,
    outlooks,
    posted,
    spans,
)
from raiders_core.wasteland.strategy.expert.sites import FIGHT, fights
from raiders_core.wasteland.strategy.expert.traits import TraitTable

Layer = Sequence[Sequence[float]]
"""Each input's weights for the hidden units."""


class Network(NamedTuple):
    means: Sequence[Sequence[float]]
    """For each group in `MEANS`."""
    stock: Layer
    outlook: Layer
    gang_units: Sequence[float]
    sites: Layer
    site_units: Sequence[float]

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> "Network":
        def layer(part: str, names: Sequence[str]) -> Layer:
            return [table[part][name] for name in names]

        means = [[table[span][name] for name in names] for span, names in MEANS.items()]
        of_gangs = layer("stock", STOCK), layer("outlook", OUTLOOK), table["gang-units"]
        return cls(means, *of_gangs, layer("sites", FIGHT), table["site-units"])


@cache
def shipped(players: int) -> Network:
    return Network.read(packaged_toml("raiders_core.wasteland", f"data/expert/{players}.toml"))


def _signals(layer: Layer, row: Row) -> list[float]:
    # Half of the inputs are 0, and floats multiply faster with floats.
    if not (amounts := [*map(float, filter(None, row))]):
        return [0.0] * len(layer[0])
    return [sum(map(mul, amounts, weights)) for weights in zip(*compress(layer, row), strict=True)]


def _output(units: Sequence[float], signals: Sequence[float]) -> float:
    return sum([weight * signal for weight, signal in zip(units, signals, strict=True) if signal > 0])


class _Weighed(NamedTuple):
    gang: Gang
    sums: list[float]
    signals: list[float]
    worths: dict[Row, float]
    """By outlook."""


class Value:
    """For one search: it remembers each gang and each fight that it has weighed."""

    def __init__(self, cards: Mapping[str, Card], network: Network) -> None:
        self._traits, self._network = TraitTable(cards), network
        self._gangs: dict[Hashable, _Weighed] = {}
        self._fights: dict[Row, float] = {}

    def _weighed(self, state: State, seat: int) -> _Weighed:
        player = state.players[seat]
        key = (
            *sorted(player.hand + player.deck), None, *sorted(player.base), None,
            *sorted(player.wounded), None, *sorted(posted(state, seat)),
            player.tricks, player.trophies, player.hired, player.lasting,
            seat == state.turn, state.day, len(state.market) + len(state.mercenaries),
        )  # fmt: skip
        if (known := self._gangs.get(key)) is None:
            found, network = gang(state, seat, self._traits), self._network
            sums = [sum(map(mul, *pair)) for pair in zip(found.means, network.means, strict=True)]
            known = self._gangs[key] = _Weighed(found, sums, _signals(network.stock, found.stock), {})
        return known

    def _gang_worth(self, weighed: _Weighed, outlook: Row) -> float:
        if (worth := weighed.worths.get(outlook)) is None:
            signals = list(map(add, weighed.signals, _signals(self._network.outlook, outlook)))
            worth = weighed.worths[outlook] = _output(self._network.gang_units, signals)
        return worth

    def _site_worth(self, fight: Row) -> float:
        if (worth := self._fights.get(fight)) is None:
            worth = self._fights[fight] = _output(
                self._network.site_units, _signals(self._network.sites, fight)
            )
        return worth

    def __call__(self, state: State, seat: int) -> float:
        """By how many points this seat can expect to beat its average rival."""
        seats = range(len(state.players))
        worths: list[float] = [points(state, each) for each in seats]
        if state.phase != "over":
            weighed, left = [self._weighed(state, each) for each in seats], spans(state)
            gangs = [each.gang for each in weighed]
            for each, outlook in enumerate(outlooks(state, gangs, left)):
                worths[each] += sum(map(mul, weighed[each].sums, left))
                worths[each] += self._gang_worth(weighed[each], outlook)
            for holder, fight in fights(state, gangs):
                worths[holder] += self._site_worth(fight)
        own = worths.pop(seat)
        # Sums in another order differ in their last digits, and equal positions should tie.
        return round(own - sum(worths) / len(worths), 9)
