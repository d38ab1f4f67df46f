"""Which mercenary to hire: the points that each would gain for a deck, and the chains that it would add."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from math import comb, prod
from typing import TYPE_CHECKING

from raiders_core.bots.results import Estimate
from raiders_core.text.tables import Table, TabledList, tabled
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.combos.graphs import look_up
from raiders_core.wasteland.combos.measured.hires import Sample, Worth
from raiders_core.wasteland.combos.triggers import Ids, Triggers
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack, practice_pack
from raiders_core.wasteland.rules.state import HAND_SIZE

LONGEST = 4
"""The most cards in a chain that is counted or shown."""
SHOWN = 3
_MOST_TRIED = 8
_STAGED = ("added", "one_away", "count")
_EFFORT = 600
"""A small share of what `chain_witness` spends: a chain that is hard to stage makes poor advice."""


@dataclass(frozen=True, slots=True)
class Chain:
    cards: Ids
    """Each fires the next."""
    odds: Fraction
    """The chance that a fresh hand holds its on-entry cards, once the deck has them all."""
    missing: str | None = None
    """The mercenary that the deck would still lack."""


@tabled
@dataclass(frozen=True, slots=True)
class Advice:
    card: str
    worth: Worth
    _adviser: "_Adviser" = field(compare=False, repr=False)
    added: tuple[Chain, ...] = field(init=False)
    one_away: tuple[Chain, ...] = field(init=False)
    count: int = field(init=False)
    """How many new chains of up to LONGEST cards the trigger graph has. Only those shown are played out."""

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            # Staging the chains takes longer than the ranking, so it waits until they are asked for.
            if name not in _STAGED:
                raise AttributeError(name)
            for part, value in zip(_STAGED, self._adviser.chains_for(self.card), strict=True):
                object.__setattr__(self, part, value)
            return getattr(self, name)

    @property
    def points(self) -> Estimate:
        """The lead that a game with this card in the deck gains over one with a blank mercenary."""
        return self.worth.points

    @property
    def chain(self) -> Ids:
        """That which `reason` names, if any. Each of its cards fires or supplies the next."""
        return self.worth.chain

    @property
    def reason(self) -> str:
        _, chain, times, hours = self.worth
        key = "chain" if chain else "alone" if times else "idle" if hours else "blank"
        names = " → ".join(self._adviser.known[card].title for card in chain)
        return say(f"hire.reason.{key}", chain=names, times=times, count=hours)

    def as_table(self) -> Table:
        return _table([self])


def hand_odds(deck: Mapping[str, int], wanted: Mapping[str, int]) -> Fraction:
    """The chance that a fresh hand holds at least the `wanted` copies of each card."""
    size = sum(deck.values())
    hand, others = min(HAND_SIZE, size), size - sum(deck[card] for card in wanted)
    ways = sum(
        comb(others, hand - sum(held))
        * prod(comb(deck[card], n) for card, n in zip(wanted, held, strict=True))
        for held in product(*[range(least, min(deck[card], hand) + 1) for card, least in wanted.items()])
        if sum(held) <= hand
    )
    return Fraction(ways, comb(size, hand))


class _Adviser:
    def __init__(self, deck: Sequence[Card], market: Sequence[Card], pack: Pack) -> None:
        self.known, mercenaries = pack.known, pack.mercenaries()
        self.deck = Counter(card.id for card in deck)
        self.triggers = Triggers(card for card in (*deck, *market, *mercenaries) if card.kind != "trick")
        self.cards = self.triggers.cards
        self.for_hire = {card.id for card in (*market, *mercenaries)}

    def _chains(self, hire: str) -> Iterator[Chain]:
        """Those that need the hired copy. Each link takes a copy, of which one may be lacking."""
        deck = self.deck + Counter([hire])
        obtainable = {
            card for card in self.for_hire & self.cards.keys() if deck[card] < self.cards[card].copies
        }

        def lacking(chain: Ids) -> str | None:
            return next((card for card in chain if chain.count(card) > deck[card]), None)

        def onward(chain: Ids, fired: list[str]) -> list[str]:
            spare = () if lacking(chain) else obtainable
            return [card for card in fired if chain.count(card) < deck[card] or card in spare]

        odds: dict[tuple[Ids, str | None], Fraction] = {}
        for cards in self.triggers.walk((), LONGEST, onward):
            if len(cards) < 2 or cards.count(hire) < deck[hire]:
                continue
            missing = lacking(cards)
            in_hand = tuple(sorted(card for card in cards if self.cards[card].trigger == "entry"))
            if (in_hand, missing) not in odds:
                odds[in_hand, missing] = hand_odds(
                    deck + Counter([missing] if missing else []), Counter(in_hand)
                )
            yield Chain(cards, odds[in_hand, missing], missing)

    def _best(self, chains: list[Chain], unplayable: set[Ids]) -> tuple[Chain, ...]:
        """The longest and likeliest that play can make, no two of the same cards."""
        chains.sort(key=lambda chain: (-len(chain.cards), -float(chain.odds), chain.cards))
        shown: dict[Ids, Chain] = {}
        for length in range(LONGEST, 1, -1):
            fresh = (each for each in chains if len(each.cards) == length and _mix(each) not in shown)
            for chain in islice(fresh, _MOST_TRIED):
                if len(shown) == SHOWN:
                    break
                if self.triggers.plays(chain.cards, _EFFORT):
                    shown[_mix(chain)] = chain
                else:
                    unplayable.add(chain.cards)
        return tuple(shown.values())

    def chains_for(self, hire: str) -> tuple[tuple[Chain, ...], tuple[Chain, ...], int]:
        chains, unplayable = list(self._chains(hire)), set[Ids]()
        added = [chain for chain in chains if not chain.missing]
        shown = self._best(added, unplayable)
        one_away = self._best([chain for chain in chains if chain.missing], unplayable)
        return shown, one_away, sum(chain.cards not in unplayable for chain in added)


def _mix(chain: Chain) -> Ids:
    return tuple(sorted(chain.cards))


@lru_cache(maxsize=8)
def _sample(deck: tuple[Card, ...], cards: tuple[Card, ...]) -> Sample:
    return Sample(deck, Pack(cards))


@lru_cache(maxsize=128)
def _advice(deck: tuple[Card, ...], market: tuple[Card, ...], cards: tuple[Card, ...]) -> list[Advice]:
    adviser = _Adviser(deck, market, Pack(cards))
    worths = _sample(deck, cards).worths(market) if market else {}
    advised = [Advice(card, worth, adviser) for card, worth in worths.items()]
    return sorted(advised, key=lambda each: -each.points.value)


def _table(advice: Sequence[Advice]) -> Table:
    headings = [say(f"hire.heading.{key}") for key in ("card", "points", "reason")]
    rows = [(each._adviser.known[each.card].title, each.points.text, each.reason) for each in advice]
    return Table(headings, rows, note=say("hire.method"))


def hiring_advice(deck: Iterable[str], market: Iterable[str], pack: Pack | None = None) -> list[Advice]:
    """One `Advice` for each different card of the market, by points. `deck` is all the gang's cards."""
    offered = tuple({card.id: card for card in look_up(market, pack)}.values())
    owned = tuple(sorted(look_up(deck, pack), key=lambda card: card.id))
    return TabledList(
        _advice(owned, offered, tuple((practice_pack() if pack is None else pack).values())), _table
    )
