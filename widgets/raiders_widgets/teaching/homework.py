"""The teacher's homework tab: the site's address, choosing tasks, the link, and taking in results."""

import io
import json
from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

import segno

from raiders_core.classes import Learner
from raiders_core.classes.home_results import HandIn, Receipt, SetHomework, best_stars, sender_of
from raiders_core.classes.room import Room
from raiders_core.engine.chance import Chance, fresh_seed
from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.games import GAMES
from raiders_core.puzzles.problems import setter_of
from raiders_core.take_home import codes
from raiders_core.take_home.homework import MOST_PUZZLES, Homework, Task, puzzle_named
from raiders_core.take_home.links import link_to
from raiders_core.text.catalogue import listed, moment
from raiders_core.tutor.course import lessons
from raiders_core.tutor.subjects import subject_of, subjects
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.forms import Field
from raiders_widgets.teaching.invitation import Invitation, invitation
from raiders_widgets.teaching.own_material import PUZZLE_LEVELS, puzzles_like
from raiders_widgets.teaching.progress_grid import Mark, by_name

PROJECTED_HOMEWORK = "projected-homework"
"""The setting that has its number. Without one, the projector shows the latest."""
_DRAFT = "homework-draft"
_OUTCOMES = {"added": "success", "known": "info", "waiting": "tip"}
_NEW_LEARNER = "new"


class Draft(NamedTuple):
    """It is in the records, so a reload keeps it."""

    site: str = ""
    title: str = ""
    lessons: tuple[str, ...] = ()
    puzzles: tuple[str, ...] = ()


class Row(NamedTuple):
    learner: Learner
    marks: list[Mark]
    handed_in: str


def homework_invitation(site: str, given: SetHomework) -> Invitation:
    return invitation(link_to(site, given.homework.code()))


def _mark(task: Task, stars: dict[str, int]) -> Mark:
    done, count = task.solved(stars), len(task.needed)
    title = say("teacher.homework.mark", done=done, count=count, stars=task.stars(stars))
    if task.is_done(stars):
        return Mark("solved", f"✓ ★{task.stars(stars)}", title)
    return Mark("part", f"{done}/{count}", title, done / count) if count else Mark("blank", "", "")


def _told(receipts: list[Receipt]) -> list[Notice]:
    notices = []
    for outcome in dict.fromkeys(each.outcome for each in receipts):
        names = list(dict.fromkeys(each.name for each in receipts if each.outcome == outcome))
        text = say(f"teacher.receipt.{outcome}", names=listed(names), count=len(names))
        notices.append(Notice(text, _OUTCOMES.get(outcome, "warning")))
    if names := list(dict.fromkeys(each.name for each in receipts if each.strange)):
        notices.append(Notice(say("teacher.receipt.strange", names=listed(names)), "warning"))
    return notices


class HomeworkDesk:
    def __init__(self, room: Room, download: Callable[[str, bytes], None]) -> None:
        self._room, self._records, self._home = room, room.records, room.records.homework
        self._download = download
        self._chosen = 0
        """The number of the homework on show; 0 for the latest, and -1 for a new one."""
        self._pasted = ""
        self._receipts: list[Receipt] = []
        self._owners: dict[int, str] = {}
        """What is chosen in the menu of each code that waits."""
        self._is_moving = self._is_copied = False

    @property
    def _draft(self) -> Draft:
        return Draft(*json.loads(self._records.setting(_DRAFT, "[]")))

    def _redraft(self, **changes: Any) -> None:
        self._records.set_setting(_DRAFT, json.dumps(self._draft._replace(**changes)))

    @property
    def shown(self) -> SetHomework | None:
        fitting = [each for each in self._room.homework if self._chosen in (0, each.number)]
        return fitting[-1] if fitting else None

    def edit(self, field: str, value: str) -> None:
        name, _, number = field.removeprefix("homework-").partition(":")
        if name == "codes":
            self._pasted = value
        elif name == "owner":
            self._owners[int(number)] = value
        else:
            self._redraft(**{name: value})

    def take_file(self, name: str, content: bytes) -> None:
        self._receipts = []
        if content.startswith(b"PK"):
            raise BadInput(say("teacher.homework.not-results", name=name))
        try:
            # No sign takes more than four bytes, so a longer file is still past the limit.
            text = documents.decode(content[: 4 * codes.MOST_TEXT + 4], lambda warning: None)
        except BadInput:
            raise BadInput(say("teacher.homework.not-results", name=name)) from None
        self._receipts = self._home.hand_in(text)

    def _add_puzzle(self, game: str, choice: str) -> None:
        chosen = self._draft.puzzles
        if len(chosen) >= MOST_PUZZLES:
            raise BadInput(say("homework.size", most=MOST_PUZZLES))
        fitting = [each.id for each in puzzles_like(game, choice) if each.id not in chosen]
        used = {puzzle for each in self._room.homework for puzzle in each.homework.puzzles}
        if not fitting:
            raise BadInput(say("teacher.homework.no-puzzle"))
        fresh = [each for each in fitting if each not in used] or fitting
        self._redraft(puzzles=[*chosen, Chance(fresh_seed()).choice(fresh)])

    def _choose(self, verb: str, argument: str) -> None:
        draft = self._draft
        match verb:
            case "lesson":
                chosen = {*draft.lessons} ^ {argument}
                self._redraft(lessons=[lesson for lesson in lessons() if lesson in chosen])
            case "puzzle":
                self._add_puzzle(*argument.split(":"))
            case "drop":
                self._redraft(puzzles=[each for each in draft.puzzles if each != argument])
            case "make":
                self._chosen = self._home.set(draft.title, draft.lessons, draft.puzzles).number
                self._redraft(title="", lessons=(), puzzles=())
                self._records.set_setting(PROJECTED_HOMEWORK, "")
            case "site":
                self._home.use_site(draft.site)
                self._is_moving = False
            case "move":
                self._redraft(site=self._home.site)
                self._is_moving = True

    def _owner(self, waiting: HandIn) -> str:
        """Until the teacher chooses: whoever took progress to that device, or has handed in from it."""
        earlier = {each.learner for each in self._room.hand_ins if each.sender == waiting.sender}
        marked = (
            str(each.id)
            for each in self._room.learners
            if sender_of(each) == waiting.sender or {each.id} == earlier - {None}
        )
        return self._owners.get(waiting.number, next(marked, ""))

    def _give(self, number: int) -> Notice | None:
        waiting = next((each for each in self._room.hand_ins if each.number == number), None)
        if not waiting or waiting.learner is not None:
            return None
        if (owner := self._owner(waiting)) == _NEW_LEARNER:
            self._records.mark_left(learner := self._records.join(waiting.name))
        elif found := [each for each in self._room.learners if str(each.id) == owner]:
            learner = found[0]
        else:
            raise BadInput(say("teacher.homework.choose-first"))
        self._home.give_to(number, learner)
        return Notice(say("teacher.receipt.added", names=learner.label), "success")

    def click(self, action: str) -> Notice | None:
        self._is_copied = action == "copy"
        if not action.startswith("homework-"):
            return None
        verb, _, argument = action.removeprefix("homework-").partition(":")
        self._receipts, shown = [], self.shown
        self._choose(verb, argument)
        match verb:
            case "show":
                self._chosen = int(argument)
            case "take":
                self._receipts = self._home.hand_in(self._pasted)
                # What can't be read stays, to be put right.
                if all(each.outcome in _OUTCOMES for each in self._receipts):
                    self._pasted = ""
            case "give":
                return self._give(int(argument))
            case "discard":
                self._home.discard(int(argument))
            case "take-back" if shown:
                self._home.take_back(shown.number, int(argument))
            case "withdraw" if shown:
                self._home.withdraw(shown.number)
                given = shown.homework
                self._redraft(title=given.title, lessons=given.lessons, puzzles=given.puzzles)
                self._chosen = -1
            case "picture" if shown:
                picture, link = io.BytesIO(), homework_invitation(self._home.site, shown).link
                segno.make_qr(link, error="m").save(picture, kind="png", scale=10)
                self._download(f"homework-{shown.number}.png", picture.getvalue())
        return None

    def _rows(self, shown: SetHomework, tasks: list[Task]) -> list[Row]:
        hand_ins = [each for each in self._room.hand_ins if each.homework == shown.number]
        stars, times = best_stars(hand_ins), {each.learner: each.at for each in hand_ins}
        return [
            Row(
                learner,
                [_mark(task, stars[learner.id]) for task in tasks] if learner.id in stars else [],
                moment(datetime.fromtimestamp(times[learner.id])) if learner.id in stars else "",
            )
            for learner in by_name(self._room.learners)
        ]

    def _owner_field(self, waiting: HandIn) -> Field:
        options = {
            "": "…",
            _NEW_LEARNER: say("teacher.homework.new-learner"),
            **{str(each.id): each.label for each in by_name(self._room.learners)},
        }
        label = say("teacher.homework.whose", name=waiting.name)
        return Field(f"homework-owner:{waiting.number}", label, self._owner(waiting), options)

    def values(self) -> dict[str, Any]:
        draft, shown, site = self._draft, self.shown, self._home.site
        tasks = (shown.homework if shown else Homework("", "", (), draft.puzzles)).tasks()
        labels = {each.number: each.label for each in self._room.homework}
        example = "https://club.example/raiders/"
        return {
            "site": site,
            "site_field": (self._is_moving or not site)
            and Field("homework-site", say("teacher.homework.site"), draft.site, placeholder=example),
            "title_field": Field("homework-title", say("teacher.homework.name"), draft.title),
            "draft": draft,
            "every": labels,
            "shown": shown,
            "tasks": tasks,
            "invitation": shown and homework_invitation(site, shown),
            "is_copied": self._is_copied,
            "rows": self._rows(shown, tasks) if shown else [],
            "may_withdraw": shown and all(each.homework != shown.number for each in self._room.hand_ins),
            "waiting": [
                (each, labels[each.homework], self._owner_field(each))
                for each in self._room.hand_ins
                if each.learner is None
            ],
            "pasted": self._pasted,
            "receipts": _told(self._receipts),
            "subjects": subjects(),
            "subject_of": subject_of,
            "setters": {game: setter_of(game) for game in GAMES},
            "levels": PUZZLE_LEVELS,
            "puzzle_named": puzzle_named,
        }
