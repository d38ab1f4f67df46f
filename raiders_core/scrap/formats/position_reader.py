"""Checked reading of a position. docs/develop/positions.md describes the format."""

from collections.abc import Mapping
from typing import Any

from raiders_core.engine.chance import MAX_SEED, Chance
from raiders_core.engine.events import Journal
from raiders_core.engine.fields import Fields
from raiders_core.scrap.cards import ENCOUNTERS, FACES, GEAR
from raiders_core.scrap.formats.card_rows import read_cards
from raiders_core.scrap.formats.position_parts import Names
from raiders_core.scrap.formats.position_turn import read_turn
from raiders_core.scrap.formats.position_writer import VERSION
from raiders_core.scrap.known_cards import KnownCards
from raiders_core.scrap.messages import say
from raiders_core.scrap.pack import demo_cards, joined, position_cards, practice_pack
from raiders_core.scrap.rules import play, scoring, setup
from raiders_core.scrap.rules.ending import MOST_SCRAP, TURN_LIMIT, read_ending
from raiders_core.scrap.rules.imagine import gear_kinds
from raiders_core.scrap.rules.state import CLANS, SEATS, Contest, Furnace, Player, Side, State
from raiders_core.scrap.rules.turn import start_and_end

# What a position that leaves them out is given.
_CHARACTER, _BASE = "demo.rookie", "demo.shack"
_GEAR, _ENCOUNTERS = ("demo.junk",) * 20, ("demo.field",) * 20

_TOP_KEYS = (
    *("game", "version", "ending", "turn", "turns", "stopping", "over", "seed", "draws", "dice", "gear"),
    *("gear_discards", "encounters", "encounter_discards", "contests", "players", "clans", "now"),
    *("own_pack", "cards", "moves"),
)
_PLAYER_KEYS = ("character", "weapon", "armour", "hand", "out", "scrap", "shielded")
_CLAN_KEYS = ("seats", "scrap", "shielded", "base", "wall", "furnaces", "outside", "chest", "last")


def _cards(top: Fields) -> KnownCards:
    defined = {
        card.id: card for card in read_cards(top.dotted("cards", tables=True), known=practice_pack().known)
    }
    for card in defined.values():
        if card.id in demo_cards() and card.kind != demo_cards()[card.id].kind:
            raise top.error("cards", say("position.demo-kind", card=card.id))
    return joined(demo_cards() if top.flag("own_pack") else position_cards(), defined.values())


def _player_tables(top: Fields) -> list[Fields]:
    if isinstance(top.raw("players"), list | tuple):
        tables = top.tables("players")
        if not setup.FEWEST_PLAYERS <= len(tables) <= len(SEATS):
            raise top.error("players", say("position.players", count=len(tables)))
        return tables
    return [Fields({})] * top.number("players", least=setup.FEWEST_PLAYERS, most=len(SEATS))


def _purse(fields: Fields, side: Side) -> None:
    side.scrap, side.shielded = fields.number("scrap", 0, most=1_000 * MOST_SCRAP), fields.flag("shielded")


def _clan(names: Names, fields: Fields, side: Side) -> None:
    fields.only(_CLAN_KEYS)
    _purse(fields, side)
    side.base, side.wall = names.card(fields, "base", ("base",), _BASE), names.card(fields, "wall", ("wall",))
    furnaces = [
        Furnace(card, key == "outside")
        for key in ("furnaces", "outside")
        for card in names.pile(fields, key, ("furnace",))
    ]
    side.furnaces, side.chest = tuple(sorted(furnaces)), tuple(sorted(names.pile(fields, "chest", GEAR)))
    if len(side.chest) > (room := names.cards[side.base].chest):
        raise fields.error("chest", say("position.chest", room=room))
    side.last = names.seat(fields, "last") if "last" in fields else None
    if side.last not in (None, *side.seats):
        raise fields.error("last", say("position.not-a-member"))


def _clans(names: Names, top: Fields) -> list[Side]:
    count, raw = len(names.players), top.raw("clans", False)
    if isinstance(raw, list) and raw and all(isinstance(each, Mapping) for each in raw):
        tables = top.tables("clans")
        if len(tables) != len(CLANS):
            raise top.error("clans", say("position.clans", count=len(tables)))
        seats = [list(names.seats(table, "seats")) for table in tables]
        if any(seats) and not all(seats):
            seats = [each or [seat for seat in range(count) if seat not in max(seats)] for each in seats]
        clans = setup.read_clans(Fields({"clans": seats if any(seats) else True}), count)
    else:
        tables, clans = [Fields({})] * len(CLANS), setup.read_clans(top, count)
    sides = setup.make_sides(clans, count) if clans else []
    for side, table in zip(sides, tables, strict=False):
        _clan(names, table, side)
    return sides


def _player(names: Names, fields: Fields, side: int, clans: bool) -> Player:
    fields.only(_PLAYER_KEYS)
    for key in ("scrap", "shielded"):
        if clans and key in fields:
            raise fields.error(key, say("position.clan-key"))
    player = Player(
        names.card(fields, "character", ("character",), _CHARACTER),
        side,
        names.card(fields, "weapon", ("weapon",)),
        names.card(fields, "armour", ("armour",)),
        tuple(sorted(names.pile(fields, "hand", (*gear_kinds(clans), "enemy")))),
        fields.flag("out"),
    )
    if player.out and (player.hand or player.active):
        raise fields.error("out", say("position.out-with-cards"))
    return player


def _add_contest(names: Names, fields: Fields, state: State) -> None:
    fields.only(("card", "occupants"))
    card, seats = names.card(fields, "card", ("contest",), None), names.seats(fields, "occupants")
    if not seats or not all(
        state.are_mates(seat, seats[0]) and state.contest_of(seat) is None and not state.players[seat].out
        for seat in seats
    ):
        raise fields.error("occupants", say("position.occupants"))
    state.contests += (Contest(card, seats),)


def _dice(top: Fields) -> tuple[int, ...]:
    dice = tuple(top.numbers("dice"))
    if not all(1 <= die <= FACES for die in dice):
        raise top.error("dice", say("position.dice"))
    return dice


def _table(top: Fields) -> tuple[Names, State]:
    tables = _player_tables(top)
    names = Names(_cards(top), len(tables))
    clans = _clans(names, top)
    sides = clans or setup.make_sides([], len(tables))
    players = [
        _player(names, each, setup.side_index(sides, seat), bool(clans)) for seat, each in enumerate(tables)
    ]
    for table, side in () if clans else zip(tables, sides, strict=True):
        _purse(table, side)
    seed = top.number("seed", 0, least=-MAX_SEED, most=MAX_SEED)
    chance = Chance(seed, top.number("draws", 0, most=MAX_SEED))
    state = State(
        names.cards, top.flag("own_pack"), read_ending(top), bool(clans), players, sides, chance, _dice(top)
    )
    state.gear = names.pile(top, "gear", gear_kinds(state.clans), _GEAR)
    state.gear_discards = names.pile(top, "gear_discards", gear_kinds(state.clans))
    state.encounters = names.pile(top, "encounters", ENCOUNTERS, _ENCOUNTERS)
    state.encounter_discards = names.pile(top, "encounter_discards", ENCOUNTERS)
    for table in top.tables("contests"):
        _add_contest(names, table, state)
    state.turn = names.seat(top, "turn", SEATS[0])
    state.turns = top.number("turns", 0, most=TURN_LIMIT * len(players))
    state.stopping = top.flag("stopping")
    return names, state


def read_position(position: Mapping[str, Any], log: Journal) -> State:
    top = Fields(position)
    top.word("game", ["scrap"], say("noun.game"), "scrap")
    top.version(VERSION)
    top.only(_TOP_KEYS, notes=True)
    names, state = _table(top)
    if top.raw("over", False) is not False:
        state.over = top.word("over", scoring.REASONS, say("noun.reason"))
    elif "now" in top:
        read_turn(names, top.table("now"), state)
    elif len(scoring.sides_left(state)) < 2:
        start_and_end.finish(state, "survivor", log)
    elif state.players[state.turn].out:
        raise top.error("turn", say("position.turn-out"))
    else:
        start_and_end.open_turn(state)
    if state.opening:
        setup.announce(state, log)
    play.carry_on(state, log)
    return state
