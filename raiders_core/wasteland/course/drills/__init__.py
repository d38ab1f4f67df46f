"""Which forms of question each rule has."""

from raiders_core.engine.chance import Chance
from raiders_core.tutor.questions import Question
from raiders_core.wasteland.course.drills import abilities, attacks, days, hour_end, hour_start, setting_up
from raiders_core.wasteland.course.drills.case import Case, Form

FORMS: dict[str, tuple[Form, ...]] = (
    setting_up.FORMS | hour_start.FORMS | attacks.FORMS | hour_end.FORMS | abilities.FORMS | days.FORMS
)
TRAPS = (
    "capture.onslaught",
    "capture.retreat",
    "capture.fanatics",
    "capture.colour",
    "capture.reinforce",
    "refresh.hand",
    "control.trophy",
    "ability.chain",
    "ability.owner-chooses",
    "score.total",
)
LOOKED_UP = (
    "box.contents",
    "box.gang",
    "box.sites",
    "box.supply",
    "setup.decks",
    "setup.first-game",
    "setup.first-player",
    "setup.handicap",
)


def question(rule: str, chance: Chance) -> Question:
    form = chance.choice(FORMS[rule])
    return form(Case(rule, form.__name__, chance))
