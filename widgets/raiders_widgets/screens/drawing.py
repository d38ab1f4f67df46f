"""Templates and the stylesheet."""

import posixpath
import re
from collections.abc import Callable, Hashable
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from jinja2 import BaseLoader, ChoiceLoader, Environment, ModuleLoader, PackageLoader, StrictUndefined
from markupsafe import escape

from raiders_core.games import GAMES
from raiders_core.text.catalogue import Catalogue
from raiders_core.text.languages import per_language
from raiders_core.text.translations import packaged_toml
from raiders_widgets.messages import say
from raiders_widgets.screens.games import screens_of

COMPILED_TEMPLATES = "compiled_templates"
"""A folder that only the static site has, beside each `templates`."""
_SHARED = "raiders_widgets.screens"
_IMPORT = re.compile(r'^import .* from "\./(.+)";\n', re.MULTILINE)
_SHEETS = ("base.css", "course.css", "graph.css", "screens.css", "coaching.css")


def _loader(package: str) -> BaseLoader:
    compiled = files(package) / COMPILED_TEMPLATES
    return ModuleLoader(str(compiled)) if compiled.is_dir() else PackageLoader(package)


def templates_of(*packages: str, **names: object) -> Environment:
    """The packages' `templates` folders, and behind them the shared one. Each template is given `names`."""
    templates = Environment(
        loader=ChoiceLoader([_loader(package) for package in (*packages, _SHARED)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals.update(names)
    return templates


@per_language
def _remembered(macro: Callable[..., str], *values: Hashable) -> str:
    """For a macro that draws only what it is given, such as a card's face."""
    return macro(*values)


class Templates:
    def __init__(self, package: str, say: Catalogue, **names: object) -> None:
        self._environment = templates_of(package, say=say, remembered=_remembered, **names)

    def render(self, template: str, /, **values: object) -> str:
        return self._environment.get_template(f"{template}.html").render(**values)


render = Templates(_SHARED, say).render


def in_view(name: str, html: str) -> str:
    """The page scrolls to this when a click brings it up or renames it, or has its name as its action."""
    return f'<div class="rt-view" data-show="{escape(name)}">{html}</div>' if html else ""


def static_text(name: str, package: str = _SHARED) -> str:
    """A shared script comes with the modules that it imports, since a widget can load only one."""
    met: set[str] = set()

    def text_of(path: str) -> str:
        if path in met:
            return ""
        met.add(path)
        text = files(package).joinpath("static", path).read_text(encoding="utf-8")
        if package != _SHARED:
            return text
        return _IMPORT.sub(lambda found: text_of(posixpath.join(posixpath.dirname(path), found[1])), text)

    return text_of(name)


@cache
def icon_paths() -> dict[str, str]:
    packages = [_SHARED, *(screens_of(game).package for game in GAMES)]
    return {
        name: path for each in packages for name, path in packaged_toml(each, "static/icons.toml").items()
    }


def svg_url(attributes: str, shapes: str) -> str:
    svg = f"<svg xmlns='http://www.w3.org/2000/svg' {attributes}>{shapes}</svg>"
    # Nothing in a <style> may look like a tag.
    escaped = quote(svg, safe=" =:/,'()>")
    return f'url("data:image/svg+xml,{escaped}")'


@cache
def _image_rules() -> dict[str, str]:
    """The rule of each class that stands for an icon, or for a part of a game's pictures."""
    declared = {
        f"i-{name}": "mask-image:" + svg_url("viewBox='0 0 24 24'", f"<path fill-rule='evenodd' d='{path}'/>")
        for name, path in icon_paths().items()
    }
    for game in map(screens_of, GAMES):
        declared |= art() if (art := game.part("art")) else {}
    return {name: f".rt .{name}{{{declaration}}}" for name, declaration in declared.items()}


@cache
def _cascade() -> str:
    """The shared sheets, each game's, the table's frame, the teacher's, and touch."""
    return "\n".join(
        [
            *map(static_text, _SHEETS),
            *(static_text(name, game.package) for game in map(screens_of, GAMES) for name in game.sheets),
            static_text("table.css"),
            static_text("together.css"),
            static_text("motion.css"),
            static_text("teaching.css", "raiders_widgets.teaching"),
            static_text("touch.css"),
        ]
    )


@cache
def stylesheet() -> str:
    return "\n".join([_cascade(), *_image_rules().values()])


def stylesheet_for(html: str) -> str:
    """With only the images that it shows, since every still picture carries its own copy."""
    words = set(re.findall(r"[\w-]+", html))
    return "\n".join([_cascade(), *(rule for name, rule in _image_rules().items() if name in words)])


def without_stylesheet(html: str) -> str:
    """For a page that has the whole stylesheet already."""
    return html.partition("</style>")[2] if html.startswith(f"<style>{_cascade()}") else html


class Picture:
    """HTML that draws itself as a cell's last expression."""

    def __init__(self, html: str, label: str) -> None:
        self.html = re.sub(r' data-act="[^"]*"', "", html)
        self._label = label

    def _repr_html_(self) -> str:
        return f"<style>{stylesheet_for(self.html)}</style>{self.html}"

    def __repr__(self) -> str:
        return f"<{self._label}>"
