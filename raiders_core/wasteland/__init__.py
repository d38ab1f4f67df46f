"""Raiders of the Great Wastelands."""

from collections.abc import Iterable, Mapping
from typing import Any

from raiders_core.engine.chance import fresh_seed
from raiders_core.engine.entry import GameEntry
from raiders_core.engine.events import SILENT, Journal
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game
from raiders_core.engine.judge import verdict_on
from raiders_core.engine.rules import Lookahead, Rules
from raiders_core.wasteland.abilities.synonyms import words
from raiders_core.wasteland.abilities.vocabulary import GANGS
from raiders_core.wasteland.formats.position_reader import read_position
from raiders_core.wasteland.formats.position_writer import write_position
from raiders_core.wasteland.messages import RULEBOOK, gang_name
from raiders_core.wasteland.pack import Pack, practice_pack, veteran_pack
from raiders_core.wasteland.rules import decisions, imagine, play, scoring, setup, story, view
from raiders_core.wasteland.rules.moves import Move, parse_move
from raiders_core.wasteland.rules.state import State
from raiders_core.wasteland.strategy import heuristic, lookahead, prospects

__all__ = ["GANGS", "RULEBOOK", "from_position", "judge", "new_game", "practice_pack", "veteran_pack"]

WastelandGame = Game[State, view.View, Move]

RULES: Rules[State, view.View, Move] = Rules(
    name="wasteland",
    rulebook=RULEBOOK,
    seats=lambda state: [player.gang for player in state.players],
    to_move=decisions.to_move,
    legal_moves=decisions.legal_moves,
    parse=parse_move,
    cards=lambda state: state.cards,
    notation=("wounded", "slaves", *GANGS),
    sentence=story.sentence,
    side_name=gang_name,
    refusal=decisions.refusal,
    apply=play.apply,
    apply_formerly=play.apply_formerly,
    announced=decisions.announced,
    scores=scoring.scores,
    winners=scoring.winners,
    view=view.view,
    write_position=write_position,
    read_position=read_position,
    imagine=imagine.imagine,
    heuristic=heuristic.choose,
    lookahead=Lookahead(
        turn=lookahead.turn,
        situation=lookahead.situation,
        unseen=lambda state, seat: len(state.players[seat].deck),
        usual=lookahead.usual,
        actions=lookahead.actions,
        lead=prospects.lead,
    ),
)

GAME = GameEntry(
    RULES,
    arena="raiders_core.wasteland.strategy.simulation:ARENA",
    ladder="raiders_core.wasteland.strategy.ladder:LADDER",
    pack_format="raiders_core.wasteland.formats.pack_format:FORMAT",
    subject="raiders_core.wasteland.course:SUBJECT",
    coach="raiders_core.wasteland.strategy.coach:COACH",
    puzzles="raiders_core.wasteland.puzzles:SETTER",
    dealer="raiders_core.wasteland.dealer:DEALER",
)


def new_game(
    gangs: Iterable[str],
    *,
    seed: int | None = None,
    first_game: bool = False,
    handicap: Iterable[int] = (),
    pack: Pack | None = None,
    record: bool = True,
    mercenaries: Iterable[str] = (),
    tricks: Iterable[str] = (),
) -> WastelandGame:
    """Set up a game for these gangs, in seat order.

    `handicap` lists seats. `mercenaries` and `tricks` name cards that must be in play; chance picks the rest.
    """
    lists = {"gangs": gangs, "handicap": handicap, "mercenaries": mercenaries, "tricks": tricks}
    arguments: dict[str, object] = {
        key: list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value
        for key, value in lists.items()
    }
    arguments["seed"] = fresh_seed() if seed is None else seed
    journal = Journal([]) if record else None
    state = setup.new_state(
        Fields(arguments, synonyms=words("gangs")),
        first_game,
        practice_pack() if pack is None else pack,
        journal or SILENT,
    )
    return Game(RULES, state, journal)


def game_for_table(
    gangs: list[str], *, seed: int | None, first_game: bool, handicap: list[int], pack: Pack
) -> WastelandGame:
    """As `new_game`, but a first game also deals own mercenaries: whoever typed one wants to meet it."""
    arguments = Fields({"gangs": gangs, "handicap": handicap, "seed": fresh_seed() if seed is None else seed})
    journal = Journal([])
    return Game(RULES, setup.new_state(arguments, first_game, pack, journal, with_own=True), journal)


def from_position(position: Mapping[str, Any]) -> WastelandGame:
    """A game that stands at this position. Any `moves` in it are not played."""
    return Game.from_position(RULES, position)


def judge(position: Mapping[str, Any]) -> dict[str, Any]:
    """Play a position's `moves`, up to the first illegal one, and report."""
    return verdict_on(RULES, position)
