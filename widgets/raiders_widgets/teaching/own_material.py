"""Exercises from outside the course, made ready to send."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from raiders_core.engine.chance import Chance, fresh_seed
from raiders_core.engine.errors import BadInput
from raiders_core.games import FIRST
from raiders_core.puzzles.mined import Mined, shipped
from raiders_core.puzzles.ratings import daily
from raiders_core.puzzles.solving import exercise_of
from raiders_core.text import languages
from raiders_core.tutor.authoring import read_exercise
from raiders_core.tutor.exercises import Exercise
from raiders_widgets.screens.games import screens_of

CHAINS = screens_of(FIRST)
"""The game whose chain puzzles a teacher can send."""
PUZZLE_LEVELS = {"easy": range(1000), "middling": range(1000, 1400), "hard": range(1400, 10_000)}


def exercise_in(path: Path) -> tuple[Exercise, list[str]]:
    """With the warnings that reading it gave."""
    warnings: list[str] = []
    return read_exercise(path, warnings.append), warnings


def uploaded_exercise(name: str, content: bytes) -> tuple[Exercise, list[str]]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(content)
        try:
            exercise, warnings = exercise_in(path)
        except BadInput as error:
            raise BadInput(name + str(error).removeprefix(path.name)) from None
    return exercise, [name + each.removeprefix(path.name) for each in warnings]


def chain_editions(pack: object, length: int) -> dict[str, Exercise]:
    """One fresh puzzle, worded in every language."""
    chain_puzzle, seed = CHAINS.part("chain_puzzle"), fresh_seed()
    editions = {languages.current(): chain_puzzle(pack, length, seed)}
    for code in languages.LANGUAGES.keys() - editions.keys():
        with languages.speaking(code):
            editions[code] = chain_puzzle(pack, length, seed)
    return editions


def puzzles_like(game: str, choice: str) -> list[Mined]:
    """The mined puzzles of a level or a theme."""
    fitting = [
        each
        for each in shipped(game)
        if choice in each.themes or each.rating in PUZZLE_LEVELS.get(choice, ())
    ]
    # A class knows the practice cards.
    return [each for each in fitting if each.pack == "practice"] or fitting


def puzzle_editions(game: str, choice: str) -> dict[str, Exercise]:
    """A mined puzzle of a level or a theme, or else today's, worded in every language."""
    fitting = puzzles_like(game, choice)
    puzzle = Chance(fresh_seed()).choice(fitting) if fitting else daily(shipped(game), date.today())
    editions = {}
    for code in languages.LANGUAGES:
        with languages.speaking(code):
            editions[code] = exercise_of(puzzle)
    return editions
