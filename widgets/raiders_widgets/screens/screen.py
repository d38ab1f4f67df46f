"""A screen draws HTML and takes actions. It knows nothing of the host that shows it."""

import base64
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from markupsafe import escape

from raiders_core.text import languages
from raiders_core.text.catalogue import reason
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import Picture, render
from raiders_widgets.screens.jobs import Failure, Job, Progress, Work
from raiders_widgets.screens.kept import Entries, Kept

T = TypeVar("T")
S = TypeVar("S", bound="Screen")

MAX_TYPED = 1000
MAX_PASTED = 200_000
DEADLINE_SECONDS = 60.0


def _storable(typed: str, most: int = MAX_TYPED) -> str:
    """Half of a surrogate pair, which a page can send, could be neither saved nor sent back."""
    return typed[:most].encode(errors="replace").decode()


def _is_base64(text: str) -> bool:
    return len(text) % 4 == 0 and bool(re.fullmatch(r"[A-Za-z0-9+/]*={0,2}", text))


class Look(NamedTuple):
    """What a host gives to surface.js."""

    html: str
    stamp: int = 0
    spoken: str = ""
    busy: bool = False
    live: bool = False


class Screen:
    """In its HTML, `data-act` is clicked, `data-field` is typed in or chosen, and `data-upload` takes a file.

    `data-key` names a thing that stays the same element when it moves. What has a new `data-show`
    after a click is scrolled into view, as is a new notice. `data-auto` names an action that the page
    takes by itself, after a pause.
    """

    is_live: ClassVar[bool] = False
    """Whether others change what it shows, so that its host should ask for `_news` each second."""
    long_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that take a pasted text."""
    shares: ClassVar[Mapping[str, str]] = {}
    """Properties that a notebook may observe, the main one first, each with one that changes with it."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.on_change: Callable[[], None] = lambda: None
        self.on_download: Callable[[dict[str, str]], None] = lambda message: None
        """A host sets these two. It passes a download on to the page."""
        self.jobs: set[Job] = set()
        self._id = secrets.token_hex(4)
        self._stamp = 0
        self._latest_look: Look | None = None
        self._drawn_news: object = None
        self._failure: Failure | None = None
        self._answering: Job | None = None
        self._last_action = ""
        self._kept: Kept | None = None

    # What each screen fills in.

    def _html(self) -> str:
        raise NotImplementedError

    def _act(self, action: str) -> None:
        """Take a click."""

    def _edit(self, field: str, value: str) -> None:
        """Take a field's new text, or a menu's choice."""

    def _upload(self, field: str, name: str, content: bytes) -> None:
        """Take a file. One that is too big is cut just past the limit."""

    def _moment(self) -> object:
        """A value that changes whenever a click on the earlier picture would mean something else."""
        return None

    def _spoken(self) -> str:
        """What a screen reader should say after a click."""
        return ""

    def _news(self) -> object:
        """For a live screen: a value that changes whenever it would be drawn differently."""
        return None

    def entries(self) -> Entries:
        """For a screen that is kept: all that has been entered."""
        return {}

    def restore(self, entries: Entries) -> None:
        """Take these in place of all that has been entered. It reports nothing, and may raise anything."""

    def _catch_up(self) -> None:
        """Before any input: take in what other tabs have done, so that the input adds to that."""
        if self._kept and (news := self._kept.news()) is not None:
            before = self.entries()
            try:
                self.restore(news)
                self._latest_look = None
                self.look()
                self._kept.agree(self.entries())
            except Exception:
                # Cards, exercises and rules may all have changed since.
                self.restore(before)
                self._latest_look = None

    # What each screen may use.

    def keep(self, name: str, *, is_dealt: bool = False, is_given: bool = False) -> Self:
        """Restore the entries kept under this name, and keep them from now on.

        A screen that `is_dealt` by chance is kept before any input, so that a reload doesn't deal again.
        One whose start `is_given` by a program, as a position or a seed, starts there at every call.
        """
        if is_given and not self.context.reloads:
            return self
        self._kept = self.context.store.kept(name)
        with self._speaking():
            if not is_dealt:
                self._kept.agree(self.entries())
            self._catch_up()
            self._store_entries()
        return self

    def _store_entries(self) -> None:
        try:
            if self._kept:
                self._kept.write(self.entries())
        except OSError as error:
            self._failure = self._failure or Failure("input", say("screen.unkept", reason=reason(error)))

    def _speaking(self) -> AbstractContextManager[None]:
        return self.context.speaking()

    def _download(self, name: str, content: bytes) -> None:
        self.on_download({"download": name, "content": base64.b64encode(content).decode()})

    def _export(self, relative: str, write: Callable[[Path], None]) -> Notice:
        """Download a file, and leave a copy at this place in the person's folder if they can open that."""

        def write_and_download(path: Path) -> None:
            write(path)
            self._download(path.name, path.read_bytes())

        if "files" in self.context.offers:
            return self.context.store.export(relative, write_and_download)
        with TemporaryDirectory(prefix="raiders-") as folder:
            write_and_download(path := Path(folder, Path(relative).name))
        return Notice(say("files.only-downloaded", name=path.name))

    def _start(
        self,
        call: Callable[..., T],
        done: Callable[[T], None],
        *,
        failed: Callable[[], None] = lambda: None,
        progress: Progress | None = None,
        seconds: float = DEADLINE_SECONDS,
        quick: bool = False,
    ) -> Job:
        """Run `call` while clicks go on. It and its result must pickle. It is given `progress`, if any.

        If it fails or overruns, the screen says so and calls `failed`.
        """

        def end(result: Any) -> None:
            self.jobs.remove(job)
            if isinstance(result, Failure):
                self._failure = result
                failed()
            else:
                done(result)

        def between_clicks(take: Callable[..., None], *values: object) -> None:
            if job in self.jobs:
                with self._showing_faults(), self.changing():
                    take(*values)

        job: Job = Job(
            Work(call, languages.current(), progress is not None),
            seconds,
            quick,
            partial(between_clicks, end),
            partial(between_clicks, progress or (lambda done, total: None)),
        )
        self.jobs.add(job)
        self.context.runner.start(job)
        return job

    def _answer(self, call: Callable[[], T], done: Callable[[T], None]) -> None:
        """Quick work that answers this click. Any other click cancels it."""
        self._answering = self._start(call, done, quick=True)

    def _adopt(self, inner: S) -> S:
        """A screen that is drawn inside this one. Its jobs count as ours, and redraw us as they end."""
        inner.jobs, inner.on_change = self.jobs, self._redraw
        inner.on_download = lambda message: self.on_download(message)
        return inner

    def _redraw(self) -> None:
        self._latest_look = None
        self.look()
        self.on_change()

    def _cancel(self, job: Job | None) -> None:
        if job in self.jobs:
            self.jobs.remove(job)
            self.context.runner.cancel(job)

    # What a host calls.

    def look(self) -> Look:
        if self._latest_look is None:
            with self._speaking():
                self._drawn_news = self._news()
                html, busy = self._failure_html() + self._html(), self._answering in self.jobs
                self._latest_look = Look(html, self._stamp, self._spoken(), busy, self.is_live)
        return self._latest_look

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Every change happens in here, and is drawn as it ends."""
        with self._speaking():
            before = self._moment()
            yield
            self._stamp += self._moment() != before
            self._store_entries()
        self._redraw()

    def click(self, action: str) -> None:
        """Do what a click on the element with this `data-act` does."""
        if self._answering in self.jobs and action == self._last_action:
            return
        with self.changing():
            self._cancel(self._answering)
            meant = self._meaning(action)
            self._catch_up()
            if self._meaning(action) != meant:
                self._failure = Failure("input", say("screen.overtaken"))
                return
            self._failure, self._last_action = None, action
            self._act(action)

    def edit(self, field: str, value: str) -> None:
        with self.changing():
            self._catch_up()
            is_long = field.partition(":")[0] in self.long_fields
            self._edit(field, _storable(value, MAX_PASTED if is_long else MAX_TYPED))

    def upload(self, field: str, name: str, content: bytes) -> None:
        with self.changing():
            self._failure = None
            self._upload(field, _storable(name), content)

    def refresh(self) -> None:
        """Redraw if there is news."""
        with self._speaking():
            is_stale = self._news() != self._drawn_news
        if is_stale:
            self._redraw()

    def store_again(self) -> None:
        """For when a full disk has room again. Never raises."""
        with self._showing_faults(), self.changing():
            self._failure = None

    def receive(self, message: object) -> None:
        """From a page, which is not trusted: only what the latest picture offers is done. Never raises."""
        with self._showing_faults():
            match message:
                case {"act": str(action), "stamp": self._stamp} if self._offers("act", action):
                    self.click(action)
                case {"field": str(field), "value": str(value)} if self._offers("field", field):
                    self.edit(field, value)
                case {"upload": str(field), "name": str(name), "content": str(content)}:
                    if self._offers("upload", field) and _is_base64(content):
                        self.upload(field, name, base64.b64decode(content))
                case {"tick": True}:
                    self.refresh()

    def close(self) -> None:
        for job in list(self.jobs):
            self._cancel(job)

    def _meaning(self, action: str) -> object:
        """With its element's attributes, which say whether a switch is on."""
        html = self.look().html
        at = html.find(f' data-act="{escape(action)}"')
        return self._moment(), at >= 0 and html[html.rfind("<", 0, at) : html.find(">", at)]

    def _offers(self, kind: str, name: str) -> bool:
        return f' data-{kind}="{escape(name)}"' in self.look().html

    def _failure_html(self) -> str:
        return render("notices", notices=[self.context.notice_of(self._failure)]) if self._failure else ""

    @contextmanager
    def _showing_faults(self) -> Iterator[None]:
        """Over the last good picture, since drawing may be what failed."""
        last = self._latest_look or Look("")
        with self._speaking():
            earlier = self._failure_html()
        try:
            yield
        except Exception as error:
            with self._speaking():
                self._failure = Failure.of(error)
                html = self._failure_html() + last.html.removeprefix(earlier)
            self._latest_look = last._replace(html=html, stamp=self._stamp, busy=False)
            self.on_change()


class LivePicture(Screen):
    """A screen that programs may also use as a still picture, as it was when released."""

    @property
    def html(self) -> str:
        self.refresh()
        return Picture(self.look().html, "").html

    def _repr_html_(self) -> str:
        return Picture(self.html, "")._repr_html_()
