"""Which rules to ask about: the next drill, and an exam."""

from collections import Counter
from collections.abc import Iterable, Mapping

from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import BadInput
from raiders_core.tutor.drills.forms import RULES, question
from raiders_core.tutor.drills.messages import say
from raiders_core.tutor.progress import Mastery
from raiders_core.tutor.questions import Question
from raiders_core.wasteland import RULEBOOK

PASS_MARK = 0.8
TRAPS = (
    "capture.onslaught",
    "capture.retreat",
    "capture.fanatics",
    "capture.colour",
    "capture.reinforce",
    "refresh.hand",
    "control.trophy",
    "score.total",
)
"""The rules that real tables most often get wrong."""

# A level is drawn first and a rule second, so that one shaky rule isn't lost among forty new ones.
_LEVEL_WEIGHTS = {"shaky": 16, "new": 8, "learning": 4, "mastered": 1}
_TRAP_WEIGHT = 3
_EXAM_SEEDS = 1 << 53


def next_rule(
    mastery: Mapping[str, Mastery], seed: int, *, among: Iterable[str] = RULES, last: str | None = None
) -> str:
    """Shaky rules come up most, then new ones, and mastered ones rarely. `last` repeats only if it must."""
    wanted = set(among)
    rules = [rule for rule in RULES if rule in wanted]
    if not rules:
        raise BadInput(say("no-rules"))
    by_level: dict[str, list[str]] = {}
    for rule in [rule for rule in rules if rule != last] or rules:
        tickets = [rule] * (_TRAP_WEIGHT if rule in TRAPS else 1)
        by_level.setdefault(mastery.get(rule, Mastery()).level, []).extend(tickets)
    chance = Chance(seed)
    level = chance.choice([level for level in by_level for _ in range(_LEVEL_WEIGHTS[level])])
    return chance.choice(by_level[level])


def exam(seed: int, count: int = 20) -> list[Question]:
    """Questions on distinct rules, in the rulebook's order: the traps, and a share of every section."""
    chance = Chance(seed)
    sizes = Counter(RULEBOOK[rule].section for rule in RULES)
    chosen = chance.sample(TRAPS, max(count, 0))
    others = chance.sample([rule for rule in RULES if rule not in TRAPS], len(RULES))
    while others and len(chosen) < count:
        asked = Counter(RULEBOOK[rule].section for rule in chosen)
        shares = [asked[RULEBOOK[rule].section] / sizes[RULEBOOK[rule].section] for rule in others]
        chosen.append(others.pop(shares.index(min(shares))))
    return [question(rule, chance.below(_EXAM_SEEDS)) for rule in RULES if rule in chosen]
