"""The core path in the app, by clicks alone."""

import sys

import pytest
from playwright.sync_api import expect

from raiders_core.tutor.course import lessons_of
from raiders_core.tutor.exercises import exercise_groups
from raiders_core.wasteland.course.laying_out import LayingOut
from tests.support.lab import MOST_CLICKS, Lab, click, click_until
from tests.support.learner import solving_clicks


def act(page, panel, action):
    click(page, panel.locator(f"button[data-act='{action}']").first)


def do_lesson(page, lesson, by_mouse):
    panels = page.locator(".rt-picture")
    for panel, group in enumerate(lesson.core, start=len(lesson.tasks)):
        for at, exercise in enumerate(exercise_groups()[group]):
            if at:
                click(page, panels.nth(panel).locator(".prompt .main"))
            for action in solving_clicks(exercise):
                act(page, panels.nth(panel), action)
    if "layout" in lesson.tasks:
        for step in LayingOut(2, first_game=True).steps:
            act(page, panels.first, f"answer:{step.options.index(step.answer)}")
    if "guided-game" in lesson.tasks:
        expect(panels.first.locator(".tip")).to_contain_text("Your first hour begins.")
        click_until(page, panels.first, ".final", by_mouse=by_mouse)


@pytest.mark.parametrize(
    ("motion", "by_mouse"),
    [("reduce", 8), pytest.param("no-preference", MOST_CLICKS, marks=pytest.mark.slow)],
)
def test_the_core_path(browser, tmp_path, motion, by_mouse):
    with Lab(tmp_path, command=(sys.executable, "-m", "raiders_widgets", "play")) as app:
        page, requests = browser.new_page(reduced_motion=motion), []
        page.set_default_timeout(60_000)
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{app.address}/?token={app.token}")
        page.get_by_role("link", name="Start the course").click()
        for lesson in (each for each in lessons_of("wasteland") if each.minutes):
            page.wait_for_url(f"**/{lesson.notebook}.ipynb", wait_until="commit")
            page.locator(".lesson-links").wait_for()
            assert "import" not in page.locator("#lesson").inner_text()
            do_lesson(page, lesson, by_mouse)
            onward = "Course map" if lesson.id == "guided" else "Next · "
            page.locator(".lesson-links").get_by_role("link", name=onward).click()
        expect(page.locator(".map").first).to_contain_text("The core path is done")
        expect(page.locator(".stop.done")).to_have_count(11)
        assert [url for url in requests if url.startswith("http") and not url.startswith(app.address)] == []
