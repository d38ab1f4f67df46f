"""A learner, and the rules for namesakes and codes."""

import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from raiders_core.take_home.names import JOINERS

CODE_LENGTH = 6

# No two of these look alike, and each is on both a Latin and a Russian keyboard.
_CODE_SIGNS = "ACEHKMPTX2345679"
_LOOKALIKES = str.maketrans("АСЕНКМРТХЗ", "ACEHKMPTX3")


@dataclass(frozen=True, slots=True)
class Learner:
    id: int
    name: str
    namesake: int
    """1 for the first to join under this name, 2 for the second."""
    key: str = field(repr=False)
    """The secret that a browser keeps."""
    code: str = field(repr=False)
    """The short secret to type on another device."""
    home: Path
    """Their RAIDERS_HOME."""
    language: str
    lesson: str
    followed: int
    """The number of the last assignment that they were taken to."""
    joined: float
    seen: float

    @property
    def label(self) -> str:
        """The name, unlike any other in the class."""
        return label_of(self.name, self.namesake)


def label_of(name: str, namesake: int | None) -> str:
    return name if namesake == 1 else f"{name} ({namesake})"


def likeness(name: str) -> str:
    """The same for names that a teacher could take for one: Anna and ANNA, or Вера and Bepa."""
    plain = unicodedata.normalize("NFKC", name).upper().translate(_LOOKALIKES)
    return "".join(plain.translate(str.maketrans("ВОУЁ", "BOYE", JOINERS)).split())


def namesake_among(name: str, others: Iterable[Learner]) -> int:
    labels = {likeness(other.label) for other in others}
    # Someone may have typed `Anna (2)` as their name.
    return next(at for at in count(1) if likeness(label_of(name, at)) not in labels)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """In either case and alphabet, with any spaces or dashes."""
    plain = unicodedata.normalize("NFKC", typed[: 10 * CODE_LENGTH]).upper().translate(_LOOKALIKES)
    return "".join(filter(str.isalnum, plain))
