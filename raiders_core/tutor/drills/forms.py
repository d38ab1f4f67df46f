"""Which forms of question each rule has."""

from zlib import crc32

from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import BadInput
from raiders_core.engine.text import quoted, suggestion
from raiders_core.tutor.drills import abilities, attacks, days, hour_end, hour_start, setting_up
from raiders_core.tutor.drills.case import Case, Form
from raiders_core.tutor.drills.messages import say
from raiders_core.tutor.questions import Question
from raiders_core.wasteland import RULEBOOK

FORMS: dict[str, tuple[Form, ...]] = (
    setting_up.FORMS | hour_start.FORMS | attacks.FORMS | hour_end.FORMS | abilities.FORMS | days.FORMS
)
RULES: tuple[str, ...] = tuple(rule.id for rule in RULEBOOK.values() if rule.standing != "ruling")


def question(rule: str, seed: int) -> Question:
    """The same question for the same seed."""
    if rule not in RULES:
        raise BadInput(say("no-drill", rule=quoted(rule)) + suggestion(str(rule), RULES))
    # The rule is mixed in so that one seed doesn't seat the same gangs for every rule.
    chance = Chance(seed << 32 | crc32(rule.encode()))
    form = chance.choice(FORMS[rule])
    return form(Case(rule, form.__name__, chance))
