"""A set of cards to play with, and the demo cards that every game knows."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, partial

from raiders_core.engine.fields import Fields
from raiders_core.engine.packs import CardsById, cards_table
from raiders_core.scrap.abilities.wording import card_text
from raiders_core.scrap.cards import Card
from raiders_core.scrap.formats.card_rows import definition, read_cards
from raiders_core.scrap.known_cards import KnownCards
from raiders_core.text.tables import Table, tabled
from raiders_core.text.translations import packaged_toml


def joined(others: Mapping[str, Card], cards: Iterable[Card]) -> KnownCards:
    """`others` and `cards` by id, the latter with a text that can name any of them."""
    known = KnownCards(others)
    wording = partial(card_text, cards=known)
    known.update({card.id: replace(card, wording=wording) for card in cards})
    return known


def _packaged(name: str) -> list[Card]:
    document = packaged_toml("raiders_core.scrap", f"data/{name}.toml")
    return read_cards(Fields(document).table("cards"), origin=name)


@cache
def demo_cards() -> Mapping[str, Card]:
    """Cards with round numbers, for lessons and cases. They are in no deck, and never change."""
    return joined({}, _packaged("demo"))


@tabled
class Pack(CardsById[Card]):
    """Cards by id. `known` adds the demo cards."""

    def __init__(self, cards: Iterable[Card]) -> None:
        own = list(cards)
        self.known = joined(demo_cards(), own)
        super().__init__(self.known[card.id] for card in own)

    @classmethod
    def of(cls, known: Mapping[str, Card]) -> "Pack":
        """The pack that a game is played with, given the cards that it knows."""
        return cls(card for card in known.values() if card != demo_cards().get(card.id))

    def of_kind(self, *kinds: str) -> list[Card]:
        return [card for card in self._cards.values() if card.kind in kinds]

    def as_table(self) -> Table:
        return cards_table((card.title, card.text, card.id) for card in self.values())

    def __repr__(self) -> str:
        return f"<Scrap pack of {len(self)} cards>"


@cache
def practice_pack() -> Pack:
    """The project's own cards. They are not the printed ones."""
    return Pack(_packaged("practice"))


@cache
def position_cards() -> KnownCards:
    """Those that a position may name without defining them."""
    former, known = packaged_toml("raiders_core.scrap", "data/former.toml")["cards"], practice_pack().known
    rows = {card: definition(known[card]) | cells for card, cells in former.items()}
    return joined(known, read_cards(Fields(rows)))
