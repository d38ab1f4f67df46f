"""Many games between bots, on all cores. Game number n depends on the seed and n alone."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from typing import Any, NamedTuple

from raiders_core import bots as all_bots
from raiders_core import wasteland
from raiders_core.engine.chance import Chance
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.setup import MAX_SEED, check_gangs

__all__ = ["Estimate", "Results", "mercenary_worth", "simulate"]

MAX_GAMES = 10_000_000
_WHOLE_WIN = 12
"""Wins are counted in twelfths, so that shared ones add up exactly, in any order."""
_Z95 = 1.96

Counts = Counter[tuple[str, ...]]
Progress = Callable[[int, int], None]


class Estimate(NamedTuple):
    """A value, with its 95% confidence interval."""

    value: float
    low: float
    high: float


def _wilson(wins: float, games: int) -> Estimate:
    if not games:
        return Estimate(math.nan, 0, 1)
    share, spread = wins / games, _Z95**2 / games
    centre = (share + spread / 2) / (1 + spread)
    reach = math.sqrt(share * (1 - share) * spread + spread**2 / 4) / (1 + spread)
    return Estimate(share, max(0, centre - reach), min(1, centre + reach))


@dataclass(slots=True)
class Results:
    games: int
    counts: Counts = field(repr=False)

    def _subjects(self, kind: str) -> list[str]:
        return sorted(key[2] for key in self.counts if key[:2] == ("played", kind))

    def _rate(self, *subject: str) -> Estimate:
        return _wilson(self.counts["won", *subject] / _WHOLE_WIN, self.counts["played", *subject])

    @property
    def wins(self) -> dict[str, float]:
        """By bot, a shared win split."""
        return {bot: self.counts["won", "bot", bot] / _WHOLE_WIN for bot in self._subjects("bot")}

    def win_rates(self, by: str = "gang") -> dict[str, Estimate]:
        """By `gang`, `bot` or `seat`."""
        return {subject: self._rate(by, subject) for subject in self._subjects(by)}

    def matchup(self, gang: str, rival: str) -> Estimate:
        """How often `gang` won a game that `rival` was in."""
        return self._rate("matchup", gang, rival)


def _play(game: Game[Any, Any, Any], names: Sequence[str], chance: Chance, playouts: int | None) -> None:
    players = [all_bots.get(name, seed=chance.below(1 << 53), playouts=playouts) for name in names]
    while (seat := game.to_move) is not None:
        game.play(players[seat].choose(game.view(seat)))


def _chance_for(seed: int, number: int) -> Chance:
    return Chance(seed, number << 16)


def _match(
    number: int,
    *,
    names: Sequence[str],
    line_ups: Sequence[Sequence[str]],
    seed: int,
    pack: Pack | None,
    playouts: int | None,
    observe: Callable[[Game[Any, Any, Any]], Counts] | None,
) -> Counts:
    """Each line-up of gangs is played once with the bots in each rotation, before the next."""
    round_number, turn = divmod(number, len(names))
    seated, gangs = [*names[turn:], *names[:turn]], line_ups[round_number % len(line_ups)]
    chance = _chance_for(seed, number)
    game = wasteland.new_game(gangs, seed=chance.below(1 << 53), pack=pack, record=observe is not None)
    _play(game, seated, chance, playouts)
    counts, winners = observe(game) if observe else Counts(), game.winners()
    for seat, (gang, bot) in enumerate(zip(gangs, seated, strict=True)):
        rivals = [("matchup", gang, rival) for rival in gangs if rival != gang]
        for subject in (("gang", gang), ("bot", bot), ("seat", str(seat + 1)), (f"{bot}-as", gang), *rivals):
            counts["played", *subject] += 1
            counts["won", *subject] += _WHOLE_WIN // len(winners) * (gang in winners)
    return counts


def _batch(one: Callable[[int], Counts], numbers: range) -> tuple[int, Counts]:
    total = Counts()
    for number in numbers:
        total.update(one(number))
    return len(numbers), total


def _total(
    one: Callable[[int], Counts], games: int, size: int, workers: int | None, progress: Progress | None
) -> Counts:
    """Batches are made and summed as they go, so that memory doesn't grow with the number of games."""
    from joblib import Parallel, delayed

    batches: Iterator[range] = (range(start, min(games, start + size)) for start in range(0, games, size))
    parallel = Parallel(n_jobs=workers or -1, return_as="generator_unordered", batch_size=1)
    total, done = Counts(), 0
    for count, counts in parallel(delayed(_batch)(one, numbers) for numbers in batches):
        total.update(counts)
        done += count
        if progress:
            progress(done, games)
    return total


def _checked(
    games: int, seed: int, workers: int | None, names: Iterable[str], playouts: int | None
) -> list[str]:
    arguments = Fields({"games": games, "seed": seed, "workers": workers, "bots": list(names)})
    arguments.number("games", least=1, most=MAX_GAMES)
    arguments.number("seed", least=-MAX_SEED, most=MAX_SEED)
    arguments.number("workers", 1, least=1, most=256)
    known = arguments.words("bots", all_bots.names(), say("noun.bot"))
    for name in known:
        all_bots.get(name, playouts=playouts)
    return known


def _batch_size(names: Sequence[str]) -> int:
    return 1 if "search" in names else 10


def simulate(
    bots: Iterable[str] = ("steady", "steady"),
    games: int = 300,
    *,
    seed: int = 0,
    pack: Pack | None = None,
    playouts: int | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    observe: Callable[[Game[Any, Any, Any]], Counts] | None = None,
) -> Results:
    """Play full games with one bot for each seat, rotating seats and gangs."""
    names = _checked(games, seed, workers, bots, playouts)
    check_gangs([*wasteland.GANGS, *names][: len(names)])
    line_ups = list(permutations(wasteland.GANGS, len(names)))
    Chance(seed, 1 << 60).shuffle(line_ups)
    one = partial(
        _match, names=names, line_ups=line_ups, seed=seed, pack=pack, playouts=playouts, observe=observe
    )
    return Results(games, _total(one, games, _batch_size(names), workers, progress))


def _trial(number: int, *, gang: str, card: str, bot: str, seed: int, pack: Pack) -> Counts:
    """One deal, played with the card in the gang's deck and again with a blank mercenary there."""
    rivals = [each for each in wasteland.GANGS if each != gang]
    rival, seat = rivals[number // 2 % len(rivals)], number % 2
    margins = []
    for extra in (card, "merc"):
        chance = _chance_for(seed, number)
        deal = wasteland.new_game(
            [rival, gang] if seat else [gang, rival], seed=chance.below(1 << 53), pack=pack
        )
        position = deal.position()
        position["cards"][card] = pack[card].definition()
        for pile in ("deck", "hired"):
            position["players"][seat][pile].append(extra)
        game = Game.from_position(deal.rules, position, record=False)
        _play(game, [bot, bot], chance, None)
        margins.append(game.scores()[gang] - game.scores()[rival])
    gain = margins[0] - margins[1]
    return Counts({("gain",): gain, ("square",): gain**2})


def mercenary_worth(
    gang: str,
    card: str,
    games: int = 300,
    *,
    seed: int = 0,
    pack: Pack | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """The points of lead that a gang gains by starting with this mercenary, over one with no ability."""
    pack = pack or wasteland.practice_pack()
    _checked(games, seed, workers, [], None)
    arguments = Fields({"gang": gang, "card": card})
    gang = arguments.word("gang", wasteland.GANGS, say("noun.gang"))
    card = arguments.word("card", [each.id for each in pack.mercenaries()], say("noun.mercenary"))
    one = partial(_trial, gang=gang, card=card, bot="steady", seed=seed, pack=pack)
    counts = _total(one, games, 5, workers, progress)
    mean = counts["gain",] / games
    reach = _Z95 * math.sqrt((counts["square",] / games - mean**2) / (games - 1)) if games > 1 else math.inf
    return Estimate(mean, mean - reach, mean + reach)
