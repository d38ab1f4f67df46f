"""The start page's daily review, the game night, and the map of what is remembered."""

import shutil
from datetime import datetime
from functools import partial

import pytest

import raiders_widgets as panels
from raiders_core import scrap, wasteland
from raiders_core.games import GAMES
from raiders_core.tutor.course import lessons, passage_teaching
from raiders_core.tutor.drills import review
from raiders_core.tutor.progress import Progress
from raiders_core.tutor.subjects import subject_of
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.navigation import course_map
from raiders_widgets.screens.store import PROGRESS, Store
from tests.support.contexts import HandRunner, plain_screens, stored_progress
from tests.support.learner import answer
from tests.support.pages import actions, cited, click, page, text
from tests.support.paths import SAMPLES
from tests.support.wasteland import position, site


class Person:
    def __init__(self, home):
        self.day, self.reports = 0, []
        start = datetime(2027, 1, 1, 12).timestamp()
        self.progress = Progress(home / PROGRESS, clock=lambda: start + self.day * 24 * 3600)
        self._store = Store(home, self.progress)

    def arrives(self, language="en"):
        return course_map(Context(self._store, HandRunner(), language, self.reports.append))


@pytest.fixture
def person(home):
    return Person(home)


def go_through(start, missing=()):
    """Returns the rules asked. Each of `missing` is answered wrongly the first time."""
    asked = []
    while not (ongoing := start.refresher.round).is_over:
        question = ongoing.quiz.question
        click(start, answer(question, question.rule not in missing or question.rule in asked), "onward")
        asked.append(question.rule)
    return asked


def test_a_newcomer_is_offered_only_the_game_night(person):
    assert actions(person.arrives(), ".refreshers button") == [f"night:{game}" for game in GAMES]


def test_a_rule_comes_back_as_it_fades_and_then_later_and_later(person):
    person.progress.answer(["hire.one"], True)
    start = person.arrives()
    assert text(start, ".daily") == "✓ Nothing to review today The next review is in 2 days."
    person.day = 2
    start.refresh()
    assert text(start, ".daily") == "Today's five minutes 1 about to be forgotten Review 1 rule ▶"
    assert go_through(click(start, "refresh")) == ["hire.one"]
    assert text(start, "h2") == "1 right of 1" and "review in 11 days" in text(start, ".memories")
    assert text(click(start, "to-map"), ".daily h3") == "✓ Today's review is done"
    assert [(each.kind, each.exercise, each.rule) for each in person.reports] == [
        ("right", "drill", "hire.one")
    ]
    person.day = 13
    assert "refresh" in actions(person.arrives(), "button")


def test_broken_rules_come_first_and_a_missed_one_comes_back_in_another_question(person):
    person.progress.answer(["day.end", "scrap:raid.start"], True)
    person.progress.answer(["loot.collect"], False)
    person.progress.answer(["capture.colour", "no.longer-a-rule", "box.gang"], False, "game")
    person.day = 5
    start = click(person.arrives(), "refresh")
    asked = go_through(start, missing=["loot.collect"])
    assert asked == ["capture.colour", "loot.collect", "day.end", "raid.start", "loot.collect"]
    posed = start.refresher.round.posed
    assert posed[1].question().prompt != posed[-1].question().prompt
    assert cited(start, ".crib") == ["loot.collect"]
    assert "refresh" not in actions(click(start, "to-map"), "button")


@pytest.mark.long
def test_a_long_absence_is_caught_up_ten_rules_at_a_time(person):
    subject = subject_of("wasteland")
    rules = [rule for rule in subject.drilled_rules if rule not in subject.drilling.looked_up][:13]
    person.progress.answer(rules, True)
    person.day = 100
    first = go_through(start := click(person.arrives(), "refresh"))
    assert len(first) == review.DAILY_QUESTIONS
    assert text(click(start, "to-map"), ".daily button") == "Review 3 more ▶"
    assert sorted(first + go_through(click(start, "refresh"))) == sorted(rules)


def test_what_a_finished_lesson_stated_is_asked(person):
    lesson = lessons()["capture"]
    for goal in lesson.goals():
        person.progress.award(goal, 3)
    asked = go_through(click(person.arrives(), "refresh"))
    assert "capture.onslaught" in asked and set(asked) <= set(lesson.rules)


def test_a_review_survives_a_reload_and_a_second_tab_but_not_the_night(person):
    person.progress.answer(["hire.one", "day.end"], False)
    start = click(person.arrives(), "refresh")
    other = person.arrives("ru")
    click(start, "answer:0")
    assert person.arrives().look().html == start.look().html
    click(other, "answer:1")
    assert other.refresher.round.quiz.answers == [0] and len(person.reports) == 1
    person.day = 1
    assert person.arrives().refresher is None


def test_the_sample_goes_on_and_a_review_of_a_rule_that_is_gone_gives_the_map(person, home):
    shutil.copytree(SAMPLES / "entries-1", home / "entries")
    assert go_through(person.arrives()) == ["raid.start"]
    kept = (SAMPLES / "entries-1" / "review.json").read_text()
    (home / "entries" / "review.json").write_text(kept.replace("raid.start", "raid.gone"))
    assert page(person.arrives()).select(".up-next")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_night_asks_your_own_weak_rule_and_the_traps(person, game):
    subject = subject_of(game)
    traps, others = subject.drilling.traps, set(subject.drilling.looked_up)
    own = next(rule for rule in subject.drilled_rules if rule not in {*traps, *others})
    person.progress.answer([subject.key(own)], False, "game")
    person.progress.answer(map(subject.key, traps[3:]), True)
    start = click(person.arrives(), f"night:{game}")
    first, *rest = go_through(start, missing=[own])
    assert first == own and set(rest) == set(traps[:3])
    assert cited(start, ".crib") == [own, *traps]


def test_the_map_shows_every_rule_by_title_with_its_memory_and_its_lesson(person):
    person.progress.answer(["scrap:raid.start"], True)
    start = person.arrives()
    for game, shown in zip(GAMES, page(start).select(".mastery"), strict=True):
        subject = subject_of(game)
        assert {(link.text, link["href"]) for link in shown.select("a")} == {
            (subject.rulebook[rule].title, passage_teaching(rule, game).href)
            for rule in subject.drilled_rules
        }
    assert text(start, ".memories .learning :is(small, .recall)") == "review in 2 days 81%"


@pytest.mark.parametrize(("seats", "is_counted"), [((), True), (("player:1:human",), False)])
def test_a_rule_broken_in_your_own_game_is_reviewed(seats, is_counted):
    with plain_screens():
        table = click(panels.table(), *seats, "start", "unveil", "move:call fanatic")
        (rule,) = cited(table, ".refusal")
        assert ("1 broken in your games" in text(panels.course_map(), ".daily")) == is_counted
    assert list(stored_progress().mastery()) == [rule] * is_counted


def test_a_broken_rule_that_cannot_be_kept_is_warned_of_and_goes_in_with_a_later_click(home):
    with plain_screens():
        table = click(panels.table(), "start")
    (in_the_way := home / "progress.sqlite").mkdir()
    (rule,) = cited(click(table, "move:call fanatic"), ".refusal")
    assert "progress" in text(table, ".warning")
    in_the_way.rmdir()
    assert not text(click(table, "move:pass"), ".warning")
    assert list(stored_progress().mastery()) == [rule]


def raiders(phase):
    own = {"hand": ["merc"], "base": ["merc"], "wounded": ["fighter"]}
    return wasteland.from_position(position(own, sites=[site()], market=["merc"], phase=phase))


def fight():
    own = {"hand": ["demo.rifle", "demo.junk", "demo.syringe"], "armour": "demo.vest"}
    table = {"game": "scrap", "players": [own, {}], "encounters": ["demo.wolf"] * 3, "dice": [1]}
    game = scrap.from_position(table)
    game.play("explore")
    return game


@pytest.mark.parametrize(
    ("game", "clicks", "broken"),
    [
        (partial(raiders, "deploy"), ["card:market:0:0"], []),
        (partial(raiders, "deploy"), ["card:base:0:0"], []),
        (partial(raiders, "capture"), ["card:hand:0:0"], []),
        (partial(raiders, "capture"), ["site:0"], []),
        (partial(raiders, "capture"), ["card:base:0:0", "site:0"], ["capture.colour"]),
        (partial(raiders, "capture"), ["card:wounded:0:0"], ["capture.healthy"]),
        (fight, ["why:recycle demo.junk"], []),
        (fight, ["why:stow demo.vest"], []),
        (fight, ["why:equip demo.rifle"], ["scrap:gear.slots"]),
    ],
)
def test_a_refused_tap_to_read_a_card_breaks_no_rule(game, clicks, broken):
    with plain_screens():
        assert cited(click(panels.table(game()), *clicks), ".refusal")
    assert list(stored_progress().mastery()) == broken
