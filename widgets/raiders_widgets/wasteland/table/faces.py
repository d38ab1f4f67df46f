"""What is printed on a card."""

from dataclasses import replace
from typing import NamedTuple

from raiders_core.packs.own import source_text
from raiders_core.text.grammar import capitalised, form_of
from raiders_core.text.languages import per_language
from raiders_core.wasteland.abilities.program import Step
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.vocabulary import ALL, TOKENS
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.pack import Pack
from raiders_widgets.wasteland.art.pictures import card_picture
from raiders_widgets.wasteland.messages import say

# The icons that aren't named after a verb.
_ICONS = {"deploy": "entry", "take": "cap", "onslaught": "sword", "defence": "shield"}
_FORKS = {"": "", "if": "?", "may": "?", "otherwise": "/", "or": "/", "each": "×"}


class Sign(NamedTuple):
    """An effect, as an icon and a number."""

    icon: str
    amount: str
    opens: str
    """The mark of the fork whose first effect this is."""


class Face(NamedTuple):
    name: str
    emblem: str
    """Names both the icon and the colour."""
    picture: tuple[str, ...]
    trigger: str
    when: str
    text: str
    signs: tuple[Sign, ...]
    origin: str
    mark: str
    """Tells a user's card from ours, which a screen owns up to once. Empty on ours."""
    reading: str = ""
    """What is played, in our words, where `text` is in its owner's."""

    @property
    def narrow_name(self) -> str:
        """With a soft hyphen, where a word is too long for a small card."""
        return form_of(self.name, "narrow")

    @property
    def marked_name(self) -> str:
        return f"{self.name} ({self.mark})" if self.mark else self.name

    @property
    def spoken(self) -> str:
        return say("card.spoken" if self.when else "card.spoken-plain", **self._asdict())


def _sign(effect: Step) -> Sign:
    verb = VERBS[effect.verb]
    if verb.takes in ("place", "nothing", "rule"):
        amount = ""
    elif effect.amount == ALL:
        amount = "∞"
    else:
        amount = f"{effect.amount:+}".replace("-", "−") if verb.takes == "change" else str(effect.amount)
    icon = effect.who.kind if effect.verb == "gain" and effect.who else verb.icon or verb.name
    amount = "≤" * (effect.up_to and effect.amount != ALL) + "+" * (verb.name == "extra") + amount
    return Sign(_ICONS.get(icon, icon), amount + ("×" if effect.per else ""), _FORKS[effect.opens])


def _less_heading(printed: str) -> str:
    # The reader is slow to load, and our own cards don't need it.
    from raiders_core.wasteland.abilities.printed import split_heading

    return capitalised(split_heading(printed)[1])


def mark(origin: str, kind: str) -> str:
    # The only printed cards that we ship are the tokens.
    return say("card.custom") if origin in ("custom", "box") and kind not in TOKENS else ""


@per_language
def face(card: Card, gang: str | None = None) -> Face:
    """`gang` lends its colours to a blank fighter."""
    emblem = card.gang or (gang if gang and card.kind == "fighter" else card.kind)
    timing = "day" if card.kind == "trick" and card.lasts_a_day else card.trigger
    when = say(f"card.when.{timing}") if timing else ""
    source = card.source and say("card.source", source=source_text(card.source))
    words = _less_heading(card.printed) if card.printed else ""
    if words and not card.ability:
        # Only its heading says how long a blank trick lasts.
        words, card = "", card if card.kind == "trick" else replace(card, printed=words)
    return Face(
        name=card.title,
        emblem=emblem,
        picture=card_picture(card),
        trigger=card.trigger or "",
        when=when,
        text=words or card.text,
        reading=card.text if words not in ("", card.text) else "",
        signs=tuple(_sign(effect) for effect in card.effects if effect.verb != "name"),
        origin=source or say(f"card.origin.{card.origin}"),
        mark=mark(card.origin, card.kind),
    )


def faces_of(pack: Pack) -> dict[str, Face]:
    return {card.id: face(card) for card in pack.known.values()}
