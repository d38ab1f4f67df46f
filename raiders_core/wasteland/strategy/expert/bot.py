"""The top level, which picks its method by the size of the table."""

from raiders_core.bots.search import SearchBot
from raiders_core.engine.rules import View as AnyView
from raiders_core.wasteland.rules.view import View
from raiders_core.wasteland.strategy.expert.thought import with_replies
from raiders_core.wasteland.strategy.planning_bot import PlanningBot

_LINES = 800
_MOST_PLAYERS = 3
"""The value is learned with two. With four it won less than a fair share against `search`."""


class ExpertBot:
    def __init__(self, seed: int, playouts: int | None, seconds: float | None) -> None:
        self._planning = PlanningBot(with_replies, _LINES, seed, playouts, seconds)
        self._search = SearchBot(seed, playouts, seconds)

    def choose(self, view: AnyView) -> str:
        assert isinstance(view, View)
        return (self._planning if len(view.players) <= _MOST_PLAYERS else self._search).choose(view)
