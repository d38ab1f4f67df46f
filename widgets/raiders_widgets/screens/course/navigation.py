"""The course map, and the links between lessons."""

from typing import NamedTuple

from raiders_core.engine.fields import Fields
from raiders_core.tutor.course import Lesson, lessons, lessons_of, next_lesson
from raiders_core.tutor.essays import essays
from raiders_core.tutor.memory import Mastery
from raiders_core.tutor.subjects import Subject, subjects
from raiders_widgets.messages import say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.learner_screen import LearnerScreen
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK, twin_links
from raiders_widgets.screens.course.refreshers import Refresher, Remembered, offer, remembered
from raiders_widgets.screens.drawing import Picture, render
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.kept import Entries, change_mark
from raiders_widgets.screens.screen import LivePicture
from raiders_widgets.screens.store import PROGRESS
from raiders_widgets.screens.take_home.on_the_map import OnTheMap


class Part(NamedTuple):
    """One game's share of the map."""

    name: str
    title: str
    lessons: list[Lesson]
    following: Lesson | None
    rules: list[Remembered]
    is_begun: bool

    def shortcut(self, name: str) -> Lesson:
        return next(lesson for lesson in self.lessons if lesson.shortcut == name)


def _lessons_in(context: Context, game: str) -> list[Lesson]:
    return [lesson for lesson in lessons_of(game) if lesson.id not in context.left_out]


def _part(context: Context, subject: Subject, stars: dict[str, int], mastery: dict[str, Mastery]) -> Part:
    rules = [remembered(subject.game, rule, mastery) for rule in subject.drilled_rules]
    own = _lessons_in(context, subject.game)
    is_begun = any(lesson.stars(stars) for lesson in own)
    return Part(subject.game, subject.title(), own, next_lesson(stars, subject.game), rules, is_begun)


class CourseMap(LearnerScreen, LivePicture):
    """While a review is under way, it takes the map's place."""

    is_live = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.refresher: Refresher | None = None
        self._take_home = OnTheMap(context, self._progress, self._download)

    def entries(self) -> Entries:
        return self.refresher.entries() if self.refresher else {}

    def restore(self, entries: Entries) -> None:
        self.refresher = Refresher.restored(self._learner, entries)

    def _act(self, action: str) -> None:
        verb, _, game = action.partition(":")
        self._take_home.click(action)
        if verb in ("refresh", "night"):
            self.refresher = Refresher.deal(self._learner, game)
        elif verb == "to-map":
            self.refresher = None
        elif self.refresher:
            self.refresher.click(action)

    def _upload(self, field: str, name: str, content: bytes) -> None:
        self._take_home.take_file(name, content)

    def _moment(self) -> object:
        return self.refresher and self.refresher.round.moment

    def _spoken(self) -> str:
        return self.refresher.spoken if self.refresher else self._take_home.spoken

    def _news(self) -> object:
        if self.refresher:
            return None
        enrolment = self.context.enrolment and self.context.enrolment()
        return change_mark(self.context.store.folder / PROGRESS), self._progress.today(), enrolment

    def _lesson_html(self) -> str:
        if self.refresher:
            return self.refresher.html()
        stars, mastery = self._progress.stars(), self._progress.mastery()
        games = [_part(self.context, each, stars, mastery) for each in subjects()]
        # The first game that is under way, or else the first that has a lesson left.
        lead = min(games, key=lambda game: (not game.following, not game.is_begun))
        cover = screens_of(lead.lessons[0].game).part("cover")
        twins = twin_links(START_NOTEBOOK)
        today = offer(self._progress, mastery, stars)
        reading = essays() if "essays" in self.context.offers else {}
        return render(
            "course_map",
            games=games,
            lead=lead,
            cover=cover,
            stars=stars,
            twins=twins,
            offer=today,
            essays=reading,
            **self._take_home.values(),
        )


def course_map(context: Context) -> CourseMap:
    """Where to go on, today's review, and every lesson and rule, with your stars and what you remember."""
    return CourseMap(context).keep("review")


def lesson_links(context: Context, lesson: str) -> Picture:
    """Links to the lessons before and after this one, and to the map."""
    here = lessons()[Fields({"lesson": lesson}).word("lesson", lessons(), say("course.no-lesson"))]
    every = _lessons_in(context, here.game)
    before = [each for each in every if each.number < here.number][-1:]
    after = [each for each in every if each.number > here.number][:1]
    twins = twin_links(f"{here.notebook}.ipynb")
    html = render("lesson_links", before=before, after=after, start=START_NOTEBOOK, twins=twins)
    return Picture(html, say("course.map"))
