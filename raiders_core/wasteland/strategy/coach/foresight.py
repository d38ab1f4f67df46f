"""A line played out as far as its seat can foresee it."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from raiders_core.bots.search_lines import Line, Search
from raiders_core.engine.events import Event, Journal
from raiders_core.engine.game import Game
from raiders_core.wasteland import RULES
from raiders_core.wasteland.rules.moves import GO, parse_move
from raiders_core.wasteland.rules.state import Site, State
from raiders_core.wasteland.rules.story import move_text
from raiders_core.wasteland.strategy import lookahead


@dataclass(slots=True)
class Walk:
    state: State
    """Where the moves led in one sampled world. Only its public parts may be told."""
    sites: list[Site]
    """The sites of `state` by their places at the start, those that have since gone included."""
    moves: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    """What is sure to happen."""
    stop: str = "hour"
    """What ends the moves: hour, draw, refill, pick or hidden (any other look at hidden cards)."""
    picker: int | None = None

    def settles(self, topic: Hashable) -> bool:
        """A line cut short has still made up its mind on where its squad goes, and on what it skips."""
        if self.stop == "hour":
            return True
        match topic:
            case "site", int(index):
                marches = (event for event in self.events if event.kind in ("attack", "occupy", "reinforce"))
                return any(self.sites[index].holder != march.seat for march in marches)
            case "sets-off", card:
                return any(event.kind == "decline" and card in event.facts["cards"] for event in self.events)
        return False


def notation(action: tuple[str, ...]) -> str:
    """An action as one move: a squad's steps become a `send`."""
    if len(action) == 1:
        return str(action[0])
    target, *adds, go = map(parse_move, action)
    assert go == GO
    return f"send {target.number}: {' '.join(add.card for add in adds)}"


def walk(search: Search, line: Line) -> Walk:
    state: State = search.origin.copy()
    game = Game(RULES, state, Journal([]))
    result = Walk(state, state.sites[:])
    hour, unturned = lookahead.turn(state), len(state.mercenaries)
    face_up = state.market[:]
    planned = {step.situation: step.action for step in line.steps}
    while lookahead.turn(state) == hour and not game.is_over:
        moves = game.legal_moves()
        if game.to_move != search.seat:
            if len(moves) > 1 or state.turn != search.seat:
                result.stop, result.picker = "pick", game.to_move
                break
            move = str(moves[0])
        elif len(state.mercenaries) != unturned and lookahead.is_choosing_a_hire(state):
            result.stop = "refill"
            break
        elif action := planned.pop(lookahead.situation(state, search.seat), None):
            move = notation(action)
        else:
            # The line was found in a world whose hidden cards fell otherwise.
            result.stop = "hidden"
            break
        result.moves.append(move)
        result.steps.append(move_text(game.view(search.seat), move))
        seen = len(game.log)
        game.play(move)
        for event in game.log[seen:]:
            if event.kind == "hire" or event.facts.get("start") == "market":
                if event.facts["card"] not in face_up:
                    result.stop = "refill"
                    return result
                face_up.remove(event.facts["card"])
            elif event.reveals and event.kind not in ("draw", "refresh"):
                # Such an event may name a card that only this sampled world has there.
                result.stop = "hidden"
                return result
            result.events.append(event)
            if event.kind in ("draw", "refresh"):
                result.stop = "draw" if event.kind == "draw" else "hour"
                return result
    return result
