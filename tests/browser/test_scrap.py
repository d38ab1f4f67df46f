import json

from playwright.sync_api import expect

from raiders_core import games
from tests.support.lab import click, click_until, play_to_the_end, run_by_hand, the_table, write_notebook

# What an eager newcomer clicks: a target, a lit card in the hand, or else the way on.
NEWCOMER = ((".offer.main", 0), (".s-hand .can:not(.held)", 0), (".prompt .btn.can", -1))


def test_a_whole_game_by_clicks_with_a_killed_kernel_on_the_way(lab, browser):
    write_notebook(lab, "scrap.ipynb", "from raiders_widgets import table\ntable('scrap', seed=5)")
    page = lab.open(browser, "scrap.ipynb")
    run_by_hand(page)
    table = the_table(page)
    for action in ("seats:4", "start"):
        click(page, table.locator(f"[data-act='{action}']"))
    unlit = ".s-hand .s-card:not(.can)"
    click_until(page, table, f".table:has(.s-back.can) {unlit}", NEWCOMER)

    click(page, table.locator(unlit).first)
    expect(table.locator(".refusal .standing")).to_be_visible()
    discards = table.locator("[data-act='pile:encounter']")
    before = discards.inner_text()
    table.locator(".s-back.can").focus()
    page.keyboard.press("Enter")
    expect(table.locator(".can:focus")).to_have_count(1)
    expect(table.locator(".refusal")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(discards).to_have_text(before)

    click_until(page, table, ".s-sum", NEWCOMER)
    stats = table.locator(".s-stats").all_inner_texts()
    (kernel,) = json.loads(lab.api("kernels"))
    lab.api(f"kernels/{kernel['id']}", method="DELETE")
    page.reload()
    run_by_hand(page)
    expect(table.locator(".s-sum").first).to_be_visible()
    assert table.locator(".s-stats").all_inner_texts() == stats

    totals = play_to_the_end(page, table, NEWCOMER)
    (save,) = (lab.home / "scrap" / "saves").glob("*.json")
    game = games.load(save)
    assert game.view(None).over == "deck"
    assert totals == sorted(game.scores().values(), reverse=True)
