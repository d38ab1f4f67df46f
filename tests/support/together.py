"""A class at its tables, in this process: each learner's page, and a clock that the test turns."""

import html
import json
import re

from raiders_widgets.hosts.server.workshop.disk import Disk
from raiders_widgets.hosts.server.workshop.seats import Seats
from tests.support.contexts import HandRunner
from tests.support.views import Page


def lit(markup):
    """The actions of all that is shown as a move."""
    found = re.findall(r'class="[^"]*\bcan\b[^"]*"[^>]* data-act="([^"]+)"', markup)
    return [html.unescape(action) for action in found]


def next_click(markup, dice):
    """One that brings a move nearer: a squad is sent as soon as it can be."""
    actions = lit(markup)
    sites = [action for action in actions if action.startswith("site:")]
    return dice.choice(sites or actions)


class _Pool(HandRunner):
    def start(self, job, owner):
        super().start(job)

    def cancel(self, job, owner):
        super().cancel(job)


class Device(Page):
    def __init__(self, club, learner):
        self.club, self.learner, self.on_message = club, learner, lambda news: None
        self.seat = club.seats.take(learner)
        super().__init__(self.seat.view, club.loop)
        self.seat.admit(self)

    def send(self, text):
        super().send(text)
        self.on_message(json.loads(text))

    @property
    def screen(self):
        return self.view._parts[self.page["order"][-1]]

    @property
    def title(self):
        return self.page["title"]

    def press(self, *actions):
        for action in actions:
            self.click(action)
            self.club.wait(0)

    def drop(self):
        self.view.pages.remove(self)
        self.seat.see_off(self)
        self.club.wait(0)


class Club:
    """To make another on the same records is to restart the server."""

    def __init__(self, records, loop):
        self.records, self.loop, self.pool, self.disk = records, loop, _Pool(), Disk(records)
        self.seats = Seats(records, self.disk, self.pool, size=10, idle_seconds=10_000)
        self.hall = self.seats._hall

    def arrive(self, learner, language="en"):
        """A name, or someone who has been before."""
        if isinstance(learner, str):
            self.records.update(learner := self.records.join(learner, language), lesson="tables")
        device = Device(self, self.records.learner(learner.id))
        self.wait(0)
        return device

    def wait(self, seconds, first=lambda: None):
        self.records.clock.now += seconds

        async def upkeep():
            first()
            self.seats.look_after()
            await self.seats.look_after_tables()
            for seat in self.seats._taken.values():
                if seat.pages:
                    await seat.view.ready()

        self.loop.run(upkeep())

    def seat(self, *devices, game="wasteland", **options):
        """Returns the match."""
        table = self.records.tables.open(game, [device.learner.id for device in devices], **options)
        self.wait(0)
        self.wait(0)
        return self.hall.match_at(table)

    def play(self, match, move):
        async def play():
            match.submit(match.deciding, match.version, move)

        self.loop.run(play())
        self.wait(0)
