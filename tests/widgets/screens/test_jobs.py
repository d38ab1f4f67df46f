"""Slow work: it can go to another process, and harms nobody when it fails, overruns or is cancelled."""

import re
import threading
import traceback
import weakref
from functools import partial
from pathlib import Path

import pytest

import raiders_widgets as panels
from raiders_core import BadInput, bots
from raiders_core.tutor import coach
from raiders_widgets.hosts.notebook import threads
from raiders_widgets.hosts.notebook.panel import shown_in_notebook
from raiders_widgets.screens.jobs import Failure
from raiders_widgets.screens.screen import Screen
from tests.support.contexts import HandRunner, plain_screens
from tests.support.pages import actions, click, html, text, wait
from tests.support.slow_work import SLOW_WORK
from tests.support.wasteland import played, position

PATIENCE = 60
START = position(
    {"base": ["fighter"], "deck": ["merc"]},
    {"hand": ["fighter", "merc"], "base": ["fighter"]},
    phase="capture",
)


@pytest.fixture
def context(monkeypatch):
    monkeypatch.setattr("raiders_widgets.wasteland.simulator.SIZES", (2,))
    monkeypatch.setattr("raiders_widgets.scrap.explorers.odds.TRIALS", 20)
    monkeypatch.setattr("raiders_widgets.screens.table.match.THINKING_SECONDS", 0.05)
    monkeypatch.setattr(coach, "advise", partial(_advise, playouts=20))
    with plain_screens() as context:
        yield context


def _advise(view, advise=coach.advise, **budget):
    return advise(view, **budget)


def started(context, name):
    screen = SLOW_WORK[name](context)
    assert context.runner.waiting
    return screen, list(context.runner.waiting)[-1]


@pytest.mark.parametrize("name", SLOW_WORK)
def test_the_work_and_its_result_pickle(context, name):
    screen, _ = started(context, name)
    before, downloads = html(screen), []
    screen.on_download = downloads.append
    assert not text(wait(screen), ".warning") and not screen.jobs
    assert html(screen) != before


def test_the_samples_reach_every_place_that_starts_work(context, monkeypatch):
    package, reached, start = Path(panels.__file__).parent, set(), HandRunner.start

    def noting(runner, job):
        reached.update((frame.filename, frame.lineno) for frame in traceback.extract_stack())
        start(runner, job)

    monkeypatch.setattr(HandRunner, "start", noting)
    for begin in SLOW_WORK.values():
        begin(context).close()
    places = {
        (str(path), number)
        for path in package.rglob("*.py")
        if "hosts" not in path.parts
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if re.search(r"self\.(_start|_answer|_background|_slowly|_run|_learner\.answer)\(", line)
    }
    assert len(places) > 15 and places - reached == set()


@pytest.mark.parametrize(
    "failure",
    [Failure("fault", "KeyError: 7"), pytest.param(Failure("too-slow"), marks=pytest.mark.slow)],
    ids=["fault", "slow"],
)
@pytest.mark.parametrize("name", SLOW_WORK)
def test_a_failure_is_told_and_the_screen_goes_on(context, name, failure):
    screen, job = started(context, name)
    context.runner.end(job, failure)
    assert text(screen, ".warning") == failure.notice().text and job not in screen.jobs
    assert not re.search(
        "Searching|Checking|Working|thinking|Playing", text(screen, ".notice, .finder, label")
    )
    # Scrap's own cards have only their upload, until a pack is in use.
    screen.click(["reset", *actions(screen, "[data-act]")][-1])
    assert not text(screen, ".warning")


@pytest.mark.parametrize("name", SLOW_WORK)
def test_closing_cancels_and_a_late_result_is_dropped(context, name):
    screen, job = started(context, name)
    before = screen.look()
    screen.close()
    job.end(Failure("too-slow"))
    assert job in context.runner.cancelled and not context.runner.waiting and screen.look() == before


def _broken(bot, view):
    raise KeyError("a fault in the search")


def test_after_the_strong_bot_fails_once_the_game_goes_on_and_it_thinks_again(context, monkeypatch):
    table, other = (click(panels.table(played(START), ["human", "search"]), "move:pass") for _ in range(2))
    (job,), untouched = table.jobs, other.look()
    with monkeypatch.context() as patch:
        patch.setattr(type(bots.get("search")), "choose", _broken)
        context.runner.run(job)
    assert "a fault in the search" in text(table, ".warning") and other.look() == untouched
    while not table.jobs:
        table.click(f"move:{table.game.legal_moves()[0]}")
    assert len(table.moves) > 1 and "Hyenas are thinking" in text(table, ".prompt")
    assert wait(table).to_move == other.to_move == 0 and not text(other, ".warning")


@pytest.mark.parametrize("way_out", ["undo", "lobby"])
@pytest.mark.parametrize("asking", ["move:pass", "coach"])
def test_undo_or_leaving_cancels_the_bot_and_the_coach(context, asking, way_out):
    me = {"hand": ["merc"], "base": ["fighter"]}
    start = position(me, {"hand": ["fighter", "merc"]}, phase="deploy")
    table = click(panels.table(played(start), ["human", "search"]), "move:deploy merc", asking)
    (job,) = table.jobs
    assert not click(table, way_out).jobs and context.runner.cancelled == [job]


def test_a_second_click_on_a_hint_waits_and_any_other_cancels_it(context):
    screen, job = started(context, "hint")
    screen.click("hint")
    assert screen.jobs == {job} and screen.look().busy
    screen.click("phase:1")
    assert context.runner.cancelled == [job] and not screen.look().busy


def test_trying_a_card_again_cancels_its_search_but_not_an_upload(context):
    screen, search = started(context, "best line in own cards")
    screen.upload("pack", "a.csv", b"name,gang,trigger,ability\nScout,merc,entry,draw 1")
    screen.click("try")
    assert context.runner.cancelled == [search] and "with 1 card" in text(wait(screen), ".success")


class Working(Screen):
    """Starts the work that it is given."""

    def __init__(self, context, work, **options):
        super().__init__(context)
        self.results = []
        self._start(work, self.results.append, **options)

    def _html(self):
        return f"<p>{self.results}</p>"


class Hung:
    def __init__(self):
        self.begun, self.stopped = threading.Event(), threading.Event()

    def __call__(self, progress=lambda done, total: None):
        try:
            self.begun.set()
            while True:
                progress(1, 2)
        finally:
            self.stopped.set()


def working(work, **options):
    return shown_in_notebook(lambda context: Working(context, work, **options))


@pytest.mark.parametrize("progress", [None, lambda done, total: None], ids=["silent", "talking"])
def test_in_a_notebook_a_thread_that_overruns_really_stops(progress):
    hung = Hung()
    late, other = working(hung, seconds=0.2, progress=progress), working(int)
    assert text(wait(late), ".warning") == Failure("too-slow").notice().text
    assert not hung.begun.is_set() or hung.stopped.wait(PATIENCE)
    assert (late.results, wait(other).results) == ([], [0])


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_a_thread_stops_though_it_was_in_a_finalizer_at_first(monkeypatch):
    monkeypatch.setattr(threads, "CLEAN_UP_SECONDS", 0.05)
    finalizing, hung = Hung(), Hung()

    def work():
        try:
            weakref.finalize(Hung(), finalizing)
            hung()
        finally:
            hung.stopped.set()

    panel = working(work)
    assert finalizing.begun.wait(PATIENCE)
    panel.close()
    assert finalizing.stopped.wait(PATIENCE) and hung.stopped.wait(PATIENCE)


def test_closing_a_widget_stops_its_thread():
    panel = working(hung := Hung())
    assert hung.begun.wait(PATIENCE)
    panel.close()
    assert hung.stopped.wait(PATIENCE) and not panel.jobs and panel.surface.comm is None


def _refuse():
    raise BadInput("No such card.")


@pytest.mark.parametrize(
    ("work", "told"),
    [(_refuse, "^No such card.$"), (partial(divmod, 1, 0), "^That failed.*ZeroDivisionError")],
)
def test_in_a_notebook_what_a_thread_raises_is_shown(work, told):
    assert re.search(told, text(wait(working(work)), ".warning"))
