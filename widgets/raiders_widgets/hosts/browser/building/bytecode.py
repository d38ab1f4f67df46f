"""Compiles the Python in advance, which a visitor's browser would otherwise do at every start.

Only Pyodide's own Python writes its bytecode, so this runs Pyodide under Node.js.
"""

import hashlib
import io
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from raiders_core.files.documents import write_atomically
from raiders_widgets.hosts.browser.building.pyodide import VERSION, Files, program

STDLIB = "python_stdlib.zip"
NODE_SECONDS = 600
_COMPILER = Path(__file__).parent / "static" / "compile.mjs"
_IMPORT = re.compile(rb"^( *)(?:import|from) ([a-z_][\w.]*)", re.MULTILINE)
# Left out, unless we import them: programmers' tools, other processes, the network, and other code pages.
_UNUSED_STDLIB = re.compile(
    r"""(
      _pyrepl | unittest | doctest | pdb | bdb | cmd | pydoc | pickletools | trace | profile | cProfile
    | timeit | modulefinder | compileall | tabnanny | pyclbr | zipapp | optparse | getopt | fileinput
    | multiprocessing | concurrent/futures/process | asyncio/(windows_\w+|proactor_events|tools|__main__)
    | xmlrpc | imaplib | smtplib | ftplib | poplib | mailbox | socketserver | http | urllib/(request|robot\w+)
    | logging/(handlers|config) | xml/(dom|sax) | ctypes/(macholib|_aix|wintypes)
    | _pyio | _pydatetime | wsgiref | plistlib | wave | shelve | pstats | filecmp | tarfile | configparser
    | email/(mime|_header_value_parser|headerregistry|contentmanager|policy|generator)
    | encodings/(big5|euc_|gb|hz|iso2022|johab|shift_jis)\w*
    | encodings/(cp(?!1251|1252|437)\d+|mac_\w+|iso8859_\d+|koi8_\w+|ptcp154|kz1048|hp_roman8|palmos|tis_620)
    )(/|\.py)""",
    re.VERBOSE,
)


class NoCompiler(Exception):
    """There is no Node.js, or it can't run Pyodide."""


def _zipped(files: Files, method: int = zipfile.ZIP_STORED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, compresslevel=9)
    return packed.getvalue()


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _stdlib_imports(sources: Files) -> bytes:
    """A library's imports within functions are mostly for features that we don't use."""
    names = {
        name.decode()
        for path, source in sources.items()
        for indent, name in _IMPORT.findall(source)
        if not indent or path.startswith("raiders_")
    }
    return " ".join(sorted(name for name in names if name.split(".")[0] in sys.stdlib_module_names)).encode()


def _run_compiler(runtime: Files, tasks: Files) -> Files:
    node = program("node")
    if node is None:
        raise NoCompiler
    with tempfile.TemporaryDirectory(prefix="raiders-") as folder:
        for name, content in (runtime | {"tasks.zip": _zipped(tasks)}).items():
            Path(folder, name).write_bytes(content)
        try:
            command = [node, str(_COMPILER), folder]
            subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=NODE_SECONDS, check=True
            )
            return _unzipped(Path(folder, "results.zip").read_bytes())
        except (subprocess.SubprocessError, OSError) as error:
            raise NoCompiler from error


def compiled(sources: Files, runtime: Files, cache: Path) -> tuple[Files, Files]:
    """`sources` with bytecode in place of each module, and `runtime` with it for those that they import."""
    tasks = {path: source for path, source in sources.items() if path.endswith(".py")}
    tasks[STDLIB] = _stdlib_imports(tasks)
    method = _COMPILER.read_bytes()
    keys = {path: hashlib.sha256(method + path.encode() + task).hexdigest() for path, task in tasks.items()}
    kept, known = cache / f"bytecode-{VERSION}.zip", {}
    with suppress(OSError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        known = _unzipped(kept.read_bytes())
    results = {path: known[key] for path, key in keys.items() if key in known}
    if missing := {path: task for path, task in tasks.items() if path not in results}:
        results |= _run_compiler(runtime, missing)
        with suppress(OSError):
            write_atomically(kept, _zipped({keys[path]: results[path] for path in tasks}), synced=False)
    standard = _unzipped(results.pop(STDLIB))
    whole = _unzipped(runtime[STDLIB])
    used = {path: whole[path] for path in whole if path in standard or not _UNUSED_STDLIB.match(path)}
    stdlib = _with(used, standard)
    return _with(sources, results), runtime | {STDLIB: _zipped(stdlib, zipfile.ZIP_DEFLATED)}


def _with(files: Files, bytecode: Files) -> Files:
    return {path + "c" * (path in bytecode): bytecode.get(path, content) for path, content in files.items()}
