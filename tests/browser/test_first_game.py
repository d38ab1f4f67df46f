import json

from playwright.sync_api import expect

from raiders_core import games
from tests.support.lab import click, click_until, play_to_the_end, the_table, wait_for_panel


def test_a_first_game_by_clicks_with_a_killed_kernel_on_the_way(lab, browser):
    page = lab.open(browser)
    wait_for_panel(page)
    table = the_table(page)
    click(page, table.locator("[data-act=start]"))

    click(page, table.locator(".hand .card").first)
    expect(table.locator(".refusal")).to_contain_text("You deploy in phase 2, and this is still phase 1.")
    table.locator(".market .card").first.focus()
    page.keyboard.press("Enter")
    expect(table.locator("[aria-current]")).to_contain_text("Deploy")
    expect(table.locator(".hand .card:focus")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(table.locator("[aria-current]")).to_contain_text("Hire")

    click_until(page, table, ".offer, .final")
    mats = table.locator(".mat").all_inner_texts()
    (kernel,) = json.loads(lab.api("kernels"))
    lab.api(f"kernels/{kernel['id']}", method="DELETE")
    page.reload()
    wait_for_panel(page)
    table.wait_for()
    assert table.locator(".mat").all_inner_texts() == mats

    totals = play_to_the_end(page, table)
    (save,) = (lab.home / "saves").glob("*.json")
    game = games.load(save)
    assert game.is_over
    assert totals == sorted(game.scores().values(), reverse=True)

    page.get_by_role("link", name="Start the course").click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("01-aim.ipynb")
