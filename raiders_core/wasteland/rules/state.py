"""The whole of a game at one moment, as plain data. Seats and sites count from 0, and decks from the top."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from raiders_core.engine.chance import Chance
from raiders_core.text.catalogue import quoted
from raiders_core.wasteland.abilities.program import Step
from raiders_core.wasteland.abilities.vocabulary import Effect
from raiders_core.wasteland.card import Card
from raiders_core.wasteland.rules.moves import Move

HAND_SIZE = 4
SITE_LOOT = 5
MAX_SITES = 20


class Lasting(NamedTuple):
    """A change for an hour or a day, lying on a base or a site."""

    card: str
    step: int
    effect: Effect
    owner: int
    amount: int
    lapsed: bool = False

    def __hash__(self) -> int:
        # The card and the step settle the effect, which is slow to hash.
        return hash((self.card, self.step, self.owner, self.amount, self.lapsed))


class Waiting(NamedTuple):
    """An ability that has fired, and is not yet resolved."""

    card: str
    site: int | None = None
    beaten: int | None = None
    """How many defenders its squad beat; None unless it attacked."""
    cause: int | None = None
    """The place in this hour's chain of the ability that fired it."""
    foe: int | None = None
    """The seat that its squad beat, if the ability could ask."""
    borrowed: bool = False
    """Another ability set it off, so it doesn't depend on where its card is."""
    step: int | None = None
    """The `when` whose event has come. Only its body is resolved."""


class Link(NamedTuple):
    card: str
    cause: int | None
    attacks: int = 0
    """Those that it allowed for later in the hour."""


class Squad(NamedTuple):
    """A squad being built. Its henchmen stay on the base until it goes."""

    site: int
    cards: tuple[str, ...] = ()


class Sight(NamedTuple):
    """The first cards of a hidden pile, which the player whose hour it is has seen."""

    zone: str
    """deck, hand or mercenaries"""
    seat: int
    depth: int


class Glimpse(NamedTuple):
    """Hidden cards as a seat saw them: the top of a deck, in order, or a hand."""

    zone: str
    """deck, hand or mercenaries"""
    seat: int
    cards: tuple[str, ...]


class Memory(NamedTuple):
    """What an ability's references stand for."""

    moved: int = 0
    """How many things the last effect handled."""
    cards: tuple[str, ...] = ()
    rest: tuple[str, ...] = ()
    """The cards that the last effect on cards handled, and those that it could have, but left."""
    hidden: Sight | None = None
    """The pile that those cards are in, if they weren't shown. With no depth, the ability's player
    hasn't seen them either."""
    site: int | None = None
    rival: int | None = None
    """The site and the opponent last named."""
    next_site: int | None = None
    next_rival: int | None = None
    """Those that the open effect has named."""
    foe: int | None = None


class Loop(NamedTuple):
    """A `for each` that is under way."""

    over_sites: bool
    left: tuple[int, ...]
    """The sites or seats still to come."""
    site: int | None
    rival: int | None
    """Those that were named before it began."""
    moved: int = 0


@dataclass(slots=True)
class Task:
    """The ability being resolved: the last link of the chain."""

    card: str
    site: int | None = None
    beaten: int | None = None
    step: int = 0
    left: int = 0
    """How much of this step's amount is still to do."""
    did: bool = False
    answers: tuple[Move, ...] = ()
    memory: Memory = Memory()  # noqa: RUF009
    stack: tuple[Loop, ...] = ()

    def copy(self) -> Task:
        return Task(*self.key())

    def key(self) -> tuple[Any, ...]:
        """All of it, as something to hash."""
        return (
            self.card, self.site, self.beaten, self.step, self.left, self.did, self.answers,
            self.memory, self.stack,
        )  # fmt: skip

    def remember(self, **facts: Any) -> None:
        self.memory = self.memory._replace(**facts)


@dataclass(slots=True)
class Site:
    resource: str
    loot: int = SITE_LOOT
    holder: int | None = None
    squad: list[str] = field(default_factory=list)
    spent: int = 0
    """Fanatics that attacked, and will leave once the abilities here are done."""
    lasting: tuple[Lasting, ...] = ()

    def copy(self) -> Site:
        return Site(self.resource, self.loot, self.holder, self.squad[:], self.spent, self.lasting)


@dataclass(slots=True)
class Player:
    gang: str
    base: list[str] = field(default_factory=list)
    wounded: list[str] = field(default_factory=list)
    hand: list[str] = field(default_factory=list)
    deck: list[str] = field(default_factory=list)
    tricks: tuple[str, ...] = ()
    trophies: tuple[str, ...] = ()
    loot: int = 0
    hired: tuple[str, ...] = ()
    """The mercenaries that everyone saw join this gang, and not leave it."""
    lasting: tuple[Lasting, ...] = ()
    looks: tuple[Glimpse, ...] = field(default=(), compare=False)
    """Its latest, to be read after the cards have moved or the hour has ended. No rule depends on them."""

    def copy(self) -> Player:
        return Player(
            self.gang, self.base[:], self.wounded[:], self.hand[:], self.deck[:],
            self.tricks, self.trophies, self.loot, self.hired, self.lasting, self.looks,
        )  # fmt: skip


@dataclass(slots=True)
class State:
    cards: Mapping[str, Card]
    chance: Chance
    players: list[Player]
    sites: list[Site]
    market: list[str] = field(default_factory=list)
    mercenaries: tuple[str, ...] = ()
    site_deck: tuple[str, ...] = ()
    trick_deck: tuple[str, ...] = ()
    played_tricks: tuple[str, ...] = ()
    day: int = 1
    days: int = 4
    hours: int = 0
    """Hours finished today."""
    idle: int = 0
    """Hours finished since loot last left the sites; -1 if some left in this one."""
    turn: int = 0
    phase: str = "hire"
    """setup, hire, deploy, capture or over"""
    opened: bool = False
    """This hour began with a hire or a trick."""
    handicap: tuple[int, ...] = ()
    """The seats that have yet to choose their one starting fighter."""
    chain: tuple[Link, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    task: Task | None = None
    squad: Squad | None = None
    seen: tuple[Sight, ...] = ()
    hires: int = 0
    """Mercenaries hired this hour."""
    extra_attacks: int = 0
    """Attacks that abilities have allowed for later in this hour."""
    attacks_only: bool = False
    """Phase 3's own squad has gone, and one of those attacks is open."""
    spent_escape: bool = False
    """Attacking fanatics may leave their site alive. True only within a move of `play.apply_formerly`."""

    def copy(self) -> State:
        return State(
            self.cards, self.chance.copy(),
            [player.copy() for player in self.players], [site.copy() for site in self.sites],
            self.market[:], self.mercenaries, self.site_deck, self.trick_deck, self.played_tricks,
            self.day, self.days, self.hours, self.idle, self.turn, self.phase, self.opened, self.handicap,
            self.chain, self.waiting, self.task and self.task.copy(), self.squad,
            self.seen, self.hires, self.extra_attacks, self.attacks_only,
        )  # fmt: skip

    @property
    def active(self) -> Player:
        return self.players[self.turn]

    def name(self, card: str) -> str:
        return self.cards[card].title if card in self.cards else quoted(card)

    def effect(self, task: Task) -> Step:
        return self.cards[task.card].program.steps[task.step]


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """`items` less one copy of `item`, if it holds any."""
    if item not in items:
        return items
    at = items.index(item)
    return items[:at] + items[at + 1 :]
