"""Checked reading of a position. docs/develop/positions.md describes the format."""

from collections.abc import Mapping
from typing import Any

from raiders_core.engine.chance import MAX_SEED, Chance
from raiders_core.engine.errors import BadInput
from raiders_core.engine.events import Journal
from raiders_core.engine.fields import Fields
from raiders_core.wasteland.abilities.synonyms import words
from raiders_core.wasteland.abilities.vocabulary import ALL, GANGS, RESOURCES
from raiders_core.wasteland.cards import read_cards
from raiders_core.wasteland.formats.position_hour import read_chain, read_seen, read_squad, read_task
from raiders_core.wasteland.formats.position_parts import MAX_COUNT, Table
from raiders_core.wasteland.formats.position_writer import VERSION, cards_named
from raiders_core.wasteland.messages import gang_name, say
from raiders_core.wasteland.pack import practice_pack, veteran_pack
from raiders_core.wasteland.rules import capture, play
from raiders_core.wasteland.rules.measures import has_fighter
from raiders_core.wasteland.rules.setup import check_gangs
from raiders_core.wasteland.rules.state import (
    MAX_SITES,
    State,
)

MAX_DAYS = 20

_TOP_KEYS = (
    *("game", "version", "day", "days", "turn", "phase", "over", "hours", "idle", "opened", "handicap"),
    *("seed", "draws", "script", "market", "mercenaries", "site_deck", "trick_deck", "played_tricks"),
    *("chain", "waiting", "resolving", "building", "sites", "players", "cards", "moves"),
    *("seen", "hires", "extra_attacks", "attacks_only"),
)
_PLAYER_KEYS = ("gang", "base", "wounded", "hand", "deck", "tricks", "trophies", "loot", "hired", "lasting")


def _read_board(top: Fields) -> tuple[Table, State]:
    top.raw("players")
    top.raw("sites")
    players, sites = top.tables("players"), top.tables("sites", most=MAX_SITES)
    for fields in players:
        fields.only(_PLAYER_KEYS)
    gangs = [fields.word("gang", GANGS, say("noun.gang")) for fields in players]
    try:
        check_gangs(gangs)
    except BadInput as error:
        raise top.error("players", str(error)) from None
    defined = read_cards(top.dotted("cards", tables=True), origin="custom")
    table = Table({**practice_pack().known, **veteran_pack(), **defined}, gangs)
    days = top.number("days", 4, least=1, most=MAX_DAYS)
    seed = top.number("seed", 0, least=-MAX_SEED, most=MAX_SEED)
    state = State(
        table.cards,
        Chance(seed, top.number("draws", 0, most=MAX_SEED), tuple(top.numbers("script"))),
        [table.player(fields, gang) for fields, gang in zip(players, gangs, strict=True)],
        [table.site(fields) for fields in sites],
        market=table.pile(top, "market"),
        mercenaries=tuple(table.pile(top, "mercenaries")),
        site_deck=tuple(top.words("site_deck", RESOURCES, say("noun.resource"))),
        trick_deck=tuple(table.pile(top, "trick_deck", tricks=True)),
        played_tricks=tuple(table.pile(top, "played_tricks", tricks=True)),
        day=top.number("day", 1, least=1, most=days),
        days=days,
        hours=top.number("hours", 0, most=MAX_COUNT),
        idle=top.number("idle", 0, least=-1, most=MAX_COUNT),
        turn=table.seat(top, "turn", default=gangs[0]),
        phase=top.word("phase", ("hire", "deploy", "capture", "setup"), say("noun.phase"), default="hire"),
        opened=top.flag("opened"),
        hires=top.number("hires", 0, most=MAX_COUNT),
        extra_attacks=top.number("extra_attacks", 0, most=ALL),
        attacks_only=top.flag("attacks_only"),
        handicap=tuple(
            sorted({gangs.index(gang) for gang in top.words("handicap", gangs, say("noun.player"))})
        ),
    )
    for fields, site in zip(sites, state.sites, strict=True):
        if site.holder is not None and not has_fighter(state, site.squad):
            raise fields.error("squad", say("position.greys", gang=gang_name(gangs[site.holder])))
    if (state.phase == "setup") != bool(state.handicap) or not all(
        state.players[seat].base for seat in state.handicap
    ):
        raise top.error("handicap", say("position.handicap"))
    return table, state


def _forget_absent_cards(state: State, defined: list[str]) -> None:
    """Bots would otherwise expect the other pack's cards, or fighters that a user's own have replaced."""
    cards, kept = state.cards, {*defined, *cards_named(state)}
    packaged, absent = practice_pack(), veteran_pack()
    if any(cards[card].origin == "veteran" for card in kept):
        packaged, absent = absent, packaged
    replaced = {cards[card].gang for card in defined if card not in packaged} - {None}
    state.cards = {
        name: card
        for name, card in cards.items()
        if name in kept or (name not in absent and card.gang not in replaced)
    }


def read_position(position: Mapping[str, Any], log: Journal) -> State:
    top = Fields(position, synonyms=words("gangs", "triggers", "resources", "henchmen"))
    top.word("game", ("wasteland",), say("noun.game"), default="wasteland")
    top.version(VERSION)
    top.only(_TOP_KEYS, notes=True)
    table, state = _read_board(top)
    read_seen(top, table, state)
    read_chain(top, table, state)
    if top.flag("over"):
        state.phase = "over"
    if state.phase in ("setup", "over") and (state.waiting or "resolving" in top):
        raise top.error("phase", say("position.no-hour"))
    if "resolving" in top:
        read_task(top.table("resolving"), table, state)
    if state.phase not in ("setup", "over"):
        log.note("hour", state.turn, day=state.day)
    if state.task or state.waiting:
        play.carry_on(state, log)
    else:
        capture.release_fanatics(state, log)
        if state.phase == "deploy":
            play.open_deploy_phase(state, log)
    if "building" in top:
        read_squad(top.table("building"), table, state, log)
    _forget_absent_cards(state, top.dotted("cards", tables=True).names())
    return state
