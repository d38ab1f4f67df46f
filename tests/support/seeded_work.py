"""Work whose results must be the same in any Python. The site's tests run this file's text in Pyodide."""

import json
import pkgutil
from importlib import import_module

import raiders_core
import raiders_widgets
from raiders_core import bots, combos, scrap, wasteland
from raiders_core.files.documents import decode
from raiders_core.text import languages

DECK = ["merc.dodger", "valkyries.storm-mother", "merc.trucker", "merc.guitarist", "merc.bartender"]


def import_everything():
    """Whatever the build has trimmed, every screen still has what it needs."""
    for name in raiders_widgets.__all__:
        getattr(raiders_widgets, name)
    for module in pkgutil.walk_packages(raiders_core.__path__, "raiders_core."):
        if not module.name.endswith("workbook_child"):
            import_module(module.name)


def _played(game):
    bot, moves = bots.get("steady", seed=1), []
    while not game.is_over:
        moves.append(str(move := bot.choose(game.view(game.to_move))))
        game.play(move)
    return {"moves": moves, "scores": dict(game.scores())}


def outcomes():
    with languages.speaking("ru"):
        refusal = str(wasteland.new_game(["valkyries", "hyenas"], seed=7).why_not("send 1: fighter"))
    return json.dumps(
        {
            "raiders": _played(wasteland.new_game(["valkyries", "hyenas"], seed=7)),
            "scrap": _played(scrap.new_game(2, seed=7)),
            "refusal": refusal,
            "chain": combos.shortest_chain("merc.dodger", "merc.bartender"),
            "loops": [loop.cards for loop in combos.loops(DECK)],
            "keystones": str(combos.keystones(DECK)),
            "decoded": decode("Повар берёт карту".encode("cp1251"), print),
        }
    )
