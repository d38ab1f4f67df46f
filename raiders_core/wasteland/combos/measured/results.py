"""What the atlas hands back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from raiders_core.bots.results import Estimate
from raiders_core.engine.rules import Position
from raiders_core.text.grammar import figure
from raiders_core.text.tables import Table, tabled
from raiders_core.wasteland.messages import gang_name, say


@tabled
class Link(NamedTuple):
    source: str
    target: str
    kind: str
    """triggers or enables"""
    passes: str
    """The verb that fires the target, or the supply that enables it."""
    label: str
    """`passes`, in words."""
    later: bool
    """The target acts in the gang's next hour."""

    def as_table(self) -> Table:
        return Table(title=f"{self.source} → {self.target}: {self.label}")


@tabled
@dataclass(frozen=True, slots=True)
class Counter:
    kind: str
    """trick, card, hire, attack, occupy, reinforce or hold"""
    card: str | None
    text: str
    stopped: int
    tried: int
    """It stopped the combo in `stopped` of the `tried` positions from real games."""
    position: Position = field(repr=False)
    """Its `moves` are the rival's hour with the counter, and then the gang's, without the combo."""
    control: Position = field(repr=False)
    """The same position, with `moves` that leave the counter out, and in which the combo comes off."""

    @property
    def record(self) -> str:
        return say("atlas.counter.record", stopped=self.stopped, count=self.tried)

    def as_table(self) -> Table:
        return Table(title=self.text, note=self.record)


@tabled
@dataclass(frozen=True, slots=True)
class Combo:
    gang: str
    cards: tuple[str, ...]
    name: str
    kind: str
    title: str
    """`kind`, in words."""
    links: tuple[Link, ...] = field(repr=False)
    needs: tuple[str, ...] = field(repr=False)
    steps: tuple[str, ...] = field(repr=False)
    witness: Position = field(repr=False)
    frequency: float
    """Times a game."""
    frequency_interval: Estimate = field(repr=False)
    payoff: Estimate
    """The points that the cards gain together over apart, each time that it comes off."""
    games: int
    trials: int
    counters: tuple[Counter, ...] = field(repr=False)

    @property
    def worth(self) -> float:
        """Points a game."""
        return self.frequency * self.payoff.value

    @property
    def is_sure(self) -> bool:
        return self.payoff.low > 0

    def as_table(self) -> Table:
        counters = [f"{each.text} {each.record}" for each in self.counters] or [say("atlas.counter.none")]
        parts = {
            "needs": self.needs,
            "steps": [f"{number}. {step}" for number, step in enumerate(self.steps, 1)],
            "frequency": [_times(self.frequency_interval)],
            "payoff": [self.payoff.text],
            "counters": counters,
        }
        rows = [
            ("" if at else say(f"atlas.heading.{part}"), line)
            for part, lines in parts.items()
            for at, line in enumerate(lines)
        ]
        return Table((self.name, self.title), rows, note=say("atlas.method", count=self.games))


def _times(rate: Estimate) -> str:
    value, low, high = (figure(number, ".2f") for number in rate)
    return say("atlas.times", value=value, low=low, high=high)


def _worth(combo: Combo) -> Estimate:
    """The errors of its frequency and of its payoff are taken to be independent."""
    rate, payoff, worth = combo.frequency_interval, combo.payoff, combo.worth
    below = math.hypot(rate.value * payoff.low - worth, rate.low * payoff.value - worth)
    above = math.hypot(rate.value * payoff.high - worth, rate.high * payoff.value - worth)
    return Estimate(worth, worth - below, worth + above)


def combos_table(combos: Sequence[Combo]) -> Table:
    if not combos:
        return Table(title=say("atlas.none"))
    headings = [say(f"atlas.heading.{key}") for key in ("combo", "kind", "frequency", "payoff", "worth")]
    rows = [
        (
            each.name,
            each.title,
            _times(each.frequency_interval),
            each.payoff.text,
            _worth(each).text,
        )
        for each in combos
    ]
    title = say("atlas.title", gang=gang_name(combos[0].gang))
    return Table(headings, rows, title, say("atlas.method", count=combos[0].games))
