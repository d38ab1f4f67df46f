"""A learner's whole course as one view. All their tabs and devices show the same."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from raiders_core.classes import Assignment, ClassRecords, Learner, RecordsError
from raiders_core.classes.home_results import sender_of
from raiders_core.classes.tournaments import Scoreboard
from raiders_core.text import languages
from raiders_core.tutor.course import lessons
from raiders_widgets.hosts.lessons.cells import Notebook, shipped
from raiders_widgets.hosts.lessons.outputs import notice
from raiders_widgets.hosts.lessons.running import Lesson, Shown
from raiders_widgets.hosts.pages.view import Looks, Page, Request, View, spawn
from raiders_widgets.hosts.server.drawing import render
from raiders_widgets.hosts.server.workshop.answers import Answers
from raiders_widgets.hosts.server.workshop.disk import Disk
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context, Enrolment
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK
from raiders_widgets.screens.jobs import Runner
from raiders_widgets.screens.screen import Screen
from raiders_widgets.screens.together.hall import Call, Hall
from raiders_widgets.screens.together.screen import Together
from raiders_widgets.teaching.sent import count_ballot, sent_screen

MAP = ""
SENT = "sent"
TABLES = "tables"
"""The places that are not lessons: the start page, the teacher's latest exercise, and the shared tables."""
_PAUSE_SECONDS = 0.015
"""Before each lesson that is opened, for the clicks of others."""


def notebook_of(place: str) -> str:
    """The name by which links know a place."""
    if place in lessons():
        return lessons()[place].notebook
    return place if place in (SENT, TABLES) else PurePosixPath(START_NOTEBOOK).stem


def place_of(notebook: object) -> str | None:
    return next((place for place in (MAP, SENT, TABLES, *lessons()) if notebook_of(place) == notebook), None)


def place_sent_to(sent: Assignment) -> str:
    return {"lesson": sent.subject, "exercise": SENT, "tables": TABLES}[sent.kind]


def notebook_at(place: str, language: str) -> Notebook:
    return shipped(f"{notebook_of(place)}.ipynb", language)


class LearnerView(View):
    connecting = "server.state.connecting"

    def __init__(
        self,
        records: ClassRecords,
        disk: Disk,
        learner: Learner,
        runner: Runner,
        line: asyncio.Lock,
        hall: Hall,
    ) -> None:
        """The class opens one lesson at a time, in this `line`."""
        super().__init__(records.clock)
        self.learner = learner
        self._records = records
        self._disk = disk
        self._runner = runner
        self._line = line
        self._hall = hall
        self._call: Call | None = None
        self._title = ""
        self._own_turn = asyncio.Lock()
        self._answers = Answers(records, disk, learner)
        self._recorded = 0
        self._language = learner.language if learner.language in languages.LANGUAGES else languages.current()
        self._followed = learner.followed
        self._place = learner.lesson
        self._wanted: str | None = learner.lesson

    async def ready(self) -> None:
        """Go where the teacher has sent the class, once for each sending, or else where the learner wants."""
        async with self._own_turn:
            if self._wanted is not None or self._called or self._records.latest(after=self._followed):
                async with self._line:
                    await asyncio.sleep(_PAUSE_SECONDS)
                    with languages.speaking(self._language):
                        self._open()
        self.follow_tables()
        await self.publish()

    async def open(self, place: str) -> None:
        self._wanted = place
        await self.ready()

    @property
    def _called(self) -> float | None:
        """When the teacher seated them at a table, if they have yet to go there."""
        place = self._hall.whereabouts.get(self.learner.id)
        return place.called if place else None

    @property
    def is_called(self) -> bool:
        return self._called is not None and not self._own_turn.locked()

    @property
    def is_at_tables(self) -> bool:
        return self._place == TABLES

    def follow_tables(self) -> None:
        if follow := self._hall.followers.get(self.learner.id):
            follow()
        if self._hall.call_for(self.learner.id) != self._call:
            self._changed()

    def _show_call(self) -> None:
        """In the title, for a tab that is out of sight, and over any other place."""
        call = self._call = self._hall.call_for(self.learner.id)
        if self._heading:
            title = call and say(f"together.call.{call.reason}.title", number=call.table)
            self._heading["title"] = title or self._title
        self._banner = render("call", call=call) if call and not self.is_at_tables else ""

    def rename(self, name: str, namesake: int) -> None:
        self.learner = replace(self.learner, name=name, namesake=namesake)
        self._wanted = self._place if self._wanted is None else self._wanted
        if self.pages:
            spawn(self.ready())

    async def take(self, request: Request, page: Page) -> None:
        match request:
            case {"do": "open", "notebook": name} if (place := place_of(name)) is not None:
                await self.open(place)
            case {"do": "language", "code": code} if code in languages.LANGUAGES:
                self._language = code
                self._wanted = self._place if self._wanted is None else self._wanted
                await self.ready()
            case {"do": "seen", "number": int(number)}:
                self._answers.seen(number)
            case _:
                await super().take(request, page)
                if isinstance(screen := self._parts.get(request.get("part", "")), Screen):
                    self._disk.repeat_if_full(screen.store_again)

    async def publish(self) -> bool:
        with languages.speaking(self._language):
            await self._answers.on_disk()
            self._recorded = self._answers.latest
            # Each panel may still be telling of a full disk.
            for screen in self._screens() if self._warning and not self._disk.trouble else ():
                screen.store_again()
            self._warning = say("server.disk.learner") if self._disk.trouble else ""
            self._show_call()
        return await super().publish()

    def _encoded(self, news: dict[str, Any], looks: Looks, known: Looks) -> str:
        return super()._encoded(news | {"recorded": self._recorded}, looks, known)

    def _open(self) -> None:
        if self.is_closed:
            return
        self._clear()
        wanted, self._wanted = self._wanted, None
        try:
            shown = self._contents(self._place if wanted is None else wanted)
        except RecordsError as error:
            logging.getLogger(__name__).error("%s", error)
            shown = [notice(say("server.refused.fault"), "warning")]
        title = lessons()[self._place].title if self._place in lessons() else say("server.page.title")
        self._title = say("together.title") if self.is_at_tables else title
        self._turn_to(self._title, shown, notebook=notebook_of(self._place), sending=str(self._followed))

    def _enrolment(self) -> Enrolment:
        home = self._records.homework
        return Enrolment(self.learner.label, sender_of(self.learner), home.site, home.latest())

    def _contents(self, place: str) -> list[Shown]:
        sent, latest = self._records.latest(after=self._followed), self._records.latest()
        if sent:
            self._followed = sent.number
            place = place_sent_to(sent)
        if (called := self._called) is not None:
            self._hall.answer_call(self.learner.id)
            place = place if sent and sent.at > called else TABLES
        exercise = latest.exercise() if latest else None
        is_known = place in (TABLES, *lessons()) or (place == SENT and exercise)
        self._place = place = place if is_known else MAP
        self._disk.write(
            partial(
                self._records.update,
                self.learner,
                language=self._language,
                lesson=place,
                followed=self._followed,
            )
        )
        shown: list[Shown] = [render("learner_bar", learner=self.learner, start=START_NOTEBOOK)]
        context = Context(
            self._answers.store,
            self._runner,
            self._language,
            self._answers.report,
            frozenset(),
            enrolment=self._enrolment,
        )
        count_ballot(context, self._records)
        lesson = Lesson(context, shown.append)
        if latest and place != (task := place_sent_to(latest)) and (exercise or task in (TABLES, *lessons())):
            what = say("server.bar.task") if exercise else latest.title()
            shown.append(
                render("way_back", link=f"{notebook_of(task)}.ipynb", what=what, is_quiet=place == TABLES)
            )
        if place == TABLES:
            board = Scoreboard.latest(self._records)
            if board and board.unfinished and board.bye == self.learner.id:
                shown.append(notice(say("server.lesson.bye", number=board.tournament.round), "tip"))
            lesson.attempt(lambda: Together(context, self._hall, self.learner.id))
            return shown
        shown += [notice(say("server.lesson.sent"), "tip")] if sent else []
        try:
            self._records.pack.hand_to(self.learner)
        except RecordsError as error:
            self._disk.failed(error)
            shown.append(notice(say("server.disk.cards"), "warning"))
        if place == SENT and latest and exercise:
            lesson.attempt(lambda: sent_screen(context, self._records, latest, exercise))
        else:
            for cell in notebook_at(place, self._language).cells:
                lesson.run(cell)
        return shown
