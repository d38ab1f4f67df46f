"""Which moves a click on a card stands for."""

from typing import NamedTuple

from raiders_core.scrap.cards import BUILDINGS, MEDICINES, SLOTS, TRAPS
from raiders_core.scrap.rules.moves import Move
from raiders_core.scrap.rules.state import SEATS
from raiders_core.scrap.rules.turn.stats import loadout
from raiders_core.scrap.rules.view import View
from raiders_widgets.scrap.messages import say

_CHORES = ("store", "discard")
_CALLED_FOR = {"excess": _CHORES, "chest": ("store",)}
_TEMPTING = {"act": ("explosive", *BUILDINGS), "react": (*SLOTS, *TRAPS), "kit": MEDICINES}


class Spot(NamedTuple):
    zone: str
    """`hand`, `active` or `chest`."""
    card: str


def spot_of(move: Move) -> Spot:
    zone = {"stow": "active", "take": "chest"}.get(move.verb, move.zone)
    return Spot(zone if zone in ("active", "chest") else "hand", move.card)


def chores(view: View) -> list[str]:
    """Verbs that would light nearly every card all the time, so that each waits behind a button."""
    called_for = _CALLED_FOR.get(view.ask.kind, ()) if view.ask else ()
    verbs = {move.verb for move in view.moves}
    # A replay's view holds just the coming move.
    return [verb for verb in _CHORES if verb in verbs and verb not in called_for and len(view.moves) > 1]


def card_moves(view: View, chore: str = "") -> dict[Spot, list[Move]]:
    waiting, found = chores(view), dict[Spot, list[Move]]()
    for move in view.moves:
        if move.card and (move.verb == chore if chore else move.verb not in waiting):
            found.setdefault(spot_of(move), []).append(move)
    return found


def needs_menu(moves: list[Move]) -> bool:
    """A move that names a target is never played by a click on its card alone."""
    return len(moves) > 1 or moves[0].seat >= 0 or bool(moves[0].on)


def attempt(view: View, spot: Spot, chore: str = "") -> str:
    """What someone who clicks an unlit card is most likely trying. Its refusal is the explanation."""
    assert view.ask
    step, kind = view.ask.kind, view.cards[spot.card].kind
    if spot.zone == "chest":
        return f"take {spot.card}"
    if spot.zone == "active":
        return f"{'discard active' if chore == 'discard' else 'stow'} {spot.card}"
    if chore or step == "chest":
        return f"{chore or 'store'} {spot.card}"
    if step == "recycle" or kind == "junk":
        return f"recycle {spot.card}"
    if kind == "explosive" and step == "act":
        side = view.players[view.turn].side
        rival = next((at for at, each in enumerate(view.players) if each.side != side and not each.out), 0)
        return f"raid {SEATS[rival]} {spot.card}"
    return f"{'equip' if kind in SLOTS else 'build' if kind in BUILDINGS else 'play'} {spot.card}"


def is_tempting(view: View, move: Move) -> bool:
    """Whether an unlit card seems an answer to the decision at hand. Any other is tapped to be read."""
    assert view.ask
    is_own_turn = view.ask.seat == view.turn
    kinds = _TEMPTING.get(view.ask.kind, ()) if is_own_turn and spot_of(move).zone == "hand" else ()
    return move.card in view.cards and view.cards[move.card].kind in kinds


def _power_with(view: View, seat: int, card: str) -> int:
    player, cards = view.players[seat], view.cards
    gear = {"weapon": player.weapon, "armour": player.armour, cards[card].kind: card}
    return loadout(cards[player.character], *map(cards.get, gear.values())).power


def caption(view: View, moves: list[Move], previews: bool) -> str:
    """What a click on a lit card does."""
    move = moves[0]
    if needs_menu(moves):
        return say(f"do.{move.verb if move.verb in ('raid', 'give', 'play', 'build') else 'choose'}") + "…"
    if move.verb == "equip" and previews and view.seat is not None:
        before = view.players[view.seat].stats.power
        return say("do.equip-for", before=before, after=_power_with(view, view.seat, move.card))
    return say(f"do.{move.verb}", value=view.cards[move.card].value)
