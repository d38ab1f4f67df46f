"""The view of one of the user's notebooks."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.files.documents import home
from raiders_core.text import languages
from raiders_core.text.catalogue import reason
from raiders_widgets.hosts.language_choice import language_of
from raiders_widgets.hosts.lessons.cells import Notebook, Prose, read_notebook, shipped
from raiders_widgets.hosts.lessons.outputs import notice, printed
from raiders_widgets.hosts.lessons.running import Lesson
from raiders_widgets.hosts.lessons.saved import read_essay
from raiders_widgets.hosts.notebook_copies import shipped_folder
from raiders_widgets.hosts.pages.view import GONE, Page, Request, View
from raiders_widgets.hosts.server.children import Child
from raiders_widgets.hosts.server.drawing import render
from raiders_widgets.hosts.server.pool import Pool
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK, notebook_path
from raiders_widgets.screens.screen import Look
from raiders_widgets.screens.store import Store

PATIENCE_SECONDS = 3.0
"""How long the first response waits for the user's own code."""


class CourseView(View):
    """A notebook whose code is as shipped, and so is safe to run in the server's own process."""

    def __init__(self, title: str, bar: str, notebook: Notebook, pool: Pool) -> None:
        super().__init__()
        self._turn_to(title, [bar])
        lesson = Lesson(Context(Store(home()), pool, languages.current()), self._add)
        for cell in notebook.cells:
            lesson.run(cell)


class OwnView(View):
    """A notebook with the user's own code, which may never end, or crash. So it has a process to itself."""

    def __init__(self, title: str, bar: str, notebook: Notebook, folder: Path) -> None:
        super().__init__()
        self._language = languages.current()
        self._turn_to(title, [bar])
        self._keys: list[str] = []
        self._printed = ""
        self._running = self._add(notice(say("server.lesson.running")))
        self._has_run = asyncio.Event()
        self._deadline = asyncio.get_running_loop().time() + PATIENCE_SECONDS
        self._child = Child("raiders_widgets.hosts.server.play.own_code", self._receive)
        self._child.send((notebook, folder, home(), self._language))

    async def ready(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._deadline):
                await self._has_run.wait()
        await super().ready()

    async def take(self, request: Request, page: Page) -> None:
        # A click would otherwise wait for a slow cell, and be done long after it was made.
        if self._has_run.is_set() and request["do"] == "screen" and request.get("part") in self._keys:
            self._child.send((self._keys.index(request["part"]), request))

    def close(self, why: int = GONE) -> None:
        super().close(why)
        self._child.kill()
        self._has_run.set()

    def _append(self, look: Look | str) -> None:
        self._keys.append(self._add(look))
        if self._running in self._parts:
            self._parts[self._running] = self._parts.pop(self._running)

    def _receive(self, message: Any) -> None:
        match message:
            case ("show", look):
                self._printed = ""
                self._append(look)
            case ("print", text):
                self._printed += text
                del self._parts[self._keys.pop()]
                self._append(printed(self._printed))
            case ("change", number, look):
                self._parts[self._keys[number]] = look
            case ("download", file):
                self._download(file)
            case _:
                self._parts.pop(self._running, None)
                self._has_run.set()
                if message is None:
                    with languages.speaking(self._language):
                        self._add(notice(say("server.lesson.crashed"), "warning"))
        self._changed()


def _read(path: Path) -> Notebook:
    try:
        content = path.read_bytes()
        return read_essay(content) or read_notebook(content)
    except (BadInput, OSError) as error:
        problem = reason(error) if isinstance(error, OSError) else error
        return Notebook("", (Prose(notice(f"{path.name}: {problem}", "warning")),))


def _is_as_shipped(notebook: Notebook, name: str) -> bool:
    if not notebook.code:
        return True
    return (shipped_folder() / name).is_file() and notebook.code == shipped(name, languages.current()).code


def view_of(path: Path, folder: Path, pool: Pool) -> View:
    """`folder` is the course's."""
    language, up = language_of(path.parent), "../" * len(path.parent.relative_to(folder).parts)
    twins = {}
    for code in languages.LANGUAGES.keys() - {language}:
        has_twin = (folder / notebook_path(path.name, code)).is_file()
        twins[code] = up + notebook_path(path.name if has_twin else START_NOTEBOOK, code)
    with languages.speaking(language):
        notebook = _read(path)
        bar = render("bar", start=up + notebook_path(START_NOTEBOOK, language), twins=twins)
        if _is_as_shipped(notebook, path.name):
            return CourseView(notebook.title or path.stem, bar, notebook, pool)
        return OwnView(notebook.title or path.stem, bar, notebook, path.parent)
