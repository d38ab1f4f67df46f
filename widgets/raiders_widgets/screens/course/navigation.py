"""The course map, and the links between lessons."""

from typing import NamedTuple

from raiders_core.engine.fields import Fields
from raiders_core.engine.rulebook import Rule
from raiders_core.tutor.course import Lesson, lessons, lessons_of, next_lesson
from raiders_core.tutor.memory import Mastery
from raiders_core.tutor.subjects import Subject, subjects
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.learner_screen import progress_warning
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK, twin_links
from raiders_widgets.screens.drawing import Picture, render
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.kept import change_mark
from raiders_widgets.screens.screen import LivePicture
from raiders_widgets.screens.store import PROGRESS


class Part(NamedTuple):
    """One game's share of the map."""

    title: str
    lessons: list[Lesson]
    following: Lesson | None
    levels: dict[Rule, str]
    is_begun: bool

    def shortcut(self, name: str) -> Lesson:
        return next(lesson for lesson in self.lessons if lesson.shortcut == name)


def _part(subject: Subject, stars: dict[str, int], mastery: dict[str, Mastery]) -> Part:
    levels = {
        subject.rulebook[rule]: mastery.get(subject.key(rule), Mastery()).level
        for rule in subject.drilled_rules
    }
    own = lessons_of(subject.game)
    is_begun = any(lesson.stars(stars) for lesson in own)
    return Part(subject.title(), own, next_lesson(stars, subject.game), levels, is_begun)


class CourseMap(LivePicture):
    is_live = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._progress = context.store.progress()

    def _news(self) -> object:
        return change_mark(self.context.store.folder / PROGRESS)

    def _html(self) -> str:
        stars, mastery = self._progress.stars(), self._progress.mastery()
        games = [_part(each, stars, mastery) for each in subjects()]
        # The first game that is under way, or else the first that has a lesson left.
        lead = min(games, key=lambda game: (not game.following, not game.is_begun))
        cover = screens_of(lead.lessons[0].game).part("cover")
        twins = twin_links(START_NOTEBOOK)
        html = render("course_map", games=games, lead=lead, cover=cover, stars=stars, twins=twins)
        return progress_warning(self._progress) + html


def course_map(context: Context) -> CourseMap:
    """Where to go on, and behind that every lesson, with your stars and your mastery of each rule."""
    return CourseMap(context)


def lesson_links(lesson: str) -> Picture:
    """Links to the lessons before and after this one, and to the map."""
    here = lessons()[Fields({"lesson": lesson}).word("lesson", lessons(), say("course.no-lesson"))]
    every, at = lessons_of(here.game), here.number - 1
    before, after = every[max(0, at - 1) : at], every[at + 1 : at + 2]
    twins = twin_links(f"{here.notebook}.ipynb")
    html = render("lesson_links", before=before, after=after, start=START_NOTEBOOK, twins=twins)
    return Picture(html, say("course.map"))
