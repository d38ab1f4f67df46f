import os
import re
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

import raiders_core
from raiders_core.tutor import progress
from raiders_core.tutor.progress import Progress
from tests.support.paths import SAMPLES


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.sqlite"


def test_the_best_stars_stand_and_learners_stay_apart(path):
    for stars in (2, 3, 1):
        Progress(path, "Ада'; --").award("first-site", stars)
    assert (Progress(path, "Ада'; --").stars(), Progress(path, "Bo").stars()) == ({"first-site": 3}, {})


def test_only_the_first_try_at_a_puzzle_is_kept(path):
    for puzzle, solved in (("b", False), ("a", True), ("b", True)):
        Progress(path, clock=lambda: 5.0).try_puzzle("scrap", puzzle, 900, solved)
    assert Progress(path).puzzle_tries("scrap") == [("b", 900, False, 5.0), ("a", 900, True, 5.0)]
    assert not Progress(path).puzzle_tries("wasteland")


def test_tabs_that_write_at_once_lose_nothing(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Progress(path).answer(["hire.one"], True), range(24)))
    assert len(Progress(path).answers()["hire.one"]) == 24


@pytest.mark.parametrize("damage", [lambda good: b"rubbish" * 200, lambda good: good[:4200] + b"\xff" * 9000])
def test_a_damaged_file_is_set_aside(path, damage):
    Progress(path).award("a", 3)
    path.write_bytes(content := damage(path.read_bytes()))
    learner = Progress(path)
    learner.award("b", 2)
    (aside,) = path.parent.glob("progress damaged*")
    assert aside.name in learner.take_warning() and aside.read_bytes() == content
    assert learner.stars() == {"b": 2}


def test_a_locked_file_is_waited_for_and_a_late_write_is_kept(path, monkeypatch):
    learner = Progress(path)
    learner.award("a", 1)
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with monkeypatch.context() as patch:
            patch.setattr(progress, "WAIT_SECONDS", 0)
            learner.award("b", 2)
        assert "locked" in learner.take_warning()
        release = threading.Timer(0.1, other.execute, ["COMMIT"])
        release.start()
        learner.award("c", 3)
        release.join()
    assert Progress(path).stars() == {"a": 1, "b": 2, "c": 3} and learner.take_warning() is None


def test_a_newer_file_is_left_alone(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    content, learner = path.read_bytes(), Progress(path)
    learner.award("a", 1)
    assert "newer" in learner.take_warning() and path.read_bytes() == content


def test_the_version_1_sample_opens_whole_and_is_dated_by_its_last_writing(path):
    shutil.copy(SAMPLES / "progress-1.sqlite", path)
    written = datetime(2026, 3, 1, 12)
    os.utime(path, (written.timestamp(),) * 2)
    for _ in range(2):
        learner = Progress(path, clock=datetime(2026, 4, 1).timestamp)
        assert learner.stars() == {"first-site": 3, "layout": 3} and "exam" in learner.notes()
        day = written.date()
        assert learner.answers() == {"capture.onslaught": [(day, False, ""), (day, True, "")]}
        assert learner.mastery()["capture.onslaught"].level == "fading" and not learner.take_warning()


def test_tabs_that_migrate_at_once_lose_nothing(path):
    shutil.copy(SAMPLES / "progress-1.sqlite", path)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: Progress(path).answer(["capture.onslaught"], True), range(4)))
    assert len(Progress(path).answers()["capture.onslaught"]) == 6


def test_a_migration_that_fails_leaves_the_file_as_it_was(path, monkeypatch):
    shutil.copy(SAMPLES / "progress-1.sqlite", path)
    monkeypatch.setattr(progress, "_STEPS", (progress._STEPS[0], (*progress._STEPS[1], "SELECT nothing")))
    learner = Progress(path)
    assert learner.stars() == {} and learner.take_warning()
    assert path.read_bytes() == (SAMPLES / "progress-1.sqlite").read_bytes()


def test_the_version_2_sample_opens_whole(path):
    shutil.copy(SAMPLES / "progress-2.sqlite", path)
    learner = Progress(path)
    assert learner.stars() == {"first-site": 2} and learner.notes() == {"note": "kept"}
    assert [kind for kind, _ in learner.setbacks("first-site")] == ["hinted"]
    first, second = learner.answers()["hire.one"]
    assert (first[1:], second[1:], (second.day - first.day).days) == ((True, "hinted"), (False, "game"), 2)
    assert [each[:3] for each in learner.puzzle_tries("scrap")] == [("p1", 1200, True)]


def test_no_statement_needs_a_newer_sqlite_than_3_34():
    newer = re.compile(
        r"ON CONFLICT\W*DO|RETURNING|\bSTRICT\b|DROP COLUMN|MATERIALIZED|(RIGHT|FULL)( OUTER)? JOIN"
        r"|DISTINCT FROM|->>|unixepoch|sqlite_schema"
    )
    sources = [path.read_text("utf-8") for path in Path(raiders_core.__file__).parent.rglob("*.py")]
    assert any("ON CONFLICT" in source for source in sources)
    assert not [found[0] for source in sources if (found := newer.search(source))]
