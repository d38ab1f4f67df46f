"""The atlas, read for two questions: what is one card away, and what beats the gang."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from raiders_core.wasteland.combos.measured import Combo, Counter


class Wanted(NamedTuple):
    card: str
    combos: list[Combo]
    """Those that lack only this card."""


class Answer(NamedTuple):
    kind: str
    card: str | None
    breaks: list[tuple[Combo, int]]
    """Each combo, and which of its counters this is."""


def name_of(combo: Combo) -> str:
    """For actions. Unlike its rank, it stays the same as more games are measured."""
    return "+".join(combo.cards)


def complete(combos: Sequence[Combo], held: Collection[str]) -> list[Combo]:
    return [combo for combo in combos if all(card in held for card in combo.cards)]


def one_away(combos: Sequence[Combo], held: Collection[str]) -> list[Wanted]:
    """The card that would complete most, in points a game, comes first."""
    wanted: dict[str, Wanted] = {}
    for combo in combos:
        if len(missing := [card for card in combo.cards if card not in held]) == 1:
            wanted.setdefault(missing[0], Wanted(missing[0], [])).combos.append(combo)
    return sorted(wanted.values(), key=lambda each: -sum(combo.worth for combo in each.combos))


def _sort_of(counter: Counter) -> tuple[str, str | None]:
    return counter.kind, counter.card


def answers_to(combos: Sequence[Combo]) -> list[Answer]:
    """The rival's card or move that breaks most, in points a game, comes first."""
    answers: dict[tuple[str, str | None], Answer] = {}
    for combo in combos:
        for at, counter in enumerate(combo.counters):
            answers.setdefault(_sort_of(counter), Answer(*_sort_of(counter), [])).breaks.append((combo, at))
    return sorted(answers.values(), key=lambda each: -sum(combo.worth for combo, _ in each.breaks))
