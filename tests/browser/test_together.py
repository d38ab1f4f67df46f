"""A game between two browsers, one of which drops off and returns."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.lab import click
from tests.support.workshop import Workshop

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "locale": "ru-RU"}
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "locale": "en-GB"}
# One round trip to the page for each click, since a whole game has over a hundred.
NEXT_CLICK = """(luck) => {
  const sites = [...document.querySelectorAll(".site-card.can")];
  const lit = sites.length ? sites : [...document.querySelectorAll(".can[data-act]")];
  const picture = document.querySelector(".rt-picture"), before = picture.dataset.drawn;
  if (!lit.length) return false;
  lit[Math.floor(luck * lit.length)].click();
  return new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The click was not answered.")), 60000);
    const look = () => (picture.dataset.drawn === before ? setTimeout(look, 5) : done(true));
    look();
  });
}"""


@pytest.fixture
def device(browser):
    contexts, errors = [], []

    def device(kind, link, field, text):
        contexts.append(browser.new_context(**kind, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(link)
        page.fill(f"#{field}", text)
        page.press(f"#{field}", "Enter")
        page.locator("#state[data-state=ready]").wait_for(state="attached")
        return page

    yield device
    for context in contexts:
        context.close()
    assert not errors


def play_turn(page, dice):
    """Until it is another's decision."""
    page.locator(".t-badge.own.deciding, .final").first.wait_for()
    while page.evaluate(NEXT_CLICK, dice.random()):
        pass


def hand(page):
    return page.locator(".hand [data-card]").evaluate_all("cards => cards.map((card) => card.dataset.card)")


@pytest.mark.long
def test_a_game_goes_on_through_a_lost_phone_and_a_killed_server(device, tmp_path):
    dice = random.Random(1)
    with Workshop(tmp_path).seeded() as workshop:
        lobby = workshop.join_link.replace("/?", "/tables?")
        ann, boris = device(LAPTOP, lobby, "name", "Ann"), device(PHONE, lobby, "name", "Борис")
        click(ann, ann.get_by_role("button", name="Open a table"))
        boris.get_by_role("button", name="Сесть").tap()
        expect(ann).to_have_title("▶ Your decision · Table 1")
        play_turn(ann, dice)
        expect(boris).to_have_title("▶ Вам решать · Стол 1")
        play_turn(boris, dice)

        code = boris.locator(".code").inner_text()
        boris.context.close()
        play_turn(ann, dice)
        expect(ann.locator(".timer")).to_contain_text("Борис is away")
        assert ann.locator(".timer b").get_attribute("data-left").startswith("0:")
        click(ann, ann.get_by_role("button", name="Let a bot play"))
        expect(ann.locator(".t-badges")).to_contain_text("a bot stands in")

        boris = device(PHONE, workshop.join_link, "code", code)
        expect(boris.locator(".prompt")).to_contain_text("за вас играл бот")
        expect(ann.locator(".t-badges")).not_to_contain_text("a bot stands in")
        hands, story = (hand(ann), hand(boris)), ann.locator(".story").text_content()
        assert not workshop.kill()
        expect(ann.locator("#state")).to_have_attribute("data-state", "connecting")
        workshop.start()
        for page in (ann, boris):
            expect(page.locator("#state")).to_have_attribute("data-state", "ready")
        assert (hand(ann), hand(boris)) == hands and all(hands)
        assert ann.locator(".story").text_content() == story

        while not ann.locator(".final").count():
            for page in (ann, boris):
                page.evaluate(NEXT_CLICK, dice.random())
        with workshop.records() as records:
            scores = sorted((seat.score for seat in records.tables.get(1).seats), reverse=True)
        for page in (ann, boris):
            expect(page.locator(".final td.points")).to_have_text(list(map(str, scores)))
        assert boris.evaluate("document.documentElement.scrollWidth") == 360

        click(ann, ann.get_by_role("button", name="Ask for a rematch"))
        boris.get_by_role("button", name="Принять реванш").tap()
        expect(boris).to_have_title("▶ Вам решать · Стол 2")
