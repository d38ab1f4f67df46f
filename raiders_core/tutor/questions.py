"""A question with a few answers to choose from. Lessons, drills and the exam all ask these."""

from dataclasses import dataclass

from raiders_core.engine.rules import Position


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    correct: bool
    why: str
    """Shown once this is chosen: the facts of the case that make it right or wrong."""
    moves: tuple[str, ...] = ()
    """Legal moves that the table then plays from the question's position, to show the consequence."""


@dataclass(frozen=True, slots=True)
class Question:
    prompt: str
    options: tuple[Option, ...]
    rule: str
    """The id of the rule that decides it."""
    position: Position | None = None
    """Drawn as the seat that decides sees it. None if the question needs no table."""

    @property
    def answer(self) -> Option:
        return next(option for option in self.options if option.correct)
