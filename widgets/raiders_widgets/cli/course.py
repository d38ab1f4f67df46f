"""`raiders course`."""

import argparse
import json

from raiders_core.games import GAMES
from raiders_core.tutor import course
from raiders_widgets.hosts.lessons.core_path import core_text
from raiders_widgets.messages import say


def _course(arguments: argparse.Namespace) -> int:
    games = [arguments.game] if arguments.game else list(GAMES)
    if arguments.text:
        print(*map(core_text, games), sep="\n\n")
        return 0
    exercises = [each for each in course.catalogue() if each["game"] in games]
    lines = [f"{each['lesson']:8} {each['id']:24} {each['goal']}" for each in exercises]
    print(json.dumps(exercises) if arguments.json else "\n".join(lines))
    return 0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help=say("command.json"))
    form.add_argument("--text", action="store_true", help=say("command.course-text"))
    parser.add_argument("--game", choices=GAMES, help=say("command.course-game"))
    parser.set_defaults(run=_course)
