import gc
import json
import os
import signal
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from raiders_core.text import languages

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=300)
settings.load_profile("seeded")

# Notebooks and the docs' examples run with no fixtures, and must not touch a real user's folder either.
_SHARED_HOME = tempfile.TemporaryDirectory(prefix="raiders-tests-", ignore_cleanup_errors=True)
os.environ["RAIDERS_HOME"] = _SHARED_HOME.name
os.environ["RAIDERS_LANGUAGE"] = "en"

# Where an image turns bytecode off, every kernel and server would compile the project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Importing and parsing make many objects that last, and looking for garbage among them is wasted.
gc.set_threshold(50_000)

# A shell's background job ignores Ctrl+C, and so would every command that a test starts and interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

_BROWSER_TESTS = Path(__file__).parent / "browser"
_ESSAYS = "essay-*.ipynb"
_RUSSIAN_NOTEBOOKS = Path(__file__).parents[1] / "notebooks" / "ru"


@cache
def _is_run_by_the_app(notebook):
    """Whole, and so by tests/widgets/hosts/server. A kernel of its own adds little but its start."""
    cells = json.loads(notebook.read_bytes())["cells"]
    return not any("python" in cell["metadata"].get("tags", ()) for cell in cells)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent == _BROWSER_TESTS and not item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.long)
        # Their code is that of their English twins, and tests/widgets/hosts opens each of them in Russian.
        if item.path.parent == _RUSSIAN_NOTEBOOKS:
            item.add_marker(pytest.mark.slow)
        elif item.path.match(_ESSAYS) or (item.path.suffix == ".ipynb" and _is_run_by_the_app(item.path)):
            item.add_marker(pytest.mark.long)
        # A picture's figures are checked in its text form, so that a change of style doesn't fail an essay.
        if item.path.match(_ESSAYS) and "text/html" not in item.parent.skip_compare:
            item.parent.skip_compare += ("text/html",)


def pytest_collection_finish():
    # Or else every full collection of garbage would walk all the modules and the thousands of tests.
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RAIDERS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def default_language():
    yield
    languages.use(None)


@pytest.fixture
def russian():
    languages.use("ru")
