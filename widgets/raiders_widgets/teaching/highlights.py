"""The best chain of a finished game, as moves to replay."""

from typing import NamedTuple

from raiders_core.classes.tables import AnyGame
from raiders_core.engine.rules import Position


class Highlight(NamedTuple):
    seat: int
    cards: list[str]
    """Ids, each fired by the one before."""
    position: Position
    moves: list[str]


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
