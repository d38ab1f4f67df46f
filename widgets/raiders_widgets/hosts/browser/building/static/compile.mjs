// For bytecode.py. Its argument is a folder with Pyodide and tasks.zip, in which it leaves results.zip.
import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder + sep, env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.FS.writeFile("/tasks.zip", readFileSync(join(folder, "tasks.zip")));
pyodide.runPython(`
import contextlib, importlib.util, io, marshal, sys, zipfile

def without_lines(code):
    """All of a function counts as its first line. An entry says "the same line" of up to 8 instructions."""
    eights, rest = divmod(len(code.co_code) // 2, 8)
    table = bytes([0xEF, 0]) * eights + (bytes([0xE7 + rest, 0]) if rest else b"")
    inner = tuple(without_lines(each) if isinstance(each, type(code)) else each for each in code.co_consts)
    return code.replace(co_linetable=table, co_consts=inner)

def bytecode(path, source):
    code = compile(source, path, "exec", dont_inherit=True, optimize=2)
    # The flag 1 is "by hash, unchecked". To save download, only our own code keeps its line numbers.
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + importlib.util.source_hash(source)
    return header + marshal.dumps(code if path.startswith("raiders_") else without_lines(code))

def stdlib_bytecode(names):
    for name in names:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    place = next(each for each in sys.path if each.endswith(".zip"))
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    packed = io.BytesIO()
    with zipfile.ZipFile(place) as stdlib, zipfile.ZipFile(packed, "w") as results:
        for path in stdlib.namelist():
            if f"{place}/{path}" in loaded:
                results.writestr(path, bytecode(f"{place}/{path}", stdlib.read(path)))
    return packed.getvalue()

with zipfile.ZipFile("/tasks.zip") as tasks, zipfile.ZipFile("/results.zip", "w") as results:
    for path in tasks.namelist():
        task = tasks.read(path)
        results.writestr(path, bytecode(path, task) if path.endswith(".py") else stdlib_bytecode(task.decode().split()))
`);
writeFileSync(join(folder, "results.zip"), pyodide.FS.readFile("/results.zip"));
