"""The course map leads with one thing to do."""

import json

import pytest

import raiders_widgets as panels
from raiders_core.text.languages import LANGUAGES
from raiders_core.tutor.course import lessons, lessons_of
from raiders_widgets.screens.course.notebooks import START_NOTEBOOK, notebook_path
from tests.support.contexts import plain_screens
from tests.support.pages import page, text
from tests.support.paths import ROOT

RAIDERS, SCRAP = lessons_of("wasteland"), lessons_of("scrap")


def map_after(done, folder):
    with plain_screens(folder):
        progress = panels.course_map().context.store.progress()
        for goal in (goal for lesson in done for goal in lesson.goals()):
            progress.award(goal, 3)
        return panels.course_map()


def links(course, selector):
    return [link["href"].removesuffix(".ipynb") for link in page(course).select(selector)]


@pytest.mark.parametrize(
    ("done", "heading", "main", "others"),
    [
        (
            [],
            "The aim and the cards",
            "01-aim",
            ["16-free-play", "22-puzzles", "14-explore-a-gang", "scrap-01-setup"],
        ),
        (
            [RAIDERS[0], SCRAP[0]],
            "Setting up",
            "02-setup",
            ["16-free-play", "22-puzzles", "14-explore-a-gang", "scrap-02-gear-and-power"],
        ),
        (
            SCRAP[:1],
            "Gear and power",
            "scrap-02-gear-and-power",
            ["scrap-12-free-play", "scrap-15-puzzles", "scrap-10-explorers", "01-aim"],
        ),
        (
            RAIDERS,
            SCRAP[0].title,
            "scrap-01-setup",
            ["scrap-12-free-play", "scrap-15-puzzles", "scrap-10-explorers"],
        ),
        (
            RAIDERS + SCRAP,
            "You have finished the course.",
            "16-free-play",
            ["16-free-play", "22-puzzles", "14-explore-a-gang"],
        ),
    ],
)
def test_the_next_lesson_comes_first_then_play_and_combos(done, heading, main, others, tmp_path):
    course = map_after(done, tmp_path)
    assert (text(course, "h2"), links(course, ".main"), links(course, ".way")) == (heading, [main], others)


def test_every_lesson_is_one_click_away(tmp_path):
    course = map_after([], tmp_path)
    assert links(course, "details:not([open]) .stop") == [lesson.notebook for lesson in lessons().values()]
    assert text(course, ".whole-map h3") == "Raiders of the Great Wastelands Scrap"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_title_and_the_other_language_are_each_shown_once(language):
    cells = json.loads((ROOT / "notebooks" / notebook_path(START_NOTEBOOK, language)).read_bytes())["cells"]
    (heading,) = cells[0]["source"]
    with plain_screens(language=language):
        course, table = panels.course_map(), panels.table()
    assert heading.removeprefix("# ") not in text(course, ".up-next, .ways, summary") + text(table, ".lobby")
    assert len(links(course, ".twin")) == len(LANGUAGES) - 1
    assert not any(START_NOTEBOOK in line for cell in cells for line in cell["source"])
