"""A line played out as far as its seat can foresee it: to a roll, a draw or another player's decision."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from raiders_core.bots.search_lines import Line, Search
from raiders_core.engine.events import SILENT
from raiders_core.scrap import RULES
from raiders_core.scrap.rules.moves import Move, parse_move
from raiders_core.scrap.rules.story import move_text
from raiders_core.scrap.rules.view import View


class Made(NamedTuple):
    view: View
    """Before the move. Nothing has been revealed since the plan began, so it holds no imagined card."""
    move: Move


@dataclass(slots=True)
class Walk:
    made: list[Made] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)

    def settles(self, topic: Hashable) -> bool:
        """Gear is settled and cards are chosen before the dice, so a plan never leaves those for later."""
        return True


def step_text(view: View, move: str) -> str:
    return f"{move_text(view, move)}."


def walk(search: Search, line: Line) -> Walk:
    result, state = Walk(), search.origin.copy()
    hooks, start = search.hooks, search.hooks.unseen(search.origin, search.seat)
    for step in line.steps:
        if RULES.to_move(state) != search.seat or hooks.unseen(state, search.seat) != start:
            break
        for move in map(parse_move, step.action):
            view = RULES.view(state, search.seat, RULES.legal_moves(state))
            result.made.append(Made(view, move))
            result.steps.append(step_text(view, move))
            result.moves.append(str(move))
            RULES.apply(state, move, SILENT)
    while len(result.made) > 1 and result.made[-1].view.only_pass and result.moves[-1] == "pass":
        del result.made[-1], result.steps[-1], result.moves[-1]
    return result
