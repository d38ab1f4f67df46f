"""A notebook's cells as a page needs them: prose as HTML, and the code that has to run."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from markupsafe import escape

from raiders_core.engine.errors import BadInput
from raiders_core.text.languages import SOURCE
from raiders_core.tutor.course import lessons
from raiders_widgets.hosts.notebook_copies import shipped_folder
from raiders_widgets.messages import say
from raiders_widgets.screens.course.notebooks import notebook_path

# These run simulations, or work with a person's own files.
_NEED_AN_INSTALL = {"simulator", "card_workshop", "own_exercises", "scrap_cards"}
# A page has a language switch of its own.
_LINK_TO_TWIN = re.compile(r"^.{0,3}\[[^]]+\]\((\.\.|ru)/[^)]+\.ipynb\)\s*$", re.MULTILINE)
# These only set up IPython, so a cell means the same without them.
_SETTINGS = re.compile(r"^%(matplotlib|config|load_ext|reload_ext|autoreload)\b.*", re.MULTILINE)


class Prose(NamedTuple):
    html: str


class Code(NamedTuple):
    source: str
    is_shown: bool = True


class Notebook(NamedTuple):
    title: str
    cells: tuple[Prose | Code, ...]

    @property
    def code(self) -> list[Code]:
        return [cell for cell in self.cells if isinstance(cell, Code)]


@cache
def _markdown() -> Callable[[str], object]:
    # The static site's prose comes as HTML, so its pages needn't wait for this.
    import mistune

    return mistune.create_markdown(escape=False, plugins=["table", "strikethrough", "url"])


def markdown(text: str, anchor: str = "") -> str:
    named = f' data-passage="{escape(anchor)}"' if anchor else ""
    return f'<div class="prose"{named}>{_markdown()(text)}</div>'


def _prose(source: str, attachments: Mapping[str, Mapping[str, Any]], anchor: str) -> Prose:
    for name, forms in attachments.items():
        for kind, content in forms.items():
            source = source.replace(f"attachment:{name}", f"data:{kind};base64,{''.join(content)}")
    return Prose(markdown(_LINK_TO_TWIN.sub("", source), anchor))


def _statements(source: str) -> list[ast.stmt]:
    with suppress(SyntaxError, ValueError):
        return ast.parse(source).body
    return []


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _imported(tree: ast.AST) -> set[str]:
    aliases = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    return {alias.asname or alias.name.partition(".")[0] for alias in aliases}


def _changed(statement: ast.stmt, imported: set[str]) -> set[str]:
    """The names that it may set, or whose values it may change."""
    match statement:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign(targets):
            return {name for target in targets for name in names_in(target)}
    return (names_in(statement) - imported) | _imported(statement)


def _less_python_cells(cells: list[Prose | Code]) -> Iterator[Prose | Code]:
    """Last first. Of a `python` cell, only the statements that a later cell depends on are kept."""
    parsed = {cell: _statements(cell.source) for cell in cells if isinstance(cell, Code)}
    imported = {name for statements in parsed.values() for each in statements for name in _imported(each)}
    needed = {"*"}
    for cell in reversed(cells):
        kept: list[ast.stmt] = []
        if isinstance(cell, Code):
            for statement in reversed(parsed[cell]):
                if cell.is_shown or _changed(statement, imported) & needed:
                    needed |= names_in(statement)
                    kept.insert(0, statement)
        if isinstance(cell, Prose) or cell.is_shown:
            yield cell
        elif kept:
            yield Code("\n".join(map(ast.unparse, kept)), is_shown=False)


def read_notebook(content: bytes) -> Notebook:
    cells: list[Prose | Code] = []
    titles: list[str] = []
    try:
        for cell in json.loads(content)["cells"]:
            source, is_shown = "".join(cell["source"]), "python" not in cell["metadata"].get("tags", ())
            if cell["cell_type"] == "code":
                cells.append(Code(_SETTINGS.sub("", source), is_shown))
            elif cell["cell_type"] == "markdown" and is_shown:
                cells.append(_prose(source, cell.get("attachments") or {}, cell.get("id", "")))
                titles += re.findall(r"^# +(.+)", source, re.MULTILINE)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadInput(say("server.lesson.not-a-notebook")) from None
    return Notebook(titles[0] if titles else "", tuple(_less_python_cells(cells))[::-1])


@cache
def shipped(name: str, language: str) -> Notebook:
    path = shipped_folder() / notebook_path(name, language)
    return read_notebook((path if path.exists() else shipped_folder() / name).read_bytes())


@cache
def whole_lessons() -> list[str]:
    """Those of which a class, or the static site, misses no panel."""
    return [
        lesson.id
        for lesson in lessons().values()
        if not any(
            names_in(ast.parse(cell.source)) & _NEED_AN_INSTALL
            for cell in shipped(f"{lesson.notebook}.ipynb", SOURCE).code
        )
    ]
