"""Passing by default: which questions the table answers for a player, so that windows are no chore."""

from raiders_core.scrap import ScrapGame
from raiders_core.scrap.rules.moves import PASS, STOP
from raiders_core.scrap.rules.view import Ask, View
from raiders_core.scrap.strategy.reactions import matters
from raiders_widgets.screens.table.match import Match


def minutes_left(match: Match, view: View) -> int | None:
    if view.ending.minutes is None or match.is_trial:
        return None
    return max(0, view.ending.minutes - match.notes.seconds // 60)


def _wants_asking(match: Match, view: View, ask: Ask) -> bool:
    level = match.notes.asking[ask.seat]
    if ask.reaction and level == "never":
        return False
    if view.seat is not None and view.moves == (PASS,):
        return False
    return level == "always" or (not view.only_pass and matters(view, ask))


def default_move(game: ScrapGame) -> str | None:
    ask = game.view(None).ask
    return PASS if ask and ask.reaction else None


def unasked(match: Match) -> str | None:
    game, seat = match.game, match.game.to_move
    # Where people keep secrets, only what all of them see may decide who is asked.
    view: View = game.view(None if match.is_shared and seat in match.people else seat)
    assert view.ask
    if match.is_trial:
        return PASS if view.only_pass else None
    if minutes_left(match, view) == 0 and not view.stopping:
        return STOP
    if view.ask.seat in match.people:
        return None if _wants_asking(match, view, view.ask) else PASS
    # A pause for thought in a window would tell that the bot holds a card for it.
    is_window = view.ask.reaction or view.ask.kind == "blast"
    return game.rules.heuristic(view) if is_window and match.is_slow(view.ask.seat) else None
