"""A position played on a small table, over a strip of the graph in which its path lights up."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import networkx as nx

from raiders_core.text.languages import current
from raiders_core.wasteland.combos.measured import Combo
from raiders_widgets.screens.prompts import aside
from raiders_widgets.screens.table.replay import Replay
from raiders_widgets.wasteland.explorer.answers import name_of
from raiders_widgets.wasteland.explorer.graph_layout import STRIP, Layout
from raiders_widgets.wasteland.explorer.links import Key, busiest
from raiders_widgets.wasteland.messages import say

_MOST_CARDS = 11
_TALLEST = 160


def strip_for(graph: "nx.MultiDiGraph[str]", path: Sequence[Key]) -> Layout:
    """The path among the gang's fighters and their commonest partners, as many as fit in a few rows."""
    cards = list(dict.fromkeys(card for key in path for card in key[:2]))
    fighters = [card for card in graph if graph.nodes[card]["gang"]]
    ranked = busiest(graph, [*cards, *fighters], _MOST_CARDS)
    for count in range(len(ranked), len(cards) - 1, -1):
        layout = Layout.whole(graph.subgraph(ranked[:count]), path=path, scale=STRIP)
        if layout.height <= _TALLEST:
            break
    return layout


class Showing(NamedTuple):
    position: Mapping[str, Any]
    path: Sequence[Key]
    gang: str = ""
    """Whose path it is, in a position where a rival has an hour too."""
    has_preamble: bool = False
    head_start: int = 0
    """How many cards of the path acted before the position."""
    is_stopped: bool = False


def showings(combos: Sequence[Combo]) -> dict[str, Showing]:
    """Each combo, each of its counters, and the same without the counter, by the action that plays it."""
    found = {}
    for combo in combos:
        name, path = name_of(combo), [(link.source, link.target, link.kind) for link in combo.links]
        found[f"combo:{name}"] = Showing(combo.witness, path, combo.gang, has_preamble=True)
        earlier = next((at for at, link in enumerate(combo.links, start=1) if link.later), 0)
        for at, counter in enumerate(combo.counters):
            control = Showing(counter.control, path, combo.gang, head_start=earlier)
            found[f"control:{name}:{at}"] = control
            found[f"counter:{name}:{at}"] = control._replace(position=counter.position, is_stopped=True)
    return found


class Stage:
    def __init__(self, name: str, showing: Showing, *, plays: bool) -> None:
        """`name` is the action that opened it."""
        self.name, self.path, self._showing = name, showing.path, showing
        self.cards = [self.path[0][0], *(target for _, target, _ in self.path)]
        self.replay = Replay(showing.position, showing.position["moves"])
        self._plays = plays
        self._strips: dict[str, Layout] = {}
        if showing.has_preamble:
            self._skip_preamble()

    def _skip_preamble(self) -> None:
        """A real game's hour may begin with other business. Back still goes through it."""
        game = self.replay.game
        while not (self.replay.is_over or self.reached()):
            self.replay.click("next")
        while game.decisions:
            verb = game.decisions[-1].move.split()[0]
            self.replay.click("back")
            if verb in ("hire", "trick", "deploy", "send"):
                break

    @property
    def is_playing(self) -> bool:
        return self._plays and not (self.replay.is_over or self.replay.is_taken_over)

    @property
    def moment(self) -> object:
        """While it plays by itself, a click on Pause must not be stale by the time it comes."""
        return self, self.is_playing or self.replay.moment

    def click(self, action: str) -> None:
        if action != "next":
            self._plays = action in ("autoplay", "restart")
        self.replay.click(action)

    def reached(self) -> int:
        """How many cards of the path have acted, in their order."""
        cards = self.cards
        game, gang, count = self.replay.game, self._showing.gang, self._showing.head_start
        gangs = [player.gang for player in game.view(None).players]
        for event in game.log:
            is_theirs = gang in gangs and event.seat != gangs.index(gang)
            if count < len(cards) and event.kind == "ability" and not is_theirs:
                count += event.facts["card"] == cards[count]
        # A stopped combo's last card may still act, to no purpose.
        return min(count, len(cards) - self._showing.is_stopped)

    def strip(self, graph: "nx.MultiDiGraph[str]") -> Layout:
        if current() not in self._strips:
            self._strips[current()] = strip_for(graph, self.path)
        count = self.reached()
        done = self.path[: max(0, count - 1)]
        broken = self.path[len(done)] if self._showing.is_stopped and self.replay.is_over else None
        return self._strips[current()].light(self.cards[:count], done, self.path, broken)

    def html(self) -> str:
        if self.replay.is_taken_over:
            return self.replay.html([aside("hand-back", say=say)])
        toggle = aside("pause" if self.is_playing else "autoplay", say=say)
        return self.replay.html([] if self.replay.is_over else [toggle])
