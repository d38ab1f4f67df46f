"""Scrap's puzzles: fights that one choice of gear and cards decides."""

from raiders_core.puzzles.problems import Setter
from raiders_core.scrap.messages import say
from raiders_core.scrap.puzzles.candidates import candidates
from raiders_core.scrap.puzzles.fights import PROBLEMS, THEMES

SETTER = Setter(
    say=say,
    package="raiders_core.scrap",
    themes=THEMES,
    problems=PROBLEMS,
    candidates=candidates,
    seats=(2, 3, 3),
    # A novice never changes its gear, and so leaves more to find.
    players=("novice", "steady"),
    obvious="steady",
    usual_deals=200,
    shipped={"practice": 800},
)
