"""Many games between bots, of any game that registers an arena."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from raiders_core.bots import get, names
from raiders_core.bots.arenas import Arena, arena_of
from raiders_core.bots.batches import Progress, chance_for, check_run, play_out, total
from raiders_core.bots.levels import level_named
from raiders_core.bots.results import WHOLE_WIN, Counts, Estimate, Rate, Results
from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game
from raiders_core.games import FIRST, rules_named
from raiders_core.text.catalogue import folded, quoted, say
from raiders_core.text.languages import LANGUAGES, speaking
from raiders_core.wasteland.strategy.simulation import mercenary_worth

__all__ = ["Estimate", "Progress", "Rate", "Results", "mercenary_worth", "simulate"]


def _match(
    number: int,
    *,
    game: str,
    bots: Sequence[str],
    line_ups: Sequence[Any],
    seed: int,
    setup: Mapping[str, Any],
    playouts: int | None,
    observe: Callable[[Game[Any, Any, Any]], Counts] | None,
) -> Counts:
    """Each line-up is played once with the bots in each rotation, before the next."""
    arena = arena_of(game)
    round_number, turn = divmod(number, len(bots))
    seated, line_up = [*bots[turn:], *bots[:turn]], line_ups[round_number % len(line_ups)]
    chance = chance_for(seed, number)
    played = arena.new_game(line_up, seed=chance.below(1 << 53), record=observe is not None, **setup)
    roles = arena.roles(played)
    play_out(played, seated, chance, playouts)
    counts, winners = observe(played) if observe else Counts(), played.winners()
    sides = played.sides
    won = [side in winners for side in sides]
    for seat, (role, bot) in enumerate(zip(roles, seated, strict=True)):
        subjects: list[tuple[str, ...]] = [(arena.role, role), ("bot", bot), ("seat", str(seat + 1))]
        rivals = [rival for rival, side in zip(roles, sides, strict=True) if side != sides[seat]]
        subjects += [(f"{bot}-as", role), *(("matchup", role, rival) for rival in rivals)]
        for subject in subjects:
            counts["played", *subject] += 1
            counts["won", *subject] += WHOLE_WIN // sum(won) if won[seat] else 0
    return counts


def _chosen_roles(arena: Arena, pack: Any, gangs: object, seats: int) -> list[str]:
    """In the game's own order, so that the order given changes no result."""
    known = arena.every_role(pack)
    listed = list(gangs) if isinstance(gangs, Iterable) and not isinstance(gangs, str) else gangs
    spellings = {folded(role.partition(".")[2] or role): role for role in known}
    for language in LANGUAGES:
        with speaking(language):
            spellings = {folded(arena.role_name(role, pack)): role for role in known} | spellings
    fields = Fields({"gangs": listed}, synonyms=spellings)
    chosen = fields.words("gangs", known, say(f"noun.{arena.role}"))
    if len(set(chosen)) < seats:
        raise fields.error("gangs", say("game.few-roles", seats=seats, count=len(set(chosen))))
    return [role for role in known if role in chosen]


def simulate(
    bots: Iterable[str] = ("steady", "steady"),
    games: int = 300,
    *,
    game: str = FIRST,
    seed: int = 0,
    pack: Mapping[str, Any] | None = None,
    variant: Mapping[str, Any] | None = None,
    gangs: Iterable[str] | None = None,
    playouts: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    observe: Callable[[Game[Any, Any, Any]], Counts] | None = None,
) -> Results:
    """Play full games with one bot for each seat, rotating the seats.

    `variant` goes to `new_game`. Only `gangs` play, if given: in Scrap, those are characters.
    """
    game = rules_named(game).name
    arena = arena_of(game)
    check_run(games, seed, workers)
    seated = Fields({"bots": bots if isinstance(bots, str) else list(bots)}).words(
        "bots", names(), say("noun.bot")
    )
    for name in seated:
        get(name, playouts=playouts)
    if pack is not None and not isinstance(pack, arena.pack_type):
        raise BadInput(say("pack.other-pack", game=game, pack=quoted(pack)))
    options = Fields(variant or {}, "variant")
    options.only(arena.variant_keys)
    roles = arena.every_role(pack) if gangs is None else _chosen_roles(arena, pack, gangs, len(seated))
    dealt = pack if gangs is None else arena.narrowed(pack, roles)
    setup = {key: options.raw(key) for key in options.names()} | {"pack": dealt}
    line_ups = arena.line_ups(len(seated), roles, Chance(seed, 1 << 60))
    # A setup that can't be dealt is refused here, before any worker starts.
    arena.new_game(line_ups[0], seed=0, record=False, **setup)
    one = partial(
        _match,
        game=game,
        bots=seated,
        line_ups=line_ups,
        seed=seed,
        setup=setup,
        playouts=playouts,
        observe=observe,
    )
    is_slow = any(level_named(name, game).slow for name in seated)
    counts = total(one, games, 1 if is_slow else 10, workers, progress)
    return Results(games, counts, game, pack)
