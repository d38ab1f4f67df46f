"""What every game's pack of cards has in common."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, TypeVar

from raiders_core.engine.names import CardNames, Named, ambiguity
from raiders_core.text.catalogue import say
from raiders_core.text.tables import Table

C = TypeVar("C", bound=Named)


def cards_table(rows: Iterable[tuple[str, str, str]]) -> Table:
    """Each row is a card's name, text and id."""
    return Table([say(f"table.{each}") for each in ("card", "text", "id")], list(rows))


class CardsById(Mapping[str, C]):
    def __init__(self, cards: Iterable[C]) -> None:
        self._cards = {card.id: card for card in cards}

    def __getitem__(self, card_id: str) -> C:
        """Also by name. Only ids are keys, so `in` and `get` know no names."""
        if card_id in self._cards or not isinstance(card_id, str):
            return self._cards[card_id]
        ids = CardNames(self._cards).meant(card_id)
        if len(ids) != 1:
            raise KeyError(ambiguity(card_id, ids) if ids else card_id)
        return self._cards[ids[0]]

    def __contains__(self, card_id: object) -> bool:
        return card_id in self._cards

    def get(self, card_id: str, default: Any = None) -> Any:
        return self._cards.get(card_id, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def overlaid(self, cards: Iterable[C]) -> Self:
        """This pack with those cards added, each replacing any of the same id."""
        return type(self)([*self._cards.values(), *cards])
