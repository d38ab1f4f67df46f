"""Each recent turn as a scene of its own, read from the log: its card, its dice, its fights, its results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from raiders_core.engine.events import Event
from raiders_core.scrap.cards import ENCOUNTERS
from raiders_core.scrap.rules import story
from raiders_core.scrap.rules.state import Played, Rolls, Seats
from raiders_core.scrap.rules.view import View
from raiders_widgets.scrap.messages import say
from raiders_widgets.scrap.table.sums import Sum, sums

_NAMING_THE_PLACE = ("encounter", "loot", "challenge", "roll", "result", "unfit", "bribe", "occupy", "scrap")
_RESULTS = (
    *("no-encounter", "unfit", "scrap", "draw", "nothing", "kit", "death", "out", "standoff", "sure-kill"),
    *("bribe", "deserted", "occupy", "leave", "destroyed", "retreat", "prize", "repelled", "spoils", "build"),
    *("give", "pay"),
)


Results = list[tuple[str, str]]
"""Sentences, each after its event's kind."""


class Bout(NamedTuple):
    """A fight, and what came before its sums and so is no result of them."""

    before: Results
    teams: list[Sum]


@dataclass(slots=True)
class Episode:
    start: int
    end: int
    """Its stretch of the log."""
    seat: int | None
    number: int = 0
    is_live: bool = False
    kind: str = ""
    """An encounter's kind, `loot`, `challenge`, `raid`, `build` or `opening`. Empty until the player acts."""
    card: str = ""
    die: int = 0
    is_void: bool = False
    """The roll picks no reward after all."""
    rolls: Rolls = ()
    entrants: Seats = ()
    unfit: Seats = ()
    """Those whom a contest's requirement keeps out."""
    defender: int | None = None
    pile: list[Played] = field(default_factory=list)
    income: Results = field(default_factory=list)
    """What furnaces paid before the player acted."""
    fights: list[Bout] = field(default_factory=list)
    results: Results = field(default_factory=list)
    """Those since the last fight."""
    gain: int = 0
    is_fatal: bool = False

    def involves(self, seat: int | None) -> bool:
        fighters = [share.seat for fight in self.fights for team in fight.teams for share in team.shares]
        return seat is not None and seat in (self.defender, *fighters)

    def add_fight(self, teams: list[Sum]) -> None:
        self.fights.append(Bout(self.results, teams))
        self.results = []

    @property
    def sentences(self) -> list[str]:
        before = [each for fight in self.fights for each in fight.before]
        return [text for _, text in (*self.income, *before, *self.results)]

    @property
    def icon(self) -> str:
        icons = {"loot": "contest", "challenge": "contest", "build": "wall", "opening": "die"}
        return icons.get(self.kind, self.kind)


def scrap_changes(view: View, events: Iterable[Event]) -> Counter[int]:
    """By side."""
    changes: Counter[int] = Counter()
    for kind, seat, facts, *_ in events:
        match kind:
            case "scrap" | "recycle":
                moved = [(seat, facts["amount"])]
            case "death" | "bribe":
                moved = [(seat, -facts["lost" if kind == "death" else "price"])]
            case "prize":
                moved = [(seat, facts["amount"]), (facts["defender"], -facts["amount"])]
            case "pay":
                moved = [(seat, -facts["amount"]), (facts["target"], facts["amount"])]
            case _:
                continue
        for who, amount in moved:
            assert who is not None
            changes[view.players[who].side] += amount
    return changes


def _take_in(episode: Episode, view: View, event: Event, totals: bool) -> None:
    kind, seat, facts = event.kind, event.seat, event.facts
    card = facts.get("card", "")
    if kind in _NAMING_THE_PLACE and card and view.cards[card].kind in ENCOUNTERS and not episode.card:
        episode.card = card
        episode.kind = kind if kind in ("loot", "challenge") else view.cards[card].kind
    match kind:
        case "turn" | "turn-end":
            episode.seat, episode.number = seat, facts["number"]
        case "first-roll":
            episode.kind, episode.rolls = "opening", facts["rolls"]
        case "roll" | "loot":
            episode.die = facts["die"]
        case "dice" if episode.kind == "enemy":
            episode.die = facts["rolls"][0][1]
        case "unfit" if episode.kind == "contest" and seat is not None:
            episode.unfit += (seat,) * totals
            return
        case "contest-roll":
            episode.rolls = facts["rolls"]
        case "build":
            episode.kind, episode.card = kind, card
        case "raid" | "prize" | "retreat":
            episode.kind, episode.defender = "raid", facts["defender"]
        case "repelled":
            episode.kind, episode.defender = "raid", seat
        case "explosive" | "bunker" if seat is not None:
            episode.pile.append(Played(card, seat, facts.get("on", "base")))
        case "result":
            episode.add_fight(sums(view, facts["tallies"], facts["winner"], totals))
            episode.is_void |= facts["fight"] == "enemy" and facts["winner"] != 0
        case "tie" if totals:
            tied = " : ".join(str(tally.total) for tally in facts["tallies"])
            episode.results.append((kind, say("stage.tie", totals=tied)))
    episode.is_void |= kind in ("bribe", "kit")
    episode.is_fatal |= kind == "death" and seat == episode.seat
    if kind in _RESULTS and totals and episode.seat is not None:
        is_income = kind == "scrap" and view.cards[card].kind == "furnace"
        (episode.income if is_income else episode.results).append((kind, story.sentence(view, event)))


def _sum_up_recycling(episode: Episode, events: Iterable[Event]) -> None:
    amounts = [event.facts["amount"] for event in events if event.kind == "recycle"]
    if amounts:
        episode.results.append(("recycle", say("stage.recycled", count=len(amounts), scrap=sum(amounts))))


def _bring_up_to_date(episode: Episode, view: View, totals: bool) -> None:
    """A position may begin in the middle of a turn, so the turn under way is read from the view."""
    episode.seat, episode.number, episode.is_live = view.turn, view.turns + 1, True
    if view.raid:
        episode.kind, episode.defender, episode.pile = "raid", view.raid.defender, list(view.raid.pile)
    elif view.place and not episode.kind:
        episode.card = view.place
        episode.kind = view.cards[view.place].kind if view.challenged is None else "challenge"
    if episode.kind == "contest":
        episode.rolls = view.rolls
        episode.entrants = view.entrants if view.ask and view.ask.kind == "join" else ()
    elif view.rolls:
        episode.die = view.rolls[0][1]
    if view.fight:
        episode.add_fight(sums(view, view.tallies, None, totals))
        if view.fight.kind == "enemy":
            episode.die = view.fight.dice[0][1]


def turn_starts(log: Sequence[Event]) -> list[int]:
    """Whatever comes before the first turn counts as one."""
    return [0, *(at for at, event in enumerate(log) if event.kind == "turn" and at)]


def episodes(view: View, log: Sequence[Event], count: int, totals: bool) -> list[Episode]:
    """Of the last few turns, those in which something has happened."""
    starts, found = turn_starts(log)[-count:], []
    for start, end in zip(starts, [*starts[1:], len(log)], strict=True):
        events, is_live = log[start:end], end == len(log) and not view.over
        ended_by = next((event.seat for event in events if event.kind == "turn-end"), None)
        episode = Episode(start, end, view.turn if is_live else ended_by)
        for event in events:
            _take_in(episode, view, event, totals)
        _sum_up_recycling(episode, events)
        if is_live:
            _bring_up_to_date(episode, view, totals)
        if episode.seat is not None and totals:
            episode.gain = scrap_changes(view, events)[view.players[episode.seat].side]
        found.append(episode)
    return [episode for episode in found if episode.kind]
