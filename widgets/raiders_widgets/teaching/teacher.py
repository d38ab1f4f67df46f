"""The teacher's screen."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from raiders_core.classes import Assignment, ClassRecords
from raiders_core.classes.agenda import Timer
from raiders_core.classes.results import results_bytes
from raiders_core.classes.room import SILENT_MINUTES, STUCK_MINUTES, STUCK_SETBACKS
from raiders_core.classes.tournaments import Scoreboard
from raiders_core.classes.votes import vote_editions
from raiders_core.engine.chance import fresh_seed
from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.puzzles.problems import setter_of
from raiders_core.text import languages
from raiders_core.tutor.course import lessons as course_lessons
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.subjects import subject_of, subjects
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.forms import Field
from raiders_widgets.screens.jobs import Job
from raiders_widgets.screens.store import EXERCISES
from raiders_widgets.teaching import own_material, progress_grid
from raiders_widgets.teaching.class_screen import ClassScreen
from raiders_widgets.teaching.drawing import render
from raiders_widgets.teaching.highlights import highlight_kind
from raiders_widgets.teaching.homework import PROJECTED_HOMEWORK, HomeworkDesk
from raiders_widgets.teaching.invitation import invitation
from raiders_widgets.teaching.overview import stalled
from raiders_widgets.teaching.planning import FOLDER, Planner
from raiders_widgets.teaching.projector import SCENES, Showing, Stage
from raiders_widgets.teaching.roll import Roll
from raiders_widgets.teaching.seating import Seating, Unconfirmed
from raiders_widgets.teaching.steps import StepForm

T = TypeVar("T")

TABS = ("room", "plans", "send", "answers", "tables", "homework", "files", "projector")
_DOWNLOADS = {
    "all.xlsx": "learners",
    "learners.csv": "learners",
    "answers.csv": "answers",
    "rules.csv": "rules",
    "games.csv": "games",
    "standings.csv": "standings",
    "homework.csv": "homework",
}


def _on_records(folder: Path, work: Callable[..., T], *arguments: object) -> T:
    """A worker can't share the screen's connection."""
    with closing(ClassRecords(folder)) as records:
        return work(records, *arguments)


def _use_pack(records: ClassRecords, name: str, content: bytes) -> tuple[str, ...]:
    return records.pack.use_content(name, content)


class TeacherScreen(ClassScreen):
    long_fields = ("homework-codes",)

    def __init__(
        self,
        context: Context,
        records: ClassRecords,
        link: str,
        projector_link: str = "",
        lessons: Collection[str] | None = None,
    ) -> None:
        super().__init__(context, records)
        self._folder = context.store.folder / EXERCISES
        self._link = link
        self._projector_link = projector_link
        self._offered = set(course_lessons() if lessons is None else lessons)
        self._stage = Stage(records, self._room, link)
        # If the room sees this screen, a reload or a restart must not put names on it.
        self._tab = "projector" if records.setting("projecting") else "room"
        self._tab_before = "room"
        self._scope = self._opened_lesson = ""
        self._roll = Roll(records)
        self._timer = Timer(records)
        self._planner = Planner(records, context.store.folder / FOLDER, StepForm(self._offered))
        self._seating = Seating(self._room, self._slowly, self._seated)
        self._homework = HomeworkDesk(self._room, self._download)
        self._question: tuple[str, str] | None = None
        """A click that waits to be confirmed, and what the teacher is asked."""
        self._notices: list[Notice] = []
        self._working: Job | None = None
        # The first to join must not take the code off the screen, if that is the one that the room sees.
        self._is_welcoming = not self._room.learners

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        self._notices = []
        try:
            yield
        except BadInput as error:
            self._notices = [Notice(str(error), "warning")]

    def _act(self, action: str) -> None:
        is_sure = self._question is not None and action == f"sure:{self._question[0]}"
        action, self._question = action.removeprefix("sure:"), None
        verb, _, argument = action.partition(":")
        self._room.refresh()
        with self._explaining():
            self._look(verb, argument)
            self._hand_out(verb, argument)
            self._keep(verb, argument)
            self._notices += filter(
                None,
                (
                    self._roll.click(verb, argument),
                    self._planner.click(verb, argument),
                    self._homework.click(action),
                ),
            )
            try:
                if verb == "step":
                    self._take_step(int(argument), is_sure)
                self._seating.click(verb, argument, is_sure)
            except Unconfirmed as question:
                self._question = action, str(question)
            if self._tab == "projector":
                self._stage.click(action)

    def _edit(self, field: str, value: str) -> None:
        with self._explaining():
            if field == "name":
                self._roll.name = value
            elif field.startswith("homework-"):
                self._homework.edit(field, value)
            else:
                self._planner.edit(field, value)

    def _open_tab(self, tab: str) -> None:
        self._is_welcoming = False
        if tab != self._tab:
            # A code on show must not come back unasked, perhaps in front of the room.
            self._tab_before, self._tab = self._tab, tab
            self._roll.close()
            if "projector" in (tab, self._tab_before):
                self._records.set_setting("projecting", "yes" if tab == "projector" else "")

    def _look(self, verb: str, argument: str) -> None:
        match verb:
            case "tab" if argument in TABS:
                self._open_tab(argument)
            case "close":
                self._open_tab(self._tab_before)
            case "language" if argument in languages.LANGUAGES:
                self._records.set_setting("language", argument)
            case "timer":
                self._timer.click(argument)
            case "scope":
                self._scope = argument
            case "lesson":
                self._opened_lesson = argument
            case "answers":
                self._records.set_setting("examined", argument)
                self._open_tab("answers")
            case "project":
                self._project(*argument.split(":"))

    def _project(self, scene: str, table: str = "0") -> None:
        if scene == "chain" and not self._stage.tables.highlight(int(table)):
            raise BadInput(
                say(f"teacher.tables.no-{highlight_kind(self._records.tables.existing(int(table)).game)}")
            )
        exercise = self._examined() if scene in ("join", "answers", "solution") else None
        if scene == "homework":
            self._records.set_setting(PROJECTED_HOMEWORK, table)
            table = "0"
        if scene in SCENES:
            self._stage.show(Showing(scene, exercise.id if exercise else "", table=int(table)))
            self._open_tab("projector")

    def _take_step(self, at: int, is_sure: bool) -> None:
        """Its place is kept, and its time begins, only once the room has it."""
        step = self._planner.step(at)

        def taken() -> None:
            self._planner.mark_taken(at)
            self._timer.set(60 * step.minutes)

        def send(exercise: str | Mapping[str, Exercise]) -> None:
            self._send_exercise(exercise)
            taken()

        match step.kind:
            case "lesson" if step.subject not in self._offered:
                raise BadInput(say("teacher.plans.not-in-class"))
            case "lesson":
                self._sent(self._records.send_lesson(step.subject))
                taken()
            case "exercise":
                send(step.subject)
            case "vote":
                send(vote_editions(step.game, step.subject, fresh_seed()))
            case "chain":
                self._slowly(self._chain(step.subject), send)
            case "talk":
                taken()
            case _:
                self._seating.take(step, is_sure, taken)

    def _chain(self, length: str) -> Callable[[], dict[str, Exercise]]:
        return partial(own_material.chain_editions, self._records.pack.cards(), int(length))

    def _seated(self, sent: Assignment | None, tables: int) -> None:
        if sent:
            self._sent(sent)
        told = [say("teacher.tables.seated", count=tables)] if tables else []
        board = Scoreboard.latest(self._records)
        if board and board.unfinished and board.bye and (resting := self._records.learner(board.bye)):
            told.append(say("teacher.swiss.bye", name=resting.label))
        self._notices = [Notice(" ".join(told), "success")]
        self._open_tab("tables")

    def _hand_out(self, verb: str, argument: str) -> None:
        match verb:
            case "send-lesson" if argument in self._offered:
                self._sent(self._records.send_lesson(argument))
            case "send-exercise":
                self._send_exercise(argument)
            case "send-vote":
                game, _, rule = argument.partition(":")
                self._send_exercise(vote_editions(game, rule, fresh_seed()))
            case "reveal":
                self._stage.reveal()
            case "send-file":
                path = self._folder / Path(argument).name
                self._slowly(partial(own_material.exercise_in, path), self._send_own)
            case "send-puzzle":
                game, _, choice = argument.partition(":")
                self._send_exercise(own_material.puzzle_editions(game, choice))
            case "send-chain" if argument in map(str, own_material.CHAINS.chain_lengths):
                self._slowly(self._chain(argument), self._send_exercise)

    def _keep(self, verb: str, argument: str) -> None:
        match verb, argument:
            case "pack", "own":
                self._records.pack.use_own(self.context.store.folder)
                self._pack_changed(())
            case "pack", "practice":
                self._records.pack.use_practice()
                self._pack_changed(())
            case "plan-download", _:
                self._download(self._planner.file().name, documents.read_bytes(self._planner.file()))
            case "download", name if name in _DOWNLOADS:
                self._slowly(
                    partial(
                        _on_records, self._records.folder, results_bytes, Path(name).suffix, _DOWNLOADS[name]
                    ),
                    lambda content: self._download(f"raiders-{date.today()}-{name}", content),
                )

    def _upload(self, field: str, name: str, content: bytes) -> None:
        if field == "pack":
            self._slowly(
                partial(_on_records, self._records.folder, _use_pack, name, content), self._pack_changed
            )
        elif field == "results":
            with self._explaining():
                self._homework.take_file(name, content)
        elif field == "plan":
            with self._explaining():
                self._notices = self._planner.load(name, content)
        else:
            self._slowly(partial(own_material.uploaded_exercise, name, content), self._send_own)

    def _slowly(self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """One such job at a time, so that an impatient click doesn't send two puzzles."""

        def finish(result: T) -> None:
            with self._explaining():
                done(result)

        if self._working in self.jobs:
            self._notices = [Notice(say("teacher.frame.still-working"))]
        else:
            self._notices = [Notice(say("teacher.frame.working"))]
            self._working = self._start(work, finish, failed=self._show_failure, quick=True)

    def _show_failure(self) -> None:
        """With the other notices, which stay in view however far the page is scrolled."""
        self._notices, self._failure = [self._failure.notice()] if self._failure else [], None

    def _send_exercise(self, exercise: str | Exercise | Mapping[str, Exercise]) -> None:
        self._sent(self._records.send_exercise(exercise, to_vote=True))

    def _send_own(self, read: tuple[Exercise, list[str]]) -> None:
        exercise, warnings = read
        self._send_exercise(exercise)
        self._notices += [Notice(warning, "warning") for warning in warnings]

    def _sent(self, assignment: Assignment) -> None:
        self._scope = ""
        self._notices = [Notice(say("teacher.frame.sent", what=assignment.title()), "success")]
        if assignment.kind == "exercise":
            self._records.set_setting("examined", assignment.subject)
        self._stage.follow(assignment)
        if (timer := self._timer.read()) and timer.seconds <= 0:
            self._timer.click("stop")

    def _pack_changed(self, warnings: tuple[str, ...]) -> None:
        self._notices = [Notice(say("teacher.files.pack-changed"), "success", detail=" ".join(warnings))]

    def _examined(self) -> Exercise | None:
        return self._room.exercise(self._records.setting("examined"))

    def _room_news(self) -> object:
        if self._tab == "projector":
            return self._stage.news()
        room = self._room
        learners = [(each.label, each.lesson, each.language, room.is_present(each)) for each in room.learners]
        stuck = [(each.learner.id, each.setbacks, (room.now - each.since) // 60) for each in room.stuck()]
        return (
            (self._tab in ("room", "answers") or room.open_vote) and room.last_entry,
            learners,
            stuck,
            room.latest,
            room.vote,
            room.homework_revision,
            self._timer.news(),
            self._records.setting(f"bookmark:{self._planner.name}"),
            self._tab == "tables" and self._seating.news(),
            stalled(room),
            room.latest and (room.now - room.latest.at) // 60,
        )

    def _tab_values(self) -> dict[str, Any]:
        room = self._room
        match self._tab:
            case "room":
                scopes = progress_grid.scopes(room)
                wanted = self._scope or (progress_grid.scope_of(room.latest) if room.latest else "")
                scope = wanted if wanted in scopes else progress_grid.WHOLE_COURSE
                return {
                    "scopes": scopes,
                    "scope": scope,
                    "subject_of": subject_of,
                    "grid": progress_grid.grid(room, scope),
                    "chosen": self._roll.chosen,
                    "name_field": Field("name", say("results.column.name"), self._roll.name),
                    "removed": self._records.removed(),
                    "invitation": invitation(self._link),
                    "limits": {
                        "setbacks": STUCK_SETBACKS,
                        "minutes": STUCK_MINUTES,
                        "silence": SILENT_MINUTES,
                    },
                    "is_welcoming": self._is_welcoming or not room.learners,
                    "troubles": progress_grid.troubles(room),
                }
            case "plans":
                return self._planner.values()
            case "tables":
                return self._seating.values()
            case "homework":
                return self._homework.values()
            case "send":
                return {
                    "subjects": subjects(),
                    "subject_of": subject_of,
                    "opened": self._opened_lesson,
                    "files": documents.documents_in(self._folder),
                    "folder": self._folder,
                    "setter_of": setter_of,
                    "levels": own_material.PUZZLE_LEVELS,
                    "lengths": own_material.CHAINS.chain_lengths,
                }
            case "answers":
                exercise = self._examined()
                return {"answers": exercise and self._stage.chart.answers(exercise)}
            case _:
                return {"packs": self._records.pack.titles(), "subjects": subjects(), "downloads": _DOWNLOADS}

    def _html(self) -> str:
        if self._tab == "projector":
            return self._stage.html(may_close=True, window_link=self._projector_link)
        room = self._room
        return render(
            self._tab,
            tabs=TABS,
            tab=self._tab,
            room=room,
            stuck=room.stuck(),
            present=sum(map(room.is_present, room.learners)),
            latest=room.latest and room.latest.title(),
            voters=room.open_vote
            and sum(work.is_tried for work in room.work_on(room.open_vote.subject).values()),
            lessons=course_lessons(),
            offered=self._offered,
            languages=languages.LANGUAGES,
            language=languages.current(),
            notices=self._notices,
            question=self._question,
            timer=self._timer.read(),
            **self._planner.pace(),
            stalled=stalled(room),
            **self._tab_values(),
        )

    def _spoken(self) -> str:
        return " ".join(notice.text for notice in self._notices)
