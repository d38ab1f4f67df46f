"""The course map, and the links between lessons."""

import json
import os

from markupsafe import Markup

from raiders_core import wasteland
from raiders_core.engine.fields import Fields
from raiders_core.tutor.course import lessons, next_lesson
from raiders_core.tutor.progress import Mastery
from raiders_widgets.course.learner_panel import LearnerPanel
from raiders_widgets.drawing import render
from raiders_widgets.launch import LAB_FLAG, START_NOTEBOOK
from raiders_widgets.messages import say


def link_to(notebook: str) -> Markup:
    """The attributes of a link to a notebook. In our own JupyterLab it opens a tab, with no page load."""
    file = notebook.removesuffix(".ipynb") + ".ipynb"
    link = Markup('href="{}"').format(file)
    if not os.environ.get(LAB_FLAG) or os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        return link
    command = Markup(' data-commandlinker-command="docmanager:open" data-commandlinker-args="{}"')
    return link + command.format(json.dumps({"path": file}))


class CourseMap(LearnerPanel):
    def __init__(self) -> None:
        super().__init__()
        self._rules_shown = False
        self._redraw()

    def _act(self, action: str) -> None:
        self._rules_shown ^= action == "rules"

    def _lesson_html(self) -> str:
        stars, mastery = self._progress.stars(), self._progress.mastery()
        rules = [rule for rule in wasteland.RULEBOOK.values() if rule.standing != "ruling"]
        return render(
            "course_map",
            lessons=list(lessons().values()),
            stars=stars,
            following=next_lesson(stars),
            levels={rule: mastery.get(rule.id, Mastery()).level for rule in rules},
            rules_shown=self._rules_shown,
            link_to=link_to,
        )


def course_map() -> CourseMap:
    """The lessons, with your stars, your mastery of each rule, and where to go on."""
    return CourseMap()


class LessonLinks(LearnerPanel):
    def __init__(self, lesson: str) -> None:
        super().__init__()
        self._at = list(lessons()).index(lesson)
        self._redraw()

    def _lesson_html(self) -> str:
        every = list(lessons().values())
        before, after = every[max(0, self._at - 1) : self._at], every[self._at + 1 : self._at + 2]
        return render("lesson_links", before=before, after=after, start=START_NOTEBOOK, link_to=link_to)


def lesson_links(lesson: str) -> LessonLinks:
    """Links to the lessons before and after this one, and to the map."""
    return LessonLinks(Fields({"lesson": lesson}).word("lesson", lessons(), say("course.no-lesson")))
