from functools import partial

import pytest
from bs4 import BeautifulSoup

from raiders_core import bots, wasteland
from raiders_core.tutor import coach
from raiders_core.tutor.coach.chances import chances_through
from raiders_core.tutor.coach.record import read
from raiders_widgets import simulator, table
from raiders_widgets.screens.coaching.review import review_html
from tests.support.contexts import plain_screens
from tests.support.pages import actions, click, page, text, wait
from tests.support.wasteland import play_out, played, position, site


@pytest.fixture
def against_strong(monkeypatch):
    """A table whose strong bot thinks until the test waits for it."""
    get = bots.get
    monkeypatch.setattr(bots, "get", lambda name, **budget: get("steady"))
    with plain_screens():
        yield table(played(START), ["human", "search"])


START = position({"base": ["fighter"], "deck": ["merc"]}, {"hand": ["fighter", "merc"]}, phase="capture")


def test_the_table_takes_clicks_while_a_bot_thinks_and_then_plays_its_move(against_strong):
    panel = click(against_strong, "move:pass", "phase:4")
    assert "Hyenas are thinking" in text(panel, ".prompt") and "One loot from each site" in text(
        panel, ".notice"
    )
    wait(panel)
    assert panel.game.to_move == 0 and "The Hyenas deploy" in text(panel, ".story")
    assert table().game.position() == panel.game.position()


def test_a_move_that_an_undo_has_outdated_is_dropped(against_strong):
    panel = click(against_strong, "move:pass", "undo")
    wait(panel)
    assert panel.game.decisions == () and not text(panel, ".warning")


def test_after_an_undo_and_another_move_the_bot_thinks_again(against_strong):
    panel = click(against_strong, "move:pass", "undo", "everyone", "site:0")
    wait(panel)
    assert (panel.game.decisions[0].move, panel.game.to_move) == ("send 1: fighter", 0)


def test_the_coach_gives_plans_until_the_next_move(monkeypatch):
    monkeypatch.setattr(coach, "advise", partial(coach.advise, playouts=40))
    start = position(
        {"base": ["fighter", "merc"]},
        sites=[site("hyenas", "fighter", loot=1), site(resource="iron")],
        phase="capture",
    )
    panel = click(table(played(start)), "coach")
    panel.wait()
    assert text(panel, ".tip").startswith("Send Fighter and Mercenary to Water") or text(
        panel, ".tip"
    ).startswith("Send Mercenary and Fighter to Water")
    assert not text(click(panel, "move:pass"), ".tip")


def test_a_review_plots_the_score_and_replays_from_a_mistake(home):
    me = {"base": ["fighter", "merc"], "loot": 10}
    start = position(me, {"loot": 10}, [site("hyenas", "fighter", loot=1)], day=4, phase="capture")
    game = play_out(played(start, "pass"))
    panel = click(table(game), "review:0")
    panel.wait()
    assert len(page(panel).select(".score-plot polyline")) == 2 and "Water" in text(panel, ".review section")
    panel.click(actions(panel, ".review .btn")[0])
    assert (
        panel.game.position() == played(start).position() and len(list((home / "saves").glob("*.json"))) == 2
    )


def test_a_mistake_is_marked_and_becomes_an_exercise():
    sites = [site(loot=1), site(loot=1, resource="fuel"), site(loot=4, resource="iron")]
    start = position({"base": ["fighter"]}, {"base": ["fighter"] * 4}, sites, phase="capture", day=4)
    with plain_screens():
        panel = wait(click(table(play_out(played(start, "pass"))), "review:0"))
    assert text(panel, ".chance-plot .slip") == text(
        panel, "section .slip"
    ) != "" and "Estimated chance" in text(panel, ".plots h3")
    assert len({line["stroke-dasharray"] for line in page(panel).select(".chance-plot polyline")}) == 2
    ended = panel.game.position()
    wait(click(panel, "second-try:0", "everyone", "site:2"))
    assert "enough to beat your defence" in text(panel, ".notice.refusal")
    for at in (0, 1):
        wait(click(panel, "everyone", f"site:{at}"))
        assert f"(site {at + 1})" in text(panel, ".notice.success > b")
        panel.click("retry")
    assert "6 points" in text(click(panel, "hint-answer"), ".tip")
    assert text(click(panel, "to-review"), ".review") and panel.game.position() == ended


def test_a_mistake_before_the_first_hour_is_marked_at_the_start():
    game = play_out(wasteland.new_game(["patrol", "hyenas"], seed=1, handicap=[0]), decisions=30)
    record = read(game, 0)
    slips = [coach.Mistake(at, 1, "", "", 2.0, "") for at in (0, 30)]
    review = coach.Review(record.hours, slips, [], chances_through(record.starts, [], 0))
    marks = BeautifulSoup(review_html(review, game, 0), "html.parser").select(".slip circle")
    assert [mark["cx"] for mark in marks] == ["0.0%", "100.0%"]


def test_the_simulator_plots_both_questions(monkeypatch):
    monkeypatch.setattr("raiders_widgets.wasteland.simulator.SIZES", (6,))
    panel, bars = simulator(), []
    panel.surface.observe(lambda _: bars.extend(page(panel).select("progress")), "change")
    click(panel, "matchups").wait()
    assert (
        "Win rates over 6 games" in text(panel, "h3")
        and page(panel).select(".matchups td b")
        and float(bars[-1]["value"]) == 1
    )
    click(panel, "gang:patrol", "worth:merc.dodger").wait()
    assert "that the Patrol gain" in text(panel, "h3") and "Dodger" in text(panel, ".intervals")


def test_after_a_hurried_review_the_next_is_given_longer():
    start = position({"base": ["fighter"]}, {}, [site(loot=1)], day=4, phase="capture")
    with plain_screens() as context:
        panel = table(play_out(played(start, "pass")))
    given = []
    for _ in range(2):
        panel.click("review:0")
        (job,) = context.runner.waiting
        given.append(job.work.call.keywords["seconds"])
        context.runner.end(job, job.work.call(seconds=0))
        assert "Ask again, and it will take longer" in text(panel, ".review")
    assert 2 * given[0] < given[1] < job.seconds


@pytest.mark.parametrize("asked", [("coach", "advice"), ("advice", "coach")])
def test_the_coach_says_once_that_it_is_thinking_until_it_has_answered(asked):
    with plain_screens() as context:
        panel = click(table(seed=1), "start")
    for action in asked:
        panel.click(action)
    assert text(panel, ".prompt").count("playing your options out") == 1
    context.runner.end(next(job for job in context.runner.waiting if job.is_quick), "<p>Hire</p>")
    assert text(panel, ".prompt").count("playing your options out") == 1


def test_hiring_advice_says_that_it_is_coming():
    with plain_screens():
        panel = click(table(seed=1), "start")
    panel.click("advice")
    assert "playing your options out" in text(panel, ".prompt .notice")
    assert text(wait(panel), ".advice") and not text(panel, ".prompt .notice")
