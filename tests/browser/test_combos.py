import base64
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from raiders_core import packs, wasteland
from raiders_core.text import languages
from raiders_widgets import combo_sheet
from tests.support import pages
from tests.support.lab import click, wait_for_panel

OVERLAPPING_LABELS = """svg => {
  const boxes = [...svg.querySelectorAll(".passes rect, .node > rect, .legend text")]
    .map((each) => each.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.filter((a, at) => boxes.slice(at + 1).some((b) => meet(a, b))).length;
}"""


def test_a_combo_fits_the_window_and_an_arrow_plays_by_itself(lab, browser):
    page = lab.open(browser, "14-explore-a-gang.ipynb")
    wait_for_panel(page)
    explorer = page.locator(".explorer").first
    click(page, explorer.locator(".combo .heading").first)
    expect(explorer.locator("[data-act=pause]")).to_be_visible()
    expect(explorer.locator(".stage")).to_be_in_viewport(ratio=0.99)
    expect(explorer.locator(".strip")).to_be_in_viewport(ratio=0.99)

    explorer.locator("[data-act='question:graph']").click()
    assert explorer.locator(".map-of-cards .rt-graph").evaluate(OVERLAPPING_LABELS) == 0
    click(page, explorer.locator("[data-act='pack:practice']"))
    click(page, explorer.locator("[data-act='focus:merc.dodger']"))
    expect(explorer.locator(".details .card")).to_contain_text("Deploy a fighter from your hand.")
    click(page, explorer.locator(".passes.triggers[data-act^='edge:merc.dodger']").first)
    expect(explorer.locator(".arrow.lit")).to_have_count(1)
    explorer.locator("[data-act=take-over]").click()
    expect(page.locator(".prompt [data-act=undo]")).to_be_visible()


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_each_gangs_sheet_prints_on_one_page(browser, language):
    languages.use(language)
    with browser.new_page() as tab:
        for gang in wasteland.GANGS:
            link = pages.page(combo_sheet(gang, wasteland.veteran_pack())).select_one("a")["href"]
            tab.set_content(base64.b64decode(link.partition(",")[2]).decode())
            # Letter is the shorter paper.
            assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format="Letter"))) == 1, gang


def test_a_pack_is_uploaded_and_downloaded(lab, browser, tmp_path):
    page = lab.open(browser, "20-card-workshop.ipynb")
    wait_for_panel(page)
    for attempt in range(2):
        # In a notebook, these keys would delete the cell, add others and change their type.
        page.get_by_label("Name", exact=True).first.clear()
        page.keyboard.type(f"Odd lamb {attempt}")
        page.locator("[data-field=effect]").press_sequentially("dd")
        expect(page.locator(".preview .title")).to_have_text(f"Odd lamb {attempt}")
        with page.expect_file_chooser() as chooser:
            page.locator(".btn.upload").click()
        chooser.value.set_files(Path(__file__).parents[1] / "samples" / "pack-1.xlsx")
        expect(page.locator(".own-cards .success")).to_contain_text("with 3 cards")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    download.value.save_as(tmp_path / "pack.csv")
    assert packs.load(tmp_path / "pack.csv")["merc.grabber"].name == "Хапуга"

    page.locator("[data-act=try]").click()
    page.locator(".hand .card", has_text="Odd lamb").click()
    expect(page.locator(".story")).to_contain_text("deploy Odd lamb 1")
