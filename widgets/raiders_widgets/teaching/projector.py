"""What the room is shown. The records hold the choice, so that every window agrees."""

import json
from typing import Any, NamedTuple

from markupsafe import Markup

from raiders_core.classes import Assignment, ClassRecords
from raiders_core.classes.agenda import Timer
from raiders_core.classes.room import Room
from raiders_core.puzzles.solving import puzzle_of
from raiders_core.tutor.course import Lesson, lessons
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.quizzes import question_of
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.quiz import Quiz
from raiders_widgets.screens.prompts import Button, Prompt, aside
from raiders_widgets.screens.table.replay import Replay
from raiders_widgets.teaching import table_scenes
from raiders_widgets.teaching.answers import Chart
from raiders_widgets.teaching.class_screen import ClassScreen
from raiders_widgets.teaching.drawing import render
from raiders_widgets.teaching.homework import PROJECTED_HOMEWORK, homework_invitation
from raiders_widgets.teaching.invitation import invitation

SCENES = ("join", "lesson", "answers", "solution", "homework", *table_scenes.SCENES)
_UNTIMED = ("solution", "table", "chain")
"""These fill the screen with a table."""


class Showing(NamedTuple):
    scene: str = "join"
    exercise: str = ""
    step: int = 0
    """How many moves are played, or 1 once an answer is revealed."""
    table: int = 0


class Stage:
    def __init__(self, records: ClassRecords, room: Room, link: str) -> None:
        self._records = records
        self._room = room
        self._link = link
        self._timer = Timer(records)
        self.chart = Chart(room)
        self.tables = table_scenes.TableScenes(room)
        self._solutions: dict[str, list[str]] = {}

    @property
    def showing(self) -> Showing:
        return Showing(*json.loads(self._records.setting("projector", "[]")))

    def show(self, showing: Showing) -> None:
        self._records.set_setting("projector", json.dumps(showing))

    def _solution(self, exercise: Exercise) -> list[str]:
        if exercise.id not in self._solutions:
            self._solutions[exercise.id] = puzzle_of(exercise).whole_solution()
        return self._solutions[exercise.id]

    def click(self, action: str) -> None:
        showing, (verb, _, scene) = self.showing, action.partition(":")
        if verb == "scene" and scene in SCENES:
            self.show(showing._replace(scene=scene, step=0))
        elif verb in ("next", "back", "restart") and (last := self._last_step(showing)):
            step = {"next": showing.step + 1, "back": showing.step - 1, "restart": 0}[verb]
            self.show(showing._replace(step=max(0, min(last, step))))
            if (
                step > 0
                and showing.scene != "chain"
                and (vote := self._room.open_vote)
                and vote.subject == showing.exercise
            ):
                self._records.reveal()

    def _last_step(self, showing: Showing) -> int:
        if showing.scene == "chain" and (chain := self.tables.highlight(showing.table)):
            return len(chain.moves)
        if showing.scene in ("answers", "solution") and (exercise := self._room.exercise(showing.exercise)):
            return len(self._solution(exercise)) if showing.scene == "solution" and exercise.is_played else 1
        return 0

    def follow(self, sent: Assignment) -> None:
        """Never the solution of what the room has only just been given, nor the bars of what went before."""
        self.show(Showing("answers", sent.subject) if sent.kind == "exercise" else Showing(sent.kind))

    def reveal(self) -> None:
        if vote := self._room.open_vote:
            self._records.reveal()
            self.show(Showing("answers", vote.subject, 1))

    def _lesson(self) -> Lesson | None:
        latest = self._room.latest
        return lessons().get(latest.subject) if latest and latest.kind == "lesson" else None

    def _finished(self, lesson: Lesson) -> int:
        stars = (
            {goal: each.stars for goal, each in self._room.work[learner.id].items() if each.stars}
            for learner in self._room.learners
        )
        return sum(map(lesson.is_done, stars))

    def _table(self, exercise: Exercise, step: int) -> tuple[str, bool]:
        """With whether it is the last picture."""
        if exercise.is_played:
            assert exercise.position
            moves = self._solution(exercise)
            replay = Replay(exercise.position, moves, may_take_over=False, seat=0)
            for _ in range(step):
                replay.click("next")
            return replay.html(), step >= len(moves)
        quiz = Quiz(question_of(exercise), exercise.game)
        if not step:
            reveal = Button("next", say("teacher.projector.reveal"), main=True)
            options = [offer._replace(main=False) for offer in quiz.asking().offers]
            return quiz.html(Prompt("", "", [reveal], options)), False
        answer = quiz.choose(str(quiz.question.options.index(quiz.question.answer)))
        told = Prompt(say("drill.answer", answer=answer.text), "", [aside("back")])
        return quiz.html(told, quiz.feedback()), True

    def _values(self, scene: str, showing: Showing) -> dict[str, Any]:
        exercise, lesson = self._room.exercise(showing.exercise), self._lesson()
        if scene in table_scenes.SCENES:
            return self.tables.values(scene, showing.table, showing.step)
        if scene == "homework":
            chosen, every = self._records.setting(PROJECTED_HOMEWORK), self._room.homework
            given = next((each for each in every if str(each.number) == chosen), every[-1])
            return {"given": given, "way_home": homework_invitation(self._records.homework.site, given)}
        if scene == "lesson" and lesson:
            return {
                "lesson": lesson,
                "finished": self._finished(lesson),
                "learners": len(self._room.learners),
            }
        if scene == "answers" and exercise:
            return {"exercise": exercise, "answers": self.chart.answers(exercise, reveal=showing.step > 0)}
        if scene == "solution" and exercise:
            table, is_over = self._table(exercise, showing.step)
            return {
                "heading": exercise.moral if is_over else exercise.goal,
                "table": Markup(table),
                "is_over": is_over,
            }
        return {}

    def html(self, *, may_close: bool = False, window_link: str = "") -> str:
        showing = self.showing
        highlight = self.tables.highlight(showing.table)
        scenes = [
            "join",
            *(["lesson"] if self._lesson() else []),
            *(["answers", "solution"] if self._room.exercise(showing.exercise) else []),
            *self.tables.offered(showing.table, highlight),
            *(["homework"] if self._room.homework else []),
        ]
        scene = showing.scene if showing.scene in scenes else "join"
        return render(
            "projector",
            scene=scene,
            scenes=scenes if len(scenes) > 1 else (),
            highlight=highlight,
            showing=showing,
            timer=None if scene in _UNTIMED else self._timer.read(),
            invitation=invitation(self._link),
            present=sum(map(self._room.is_present, self._room.learners)),
            may_close=may_close,
            window_link=window_link,
            **self._values(scene, showing),
        )

    def news(self) -> object:
        showing, room = self.showing, self._room
        if showing.scene == "solution":
            return showing
        if showing.scene in table_scenes.SCENES:
            return showing, self._timer.news(), self.tables.news(showing.scene, showing.table)
        if showing.scene == "homework":
            return (
                showing,
                self._timer.news(),
                room.homework_revision,
                self._records.setting(PROJECTED_HOMEWORK),
            )
        presence = [room.is_present(each) for each in room.learners]
        return showing, self._timer.news(), presence, room.last_entry, room.latest


class Projector(ClassScreen):
    """For a second screen. It shows what the teacher chooses, and names only players."""

    def __init__(self, context: Context, records: ClassRecords, link: str) -> None:
        super().__init__(context, records)
        self._stage = Stage(records, self._room, link)

    def _act(self, action: str) -> None:
        self._stage.click(action)

    def _room_news(self) -> object:
        return self._stage.news()

    def _html(self) -> str:
        return self._stage.html()
