"""The homework page: the tasks of a teacher's link, the set puzzles, and the code to hand in."""

import secrets

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.puzzles.solving import exercise_of
from raiders_core.take_home import codes
from raiders_core.take_home.homework import MARK_BYTES, Homework, Results, Task, puzzle_named, read_mark
from raiders_core.take_home.links import Carried, read_link
from raiders_core.take_home.names import MAX_NAME
from raiders_core.take_home.progress_file import take_history
from raiders_core.text.catalogue import folded
from raiders_core.tutor.course import lessons
from raiders_core.tutor.subjects import subject_of
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.attempts import PlayedAttempt
from raiders_widgets.screens.course.learner_screen import LearnerScreen
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import Entries, change_mark
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.screens.store import PROGRESS
from raiders_widgets.screens.take_home.on_the_map import KEPT
from raiders_widgets.screens.take_home.transfer import told

MOST_KEPT = 20


def _homework_in(entries: Entries) -> list[Homework]:
    return [given for code in entries["given"] if (given := read_link(code).homework)]


class HomeworkPage(LearnerScreen):
    is_live = True
    long_fields = ("address", "link")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._given: list[Homework] = []
        """The one on show comes first."""
        self._name = self._sender = self._pasted = ""
        self._carried: Carried | None = None
        """Progress from a class, until the learner says whether it is theirs."""
        self._puzzle = ""
        self._attempt: PlayedAttempt | None = None
        self._is_set_aside = False
        """Whether a link has brought up the list over an open puzzle."""
        self._notices: list[Notice] = []
        self._is_copied = False

    def entries(self) -> Entries:
        return {
            "given": [each.code() for each in self._given],
            "name": self._name,
            "sender": self._sender,
            "puzzle": self._puzzle,
            "attempt": self._attempt and self._attempt.entries(),
        }

    def restore(self, entries: Entries) -> None:
        self._given, self._name = _homework_in(entries), str(entries["name"])
        self._sender = read_mark(Fields(entries), "sender") if self._given or entries["sender"] else ""
        self._open(entries["puzzle"])
        if self._attempt:
            self._attempt.play_through(entries["attempt"])

    def _open(self, name: str) -> None:
        puzzle = puzzle_named(name) if name else None
        self._attempt = PlayedAttempt(exercise_of(puzzle), self._learner) if puzzle else None
        self._puzzle = name if puzzle else ""

    def _turn_to(self, puzzle: str) -> None:
        self._is_set_aside = False
        if puzzle == self._puzzle:
            return
        if self._attempt:
            self._attempt.leave()
        self._open(puzzle)

    def _show(self, given: Homework) -> None:
        if self._given[:1] != [given]:
            self._turn_to("")
        self._given = [given, *(each for each in self._given if each.mark != given.mark)][:MOST_KEPT]
        self._sender = self._sender or secrets.token_hex(MARK_BYTES)

    def _follow(self, link: str) -> None:
        given, carried, is_cut = read_link(link)
        if is_cut:
            self._notices = [Notice(say("homework.cut"), "warning")]
        if given:
            self._show(given)
        if carried:
            ours = self._progress.history()
            is_known = carried.sender == self._sender and ours.merged(carried.history) == ours
            self._carried = None if is_known else carried

    def _edit(self, field: str, value: str) -> None:
        self._is_copied = False
        if field == "name":
            self._name = value
            return
        self._notices, self._pasted = [], value if field == "link" else ""
        # A lesson's passage may be in the address too.
        if value.strip() if field == "link" else "RZ" in value.upper():
            try:
                self._follow(value)
                self._pasted = ""
            except BadInput as error:
                self._notices = [Notice(str(error), "warning")]
            self._is_set_aside |= bool(self._carried or self._notices)

    @property
    def _playing(self) -> PlayedAttempt | None:
        return None if self._is_set_aside else self._attempt

    def _carry(self, carried: Carried) -> None:
        try:
            self._notices = [told(take_history(self._progress, carried.history))]
        except BadInput as error:
            self._notices = [Notice(str(error), "warning")]
        else:
            self._name, self._sender, self._carried = carried.name, carried.sender, None

    def _act(self, action: str) -> None:
        verb, _, argument = action.partition(":")
        self._notices, self._is_copied = [], verb == "copy"
        if verb == "task":
            self._turn_to(argument)
        elif verb == "carry" and self._carried:
            self._carry(self._carried)
        elif verb == "not-mine":
            self._carried = None
        elif verb == "homework":
            self._show(next(each for each in self._given if each.mark == argument))
        elif verb == "put-away":
            self._turn_to("")
            self._notices = [Notice(say("homework.put-away", title=self._given.pop(0).heading))]
        elif verb == "results-file":
            self._download_results()
        elif attempt := self._playing:
            before = attempt.stars
            attempt.click(action)
            if attempt.stars > before:
                self._progress.award(attempt.exercise.id, attempt.stars)

    def _results(self, stars: dict[str, int]) -> Results:
        return Results.of(self._given[0], self._sender, self._name, stars)

    def _download_results(self) -> None:
        results = self._results(self._progress.stars())
        text = say("homework.file", name=results.name, title=self._given[0].heading, code=results.code())
        self._download(f"homework-{folded(results.name).replace(' ', '-')}.txt", f"{text}\n".encode())

    def _onward(self, attempt: PlayedAttempt, left: list[Task]) -> Prompt:
        following = next((task for task in left if task.kind == "puzzle"), None)
        label = say("puzzles.next" if following else "homework.back")
        button = Button(f"task:{following.id if following else ''}", label, main=True)
        title = f"{'★' * attempt.stars} {say('puzzles.solved')}"
        return Prompt(title, f"{attempt.result} {attempt.exercise.moral}", [button])

    def _lesson_html(self) -> str:
        stars = self._progress.stars()
        tasks = self._given[0].tasks() if self._given else []
        left = [task for task in tasks if task.game and not task.is_done(stars)]
        if attempt := self._playing:
            task = next((task for task in tasks if task.id == self._puzzle), None)
            header = render("homework_puzzle", attempt=attempt, task=task, stars=stars)
            return in_view(f"puzzle {self._puzzle}", header + attempt.html(self._onward(attempt, left)))
        code = problem = ""
        if self._given and self._name.strip():
            try:
                code = self._results(stars).code()
            except BadInput as error:
                problem = str(error)
        return render(
            "homework",
            given=self._given,
            tasks=tasks,
            left=left,
            stars=stars,
            lessons=lessons(),
            subject_of=subject_of,
            carried=self._carried,
            name=self._name,
            most_name=MAX_NAME,
            code=code,
            problem=problem,
            is_copied=self._is_copied,
            pasted=self._pasted,
            most_pasted=codes.MOST_TEXT,
            notices=self._notices,
            start=START_NOTEBOOK,
        )

    def _html(self) -> str:
        return super()._html() + '<i hidden data-address data-field="address"></i>'

    def _news(self) -> object:
        return None if self._playing else change_mark(self.context.store.folder / PROGRESS)

    def _moment(self) -> object:
        return self._given[:1], self._carried, self._playing and self._playing.moment

    def _spoken(self) -> str:
        if attempt := self._playing:
            return attempt.spoken or attempt.exercise.goal
        return say("homework.copied") if self._is_copied else " ".join(each.text for each in self._notices)


def homework(context: Context) -> HomeworkPage:
    """The tasks of a teacher's link, how far you are with them, and a code to hand in."""
    return HomeworkPage(context).keep(KEPT)
