"""The `raiders` command."""

import argparse
import io
import sys
import warnings
from collections.abc import Sequence

from raiders_core.engine.errors import BadInput
from raiders_core.text import languages
from raiders_core.text.catalogue import reason
from raiders_widgets.cli.arguments import add_serving_options
from raiders_widgets.cli.parser import Parser
from raiders_widgets.hosts import language_choice
from raiders_widgets.messages import say

UNREADABLE = 2
INTERRUPTED = 130

# Each command's line of help, and the function that adds its arguments and sets its `run`.
# Only the chosen command's module is imported.
_COMMANDS = {
    "play": ("command.play", "cli.play:add_arguments"),
    "judge": ("command.judge", "cli.judge:add_arguments"),
    "rules": ("command.rules", "cli.rules:add_arguments"),
    "course": ("command.course", "cli.course:add_arguments"),
    "puzzles": ("command.puzzles.about", "cli.puzzles:add_arguments"),
    "simulate": ("command.simulate", "cli.simulate:add_arguments"),
    "pack": ("command.pack.about", "cli.pack:add_arguments"),
    "workshop": ("command.workshop", "cli.workshop:add_arguments"),
    "site": ("command.site.about", "cli.site:add_arguments"),
}


def _open_lab(arguments: argparse.Namespace) -> int:
    from raiders_widgets.hosts.notebook.launch import open_lab

    return open_lab(getattr(arguments, "port", None), "no_browser" not in arguments)


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="raiders", description=say("command.about"))
    add_serving_options(parser)
    parser.set_defaults(run=_open_lab)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (help_id, function) in _COMMANDS.items():
        commands.add_parser(name, help=say(help_id), filled_by=f"raiders_widgets.{function}")
    parser.add_argument("--language", choices=languages.LANGUAGES, help=say("command.language"))
    return parser


def _take_language(argv: Sequence[str] | None) -> list[str]:
    """Choose the language first, since help is written in it. Returns the other arguments."""
    if languages.current() == languages.default():
        languages.use(language_choice.preferred())
    early = Parser(prog="raiders", add_help=False, allow_abbrev=False)
    early.add_argument("--language", choices=languages.LANGUAGES)
    given, others = early.parse_known_args(argv)
    if given.language:
        language_choice.choose(given.language)
    return others


def main(argv: Sequence[str] | None = None) -> int:
    # A console in a legacy encoding can't show every card name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        others = _take_language(argv)
        arguments = _parser().parse_args(others)
        status: int = arguments.run(arguments)
    except KeyboardInterrupt:
        # joblib would remark on the work that is dropped.
        warnings.simplefilter("ignore")
        print(file=sys.stderr)
        return INTERRUPTED
    except BadInput as error:
        print(f"raiders: {error}", file=sys.stderr)
    except OSError as error:
        print("raiders", *filter(None, [error.filename]), reason(error), sep=": ", file=sys.stderr)
    else:
        return status
    return UNREADABLE
