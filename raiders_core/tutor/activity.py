"""What a learner is doing, told to whoever listens: in a workshop, the class's records."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Kind = Literal["opened", "right", "wrong", "refused", "missed", "hint", "solved"]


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


_listeners: list[Callable[[Activity], None]] = []


def listen(listener: Callable[[Activity], None]) -> Callable[[], None]:
    """Call `listener` with each activity, before its result is shown. Returns a function that stops this."""
    _listeners.append(listener)
    return lambda: _listeners.remove(listener)


def report(activity: Activity) -> None:
    for listener in _listeners:
        listener(activity)
