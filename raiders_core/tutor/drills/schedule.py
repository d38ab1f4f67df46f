"""Which rules to ask about: the next drill, and an exam."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from zlib import crc32

from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import BadInput
from raiders_core.games import FIRST
from raiders_core.text.catalogue import quoted, say, suggestion
from raiders_core.tutor.memory import Mastery
from raiders_core.tutor.questions import Question
from raiders_core.tutor.subjects import subject_of

PASS_MARK = 0.8

# A level is drawn first and a rule second, so that one shaky rule isn't lost among forty new ones.
_LEVEL_WEIGHTS = {"shaky": 16, "fading": 12, "new": 8, "learning": 4, "mastered": 1}
_TRAP_WEIGHT = 3
_TRIES_AT_FRESHNESS = 8
_EXAM_SEEDS = 1 << 53


def question(rule: str, seed: int, game: str = FIRST) -> Question:
    """The same question for the same seed."""
    subject = subject_of(game)
    if rule not in subject.drilled_rules:
        raise BadInput(
            say("drill.no-drill", rule=quoted(rule)) + suggestion(str(rule), subject.drilled_rules)
        )
    # The rule is mixed in so that one seed doesn't lay the same table for every rule.
    return subject.drilling.question(rule, Chance(seed << 32 | crc32(rule.encode())))


class Posed(NamedTuple):
    """A question, in a form that can be kept and that is the same in every language."""

    game: str
    rule: str
    seed: int

    def question(self) -> Question:
        return question(self.rule, self.seed, self.game)


def pose(game: str, rule: str, chance: Chance, unlike: Iterable[Posed] = ()) -> Posed:
    """A question worded unlike those others, or failing that, one on another table."""
    others = [each.question() for each in unlike if each.rule == rule]
    tries: list[tuple[bool, Posed]] = []
    for _ in range(_TRIES_AT_FRESHNESS):
        posed = Posed(game, rule, chance.below(_EXAM_SEEDS))
        if not others:
            return posed
        asked = posed.question()
        tables = [each.position for each in others if each.prompt == asked.prompt]
        if not tables:
            return posed
        tries.append((asked.position in tables, posed))
    return min(tries)[1]


def next_rule(
    mastery: Mapping[str, Mastery],
    seed: int,
    *,
    among: Iterable[str] | None = None,
    last: str | None = None,
    game: str = FIRST,
) -> str:
    """Shaky rules come up most, then fading and new ones. `last` repeats only if it must."""
    subject = subject_of(game)
    wanted = set(subject.drilled_rules if among is None else among)
    rules = [rule for rule in subject.drilled_rules if rule in wanted]
    if not rules:
        raise BadInput(say("drill.no-rules"))
    by_level: dict[str, list[str]] = {}
    for rule in [rule for rule in rules if rule != last] or rules:
        tickets = [rule] * (_TRAP_WEIGHT if rule in subject.drilling.traps else 1)
        by_level.setdefault(mastery.get(subject.key(rule), Mastery()).level, []).extend(tickets)
    chance = Chance(seed)
    level = chance.choice([level for level in by_level for _ in range(_LEVEL_WEIGHTS[level])])
    return chance.choice(by_level[level])


def exam(seed: int, count: int = 20, game: str = FIRST, among: Iterable[str] | None = None) -> list[Question]:
    """Questions on distinct rules, in the rulebook's order: the traps, and a share of every section.

    Rules that players look up, such as what is in the box, are asked only when no others are left.
    """
    chance, subject = Chance(seed), subject_of(game)
    rulebook, drilling = subject.rulebook, subject.drilling
    wanted = set(subject.drilled_rules if among is None else among)
    rules = [rule for rule in subject.drilled_rules if rule in wanted]
    of_play = [rule for rule in rules if rule not in drilling.looked_up]
    sizes = Counter(rulebook[rule].section for rule in of_play)
    chosen = chance.sample([rule for rule in of_play if rule in drilling.traps], max(count, 0))
    others = chance.sample([rule for rule in of_play if rule not in drilling.traps], len(rules))
    while others and len(chosen) < count:
        asked = Counter(rulebook[rule].section for rule in chosen)
        shares = [asked[rulebook[rule].section] / sizes[rulebook[rule].section] for rule in others]
        chosen.append(others.pop(shares.index(min(shares))))
    chosen += chance.sample([rule for rule in rules if rule not in of_play], max(count - len(chosen), 0))
    return [question(rule, chance.below(_EXAM_SEEDS), game) for rule in rules if rule in chosen]
