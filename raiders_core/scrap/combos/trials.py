"""Checking odds by playing the real engine."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from raiders_core import scrap
from raiders_core.engine.chance import Chance
from raiders_core.engine.events import SILENT, Event, Journal
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game
from raiders_core.engine.rules import Position
from raiders_core.scrap.combos.exact_odds import MEASURES, Figures, Odds
from raiders_core.scrap.combos.trial_positions import BUNKER, EXPLOSIVE, staged
from raiders_core.scrap.messages import say
from raiders_core.scrap.rules.state import State
from raiders_core.scrap.rules.view import View
from raiders_core.text import tables

MAX_TRIALS = 1_000_000
SURE = 4
"""The standard errors within which a right figure falls, but for about one check in 10,000."""


class Played(NamedTuple):
    """One trial, in the order of `Figures`."""

    success: bool
    death: bool
    scrap: int
    cards: int


@tables.tabled
class Check(NamedTuple):
    trials: int
    exact: Figures
    played: Figures
    margins: tuple[float, ...]
    """How far chance alone may take each played figure from the exact one."""

    @property
    def agreements(self) -> list[bool]:
        figures = zip(self.exact, self.played, self.margins, strict=True)
        return [abs(exact - played) <= margin for exact, played, margin in figures]

    @property
    def agrees(self) -> bool:
        return all(self.agreements)

    def as_table(self) -> tables.Table:
        figures = zip(self.exact.written(), self.played.written(), self.agreements, strict=True)
        rows = [(*exact, played, "✓" if agrees else "✗") for exact, (_, played), agrees in figures]
        played = say("table.in-trials", count=self.trials)
        return tables.Table([say("table.figure"), say("table.exactly"), played, say("table.agrees")], rows)

    def __repr__(self) -> str:
        figures = zip(Figures._fields, self.exact, self.played, strict=True)
        pairs = ", ".join(
            f"{name} {float(played):.4g} ({float(exact):.4g})" for name, exact, played in figures
        )
        return f"<{self.trials} trials: {pairs}; agrees={self.agrees}>"


def _is_doomed(view: View) -> bool:
    assert view.fight
    mine, enemy = view.tallies
    if mine.total == enemy.total and not enemy.beaten:
        return False
    wins = enemy.beaten or mine.total > enemy.total
    return not wins or view.cards[view.encounter].rolls[view.fight.dice[0][1] - 1].death


def _move(view: View, odds: Odds) -> str:
    """Play each card as soon as it may be played, and otherwise pass."""
    if view.ask and view.ask.kind == "bribe":
        return "bribe" if odds.bribe and _is_doomed(view) else "pass"
    loadout = odds.rival if view.seat and odds.rival else odds.loadout
    wanted = (
        f"play {card}" for card in (EXPLOSIVE, BUNKER, *(each.id for each in loadout.boosts(odds.pack)))
    )
    return next((move for move in (*wanted, "pass") if move in view.moves), view.moves[0])


def _reading(log: Sequence[Event], gain: int) -> Played:
    kinds = Counter(event.kind for event in log if event.seat == 0)
    won = any(event.kind == "result" and event.facts["winner"] == 0 for event in log)
    drawn = sum(event.facts["count"] for event in log if event.kind == "draw" and event.seat == 0)
    return Played(won or kinds["roll"] > kinds["death"], bool(kinds["death"]), gain, drawn)


class Table:
    """The staged position, to be played again and again."""

    def __init__(self, odds: Odds) -> None:
        self._odds = odds
        self._position = staged(odds.loadout, odds.against, odds.pack)
        self._start: State = scrap.RULES.read_position(self._position, SILENT)

    def _turn(self, chance: Chance, dice: tuple[int, ...]) -> scrap.ScrapGame:
        state = self._start.copy()
        state.chance, state.dice = chance, dice
        game = Game(scrap.RULES, state, Journal([]))
        game.play(self._position["moves"][0])
        while state.turns == self._start.turns:
            game.play(_move(game.view(game.to_move), self._odds))
        return game

    def play(self, chance: Chance, dice: tuple[int, ...] = ()) -> Played:
        game = self._turn(chance, dice)
        return _reading(game.log, game.view(None).sides[0].scrap - self._start.sides[0].scrap)

    def showing(self, dice: tuple[int, ...]) -> Position:
        """The position with these rolls scripted, and the `moves` of its whole turn."""
        decisions = self._turn(self._start.chance.copy(), dice).decisions
        return self._position | {"dice": list(dice), "moves": [each.move for each in decisions]}


def _margin(odds: Odds, measure: str, trials: int) -> float:
    values, mean = [MEASURES[measure](face) for face in odds.final_faces], getattr(odds, measure)
    return SURE * sqrt(sum((value - mean) ** 2 for value in values) / len(values) / trials)


def check_by_play(odds: Odds, trials: int = 2000, *, seed: int = 0) -> Check:
    """Play the matter out that many times, and compare the means with the exact figures."""
    arguments = Fields({"trials": trials, "seed": seed})
    trials = arguments.number("trials", least=1, most=MAX_TRIALS)
    seed = arguments.number("seed", least=-(1 << 64), most=1 << 64)
    table = Table(odds)
    results = Counter(table.play(Chance(seed, number << 16)) for number in range(trials))
    sums = (sum(each[at] * count for each, count in results.items()) for at in range(len(Played._fields)))
    played = Figures(*(Fraction(each, trials) for each in sums))
    return Check(trials, odds.figures, played, tuple(_margin(odds, each, trials) for each in Figures._fields))
