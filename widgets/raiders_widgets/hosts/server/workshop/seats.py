"""The class's places."""

import asyncio
import logging
import time
from dataclasses import dataclass, field

from raiders_core.classes import ClassRecords, Learner, RecordsError
from raiders_widgets.hosts.pages.view import GONE, PAUSED, Page, spawn
from raiders_widgets.hosts.server.pool import Pool, Share
from raiders_widgets.hosts.server.rate_limits import Ration
from raiders_widgets.hosts.server.workshop.disk import Disk
from raiders_widgets.hosts.server.workshop.learner import LearnerView
from raiders_widgets.screens.together.hall import Hall

MAX_PAGES = 4
OPEN_PAGE_PATIENCE = 6
"""How many times longer an open page may lie idle than a closed one."""
UPKEEP_SECONDS = 0.25
HEARTBEAT_SECONDS = 2.5
_BUSY_SECONDS = 0.005


@dataclass(slots=True)
class Seat:
    view: LearnerView
    pages: list[Page] = field(default_factory=list)
    active: float = field(default_factory=time.monotonic)
    """When the learner last did anything, or last opened or closed a page."""
    requests: Ration = field(default_factory=lambda: Ration(60, seconds=4))

    def admit(self, page: Page) -> None:
        self.pages.append(page)
        while len(self.pages) > MAX_PAGES:
            self.pages.pop(0).close(PAUSED)

    def see_off(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)
            self.active = time.monotonic()


class Seats:
    def __init__(self, records: ClassRecords, disk: Disk, pool: Pool, size: int, idle_seconds: float) -> None:
        self._records = records
        self._disk = disk
        self._pool = pool
        self._size = size
        self._idle_seconds = idle_seconds
        self._line = asyncio.Lock()
        self._hall = Hall(records, disk.write)
        self._taken: dict[int, Seat] = {}
        self._news: object = records.latest(), True
        self._marked = self._synced = self._yielded = 0.0
        # After a restart, nobody loses their place to a newcomer.
        for learner in sorted(records.learners(), key=lambda each: -each.seen):
            if records.clock() - learner.seen < idle_seconds:
                self.take(learner)

    @property
    def is_full(self) -> bool:
        return len(self._taken) >= self._size

    def take(self, learner: Learner) -> Seat | None:
        """Their own place if they have one, or else a free one, or else None."""
        if learner.id not in self._taken and not self.is_full:
            view = LearnerView(self._records, self._disk, learner, Share(self._pool), self._line, self._hall)
            self._taken[learner.id] = Seat(view)
        if seat := self._taken.get(learner.id):
            seat.active = time.monotonic()
        return seat

    def free(self, learner: Learner, why: int = GONE) -> None:
        if seat := self._taken.pop(learner.id, None):
            seat.view.close(why)

    def _follow_roll(self) -> None:
        """The teacher may have renamed or removed someone."""
        labels = self._records.labels()
        for seat in list(self._taken.values()):
            learner = seat.view.learner
            if learner.id not in labels:
                self.free(learner)
            elif labels[learner.id] != (learner.name, learner.namesake):
                seat.view.rename(*labels[learner.id])

    def look_after(self) -> None:
        """Free idle places, note who is present, and pass on the news of the teacher and the disk."""
        now = time.monotonic()
        for seat in list(self._taken.values()):
            if now - seat.active > self._idle_seconds * (OPEN_PAGE_PATIENCE if seat.pages else 1):
                self.free(seat.view.learner, PAUSED)
        self._follow_roll()
        present = [seat.view for seat in self._taken.values() if seat.pages]
        if now - self._marked > HEARTBEAT_SECONDS:
            self._marked = now
            self._disk.check()
            try:
                self._records.mark_present(view.learner.id for view in present)
            except RecordsError as error:
                self._disk.failed(error)
        if (news := (self._records.latest(), not self._disk.trouble)) != self._news:
            self._news = news
            for view in present:
                spawn(view.ready())

    async def look_after_tables(self) -> None:
        """One page at a time, so that a lobby full of people holds up no move."""
        present = [seat.view for seat in self._taken.values() if seat.pages]
        self._hall.look_after([view.learner.id for view in present if view.is_at_tables])
        for view in present:
            if view.is_called:
                spawn(view.ready())
            view.follow_tables()
            if time.monotonic() - self._yielded > _BUSY_SECONDS:
                await asyncio.sleep(0)
                self._yielded = time.monotonic()
        if self._hall.here and time.monotonic() - self._synced > HEARTBEAT_SECONDS:
            self._synced = time.monotonic()
            spawn(self._sync())

    async def _sync(self) -> None:
        """A move is shown without waiting for this, so a power cut can cost the last few."""
        try:
            await asyncio.to_thread(self._records.sync)
        except RecordsError as error:
            self._disk.failed(error)

    async def keep(self) -> None:
        while True:
            await asyncio.sleep(UPKEEP_SECONDS)
            try:
                self.look_after()
                await self.look_after_tables()
            except Exception:
                logging.getLogger(__name__).exception("The class's upkeep failed")
