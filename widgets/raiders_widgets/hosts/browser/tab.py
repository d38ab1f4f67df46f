"""All that runs for one tab. worker.js calls it, one turn at a time, and stores what each turn wrote."""

import json
import pickle
from itertools import count
from pathlib import Path
from typing import Any, Protocol

from raiders_core.files.documents import write_atomically
from raiders_core.games import GAMES
from raiders_core.packs.own import own_path
from raiders_widgets.hosts.browser.course import course
from raiders_widgets.hosts.browser.view import SiteView
from raiders_widgets.screens.jobs import Failure, Job

PATIENCE = 4
"""How many times longer than elsewhere a job may take, since Pyodide and phones are that much slower."""


class Outside(Protocol):
    """The worker's script. It answers none of these before the turn is over."""

    def send(self, text: str) -> None: ...
    def start(self, number: int, work: bytes, seconds: float, is_quick: bool) -> None: ...
    def cancel(self, number: int) -> None: ...


class _Jobs:
    """A runner that hands its work to other workers, which run `helper.run`."""

    def __init__(self, outside: Outside) -> None:
        self._outside = outside
        self._numbers = count(1)
        self.running: dict[int, Job] = {}

    def start(self, job: Job) -> None:
        work, number = pickle.dumps(job.work), next(self._numbers)
        self.running[number] = job
        self._outside.start(number, work, PATIENCE * job.seconds, job.is_quick)

    def cancel(self, job: Job) -> None:
        for number in [number for number, each in self.running.items() if each is job]:
            del self.running[number]
            self._outside.cancel(number)


class Tab:
    def __init__(self, folder: str, club: str, outside: Outside) -> None:
        """`folder` is the visitor's own. The files in `club`, such as its cards, are laid over it."""
        self._folder, self._club, self._outside = Path(folder), Path(club), outside
        self._jobs = _Jobs(outside)
        self._view: SiteView | None = None
        self._trouble = ""

    def take(self, message: str) -> None:
        """A request of the page."""
        request = json.loads(message)
        if request["do"] == "open":
            self._open(request["address"])
        elif self._view:
            self._view.pass_on(request, self)
        self._publish()

    def count(self, number: int, done: int, total: int) -> None:
        if job := self._jobs.running.get(number):
            job.progress(done, total)
            self._publish()

    def end(self, number: int, result: bytes) -> None:
        """The result comes from our own code, in another worker of this tab."""
        self._end(number, pickle.loads(result))  # noqa: S301

    def fail(self, number: int, is_too_slow: bool) -> None:
        self._end(number, Failure("too-slow" if is_too_slow else "fault"))

    def warn(self, trouble: str) -> None:
        """How storing went: `full`, `refused`, or with no trouble."""
        self._trouble = trouble
        self._publish()

    def send(self, text: str) -> None:
        self._outside.send(text)

    def close(self, code: int) -> None:
        """As a view's page, it outlasts the view."""

    def _end(self, number: int, result: Any) -> None:
        if job := self._jobs.running.pop(number, None):
            job.end(result)
            self._publish()

    def _open(self, address: str) -> None:
        if self._view:
            self._view.close()
            self._view = None
        for path in self._club.rglob("*.toml"):
            own, content = self._folder / path.relative_to(self._club), path.read_bytes()
            if not own.exists() or own.read_bytes() != content:
                write_atomically(own, content, synced=False)
        if notebook := course().notebooks.get(address):
            given = frozenset(game for game in GAMES if own_path(self._club, game).exists())
            self._view = SiteView(address, notebook, self._folder, self._jobs, given)
            self._view.pages.append(self)

    def _publish(self) -> None:
        if self._view:
            self._view.warn(self._trouble)
            self._view.send_news()
