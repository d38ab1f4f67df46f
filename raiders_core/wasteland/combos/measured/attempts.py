"""A bounded search for a way to bring a combo off from a given table."""

from collections.abc import Sequence

from raiders_core.engine.chance import Chance
from raiders_core.wasteland.combos.measured.hours import Hour, Policy, play_hour, send
from raiders_core.wasteland.combos.measured.paths import Path, Reader
from raiders_core.wasteland.rules import capture, decisions
from raiders_core.wasteland.rules.moves import PASS, Move
from raiders_core.wasteland.rules.state import State
from raiders_core.wasteland.strategy.heuristic import choose_in


def _squad(state: State, legal: Sequence[Move], cards: Sequence[str], chance: Chance) -> Move:
    """Everybody, or the combo's cards and some others."""
    site = chance.choice([move.site for move in legal if move != PASS])
    ready = capture.candidates(state, site)
    some = [card for card in ready if chance.below(6) < (5 if card in cards else 3)]
    if chance.below(3) and not capture.squad_objection(state, site, some):
        return send(site, some)
    wanted = [card for card in dict.fromkeys(cards) if card in ready]
    led = capture.strongest(state, wanted, site)
    return send(
        site, capture.strongest(state, (), site) if capture.squad_objection(state, site, led) else led
    )


def _trying(model: Sequence[Move], cards: Sequence[str], chance: Chance, straying: int) -> Policy:
    """Follows the `model` where it can, but for `straying` choices in ten, and else favours the cards."""
    left = list(model)

    def choose(state: State, legal: Sequence[Move]) -> Move:
        seat = decisions.to_move(state)
        if seat is not None and seat != state.turn:
            return choose_in(state, seat, legal)
        is_march = legal[0].verb == "target"
        if chance.below(10) >= straying:
            for move in left:
                if (is_march and move.verb == "send" and not decisions.refusal(state, move)) or (
                    move in legal and (move != PASS or move is left[0])
                ):
                    left.remove(move)
                    return move
        if is_march:
            return _squad(state, legal, cards, chance)
        named = [move for move in legal if move.card in cards]
        if named and chance.below(4):
            return chance.choice(named)
        return chance.choice([move for move in legal if move != PASS] or legal)

    return choose


class Attempts:
    """At a path that a real hour, the `model`, completed. They know how the decks lie."""

    def __init__(self, reader: Reader, path: Path, before: Hour | None, model: Hour) -> None:
        self._reader, self._path, self._before, self._model = reader, path, before, model

    def comes_off(self, hour: Hour) -> bool:
        cards = self._path[::2]
        if all(act.card != cards[-1] for act in hour.acts):
            return False
        return self._path in self._reader.passage(self._before, hour).paths(cards)

    def success(self, start: State, tries: int) -> Hour | None:
        chance = Chance()
        for number in range(tries):
            policy = _trying(self._model.moves, self._path[::2], chance, (0, 2, 5, 10)[number % 4])
            if self.comes_off(hour := play_hour(start, policy)):
                return hour
        return None
