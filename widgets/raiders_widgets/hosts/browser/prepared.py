"""What the build works out once, so that no visitor's browser has to at each start."""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path

from jinja2 import ModuleLoader

import raiders_core
import raiders_widgets
from raiders_core.text.translations import entries_of
from raiders_widgets.hosts.browser.course import PREPARED, course
from raiders_widgets.screens.drawing import COMPILED_TEMPLATES, templates_of

_CORE, _WIDGETS = (Path(package.__path__[0]) for package in (raiders_core, raiders_widgets))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _parsed(package: Path) -> Iterator[tuple[Path, bytes]]:
    """As JSON, under their own names. Pyodide reads that in C, and TOML or gettext in Python."""
    for path in package.rglob("*.toml"):
        yield path, _json(tomllib.loads(path.read_text(encoding="utf-8")))
    for path in package.rglob("*.po"):
        yield path, _json(entries_of(path.read_bytes()))


def _compiled_templates() -> Iterator[tuple[Path, bytes]]:
    compiler = templates_of()
    for folder in _WIDGETS.rglob("templates"):
        for path in folder.rglob("*.html"):
            name = path.relative_to(folder).as_posix()
            code = compiler.compile(path.read_text(encoding="utf-8"), name, name, raw=True, defer_init=True)
            yield folder.with_name(COMPILED_TEMPLATES) / ModuleLoader.get_module_filename(name), code.encode()


def prepared_files() -> dict[str, bytes]:
    """By their paths from the folder that holds our packages. Some replace a package's own file."""
    made = {
        _CORE: [*_parsed(_CORE)],
        _WIDGETS: [*_parsed(_WIDGETS), *_compiled_templates(), (PREPARED, course().to_bytes())],
    }
    return {
        path.relative_to(package.parent).as_posix(): content
        for package, files in made.items()
        for path, content in files
    }
