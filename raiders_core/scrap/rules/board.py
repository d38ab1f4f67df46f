"""The small changes that every part of a turn is made of. Each notes its own event."""

from collections.abc import Iterable

from raiders_core.engine.events import SILENT, Journal
from raiders_core.scrap.cards import ENCOUNTERS, FACES, NOTHING
from raiders_core.scrap.rules.state import DEATH_COST, Contest, Pile, Played, Rolls, State, without
from raiders_core.scrap.rules.turn.stats import received


def roll(state: State) -> int:
    if state.dice:
        die, state.dice = state.dice[0], state.dice[1:]
        return die
    return state.chance.below(FACES) + 1


def roll_each(state: State, seats: Iterable[int]) -> Rolls:
    return tuple([(seat, roll(state)) for seat in seats])


def shuffled(state: State, cards: Iterable[str]) -> Pile:
    pile = list(cards)
    state.chance.shuffle(pile)
    return tuple(pile)


def to_hand(state: State, seat: int, cards: Iterable[str]) -> None:
    player = state.players[seat]
    player.hand = tuple(sorted((*player.hand, *cards)))


def to_discard(state: State, card: str) -> None:
    # Adding tuples is twice as fast as unpacking a long one.
    top = (card,)
    if state.cards[card].kind in ENCOUNTERS:
        state.encounter_discards = top + state.encounter_discards
    else:
        state.gear_discards = top + state.gear_discards


def to_discards(state: State, cards: Iterable[str]) -> None:
    for card in cards:
        to_discard(state, card)


def remove(state: State, seat: int, card: str, zone: str = "") -> None:
    """Take a card from a seat's hand, its `active` gear or its clan's `chest`."""
    player = state.players[seat]
    if zone == "active":
        setattr(player, state.cards[card].kind, "")
    elif zone == "chest":
        state.side_of(seat).chest = without(state.side_of(seat).chest, card)
    else:
        player.hand = without(player.hand, card)


def spend(state: State, seat: int, card: str, on: str) -> None:
    remove(state, seat, card)
    to_discard(state, card)
    state.played += (Played(card, seat, on),)


def draw(state: State, seat: int, count: int, log: Journal) -> None:
    if count > len(state.gear) and state.gear_discards:
        log.note("reshuffle", None, deck="gear", count=len(state.gear_discards))
        state.gear, state.gear_discards = state.gear + shuffled(state, state.gear_discards), ()
    drawn, state.gear = state.gear[:count], state.gear[count:]
    to_hand(state, seat, drawn)
    if log is not SILENT:
        log.note("draw", seat, reveals=bool(drawn), count=len(drawn))


def earn(state: State, seat: int, printed: int, card: str, log: Journal) -> None:
    """A sum to which the character's modifier applies."""
    amount = received(printed, state.cards[state.players[seat].character])
    state.side_of(seat).scrap += amount
    if log is not SILENT:
        log.note("scrap", seat, amount=amount, printed=printed, card=card)


def collect(state: State, seat: int, card: str, die: int, log: Journal) -> None:
    """What a survivor gets from an encounter: the roll's gains, and then the sure reward."""
    rolled, sure = state.cards[card].rolls[die - 1], state.cards[card].reward
    for outcome in (rolled, sure):
        if outcome.scrap:
            earn(state, seat, outcome.scrap, card, log)
        if outcome.cards:
            draw(state, seat, outcome.cards, log)
    if not (rolled.scrap or rolled.cards) and sure == NOTHING:
        log.note("nothing", seat, card=card)


def leave_contest(state: State, seat: int) -> None:
    """The contest is discarded with its last occupant."""
    left = [Contest(card, tuple(at for at in seats if at != seat)) for card, seats in state.contests]
    to_discards(state, [contest.card for contest in left if not contest.occupants])
    state.contests = tuple(contest for contest in left if contest.occupants)


def put_out(state: State, seat: int, log: Journal) -> None:
    player, side = state.players[seat], state.side_of(seat)
    if player.out:
        return
    to_discards(state, (*player.active, *player.hand))
    player.weapon, player.armour, player.hand, player.out = "", "", (), True
    leave_contest(state, seat)
    if not state.mates_from(seat):
        to_discards(state, filter(None, (side.wall, *[each.card for each in side.furnaces], *side.chest)))
        side.wall, side.furnaces, side.chest = "", (), ()
    log.note("out", seat, reveals=True)


def kill(state: State, takers: dict[int, int | None], log: Journal) -> None:
    """These seats die together. Each one's active gear goes to its taker, or else to the discards."""
    for seat, taker in takers.items():
        player, side = state.players[seat], state.side_of(seat)
        lost, gear = min(DEATH_COST, side.scrap), player.active
        side.scrap -= lost
        player.weapon = player.armour = ""
        if taker is None:
            to_discards(state, gear)
        else:
            to_hand(state, taker, gear)
        log.note("death", seat, lost=lost, cards=gear, taker=taker)
    if state.ending.death_is_out:
        for seat in takers:
            put_out(state, seat, log)
