"""Raiders' opponents, weakest first."""

from raiders_core.bots.levels import SEARCH, STEADY, Level
from raiders_core.wasteland.strategy import beginners
from raiders_core.wasteland.strategy.expert.bot import ExpertBot
from raiders_core.wasteland.strategy.planning_bot import PlanningBot, at_a_glance


def _planning(name: str, lines: int) -> Level:
    return Level(name, lambda *budget: PlanningBot(at_a_glance, lines, *budget))


LADDER = (
    Level.following("novice", beginners.novice),
    Level.following("casual", beginners.casual),
    STEADY,
    _planning("keen", 2),
    _planning("sharp", 12),
    SEARCH,
    Level("expert", ExpertBot, slow=True),
)
