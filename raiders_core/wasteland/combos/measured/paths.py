"""Which links of the graph happened in an hour, and the paths that they make."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from raiders_core.wasteland.card import Card
from raiders_core.wasteland.combos.enabling import Profile, Supply, supplies
from raiders_core.wasteland.combos.firing import Firing, all_ways
from raiders_core.wasteland.combos.measured.hours import Act, Hour

MOST_CARDS = 5
_MOST_ACTS = 24
_MOST_PATHS = 400
"""Only an hour with a loop has more."""
_LASTING = ("fanatic", "slave", "casualty", "loot", "room")
_COUNTED_LATER = ("deployed", "healed", "posted")

Path = tuple[str, ...]
"""Cards, with the kind of each link between them: `(a, "triggers", b, "enables", c)`."""


class Tie(NamedTuple):
    """A link as it happened. `giver` and `taker` are places in `Passage.acts`."""

    giver: int
    taker: int
    kind: str
    passes: str
    source: str = ""
    """Where a fired card had to be."""


class Passage(NamedTuple):
    """An hour's acts, after the `earlier` ones of the same gang's hour before."""

    acts: tuple[Act, ...]
    earlier: int
    ties: tuple[Tie, ...]

    def key(self, ties: Sequence[Tie]) -> Path:
        rest = [part for tie in ties for part in (tie.kind, self.acts[tie.taker].card)]
        return self.acts[ties[0].giver].card, *rest

    def hours(self, tie: Tie) -> int:
        """How many of the gang's hours it takes, from this link on."""
        return 1 + (tie.giver < self.earlier)

    def links(self) -> dict[tuple[Path, int], Tie]:
        """Those that ended in the later hour, once for each act that they led to."""
        return {(self.key([tie]), tie.taker): tie for tie in self.ties if tie.taker >= self.earlier}

    def paths(self, among: Sequence[str] | None = None) -> dict[Path, tuple[Tie, ...]]:
        """The paths of different cards that ended in the later hour, each by its latest start."""
        acts, found = self.acts, dict[Path, tuple[Tie, ...]]()
        fired = {tie[:2] for tie in self.ties if tie.kind == "triggers"}
        ties = [
            tie
            for tie in self.ties
            if (tie.kind == "triggers" or tie[:2] not in fired)
            and acts[tie.giver].card != acts[tie.taker].card
            and (among is None or (acts[tie.giver].card in among and acts[tie.taker].card in among))
        ]
        level: list[tuple[Tie, ...]] = [(tie,) for tie in ties if tie.taker >= self.earlier]
        for _ in range(MOST_CARDS - 1):
            level = sorted(level, key=lambda path: path[0].giver)[-_MOST_PATHS:]
            found |= {self.key(path): path for path in level}
            level = [
                (tie, *path)
                for path in level
                for tie in ties
                if tie.taker == path[0].giver and acts[tie.giver].card not in self.key(path)[::2]
            ]
        return found


def _source(firing: Firing) -> str:
    place = firing.source
    if place.zone == "base":
        return firing.who.health if firing.who.health != "any" else "base"
    return "site" if place.is_site or place.zone == "sites" else place.zone


def _lasts(supply: Supply) -> bool:
    return supply.name in _LASTING or (supply.name in _COUNTED_LATER and supply.need.use == "count")


class Reader:
    """Finds the graph's edges in play. What it learns of a pair of cards is kept for the next hour."""

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self._cards = cards
        self._profiles: dict[str, Profile] = {}
        self._pairs: dict[tuple[str, str], tuple[list[Firing], list[Supply]]] = {}

    def _pair(self, a: str, b: str) -> tuple[list[Firing], list[Supply]]:
        if (a, b) not in self._pairs:
            for card in {a, b} - self._profiles.keys():
                self._profiles[card] = Profile(self._cards[card])
            giver, taker = self._profiles[a], self._profiles[b]
            self._pairs[a, b] = all_ways(giver.card, taker.card), list(supplies(giver, taker))
        return self._pairs[a, b]

    def _ties(self, acts: Sequence[Act], giver: int, taker: int, overnight: bool) -> Iterator[Tie]:
        a, b = acts[giver], acts[taker]
        firings, supplied = self._pair(a.card, b.card)
        if firings and not overnight and b.cause == a.link:
            firing = next((each for each in firings if each.step in a.steps), firings[0])
            yield Tie(giver, taker, "triggers", firing.verb, _source(firing))
        for supply in supplied:
            is_used = supply.flow.step in a.steps and supply.need.step in b.steps
            if is_used and (_lasts(supply) or not overnight):
                yield Tie(giver, taker, "enables", supply.name)
                return

    def passage(self, before: Hour | None, hour: Hour) -> Passage:
        """`before` is the same gang's last hour. What it supplied counts until the day ends."""
        earlier = before.acts[:_MOST_ACTS] if before and before.start.day == hour.start.day else ()
        acts, split = (*earlier, *hour.acts[:_MOST_ACTS]), len(earlier)
        ties = [
            tie
            for taker in range(len(acts))
            for giver in range(taker)
            for tie in self._ties(acts, giver, taker, giver < split <= taker)
        ]
        return Passage(acts, split, tuple(ties))
