"""The site's scripts and styles."""

import json
from importlib.resources import files

from raiders_core.text.languages import LANGUAGES
from raiders_widgets.hosts.pages.drawing import shared_assets


def assets() -> dict[str, str]:
    """By name. They lie side by side, two folders below the site's top."""
    folder = files("raiders_widgets.hosts.browser") / "static"
    found = shared_assets() | {
        each.name: each.read_text(encoding="utf-8")
        for each in folder.iterdir()
        if each.name.endswith((".js", ".css"))
    }
    found["page.css"] += found.pop("site.css")
    found["early.js"] = found["early.js"].replace("[/* languages */]", json.dumps(list(LANGUAGES)))
    return found
