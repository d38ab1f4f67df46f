"""Cuts a library whose packages import all of their modules, as networkx's do, down to what is used.

What a name stands for is asked of the installed library, so no list here can go stale.
"""

import ast
from collections.abc import Iterator
from importlib import import_module
from importlib.util import resolve_name
from types import ModuleType

from raiders_widgets.hosts.browser.building.pyodide import Files

_INIT = "/__init__.py"


def _module_of(path: str) -> str:
    return path.removesuffix(_INIT).removesuffix(".py").replace("/", ".")


def _home(value: object) -> str:
    return value.__name__ if isinstance(value, ModuleType) else str(getattr(value, "__module__", ""))


def _source_module(statement: ast.ImportFrom, path: str) -> str:
    return resolve_name("." * statement.level + (statement.module or ""), _module_of(path.rpartition("/")[0]))


def _homes_of_import(module: str, name: str) -> set[str]:
    return {module, _home(getattr(import_module(module), name, None))}


def _along(node: ast.expr, roots: dict[str, object]) -> object:
    """What a dotted name such as `nx.utils.pairwise` stands for, if it is the library's."""
    if isinstance(node, ast.Attribute) and isinstance(owner := _along(node.value, roots), ModuleType):
        return getattr(owner, node.attr, None)
    return roots.get(node.id) if isinstance(node, ast.Name) else None


def _used_in(path: str, source: bytes, library: str) -> Iterator[str]:
    """The modules that define what a file names. Some are not the library's."""
    nodes = list(ast.walk(ast.parse(source)))
    roots: dict[str, object] = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                if alias.name.partition(".")[0] == library:
                    roots[alias.asname or library] = import_module(alias.name if alias.asname else library)
                    yield alias.name
        elif isinstance(node, ast.ImportFrom) and (module := _source_module(node, path)).startswith(library):
            for alias in node.names:
                roots[alias.asname or alias.name] = getattr(import_module(module), alias.name, None)
                yield from _homes_of_import(module, alias.name)
    yield from (_home(_along(node, roots)) for node in nodes if isinstance(node, ast.Attribute))


def _without_imports(path: str, source: bytes, gone: set[str], library: str) -> bytes:
    tree = ast.parse(source)
    for node in list(tree.body):
        if isinstance(node, ast.Import):
            node.names = [alias for alias in node.names if alias.name not in gone]
        elif isinstance(node, ast.ImportFrom) and (module := _source_module(node, path)).startswith(library):
            node.names = [alias for alias in node.names if not _homes_of_import(module, alias.name) & gone]
        else:
            continue
        if not node.names:
            tree.body.remove(node)
    return ast.unparse(tree).encode()


def pruned(files: Files, library: str, *, used_by: Files) -> Files:
    """`files`, less the modules of `library` that `used_by` can't reach. Its `utils` all stay."""
    paths = {
        _module_of(path): path for path in files if path.startswith(f"{library}/") and path.endswith(".py")
    }
    wanted = [module for module in paths if module.startswith((f"{library}.utils", f"{library}.lazy"))]
    for path, source in used_by.items():
        if path.endswith(".py") and library.encode() in source:
            wanted += _used_in(path, source, library)
    gone = set(paths)
    while wanted:
        if (module := wanted.pop()) in gone:
            gone.remove(module)
            wanted.append(module.rpartition(".")[0])
            if not paths[module].endswith(_INIT):
                wanted += _used_in(paths[module], files[paths[module]], library)
    kept = dict(files)
    for module, path in paths.items():
        if module in gone:
            del kept[path]
        elif path.endswith(_INIT):
            kept[path] = _without_imports(path, files[path], gone, library)
    return kept
