"""`raiders simulate`."""

import argparse
import json
import sys
import tomllib
from typing import Any

from raiders_core import bots, games, packs
from raiders_core.bots.simulation import simulate
from raiders_widgets.cli.arguments import add_game_option
from raiders_widgets.messages import say


def show_progress(done: int, total: int) -> None:
    print("\r" + say("command.played", done=done, total=total), end="\n" * (done == total), file=sys.stderr)


def _setting(text: str) -> tuple[str, Any]:
    """`KEY=VALUE`, where the value is TOML or a bare word. A key alone is true."""
    key, has_value, value = text.partition("=")
    try:
        return key, tomllib.loads(f"value = {value}")["value"] if has_value else True
    except (ValueError, RecursionError):
        return key, value.strip()


def _simulate(arguments: argparse.Namespace) -> int:
    game = arguments.game or games.FIRST
    results = simulate(
        arguments.bots.split(","),
        arguments.games,
        game=game,
        seed=arguments.seed,
        pack=packs.load(arguments.pack, game=game) if arguments.pack else None,
        variant=dict(arguments.variant),
        gangs=None if arguments.gangs is None else arguments.gangs.split(","),
        playouts=arguments.playouts,
        workers=arguments.workers,
        progress=show_progress if sys.stderr.isatty() else None,
    )
    rates = {by: results.win_rates(by) for by in ("bot", results.role, "seat")}
    if arguments.json:
        tables = {by: {name: rate._asdict() for name, rate in table.items()} for by, table in rates.items()}
        print(json.dumps({"games": results.games, "wins": results.wins, "win_rates": tables}))
        return 0
    for by, table in rates.items():
        width = max(map(len, table)) + 1
        print(
            say(f"command.by.{by}"),
            *(say("command.rate", name=name.ljust(width), **rate._asdict()) for name, rate in table.items()),
            sep="\n  ",
        )
    return 0


def _ladders() -> str:
    levels = {
        game: [f"{name} ({say(f'player.{name}')})" for name in bots.ladder(game)] for game in games.GAMES
    }
    return "; ".join(say("command.ladder", game=game, levels=", ".join(levels[game])) for game in levels)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_option(parser)
    parser.add_argument("--bots", default="steady,steady", help=say("command.bots", names=_ladders()))
    parser.add_argument("--gangs", metavar="A,B", help=say("command.gangs"))
    for name, default in (("games", 100), ("seed", 0), ("playouts", None), ("workers", None)):
        parser.add_argument(f"--{name}", type=int, default=default, metavar="N", help=say(f"command.{name}"))
    parser.add_argument("--pack", metavar="FILE", help=say("command.pack.named"))
    parser.add_argument(
        "--variant",
        type=_setting,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help=say("command.variant"),
    )
    parser.add_argument("--json", action="store_true", help=say("command.json"))
    parser.set_defaults(run=_simulate)
