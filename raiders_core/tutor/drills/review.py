"""Which rules to review: today's five minutes, and two minutes before a game."""

from collections.abc import Mapping
from typing import NamedTuple

from raiders_core.engine.chance import Chance
from raiders_core.engine.rulebook import Rule
from raiders_core.tutor.course import lessons_of
from raiders_core.tutor.drills.schedule import Posed, pose
from raiders_core.tutor.memory import Mastery
from raiders_core.tutor.subjects import Subject, subject_of, subjects

# At about half a minute a question.
DAILY_QUESTIONS = 10
NIGHT_QUESTIONS = 4
_OWN_AT_NIGHT = 2
REASONS = ("broken", "missed", "fading", "unasked")
"""Why a rule is reviewed, the most pressing first."""


class Due(NamedTuple):
    game: str
    rule: Rule
    reason: str


def _worth_remembering(subject: Subject, mastery: Mapping[str, Mastery]) -> dict[str, Mastery]:
    return {
        rule: mastery.get(subject.key(rule), Mastery())
        for rule in subject.drilled_rules
        if rule not in subject.drilling.looked_up
    }


def _taught(game: str, stars: Mapping[str, int]) -> set[str]:
    """A lesson is done at the end of its core, and what comes after that may not have been read."""
    return {
        rule
        for lesson in lessons_of(game)
        if lesson.is_done(stars)
        for anchor, rules in lesson.passages.items()
        if anchor not in lesson.off_path or all(goal in stars for goal in lesson.goals())
        for rule in rules
    }


def _reason(memory: Mastery, is_taught: bool) -> str | None:
    if memory.level == "new":
        return "unasked" if is_taught else None
    if not memory.is_due:
        return None
    return "broken" if memory.is_broken else "missed" if memory.level == "shaky" else "fading"


def due_rules(mastery: Mapping[str, Mastery], stars: Mapping[str, int]) -> list[Due]:
    """Of every game, the most pressing first. A finished lesson's rules come up even if it asked nothing."""
    found: list[tuple[int, float, Due]] = []
    for subject in subjects():
        taught = _taught(subject.game, stars)
        for rule, memory in _worth_remembering(subject, mastery).items():
            if reason := _reason(memory, rule in taught):
                due = Due(subject.game, subject.rulebook[rule], reason)
                found.append((REASONS.index(reason), memory.recall, due))
    return [due for *_, due in sorted(found, key=lambda each: each[:2])]


def days_to_next(mastery: Mapping[str, Mastery]) -> int | None:
    """Until another rule falls due. None if none is waiting to."""
    memories = (each for subject in subjects() for each in _worth_remembering(subject, mastery).values())
    return min((memory.due_in for memory in memories if memory.due_in > 0), default=None)


def daily(due: list[Due], seed: int) -> list[Posed]:
    """Fresh questions on the most pressing, a game at a time."""
    chance, chosen = Chance(seed), due[:DAILY_QUESTIONS]
    games = list(dict.fromkeys(each.game for each in chosen))
    chosen = sorted(chosen, key=lambda each: games.index(each.game))
    return [pose(each.game, each.rule.id, chance) for each in chosen]


def game_night(game: str, mastery: Mapping[str, Mastery], seed: int) -> list[Posed]:
    """The learner's own weakest rules, and the least remembered of those that tables get wrong."""
    subject, chance = subject_of(game), Chance(seed)
    memories = _worth_remembering(subject, mastery)
    rules = sorted(
        chance.sample(list(memories), len(memories)),
        key=lambda rule: (not memories[rule].is_broken, not memories[rule].is_due, memories[rule].recall),
    )
    own = [rule for rule in rules if memories[rule].is_due][:_OWN_AT_NIGHT]
    traps = [rule for rule in rules if rule in subject.drilling.traps and rule not in own]
    return [pose(game, rule, chance) for rule in [*own, *traps][:NIGHT_QUESTIONS]]
