"""What a learner is doing, as a class's records keep it."""

from typing import Literal, NamedTuple

Kind = Literal["opened", "right", "wrong", "refused", "missed", "hint", "solved"]
Attempt = Literal["", "first", "hinted", "again", "shown", "variant"]
"""What came before an answer: nothing; a hint; an earlier try; or the answer itself, given away.

`variant` wins an exercise's stars later, on fresh questions. Empty if it is no answer, or is not known.
"""


class Activity(NamedTuple):
    kind: Kind
    """`right` and `wrong` answer a question; `refused` is an illegal move; `missed`, a line that failed.

    `solved` ends an exercise of either sort, so it follows a `right`.
    """
    exercise: str
    """An exercise's id, `drill` or `exam`. Empty in a game."""
    game: str
    rule: str = ""
    """The rule that was broken, or else the one that the exercise is mainly about."""
    answer: str = ""
    """The same in every language: an option's index, or moves in notation, joined by `; `."""
    stars: int = 0
    attempt: Attempt = ""
    words: tuple[tuple[str, str], ...] = ()
    """For an illegal move: each language, and what was tried. Only the table of that moment can word it."""
