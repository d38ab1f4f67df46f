"""Raiders' opponents, weakest first."""

from raiders_core.bots.levels import SEARCH, STEADY, Level
from raiders_core.wasteland.strategy import beginners
from raiders_core.wasteland.strategy.expert.thought import with_replies
from raiders_core.wasteland.strategy.planning_bot import PlanningBot, Thought, at_a_glance


def _planning(name: str, thought: Thought, lines: int, *, slow: bool = False) -> Level:
    return Level(name, lambda *budget: PlanningBot(thought, lines, *budget), slow)


LADDER = (
    Level.following("novice", beginners.novice),
    Level.following("casual", beginners.casual),
    STEADY,
    _planning("keen", at_a_glance, 2),
    _planning("sharp", at_a_glance, 12),
    SEARCH,
    _planning("expert", with_replies, 800, slow=True),
)
