"""What is entered comes back, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.lab import click
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.workshop import App

# For each notebook: what is clicked, what is typed, and what must then be on the page.
ENTRIES = {
    "00-start": (["mode:full", "add"], {}, [".seat >> nth=2"]),
    "02-setup": (["players:3", "answer:0"], {}, [".refusal", "[data-act='players:3'][aria-pressed=true]"]),
    "05-capture": (["hint"], {}, [".notice.tip"]),
    "14-explore-a-gang": (["gang:patrol"], {}, ["[data-act='gang:patrol'][aria-pressed=true]"]),
    "17-drills-and-exam": (
        ["answer:0", "begin"],
        {},
        ["[data-act=onward]", ".task :text-matches('1 .+ 20')"],
    ),
    "18-at-a-real-table": (
        ["tick:open", "count:1.loot:5"],
        {"query": "wounded", "name-1": "Bob"},
        [".tick[aria-checked=true]", ".rule-search", ".totals .won:has-text('Bob')"],
    ),
    "20-card-workshop": (["add-effect"], {"name": "Half a na"}, [".preview :text('Half a na')"]),
    "21-your-own-exercises": (["put:merc", "set-goal", "add-want"], {}, ["[data-act^=take]", ".want"]),
    "scrap-10-explorers": (["target:enemy.bear"], {}, ["[data-act='target:enemy.bear'][aria-pressed=true]"]),
    "scrap-12-free-play": (["seats:5"], {}, ["[data-act='seats:5'][aria-pressed=true]"]),
}


@pytest.fixture
def app(tmp_path):
    with App(tmp_path) as app:
        yield app


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport={"width": 390, "height": 844})
    context.set_default_timeout(60_000)
    yield context
    context.close()


def visit(page, app, notebook):
    page.goto(app.link(f"{notebook}.ipynb"))
    expect(page.locator("#state")).to_have_attribute("data-state", "ready")
    return page


def press(page, *actions):
    for action in actions:
        click(page, page.locator(f"[data-act='{action}']").first)


@pytest.mark.parametrize("folder", ["ru/", pytest.param("", marks=pytest.mark.slow)])
def test_every_kind_of_screen_survives_a_killed_server_and_a_change_of_language(app, phone, folder):
    page = phone.new_page()
    for notebook, (clicks, typed, shown) in ENTRIES.items():
        press(visit(page, app, notebook), *clicks)
        for field, value in typed.items():
            page.fill(f"[data-field='{field}']", value)
        for selector in shown:
            expect(page.locator(selector).first).to_be_visible()
    app.kill()
    app.start()
    for notebook, (_, _, shown) in ENTRIES.items():
        visit(page, app, folder + notebook)
        for selector in shown:
            expect(page.locator(selector).first).to_be_visible()


def test_a_phone_shows_every_total_while_the_last_player_counts(app, phone):
    page = visit(phone.new_page(), app, "18-at-a-real-table")
    click(page, page.locator(".score-pad [data-act='players:4']"))
    press(page, "count:3.tricks:1")
    for total in page.locator(".totals b").all():
        expect(total).to_be_in_viewport(ratio=1)
    expect(page.locator(".verdict")).to_have_text("Winner: Player 4")


def test_an_open_map_shows_a_star_earned_in_another_tab(app, phone):
    stop = visit(phone.new_page(), app, "00-start").locator(".stop").first
    expect(stop).to_contain_text("★ 0/")
    press(visit(phone.new_page(), app, "01-aim"), *solving_clicks(EXERCISES["first-site"]))
    expect(stop).to_contain_text("★ 3/")
