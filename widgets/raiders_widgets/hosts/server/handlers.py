"""What every page is served with: its frame, its script and styles, and its one websocket."""

import asyncio
import gzip
import hashlib
import json
import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar

from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from raiders_core.engine.errors import BadInput
from raiders_core.text import languages
from raiders_widgets.hosts.pages.drawing import shared_assets
from raiders_widgets.hosts.pages.view import GONE, Request, View, spawn
from raiders_widgets.hosts.server.drawing import render
from raiders_widgets.messages import say
from raiders_widgets.screens.drawing import static_text

THEME_COOKIE = "raiders-theme"
LATE_SECONDS = 10.0
"""By now a page has said that its connection is lost, so what it sent before must not be done."""
COSTS = {"ping": 1, "seen": 0.1, "screen": 1, "open": 6, "language": 6}
"""The requests that there are, and what each takes from a learner's ration."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src {images}; "
    "connect-src 'self' ws://{host} wss://{host}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


@cache
def _assets() -> dict[str, str]:
    return shared_assets() | {"page.js": static_text("page.js", "raiders_widgets.hosts.server")}


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_assets()[name].encode())


@cache
def edition() -> str:
    """Names the assets by their contents, so that a browser may keep them for good."""
    return hashlib.sha256(repr(_assets()).encode()).hexdigest()[:10]


class Handler(RequestHandler):
    root = ""
    """Where its page finds `seat`, `channel` and the assets."""
    refusal = ""
    """What a stranger is told."""
    images: ClassVar[str] = "data:"

    def admits(self) -> bool:
        return False

    def prepare(self) -> Awaitable[None] | None:
        if not self.admits() or (self.request.method == "POST" and not self.is_from_our_page()):
            raise HTTPError(403)
        return None

    def is_from_our_page(self) -> bool:
        """False if another site's page made the browser send this."""
        origin = self.request.headers.get("Origin")
        return origin is None or origin.partition("://")[2].lower() == self.request.host.lower()

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY.format(host=self.request.host, images=self.images))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")

    def field(self, name: str) -> str:
        values = self.request.arguments.get(name)
        return values[-1].decode(errors="replace") if values else ""

    @property
    def language(self) -> str:
        """The one picked on the page, or else the browser's, or else the system's."""
        asked = (self.field("language"), self.request.headers.get("Accept-Language", ""))
        return next(filter(None, map(languages.best_of, asked)), languages.current())

    def show(self, template: str, **values: object) -> None:
        theme = self.get_cookie(THEME_COOKIE) if self.get_cookie(THEME_COOKIE) in ("light", "dark") else ""
        self.set_header("Cache-Control", "no-store")
        page = render(template, root=self.root, edition=edition(), theme=theme, **values)
        self.finish(page.encode(errors="replace"))

    async def show_view(self, view: View, address: str = "") -> None:
        """All of it is in the first response, so nothing waits for the script."""
        await view.ready()
        with languages.speaking(view.heading.get("language", self.language)):
            self.show("view", heading=view.heading, looks=view.looks, address=address)

    def write_error(self, status_code: int, **details: Any) -> None:
        reasons = {403: self.refusal, 404: "server.refused.missing", 405: "server.refused.missing"}
        with languages.speaking(self.language):
            self.show("refused", reason=say(reasons.get(status_code, "server.refused.fault")))


class Asset(Handler):
    def get(self, name: str) -> None:
        if name not in _assets():
            raise HTTPError(404)
        kind = "css" if name.endswith(".css") else "javascript"
        self.set_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(_compressed(name))
        else:
            self.finish(_assets()[name])


class SitDown(Handler):
    """A page asks this before it reconnects, since a refused websocket can't say why. On 403 it reloads."""

    def has_room(self) -> bool:
        return True

    def post(self) -> None:
        # The page is from before an upgrade.
        if "Origin" in self.request.headers and self.field("edition") != edition():
            raise HTTPError(403)
        self.set_status(204 if self.has_room() else 503)


def request_in(message: str | bytes) -> Request | None:
    """None for all but a flat, known request."""
    with suppress(ValueError, RecursionError):
        request = json.loads(message) if isinstance(message, str) else None
        if isinstance(request, dict) and all(isinstance(each, str | int) for each in request.values()):
            # Half a surrogate pair is valid JSON, but can't be stored or shown.
            json.dumps(request, ensure_ascii=False).encode()
            return request if request.get("do") in COSTS else None
    return None


class Channel(Handler, WebSocketHandler):
    ping_interval = 10
    _view: View | None = None

    def find_view(self) -> View | None:
        raise NotImplementedError

    def left(self, view: View) -> None:
        """The page has gone."""

    async def wait_for_turn(self, request: Request | None) -> None:
        """Nothing more is read meanwhile, so a flood slows only its sender."""

    def get_compression_options(self) -> dict[str, Any] | None:
        return {"compression_level": 1, "mem_level": 6}

    async def open(self, *arguments: str, **named: str) -> None:
        self.set_nodelay(True)
        self._opened = time.time()
        with suppress(BadInput, HTTPError):
            self._view = self.find_view()
        if self._view is None:
            self.close(GONE)
        else:
            spawn(self._watch(self._view))

    async def _watch(self, view: View) -> None:
        try:
            await view.ready()
        finally:
            if view.is_closed or not view.looks:
                self.close(GONE)
            elif self._view:
                view.pages.append(self)
                self.send(view.whole())

    def send(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            # A page that goes in mid-message is no fault.
            self.write_message(text.encode(errors="replace")).add_done_callback(_ignore)

    async def on_message(self, message: str | bytes) -> None:
        request, began = request_in(message), time.time()
        await self.wait_for_turn(request)
        self._opened += time.time() - began
        if request is None or self._view is None:
            return
        # `at` is the page's own count of milliseconds since it connected.
        if isinstance(at := request.get("at"), int) and at < 1000 * (
            time.time() - self._opened - LATE_SECONDS
        ):
            self.on_close()
            self.close(GONE)
        else:
            spawn(self._answer(self._view, request))

    async def _answer(self, view: View, request: Request) -> None:
        """Every request is answered, which is how a page knows that it is connected."""
        await view.take(request, self)
        if not await view.publish() or "id" in request:
            self.send(json.dumps({"reply": request.get("id")}))

    def on_close(self) -> None:
        view, self._view = self._view, None
        if view:
            if self in view.pages:
                view.pages.remove(self)
            self.left(view)


def _ignore(writing: "asyncio.Future[None]") -> None:
    if not writing.cancelled():
        writing.exception()
