"""Motion in a real browser. Its clock is stopped, so that a playback waits at whatever beat a test needs."""

from itertools import groupby

import pytest
from playwright.sync_api import expect

import raiders_widgets as panels
from raiders_core import bots, scrap, wasteland
from raiders_core.tutor.exercises import exercise_groups
from raiders_widgets.screens.course.exercises import Exercises
from tests.support.contexts import plain_context, plain_screens
from tests.support.lab import click, run_by_hand, write_notebook
from tests.support.stage import Stage

PASS_TIME = (
    "document.getAnimations().forEach((each) => each.effect.getTiming().iterations > 1 || each.finish())"
)
IS_AT_REST = """(html) => {
  const picture = document.querySelector(".rt-picture");
  const fresh = Object.assign(picture.cloneNode(), { innerHTML: html });
  const isMoving = document.querySelector(".ghost, .scene") || document.getAnimations().length;
  return picture.isEqualNode(fresh) && !isMoving;
}"""
# Each line's two ends, as the cards that they touch.
LINES = """[...document.querySelectorAll(".chain-line")].map((line) => {
  const corner = line.ownerSVGElement.getBoundingClientRect();
  return [0, line.getTotalLength()].map((along) => {
    const { x, y } = line.getPointAtLength(along);
    const cardAt = (by) => document.elementFromPoint(corner.x + x, corner.y + y + by).closest("[data-card]");
    return (cardAt(4) ?? cardAt(-4)).dataset.card;
  });
})"""
GAMES = {
    "wasteland": lambda: wasteland.new_game(["patrol", "hyenas", "gentlemen"], seed=3),
    "scrap": lambda: scrap.new_game(4, seed=2),
}
TWO_SITES = {
    "phase": "capture",
    "sites": [
        {"resource": "iron", "loot": 1, "holder": "patrol", "squad": ["fighter"]},
        {"resource": "fuel", "loot": 9},
    ],
    "players": [{"gang": "patrol", "base": ["fighter"], "deck": ["fighter"] * 4}, {"gang": "hyenas"}],
}


@pytest.fixture
def stage(browser):
    stages = []

    def staged(make, **options):
        tab = browser.new_page(viewport={"width": 1366, "height": 768}, **options)
        tab.route("**/*", lambda route: route.fulfill(content_type="text/html", body="<!doctype html>"))
        tab.clock.install(time=0)
        tab.goto("http://localhost/")
        tab.clock.pause_at(3600)
        with plain_screens():
            stages.append(Stage(tab, make()))
        return stages[-1]

    yield staged
    for each in stages:
        each.tab.close()
        assert each.errors == []


def is_playing(stage):
    return stage.tab.locator("[data-playing]").count() == 1


def is_at_rest(stage):
    return stage.tab.evaluate(IS_AT_REST, stage.screen.look().html)


def beats(stage):
    """Yields as each one has settled."""
    while is_playing(stage):
        stage.tab.evaluate(PASS_TIME)
        yield
        stage.tab.clock.run_for(300)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def steady_move(stage):
    return f"move:{bots.get('steady').choose(stage.screen.game.view(0))}"


@pytest.mark.parametrize("game", GAMES)
def test_bots_play_out_step_by_step_and_leave_the_table_as_it_was_sent(stage, game):
    stage, told = stage(lambda: panels.table(GAMES[game]())), set()
    while len(told) < 8:
        stage.do(steady_move(stage))
        for _ in beats(stage):
            told |= set(
                stage.tab.eval_on_selector_all("[data-told]", "all => all.map(each => each.dataset.told)")
            )
        stage.tab.clock.run_for(1000)
        assert is_at_rest(stage)
    story = stage.tab.text_content(".story .scroll")
    assert all(line in story for line in told)


def test_a_click_during_playback_is_for_what_was_seen_under_it(stage):
    stage = stage(lambda: panels.table(wasteland.from_position(TWO_SITES), ["human", "steady"]))
    tab = stage.tab
    iron, fuel = (middle(each) for each in tab.locator(".site-card").all())
    for spot, meant in ((iron, []), (fuel, ["site:0"])):
        stage.do("move:pass")
        # The iron is won, and the fuel is about to move up into its place.
        assert tab.locator(".rt-picture .site").count() == tab.locator(".ghost .site").count() == 1
        assert tab.locator(".own .points [data-count]").get_attribute("data-was") == "0"
        tab.mouse.click(*spot)
        assert stage.sent() == meant and is_at_rest(stage)
        stage.do("undo")
        tab.clock.run_for(1000)
    stage.do("move:pass")
    tab.mouse.click(*middle(tab.locator("[data-act='move:pass']")))
    assert stage.sent() == ["move:pass"] and is_at_rest(stage)
    stage.do("undo", "move:pass")
    tab.locator(".hand [data-unseen]").first.press("Enter")
    assert stage.sent() == [] and is_at_rest(stage)


def test_an_attacker_looks_healthy_though_its_twin_is_about_to_be_wounded(stage):
    position = {
        "phase": "capture",
        "sites": [{"resource": "fuel", "loot": 9, "holder": "hyenas", "squad": ["fighter", "merc"]}],
        "players": [{"gang": "patrol", "base": ["fighter", "merc", "merc"]}, {"gang": "hyenas"}],
    }
    stage = stage(lambda: panels.table(wasteland.from_position(position), ["human", "steady"]))
    stage.do("everyone")
    stage.tab.clock.run_for(1000)
    # Flights keep real time, and on a busy machine would land before they are counted.
    stage.tab.context.new_cdp_session(stage.tab).send("Animation.setPlaybackRate", {"playbackRate": 0})
    stage.do("site:0")
    assert stage.tab.locator(".flying .card").count() == 3
    wounded = [stage.tab.locator(".flying .wounded").count()]
    stage.tab.clock.run_for(400)
    wounded.append(stage.tab.locator(".flying .wounded").count())
    assert wounded == [0, 2]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_chain_is_drawn_from_card_to_card_and_counted(stage, motion):
    stage = stage(lambda: panels.table(GAMES["wasteland"]()), reduced_motion=motion)
    while stage.tab.locator(".chain-line").count() < 2:
        stage.do(steady_move(stage))
        assert motion != "reduce" or is_at_rest(stage)
        stage.tab.clock.run_for(5000)
    assert stage.tab.evaluate(LINES) == [
        ["patrol Convoy Guard", "patrol Inspector"],
        ["patrol Inspector", "mercenary Foreman"],
    ]
    assert stage.tab.inner_text(".chain-length") == "Chain ×3"


def seen(stage, selector):
    """What each of these reads as, to the eye."""
    return stage.tab.eval_on_selector_all(
        selector, "all => all.map(each => each.dataset.was ?? each.innerText)"
    )


def course_of(stage, read):
    """The readings from the start of a playback to its end, without repeats."""
    readings = [read(), *(read() for _ in beats(stage)), read()]
    return [each for each, _ in groupby(readings)]


def test_a_plate_counts_along_with_the_playback(stage):
    rival = {"gang": "hyenas", "hand": ["fighter"] * 2, "base": ["fighter"], "deck": ["fighter"] * 5}
    position = TWO_SITES | {"players": [TWO_SITES["players"][0], rival]}
    stage = stage(lambda: panels.table(wasteland.from_position(position), ["human", "steady"]))
    stage.do("move:pass")
    counts = course_of(stage, lambda: seen(stage, "[data-count='hand:1'], [data-count='deck:1']"))
    # A reading may fall while the drawn cards have left the deck, and not yet reached the hand.
    assert [each for each in counts if each != ["1", "2"]] == [["2", "5"], ["1", "5"], ["4", "2"]]


def test_a_stack_counts_the_copies_that_have_reached_it(stage):
    position = TWO_SITES | {"phase": "deploy"}
    position["players"] = [
        {"gang": "patrol", "hand": ["fighter"], "base": ["fighter"] * 2},
        {"gang": "hyenas"},
    ]
    stage = stage(lambda: panels.table(wasteland.from_position(position), ["human", "steady"]))
    stage.do("move:deploy fighter")
    assert course_of(stage, lambda: seen(stage, ".own .copies:visible")) == [["×2"], ["×3"]]


def test_a_goal_is_ticked_only_once_the_playback_has_reached_it(stage):
    exercise = next(
        each
        for group in exercise_groups().values()
        for each in group
        if len(each.solution) == 1 and each.wants and not each.wants[0].is_met(each.start())
    )
    stage = stage(lambda: Exercises(plain_context(), [exercise]))
    stage.do(f"move:{exercise.solution[0]}")
    assert course_of(stage, lambda: stage.tab.inner_text(".wants")[0]) == ["☐", "☑"]


def test_the_tree_of_a_chain_grows_with_it(stage):
    stage = stage(lambda: panels.table(GAMES["wasteland"]()))
    while not stage.tab.locator(".tree .g-hyenas, .tree .g-gentlemen").count():
        stage.do(steady_move(stage))
    told = stage.tab.locator(".tree li:not([data-untold], [data-untold] *)")
    sizes = course_of(stage, told.count)
    assert sizes[:2] == [0, 2] and sizes[-1] == stage.tab.locator(".tree li").count()


def test_the_last_hand_leaves_a_shared_screen_at_once(stage):
    position = TWO_SITES | {"players": [{"gang": "patrol", "hand": ["patrol.inspector"]}, {"gang": "hyenas"}]}
    stage = stage(lambda: panels.table(wasteland.from_position(position), ["human", "human"]))
    stage.do("unveil")
    assert "Inspector" in stage.tab.inner_html("body")
    stage.do("move:pass")
    shown = ["Inspector" in stage.tab.inner_html("body") for _ in beats(stage)]
    assert shown and not any(shown)


def test_the_speed_is_remembered_and_arrows_step_the_timeline(stage):
    stage = stage(lambda: panels.table(wasteland.from_position(TWO_SITES), ["human", "steady"]))
    stage.tab.select_option("[data-speed]", "off")
    stage.tab.reload()
    stage.mount()
    assert stage.tab.input_value("[data-speed]") == "off"
    stage.do("move:pass")
    assert is_at_rest(stage)
    for key in ("ArrowLeft", "Home", "ArrowRight", "End"):
        stage.tab.press("[data-act=undo]", key)
    assert stage.sent() == [f"timeline:{way}" for way in ("back", "start", "forward", "end")]


def test_in_lab_a_second_view_and_a_reloaded_page_get_the_whole_picture(lab, browser):
    cell = "from raiders_widgets import table\nshown = table(seed=1)\ndisplay(shown)"
    write_notebook(lab, "views.ipynb", cell, "shown")
    with lab.open(browser, "views.ipynb", height=1800) as page:
        run_by_hand(page)
        pictures = page.locator(".rt-picture")
        for action in ("start", "move:pass"):
            click(page, pictures.locator(f"[data-act='{action}']"))
        page.locator(".jp-CodeCell .jp-InputPrompt").last.click()
        page.keyboard.press("Control+Enter")
        expect(pictures.locator("[aria-current]")).to_have_text(["2 Deploy"] * 2)
        click(page, pictures.last.locator("[data-act=undo]"))
        expect(pictures.locator("[aria-current]")).to_have_text(["1 Hire"] * 2)
        with page.expect_response(lambda reply: reply.request.method == "PUT" and "views.ipynb" in reply.url):
            page.keyboard.press("Control+s")
        click(page, pictures.first.locator("[data-act='move:pass']"))
        page.reload()
        expect(pictures.locator("[aria-current]")).to_have_text(["2 Deploy"] * 2)
        click(page, pictures.first.locator("[data-act=undo]"))
        expect(pictures.locator("[aria-current]")).to_have_text(["1 Hire"] * 2)
