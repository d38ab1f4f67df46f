"""What a game registers to be taught: its `GAME.subject`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from raiders_core.engine.chance import Chance
from raiders_core.engine.events import Event
from raiders_core.engine.game import Game
from raiders_core.engine.rulebook import Rule
from raiders_core.engine.rules import Position
from raiders_core.games import GAMES, entry_named
from raiders_core.text.catalogue import Catalogue
from raiders_core.tutor.questions import Question

AnyGame = Game[Any, Any, Any]
Value = int | str
"""A number, or a side; the empty string is nobody."""
Aim = tuple[str, str, Value]
"""A measure; `least`, `most` or `exactly`; and a value."""


class Tip(NamedTuple):
    rule: str
    occasion: str
    """What brought the rule up."""


@dataclass(frozen=True, slots=True)
class Measures:
    """Named readings of a table, for goals and predictions."""

    read: Callable[[AnyGame, str], Value]
    keys: Callable[[Any], list[str]]
    """All that can be measured in a view."""
    clause: Callable[[AnyGame, str, Value | None, str], str]
    """Says that a measure comes to a value, or a blank for None. Last come words such as "at least 2"."""
    value_text: Callable[[AnyGame, Value], str]


@dataclass(frozen=True, slots=True)
class Drilling:
    question: Callable[[str, Chance], Question]
    """A fresh question on any printed or derived rule."""
    traps: tuple[str, ...]
    """The rules that real tables are most likely to get wrong."""
    looked_up: tuple[str, ...] = ()
    """Those that players read off the box or a checklist, and need not remember."""


@dataclass(frozen=True, slots=True)
class Guide:
    """A first game, with the learner in seat 0."""

    new_game: Callable[[int | None], AnyGame]
    rivals: tuple[str, ...]
    """The bots in the other seats."""
    tips: Callable[[Any, Sequence[Event], int], list[Tip]]
    """The rules that first arose in a log from some event on."""
    suggestion: Callable[[AnyGame], str]
    """A good move, in notation."""


@dataclass(frozen=True, slots=True)
class Subject:
    game: str
    say: Catalogue
    """Holds `course.title`, `course.side` (what a side is called) and `course.span` (`count` turns)."""
    package: str
    """Holds `data/course.toml` and `data/exercises`."""
    namespace: str
    """Keeps a game's rules, stars and saves apart from the others' in a user's folder."""
    whole_moves: Callable[[AnyGame, Sequence[Aim]], Sequence[str]]
    """The legal moves, as a person makes them, less any that can't matter to this goal."""
    move_text: Callable[[Any, str], str]
    turn_end: str
    """The kind of the event that ends a turn."""
    is_settled: Callable[[Any], bool]
    """Whether nothing is half done in a view, so that a goal may be judged."""
    measures: Measures
    drilling: Drilling
    guide: Guide
    learner_first: Callable[[Position], Position] = dict
    """The same table, with the seat that decides listed first."""
    foresight: Callable[[AnyGame], list[str]] = lambda game: []
    """What chance will bring next, in words. An exercise tells it, so that its goal takes no luck."""

    def title(self) -> str:
        return self.say("course.title")

    @property
    def rulebook(self) -> Mapping[str, Rule]:
        return GAMES[self.game].rulebook

    @property
    def drilled_rules(self) -> tuple[str, ...]:
        return tuple(rule.id for rule in self.rulebook.values() if rule.standing != "ruling")

    def key(self, name: str) -> str:
        """What a rule or a task goes by in a learner's progress."""
        return f"{self.namespace}:{name}" if self.namespace else name


@cache
def subject_of(game: str) -> Subject:
    subject: Subject = resolve_name(entry_named(game).subject)
    return subject


def subjects() -> list[Subject]:
    """In the order of the course."""
    return [subject_of(game) for game in GAMES]
