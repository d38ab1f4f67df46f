"""Playing a legal move, and working through the stack to the next question."""

from collections.abc import Callable

from raiders_core.engine.events import SILENT, Journal
from raiders_core.scrap.cards import TRAPS
from raiders_core.scrap.rules import board
from raiders_core.scrap.rules.moves import Move
from raiders_core.scrap.rules.questions import QUESTIONS
from raiders_core.scrap.rules.state import SEATS, Furnace, Seats, State, Task, task
from raiders_core.scrap.rules.turn import contests, encounters, fights, raids, start_and_end, tally

_AFTER_FIGHT = {
    "enemy": encounters.finish_enemy,
    "contest": contests.finish_clash,
    "challenge": contests.finish_duel,
    "raid": raids.finish,
}


def _compare(state: State, work: Task, log: Journal) -> None:
    assert state.fight
    if (winner := fights.compare(state, log)) is not None:
        _AFTER_FIGHT[state.fight.kind](state, winner, log)


STEPS: dict[str, Callable[[State, Task, Journal], None]] = {
    "enter": encounters.enter,
    "perish": encounters.perish,
    "invite": contests.invite,
    "race": contests.race,
    "clash": contests.clash,
    "occupy": contests.occupy,
    "duel": contests.duel,
    "breach": raids.breach,
    "retreat": raids.retreat,
    "storm": raids.storm,
    "compare": _compare,
    "end": start_and_end.end,
}
"""The work that needs no decision."""


def _next_seat(state: State, passed: int = 1) -> None:
    step, seats = state.stack[-1]
    if len(seats) > passed:
        state.stack[-1] = task(step, seats[passed:])
    else:
        state.stack.pop()
    if step == "regear":
        state.changed = ()


def _find_asked(state: State, step: str, seats: Seats) -> bool:
    """Pass over those who are spared the question. False if all are."""
    is_asked, spared = QUESTIONS[step].is_asked, 0
    for seat in seats:
        if is_asked(state, seat):
            break
        spared += 1
    if spared:
        _next_seat(state, spared)
    return spared < len(seats)


def carry_on(state: State, log: Journal) -> None:
    players, limit = state.players, state.hand_limit
    while stack := state.stack:
        step, seats = stack[-1]
        # Whoever is over the limit discards first. A recycler comes before that, and a fight is never broken.
        if state.fight is None and step != "excess" and step != "recycle":
            for player in players:
                if len(player.hand) > limit:
                    stack.append(task("excess", ([each is player for each in players].index(True),)))
                    return
        if step == "act":
            return
        if step in STEPS:
            STEPS[step](state, stack.pop(), log)
        elif not seats:
            stack.pop()
        elif step == "kill" and state.fight:
            victims = tally.victims(state, state.fight, seats[0])
            if len(victims) > 1:
                return
            for victim in victims:
                fights.slay(state, seats[0], victim, log)
            _next_seat(state)
        elif _find_asked(state, step, seats):
            return


def _act(state: State, move: Move, log: Journal) -> None:
    """Spend the turn."""
    seat, side = state.turn, state.side_of(state.turn)
    state.stack.pop()
    if state.clans and not state.exchanged:
        state.push(task("chest", (seat,)))
    if move.verb == "explore":
        encounters.explore(state, log)
    elif move.verb == "loot":
        contests.loot(state, log)
    elif move.verb == "challenge":
        contests.challenge(state, move.seat, log)
    elif move.verb == "raid":
        raids.begin(state, move.seat, move.card, move.on, log)
    else:
        board.remove(state, seat, move.card)
        if state.cards[move.card].kind == "wall":
            side.wall = move.card
        else:
            side.furnaces = tuple(sorted((*side.furnaces, Furnace(move.card, bool(move.zone)))))
        log.note("build", seat, reveals=True, card=move.card, outside=bool(move.zone))


def _play_card(state: State, step: str, seat: int, move: Move, log: Journal) -> None:
    if step == "kit":
        encounters.use_kit(state, seat, move.card, log)
    elif step == "ally":
        raids.ally(state, seat, move.card, log)
        _next_seat(state)
    elif step in ("bunker", "blast"):
        del state.stack[-2:]  # The question, and what passing would have led to.
        if step == "bunker":
            raids.cover(state, seat, move.card, log)
        else:
            raids.blast(state, move.card, move.on, log)
    else:
        card = state.cards[move.card]
        target = "defence" if card.kind in TRAPS else move.on or SEATS[seat]
        board.spend(state, seat, card.id, target)
        log.note("play", seat, reveals=True, card=card.id, on=target, power=card.power)
        state.stack[-1] = task(step, state.round_from(seat))


def _change_gear(state: State, seat: int, move: Move, log: Journal) -> None:
    player, slot = state.players[seat], state.cards[move.card].kind
    before = getattr(player, slot)
    if move.verb == "equip":
        board.remove(state, seat, move.card)
        state.changed += (slot,)
    setattr(player, slot, move.card if move.verb == "equip" else "")
    if before:
        board.to_hand(state, seat, (before,))
    log.note(move.verb, seat, reveals=move.verb == "equip", card=move.card)


def _move_card(state: State, seat: int, move: Move, log: Journal) -> None:
    side, card = state.side_of(seat), move.card
    board.remove(state, seat, card, "chest" if move.verb == "take" else move.zone)
    facts: dict[str, object] = {"card": card}
    if move.verb in ("discard", "recycle"):
        board.to_discard(state, card)
        facts["zone"] = move.zone or "hand"
        if move.verb == "recycle":
            side.scrap += state.cards[card].value
            facts["amount"] = state.cards[card].value
    elif move.verb == "give":
        board.to_hand(state, move.seat, [card])
        facts["target"] = move.seat
    else:
        state.exchanged += (move.verb,)
        if move.verb == "store":
            side.chest = tuple(sorted((*side.chest, card)))
        else:
            board.to_hand(state, seat, [card])
    if log is not SILENT:
        log.note(move.verb, seat, reveals=not move.zone and move.verb != "take", **facts)


def apply(state: State, move: Move, log: Journal) -> None:
    step, seats = state.stack[-1]
    seat = seats[0]
    state.opening = ()
    match move.verb:
        case "pass":
            _next_seat(state)
        case "discard" | "recycle" | "give" | "store" | "take":
            _move_card(state, seat, move, log)
        case "explore" | "loot" | "challenge" | "raid" | "build":
            _act(state, move, log)
        case "play":
            _play_card(state, step, seat, move, log)
        case "equip" | "stow":
            _change_gear(state, seat, move, log)
        case "join":
            contests.join(state, seat, log)
            _next_seat(state)
        case "kill":
            fights.slay(state, seat, move.seat, log)
            _next_seat(state)
        case "bribe":
            encounters.bribe(state, log)
        case "pay":
            state.side_of(seat).scrap -= move.amount
            state.side_of(move.seat).scrap += move.amount
            log.note("pay", seat, amount=move.amount, target=move.seat)
        case "stop":
            state.stopping = True
            log.note("stop", None)
            # A turn in which a furnace has paid is under way, and is played out.
            if step == "act" and not state.side_of(seat).furnaces:
                start_and_end.finish(state, "stop", log)
    carry_on(state, log)
