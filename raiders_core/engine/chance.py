"""Chance as three plain values, so that it copies cheaply and is the same in every Python."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

MAX_SEED = 1 << 256
# A 512-bit draw is spent down to this, which keeps the bias of each result under 2**-40.
_RESERVE = 1 << 64


def fresh_seed() -> int:
    # 53 bits survive any JSON reader.
    return secrets.randbits(53)


@dataclass(slots=True)
class Chance:
    seed: int = 0
    draws: int = 0
    script: tuple[int, ...] = ()
    """Results, from 0, that come before any drawn ones."""

    def copy(self) -> "Chance":
        return Chance(self.seed, self.draws, self.script)

    def _draw(self) -> int:
        self.draws += 1
        return int.from_bytes(blake2b(b"%d:%d" % (self.seed, self.draws)).digest())

    def below(self, bound: int) -> int:
        if self.script:
            result, self.script = self.script[0], self.script[1:]
            return result % bound
        return self._draw() % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[T]) -> None:
        """Fill each place from the top with one of the items not yet placed."""
        pool = 0
        size = len(items)
        for place in range(size - 1):
            if self.script:
                offset = self.below(size - place)
            else:
                if pool < _RESERVE:
                    pool = self._draw()
                pool, offset = divmod(pool, size - place)
            other = place + offset
            items[place], items[other] = items[other], items[place]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        shuffled = list(items)
        self.shuffle(shuffled)
        return shuffled[:count]
