"""Two small puzzles whose answers can be worked out by eye, and ways to play any."""

from raiders_core import wasteland
from raiders_core.puzzles.mined import Mined
from raiders_core.puzzles.problems import Aim
from raiders_core.puzzles.solving import puzzle_of
from tests.support.pages import click


def table(me, rival, sites, **rest):
    players = [{"gang": "patrol", **me}, {"gang": "hyenas", "hand": ["fighter"], **rival}]
    return wasteland.from_position({"players": players, "sites": sites, **rest}).position()


def by_hand(name, aim, position, solution, theme):
    return Mined(name, "wasteland", "practice", (theme,), 1000, (), aim, position, tuple(solution))


STEAL = by_hand(
    "steal",
    Aim("points", 7),
    table(
        {"base": ["fighter", "merc"], "hand": ["fighter"]},
        {},
        [
            {"resource": "water", "loot": 1, "holder": "hyenas", "squad": ["fighter"] * 3},
            {"resource": "iron", "loot": 5},
        ],
        market=["merc.daredevil", "merc.bartender"],
    ),
    ["hire merc.daredevil", "deploy merc.daredevil", "use merc.daredevil", "send 1: fighter merc.daredevil"],
    "right-hire",
)
HOLD = by_hand(
    "hold",
    Aim("hold", 1),
    table(
        {"base": ["fighter", "merc.sapper"]},
        {"base": ["fighter"] * 4},
        [
            {"resource": "water", "loot": 2, "holder": "patrol", "squad": ["fighter"]},
            {"resource": "iron", "loot": 5},
        ],
        phase="capture",
    ),
    ["send 1: fighter merc.sapper", "use merc.sapper"],
    "hold-the-site",
)


def lazy_move(game):
    moves = game.legal_moves()
    return next((move for move in ("pass", "explore", "go") if move in moves), moves[0])


def solve(screen):
    """From where the learner stands. The table may pass for them where they have no choice."""
    judge = puzzle_of(screen.attempt.exercise)
    while not screen.attempt.result:
        click(screen, f"move:{judge.solve(judge.played_out(tuple(screen.attempt.made)))[0]}")
    return screen
