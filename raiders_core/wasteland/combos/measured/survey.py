"""One gang's measurement with one pack, which grows a round at a time."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

import networkx as nx

from raiders_core.bots.batches import Progress
from raiders_core.engine.rules import Position
from raiders_core.text.tables import TabledList
from raiders_core.wasteland.combos.graphs import graph, label
from raiders_core.wasteland.combos.measured import words
from raiders_core.wasteland.combos.measured.findings import Answer, Finding, findings
from raiders_core.wasteland.combos.measured.paths import Reader
from raiders_core.wasteland.combos.measured.results import Combo, Counter, Link, combos_table
from raiders_core.wasteland.combos.measured.tallies import Count, Tallies
from raiders_core.wasteland.pack import Pack

FIRST_GAMES, ROUND_GAMES, FULL_GAMES = 24, 32, 120


@dataclass(frozen=True, slots=True)
class Survey:
    """It is decided by its gang, its pack and its number of games, however the rounds fell."""

    gang: str
    pack: Pack
    target: int = FULL_GAMES
    tallies: Tallies = field(default_factory=Tallies, repr=False)
    found: tuple[Finding, ...] = field(default=(), repr=False)

    @property
    def games(self) -> int:
        return self.tallies.games

    @property
    def is_done(self) -> bool:
        return self.games >= self.target

    def _position(self, stored: Position, **changes: Any) -> Position:
        cards = {card: self.pack.known[card].definition() for card in stored["cards"]}
        return deepcopy({**stored, **changes}) | {"cards": cards}

    def _counter(self, answer: Answer) -> Counter:
        return Counter(
            answer.kind,
            answer.card or None,
            words.counter_text(answer, self.pack),
            answer.stopped,
            answer.tried,
            self._position(answer.position),
            self._position(answer.position, moves=answer.control),
        )

    def _combo(self, finding: Finding) -> Combo:
        path, pack, tallies = finding.path, self.pack, self.tallies
        cards, rate = path[::2], tallies.paths[path].rate(self.games)
        links = [
            Link(cards[at], cards[at + 1], tie.kind, tie.passes, label(tie.passes), finding.later == at)
            for at, tie in enumerate(finding.ties)
        ]
        return Combo(
            gang=self.gang,
            cards=cards,
            name=" → ".join(pack[card].title for card in cards),
            kind=finding.kind(pack),
            title=words.title_of(finding, pack),
            links=tuple(links),
            needs=words.needs_of(finding, pack),
            steps=words.steps_of(finding, pack),
            witness=self._position(finding.witness),
            frequency=rate.value,
            frequency_interval=rate,
            payoff=tallies.payoff(path),
            games=self.games,
            trials=len(tallies.trials[path]),
            counters=tuple(map(self._counter, finding.answers)),
        )

    def combos(self) -> list[Combo]:
        """By the points that each brings in a game."""
        return TabledList(sorted(map(self._combo, self.found), key=lambda each: -each.worth), combos_table)

    def graph(self) -> nx.MultiDiGraph[str]:
        pack, tallies = self.pack, self.tallies
        found = graph(Pack(card for card in pack.values() if card.gang in (None, self.gang)))
        found.graph.update(gang=self.gang, games=self.games)
        for card, data in found.nodes(data=True):
            data["frequency"] = tallies.cards.get(card, Count()).rate(self.games).value
        for a, b, data in found.edges(data=True):
            link = a, data["kind"], b
            count = tallies.links.get(link, Count())
            for name, estimate in (("frequency", count.rate(self.games)), ("payoff", tallies.payoff(link))):
                data.update(zip((name, f"{name}_low", f"{name}_high"), map(float, estimate), strict=True))
            data.update(times=count.times, trials=len(tallies.trials.get(link, ())))
        return found


def extended(survey: Survey, games: int | None = None, *, progress: Progress | None = None) -> Survey:
    """The survey after one more round, or with that many `games` in all. `progress` counts to its target."""
    gang, pack, tallies = survey.gang, survey.pack, survey.tallies.copy()
    games = games or min(survey.target, survey.games + ROUND_GAMES if survey.games else FIRST_GAMES)
    if games <= survey.games:
        return survey
    reader, target = Reader(pack.known), max(games, survey.target)
    while tallies.games < games:
        if progress:
            progress(tallies.games, target)
        tallies.add_game(gang, pack, reader)
    found = findings(gang, pack, tallies, games >= FULL_GAMES)
    if progress:
        progress(games, target)
    return replace(survey, target=target, tallies=tallies, found=found)
