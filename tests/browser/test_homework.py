"""From a class to the static site on a phone, and back as a code and as a file."""

import pytest
from playwright.sync_api import expect

from raiders_core.puzzles.solving import exercise_of
from raiders_core.take_home.homework import puzzle_named
from raiders_core.tutor.course import lessons
from raiders_core.tutor.progress import Progress
from tests.support.lab import click
from tests.support.learner import solving_clicks
from tests.support.site import PHONE, Host, built_site, wait_for_python
from tests.support.workshop import App, Workshop

pytestmark = pytest.mark.slow


def act(page, *actions):
    for action in actions:
        click(page, page.locator(f"[data-act='{action}']").first)


def visit(context, link):
    page = context.new_page()
    page.goto(link)
    page.locator("#state[data-state=ready], .door").wait_for(state="attached")
    return page


def download(page, action, folder):
    with page.expect_download() as coming:
        page.click(f"[data-act={action}]")
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


@pytest.fixture
def devices(browser, language):
    options = {"locale": language, "reduced_motion": "reduce"}
    contexts, errors = [browser.new_context(**options), browser.new_context(**PHONE, **options)], []
    for context in contexts:
        context.set_default_timeout(200_000)
        context.on("weberror", lambda error: errors.append(str(error.error)))
    yield contexts
    for context in contexts:
        context.close()
    assert errors == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_homework_goes_home_and_comes_back(devices, language, tmp_path):
    (laptop, phone), (first, second, _) = devices, lessons()["aim"].exercises()
    with Host(built_site()) as site, Workshop(tmp_path).seeded() as workshop:
        with workshop.records() as records:
            records.set_setting("language", language)
        teacher = visit(laptop, workshop.teacher_link)
        act(teacher, "tab:homework")
        teacher.fill("[data-field=homework-site]", f"{site.link}index.html")
        teacher.press("[data-field=homework-site]", "Enter")
        act(teacher, "homework-lesson:aim", "homework-lesson:scrap-setup", "homework-puzzle:scrap:easy")
        teacher.fill("[data-field=homework-title]", "Week 1")
        act(teacher, "homework-make")

        in_class = visit(phone, workshop.join_link)
        in_class.fill("#name", "Анна")
        in_class.press("#name", "Enter")
        wait_for_python(in_class)
        in_class.click(".up-next .main")
        act(in_class, *solving_clicks(first))
        in_class.go_back()
        with phone.expect_page() as coming:
            in_class.click(".errand a")
        home = coming.value
        wait_for_python(home)
        home.locator(".carried").wait_for()
        act(home, "carry")
        expect(home.locator(".chore .stars")).to_have_text("★ 3")
        assert home.url.startswith(f"{site.link}{'ru/' * (language == 'ru')}homework.html#")

        puzzle = puzzle_named(home.locator("button.chore").get_attribute("data-act").removeprefix("task:"))
        act(home, f"task:{puzzle.id}")
        expect(home.locator("[data-exercise]")).to_have_attribute("data-exercise", exercise_of(puzzle).id)
        act(home, "task:")
        home.locator("a.chore").first.click()
        home.locator(f"[data-exercise={second.id}]").wait_for()
        act(home, *solving_clicks(second))
        home.go_back()
        expect(home.locator(".chore .stars")).to_have_text("★ 6")
        expect(home.locator(".carried")).to_have_count(0)
        act(home, "copy")

        teacher.bring_to_front()
        teacher.press("[data-field=homework-codes]", "ControlOrMeta+v")
        teacher.click("[data-act=homework-take]")
        expect(teacher.locator(".roll .mark span").first).to_have_text("2/3")
        home.fill("[data-field=name]", "Аня")
        teacher.set_input_files("[data-upload=results]", download(home, "results-file", tmp_path))
        teacher.locator("[data-act^=homework-give]").wait_for()
        act(teacher, "tab:room", "scope:lesson:aim")
        expect(teacher.locator(".reported")).to_have_text("★★★ ⌂")

        home.click(".homework nav a")
        home.locator(".errand").wait_for()
        home.click(".transfer summary")
        file = download(home, "export-progress", tmp_path)

        with App(tmp_path / "app") as app:
            Progress(app.home / "progress.sqlite").award("one-hire", 2)
            installed = visit(laptop, app.links[0])
            act(installed, "start")
            installed.click(".transfer summary")
            installed.set_input_files("[data-upload=progress]", file)
            expect(installed.locator(".transfer .notice")).to_contain_text("Added 6 stars")
            home.set_input_files("[data-upload=progress]", download(installed, "export-progress", tmp_path))
        home.locator(".transfer .notice a").wait_for()
        home.reload()
        wait_for_python(home)
        expect(home.locator(".whole-map > summary .stars")).to_have_text("★ 8")
        home.locator(".hand .card").first.wait_for()
