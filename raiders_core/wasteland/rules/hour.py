"""What runs by itself: phases 4 to 6, and the change of day."""

from raiders_core.engine.events import SILENT, Journal
from raiders_core.wasteland.abilities.vocabulary import TOKENS
from raiders_core.wasteland.rules import board
from raiders_core.wasteland.rules.measures import bonus, site_bonus
from raiders_core.wasteland.rules.state import HAND_SIZE, Player, Site, State

IDLE_HOURS_EACH = 5
MOST_HOURS_EACH = 100


def collect_loot(state: State, log: Journal) -> None:
    for index, site in enumerate(state.sites):
        if site.holder == state.turn:
            board.take_loot(state, index, max(0, 1 + site_bonus(state, site, "income")), "collect", log)


def _award_sites(state: State, log: Journal) -> None:
    index = 0
    while index < len(state.sites):
        site = state.sites[index]
        if site.loot:
            index += 1
            continue
        del state.sites[index]
        if site.holder is None:
            log.note("vanish", None, site=index, resource=site.resource)
            continue
        holder = state.players[site.holder]
        returning = tuple([card for card in site.squad if card not in TOKENS])
        holder.trophies += (site.resource,)
        holder.deck += returning
        state.chance.shuffle(holder.deck)
        log.note("trophy", site.holder, site=index, resource=site.resource, cards=returning)


def _refresh(state: State, log: Journal) -> None:
    player = state.players[state.turn]
    player.deck += player.hand
    player.hand = []
    state.chance.shuffle(player.deck)
    drawn = board.draw(player, max(0, HAND_SIZE + bonus(player.lasting, "hand")))
    if log is not SILENT:
        log.note("refresh", state.turn, reveals=drawn > 0, count=drawn)
    board.check_lasting(state, log)
    places: tuple[Player | Site, ...] = (*state.players, *state.sites)
    for place in places:
        if place.lasting:
            place.lasting = tuple(
                [each for each in place.lasting if each.effect.until != "hour" and not each.lapsed]
            )


def _end_stalled_day(state: State, log: Journal) -> None:
    seats = len(state.players)
    idle = state.idle >= IDLE_HOURS_EACH * seats
    if state.sites and (idle or state.hours >= MOST_HOURS_EACH * seats):
        log.note("stall" if idle else "overtime", None, count=IDLE_HOURS_EACH if idle else MOST_HOURS_EACH)
        while state.sites:
            board.destroy(state, 0, None, log)


def open_sites(state: State, log: Journal) -> None:
    count = len(state.players) + 1
    opened, state.site_deck = state.site_deck[:count], state.site_deck[count:]
    state.sites = [Site(resource) for resource in opened]
    log.note("day", None, reveals=True, day=state.day, resources=opened)


def deal_tricks(state: State, seat: int, count: int, log: Journal) -> None:
    dealt, state.trick_deck = state.trick_deck[:count], state.trick_deck[count:]
    if dealt:
        state.players[seat].tricks += dealt
        log.note("deal", seat, reveals=True, count=len(dealt))


def _start_day(state: State, log: Journal) -> None:
    state.day += 1
    state.hours = state.idle = 0
    open_sites(state, log)
    for seat, player in enumerate(state.players):
        if player.wounded:
            log.note("recover", seat, cards=tuple(player.wounded))
        player.base += player.wounded
        player.wounded = []
        deal_tricks(state, seat, 1, log)


def start_hour(state: State, log: Journal) -> None:
    state.phase = "hire"
    places: tuple[Player | Site, ...] = (*state.players, *state.sites)
    for place in places:
        if place.lasting:
            place.lasting = tuple(
                [each for each in place.lasting if each.effect.until != "next" or each.owner != state.turn]
            )
    if log is not SILENT:
        log.note("hour", state.turn, day=state.day)
    if state.players[state.turn].lasting:
        board.wake(state, "hour")


def finish_hour(state: State, log: Journal) -> None:
    collect_loot(state, log)
    _award_sites(state, log)
    _refresh(state, log)
    state.chain, state.opened, state.seen = (), False, ()
    state.hires, state.extra_attacks, state.attacks_only = 0, 0, False
    state.hours += 1
    state.idle += 1
    _end_stalled_day(state, log)
    if not state.sites:
        for player in state.players:
            player.lasting = ()
        if state.day >= state.days:
            state.phase = "over"
            log.note("end", None, day=state.day)
            return
        _start_day(state, log)
    state.turn = (state.turn + 1) % len(state.players)
    start_hour(state, log)
