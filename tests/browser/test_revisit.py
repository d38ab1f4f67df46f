"""A wrong answer in a drill leads to the passage that teaches its rule, in every host."""

import pytest
from playwright.sync_api import expect

from raiders_core.tutor.course import passage_teaching
from tests.support.lab import FRONT, click, wait_for_kernel
from tests.support.workshop import App, Workshop

DRILLS = "17-drills-and-exam.ipynb"
PHONE = {"width": 360, "height": 640}


def slip_and_follow(page):
    """Returns the passage of the rule that was missed, which is not the first of its lesson."""
    drill = page.locator(".rt-picture:visible").first
    for _ in range(60):
        click(page, drill.locator("button[data-act='answer:0']"))
        if drill.locator(".refusal").count():
            passage = passage_teaching(drill.locator(".refusal [data-rule]").get_attribute("data-rule"))
            if passage.anchor != next(iter(passage.lesson.passages)):
                drill.get_by_role("link", name=f"Revisit: {passage.lesson.title}").click()
                return passage
        click(page, drill.locator("[data-act=onward]"))
    raise AssertionError("No answer was wrong.")


def expect_shown(page, passage):
    expect(page.locator(f".sought[data-passage={passage.anchor}]")).to_be_in_viewport(ratio=0.5)
    expect(page.locator("h1")).not_to_be_in_viewport()
    page.go_back()
    expect(page.locator(".refusal .revisit")).to_have_attribute("href", passage.href)


def test_in_the_app(browser, tmp_path):
    with App(tmp_path).seeded() as app, browser.new_page(viewport=PHONE) as page:
        page.set_default_timeout(60_000)
        page.goto(app.link(DRILLS))
        expect_shown(page, slip_and_follow(page))


@pytest.mark.slow
def test_in_a_class(browser, tmp_path):
    with Workshop(tmp_path).seeded() as workshop, browser.new_page(viewport=PHONE) as page:
        page.set_default_timeout(60_000)
        page.goto(workshop.join_link)
        page.fill("[name=name]", "Anna")
        page.keyboard.press("Enter")
        page.locator(".map").wait_for()
        page.goto(f"{workshop.address}/{DRILLS}")
        expect_shown(page, slip_and_follow(page))


@pytest.mark.slow
def test_in_lab(browser, lab):
    with lab.open(browser, DRILLS) as page:
        passage = slip_and_follow(page)
        page.locator(".lm-TabBar-tab.jp-mod-current", has_text=passage.lesson.notebook).wait_for()
        page.locator(f"{FRONT} .lesson-links").wait_for()
        wait_for_kernel(page)
        expect(page.locator(f"{FRONT} .jp-MarkdownCell[style*=outline]")).to_be_in_viewport(ratio=0.9)
        expect(page.locator(f"{FRONT} h1")).not_to_be_in_viewport()
