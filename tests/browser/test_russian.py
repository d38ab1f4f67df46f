"""A learner whose system is Russian."""

import sys

import pytest
from playwright.sync_api import expect

from tests.support.lab import Lab, click, wait_for_panel
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.russian import latin_words


@pytest.fixture(autouse=True)
def russian_system(monkeypatch):
    for name in ("RAIDERS_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")


def arrive(browser, lab):
    page = browser.new_page()
    page.set_default_timeout(60_000)
    page.goto(f"{lab.address}/?token={lab.token}")
    return page


def test_the_app_teaches_in_russian_and_switches_to_english(browser, tmp_path):
    with Lab(tmp_path, command=(sys.executable, "-m", "raiders_widgets", "play")) as app:
        page = arrive(browser, app)
        page.get_by_role("link", name="Начать курс").first.click()
        panel = page.locator(".rt-picture").first
        expect(panel).to_contain_text("Захватите точку «Вода»")
        for action in solving_clicks(EXERCISES["first-site"]):
            click(page, panel.locator(f"button[data-act='{action}']").first)
        expect(panel).to_contain_text("★★★ Вы удерживаете точку, и она сразу принесла 1 хабар.")
        assert latin_words(page.locator("body").inner_text()) == []
        assert (page.title(), page.get_attribute("html", "lang")) == ("За что мы воюем?", "ru")

        page.get_by_role("link", name="English").first.click()
        expect(panel).to_contain_text("★★★ You hold the site, and it paid you 1 loot at once.")
        click(page, panel.get_by_role("button", name="Next ▶"))
        expect(panel).to_contain_text("Win a site for good")
        assert (tmp_path / "language.txt").read_text() == "en\n"
        page.close()


@pytest.mark.slow
def test_jupyterlab_opens_the_russian_start_page(browser, tmp_path):
    with Lab(tmp_path) as lab:
        page = arrive(browser, lab)
        expect(page.locator(".jp-MarkdownCell h1")).to_contain_text("Рейдеры Великих пустошей")
        expect(page.locator("#jp-MainMenu")).to_contain_text("Файл")
        page.locator("#jp-main-statusbar").get_by_text("(ipykernel) | Простаивает").wait_for()
        wait_for_panel(page)
        expect(page.locator("[data-act=start]")).to_contain_text("Раздать карты")
        assert latin_words(" ".join(page.locator(".rt").all_inner_texts())) == []
        page.close()
