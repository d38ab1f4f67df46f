"""The table fits the screen, measured by its boxes."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import raiders_widgets as panels
from raiders_core import bots, scrap, wasteland
from raiders_core.tutor.exercises import exercise_groups
from raiders_widgets.screens.drawing import stylesheet
from tests.support import lab as browsing
from tests.support.contexts import plain_screens
from tests.support.pages import html
from tests.support.stage import Stage
from tests.support.wasteland import TOKENS
from tests.support.workshop import App

LAPTOP = {"width": 1366, "height": 768}
LEFT_BY_LAB = {"width": 934, "height": 647}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NEW_GAMES = {
    "raiders": lambda: wasteland.new_game(["hyenas", "patrol", "valkyries", "gentlemen"], seed=1),
    "scrap": lambda: scrap.new_game(4, seed=1),
    "clans": lambda: scrap.new_game(4, seed=1, clans=True),
}
PLACES = ".mat, .site, .market, .s-mat, .s-clan, .s-middle, .hand, .prompt, .final"
MISFITS = """([looks, parts]) => looks.flatMap((look, at) => {
  document.body.innerHTML = look;
  const sticksOut = (part, { top, left, bottom, right }, slack) => {
    const box = part.getBoundingClientRect();
    return Math.max(top - box.top, left - box.left, box.bottom - bottom, box.right - right) > slack;
  };
  const screen = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  // A chosen card is lifted, and a wounded one is turned.
  const outOfPlace = (card) => sticksOut(card, card.closest(".mat, .site").getBoundingClientRect(), 9);
  const plateOf = (part) => part.closest(".plate").getBoundingClientRect();
  const pillOf = (part) => part.closest(".pill").getBoundingClientRect();
  return [
    ...all(parts).filter((part) => sticksOut(part, screen, 1)),
    ...all(".mini").filter((card) => outOfPlace(card) || card.offsetWidth < 24),
    ...all(".plate .points").filter((points) => sticksOut(points, plateOf(points), 1)),
    ...all(".s-extras .pill .s-figure").filter((part) => sticksOut(part, pillOf(part), 1)),
    ...all("body").filter((body) => body.scrollWidth > innerWidth),
  ].map((part) => `${at}: ${part.className} ${part.offsetWidth}x${part.offsetHeight}`);
})"""
CUT_SHORT = """([looks, slack]) => looks.flatMap((look) => {
  document.body.innerHTML = look;
  return [...document.querySelectorAll(".hand > .card .text")]
    .filter((text) => text.scrollHeight > text.clientHeight + slack)
    .map((text) => text.textContent);
})"""
BROKEN_WORDS = """(looks) => looks.flatMap((look) => {
  document.body.innerHTML = look;
  return [...document.querySelectorAll(".s-hand > .tall > :is(.s-name, .s-sort)")].flatMap(({ firstChild }) =>
    [...firstChild.data.matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(firstChild, index);
      range.setEnd(firstChild, index + word.length);
      return range.getClientRects().length > 1;
    }).map(([word]) => word));
})"""
HEIGHTS = """(looks) => looks.map((look) => {
  document.body.innerHTML = look;
  return document.querySelector(".table").offsetHeight;
})"""


@pytest.fixture(scope="module", params=NEW_GAMES)
def looks(request, tmp_path_factory):
    """The first player's table all through a game, in each language by turns."""
    game, bot, moments = NEW_GAMES[request.param](), bots.get("steady"), []
    while not game.is_over:
        if game.to_move == 0:
            moments.append(game.copy())
        game.play(bot.choose(game.view(game.to_move)))
    looks = []
    for at, moment in enumerate([*moments[:: len(moments) // 14], game]):
        with plain_screens(tmp_path_factory.mktemp("home"), language=("en", "ru")[at % 2]):
            looks.append(html(panels.table(moment)))
    return looks


def blank_page(browser, **options):
    page = browser.new_page(**options)
    style = f"<style>body {{ margin: 0 }} {stylesheet()}</style>"
    page.set_content(f'<!doctype html><meta name="viewport" content="width=device-width">{style}')
    return page


def test_a_game_of_four_is_all_in_view_at_one_height_from_start_to_end(browser, looks):
    with blank_page(browser, viewport=LEFT_BY_LAB) as page:
        assert page.evaluate(MISFITS, [looks, f"{PLACES}, .answers .btn"]) == []
        assert len(set(page.evaluate(HEIGHTS, looks))) == 1


def test_on_a_phone_the_prompt_and_the_hand_are_in_reach_and_rivals_fold(browser, looks):
    with blank_page(browser, **PHONE) as page:
        assert page.evaluate(MISFITS, [looks[:-1], ".hand, .prompt, .answers .btn"]) == []
        page.evaluate(HEIGHTS, looks[:1])
        rival = page.locator(":is(.mat, .s-mat).rival").first
        assert rival.bounding_box()["height"] < 44
        rival.locator("summary").tap()
        expect(rival.locator(".folded").first).to_be_visible()


def test_every_exercise_opens_whole_in_lab(browser, tmp_path):
    looks = {}
    for language in ("en", "ru"):
        with plain_screens(tmp_path / language, language=language):
            for name, group in exercise_groups().items():
                screen = panels.exercises(name)
                for at, exercise in enumerate(group):
                    screen.click(f"exercise:{at}")
                    looks[language, exercise.id] = html(screen)
    with blank_page(browser, viewport=LEFT_BY_LAB) as page:
        misfits = page.evaluate(MISFITS, [list(looks.values()), ".table, .answers .btn"])
    assert [(list(looks)[int(each.partition(":")[0])], each) for each in misfits] == []


@pytest.mark.parametrize("device", [{"viewport": LEFT_BY_LAB}, PHONE], ids=["lab", "phone"])
def test_the_veteran_cards_words_fit_a_hand(browser, tmp_path, device):
    game, looks = wasteland.new_game(["patrol", "hyenas"], seed=1, pack=wasteland.veteran_pack()), []
    position, cards = game.position(), game.view(0).cards
    henchmen = [card.id for card in cards.values() if card.kind != "trick" and card.id not in TOKENS]
    tricks = [card.id for card in cards.values() if card.kind == "trick"]
    for language in ("en", "ru"):
        with plain_screens(tmp_path / language, language=language):
            for at, trick in enumerate(tricks):
                position["players"][0] |= {"hand": (henchmen * 4)[4 * at : 4 * at + 4], "tricks": [trick]}
                looks.append(html(panels.table(wasteland.from_position(position))))
    with blank_page(browser, **device) as page:
        # A phone may cut the last line of the very longest: holding the card shows it.
        assert page.evaluate(CUT_SHORT, [looks, 16 if device is PHONE else 2]) == []


@pytest.mark.parametrize("width", [360, 390])
def test_no_word_of_a_scrap_cards_name_breaks_in_a_phones_hand(browser, tmp_path, width):
    position, looks = scrap.new_game(2, seed=1).position(), []
    gear = sorted({*position["gear"], *[card for player in position["players"] for card in player["hand"]]})
    for language in ("en", "ru"):
        with plain_screens(tmp_path / language, language=language):
            for at in range(0, len(gear), 5):
                position["players"][0]["hand"] = (gear * 2)[at : at + 5]
                looks.append(html(panels.table(scrap.from_position(position))))
    with blank_page(browser, **PHONE | {"viewport": {"width": width, "height": 740}}) as page:
        assert set(page.evaluate(BROKEN_WORDS, looks)) == set()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_on_a_phone_scraps_tags_stay_apart_and_a_custom_card_shows_its_value(browser, language):
    position = scrap.new_game(2, seed=1).position()
    position["cards"]["weapon.mine"] = {"name": "Mine", "kind": "weapon", "value": 100, "damage": 5}
    hand = ["weapon.mine", "weapon.scattergun", "weapon.harpoon", "weapon.carbine", "armour.signs"]
    position["players"][0] |= {"weapon": "weapon.chaingun", "armour": "armour.boiler", "hand": hand}
    narrow = PHONE | {"viewport": {"width": 360, "height": 740}}
    with plain_screens(language=language), blank_page(browser, **narrow) as page:
        page.evaluate(HEIGHTS, [html(panels.table(scrap.from_position(position)))])
        tags = [tag.bounding_box() for tag in page.locator(".s-hand .s-do").all()]
        assert len(tags) == 5
        assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(tags))
        foot = page.locator(".s-hand [data-card='weapon.mine'] .s-foot")
        assert foot.evaluate("foot => foot.scrollWidth - foot.clientWidth") == 0


def test_many_lasting_changes_stay_on_their_base_and_can_be_read(browser):
    card = {
        "name": "Вербовщица с большой дороги",
        "trigger": "entry",
        "ability": "whenever hire today: draw 1",
    }
    position = NEW_GAMES["raiders"]().position()
    position["cards"] |= {f"merc.{name}": card for name in "abc"}
    position["players"][1]["lasting"] = [{"card": f"merc.{name}", "owner": "patrol"} for name in "aabc"]
    with plain_screens(language="ru"), blank_page(browser, viewport=LAPTOP) as page:
        page.evaluate(HEIGHTS, [html(panels.table(wasteland.from_position(position)))])
        tags = page.locator(".tag")
        assert [each.endswith("(×2)") for each in tags.all_inner_texts()] == [True, False, False]
        tags.last.hover()
        mat, last = page.locator(".mat.g-patrol").bounding_box(), tags.last.bounding_box()
        assert mat["y"] <= last["y"] <= mat["y"] + mat["height"] - last["height"]
        expect(page.locator(".tags > .peek").last).to_be_in_viewport(ratio=0.99)


def test_a_clan_battle_leaves_its_stage_the_height_of_a_fight(browser):
    with plain_screens(), blank_page(browser, viewport=LEFT_BY_LAB) as page:
        page.evaluate(HEIGHTS, [html(panels.table(NEW_GAMES["clans"]()))])
        assert page.locator(".s-stage").bounding_box()["height"] >= 190


def test_on_a_phone_a_sign_leads_to_what_the_prompt_covers(browser):
    with plain_screens(), blank_page(browser, reduced_motion="reduce", **PHONE) as page:
        page.set_viewport_size({"width": 390, "height": 640})
        Stage(page, panels.table(NEW_GAMES["raiders"]()))
        page.locator(".more-below b").tap()
        expect(page.locator(".more-below b")).to_be_hidden()
        market, prompt = (page.locator(part).bounding_box() for part in (".market", ".prompt"))
        assert 0 < market["y"] < market["y"] + market["height"] <= prompt["y"]


def all_in_view(page):
    for part in page.locator(".table").locator(PLACES).all():
        expect(part).to_be_in_viewport(ratio=0.99)


def start_a_game_of_four(page):
    for action in ("mode:full", "add", "add", "start"):
        browsing.click(page, page.locator(f".lobby [data-act='{action}']"))
    all_in_view(page)


def click_in_place(page, table):
    """With the bare mouse: Playwright's own click scrolls the page when a flying card is in its way."""
    table.dispatch_event("click")
    picture = page.locator(".rt-picture").filter(has=table)
    drawn, box = picture.get_attribute("data-drawn"), browsing.next_click(table).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(picture).not_to_have_attribute("data-drawn", drawn)


def test_in_lab_a_new_game_comes_into_view_and_stays_put(browser, lab):
    with lab.open(browser, "16-free-play.ipynb", **LAPTOP) as page:
        start_a_game_of_four(page)
        table = page.locator(".table")
        expect(page.locator(".rt-view").first).to_be_in_viewport(ratio=0.99)
        click_in_place(page, table)
        place = table.bounding_box()
        assert place["width"] >= LEFT_BY_LAB["width"]
        for _ in range(8):
            click_in_place(page, table)
            assert table.bounding_box() == place


def test_in_the_app_what_a_click_opens_comes_into_view_and_exports_are_downloads(browser, tmp_path):
    with App(tmp_path) as app, browser.new_page(viewport=LAPTOP) as page:
        page.set_default_timeout(60_000)
        page.goto(app.link("16-free-play.ipynb"))
        start_a_game_of_four(page)
        while not page.locator("[data-act=advice]").count():
            browsing.click(page, browsing.next_click(page.locator(".table")))
        browsing.click(page, page.locator("[data-act=advice]"))
        # It is worked out at a low priority, so a busy machine keeps it waiting.
        page.locator(".advice").wait_for(timeout=120_000)
        expect(page.locator(".advice h3")).to_be_in_viewport()

        page.goto(app.link("14-explore-a-gang.ipynb"))
        browsing.click(page, page.locator("[data-act='question:graph']").first)
        with page.expect_download() as download:
            page.locator("[data-act=svg]").first.click()
        assert download.value.path().read_text(encoding="utf-8").startswith("<svg")
        expect(page.locator(".explorer .notice")).to_be_in_viewport(ratio=0.99)
        browsing.click(page, page.locator(".passes.triggers[data-act]").first)
        expect(page.locator("[data-act=next]")).to_be_in_viewport(ratio=0.99)

        page.goto(app.link("20-card-workshop.ipynb"))
        browsing.click(page, page.locator("[data-act=try]"))
        all_in_view(page)
