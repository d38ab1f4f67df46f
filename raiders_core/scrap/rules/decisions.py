"""The legal moves: the candidates of the question at hand that no rule refuses.

Discards, sales, shares and changes of gear are listed only where allowed, which spares most of the checks.
"""

from collections.abc import Callable
from functools import lru_cache

from raiders_core.scrap.cards import BUILDINGS, MEDICINES, SLOTS
from raiders_core.scrap.rules.moves import BRIBE, JOIN, PASS, Move, parse_move
from raiders_core.scrap.rules.objections import refusal
from raiders_core.scrap.rules.state import ENEMY, SEATS, Pile, State
from raiders_core.scrap.rules.turn import raids, tally, windows

PAYMENTS = (100, 10, 1)
"""The sums that are listed. Any other is accepted too, and stands for several of these."""

_PLAYABLE = {
    "kit": ("kit",),
    "bunker": ("bunker",),
    "blast": ("explosive",),
    "ally": ("antiraid", "launcher"),
    "react": ("trap", "turret"),
}


_EXPLORE, _LOOT = parse_move("explore"), parse_move("loot")
_BOOSTS = (*MEDICINES, "enemy")

Moves = tuple[Move, ...]


@lru_cache(maxsize=4096)
def _each(verb: str, pile: Pile) -> Moves:
    """That move with each different card."""
    return tuple([parse_move(f"{verb} {card}") for card in dict.fromkeys(pile)])


def _allowed(state: State, candidates: list[str]) -> Moves:
    if not candidates:
        return ()
    return tuple([move for move in map(parse_move, dict.fromkeys(candidates)) if not refusal(state, move)])


def _held(state: State, seat: int, kinds: tuple[str, ...]) -> list[str]:
    cards = state.cards
    return [card for card in state.players[seat].hand if cards[card].kind in kinds]


def _targets_at(state: State, seat: int) -> list[str]:
    return ["", *[f" on {furnace.card}" for furnace in state.side_of(seat).furnaces]]


def _gear_changes(state: State, seat: int) -> Moves:
    player, cards, changed = state.players[seat], state.cards, state.changed
    weapon, armour = player.weapon, player.armour
    moves: Moves = ()
    for card in player.hand:
        if (kind := cards[card].kind) in SLOTS and kind not in changed and weapon != card != armour:
            move = parse_move("equip " + card)
            moves += () if move in moves else (move,)
    if weapon and "weapon" not in changed:
        moves += (parse_move("stow " + weapon),)
    if armour and "armour" not in changed:
        moves += (parse_move("stow " + armour),)
    return moves


@lru_cache(maxsize=4096)
def _discards(hand: Pile, weapon: str, armour: str) -> Moves:
    return _each("discard", hand) + _each("discard active", tuple(filter(None, (weapon, armour))))


def _chest_moves(state: State, seat: int) -> list[str]:
    if not state.clans:
        return []
    stores = [f"store {card}" for card in state.players[seat].hand]
    return stores + [f"take {card}" for card in state.side_of(seat).chest]


def _act(state: State, step: str, seat: int) -> Moves:
    candidates = []
    if state.contests and state.contest_of(seat) is not None:
        usual = _LOOT
    else:
        usual = _EXPLORE
        for card in state.players[seat].hand:
            if state.cards[card].kind == "explosive":
                for other in state.round_from(seat)[1:]:
                    if not state.side_of(other).shielded:
                        candidates += [f"raid {SEATS[other]} {card}{on}" for on in _targets_at(state, other)]
        for contest in state.contests:
            candidates.append(f"challenge {SEATS[contest.occupants[0]]}")
        for card in _held(state, seat, BUILDINGS) if state.clans else ():
            candidates += f"build {card}", f"build {card} outside"
    moves = (usual, *_allowed(state, candidates)) if candidates else (usual,)
    moves += _gear_changes(state, seat)
    return moves + _allowed(state, _chest_moves(state, seat)) if state.clans else moves


def _kill(state: State, step: str, seat: int) -> Moves:
    assert state.fight
    return _allowed(state, [f"kill {SEATS[victim]}" for victim in tally.victims(state, state.fight, seat)])


def _recycle(state: State, step: str, seat: int) -> Moves:
    player, cards = state.players[seat], state.cards
    held = [move for move in _each("recycle", player.hand) if cards[move.card].kind != "enemy"]
    return (PASS, *held, *_each("recycle active", player.active))


def _share(state: State, step: str, seat: int) -> Moves:
    moves, scrap = [], state.side_of(seat).scrap
    for other in raids.took_part(state):
        if not state.are_mates(seat, other):
            moves += [f"pay {SEATS[other]} {amount}" for amount in PAYMENTS if amount <= scrap]
        if other != seat:
            moves += [f"give {SEATS[other]} {card}" for card in state.players[seat].hand]
    return (PASS, *map(parse_move, dict.fromkeys(moves)))


def _play(state: State, step: str, seat: int) -> Moves:
    candidates = []
    for card in _held(state, seat, _BOOSTS) if step in ("boost", "react") else ():
        for target in windows.targets(state):
            if state.cards[card].kind == "enemy" or (target != ENEMY and state.are_mates(seat, target)):
                on = "" if target == seat else " on enemy" if target == ENEMY else f" on {SEATS[target]}"
                candidates.append(f"play {card}{on}")
    if step != "boost" and (step != "react" or state.raided is not None):
        ons = _targets_at(state, raids.defender(state)) if step == "blast" else ("",)
        candidates += [f"play {card}{on}" for card in _held(state, seat, _PLAYABLE[step]) for on in ons]
    return (PASS, *_allowed(state, candidates))


_ANSWERS: dict[str, Callable[[State, str, int], Moves]] = {
    "act": _act,
    "kill": _kill,
    "recycle": _recycle,
    "share": _share,
    "join": lambda state, step, seat: (PASS,) if refusal(state, JOIN) else (PASS, JOIN),
    "bribe": lambda state, step, seat: (PASS,) if refusal(state, BRIBE) else (PASS, BRIBE),
    "regear": lambda state, step, seat: (PASS, *_gear_changes(state, seat)),
    "chest": lambda state, step, seat: (PASS, *_allowed(state, _chest_moves(state, seat))),
    "excess": lambda state, step, seat: _allowed(state, _chest_moves(state, seat)),
    **dict.fromkeys(("boost", *_PLAYABLE), _play),
}


def legal_moves(state: State, *, idle_discards: bool = True) -> Moves:
    """`idle_discards=False` leaves out the discards that nothing calls for, which a search never wants."""
    if not state.stack:
        return ()
    step, seats = state.stack[-1]
    moves = _ANSWERS[step](state, step, seats[0])
    if idle_discards or step == "excess":
        player = state.players[seats[0]]
        if not state.fight:
            moves += _discards(player.hand, player.weapon, player.armour)
        if state.clans:
            moves += _each("discard chest", state.sides[player.side].chest)
    return moves
