"""What is printed on a card."""

from collections.abc import Mapping
from typing import NamedTuple

from raiders_core.scrap.abilities import wording
from raiders_core.scrap.cards import ENCOUNTERS, Card, Outcome
from raiders_core.scrap.known_cards import KnownCards
from raiders_core.text.languages import current
from raiders_core.text.translations import packaged_toml
from raiders_widgets.scrap.messages import say
from raiders_widgets.screens.drawing import icon_paths

_PICTURES = packaged_toml("raiders_widgets.scrap", "static/pictures.toml")


class Figure(NamedTuple):
    """A number with its icon."""

    icon: str
    text: str
    label: str


class Roll(NamedTuple):
    die: int
    outcome: Outcome
    spoken: str


class Face(NamedTuple):
    id: str
    name: str
    kind: str
    art: str
    """An icon's name, after `scrap-`."""
    sort: str
    """The kind in words, or the tags that say more."""
    figures: tuple[Figure, ...]
    lines: tuple[str, ...]
    rolls: tuple[Roll, ...]
    rolls_text: str
    value: int
    mark: str
    """Tells a user's card from ours, which a screen owns up to once. Empty on ours."""
    spoken: str


def _figures(card: Card) -> tuple[Figure, ...]:
    amounts = {"damage": card.damage, "defence": card.defence, "power": card.power}
    is_own = card.kind in ("character", "enemy", "base")
    always = ("damage", "defence") if card.kind == "character" else ("power",) if is_own else ()
    return tuple(
        Figure(stat, str(amount) if is_own else wording.signed(amount), say(f"stat.{stat}"))
        for stat, amount in amounts.items()
        if amount or stat in always
    )


def art(card: Card) -> str:
    group, _, name = card.id.partition(".")
    if card.origin != "custom" and name in _PICTURES.get(group, ()):
        return str(_PICTURES[group][name])
    drawn_tags = (tag for tag in card.tags if card.kind == "weapon" and f"scrap-{tag}" in icon_paths())
    return next(drawn_tags, card.kind)


def face(card: Card, cards: Mapping[str, Card] | None = None) -> Face:
    """`cards` name those that it mentions."""
    rolls = enumerate(card.rolls if card.kind in ENCOUNTERS else (), start=1)
    kind = wording.kind_name(card.kind)
    origin = say("origin.custom" if card.origin == "custom" else "origin.practice")
    return Face(
        id=card.id,
        name=card.title,
        kind=card.kind,
        art=art(card),
        sort=wording.tags_text(card) or kind,
        figures=_figures(card),
        lines=tuple(wording.card_lines(card, cards)),
        rolls=tuple(Roll(die, outcome, f"{die}: {wording.outcome_text(outcome)}") for die, outcome in rolls),
        rolls_text=" ".join(f"{faces}: {outcome}." for faces, outcome in wording.roll_rows(card)),
        value=card.value,
        mark=say("card.custom") if card.origin == "custom" else "",
        spoken=say(
            "card.spoken", name=card.title, kind=kind, text=wording.card_text(card, cards), origin=origin
        ),
    )


def _face_in(cards: KnownCards, card: str, language: str) -> Face:
    return face(cards[card], cards)


class Faces(dict[str, Face]):
    """The faces of some cards by id, each made when it is first wanted."""

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self._cards = cards

    def __missing__(self, card: str) -> Face:
        cards = self._cards
        if isinstance(cards, KnownCards):
            self[card] = cards.remembered(_face_in, card, current())
        else:
            self[card] = face(cards[card], cards)
        return self[card]
