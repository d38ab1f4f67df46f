"""What a pack's reader says."""

from typing import NamedTuple

from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_core.packs")


class Problem(NamedTuple):
    place: str
    row: int | None
    column: str
    message: str

    def __str__(self) -> str:
        return say("problem", **self._asdict())
