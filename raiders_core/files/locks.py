"""Keeps other processes from a file while it is changed."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path


def locked(path: Path, seconds: float) -> AbstractContextManager[object]:
    """`path` is the lock's own file. Raises TimeoutError after waiting `seconds` for it."""
    if sys.platform == "emscripten":
        # A browser's files are in one tab's memory, and its host makes the tabs take turns.
        return nullcontext()
    from filelock import FileLock

    return FileLock(path, timeout=seconds)
