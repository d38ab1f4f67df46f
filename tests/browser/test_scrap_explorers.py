from pathlib import Path

import pytest
from playwright.sync_api import expect

from raiders_core import packs
from tests.browser.test_combos import OVERLAPPING_LABELS
from tests.support.lab import click, wait_for_panel

POINT_ON_ARROW = """path => {
  const arrow = path.parentElement;
  arrow.scrollIntoView({ block: "center" });
  for (let at = 0; at < path.getTotalLength(); at += 4) {
    const { x, y } = path.getPointAtLength(at).matrixTransform(path.getScreenCTM());
    if ([-1, 1].every((near) => arrow.contains(document.elementFromPoint(x + near, y + near)))) return [x, y];
  }
}"""


@pytest.mark.slow
def test_play_a_line_and_check_the_odds(lab, browser):
    page = lab.open(browser, "scrap-10-explorers.ipynb")
    wait_for_panel(page)
    assert page.locator(".s-graph").evaluate(OVERLAPPING_LABELS) == 0
    click(page, page.locator("[data-act='focus:weapon.harpoon']"))
    page.mouse.click(*page.locator(".synergy.near[data-act] .line").evaluate(POINT_ON_ARROW))
    expect(page.locator(".task h3")).to_contain_text("Harpoon with Wetsuit")
    click(page, page.locator("[data-act=next]"))
    expect(page.locator(".table")).to_contain_text("synergy")
    click(page, page.locator("[data-act=close]"))

    for action in ("mode:location", "target:location.scrapyard"):
        click(page, page.locator(f"[data-act='{action}']"))
    expect(page.locator(".s-tile.death")).to_contain_text("exactly 1/6")
    click(page, page.locator("[data-act=check]"))
    expect(page.locator(".s-played.agrees")).to_have_count(4)
    click(page, page.locator("[data-act='me:hand:kit.field']"))
    expect(page.locator(".s-face").first).to_contain_text("the kit saves you")


@pytest.mark.slow
def test_a_pack_is_uploaded_and_downloaded(lab, browser, tmp_path):
    page = lab.open(browser, "scrap-11-your-own-cards.ipynb")
    wait_for_panel(page)
    with page.expect_file_chooser() as chooser:
        page.locator(".btn.upload").click()
    chooser.value.set_files(Path(__file__).parents[1] / "samples" / "scrap-pack-1.xlsx")
    expect(page.locator(".s-mine .s-card")).to_have_count(5)
    with page.expect_download() as download:
        page.get_by_role("link", name="XLSX").click()
    download.value.save_as(tmp_path / "pack.xlsx")
    assert packs.load(tmp_path / "pack.xlsx")["enemy.сторож"].origin == "custom"
