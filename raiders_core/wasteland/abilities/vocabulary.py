"""The parts of an ability: who, where, how many, on what condition, and the effect that they make up.

`tree` joins effects into an ability, `verbs` says what each verb takes and does, and `normal` gives each
meaning one spelling.
"""

from dataclasses import dataclass, field
from typing import Any

GANGS = ("flawless", "valkyries", "hyenas", "gentlemen", "patrol", "slavers")
RESOURCES = ("iron", "services", "chemicals", "fuel", "water", "guns")
TOKENS = ("slave", "fanatic")
KINDS = ("henchman", "fighter", "leader", "mercenary", "grey", "token", *TOKENS)
STATS = ("onslaught", "defence", "income", "hand")
EVENTS = ("hour", "hire", "deploy", "capture", "conquer")
"""What `when` can wait for: your hour starts; you hire, deploy, capture a site, or one of an opponent's."""
RIVALS = ("enemy", "leading", "that", "beaten")
"""The sides that belong to an opponent."""
REFERRING = ("it", "that", "rest")
"""The values of `Who.which` that point back at cards."""

ALL = 99
"""The amount that the word `all` stands for."""
MAX_AMOUNT = 20


@dataclass(frozen=True, slots=True)
class Who:
    kind: str = "henchman"
    """One of KINDS, or `this`. A token is a slave or a fanatic."""
    health: str = "any"
    """healthy, wounded or any. It matters only on a base."""
    trigger: str | None = None
    which: str = ""
    """other (not this henchman), that (among the cards that the last effect on cards handled or looked at),
    or rest (those of them that the effect after it left). The last two need no source. The normal form
    writes `it` for `that` where there is only one such card."""


@dataclass(frozen=True, slots=True)
class Place:
    zone: str
    """A gang's: base, hand, tricks (in hand), deck (searched, or shuffled into), top or bottom (of the deck).
    Nobody's: market, mercenaries (the top of that deck).
    Sites: here (also "this squad"), that (the one last named), site (one, to be chosen), sites (all)."""
    side: str = "own"
    """own; enemy (any opponent, to be named), leading (one with most points), that (the one last named),
    beaten (the one that this squad drove off); for sites also neutral, unheld (enemy or neutral) or any.
    Where henchmen are sent, `own` is their owner's."""
    max_loot: int | None = None
    min_loot: int = 0
    max_heads: int | None = None
    """At most this many henchmen stand there."""
    resources: tuple[str, ...] = ()
    """It has one of these."""
    other: bool = False
    """Not this site; or, where there is no `here`, not the one last named."""
    rank: str = ""
    """richest or poorest in loot, of the sites that otherwise fit"""
    is_chosen: bool = field(init=False, compare=False, repr=False)
    is_site: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        is_chosen = self.zone == "site" or (self.side in ("enemy", "leading") and self.zone != "sites")
        object.__setattr__(self, "is_chosen", is_chosen)
        object.__setattr__(self, "is_site", self.zone in ("here", "site", "that"))

    @property
    def is_limited(self) -> bool:
        return self != Place(self.zone, self.side)


BASE = Place("base")
HAND = Place("hand")
TRICKS = Place("tricks")
DECK = Place("deck")
TOP = Place("top")
MARKET = Place("market")
MERCENARIES = Place("mercenaries")
HERE = Place("here")
THAT_SITE = Place("that")
OWN_SITE = Place("site")
OWN_SITES = Place("sites")
ANY_SITE = Place("site", "any")
ENEMY_SITE = Place("site", "enemy")
ENEMY_BASE = Place("base", "enemy")
OPPONENT = ENEMY_BASE
"""An opponent is named by naming their base."""


@dataclass(frozen=True, slots=True)
class Count:
    """A number on the table.

    | what | counts | place |
    |---|---|---|
    | henchmen | those that fit `who` | a base, hand, deck, `sites`, HERE, THAT_SITE; `enemy` adds up all |
    | sites | open sites | `sites`, with any side and limits |
    | loot | loot on sites | HERE, THAT_SITE or `sites` |
    | trophies | sites that you have won | BASE, with `resources` if they matter |
    | beaten | defenders that this squad beat | |
    | moved | what the effect before handled: "for each", "as many" | |
    | those | "that card" or "those cards", as far as they fit `who` | |
    | resources | different resources among your trophies | |
    | won, points, tricks | your loot, score, and tricks in hand | |
    | hired | mercenaries that you hired this hour | |
    | opponents, day | | |
    """

    what: str
    place: Place = HERE
    who: Who = Who()
    every: int = 1
    """After `per` only: "for every 2"."""


@dataclass(frozen=True, slots=True)
class Condition:
    """Something that is so or not.

    | test | holds if |
    |---|---|
    | count | `count` is from `least` to `most` |
    | attacking, reinforcing | this henchman came to its site that way |
    | occupying | it took a neutral site. "It took an enemy's" is a count of 1 or more `beaten`. |
    | so | the effect before did something |
    | resource | `place`, which is `here` or `that`, has one of its `resources` |
    | collected | the resource of `place`, HERE or THAT_SITE, is among your trophies |
    | last-day | |
    | ahead, behind, last | in `count`, you have more than all; someone has more; you have less than all |
    | and, or | all or any of `parts` do, which are themselves neither |
    """

    test: str
    count: Count | None = None
    least: int = 0
    most: int | None = None
    place: Place | None = None
    negated: bool = False
    parts: tuple["Condition", ...] = ()


SO = Condition("so")


@dataclass(frozen=True, slots=True)
class Effect:
    """`verb` acts on `amount` of `who`, taking them from `source` to `target`."""

    verb: str
    amount: int = 1
    who: Who | None = None
    source: Place | None = None
    target: Place | None = None
    per: Count | None = None
    cap: int = ALL
    until: str | None = None
    """hour, day or next (until your next hour), for a lasting change or rule"""
    sustain: Condition | None = None
    """A lasting change ends when this fails."""
    up_to: bool = False
    """The player may stop short of `amount`. With ALL, it is "any number"."""
    quiet: bool = False
    """The henchmen that it deploys or moves fire no abilities."""
    about: Who | None = None
    """The henchmen that a lasting rule is about."""
    event: str = ""
    once: bool = False
    body: tuple[Any, ...] = ()
    """For `when`: one of EVENTS, whether only the next one counts, and the ability that it fires."""

    @property
    def moves_cards(self) -> bool:
        return self.who is not None and self.source is not None
