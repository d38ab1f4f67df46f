"""The course map, and the links between lessons.

These are pictures, not widgets, since JupyterLab opens a picture's links in its own tabs, with no page load.
"""

from raiders_core import wasteland
from raiders_core.engine.fields import Fields
from raiders_core.tutor.course import lessons, next_lesson
from raiders_core.tutor.progress import Mastery, Progress
from raiders_widgets.course.learner_panel import progress_warning
from raiders_widgets.drawing import Picture, render
from raiders_widgets.launch import START_NOTEBOOK
from raiders_widgets.messages import say


def course_map() -> Picture:
    """The lessons, with your stars, your mastery of each rule, and where to go on."""
    progress = Progress()
    stars, mastery = progress.stars(), progress.mastery()
    rules = [rule for rule in wasteland.RULEBOOK.values() if rule.standing != "ruling"]
    html = render(
        "course_map",
        lessons=list(lessons().values()),
        stars=stars,
        following=next_lesson(stars),
        levels={rule: mastery.get(rule.id, Mastery()).level for rule in rules},
    )
    return Picture(progress_warning(progress) + html, say("course.title"))


def lesson_links(lesson: str) -> Picture:
    """Links to the lessons before and after this one, and to the map."""
    at = list(lessons()).index(Fields({"lesson": lesson}).word("lesson", lessons(), say("course.no-lesson")))
    every = list(lessons().values())
    before, after = every[max(0, at - 1) : at], every[at + 1 : at + 2]
    return Picture(
        render("lesson_links", before=before, after=after, start=START_NOTEBOOK), say("course.map")
    )
