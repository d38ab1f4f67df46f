"""The sandbox: set up any position, play it, search it and save it."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike
from typing import Any, ClassVar

from raiders_core import games
from raiders_core.engine.errors import BadInput
from raiders_core.engine.game import Game
from raiders_core.files.documents import documents_in
from raiders_core.packs.formats import game_of
from raiders_core.tutor import coach
from raiders_core.tutor.authoring import write_exercise
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.subjects import AnyGame, subject_of
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.coaching.advice import counsel_notices
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.forms import Field
from raiders_widgets.screens.jobs import Job
from raiders_widgets.screens.kept import Entries, digest
from raiders_widgets.screens.pack_choice import PackChoice, PackScreen
from raiders_widgets.screens.prompts import aside
from raiders_widgets.screens.sandbox.goal_form import GoalForm, checked_exercise
from raiders_widgets.screens.sandbox.workbench import workbench_of
from raiders_widgets.screens.store import EXERCISES
from raiders_widgets.screens.table.match import OpenMatch
from raiders_widgets.screens.table.replay import Replay
from raiders_widgets.screens.table.trial import Trial

FOLDER = "positions"


class Sandbox(PackScreen):
    shares: ClassVar[Mapping[str, str]] = {"position": "position"}

    def __init__(self, context: Context, game: str, position: Mapping[str, Any] | None, pack: Any) -> None:
        super().__init__(context, PackChoice(context.store, game, pack))
        self._game, self._bench = game, workbench_of(game)
        self._given = position
        self._cleared: Entries | None = None
        """What "Start again" took away, until the next click."""
        self._folder = context.store.folder / subject_of(game).namespace / FOLDER
        self._name = say("sandbox.default-name")
        self._searching: Job | None = None
        self._lay(position)

    def _lay(self, position: Mapping[str, Any] | None) -> None:
        self._editor = self._bench.editor(position or None, self._packs.pack)
        self._trial: Trial | None = None
        self._finder: Any = None
        self._counsel: list[Notice] = []
        self._replay: Replay | None = None
        self._notices: list[Notice] = []
        self.goal: GoalForm | None = None
        self.stop_searching()
        if position:
            self._play()

    @property
    def position(self) -> dict[str, Any]:
        """What is on the screen."""
        return self._replay.game.position() if self._replay else self._own_position()

    @position.setter
    def position(self, position: Mapping[str, Any]) -> None:
        self._lay(position)

    def _as_set_up(self) -> AnyGame:
        return Game.from_position(games.rules_named(self._game), self._editor.position)

    def _own_position(self) -> dict[str, Any]:
        """As the person has set it up and played it, whatever line they are watching."""
        game = self._trial.board.match.game if self._trial else self._as_set_up()
        return game.position()

    def entries(self) -> Entries:
        return {
            "pack": self._packs.wanted,
            "name": self._name,
            "editor": self._editor.entries(),
            "play": self._trial and self._trial.entries(),
            "goal": self.goal and self.goal.entries(),
        }

    def restore(self, entries: Entries) -> None:
        self._packs.wanted, self._name = entries["pack"], str(entries["name"])
        self._lay(None)
        self._editor.restore(entries["editor"])
        self.goal = (
            GoalForm.restored(entries["goal"], self._bench.editor(None, self._packs.pack).position)
            if entries["goal"]
            else None
        )
        if entries["play"]:
            self._play()
        if self._trial:
            self._trial.play_through(entries["play"])

    def _use_pack(self) -> None:
        """A position that is being played keeps its cards."""
        if self._trial is None and self._editor.pack is not self._packs.pack:
            self._editor.use(self._packs.pack)

    def stop_searching(self) -> None:
        self._cancel(self._searching)
        self._counsel = []

    def _play(self) -> None:
        if not self._editor.fault:
            self._trial = Trial(OpenMatch(self._as_set_up()))

    def _files(self) -> list[str]:
        return list(documents_in(self._folder))

    def _file_name(self) -> str:
        name = self._name.strip()
        if not re.fullmatch(r"[\w -]{1,60}", name):
            raise BadInput(say("sandbox.bad-name"))
        return name

    def _edit(self, field: str, value: str) -> None:
        if field == "file":
            self._name = value
        elif self.goal:
            self.goal.edit(field, value)

    def _save_exercise(self, name: str, exercise: Exercise | Notice) -> None:
        if isinstance(exercise, Notice):
            self._notices = [exercise]
            return
        saved = self._export(f"{EXERCISES}/{name}.toml", partial(write_exercise, exercise))
        self._notices = [Notice(say("goal.solvable", count=exercise.par), "success"), saved]
        if self.goal:
            self.goal.wants = []

    def _route_goal(self, verb: str, argument: str) -> None:
        if verb == "set-goal":
            self.goal = GoalForm.on(self._own_position(), self.goal)
        elif self.goal and verb == "add-want":
            self.goal.add_want()
            self._notices = [Notice(say("goal.next"))]
        elif self.goal and verb == "drop-want":
            self.goal.drop_want(int(argument))
        elif self.goal:
            save = partial(self._save_exercise, self._file_name())
            self._notices = [Notice(say("goal.checking"))]
            work = partial(checked_exercise, self._own_position(), self.goal.document())
            self._start(work, save, failed=self._notices.clear)

    def _act(self, action: str) -> None:
        self._notices = []
        try:
            self._route(action)
        except BadInput as error:
            self._notices = [Notice(str(error), "refusal")]

    def _route(self, action: str) -> None:
        verb, _, argument = action.partition(":")
        cleared, self._cleared = self._cleared, None
        if verb == "save":
            write = partial(games.write_position, self.position)
            folder = self._folder.relative_to(self.context.store.folder).as_posix()
            self._notices = [self._export(f"{folder}/{self._file_name()}.toml", write)]
        elif verb in ("set-goal", "add-want", "drop-want", "make-exercise"):
            self._route_goal(verb, argument)
        elif verb == "retry":
            self._cleared = self.entries()
            self._lay(self._given)
        elif verb == "bring-back" and cleared:
            self.restore(cleared)
        elif verb == "close":
            self._replay = None
        elif self._replay:
            self._replay.click(action)
        elif self._trial:
            self._route_play(self._trial, verb, argument, action)
        elif verb == "pack":
            self._switch_pack(argument)
        elif verb == "play":
            self._play()
        elif verb == "load" and argument in self._files():
            position = games.read_position(
                self._folder / argument, warn=lambda text: self._notices.append(Notice(text, "warning"))
            )
            self._editor = self._bench.editor(position, self._packs.pack)
        else:
            self._editor.click(action)

    def _route_play(self, trial: Trial, verb: str, argument: str, action: str) -> None:
        board = trial.board
        if verb == "best" and (finding := self._bench.finding):
            self.stop_searching()
            show = partial(self._show_lines, partial(finding.found, board.view, argument))
            self._searching = self._start(finding.search_for(board.view, argument), show)
        elif verb == "coach":
            self.stop_searching()
            board.notice, self._counsel = None, [Notice(say("coach.thinking"))]
            self._searching = self._start(
                partial(coach.advise, board.view), self._show_counsel, failed=self._counsel.clear
            )
        elif verb == "line" and self._finder:
            line = self._finder.lines[int(argument)]
            self._replay = Replay(line.position, line.moves)
        elif verb == "edit":
            self._trial = self._finder = None
            self.stop_searching()
            self._use_pack()
        elif trial.click(action):
            self._finder = None
            self.stop_searching()

    def _show_lines(self, found: Callable[[Any], Any], search: Any) -> None:
        self._finder = found(search)

    def _show_counsel(self, counsel: coach.Counsel) -> None:
        self._counsel = counsel_notices(counsel, self._game)

    def _table_html(self) -> str:
        if self._trial is None:
            return self._packs.html() + self._editor.html(self._files())
        if self._replay:
            return in_view("line", self._replay.html([aside("close")]))
        board = self._trial.board
        finding, is_searching = self._bench.finding, self._searching in self.jobs and not self._counsel
        finder = finding.html(board.view, self._finder, is_searching) if finding else ""
        asking = [aside("coach")] if len(board.view.moves) > 1 else []
        again = [aside("retry")] if self._given and board.match.version else []
        return (
            in_view(
                "play", board.html([aside("edit"), *again, aside("undo"), *asking], notices=self._counsel)
            )
            + finder
        )

    def _html(self) -> str:
        name = Field("file", say("sandbox.name"), self._name)
        files = render("sandbox_files", name=name, goal=self.goal) if "files" in self.context.offers else ""
        back = render("toolbar", actions=["bring-back"]) if self._cleared else ""
        return back + self._table_html() + files + render("notices", notices=self._notices)

    def _moment(self) -> object:
        if self._trial is None:
            return repr(self._editor.position)
        return (self._replay or self._trial.board).moment

    def _spoken(self) -> str:
        shown = self._replay or (self._trial and self._trial.board)
        return " ".join(notice.text for notice in self._notices) or (shown.spoken if shown else "")


def sandbox(
    context: Context,
    position: Mapping[str, Any] | str | PathLike[str] | None = None,
    pack: Any = None,
    *,
    game: str | None = None,
) -> Sandbox:
    """A sandbox. Given a position or its file, it opens ready to play; otherwise, ready to set up.

    With no `game`, that is told from the position or the pack.
    """
    if not (position is None or isinstance(position, Mapping)):
        position = games.read_position(position)
    if game is None and position and "game" in position:
        game = games.rules_of(position).name
    if game is None:
        game = game_of(pack) or games.FIRST
    name = subject_of(game).key(f"sandbox-{digest([position, pack and list(pack)])}").replace(":", "-")
    return Sandbox(context, game, position, pack).keep(
        name, is_given=position is not None or pack is not None
    )
