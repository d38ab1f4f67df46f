"""The synergy explorer: characters, weapons and armour as a graph, whose lines can be played."""

from functools import partial
from typing import Any

from raiders_core.files.graphml import write_graphml
from raiders_core.scrap.cards import ENCOUNTERS, SLOTS, Card
from raiders_core.scrap.combos import Loadout, graph, witness
from raiders_core.scrap.combos.graphs import KINDS
from raiders_core.scrap.combos.loadouts import FIGHTING, card_of, checked_pack, in_play, strongest
from raiders_core.scrap.pack import Pack
from raiders_core.scrap.rules.state import SEATS
from raiders_core.scrap.rules.turn.stats import is_banned
from raiders_widgets.messages import Notice
from raiders_widgets.scrap.drawing import render
from raiders_widgets.scrap.explorers.graph_layout import Edge, Layout
from raiders_widgets.scrap.explorers.graph_picture import picture_of, svg_of
from raiders_widgets.scrap.table.faces import Faces
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import in_view
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.pack_choice import PackChoice, PackScreen
from raiders_widgets.screens.prompts import aside
from raiders_widgets.screens.table.replay import Replay

MOST_OF_A_KIND = 40
LOADOUTS_SHOWN = 3


class Synergies(PackScreen):
    def __init__(self, context: Context, packs: PackChoice, focus: str | None) -> None:
        super().__init__(context, packs)
        self._kinds = set(KINDS)
        self._focus = focus
        self._notice: Notice | None = None
        self._use_pack()

    def _use_pack(self) -> None:
        pack = self._pack = self._packs.pack
        ranked = [
            sorted(in_play(pack, kind), key=lambda card: (card.id != self._focus, card.origin == "practice"))
            for kind in FIGHTING
        ]
        shown = {card.id for cards in ranked for card in cards[:MOST_OF_A_KIND]}
        self._left_out = sum(map(len, ranked)) - len(shown)
        self._drawn = Pack(card for card in pack.values() if card.id in shown)
        self.graph = graph(self._drawn)
        self._focus = self._focus if self._focus in shown else None
        self._watched: tuple[Edge, Replay] | None = None

    def entries(self) -> Entries:
        return {"pack": self._packs.wanted, "kinds": sorted(self._kinds), "focus": self._focus}

    def restore(self, entries: Entries) -> None:
        self._packs.wanted, self._kinds, self._focus = (
            entries["pack"],
            set(entries["kinds"]),
            entries["focus"],
        )
        self._use_pack()

    def _watch(self, edge: Edge, position: dict[str, Any]) -> None:
        self._watched = edge, Replay(position, position["moves"])

    def _act(self, action: str) -> None:
        self._notice = None
        match action.split(":"):
            case ["edge", source, target, kind] if self.graph.has_edge(source, target, kind):
                edge = source, target, kind
                self._answer(partial(witness, *edge, self._pack), partial(self._watch, edge))
            case ["focus", card]:
                self._focus = card if card in self.graph and (self._watched or card != self._focus) else None
                self._watched = None
            case ["pack", name]:
                self._switch_pack(name)
            case ["close"]:
                self._watched = None
            case ["svg"]:
                self._notice = self._export("exports/scrap.svg", picture_of(self._layout()).save)
            case ["graphml"]:
                self._notice = self._export("exports/scrap.graphml", partial(write_graphml, self.graph))
            case _ if self._watched:
                self._watched[1].click(action)
            case ["kind", kind] if kind in KINDS:
                self._kinds ^= {kind}

    def _layout(self) -> Layout:
        return Layout(self.graph, kinds=self._kinds, focus=self._focus)

    def _links(self, card: str) -> dict[str, list[tuple[Edge, str]]]:
        """By kind of edge: each edge of this card, with the card at its other end."""
        edges = dict.fromkeys([*self.graph.out_edges(card, keys=True), *self.graph.in_edges(card, keys=True)])
        return {
            kind: [(edge, edge[edge[0] == card]) for edge in edges if edge[2] == kind]
            for kind in KINDS
            if kind in self._kinds
        }

    def _best(self, focus: Card | None) -> list[Loadout]:
        if focus:
            return strongest(self._drawn, LOADOUTS_SHOWN, focus)
        characters = self._drawn.of_kind("character")[: len(SEATS)]
        return [each for card in characters for each in strongest(self._drawn, 1, card)]

    def _html(self) -> str:
        pack, faces = self._pack, Faces(self._pack.known)
        if self._watched:
            edge, replay = self._watched
            caption = self.graph.edges[edge]["sentence"]
            heading = render("question", label="", aside="", prompt=caption)
            return in_view(caption, heading + replay.html([aside("close")]))
        focus = pack[self._focus] if self._focus else None
        places = in_play(pack, *ENCOUNTERS) if focus and focus.kind in SLOTS else []
        return self._packs.html() + render(
            "synergies",
            svg=svg_of(self._layout(), self._id),
            graph=self.graph,
            faces=faces,
            kinds={kind: kind in self._kinds for kind in KINDS},
            focus=self._focus,
            links=self._links(focus.id) if focus else {},
            banned=[place.id for place in places if focus and is_banned(focus, place.bans)],
            best=[(each, each.stats(pack)) for each in self._best(focus)],
            may_save="exports" in self.context.offers,
            left_out=self._left_out,
            notice=self._notice,
        )

    def _moment(self) -> object:
        return self._watched and self._watched[1].moment

    def _spoken(self) -> str:
        if self._notice:
            return self._notice.text
        if self._watched:
            return self._watched[1].spoken
        return Faces(self._pack.known)[self._focus].spoken if self._focus else ""


def scrap_packs(context: Context, pack: Pack | None) -> PackChoice:
    return PackChoice(context.store, "scrap", None if pack is None else checked_pack(pack))


def scrap_explorer(context: Context, card: str | None = None, pack: Pack | None = None) -> Synergies:
    """Which of Scrap's characters, weapons and armour strengthen or counter each other."""
    packs = scrap_packs(context, pack)
    screen = Synergies(
        context, packs, None if card is None else card_of(packs.pack, "card", card, FIGHTING).id
    )
    return screen.keep("scrap-explorer") if card is None and pack is None else screen
