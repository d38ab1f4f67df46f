"""A set of cards to play with, and the cards that every game knows."""

from collections.abc import Iterable, Mapping
from functools import cache

from raiders_core.engine.fields import Fields
from raiders_core.engine.packs import CardsById, cards_table
from raiders_core.text.tables import Table, TabledList, tabled
from raiders_core.text.translations import packaged_toml
from raiders_core.wasteland.cards import Card, read_card, read_cards
from raiders_core.wasteland.titles import blank_name

_BARE_IDS = {
    "fighter": ("fighter", "blank"),
    "merc": ("mercenary", "blank"),
    "trick": ("trick", "blank"),
    "slave": ("slave", "box"),
    "fanatic": ("fanatic", "box"),
}


def _packaged(name: str) -> dict[str, Card]:
    document = packaged_toml("raiders_core.wasteland", f"data/{name}.toml")
    return read_cards(Fields(document).table("cards"), origin=name)


@cache
def bare_cards() -> dict[str, Card]:
    """The cards with no ability, which need no definition in a file."""
    return {
        card_id: Card(card_id, blank_name(kind), kind, origin, trigger="trick" if kind == "trick" else None)
        for card_id, (kind, origin) in _BARE_IDS.items()
    }


@cache
def _always_known() -> dict[str, Card]:
    return bare_cards() | _packaged("demo")


def _table_of(cards: Iterable[Card]) -> Table:
    return cards_table((card.title, card.full_text, card.id) for card in cards)


@tabled
class Pack(CardsById[Card]):
    """Cards by id. `known` adds the blank and demo cards, which belong to no deck."""

    def __init__(self, cards: Iterable[Card]) -> None:
        super().__init__(cards)
        self.known: Mapping[str, Card] = _always_known() | self._cards

    @classmethod
    def of(cls, known: Mapping[str, Card]) -> "Pack":
        """The pack that a game is played with, given the cards that it knows."""
        return cls(card for card in known.values() if card.id not in _always_known())

    def fighters(self, gang: str) -> list[Card]:
        return TabledList((card for card in self._cards.values() if card.gang == gang), _table_of)

    def mercenaries(self) -> list[Card]:
        return TabledList((card for card in self._cards.values() if card.id.startswith("merc.")), _table_of)

    def tricks(self) -> list[Card]:
        return TabledList((card for card in self._cards.values() if card.kind == "trick"), _table_of)

    def with_card(
        self,
        card_id: str,
        name: str,
        *,
        trigger: str | None = None,
        ability: str = "",
        copies: int | None = None,
    ) -> "Pack":
        """This pack with one's own card added, or put in the place of the one with that id."""
        given = {"name": name, "trigger": trigger, "ability": ability, "copies": copies}
        fields = Fields({key: value for key, value in given.items() if value is not None})
        return self.overlaid([read_card(str(card_id), fields, origin="custom")])

    def as_table(self) -> Table:
        return _table_of(self.values())

    def __repr__(self) -> str:
        return f"<pack of {len(self)} cards>"


@cache
def practice_pack() -> Pack:
    """The project's own cards. They are not the printed ones."""
    return Pack(_packaged("practice").values())


@cache
def veteran_pack() -> Pack:
    """The project's second pack, with an engine for each gang. These are not the printed cards either."""
    return Pack(_packaged("veteran").values())
