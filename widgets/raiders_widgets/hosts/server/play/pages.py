"""The app's pages. Whoever mounts them says who is let in."""

import mimetypes
import os
import re
from pathlib import Path
from typing import Any

from tornado.web import HTTPError

from raiders_core.text import languages
from raiders_widgets.hosts.language_choice import start_page
from raiders_widgets.hosts.pages.view import View
from raiders_widgets.hosts.server import handlers
from raiders_widgets.hosts.server.play.views import view_of
from raiders_widgets.hosts.server.pool import JOBS_FOR_ONE, Pool
from raiders_widgets.hosts.server.tabs import TabChannel, Tabs

LESSONS = "voila/render"
"""Links and bookmarks hold this address, from when Voilà served the app."""
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class App:
    def __init__(self, folder: Path, base: str) -> None:
        """`base` is the server's own prefix, which ends in a slash."""
        self.folder = folder.resolve()
        self.base = base
        self.tabs = Tabs(self._view)
        self.pool = Pool(JOBS_FOR_ONE)

    def file(self, address: str, *endings: str) -> Path:
        parts = address.split("/")
        path = self.folder.joinpath(*parts)
        is_plain = not any(part.startswith(".") or "\\" in part for part in parts)
        # Unlike Path's, this answers False for a name that no file could have.
        is_file = os.path.isfile(path)  # noqa: PTH113
        if not (is_plain and is_file and path.is_relative_to(self.folder) and path.suffix.lower() in endings):
            raise HTTPError(404)
        return path

    def start_address(self) -> str:
        return f"{self.base}{LESSONS}/{start_page(self.folder, languages.current())}"

    def close(self) -> None:
        self.tabs.close()
        self.pool.close()

    def _view(self, address: str) -> View:
        return view_of(self.file(address, ".ipynb"), self.folder, self.pool)


class _OfTheApp(handlers.Handler):
    refusal = "server.refused.play"
    images = "* data:"

    def initialize(self, app: App) -> None:
        self.app, self.tabs, self.root = app, app.tabs, f"{app.base}raiders"


class Start(_OfTheApp):
    def get(self) -> None:
        query = self.request.query
        self.redirect(self.app.start_address() + (f"?{query}" if query else ""))


class Lesson(_OfTheApp):
    async def get(self, address: str) -> None:
        if address.endswith(".ipynb"):
            await self.show_view(self.tabs.open(address), address)
        else:
            picture = self.app.file(address, *_IMAGES)
            self.set_header("Content-Type", mimetypes.guess_type(picture)[0] or "image/webp")
            self.set_header("Content-Security-Policy", "sandbox")
            self.finish(picture.read_bytes())


class SitDown(_OfTheApp, handlers.SitDown):
    pass


class Channel(_OfTheApp, TabChannel):
    pass


class Asset(_OfTheApp, handlers.Asset):
    """The same for everyone, and no secret. A hub takes no cookie for a script that is a module."""

    def admits(self) -> bool:
        return True


def routes(app: App, guard: type) -> list[Any]:
    """`guard` is a handler that is put before each page's own."""
    guarded = {
        r"voila(?:/|/tree.*|/render/?)?": Start,
        f"{LESSONS}/(.+)": Lesson,
        "raiders/seat": SitDown,
        "raiders/channel": Channel,
    }
    pages = {path: type(page.__name__, (guard, page), {}) for path, page in guarded.items()}
    pages[r"raiders/\w+/([\w.]+)"] = Asset
    return [(re.escape(app.base) + path, page, {"app": app}) for path, page in pages.items()]
