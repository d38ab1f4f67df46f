"""What goes round each page, the page about the site, and what a phone's home screen needs."""

import base64
import json
import re
from collections.abc import Sequence
from urllib.parse import quote

from raiders_core.text import languages
from raiders_widgets.hosts.browser.building import icons
from raiders_widgets.hosts.browser.building.licences import Licence
from raiders_widgets.hosts.browser.building.pyodide import Files
from raiders_widgets.hosts.lessons.cells import markdown
from raiders_widgets.messages import say
from raiders_widgets.screens.course.notebooks import notebook_path
from raiders_widgets.screens.drawing import templates_of

ABOUT = "about.html"
MANIFEST = "manifest.json"
"""Not `.webmanifest`, which some hosts don't know."""
_HANDOUT = re.compile(r"data:text/html;base64,([\w+/=]+)")
_TEMPLATES = templates_of(
    "raiders_widgets.hosts.browser.building",
    say=say,
    markdown=markdown,
    language=languages.current,
    ABOUT=ABOUT,
    MANIFEST=MANIFEST,
)


def _page(template: str, address: str, **values: object) -> bytes:
    root = "../" * address.count("/")
    return _TEMPLATES.get_template(template).render(root=root, felt=icons.FELT, **values).encode()


def _as_text(handout: re.Match[str]) -> str:
    """The same download, which a host compresses to half the size of its base64."""
    return "data:text/html;charset=utf-8," + quote(base64.b64decode(handout[1]), safe=" /:;,.=(){}")


def framed(address: str, title: str, body: str, assets: str) -> bytes:
    """In the current language. `assets` is their folder, from the site's top."""
    return _page("frame.html", address, title=title, body=_HANDOUT.sub(_as_text, body), assets=assets)


def _manifest() -> bytes:
    """It lies beside its language's start page."""
    root = "../" * notebook_path(MANIFEST, languages.current()).count("/") or "./"
    pictures = [
        {"src": f"{root}icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in icons.SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": say("server.page.title"),
        "short_name": say("site-frame.short-name"),
        "description": say("site-frame.description"),
        "lang": languages.current(),
        "start_url": "./",
        "scope": root,
        "display": "standalone",
        "background_color": icons.FELT,
        "theme_color": icons.FELT,
        "icons": pictures,
    }
    return json.dumps(manifest, ensure_ascii=False, indent=1).encode()


def fittings(licences: Sequence[Licence]) -> Files:
    found = {f"icon-{size}.png": icons.icon(size) for size in icons.SIZES}
    # A host names no encoding for a text file, but a browser heeds this mark.
    found |= {licence.path: licence.text.encode("utf-8-sig") for licence in licences}
    for code in languages.LANGUAGES:
        with languages.speaking(code):
            found[notebook_path(MANIFEST, code)] = _manifest()
    return found


def about_pages(licences: Sequence[Licence], assets: str) -> Files:
    found = {}
    for code in languages.LANGUAGES:
        with languages.speaking(code):
            address, title = notebook_path(ABOUT, code), say("site-frame.about")
            found[address] = _page("about.html", address, title=title, assets=assets, licences=licences)
    return found
