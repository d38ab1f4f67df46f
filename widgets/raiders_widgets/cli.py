"""The `raiders` command."""

import argparse
import io
import json
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby

from raiders_core import games, wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.engine.rulebook import Rule
from raiders_core.tutor import course
from raiders_widgets.arguments import port
from raiders_widgets.launch import open_lab
from raiders_widgets.messages import say
from raiders_widgets.pack_command import add_pack_commands
from raiders_widgets.simulate_command import add_simulate_command

REFUSED = 1
UNREADABLE = 2


def _judge(arguments: argparse.Namespace) -> int:
    verdict = games.judge_file(arguments.file)
    if arguments.json:
        print(json.dumps(verdict))
    else:
        print(say("command.legal") if verdict["ok"] else say("command.refused", **verdict))
        if not verdict["ok"]:
            print(games.rules_of(verdict["position"]).rulebook[verdict["rule"]])
        if verdict["fired"]:
            print(say("command.fired", cards=", ".join(each["card"] for each in verdict["fired"])))
        print(say("command.scores", scores=", ".join(f"{side} {n}" for side, n in verdict["scores"].items())))
        if verdict["over"]:
            print(say("command.winners", winners=", ".join(verdict["winners"])))
    return 0 if verdict["ok"] else REFUSED


def _course(arguments: argparse.Namespace) -> int:
    exercises = course.catalogue()
    lines = [f"{each['lesson']:8} {each['id']:24} {each['goal']}" for each in exercises]
    print(json.dumps(exercises) if arguments.json else "\n".join(lines))
    return 0


def _rules(arguments: argparse.Namespace) -> int:
    print(render_rules(wasteland.RULEBOOK.values()), end="")
    return 0


def render_rules(rules: Iterable[Rule]) -> str:
    lines = [say("rules.opening")]
    for section, group in groupby(rules, key=lambda rule: rule.section):
        lines += ["", f"## {section}", "", say("rules.columns"), "|---|---|---|"]
        lines += [f"| `{rule.id}` | {rule.standing} | {rule.text} |" for rule in group]
    return "\n".join(lines) + "\n"


def _serving(parser: argparse.ArgumentParser, as_app: bool) -> None:
    # With no default, an option given before `play` is not reset by `play`'s own.
    parser.add_argument("--port", type=port, default=argparse.SUPPRESS, help=say("command.port"))
    parser.add_argument(
        "--no-browser", action="store_true", default=argparse.SUPPRESS, help=say("command.no-browser")
    )
    parser.set_defaults(
        run=lambda given: open_lab(getattr(given, "port", None), "no_browser" not in given, as_app=as_app)
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="raiders", description=say("command.about"))
    _serving(parser, as_app=False)
    commands = parser.add_subparsers(metavar="COMMAND")
    _serving(commands.add_parser("play", help=say("command.play")), as_app=True)
    judge = commands.add_parser("judge", help=say("command.judge"), description=say("command.judge"))
    judge.add_argument("file", metavar="FILE", help=say("command.file"))
    judge.add_argument("--json", action="store_true", help=say("command.json"))
    judge.set_defaults(run=_judge)
    commands.add_parser("rules", help=say("command.rules")).set_defaults(run=_rules)
    listing = commands.add_parser("course", help=say("command.course"))
    listing.add_argument("--json", action="store_true", help=say("command.json"))
    listing.set_defaults(run=_course)
    add_simulate_command(commands.add_parser("simulate", help=say("command.simulate")))
    add_pack_commands(commands.add_parser("pack", help=say("command.pack.about")))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # A console in a legacy encoding can't show every card name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except (BadInput, OSError) as error:
        print(f"raiders: {error}", file=sys.stderr)
        return UNREADABLE
    return status
