"""The combo explorer: a player's questions about one gang, each with an answer that can be played."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, ClassVar

import networkx as nx

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.engine.names import CardNames
from raiders_core.files.graphml import write_graphml
from raiders_core.text import languages
from raiders_core.text.catalogue import quoted
from raiders_core.wasteland import GANGS, combos
from raiders_core.wasteland.abilities.synonyms import words
from raiders_core.wasteland.combos.measured import Combo
from raiders_core.wasteland.pack import Pack
from raiders_widgets.messages import Notice
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import in_view
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.pack_choice import PackChoice, PackScreen
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.explorer import answers, sheet
from raiders_widgets.wasteland.explorer.arrow_filter import THRESHOLDS, ArrowFilter
from raiders_widgets.wasteland.explorer.chain_builder import ChainBuilder, last_run, witness_of
from raiders_widgets.wasteland.explorer.graph_layout import SLIDE, Layout
from raiders_widgets.wasteland.explorer.graph_picture import (
    SLIDE_CARDS,
    GraphPicture,
    checked_threshold,
    live_svg,
)
from raiders_widgets.wasteland.explorer.links import Key, Link, busiest, links_of
from raiders_widgets.wasteland.explorer.measuring import Measuring
from raiders_widgets.wasteland.explorer.stage import Showing, Stage, showings
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.faces import face, faces_of

QUESTIONS = ("combos", "graph", "chain", "hand", "beat", "sheet")
MERCENARIES_SHOWN = 6
_BESIDE_DETAILS = SLIDE._replace(width=760, height=420)


def _checked_gang(gang: str | None) -> str:
    return Fields({"gang": gang}, synonyms=words("gangs")).word(
        "gang", GANGS, say("noun.gang"), default="valkyries"
    )


def own_mercenaries(pack: Pack) -> set[str]:
    own = [card.id for card in pack.mercenaries() if card.origin not in ("practice", "veteran")]
    return set(own[:MERCENARIES_SHOWN])


def first_shown(pack: Pack) -> list[str]:
    ranked = sorted(pack.mercenaries(), key=lambda card: (card.origin == "practice", not card.first_game))
    return [card.id for card in ranked[:MERCENARIES_SHOWN]]


class Explorer(PackScreen):
    shares: ClassVar[Mapping[str, str]] = {
        "graph": "_graph_version",
        **{name: name for name in ("gang", "cards", "focus_card", "question", "threshold", "pack")},
    }

    def __init__(
        self,
        context: Context,
        gang: str | None,
        cards: Iterable[str] | None,
        packs: PackChoice,
        hired: Iterable[str] = (),
    ) -> None:
        super().__init__(context, packs)
        self._gang = _checked_gang(gang)
        self._question = QUESTIONS[0]
        self._others: set[str] | None = self._usual_cards() if cards is None else self._checked(cards)
        """The mercenaries and tricks in the graph. With None, they are the gang's busiest."""
        self._hired = set(hired)
        self._hired_in_game = sorted(self._hired)
        self._lacking: set[str] = set()
        """The gang's own fighters that the player says are not to hand."""
        self._filter, self._choosing = ArrowFilter(), False
        self._notice: Notice | None = None
        self._measuring: Measuring | None = None
        self._subject: tuple[str, Pack] | None = None
        self._linked: tuple[object, dict[Key, Link]] = None, {}
        self._open()

    def _usual_cards(self) -> set[str] | None:
        has_starters = any(card.first_game for card in self.pack.mercenaries())
        return set(first_shown(self.pack)) if has_starters else None

    def _open(self) -> None:
        """Begin afresh, if the gang or the pack has changed."""
        if self._subject == (self._gang, self.pack):
            return
        self._subject = self._gang, self.pack
        self._cancel(self._measuring.job if self._measuring else None)
        self._cancel(self._answering)
        try:
            self._measuring, self._obstacle = Measuring(self.context, self._gang, self.pack, self._start), ""
        except BadInput as error:
            self._measuring, self._obstacle = None, str(error)
        self._builder = ChainBuilder()
        self._focus: str | None = None
        self._stage: Stage | None = None
        self._unmeasured: dict[str, nx.MultiDiGraph[str]] = {}

    def _use_pack(self) -> None:
        known = {card for card in self._others or () if card in self.pack}
        is_kept = known or self._others == set()
        self._others = known | own_mercenaries(self.pack) if is_kept else self._usual_cards()
        self._open()

    def _checked(self, cards: Iterable[str]) -> set[str]:
        """Unless a pack has been chosen, cards of our other pack bring it with them."""
        listed = list(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else cards
        names = list(map(str, listed)) if isinstance(listed, list) else []
        self._packs.suit(lambda pack: all(map(CardNames(pack).meant, names)))
        known = Fields({"cards": listed}).words("cards", self.pack, say("noun.card"))
        return {card for card in known if not self.pack[card].gang}

    def entries(self) -> Entries:
        usual = self._usual_entries(self._focus)
        asked = {
            "threshold": self.threshold,
            "question": self._question,
            "hired": sorted(self._hired),
            "lacking": sorted(self._lacking),
            "chain": [self._builder.first, *self._builder.path],
            "watching": self._stage and self._stage.name,
        }
        return {
            "pack": self._packs.wanted,
            "gang": self._gang,
            "cards": None if self._others is None else self.cards,
            "focus": self._focus,
            **self._filter.entries(),
            **{name: value for name, value in asked.items() if value != usual[name]},
        }

    def _usual_entries(self, focus: str | None) -> Entries:
        """These go unwritten, as in the entries of earlier releases."""
        question = "graph" if focus else QUESTIONS[0]
        nothing = {"threshold": None, "lacking": [], "chain": [None], "watching": None}
        return {"question": question, "hired": self._hired_in_game, **nothing}

    def restore(self, entries: Entries) -> None:
        entries = {**self._usual_entries(entries["focus"]), **entries}
        self._switch_pack(entries["pack"])
        self._checked([*(entries["cards"] or ()), *filter(None, [entries["focus"]])])
        self._others = None if entries["cards"] is None else self._checked(entries["cards"])
        self.gang = entries["gang"]
        self.focus_card = entries["focus"]
        self._filter = ArrowFilter.restored(entries)
        self.question = entries["question"]
        self._hired = set(entries["hired"])
        self._lacking = set(entries["lacking"])
        first, *path = entries["chain"]
        self._builder = ChainBuilder()
        if first in self._whole and all(self._whole.has_edge(*key) for key in path):
            self._builder.first, self._builder.path = first, [(a, b, kind) for a, b, kind in path]
        if entries["watching"]:
            self._watch(entries["watching"], plays=False)

    # What a notebook may observe and set.

    @property
    def gang(self) -> str:
        return self._gang

    @gang.setter
    def gang(self, gang: str) -> None:
        before, self._gang = self._gang, _checked_gang(gang)
        if self._gang != before:
            self._filter.effect = ""
        self._open()

    @property
    def cards(self) -> tuple[str, ...]:
        """The mercenaries and tricks on show."""
        if self._others is not None:
            return tuple(sorted(self._others))
        fighters = [card.id for card in self.pack.fighters(self._gang)]
        partners = [card for combo in self._combos for card in combo.cards]
        first = list(dict.fromkeys([*fighters, *sorted(own_mercenaries(self.pack)), *partners]))
        busy = busiest(self._whole, first[:SLIDE_CARDS], SLIDE_CARDS, self._links.values())
        shown = {*busy, *filter(None, [self._focus])}
        return tuple(sorted(shown - set(fighters)))

    @cards.setter
    def cards(self, cards: Iterable[str]) -> None:
        others = self._checked(cards)
        self._open()
        self._others = others
        self._focus = self._focus if self._focus in self.graph else None

    @property
    def focus_card(self) -> str | None:
        return self._focus

    @focus_card.setter
    def focus_card(self, card: str | None) -> None:
        if card is not None:
            card = Fields({"focus_card": card}).word("focus_card", self._cards_of_gang, say("noun.card"))
            self.question = "graph"
            if self._others is not None and not self.pack[card].gang:
                self._others |= {card}
        self._focus = card

    @property
    def question(self) -> str:
        return self._question

    @question.setter
    def question(self, question: str) -> None:
        self._question = Fields({"question": question}).word("question", QUESTIONS, say("explorer.question"))
        self._stage = None

    @property
    def threshold(self) -> float | None:
        """Arrows that happen fewer times a game are left out. With None, all but the commonest are."""
        return self._filter.threshold

    @threshold.setter
    def threshold(self, threshold: float | None) -> None:
        self._filter.threshold = checked_threshold(threshold)

    @property
    def pack(self) -> Pack:
        pack: Pack = self._packs.pack
        return pack

    @pack.setter
    def pack(self, pack: Pack) -> None:
        if not isinstance(pack, Pack):
            raise BadInput(say("explorer.not-a-pack", value=quoted(pack)))
        self._packs.give(pack)
        self._use_pack()

    @property
    def graph(self) -> "nx.MultiDiGraph[str]":
        """The cards on show, and all the edges between them."""
        return self._graph_of(self.cards)

    def _graph_of(self, others: Iterable[str]) -> "nx.MultiDiGraph[str]":
        shown = self._whole.copy()
        shown.remove_nodes_from({card for card in shown if not self.pack[card].gang} - set(others))
        return shown

    @property
    def _graph_version(self) -> object:
        games = self._measuring and self._measuring.survey.games
        return self._subject, self.cards, games, languages.current()

    @property
    def _cards_of_gang(self) -> Mapping[str, Any]:
        return {card.id: card for card in self.pack.values() if card.gang in (None, self._gang)}

    @property
    def _whole(self) -> "nx.MultiDiGraph[str]":
        """Every card that the gang could have. Until it is measured, its edges have no figures."""
        if self._measuring and (measured := self._measuring.graph) is not None:
            return measured
        if (language := languages.current()) not in self._unmeasured:
            self._unmeasured[language] = combos.graph(Pack(self._cards_of_gang.values()))
        return self._unmeasured[language]

    @property
    def _links(self) -> dict[Key, Link]:
        """Those of the whole graph, the strongest first."""
        if (whole := self._whole) is not self._linked[0]:
            self._linked = whole, {link.key: link for link in links_of(whole)}
        return self._linked[1]

    @property
    def _combos(self) -> list[Combo]:
        return self._measuring.combos if self._measuring else []

    # Clicks.

    def _act(self, action: str) -> None:
        self._notice = None
        match action.split(":"):
            case ["question", question]:
                self.question = question
            case ["gang", gang]:
                self.gang = gang
            case ["pack", name]:
                self._switch_pack(name)
            case ["combo" | "counter" | "control" | "edge" | "chain" | "run", *_]:
                self._watch(action, plays=True)
            case ["close"]:
                self._stage = None
            case ["hand-back"] if self._stage:
                self._watch(self._stage.name, plays=False)
            case ["focus", card]:
                is_again = card == self._focus and self._question == "graph" and not self._stage
                self.focus_card = None if is_again else card or None
            case ["toggle", card] if card in self.pack:
                self.cards = set(self.cards) ^ {card}
            case ["busiest"]:
                self._others = self._focus = None
            case ["choose"]:
                self._choosing ^= True
            case [("kind" | "trigger" | "effect" | "arrows") as verb, choice]:
                self._filter.click(verb, choice)
            case ["have", card] if card in self.pack:
                (self._lacking if self.pack[card].gang else self._hired).symmetric_difference_update({card})
            case ["begin", card]:
                self.question = "chain"
                self._builder.first, self._builder.path = card or None, []
            case ["follow", card, kind] if self._builder.first:
                self._check([*self._builder.path, (self._builder.cards[-1], card, kind)])
            case ["take-back"]:
                self._builder.take_back()
            case ["stop"] if self._measuring:
                self._cancel(self._measuring.job)
            case ["measure"] if self._measuring and self._measuring.job not in self.jobs:
                self._measuring.resume()
            case ["svg" | "graphml" | "print"]:
                self._save(action)
            case _ if stage := self._staged():
                self._stage = stage
                stage.click(action)

    def _check(self, path: list[Key]) -> None:
        def judge(witness: object) -> None:
            if witness:
                self._builder.path = path
            else:
                self._builder.refused.add(tuple(path))
                self._notice = Notice(say("builder.refused", card=self.pack[path[-1][1]].title), "refusal")

        self._answer(partial(witness_of, last_run(path), self.pack), judge)

    def _watch(self, name: str, *, plays: bool) -> None:
        def show(path: Sequence[Key], position: Mapping[str, Any] | None) -> None:
            self._stage = Stage(name, Showing(position, path), plays=plays) if position else None
            self._notice = None if position else Notice(say("replay.unplayable"), "warning")

        if showing := showings(self._combos).get(name):
            self._stage = Stage(name, showing, plays=plays)
            return
        path: list[Key] = []
        match name.split(":"):
            case ["edge", source, target, kind]:
                self._question, path = "graph", [(source, target, kind)]
            case ["chain", *cards]:
                self._question, path = "graph", [(a, b, "triggers") for a, b in pairwise(cards)]
            case ["run", count]:
                path = last_run(self._builder.path[: int(count)])
        if path and all(self._whole.has_edge(*key) for key in path):
            self._answer(partial(witness_of, path, self.pack), partial(show, path))

    def _staged(self) -> Stage | None:
        """Until another is chosen, the table beside a list holds the first on it."""
        if self._stage:
            return self._stage
        if self._question == "combos" and self._combos:
            name = f"combo:{answers.name_of(self._combos[0])}"
        elif self._question == "beat" and (found := answers.answers_to(self._combos)):
            combo, at = found[0].breaks[0]
            name = f"counter:{answers.name_of(combo)}:{at}"
        else:
            return None
        return Stage(name, showings(self._combos)[name], plays=False)

    def _save(self, form: str) -> None:
        if form == "svg":
            graph = self.graph
            picture = GraphPicture(self._layout(graph, self._filter.links(graph)))
            self._notice = self._export(f"exports/{self._gang}.svg", picture.save)
        elif form == "graphml":
            self._notice = self._export(f"exports/{self._gang}.graphml", partial(write_graphml, self.graph))
        else:
            page = sheet.printable(self._gang, self._sheet_html())
            self._download(sheet.file_name(self._gang), page.encode())

    # Drawing.

    def _layout(self, graph: "nx.MultiDiGraph[str]", links: Sequence[Link]) -> Layout:
        threshold = self.threshold
        if self._focus:
            return Layout.around(graph, self._focus, links, threshold=threshold, scale=_BESIDE_DETAILS)
        return Layout.whole(graph, links, threshold=threshold)

    def _sheet_html(self) -> str:
        return sheet.body(self._gang, self.pack, self._combos, self._whole)

    def _graph_parts(self) -> dict[str, object]:
        others = self.cards
        graph = self._graph_of(others)
        links = self._filter.links(graph)
        layout = self._layout(graph, links)
        verbs = {verb for card in graph for verb in graph.nodes[card]["effects"].split()}
        return {
            "svg": live_svg(layout, self._id),
            "left_out": layout.left_out,
            "links": links,
            "focus": self._focus,
            "filter": self._filter,
            "thresholds": THRESHOLDS,
            "effects": sorted(verbs | {self._filter.effect} - {""}),
            "choosing": self._choosing,
            "may_save": "exports" in self.context.offers,
            "others": others,
        }

    def _parts(self, stage: Stage | None) -> dict[str, object]:
        """What the template of the current question needs."""
        if self._question == "graph":
            return {} if stage else self._graph_parts()
        if self._question == "combos" and not stage:
            return {"svg": live_svg(Layout.whole(self.graph), self._id)}
        if self._question == "hand":
            own = {card.id for card in self.pack.fighters(self._gang)}
            return {"held": own - self._lacking | self._hired}
        if self._question == "sheet":
            return {"page": self._sheet_html() if self._combos else ""}
        return {"builder": self._builder}

    def _html(self) -> str:
        stage, by_key = self._staged(), self._links
        if stage and stage.replay.is_taken_over:
            return in_view("take-over", stage.html())
        return render(
            f"explorer/{self._question}",
            questions=QUESTIONS,
            question=self._question,
            gangs=GANGS,
            gang=self._gang,
            packs=self._packs,
            pack=self.pack,
            faces=faces_of(self.pack),
            whole=self._whole,
            by_key=by_key,
            watched=stage and [by_key[key] for key in stage.path],
            combos=self._combos,
            answers=answers,
            measuring=self._measuring,
            obstacle=self._obstacle,
            is_measuring=bool(self._measuring and self._measuring.job in self.jobs),
            stage=stage,
            is_chosen=self._stage is not None,
            strip=stage and live_svg(stage.strip(self._whole), self._id, legend=False),
            notice=self._notice,
            **self._parts(stage),
        )

    def _moment(self) -> object:
        return self._stage and self._stage.moment, tuple(self._builder.cards)

    def _spoken(self) -> str:
        if self._notice:
            return self._notice.text
        if self._stage:
            return self._stage.replay.spoken
        if self._question == "chain":
            return ", ".join(self.pack[card].title for card in self._builder.cards)
        return face(self.pack[self._focus]).spoken if self._focus and self._question == "graph" else ""
