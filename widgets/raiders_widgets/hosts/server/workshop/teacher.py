"""The teacher's two pages."""

from tornado.web import HTTPError

from raiders_core.classes import ClassRecords
from raiders_core.files.documents import home
from raiders_core.text import languages
from raiders_widgets.hosts.lessons.cells import whole_lessons
from raiders_widgets.hosts.pages.view import View
from raiders_widgets.hosts.server import handlers
from raiders_widgets.hosts.server.drawing import render
from raiders_widgets.hosts.server.pool import Pool, Share
from raiders_widgets.hosts.server.tabs import TabChannel
from raiders_widgets.hosts.server.workshop.disk import Disk
from raiders_widgets.hosts.server.workshop.pages import ClassPage
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.store import Store
from raiders_widgets.teaching.projector import Projector
from raiders_widgets.teaching.teacher import TeacherScreen

PANEL, PROJECTOR = "/teacher/", "/teacher/projector"


class TeacherView(View):
    def __init__(self, records: ClassRecords, disk: Disk, link: str, pool: Pool, address: str) -> None:
        super().__init__(records.clock)
        self._disk = disk
        context = Context(Store(home()), Share(pool), languages.current())
        self._is_panel = address != PROJECTOR
        if self._is_panel:
            self._screen: TeacherScreen | Projector = TeacherScreen(
                context, records, link, PROJECTOR, whole_lessons()
            )
        else:
            self._screen = Projector(context, records, link)

    async def publish(self) -> bool:
        """The page round the screen follows the language that is chosen on it."""
        with languages.speaking(self._screen.language):
            self._warning = self._disk.warning() if self._is_panel else ""
            if languages.current() != self._heading.get("language") and not self.is_closed:
                self._parts = {}
                bar = [render("bar", start=None, twins={})] if self._is_panel else []
                self._turn_to(say("server.page.title"), [*bar, self._screen])
        return await super().publish()


class _ForTheTeacher(ClassPage):
    root = "/teacher"
    refusal = "server.refused.teacher"

    def initialize(self) -> None:
        super().initialize()
        self.tabs = self.settings["teachers_tabs"]

    def admits(self) -> bool:
        return self.is_teacher()


class Desk(_ForTheTeacher):
    def admits(self) -> bool:
        if self.settings["teachers_secret"].admits(self.field("token")):
            # The teacher may be at a borrowed computer, so this ends with the browser.
            self.remember("teacher", self.keys.teacher, days=None)
            return True
        return super().admits()

    async def get(self) -> None:
        address = self.request.path
        # No address on the projector may show the secret.
        if self.field("token") or address == self.root:
            self.redirect(PROJECTOR if address == PROJECTOR else PANEL)
        elif address in (PANEL, PROJECTOR):
            await self.show_view(self.tabs.open(address), address)
        else:
            raise HTTPError(404)


class Asset(_ForTheTeacher, handlers.Asset):
    pass


class SitDown(_ForTheTeacher, handlers.SitDown):
    pass


class Channel(_ForTheTeacher, TabChannel):
    pass
