"""The view of one page of the site. The build draws it for a new visitor, and the browser for this one."""

from pathlib import Path

from raiders_core.text import languages
from raiders_widgets.hosts.browser.addresses import INDEX, language_at, linked, name_at, page_of
from raiders_widgets.hosts.browser.course import course
from raiders_widgets.hosts.lessons.cells import Notebook
from raiders_widgets.hosts.lessons.running import Lesson, Shown
from raiders_widgets.hosts.pages.drawing import renderer
from raiders_widgets.hosts.pages.view import View
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context, Offer
from raiders_widgets.screens.course.notebooks import twin_links
from raiders_widgets.screens.jobs import Runner
from raiders_widgets.screens.kept import digest
from raiders_widgets.screens.screen import Look
from raiders_widgets.screens.store import Store

OFFERS: frozenset[Offer] = frozenset({"exports", "essays"})
render = renderer("raiders_widgets.hosts.browser")


def _bar(address: str) -> str:
    name = name_at(address)
    links = twin_links(name)
    twins = {code: page_of(links[title]) for code, title in languages.LANGUAGES.items() if title in links}
    return render("site_bar", start=INDEX, twins=twins, notebook=name)


class SiteView(View):
    """Its host sends the news at the end of each turn."""

    def __init__(
        self,
        address: str,
        notebook: Notebook,
        folder: Path,
        runner: Runner,
        given_cards: frozenset[str] = frozenset(),
    ) -> None:
        super().__init__()
        self._address, self._language = address, language_at(address)
        context = Context(
            Store(folder),
            runner,
            self._language,
            offers=OFFERS,
            left_out=course().left_out,
            given_cards=given_cards,
        )
        with context.speaking():
            self._turn_to(notebook.title or say("server.page.title"), [_bar(address)])
            lesson = Lesson(context, self._add)
            for cell in notebook.cells:
                lesson.run(cell)

    def warn(self, trouble: str) -> None:
        """Of the storage: `full`, `refused`, or none."""
        with languages.speaking(self._language):
            self._warning = say(f"browser.storage.{trouble}") if trouble else ""

    def send_news(self) -> bool:
        with languages.speaking(self._language):
            return super().send_news()

    def _changed(self) -> None:
        pass

    def _key_for(self, shown: Shown | Look) -> str:
        """The same as in the build, so that what is being read stays where it is."""
        return digest((self._address, len(self._parts), shown if isinstance(shown, str) else None))

    def _look_of(self, part: Shown | Look) -> Look | str:
        look = super()._look_of(part)
        return linked(look) if isinstance(look, str) else look._replace(html=linked(look.html))
