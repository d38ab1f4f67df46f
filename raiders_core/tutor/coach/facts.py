"""What speaks for a plan and what against it, and which of that is worth telling."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from raiders_core.text.catalogue import Catalogue

_SHARED = 0.3
"""What is left of a fact's weight when it is as true of the plans that this one is compared with."""
_SERIOUS = 3.0
"""The weight from which a drawback, or a second fault, is told."""

Stance = Literal["for", "against", "open"]


class Fact(NamedTuple):
    weight: float
    """How much it is worth telling, from 1 to about 10."""
    text: str
    stance: Stance
    topic: Hashable
    amount: float
    """Of two facts on one topic, the larger says more."""
    forgone: str
    """What to say of a plan that has less of this, if anything."""


class Teller:
    """Makes facts of a catalogue's `SECTION.KEY` and, where it has one, `forgone.KEY`."""

    def __init__(self, say: Catalogue, stance: Stance, section: str = "reason") -> None:
        self._say, self._stance, self._section = say, stance, section

    def __call__(
        self, weight: float, key: str, /, *, topic: Hashable = None, amount: float = 1, **values: object
    ) -> Fact:
        say = self._say
        forgone = say(f"forgone.{key}", **values) if f"forgone.{key}" in say.messages else ""
        return Fact(
            weight, say(f"{self._section}.{key}", **values), self._stance, topic or key, amount, forgone
        )


def _weightiest(facts: Iterable[Fact]) -> list[Fact]:
    return sorted({fact.text: fact for fact in facts}.values(), key=lambda fact: -fact.weight)


def _beyond(facts: Sequence[Fact], others: Sequence[Fact], stance: Stance) -> list[Fact]:
    """The facts of this stance that `others` have less of."""
    return [
        fact
        for fact in facts
        if fact.stance == stance
        and not any(
            (other.stance, other.topic) == (stance, fact.topic) and other.amount >= fact.amount
            for other in others
        )
    ]


def reason(facts: Sequence[Fact], rivals: Sequence[Sequence[Fact]]) -> str:
    """The two weightiest facts that are not against a plan, preferring those that set it apart."""
    told = [{fact.text for fact in each} for each in rivals]

    def weight(fact: Fact) -> float:
        return fact.weight * (_SHARED if told and all(fact.text in texts for texts in told) else 1)

    chosen = sorted(_weightiest(fact for fact in facts if fact.stance != "against"), key=weight, reverse=True)
    return " ".join(fact.text for fact in sorted(chosen[:2], key=lambda f: (f.stance != "for", -f.weight)))


def drawback(facts: Sequence[Fact]) -> str:
    against = _weightiest(fact for fact in facts if fact.stance == "against" and fact.weight >= _SERIOUS)
    return against[0].text if against else ""


def gain(better: Sequence[Fact], played: Sequence[Fact]) -> str:
    """What one plan has that the other lacks."""
    return " ".join(fact.text for fact in _weightiest(_beyond(better, played, "for"))[:2])


def fault(played: Sequence[Fact], better: Sequence[Fact], settles: Callable[[Hashable], bool]) -> str:
    """What harm one plan does that the other avoids, and what it leaves undone of the topics it `settles`."""
    undone = [fact for fact in _beyond(better, played, "for") if settles(fact.topic)]
    faults = _weightiest(
        [
            *_beyond(played, better, "against"),
            *(fact._replace(text=fact.forgone) for fact in undone if fact.forgone),
        ]
    )
    return " ".join(fact.text for at, fact in enumerate(faults[:2]) if not at or fact.weight >= _SERIOUS)


def in_a_row(steps: Iterable[str]) -> str:
    """A plan's sentences, with one that repeats told once and counted."""
    runs = ((step, len([*run])) for step, run in groupby(steps))
    return " ".join(step if count == 1 else f"{step.removesuffix('.')} (×{count})." for step, count in runs)
