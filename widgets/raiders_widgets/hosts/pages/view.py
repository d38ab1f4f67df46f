"""What a page shows, and the news of it that goes to whoever is watching."""

import asyncio
import json
import secrets
from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any, Protocol

from raiders_core.text import languages
from raiders_widgets.hosts.lessons.outputs import notice
from raiders_widgets.hosts.lessons.running import Shown
from raiders_widgets.messages import say
from raiders_widgets.screens.changes import changes
from raiders_widgets.screens.kept import digest
from raiders_widgets.screens.screen import Look, Screen

Request = Mapping[str, Any]
Looks = Mapping[str, Look | str]
PAUSED, GONE = 4001, 4002
"""Why a page's channel was closed. It reconnects at once unless it is paused."""
_TASKS: set["asyncio.Task[None]"] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """The event loop alone doesn't keep a task from the garbage collector."""
    task = asyncio.create_task(work)
    _TASKS.add(task)
    task.add_done_callback(_TASKS.discard)


def _part(look: Look | str, known: Look | str | None) -> dict[str, Any]:
    if isinstance(look, str):
        return {"html": look}
    return changes(known, look) if isinstance(known, Look) else look._asdict()


class Page(Protocol):
    def send(self, text: str) -> None: ...
    def close(self, code: int) -> None: ...


class View:
    """A column of parts, each a screen, the look of one in another process, or HTML that never changes."""

    connecting = "server.state.reconnecting"
    """What its page says while it has no connection."""

    def __init__(self, clock: Callable[[], float] | None = None) -> None:
        """Its pages count down by this `clock`."""
        self._clock = clock
        self.id = secrets.token_hex(8)
        self.pages: list[Page] = []
        self.heading: dict[str, Any] = {}
        self.looks: dict[str, Look | str] = {}
        """These two are as the pages were last told."""
        self.is_closed = False
        self._heading: dict[str, Any] = {}
        self._parts: dict[str, Shown | Look] = {}
        self._warning = ""
        self._banner = ""
        """These stay in sight for as long as they last. The first is text, and the second HTML."""
        self._asker: Page | None = None
        self._is_due = False

    async def ready(self) -> None:
        """Returns once there is something worth showing."""
        await self.publish()

    def whole(self) -> str:
        return self._encoded({"page": self.heading}, self.looks, {})

    async def take(self, request: Request, page: Page) -> None:
        self.pass_on(request, page)

    def pass_on(self, request: Request, page: Page) -> None:
        """To the screen that it is for, if any."""
        if request["do"] == "screen" and isinstance(
            screen := self._parts.get(request.get("part", "")), Screen
        ):
            self._asker = page
            screen.receive(request)
            self._asker = None

    async def publish(self) -> bool:
        return self.send_news()

    def send_news(self) -> bool:
        """Send what has changed. Returns whether anything had."""
        self._is_due = False
        looks = {key: self._look_of(part) for key, part in self._parts.items()}
        if looks and self._banner:
            looks = {f"banner-{digest(self._banner)}": self._banner} | looks
        if looks and self._warning:
            looks = {f"warning-{digest(self._warning)}": notice(self._warning, "warning")} | looks
        changed = {key: look for key, look in looks.items() if look != self.looks.get(key)}
        heading = self._heading | {"order": list(looks)}
        news = {"page": heading} if heading != self.heading else {}
        if not looks or not (news or changed):
            return False
        message = self._encoded(news, changed, self.looks)
        self.heading, self.looks = heading, looks
        self._tell(self.pages, message)
        return True

    def close(self, why: int = GONE) -> None:
        self.is_closed = True
        self._clear()
        for page in list(self.pages):
            page.close(why)

    def _look_of(self, part: Shown | Look) -> Look | str:
        return part.look() if isinstance(part, Screen) else part

    def _encoded(self, news: dict[str, Any], looks: Looks, known: Looks) -> str:
        parts = {key: _part(look, known.get(key)) for key, look in looks.items()}
        now = {"now": int(1000 * self._clock())} if self._clock and "page" in news else {}
        return json.dumps(news | now | {"parts": parts}, ensure_ascii=False)

    def _tell(self, pages: Iterable[Page], text: str) -> None:
        for page in pages:
            page.send(text)

    def _download(self, message: Mapping[str, str]) -> None:
        self._tell([self._asker] if self._asker else self.pages, json.dumps(message))

    def _changed(self) -> None:
        if not self._is_due:
            self._is_due = True
            spawn(self._publish_if_due())

    async def _publish_if_due(self) -> None:
        if self._is_due:
            await self.publish()

    def _screens(self) -> list[Screen]:
        return [part for part in self._parts.values() if isinstance(part, Screen)]

    def _clear(self) -> None:
        for screen in self._screens():
            screen.close()
        self._parts = {}

    def _turn_to(self, title: str, shown: Iterable[Shown], **more: str) -> None:
        """In the current language."""
        self._clear()
        words = {"connecting": say(self.connecting)}
        words |= {state: say(f"server.state.{state}") for state in ("full", "paused", "resume")}
        self._heading = {
            "view": self.id,
            "title": title,
            "language": languages.current(),
            "words": words,
        } | more
        for each in shown:
            self._add(each)

    def _key_for(self, shown: Shown | Look) -> str:
        """Keys are random, so no click on an earlier page, even an earlier server's, can land on this one."""
        return secrets.token_hex(4)

    def _add(self, shown: Shown | Look) -> str:
        key = self._key_for(shown)
        self._parts[key] = shown
        if isinstance(shown, Screen):
            shown.on_change, shown.on_download = self._changed, self._download
        return key
