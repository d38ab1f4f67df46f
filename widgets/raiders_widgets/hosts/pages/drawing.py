"""The templates, scripts and styles that every page has."""

from collections.abc import Callable

from raiders_core.text import languages
from raiders_widgets.messages import say
from raiders_widgets.screens.drawing import static_text, stylesheet, templates_of

_PACKAGE = "raiders_widgets.hosts.pages"


def renderer(host: str) -> Callable[..., str]:
    """Renders a template of the host's package, or else a shared one."""
    templates = templates_of(
        host, _PACKAGE, say=say, LANGUAGES=languages.LANGUAGES, language=languages.current
    )
    return lambda template, /, **values: templates.get_template(f"{template}.html").render(**values)


def shared_assets() -> dict[str, str]:
    return {
        "page.css": stylesheet() + static_text("page.css", _PACKAGE),
        "parts.js": static_text("parts.js", _PACKAGE),
        "surface.js": static_text("surface.js"),
    }
