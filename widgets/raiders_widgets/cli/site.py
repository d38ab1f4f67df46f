"""`raiders site`."""

import argparse
import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from shlex import join

from raiders_core.engine.errors import BadInput
from raiders_core.files.documents import home
from raiders_widgets.messages import say


def _site(arguments: argparse.Namespace) -> int:
    # Imported here, so that help doesn't wait for them.
    from raiders_widgets.hosts.browser.building import club, folder, pyodide

    if not arguments.folder.strip():
        raise BadInput(say("building.folder.unnamed"))
    target, cache = Path(arguments.folder).expanduser(), home() / "cache" / "site"
    tell = partial(print, file=sys.stderr, flush=True)
    # Whatever would be refused is refused before the slow part.
    folder.ours_in(target)
    cards = club.club_cards(arguments.pack, tell)
    if arguments.runtime is None:
        runtime = pyodide.fetched(cache, tell)
    else:
        runtime = pyodide.local_copy(Path(arguments.runtime).expanduser())
    tell(say("building.begun"))
    # It loads every screen, which a refusal need not wait for.
    from raiders_widgets.hosts.browser.building.edition import edition_files

    files = edition_files(runtime, cards, cache, tell)
    folder.write_site(target, files)
    server = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(target)]
    command = subprocess.list2cmdline(server) if os.name == "nt" else join(server)
    megabytes = sum(map(len, files.values())) / 1e6
    print(say("building.done", path=target, count=len(files), megabytes=megabytes, command=command))
    return 0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help=say("command.site.folder"))
    parser.add_argument("--pack", metavar="FILE", action="append", default=[], help=say("command.site.pack"))
    parser.add_argument("--runtime", metavar="PATH", help=say("command.site.runtime"))
    parser.set_defaults(run=_site)
