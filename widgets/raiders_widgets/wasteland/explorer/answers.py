"""The atlas, read for two questions: what is one card away, and what beats the gang."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from raiders_core.wasteland.combos.measured import Combo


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


def _saved(broken: tuple[Combo, int]) -> float:
    """The points a game that a counter would take from a combo, at the rate at which it worked."""
    combo, at = broken
    return combo.worth * combo.counters[at].stopped / combo.counters[at].tried


def answers_to(combos: Sequence[Combo]) -> list[Answer]:
    """The rival's card or move that takes most from the gang comes first."""
    breaks: dict[tuple[str, str | None], list[tuple[Combo, int]]] = {}
    for combo in combos:
        for at, counter in enumerate(combo.counters):
            breaks.setdefault((counter.kind, counter.card), []).append((combo, at))
    answers = [Answer(*play, sorted(each, key=_saved, reverse=True)) for play, each in breaks.items()]
    return sorted(answers, key=lambda answer: -sum(map(_saved, answer.breaks)))
