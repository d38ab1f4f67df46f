"""What the subcommands that serve several games share."""

import argparse

from raiders_core.engine.text import Catalogue
from raiders_core.games import FIRST, GAMES

say_command = Catalogue("raiders_widgets.commands")


def add_game_option(parser: argparse.ArgumentParser, help_id: str) -> None:
    parser.add_argument("--game", help=say_command(help_id, names=", ".join(GAMES), first=FIRST))
