"""What a search hands back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from raiders_core.engine.events import SILENT
from raiders_core.engine.rules import Position
from raiders_core.text.grammar import figure
from raiders_core.text.tables import Table, tabled
from raiders_core.wasteland.formats.position_reader import read_position
from raiders_core.wasteland.messages import gang_name, say
from raiders_core.wasteland.rules import play
from raiders_core.wasteland.rules.moves import parse_move
from raiders_core.wasteland.rules.story import move_text
from raiders_core.wasteland.rules.view import view


def _told(position: Position, moves: Sequence[str]) -> list[str]:
    state, told = read_position(position, SILENT), []
    for move in map(parse_move, moves):
        told.append(move_text(view(state, None, ()), move))
        play.apply(state, move, SILENT)
    return told


def _moves_table(position: Position, moves: Sequence[str], title: str, note: str = "") -> Table:
    headings = say("line.heading.step"), say("line.heading.notation")
    return Table(headings, list(zip(_told(position, moves), moves, strict=True)), title, note)


@tabled
@dataclass(frozen=True, slots=True)
class Reply:
    """The next rival's best hour for points, with its hidden cards as blanks."""

    gang: str
    moves: tuple[str, ...]
    points: int
    """What it gains over its own best rival."""
    complete: bool
    position: Position = field(repr=False)
    """The table after the line that it answers."""

    @property
    def text(self) -> str:
        steps = " → ".join(_told(self.position, self.moves))
        return say("line.reply", gang=gang_name(self.gang), points=self.points, steps=steps)

    def as_table(self) -> Table:
        title = say("line.reply-title", gang=gang_name(self.gang), points=self.points)
        return _moves_table(self.position, self.moves, title)


@tabled
@dataclass(frozen=True, slots=True)
class Line:
    moves: tuple[str, ...]
    """To the end of the hour, with opponents' picks among them."""
    value: float
    """What to expect from starting this way, with best play after each draw and the worst of picks."""
    outcome: int
    """What these very moves achieve: loot, abilities, points, or 1 for the site and 0 without it."""
    odds: Fraction
    """The chance that the draws and refills let these moves achieve it."""
    needs: tuple[str, ...]
    """The cards that must be drawn or turned up."""
    fired: list[dict[str, Any]]
    position: Position = field(repr=False)
    """Built from the view alone, with its decks stacked for `moves`."""
    reply: Reply | None = None

    def as_table(self) -> Table:
        title = say("line.title", outcome=self.outcome, odds=float(self.odds), value=float(self.value))
        return _moves_table(self.position, self.moves, title, self.reply.text if self.reply else "")


@tabled
@dataclass(frozen=True, slots=True)
class Search:
    lines: tuple[Line, ...]
    complete: bool
    """The first line is proved best. Otherwise values are estimates."""
    positions: int
    goal: str = field(default="loot", repr=False)

    def as_table(self) -> Table:
        keys = ["line", self.goal, "odds", "value"] + ["reply"] * any(line.reply for line in self.lines)
        rows = [
            (
                " → ".join(_told(line.position, line.moves)),
                line.outcome,
                figure(float(line.odds), ".0%"),
                figure(float(line.value), ".2f"),
                line.reply and line.reply.text,
            )[: len(keys)]
            for line in self.lines
        ]
        note = say("line.proved" if self.complete else "line.estimated")
        return Table([say(f"line.heading.{key}") for key in keys], rows, note=note)
