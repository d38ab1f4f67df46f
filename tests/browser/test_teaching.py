"""What only a browser can show of the teacher's pages. The learners here write straight to the records."""

import re
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from raiders_core.classes.agenda import Timer
from raiders_core.text import languages
from tests.browser.test_workshop import LAPTOP, PHONE, Room
from tests.support.classes import did, simulate_class
from tests.support.workshop import Workshop

SAMPLES = Path(__file__).parents[1] / "samples"
GOLD = "rgb(255, 201, 51)"


def test_the_panel_stays_usable_while_it_updates_and_drives_a_second_window(browser, tmp_path):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(60_000)
    page = context.new_page()

    def button(action):
        return page.locator(f'[data-act="{action}"]').first

    with Workshop(tmp_path, "--class-size", "1") as workshop, workshop.records() as records:
        learners = simulate_class(records, ["hire"])
        page.goto(workshop.teacher_link)

        # A newcomer shifts every row while one name has the focus, and again while one is being pressed.
        button("learner:20").focus()
        records.join("Aaron")
        page.get_by_text("Aaron").wait_for()
        expect(button("learner:20")).to_be_focused()
        button("learner:21").hover()
        page.mouse.down()
        records.join("Abel")
        page.wait_for_timeout(2500)
        page.mouse.up()
        expect(page.locator(".code")).to_have_text(learners[20].code)
        page.get_by_text("Abel").wait_for()

        button("tab:files").click()
        with page.expect_download() as download:
            button("download:all.xlsx").click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
        assert openpyxl.load_workbook(next(tmp_path.glob("*.xlsx")))["Learners"].max_row == 33
        (tmp_path / "huge.csv").write_bytes(b"x" * 20_000_000)
        page.set_input_files("[data-upload=pack]", tmp_path / "huge.csv")
        expect(page.locator(".rt-toast")).to_contain_text("5 MB")

        button("tab:plans").click()
        button("timer:1").click()
        expect(page.locator(".timer span")).to_have_attribute("data-left", re.compile(r"^0:"))
        Timer(records).set(-60)
        expect(page.locator(".timer.late span")).to_have_attribute("data-left", re.compile(r"^\+1:"))

        button("tab:send").click()
        page.set_input_files("[data-upload=exercise]", SAMPLES / "exercise-1.toml")
        expect(page.locator(".rt-toast")).to_contain_text("Sent to everyone: Take Water.")
        button("tab:projector").click()
        with context.expect_page() as opened:
            page.get_by_text("Open in a second window").click()
        screen = opened.value
        did(records, learners[0], "missed", records.latest().subject, "deploy merc; pass")
        screen.get_by_text("First answers: 1").wait_for()
        assert "token" not in screen.url
        button("scene:solution").click()
        screen.get_by_text("Step 1 of 2.").wait_for()
        screen.keyboard.press("PageDown")
        page.get_by_text("Step 2 of 2.").wait_for()
        assert screen.locator(".rt-screen").bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
        table = screen.locator(".rt-stage").bounding_box()
        assert table["y"] + table["height"] <= 720 and table["width"] > 900
        expect(page.locator("#state")).to_be_hidden()
    expect(screen.locator("#state")).to_contain_text("No connection", use_inner_text=True)
    context.close()


@pytest.mark.slow
def test_a_phone_is_led_back_shown_each_new_goal_renamed_and_removed(browser, tmp_path):
    def teacher_clicks(*actions):
        for action in actions:
            teacher.locator(f'[data-act="{action}"]').first.click()

    with Workshop(tmp_path, "--class-size", "1") as workshop, workshop.records() as records:
        room = Room(browser, workshop)
        teacher, phone = room.device(LAPTOP, workshop.teacher_link), room.learner(PHONE, "name", "xXx")
        records.send_lesson("loot")
        expect(phone).to_have_url(re.compile("loot$"))
        phone.locator(".bar a").first.tap()
        phone.locator(".map").first.wait_for()
        colours = phone.locator("a").evaluate_all(
            "all => all.map((a) => getComputedStyle(a).backgroundColor)"
        )
        assert colours.count(GOLD) == 1
        expect(phone.locator(".way-back a")).to_have_css("background-color", GOLD)
        phone.tap(".way-back a")
        expect(phone).to_have_url(re.compile("loot$"))

        phone.set_viewport_size({"width": 360, "height": 500})
        for exercise in ("outnumber", "one-hire"):
            records.send_exercise(exercise, to_vote=True)
            with languages.speaking("ru"):
                expect(phone.locator(".task h3").first).to_have_text(records.latest().title())
            expect(phone.locator(".task h3")).to_be_in_viewport(ratio=1)
            phone.evaluate("scrollTo(0, 9999)")
            expect(phone.locator(".task h3")).not_to_be_in_viewport()
        phone.tap('[data-act="answer:0"]')
        expect(teacher.locator(".voting")).to_contain_text("Voted: 1 of 1")
        expect(phone.locator(".prompt")).to_contain_text("Ваш голос")
        teacher_clicks("reveal")
        phone.locator(".prompt .notice").wait_for()

        teacher_clicks("tab:room", "learner:1")
        teacher.fill("[data-field=name]", "Вера")
        teacher.press("[data-field=name]", "Enter")
        expect(phone.locator(".bar bdi")).to_have_text("Вера")
        teacher_clicks("learner:1", "remove:1")
        expect(phone.locator(".door .warning")).to_contain_text("убрал вас")
        assert room.errors == []
