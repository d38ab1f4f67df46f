"""A card: immutable data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from raiders_core.text.tables import Table, tabled
from raiders_core.wasteland.abilities.program import Program, Step, program_of
from raiders_core.wasteland.abilities.tree import Ability
from raiders_core.wasteland.abilities.vocabulary import TOKENS, Who
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.titles import card_title


@tabled
@dataclass(frozen=True, slots=True)
class Card:
    id: str
    name: str
    """As files hold it. Show `title`."""
    kind: str
    """fighter, mercenary, slave, fanatic or trick"""
    origin: str
    gang: str | None = None
    trigger: str | None = None
    """entry, capture or trick; None for a henchman with no ability"""
    line: str = ""
    ability: Ability = ()
    copies: int = 1
    first_game: bool = False
    printed: str = ""
    """Its owner's words. `line` is what is played, and with none the card is a blank."""
    source: str = ""
    """Where a user's card came from."""
    words: Callable[[Ability], str] | None = field(default=None, compare=False, repr=False)
    """Words its ability. Verbs act on cards, so a card can't import what knows the verbs."""
    program: Program = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "program", program_of(self.ability))

    @property
    def effects(self) -> tuple[Step, ...]:
        """The leaves of its ability, in reading order."""
        return self.program.effects

    @property
    def title(self) -> str:
        """The name in the current language."""
        return card_title(self.id, self.name, self.kind, self.origin)

    @property
    def text(self) -> str:
        """In our words."""
        if self.ability:
            return self.words(self.ability) if self.words else self.line
        return say("card.unplayed", text=self.printed) if self.printed else say(f"card.plain.{self.kind}")

    @property
    def lasts_a_day(self) -> bool:
        return any(effect.until == "day" for effect in self.effects)

    def fits(self, who: Who) -> bool:
        if who.trigger and who.trigger != self.trigger:
            return False
        if who.kind in ("henchman", self.kind):
            return True
        if who.kind == "leader":
            return self.gang is not None and self.copies == 1
        return self.kind != "fighter" if who.kind == "grey" else who.kind == "token" and self.kind in TOKENS

    def definition(self) -> dict[str, Any]:
        """What `read_card` reads."""
        return {
            "name": self.name,
            "trigger": self.trigger,
            "ability": self.line,
            "copies": self.copies,
            "first_game": self.first_game,
            "origin": self.origin,
        } | {key: value for key, value in (("text", self.printed), ("source", self.source)) if value}

    @property
    def full_text(self) -> str:
        """With its trigger, if it is a henchman's."""
        has_trigger = self.ability and self.kind != "trick"
        return say(f"table.on-{self.trigger}", text=self.text) if has_trigger else self.text

    def as_table(self) -> Table:
        return Table(title=f"{self.title}. {self.full_text}")

    def __repr__(self) -> str:
        return f"<{self.id}: {self.text}>"
