"""The site has a page in place of each notebook."""

import re
from pathlib import PurePosixPath

from raiders_core.text.languages import SOURCE
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK

INDEX = "index.html"
_LINK = re.compile(r'(<a [^<>]*?href=")([\w./-]+\.ipynb)(?=["#])(?![^<>]* download)')


def page_of(notebook: str) -> str:
    path = PurePosixPath(notebook)
    return str(path.with_name(INDEX) if path.name == START_NOTEBOOK else path.with_suffix(".html"))


def name_at(address: str) -> str:
    """The notebook of a page, less its language's folder."""
    path = PurePosixPath(address)
    return START_NOTEBOOK if path.name == INDEX else f"{path.stem}.ipynb"


def language_at(address: str) -> str:
    return address.rpartition("/")[0] or SOURCE


def linked(html: str) -> str:
    """With each link to a notebook leading to its page, unless it is a download."""
    return _LINK.sub(lambda found: found[1] + page_of(found[2]), html) if ".ipynb" in html else html
