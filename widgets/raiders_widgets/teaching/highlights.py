"""The best chain or turn of a finished game, as moves to replay."""

from itertools import pairwise
from typing import NamedTuple

from raiders_core.classes.tables import AnyGame
from raiders_core.engine.rules import Position
from raiders_widgets.screens.games import screens_of


class Highlight(NamedTuple):
    seat: int
    cards: list[str]
    """Ids, each fired by the one before."""
    position: Position
    moves: list[str]
    gain: int = 0
    """A turn's, which has no `cards`."""

    @property
    def kind(self) -> str:
        return "chain" if self.cards else "turn"


def highlight_kind(game: str) -> str:
    return "chain" if screens_of(game).chain_lengths else "turn"


def highlight_of(game: AnyGame) -> Highlight | None:
    return best_chain(game) if highlight_kind(game.rules.name) == "chain" else best_turn(game)


def best_turn(game: AnyGame) -> Highlight | None:
    """The one that added most to its player's score, and of those the latest."""
    decisions, past = game.decisions, game.copy()
    turns = {0: decisions[0].seat if decisions else 0} | {
        sum(each.log_start <= at for each in decisions): event.seat
        for at, event in enumerate(game.log)
        if event.kind == "turn"
    }
    best = None
    for end, start in pairwise([len(decisions), *reversed(turns)]):
        after, seat = past.scores(), turns[start]
        assert seat is not None
        for _ in decisions[start:end]:
            past.undo()
        gain = after[game.sides[seat]] - past.scores()[game.sides[seat]]
        if gain > (best.gain if best else 0):
            best = Highlight(seat, [], past.position(), [each.move for each in decisions[start:end]], gain)
    return best


def best_chain(game: AnyGame) -> Highlight | None:
    """The longest, and of those the latest. A lone ability is no chain."""
    log, decisions = game.log, game.decisions
    runs: dict[int | None, list[int]] = {}
    for at, event in enumerate(log):
        if event.kind == "ability":
            runs[at] = [*runs.get(event.cause, ()), at]
    best = max(reversed(runs.values()), key=len, default=[])
    if len(best) < 2:
        return None
    begins = log[best[0]].cause or best[0]
    ends = max(at for at, event in enumerate(log) if at == best[-1] or event.cause in best)
    first, last = (sum(each.log_start <= at for each in decisions) - 1 for at in (begins, ends))
    before = game.copy()
    for _ in decisions[first:]:
        before.undo()
    cards = [log[at].facts["card"] for at in best]
    moves = [each.move for each in decisions[first : last + 1]]
    return Highlight(decisions[first].seat, cards, before.position(), moves)
