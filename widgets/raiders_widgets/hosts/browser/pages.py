"""The site's pages as the build writes them: something to read while Python starts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from raiders_core.text import languages
from raiders_core.tutor.essays import essays
from raiders_widgets.hosts.browser.addresses import language_at, name_at, page_of
from raiders_widgets.hosts.browser.course import course
from raiders_widgets.hosts.browser.view import SiteView, render
from raiders_widgets.hosts.lessons.cells import Notebook
from raiders_widgets.hosts.lessons.rehearsal import NoRunner
from raiders_widgets.hosts.lessons.saved import read_essay
from raiders_widgets.hosts.notebook_copies import shipped_folder
from raiders_widgets.hosts.pages.view import Looks
from raiders_widgets.screens.course.notebooks import notebook_path


def addresses() -> list[str]:
    reading = (notebook_path(f"{name}.ipynb", code) for code in languages.LANGUAGES for name in essays())
    return [*course().notebooks, *map(page_of, reading)]


def notebook_of(address: str) -> str:
    """The notebook that a page offers, by its path in the course's folder, which is its path in the site."""
    return notebook_path(name_at(address), language_at(address))


def _notebook_at(address: str) -> Notebook:
    with languages.speaking(language_at(address)):
        essay = read_essay((shipped_folder() / notebook_of(address)).read_bytes(), "browser.essay")
    return essay or course().notebooks[address]


def first_look(address: str, folder: Path) -> tuple[dict[str, Any], Looks]:
    """The page's heading and parts, for the person whose folder this is."""
    view = SiteView(address, _notebook_at(address), folder, NoRunner())
    view.send_news()
    view.close()
    return view.heading, view.looks


def body(address: str, heading: Mapping[str, Any], looks: Looks) -> str:
    with languages.speaking(heading["language"]):
        return render("site_body", address=address, looks=looks, is_still=address not in course().notebooks)
