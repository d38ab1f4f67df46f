"""Setting up a new game."""

from raiders_core.engine.chance import MAX_SEED, Chance
from raiders_core.engine.errors import BadInput
from raiders_core.engine.events import SILENT, Journal
from raiders_core.engine.fields import Fields
from raiders_core.scrap.cards import ENCOUNTERS, GEAR
from raiders_core.scrap.messages import say
from raiders_core.scrap.pack import Pack
from raiders_core.scrap.rules import board
from raiders_core.scrap.rules.ending import read_ending
from raiders_core.scrap.rules.imagine import gear_kinds
from raiders_core.scrap.rules.state import CLANS, SEATS, Player, Seats, Side, State
from raiders_core.scrap.rules.turn import start_and_end
from raiders_core.text.catalogue import quoted

FEWEST_PLAYERS = 2
OPENING_HAND = 4
MOST_IN_DECK = 1_000


def read_clans(fields: Fields, count: int) -> list[Seats]:
    """The seats of the two clans, or nothing for a game without."""
    raw = fields.raw("clans", False)
    if isinstance(raw, bool):
        return [tuple(range(first, count, 2)) for first in (0, 1)] if raw else []
    clans = []
    if isinstance(raw, list | tuple) and all(isinstance(each, list | tuple | range | set) for each in raw):
        clans = [tuple(sorted(Fields({"clans": list(each)}).numbers("clans"))) for each in raw]
    if len(clans) != len(CLANS) or not all(clans) or sorted(clans[0] + clans[1]) != list(range(count)):
        raise fields.error("clans", say("setup.clans", found=quoted(raw), last=count - 1))
    return clans


def make_sides(clans: list[Seats], count: int) -> list[Side]:
    if clans:
        return [Side(name, seats) for name, seats in zip(CLANS, clans, strict=True)]
    return [Side(SEATS[seat], (seat,)) for seat in range(count)]


def side_index(sides: list[Side], seat: int) -> int:
    return [seat in side.seats for side in sides].index(True)


def _enough(pack: Pack, kinds: tuple[str, ...], need: int, what: str) -> tuple[str, ...]:
    cards = pack.known.copies(kinds)
    if len(cards) < need:
        raise BadInput(say(f"setup.few-{what}", need=need, have=len(cards)))
    if len(cards) > MOST_IN_DECK:
        raise BadInput(say("setup.big-deck", have=len(cards), most=MOST_IN_DECK))
    return cards


def roll_for_first(state: State) -> None:
    seats = list(range(len(state.players)))
    while len(seats) > 1:
        rolls = board.roll_each(state, seats)
        state.opening += (rolls,)
        seats = [seat for seat, die in rolls if die == max(die for _, die in rolls)]
    state.turn = seats[0]


def announce(state: State, log: Journal) -> None:
    for seat, player in enumerate(state.players):
        log.note("character", seat, card=player.character)
        log.note("draw", seat, count=len(player.hand))
    for rolls in state.opening:
        log.note("first-roll", None, rolls=rolls)
    log.note("turn", state.turn, number=state.turns + 1)


def new_state(fields: Fields, pack: object, log: Journal) -> State:
    count = fields.number("players", least=FEWEST_PLAYERS, most=len(SEATS))
    chance = Chance(fields.number("seed", least=-MAX_SEED, most=MAX_SEED))
    ending, clans = read_ending(fields), read_clans(fields, count)
    if not isinstance(pack, Pack):
        raise fields.error("pack", say("setup.pack", found=quoted(pack)))
    _enough(pack, GEAR, 0, "gear")
    sides = make_sides(clans, count)
    characters = chance.sample(_enough(pack, ("character",), count, "characters"), count)
    players = [Player(card, side_index(sides, seat)) for seat, card in enumerate(characters)]
    state = State(pack.known, True, ending, bool(clans), players, sides, chance)
    state.gear = board.shuffled(state, _enough(pack, gear_kinds(state.clans), OPENING_HAND * count, "gear"))
    state.encounters = board.shuffled(state, _enough(pack, ENCOUNTERS, 1, "encounters"))
    if clans:
        bases = chance.sample(_enough(pack, ("base",), len(CLANS), "bases"), len(CLANS))
        for side, base in zip(sides, bases, strict=True):
            side.base = base
    for seat in range(count):
        board.draw(state, seat, OPENING_HAND, SILENT)
    roll_for_first(state)
    announce(state, log)
    start_and_end.open_turn(state)
    return state
