"""All that a learner's browser can ask for."""

import asyncio
import secrets
import time
from collections import defaultdict
from functools import partial
from typing import cast

from tornado.web import Finish, HTTPError

from raiders_core.classes import ClassRecords, Learner, RecordsError
from raiders_core.engine.errors import BadInput
from raiders_core.take_home.names import MAX_NAME
from raiders_core.text import languages
from raiders_widgets.hosts.pages.view import Request, View
from raiders_widgets.hosts.server import handlers
from raiders_widgets.hosts.server.rate_limits import Ration
from raiders_widgets.hosts.server.serving import COOKIE_DAYS, matches
from raiders_widgets.hosts.server.workshop.keys import Keys
from raiders_widgets.hosts.server.workshop.learner import TABLES, place_of
from raiders_widgets.hosts.server.workshop.seats import Seat, Seats
from raiders_widgets.messages import say

MAX_RECORDS = 1000
MAX_MESSAGE_BYTES = 4096
WRONG_CODES_A_MINUTE = 5
DOUBLE_TAP_SECONDS = 20


def code_rations() -> dict[str, Ration]:
    """By address, so that one guesser can't use up the ration of the whole class."""
    return defaultdict(partial(Ration, WRONG_CODES_A_MINUTE, seconds=60))


class ClassPage(handlers.Handler):
    root = "/class"
    refusal = "server.refused.token"

    def initialize(self) -> None:
        self.keys: Keys = self.settings["keys"]
        self.seats: Seats = self.settings["seats"]
        self.records: ClassRecords = self.settings["records"]

    def cookie(self, name: str) -> str:
        """`name` is class, learner or teacher."""
        return self.get_cookie(self.keys.cookie(name)) or ""

    def remember(self, name: str, value: str, days: int | None = COOKIE_DAYS) -> None:
        self.set_cookie(self.keys.cookie(name), value, expires_days=days, httponly=True, samesite="Lax")

    def is_teacher(self) -> bool:
        return matches(self.cookie("teacher"), self.keys.teacher)

    def admits(self) -> bool:
        if matches(self.field("token").strip().lower(), self.keys.token.lower()):
            self.remember("class", self.keys.token)
            return True
        return matches(self.cookie("class"), self.keys.token)

    def learner(self) -> Learner | None:
        return self.records.by_key(self.cookie("learner"))


class Nowhere(ClassPage):
    def prepare(self) -> None:
        raise HTTPError(404 if self.admits() or self.is_teacher() else 403)


class Asset(ClassPage, handlers.Asset):
    pass


class Door(ClassPage):
    """The course for those who have joined, and for others the form to join or to come back with a code."""

    async def get(self) -> None:
        learner = self.learner()
        if learner and (seat := self.seats.take(learner)):
            await self.show_view(seat.view)
            return
        with languages.speaking(learner.language if learner else self.language):
            if learner:
                self.show("view", heading={}, looks={}, address="")
            elif any(matches(self.cookie("learner"), each.key) for each in self.records.removed()):
                self._form(say("server.door.removed"))
            else:
                self._form(say("server.state.full") if self.seats.is_full else "")

    def _form(self, problem: str) -> None:
        typed = {name: self.field(name)[: 2 * MAX_NAME] for name in ("name", "code")}
        self.show(
            "door",
            problem=problem,
            most=MAX_NAME,
            form=secrets.token_hex(16),
            path=self.request.path,
            **typed,
        )

    def _refuse(self, status: int, problem: str) -> Finish:
        self.set_status(status)
        self._form(problem)
        return Finish()

    def _joined(self) -> Learner:
        # A second tab has the cookie. A double tap doesn't yet, but it sends the same form.
        form, sent = (self.field("form")[:40], self.field("name")), self.settings["forms_sent"]
        if known := self.learner():
            return known
        if form[0] and form in sent and self.records.clock() - sent[form].joined < DOUBLE_TAP_SECONDS:
            return cast(Learner, sent[form])
        if self.seats.is_full:
            raise self._refuse(503, say("server.state.full"))
        learner = sent[form] = self.records.join(self.field("name"), self.language, most=MAX_RECORDS)
        self.seats.take(learner)
        return learner

    def _returned(self) -> Learner:
        ration: Ration = self.settings["code_rations"][self.request.remote_ip]
        if not ration.spend():
            raise self._refuse(429, say("server.door.too-many-codes"))
        learner = self.records.by_code(self.field("code"))
        ration.refund()
        return learner

    def post(self) -> None:
        with languages.speaking(self.language):
            try:
                learner = self._returned() if "code" in self.request.arguments else self._joined()
            except RecordsError as error:
                self.settings["disk"].failed(error)
                raise self._refuse(503, say("server.disk.door")) from None
            except BadInput as error:
                raise self._refuse(400, str(error)) from None
        self.remember("learner", learner.key)
        self.redirect(self.request.path, status=303)


class TablesDoor(Door):
    """The lobby. A newcomer joins first, and comes back here."""

    async def get(self) -> None:
        if (learner := self.learner()) and (seat := self.seats.take(learner)):
            await seat.view.open(TABLES)
            self.redirect(f"/#{TABLES}")
        else:
            await super().get()


class LessonLink(ClassPage):
    """Where a lesson's link leads if it is opened in a new tab."""

    def get(self, notebook: str) -> None:
        if place_of(notebook) is None:
            raise HTTPError(404)
        self.redirect(f"/#{notebook}")


class Leave(ClassPage):
    def post(self) -> None:
        if learner := self.learner():
            self.seats.free(learner)
            self.settings["disk"].write(partial(self.records.mark_left, learner))
        self.clear_cookie(self.keys.cookie("learner"))
        self.redirect("/", status=303)


class _ForLearners(ClassPage):
    def admits(self) -> bool:
        return super().admits() and self.learner() is not None

    def seat(self) -> Seat | None:
        """The cookie alone picks it."""
        learner = self.learner()
        return self.seats.take(learner) if learner else None


class SitDown(_ForLearners, handlers.SitDown):
    def has_room(self) -> bool:
        return self.seat() is not None


class Channel(_ForLearners, handlers.Channel):
    max_message_size = MAX_MESSAGE_BYTES
    _seat: Seat | None = None

    def find_view(self) -> View | None:
        self._seat = self.seat()
        if self._seat is None:
            return None
        self._seat.admit(self)
        return self._seat.view

    def left(self, view: View) -> None:
        if self._seat:
            self._seat.see_off(self)
        self._seat = None

    async def wait_for_turn(self, request: Request | None) -> None:
        while self._seat and not self._seat.requests.spend(handlers.COSTS[request["do"]] if request else 1):
            await asyncio.sleep(0.05)
        if self._seat and request and request["do"] not in ("ping", "seen"):
            self._seat.active = time.monotonic()
