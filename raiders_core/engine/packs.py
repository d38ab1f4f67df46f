"""What every game's pack of cards has in common."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol, Self, TypeVar


class _Card(Protocol):
    @property
    def id(self) -> str: ...


C = TypeVar("C", bound=_Card)


class CardsById(Mapping[str, C]):
    def __init__(self, cards: Iterable[C]) -> None:
        self._cards = {card.id: card for card in cards}

    def __getitem__(self, card_id: str) -> C:
        return self._cards[card_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def overlaid(self, cards: Iterable[C]) -> Self:
        """This pack with those cards added, each replacing any of the same id."""
        return type(self)([*self._cards.values(), *cards])
