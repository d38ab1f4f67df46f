"""A learner's view, in this process and with no server."""

import asyncio
import gc
import os
import re
import shutil
import sqlite3
import weakref
from contextlib import closing

import pytest

from raiders_core.classes import RecordsError
from raiders_core.text import languages
from raiders_core.tutor.course import lessons
from raiders_core.tutor.quizzes import question_of
from raiders_widgets.hosts.lessons.cells import whole_lessons
from raiders_widgets.hosts.server.workshop.disk import Disk
from raiders_widgets.hosts.server.workshop.learner import (
    MAP,
    LearnerView,
    notebook_of,
    place_of,
)
from raiders_widgets.messages import say
from raiders_widgets.screens.course.exercises import Exercises
from raiders_widgets.screens.course.quiz import Quiz
from raiders_widgets.screens.screen import Screen
from raiders_widgets.screens.store import Store
from raiders_widgets.screens.together.hall import Hall
from tests.support.classes import did
from tests.support.contexts import HandRunner
from tests.support.learner import solving_clicks
from tests.support.views import Page

PLAYED = lessons()["hire"].exercises()[0]
ASKED = next(each for each in lessons()["capture"].exercises() if not each.is_played)


class LearnerPage(Page):
    def open(self, place):
        self.ask(do="open", notebook=notebook_of(place))

    def work(self):
        async def work():
            self.runner.run_all(quick_only=True)
            await self.view.publish()

        self.run(work())


@pytest.fixture
def sit(records, loop):
    """Each call is as after a restart."""

    def sit(learner=None):
        learner, runner = records.learner((learner or records.join("Ann")).id), HandRunner()
        disk = Disk(records)
        view = LearnerView(records, disk, learner, runner, asyncio.Lock(), Hall(records, disk.write))
        page = LearnerPage(view, loop)
        page.runner = runner
        return page

    return sit


def answers(records):
    return [(each.kind, each.exercise) for each in records.activity() if each.kind != "opened"]


def screens():
    gc.collect()
    return weakref.WeakSet(each for each in gc.get_objects() if issubclass(type(each), Screen))


@pytest.mark.parametrize("language", ["en", pytest.param("ru", marks=pytest.mark.long)])
def test_every_lesson_opens_whole_and_leaves_nothing_behind(sit, records, language):
    languages.use(language)
    page = sit(records.join("Ann", language))
    before, left_out = len(screens()), set()
    for place, each in lessons().items():
        page.open(place)
        assert page.page["title"] == each.title
        assert "<h1>" in page.html and 'class="notice warning"' not in page.html and "<style" not in page.html
        assert "Shift+Enter" not in page.html and "printed" not in re.findall(r'<pre class="(\w+)', page.html)
        for notebook in re.findall(r'href="(?:[./a-z]+/)?([^"/]+)\.ipynb"', page.html):
            assert place_of(notebook) is not None
        if say("screen.left-out") in page.html:
            left_out.add(place)
    assert {"simulation", "own-cards", "own-exercises", "scrap-own-cards"} <= left_out
    assert set(whole_lessons()) == lessons().keys() - left_out
    assert len({each.title for each in lessons().values()}) == len(lessons())
    assert not [place for place in left_out if lessons()[place].goals()]
    page.open(MAP)
    page.runner.cancelled.clear()
    assert not page.runner.waiting and len(screens()) == before


def test_answers_are_recorded_and_a_new_server_goes_on_from_there(sit, records):
    page = sit()
    page.open("hire")
    for action in solving_clicks(PLAYED):
        page.click(action)
    page.ask(do="language", code="ru")
    assert answers(records) == [("solved", PLAYED.id)]
    page = sit(page.view.learner)
    assert (page.page["notebook"], page.page["language"]) == (lessons()["hire"].notebook, "ru")
    page.open(MAP)
    assert "★ 3/" in page.html
    assert "★ 3/" not in sit(records.join("Ann")).html


@pytest.mark.parametrize("lesson", ["capture", "greys"])
def test_the_clicks_that_the_class_benchmark_makes_are_offered(sit, records, lesson):
    page = sit()
    for exercise in lessons()[lesson].exercises():
        records.send_exercise(exercise.id)
        page.run(page.view.ready())
        for action in solving_clicks(exercise):
            page.click(action)
        assert answers(records)[-1] == ("solved", exercise.id)


def test_a_question_is_drawn_once_for_a_class_and_shows_nobody_anothers_answer(sit, records, monkeypatch):
    records.send_exercise(ASKED.id)
    (ann := sit()).click(*solving_clicks(ASKED))
    with monkeypatch.context() as patch:
        patch.delattr(Quiz, "_still")
        bob = sit()
    assert "notice success" in ann.html and "notice success" not in bob.html and bob.offering("answer:0")
    assert say("exercise.choose") not in sit(records.join("Вера", "ru")).html
    assert say("exercise.choose") in bob.html


def test_a_result_is_shown_only_once_its_answer_is_on_disk(sit, records, monkeypatch):
    records.send_exercise(ASKED.id)
    page, synced = sit(), []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append((answers(records), "★★★" in page.html)))
    page.click(*solving_clicks(ASKED))
    assert synced == [([("right", ASKED.id), ("solved", ASKED.id)], False)] and "★★★" in page.html
    assert Store(page.view.learner.home).progress().stars() == {ASKED.id: 3}


def test_progress_that_cannot_be_written_is_kept_and_holds_up_no_result(sit, records):
    records.send_exercise(ASKED.id)
    page = sit()
    path = page.view.learner.home / "progress.sqlite"
    path.unlink()
    path.mkdir()
    page.click(*solving_clicks(ASKED))
    assert "★★★" in page.html
    path.rmdir()
    page.open(MAP)
    assert Store(page.view.learner.home).progress().stars() == {ASKED.id: 3}


def lose_entries(page):
    """As when the server dies between recording an answer and keeping the screen."""
    shutil.rmtree(page.view.learner.home / "entries")
    return page.view.learner


def wrong_click():
    options = question_of(ASKED).options
    return f"answer:{next(at for at, option in enumerate(options) if not option.correct)}"


@pytest.mark.parametrize(
    ("exercise", "clicks"),
    [(ASKED, solving_clicks(ASKED)), (ASKED, [wrong_click()]), (PLAYED, solving_clicks(PLAYED))],
)
@pytest.mark.parametrize("seen", ["never", "before the crash", "on reconnecting"])
def test_only_the_retry_of_an_answer_whose_result_was_lost_is_not_recorded(
    sit, records, exercise, clicks, seen
):
    def answer(page):
        for action in clicks:
            page.click(action)

    records.send_exercise(exercise.id)
    answer(first := sit())
    once = answers(records)
    if seen == "before the crash":
        first.ask(do="seen", number=first.recorded)
    page = sit(lose_entries(first))
    if seen == "on reconnecting":
        page.ask(do="seen", number=first.recorded)
    answer(page)
    times = 1 if seen == "never" else 2
    assert once and answers(records) == once * times
    page.ask(do="seen", number=page.recorded)
    answer(sit(lose_entries(page)))
    assert answers(records) == once * (times + 1)


def test_an_answer_that_was_half_recorded_is_completed(sit, records):
    records.send_exercise(ASKED.id)
    (page := sit()).click(*solving_clicks(ASKED))
    with closing(sqlite3.connect(records.folder / "class.sqlite")) as database, database:
        database.execute("DELETE FROM activity WHERE kind = 'solved'")
    sit(lose_entries(page)).click(*solving_clicks(ASKED))
    assert answers(records) == [("right", ASKED.id), ("solved", ASKED.id)]


def test_answers_from_before_results_were_counted_are_not_taken_for_lost_ones(sit, records):
    learner = records.join("Ann")
    records.send_exercise(ASKED.id)
    did(records, learner, "right", ASKED.id, solving_clicks(ASKED)[0].removeprefix("answer:"))
    sit(learner).click(*solving_clicks(ASKED))
    assert [kind for kind, _ in answers(records)] == ["right", "right", "solved"]


def test_a_game_is_there_after_a_restart(sit):
    page = sit()
    page.open("free-play")
    page.click("start")
    page.click("move:pass")
    cards = re.findall(r'aria-label="([^"]+)"', page.parts[page.offering("phase:1")[0]]["html"])
    page = sit(page.view.learner)
    assert re.findall(r'aria-label="([^"]+)"', page.parts[page.offering("phase:1")[0]]["html"]) == cards
    page.click("lobby")
    assert page.offering("start") and not page.offering("lobby")


def test_each_sending_is_followed_once(sit, records):
    page = sit()
    records.send_lesson("loot")
    page.run(page.view.ready())
    assert page.page["notebook"] == lessons()["loot"].notebook and say("server.lesson.sent") in page.html
    assert "way-back" not in page.html
    page.open(MAP)
    assert f'way-back"><a class="btn main" href="{lessons()["loot"].notebook}.ipynb"' in page.html
    exercise = lessons()["hire"].exercises()[1]
    records.send_exercise(exercise.id)
    page.run(page.view.ready())
    for action in solving_clicks(exercise):
        page.click(action)
    assert answers(records) == [("right", exercise.id), ("solved", exercise.id)]
    page.open("aim")
    order = page.page["order"]
    page.run(page.view.ready())
    assert page.page["order"] == order and 'href="sent.ipynb"' in page.html


@pytest.mark.parametrize(
    ("place", "actions"),
    [
        ("explore", ["svg", "graphml"]),
        ("scrap-explorers", ["check"]),
        ("free-play", ["save", "make-exercise", "load:../x"]),
    ],
)
def test_what_is_not_drawn_cannot_be_clicked(sit, place, actions):
    page = sit()
    page.open(place)
    home = page.view.learner.home
    files = set(home.rglob("*"))
    for key in page.parts:
        for action in actions:
            assert not page.click(action, key)
    assert set(home.rglob("*")) == files


@pytest.mark.parametrize(
    "request_",
    [
        {"do": "open", "notebook": "../../docs/api"},
        {"do": "open", "notebook": 3},
        {"do": "language", "code": "../ru"},
        {"do": "screen", "part": "gone", "stamp": 0, "act": "start"},
        {"do": "screen", "part": "gone", "field": "x", "value": "x"},
        {"do": "screen"},
        {"do": "seen", "number": 10**30},
        {"do": "seen", "number": "1"},
    ],
)
def test_a_senseless_request_changes_nothing(sit, request_):
    assert not sit().ask(**request_)


def test_names_and_typing_stay_text(sit, records):
    page = sit(records.join("<img src=x>"))
    page.open("real-table")
    key, field = next(
        (key, found[1])
        for key, part in page.parts.items()
        if (found := re.search(r'<input[^>]* data-field="([^"]+)"', part["html"]))
    )
    page.ask(do="screen", part=key, field=field, value='wounded "><img src=y>')
    assert "&lt;img src=x&gt;" in page.html and "&lt;img src=y&gt;" in page.html and "<img" not in page.html
    page.ask(do="screen", part=key, field=field, value="fanatic")
    assert "capture.fanatics" in page.html


def test_a_hint_and_a_search_wait_in_different_queues_and_end_with_their_page(sit):
    page = sit()
    page.open("hire")
    page.click("hint")
    assert [job.is_quick for job in page.runner.waiting] == [True]
    page.work()
    assert "notice tip" in page.html
    page.open("free-play")
    page.click("play")
    page.click("best:loot")
    assert [job.is_quick for job in page.runner.waiting] == [False]
    page.open("aim")
    assert not page.runner.waiting


@pytest.mark.parametrize("error", [RecordsError("/secret/class.sqlite"), OSError("/secret/class.sqlite")])
def test_a_fault_names_no_file_of_the_servers(sit, records, monkeypatch, error):
    def fail(*_, **__):
        raise error

    page = sit()
    page.open("hire")
    monkeypatch.setattr(records, "record", fail)
    page.click("exercise:1")
    assert "notice warning" in page.html and "secret" not in page.html
    page.open("aim")
    assert "notice warning" in page.html and "secret" not in page.html


def test_one_panels_failure_leaves_the_rest_of_the_lesson(sit, monkeypatch):
    usual = Exercises._lesson_html
    monkeypatch.setattr(
        Exercises, "_lesson_html", lambda self: usual(self) if self.exercise.group != "attack" else 1 / 0
    )
    page = sit()
    page.open("capture")
    assert page.html.count("notice warning") == 1 and len(page.offering("exercise:0")) == 4
    assert "lesson-links" in page.html
