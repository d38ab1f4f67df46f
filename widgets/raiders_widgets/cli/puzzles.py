"""`raiders puzzles`."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from raiders_core import packs
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.files import documents
from raiders_core.games import FIRST, GAMES, rules_named
from raiders_core.packs.formats import format_of, game_of, shipped_pack
from raiders_core.puzzles.mined import Mined, read_file, shipped, to_bytes
from raiders_core.puzzles.mining import mine
from raiders_core.puzzles.own import own_file
from raiders_core.puzzles.problems import Vein, setter_of
from raiders_core.text.catalogue import say as core_say
from raiders_widgets.cli.arguments import add_game_option
from raiders_widgets.cli.simulate import show_progress
from raiders_widgets.messages import say


def _print(puzzles: Sequence[Mined], as_json: bool) -> None:
    if as_json:
        print(json.dumps([each.written() for each in puzzles]))
        return
    for each in puzzles:
        themes = ", ".join(setter_of(each.game).title(theme) for theme in each.themes)
        print(f"{each.id}  {each.game:10}{each.pack:10} {each.rating:5}  {themes}")
    print(say("command.puzzles.count", count=len(puzzles)))


def _list(arguments: argparse.Namespace) -> int:
    games = [rules_named(arguments.game).name] if arguments.game else list(GAMES)
    if arguments.file:
        puzzles = [each for each in read_file(Path(arguments.file)) if each.game in games]
    else:
        puzzles = [each for game in games for each in shipped(game)]
    if arguments.theme:
        themes = [theme for game in games for theme in setter_of(game).themes]
        theme = Fields({"theme": arguments.theme}).word("theme", themes, core_say("noun.theme"))
        puzzles = [each for each in puzzles if theme in each.themes]
    _print(puzzles, arguments.json)
    return 0


def _veins(arguments: argparse.Namespace) -> tuple[str, list[Vein]]:
    """With no pack named, those of the shipped puzzles."""
    if not arguments.pack:
        game = rules_named(arguments.game or FIRST).name
        ours = setter_of(game).shipped.items()
        return game, [Vein(name, shipped_pack(name, game), deals) for name, deals in ours]
    pack = packs.load(arguments.pack, game=arguments.game)
    game = game_of(pack) or FIRST
    name = Path(arguments.pack).stem.removeprefix(format_of(game).file_prefix)
    return game, [Vein(name, pack, setter_of(game).usual_deals)]


def _mine(arguments: argparse.Namespace) -> int:
    game, veins = _veins(arguments)
    if arguments.games is not None:
        veins = [vein._replace(deals=arguments.games) for vein in veins]
    name = "-".join(vein.name for vein in veins)
    path = Path(arguments.out) if arguments.out else own_file(documents.home(), game, name)
    if path.exists():
        try:
            read_file(path)
        except BadInput:
            raise BadInput(say("command.puzzles.in-the-way", name=path.name)) from None
    progress = show_progress if sys.stderr.isatty() else None
    puzzles = mine(game, veins, arguments.seed, workers=arguments.workers, progress=progress)
    if puzzles:
        documents.write_atomically(path, to_bytes(puzzles))
    if arguments.json:
        _print(puzzles, True)
    else:
        print(say(f"command.puzzles.{'found' if puzzles else 'none'}", count=len(puzzles), path=path))
    return 0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_option(parser, "command.puzzles.game")
    parser.add_argument("--theme", metavar="ID", help=say("command.puzzles.theme"))
    parser.add_argument("--file", metavar="FILE", help=say("command.puzzles.file"))
    parser.add_argument("--json", action="store_true", help=say("command.json"))
    parser.set_defaults(run=_list)
    miner = parser.add_subparsers().add_parser("mine", help=say("command.puzzles.mine"))
    # With no default, an option given before `mine` is not reset by its own.
    miner.add_argument("--game", default=argparse.SUPPRESS, help=say("command.puzzles.mined-game"))
    miner.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help=say("command.json"))
    miner.add_argument("--pack", metavar="FILE", help=say("command.pack.named"))
    miner.add_argument("--games", type=int, metavar="N", help=say("command.puzzles.games"))
    for name, default in (("seed", 0), ("workers", None)):
        miner.add_argument(f"--{name}", type=int, default=default, metavar="N", help=say(f"command.{name}"))
    miner.add_argument("--out", metavar="FILE", help=say("command.puzzles.out"))
    miner.set_defaults(run=_mine)
