"""What the course map has of homework, and of moving progress.

The map is a site's first page, so the modules that do the work are loaded only when they are needed.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.tutor.progress import Progress
from raiders_widgets.messages import Notice
from raiders_widgets.screens.context import Context, Enrolment

KEPT = "homework"
"""The homework page's entries."""


class OnTheMap:
    def __init__(self, context: Context, progress: Progress, download: Callable[[str, bytes], None]) -> None:
        self._context, self._progress, self._download = context, progress, download
        self._notices: list[Notice] = []

    @property
    def spoken(self) -> str:
        return " ".join(each.text for each in self._notices)

    def click(self, action: str) -> None:
        self._notices = []
        if action == "export-progress":
            from raiders_widgets.screens.take_home.transfer import export

            self._notices = export(self._context.store, self._progress, self._download)

    def take_file(self, name: str, content: bytes) -> None:
        from raiders_widgets.screens.take_home.transfer import take_file

        self._notices = take_file(self._context, self._progress, name, content)

    def _homework(self) -> object:
        """The one that the homework page is on."""
        with suppress(BadInput, LookupError, TypeError):
            code = (self._context.store.kept(KEPT).news() or {})["given"][0]
            from raiders_core.take_home.links import read_link

            return read_link(code).homework
        return None

    def _way_home(self, enrolment: Enrolment) -> tuple[str, bool]:
        """A link to the site, and whether the learner's progress fits in it."""
        from raiders_core.take_home.links import Carried, link_to

        carried = ""
        with suppress(BadInput):
            carried = Carried(enrolment.name, enrolment.sender, self._progress.history()).code()
        homework = enrolment.homework.code() if enrolment.homework else ""
        return link_to(enrolment.site, homework, carried), bool(carried)

    def values(self) -> dict[str, Any]:
        enrolment = self._context.enrolment() if self._context.enrolment else None
        return {
            "enrolment": enrolment,
            "way_home": enrolment and enrolment.site and self._way_home(enrolment),
            "homework": self._homework(),
            "notices": self._notices,
        }
