"""Scanning self-play for puzzles. Work is bounded by counts, so a seed repeats on any machine."""

import json
from collections.abc import Iterable, Sequence
from functools import cache, partial
from hashlib import blake2b
from typing import Any, NamedTuple

from raiders_core.bots.arenas import arena_of
from raiders_core.bots.batches import Progress, as_they_end, chance_for, check_run
from raiders_core.bots.levels import STEADY, Level, level_named, levels_of
from raiders_core.engine.chance import Chance
from raiders_core.engine.events import SILENT
from raiders_core.games import rules_named
from raiders_core.puzzles.mined import MOST_PUZZLES, Mined
from raiders_core.puzzles.problems import Problem, Vein, setter_of
from raiders_core.puzzles.ratings import estimate
from raiders_core.tutor.exercises import effort
from raiders_core.tutor.puzzle import TooBig

_MOST_MOVES = 14
_DEEP = 3
"""A line of fewer steps is no puzzle if the rules of thumb find it."""
_MOST_DECISIONS = 5_000
"""Of one game, whatever a user's cards do to it."""
_MOST_BOT_MOVES = 200
_REDEALS = 3


class Find(NamedTuple):
    puzzle: Mined
    likeness: str
    """The same for near-duplicates."""


def _is_found_by(problem: Problem[Any], level: Level) -> bool:
    """A rival replies by the rules of thumb."""
    rules, state = problem.rules, problem.start.copy()
    own, rival = level.make(0, None, None), STEADY.make(0, None, None)
    for _ in range(_MOST_BOT_MOVES):
        if (is_solved := problem.is_solved(state)) is not None:
            return is_solved
        seat = rules.to_move(state)
        move = (rival if seat else own).choose(rules.view(state, seat, rules.legal_moves(state)))
        rules.apply(state, rules.parse(move), SILENT)
    return False


def _puzzle(problem: Problem[Any], pack: str) -> Find | None:
    rules = problem.rules
    is_found_by = cache(lambda name: _is_found_by(problem, level_named(name, rules.name)))
    if not problem.trap and is_found_by(setter_of(rules.name).obvious):
        return None
    try:
        finding = problem.finding(problem.start)
    except TooBig:
        return None
    if finding.line is None or not finding.is_unique:
        return None
    if not problem.trap and len(finding.marks) < _DEEP and is_found_by(STEADY.name):
        return None
    line = problem.written(problem.start, finding.line)
    # The engine checks the search, on the real cards and on other deals of the hidden ones.
    deals = [problem.start, *(problem.redealt(Chance(seed)) for seed in range(_REDEALS))]
    if not all(problem.is_solved_by(line, each) for each in deals):
        return None
    depth = effort(problem.own_moves(line))
    themes = problem.themes(line) if 0 < depth <= _MOST_MOVES else []
    if not themes or problem.trap not in ("", *themes):
        return None
    position = rules.write_position(problem.start)
    name = blake2b(json.dumps([position, problem.aim], sort_keys=True).encode(), digest_size=4).hexdigest()
    levels = [level for level in levels_of(rules.name) if not level.slow]
    solvers = tuple(level.name for level in levels if is_found_by(level.name))
    rating = estimate(depth, len(finding.marks), len(solvers))
    puzzle = Mined(name, rules.name, pack, tuple(themes), rating, solvers, problem.aim, position, line)
    return Find(puzzle, repr((problem.aim.kind, themes, problem.likeness(line))))


def finds_in(game: str, vein: Vein, seed: int, number: int) -> list[Find]:
    """The puzzles of one deal, at most one a turn. It depends on the seed and its number alone."""
    rules, arena, setter = rules_named(game), arena_of(game), setter_of(game)
    chance, pack = chance_for(seed, number), vein.pack
    line_ups = arena.line_ups(setter.seats[number % len(setter.seats)], arena.every_role(pack), chance)
    deal = arena.new_game(line_ups[0], seed=chance.below(1 << 53), pack=pack, record=False)
    state = rules.read_position(deal.position(), SILENT)
    bot = level_named(setter.players[number % len(setter.players)], game).make(0, None, None)
    finds: list[Find] = []
    found_in = None
    for _ in range(_MOST_DECISIONS):
        if (seat := rules.to_move(state)) is None:
            break
        if seat == 0 and (turn := rules.lookahead.turn(state)) != found_in:
            puzzles = (_puzzle(problem, vein.name) for problem in setter.candidates(state))
            if find := next(filter(None, puzzles), None):
                finds.append(find)
                found_in = turn
        move = bot.choose(rules.view(state, seat, rules.legal_moves(state)))
        rules.apply(state, rules.parse(move), SILENT)
    return finds


def distinct(finds: Iterable[Find]) -> list[Mined]:
    """The first of each likeness."""
    kept: dict[str, Mined] = {}
    for puzzle, likeness in finds:
        kept.setdefault(likeness, puzzle)
    return list({puzzle.id: puzzle for puzzle in kept.values()}.values())


def _placed(
    game: str, veins: Sequence[Vein], seed: int, deal: tuple[int, int]
) -> tuple[tuple[int, int], list[Find]]:
    return deal, finds_in(game, veins[deal[0]], seed, deal[1])


def mine(
    game: str,
    veins: Sequence[Vein],
    seed: int = 0,
    *,
    workers: int | None = 1,
    progress: Progress | None = None,
) -> list[Mined]:
    """The puzzles of these packs' deals. With one worker it needs no other process or thread."""
    for vein in veins:
        check_run(vein.deals, seed, workers)
    deals = [(at, number) for at, vein in enumerate(veins) for number in range(vein.deals)]
    work, finds = partial(_placed, game, veins, seed), {}
    for deal, found in map(work, deals) if workers == 1 else as_they_end(work, deals, workers):
        finds[deal] = found
        if progress:
            progress(len(finds), len(deals))
    return distinct(find for deal in deals for find in finds[deal])[:MOST_PUZZLES]
