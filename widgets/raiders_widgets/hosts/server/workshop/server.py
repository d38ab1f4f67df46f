"""A class's routes, and its life from start to stop."""

import asyncio
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import Any, NamedTuple

from raiders_core.classes import ClassRecords
from raiders_widgets.hosts.server.pool import Pool, spare_cores
from raiders_widgets.hosts.server.serving import Secret, open_browser, serving, warm_up
from raiders_widgets.hosts.server.tabs import Tabs
from raiders_widgets.hosts.server.workshop import pages, teacher
from raiders_widgets.hosts.server.workshop.disk import Disk
from raiders_widgets.hosts.server.workshop.keys import Keys
from raiders_widgets.hosts.server.workshop.seats import Seats
from raiders_widgets.messages import say

ROUTES: list[Any] = [
    ("/", pages.Door),
    ("/tables/?", pages.TablesDoor),
    (r"/([\w-]+)\.ipynb", pages.LessonLink),
    ("/class/seat", pages.SitDown),
    ("/class/leave", pages.Leave),
    ("/class/channel", pages.Channel),
    (r"/class/\w+/([\w.]+)", pages.Asset),
    ("/teacher/seat", teacher.SitDown),
    ("/teacher/channel", teacher.Channel),
    (r"/teacher/\w+/([\w.]+)", teacher.Asset),
    ("/teacher(?:/.*)?", teacher.Desk),
]
_DESCRIPTORS = 10_000
_DISK_THREADS = 32


class Plan(NamedTuple):
    records: ClassRecords
    keys: Keys
    sockets: list[socket.socket]
    join_link: str
    size: int
    idle_seconds: float
    greeting: str
    began: float
    door_to_open: str | None
    """The teacher's link without its secret, if a browser is to be opened."""


def _allow_many_connections() -> None:
    """A browser holds several, and macOS allows 256 unless asked."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _DESCRIPTORS if most == resource.RLIM_INFINITY else min(_DESCRIPTORS, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def _let_answers_reach_the_disk() -> None:
    """Their threads mostly wait, and between two waits must not queue for long behind the clicks."""
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_DISK_THREADS))
    sys.setswitchinterval(0.001)


async def serve(plan: Plan) -> None:
    """Until Ctrl+C or SIGTERM."""
    _allow_many_connections()
    _let_answers_reach_the_disk()
    pool, secret = Pool(spare_cores()), Secret(plan.keys.teacher)
    disk = Disk(plan.records)
    seats = Seats(plan.records, disk, pool, plan.size, plan.idle_seconds)
    settings = {
        "default_handler_class": pages.Nowhere,
        "keys": plan.keys,
        "seats": seats,
        "disk": disk,
        "records": plan.records,
        "forms_sent": {},
        "code_rations": pages.code_rations(),
        "teachers_secret": secret,
        "teachers_tabs": Tabs(partial(teacher.TeacherView, plan.records, disk, plan.join_link, pool)),
    }
    with closing(disk), closing(pool), serving(ROUTES, plan.sockets, **settings):
        warm_up(pool)
        seconds = time.monotonic() - plan.began
        print(
            plan.greeting, say("server.started.ready", size=plan.size, seconds=seconds), sep="\n", flush=True
        )
        if plan.door_to_open:
            open_browser(plan.door_to_open + secret.new_pass())
        await seats.keep()
