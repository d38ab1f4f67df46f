"""Scores, which can be counted at any moment, and when a game is over."""

from raiders_core.scrap.rules.ending import TURN_LIMIT
from raiders_core.scrap.rules.state import Side, State

REASONS = ("survivor", "scrap", "deck", "turns", "stop", "limit")


def card_points(value: int) -> int:
    """What cards of this total value add to a score."""
    return value // 2


def _score(state: State, side: Side) -> int:
    players = [state.players[seat] for seat in side.seats]
    cards = [*side.chest, *[card for player in players for card in (*player.active, *player.hand)]]
    return side.scrap + card_points(sum([state.cards[card].value for card in cards]))


def scores(state: State) -> dict[str, int]:
    return {side.name: _score(state, side) for side in state.sides}


def purses(state: State) -> dict[str, int]:
    """The part of the scores that onlookers can count."""
    return {side.name: side.scrap for side in state.sides}


def sides_left(state: State) -> list[Side]:
    for player in state.players:
        if player.out:
            return [side for side in state.sides if not all(state.players[seat].out for seat in side.seats)]
    return state.sides


def winners(state: State) -> list[str]:
    left = sides_left(state) or state.sides
    worth = {side.name: side.scrap if state.over == "scrap" else _score(state, side) for side in left}
    return [name for name, sum_ in worth.items() if sum_ == max(worth.values())]


def reason_to_end(state: State) -> str:
    """Why the game is over, now that a turn has ended. Empty if it goes on."""
    ending, left, rounds = state.ending, sides_left(state), state.turns // len(state.players)
    if len(left) < 2:
        return "survivor"
    if ending.scrap is not None and max([side.scrap for side in left]) >= ending.scrap:
        return "scrap"
    if ending.deck and not state.encounters:
        return "deck"
    if ending.turns is not None and rounds >= ending.turns:
        return "turns"
    return "stop" if state.stopping else "limit" if rounds >= TURN_LIMIT else ""
