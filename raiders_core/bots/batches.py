"""Many numbered trials on all cores. Trial number n depends on the seed and n alone."""

import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from raiders_core import bots
from raiders_core.bots.results import Counts
from raiders_core.engine.chance import MAX_SEED, Chance
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game

P = TypeVar("P")
T = TypeVar("T")

MAX_GAMES = 10_000_000
_BATCHES_AT_ONCE = 1_000
"""For a backend that reports nothing until all that it was given is done."""

Progress = Callable[[int, int], None]


def check_run(games: int, seed: int, workers: int | None) -> None:
    arguments = Fields({"games": games, "seed": seed, "workers": workers})
    arguments.number("games", least=1, most=MAX_GAMES)
    arguments.number("seed", least=-MAX_SEED, most=MAX_SEED)
    arguments.number("workers", 1, least=1, most=256)


def chance_for(seed: int, number: int) -> Chance:
    return Chance(seed, number << 16)


def play_out(game: Game[Any, Any, Any], names: Sequence[str], chance: Chance, playouts: int | None) -> None:
    players = [bots.get(name, seed=chance.below(1 << 53), playouts=playouts) for name in names]
    while (seat := game.to_move) is not None:
        game.play(players[seat].choose(game.view(seat)))


def _batch(one: Callable[[int], Counts], numbers: range) -> tuple[int, Counts]:
    counts = Counts()
    for number in numbers:
        counts.update(one(number))
    return len(numbers), counts


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """Workers started in here never hear Ctrl+C, at which each would print a traceback. joblib ends them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    # Its start would lift the hold.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def as_they_end(work: Callable[[P], T], parts: Iterable[P], workers: int | None) -> Iterator[T]:
    """Run wherever `joblib.parallel_config` says, and by default on every core."""
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    backend, configured = get_active_backend()
    jobs, calls = workers or configured or -1, map(delayed(work), parts)
    if not backend.supports_return_generator:
        with Parallel(n_jobs=jobs) as parallel:
            while some := list(islice(calls, _BATCHES_AT_ONCE)):
                yield from parallel(some)
        return
    parallel = Parallel(n_jobs=jobs, return_as="generator_unordered", batch_size=1)
    with nullcontext() if jobs == 1 else _holding_interrupts():
        results = parallel(calls)
    yield from results


def total(
    one: Callable[[int], Counts], games: int, size: int, workers: int | None, progress: Progress | None
) -> Counts:
    """Batches are made and summed as they go, so that memory doesn't grow with the number of games."""

    batches: Iterator[range] = (range(start, min(games, start + size)) for start in range(0, games, size))
    whole, done = Counts(), 0
    for count, counts in as_they_end(partial(_batch, one), batches, workers):
        whole.update(counts)
        done += count
        if progress:
            progress(done, games)
    return whole
