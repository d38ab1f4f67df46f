"""An exercise's view of the game: the moves worth trying, and what chance has in store."""

from collections.abc import Iterator, Sequence

from raiders_core.engine.text import listed
from raiders_core.scrap import ScrapGame
from raiders_core.scrap.moves import Move
from raiders_core.scrap.view import View
from raiders_core.scrap.wording import card_text
from raiders_core.tutor.scrap.measures import measure
from raiders_core.tutor.scrap.messages import say
from raiders_core.tutor.subjects import Aim

_UNMOVED_BY_DISCARDS = ("scrap", "deaths", "holder", "winner", "turn", "furnaces", "walls")


def _caps_own_cards(game: ScrapGame, aims: Sequence[Aim]) -> bool:
    own = (f"{game.seats[0]}.", f"{game.sides[0]}.")
    return any(
        test != "least" and key.startswith(own) and not key.endswith(_UNMOVED_BY_DISCARDS)
        for key, test, _ in aims
    )


def _is_called_for(view: View, move: Move) -> bool:
    """Whether this discard makes room that is lacking."""
    assert view.ask
    if move.zone != "chest":
        return view.ask.kind == "excess" and not move.zone
    clan = view.sides[view.players[view.ask.seat].side]
    return view.ask.kind in ("act", "chest") and len(clan.chest) >= view.cards[clan.base].chest


def _payments(game: ScrapGame, aims: Sequence[Aim]) -> Iterator[str]:
    """Any sum may be paid, so only those are tried that bring a purse to its goal."""
    payees = dict.fromkeys(game.seats[move.seat] for move in game.legal_moves() if move.verb == "pay")
    for key, _, wanted in aims if payees else ():
        if key.endswith((".scrap", ".score")):
            gap = abs(int(wanted) - int(measure(game, key)))
            yield from (move for payee in payees if not game.why_not(move := f"pay {payee} {gap}"))


def whole_moves(game: ScrapGame, aims: Sequence[Aim]) -> list[str]:
    """Nobody throws cards away for nothing, and only the learner makes gifts."""
    view, is_learner = game.view(game.to_move), game.to_move == 0
    skipped = ("pay",) if is_learner else ("pay", "give")
    sheds = is_learner and _caps_own_cards(game, aims)
    moves = [
        str(move)
        for move in view.moves
        if move.verb not in skipped and (move.verb != "discard" or sheds or _is_called_for(view, move))
    ]
    return [*moves, *dict.fromkeys(_payments(game, aims) if is_learner else ())]


def foresight(game: ScrapGame) -> list[str]:
    position, view = game.position(), game.view(None)
    lines = []
    if position["encounters"] and "explore" in game.legal_moves():
        card = view.cards[position["encounters"][0]]
        lines.append(say(f"foresight.{card.kind}", card=card.title, text=card_text(card, cards=view.cards)))
    if dice := position["dice"]:
        lines.append(
            say("foresight.die" if len(dice) == 1 else "foresight.dice", dice=listed(map(str, dice)))
        )
    return lines
