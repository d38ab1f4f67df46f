"""Which forms of question each of Scrap's rules has."""

from raiders_core.engine.chance import Chance
from raiders_core.scrap.course.drills import clans, contests, endings, fights, gear, raids, turns
from raiders_core.scrap.course.drills.case import Case, Form
from raiders_core.tutor.questions import Question

FORMS: dict[str, tuple[Form, ...]] = (
    gear.FORMS | turns.FORMS | fights.FORMS | contests.FORMS | raids.FORMS | clans.FORMS | endings.FORMS
)
TRAPS = (
    "gear.stats",
    "scrap.modifier",
    "death.cost",
    "enemy.fight",
    "contest.roll",
    "raid.again",
    "clan.raid",
    "end.classic",
)
LOOKED_UP = ("setup.deal", "setup.first", "end.custom")


def question(rule: str, chance: Chance) -> Question:
    form = chance.choice(FORMS[rule])
    return form(Case(rule, form.__name__, chance))
