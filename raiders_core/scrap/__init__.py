"""Scrap: «Раст на раст не приходится – Битва кланов», by Woodcock Games."""

from collections.abc import Mapping, Sequence
from typing import Any

from raiders_core.engine.chance import fresh_seed
from raiders_core.engine.entry import GameEntry
from raiders_core.engine.events import SILENT, Journal
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game
from raiders_core.engine.judge import verdict_on
from raiders_core.engine.rules import Lookahead, Rules
from raiders_core.scrap.formats.position_reader import read_position
from raiders_core.scrap.formats.position_writer import write_position
from raiders_core.scrap.messages import RULEBOOK, side_name
from raiders_core.scrap.pack import Pack, practice_pack
from raiders_core.scrap.rules import (
    decisions,
    imagine,
    objections,
    play,
    questions,
    scoring,
    setup,
    story,
    view,
)
from raiders_core.scrap.rules.ending import Ending
from raiders_core.scrap.rules.moves import Move, parse_move
from raiders_core.scrap.rules.state import SEATS, State
from raiders_core.scrap.strategy import heuristic, lookahead

__all__ = ["RULEBOOK", "Ending", "from_position", "judge", "new_game", "practice_pack"]

ScrapGame = Game[State, view.View, Move]

RULES: Rules[State, view.View, Move] = Rules(
    name="scrap",
    rulebook=RULEBOOK,
    seats=lambda state: SEATS[: len(state.players)],
    sides=lambda state: [state.sides[player.side].name for player in state.players],
    to_move=questions.to_move,
    legal_moves=decisions.legal_moves,
    parse=parse_move,
    cards=lambda state: state.cards,
    notation=("active", "chest", "outside", "on", "enemy", *SEATS),
    sentence=story.sentence,
    side_name=side_name,
    refusal=objections.refusal,
    apply=play.apply,
    scores=scoring.scores,
    open_scores=lambda state: scoring.scores(state) if state.over else scoring.purses(state),
    winners=scoring.winners,
    view=view.view,
    write_position=write_position,
    read_position=read_position,
    imagine=imagine.imagine,
    heuristic=heuristic.choose,
    lookahead=Lookahead(
        turn=lookahead.turn,
        situation=lookahead.situation,
        unseen=lookahead.unseen,
        usual=lookahead.usual,
        actions=lookahead.actions,
        lead=lookahead.lead,
    ),
)

GAME = GameEntry(
    RULES,
    arena="raiders_core.scrap.strategy.simulation:ARENA",
    ladder="raiders_core.scrap.strategy.ladder:LADDER",
    pack_format="raiders_core.scrap.formats.pack_format:FORMAT",
    subject="raiders_core.scrap.course:SUBJECT",
    coach="raiders_core.scrap.strategy.coach:COACH",
    puzzles="raiders_core.scrap.puzzles:SETTER",
    dealer="raiders_core.scrap.dealer:DEALER",
)


def new_game(
    players: int,
    *,
    seed: int | None = None,
    ending: str | Ending | Mapping[str, Any] = "classic",
    clans: bool | Sequence[Sequence[int]] = False,
    pack: Pack | None = None,
    record: bool = True,
) -> ScrapGame:
    """Set up a game for 2 to 7 players.

    `ending` is `classic`, `hardcore`, `custom` (until the table stops) or an `Ending`.
    `clans` is true for alternate seats, or two lists of seats.
    """
    arguments = {
        "players": players,
        "seed": fresh_seed() if seed is None else seed,
        "ending": ending,
        "clans": clans,
    }
    journal = Journal([]) if record else None
    state = setup.new_state(Fields(arguments), practice_pack() if pack is None else pack, journal or SILENT)
    return Game(RULES, state, journal)


def from_position(position: Mapping[str, Any]) -> ScrapGame:
    """A game that stands at this position. Any `moves` in it are not played."""
    return Game.from_position(RULES, position)


def judge(position: Mapping[str, Any]) -> dict[str, Any]:
    """Play a position's `moves`, up to the first illegal one, and report."""
    return verdict_on(RULES, position)
