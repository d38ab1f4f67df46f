"""Laying out a new game."""

from collections.abc import Iterable, Sequence

from raiders_core.engine.chance import MAX_SEED, Chance
from raiders_core.engine.errors import BadInput
from raiders_core.engine.events import SILENT, Journal
from raiders_core.engine.fields import Fields
from raiders_core.text.catalogue import quoted
from raiders_core.wasteland.abilities.vocabulary import GANGS, RESOURCES
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.messages import gang_name, say
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.rules import board, hour
from raiders_core.wasteland.rules.state import HAND_SIZE, Player, State

PLAYER_COUNTS = (2, 3, 4)
MARKET_SIZE = 2
MERCENARY_SETS = {2: 5, 3: 8, 4: 11}
TRICKS = {2: 9, 3: 14, 4: 19}
FIRST_GAME_SETS = {2: 2, 3: 4, 4: 6}
FIRST_GAME_SITES = ("iron",) * 4 + ("water",) * 3 + ("fuel",) * 3
FIRST_GAME_DAYS = 2
NOT_IN_FIRST_GAME = ("flawless", "gentlemen")


def standard_sites(players: int) -> list[str]:
    return [kind for kind in RESOURCES for _ in range(4 if kind in ("iron", "services") else players - 1)]


def check_gangs(gangs: Sequence[str], first_game: bool = False) -> None:
    if len(gangs) not in PLAYER_COUNTS:
        raise BadInput(say("setup.count", count=len(gangs)))
    for gang in gangs:
        if gangs.count(gang) > 1:
            raise BadInput(say("setup.twice", gang=gang_name(gang)))
        if first_game and gang in NOT_IN_FIRST_GAME:
            raise BadInput(say("setup.first-game", gang=gang_name(gang)))


def _chosen(arguments: Fields, key: str, cards: list[Card], count: int, chance: Chance) -> list[Card]:
    """The cards that the players named, made up to `count` at random."""
    by_id = {card.id: card for card in cards}
    named = list(dict.fromkeys(arguments.words(key, by_id, say("noun.card"))))
    if len(named) > count:
        raise arguments.error(key, say("setup.too-many", count=len(named), most=count))
    others = chance.sample([card for card in cards if card.id not in named], len(cards))
    # Whoever has typed in a few cards wants to meet them, so practice cards only make up the number.
    others.sort(key=lambda card: card.origin == "practice")
    return [by_id[card] for card in named] + others[: count - len(named)]


def _first_game_mercenaries(pack: Pack, with_own: bool) -> list[Card]:
    """`with_own` counts own cards among them, unless their file says which of its cards do."""
    own = [card for card in pack.mercenaries() if with_own and card.origin == "custom"]
    marking = {card.source for card in own if card.first_game}
    unmarked = {card.id for card in own if card.source not in marking}
    return [
        card for card in pack.mercenaries() if card.first_game or card.id in unmarked
    ] or pack.mercenaries()


def _deck(cards: Iterable[Card], chance: Chance) -> tuple[str, ...]:
    deck = [card.id for card in cards for _ in range(card.copies)]
    chance.shuffle(deck)
    return tuple(deck)


def _player(gang: str, pack: Pack) -> Player:
    fighters = pack.fighters(gang)
    if not fighters:
        raise BadInput(say("setup.no-fighters", gang=gang_name(gang)))
    deck = [card.id for card in fighters for _ in range(card.copies)]
    base = [card.id for card in fighters if card.trigger == "capture"][:2]
    for card in base:
        deck.remove(card)
    return Player(gang, base=base, deck=deck)


def _first_hand(state: State, player: Player) -> None:
    state.chance.shuffle(player.deck)
    board.draw(player, HAND_SIZE)


def new_state(
    arguments: Fields, first_game: bool, pack: Pack, log: Journal, *, with_own: bool = False
) -> State:
    gangs = arguments.words("gangs", GANGS, say("noun.gang"))
    check_gangs(gangs, first_game)
    seats = len(gangs)
    handicap = sorted(set(arguments.numbers("handicap")))
    if handicap and handicap[-1] >= seats:
        raise arguments.error("handicap", say("setup.no-seat", seat=quoted(handicap[-1]), last=seats - 1))
    chance = Chance(arguments.number("seed", least=-MAX_SEED, most=MAX_SEED))
    state = State(pack.known, chance, [_player(gang, pack) for gang in gangs], [])

    sites = FIRST_GAME_SITES if first_game else standard_sites(seats)
    state.days = FIRST_GAME_DAYS if first_game else state.days
    state.site_deck = tuple(chance.sample(sites, (seats + 1) * state.days))
    for_hire = _first_game_mercenaries(pack, with_own) if first_game else pack.mercenaries()
    sets = (FIRST_GAME_SETS if first_game else MERCENARY_SETS)[seats]
    mercenaries = _deck(_chosen(arguments, "mercenaries", for_hire, sets, chance), chance)
    state.market, state.mercenaries = list(mercenaries[:MARKET_SIZE]), mercenaries[MARKET_SIZE:]
    tricks = _chosen(arguments, "tricks", pack.tricks(), 0 if first_game else TRICKS[seats], chance)
    state.trick_deck = _deck(tricks, chance)

    # The log begins where a position would, so that a saved game replays to the same one.
    hour.open_sites(state, SILENT)
    state.handicap = tuple(seat for seat in handicap if state.players[seat].base)
    for seat, player in enumerate(state.players):
        hour.deal_tricks(state, seat, 2 if seat else 1, SILENT)
        if seat not in state.handicap:
            _first_hand(state, player)
    _go_on(state, log)
    return state


def keep_fighter(state: State, card: str, log: Journal) -> None:
    seat, state.handicap = state.handicap[0], state.handicap[1:]
    player = state.players[seat]
    player.base.remove(card)
    player.deck += player.base
    player.base = [card]
    _first_hand(state, player)
    log.note("handicap", seat, reveals=True, card=card)
    _go_on(state, log)


def _go_on(state: State, log: Journal) -> None:
    if state.handicap:
        state.phase = "setup"
    else:
        hour.start_hour(state, log)
