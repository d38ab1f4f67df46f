"""A notebook's runner. A kernel serves one person, so each job simply gets threads of its own."""

import ctypes
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from raiders_widgets.screens.jobs import Failure, Job

CLEAN_UP_SECONDS = 5.0

_News = SimpleQueue[tuple[str, Any]]


class _Stopped(BaseException):
    """Raised in the thread that works."""


def _work(job: Job, news: _News) -> None:
    with suppress(_Stopped):
        news.put(("end", job.work.run(lambda *counts: news.put(("progress", counts)))))


def _stop(worker: threading.Thread) -> None:
    """Python's only way to stop a thread. An exception that falls in a finalizer is lost, so it repeats."""
    while worker.is_alive():
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Stopped))
        worker.join(CLEAN_UP_SECONDS)


class ThreadRunner:
    turn = threading.Condition()
    """Held through every change, and notified as a job ends. One for all, lest linked panels deadlock."""

    def __init__(self) -> None:
        self._news: dict[Job, _News] = {}

    def start(self, job: Job) -> None:
        self._news[job] = SimpleQueue()
        threading.Thread(target=self._watch, args=(job,), daemon=True).start()

    def cancel(self, job: Job) -> None:
        if news := self._news.get(job):
            news.put(("cancel", None))

    def _watch(self, job: Job) -> None:
        """The thread that works never touches the screen, so stopping it cuts no change short."""
        news, deadline = self._news[job], monotonic() + job.seconds
        worker = threading.Thread(target=_work, args=(job, news), daemon=True)
        worker.start()
        report: tuple[str, Any] = "progress", None
        with suppress(Empty):
            while (rest := deadline - monotonic()) > 0:
                if (report := news.get(timeout=rest))[0] != "progress":
                    break
                with self.turn:
                    job.progress(*report[1])
        if report[0] == "progress":
            report = "overrun", Failure("too-slow")
        if report[0] != "end":
            threading.Thread(target=_stop, args=(worker,), daemon=True).start()
        with self.turn:
            del self._news[job]
            if report[0] != "cancel":
                job.end(report[1])
            self.turn.notify_all()
