"""A build replaces its own files, all or none, and nobody else's."""

import errno
import json
import shutil
from itertools import count
from pathlib import Path

import pytest

from raiders_core.engine.errors import BadInput
from raiders_widgets.hosts.browser.building.folder import RECORD, write_site
from tests.support.paths import ROOT

OLD = {"assets/old/page.css": b"old", "index.html": b"old", "ru/index.html": b"old"}
NEW = {"assets/new/page.css": b"new", "index.html": b"new", "ru/index.html": b"new", "ru/more.html": b"new"}


def contents(folder):
    """An empty folder counts too."""
    found = (path for path in folder.rglob("*") if path.is_file() or not any(path.iterdir()))
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in found}


@pytest.fixture
def site(tmp_path):
    write_site(tmp_path / "club" / "site", OLD)
    return tmp_path / "club" / "site"


def test_a_rebuild_keeps_what_the_user_added_and_drops_the_old_edition(site):
    added = {"CNAME": b"club.example", ".git/HEAD": b"main", "ru/news.html": b"news"}
    for name, content in added.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_bytes(content)
    write_site(site, NEW)
    found = contents(site)
    assert json.loads(found.pop(RECORD)) == {"version": 1, "files": sorted(NEW)}
    assert found == NEW | added


def test_an_empty_folder_is_taken(tmp_path):
    write_site(tmp_path, NEW)
    assert contents(tmp_path).keys() == {*NEW, RECORD}


def test_a_record_of_version_1_is_read(tmp_path):
    shutil.copy(ROOT / "tests" / "samples" / "site-record-1.json", tmp_path / RECORD)
    (tmp_path / "01-aim.html").write_bytes(b"old")
    write_site(tmp_path, NEW)
    assert contents(tmp_path).keys() == {*NEW, RECORD}


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("index.html", "mine", "didn't make it"),
        (".git", "gitdir: elsewhere", "didn't make it"),
        (RECORD, "{", "is damaged"),
        (RECORD, '{"version": 1, "files": ["../precious"]}', "is damaged"),
        (RECORD, '{"version": 1, "files": ["/precious"]}', "is damaged"),
        (RECORD, '{"version": 1, "files": [".git/HEAD"]}', "is damaged"),
        (RECORD, '{"version": 2}', "newer release"),
    ],
)
def test_a_folder_that_is_not_known_to_be_ours_is_left_alone(tmp_path, name, content, complaint):
    (tmp_path / name).write_text(content)
    with pytest.raises(BadInput, match=complaint):
        write_site(tmp_path, NEW)
    assert contents(tmp_path) == {name: content.encode()}


def test_a_file_is_no_folder(site):
    with pytest.raises(BadInput, match="not a folder"):
        write_site(site / "index.html", NEW)


@pytest.mark.parametrize("name", ["ru/more.html", "assets/new"])
def test_a_users_file_with_a_name_that_the_site_needs_stops_the_build(site, name):
    (site / name).write_bytes(b"mine")
    before = contents(site)
    with pytest.raises(BadInput, match="needs that name"):
        write_site(site, NEW)
    assert contents(site) == before


def test_nothing_is_written_through_a_link(site, tmp_path):
    (site / "ru").rename(tmp_path / "elsewhere")
    (site / "ru").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(BadInput, match="needs that name"):
        write_site(site, NEW)
    assert contents(tmp_path / "elsewhere") == {"index.html": b"old"}


def failing_once(monkeypatch, method, at, error):
    real, calls = getattr(Path, method), count()

    def call(*arguments):
        if next(calls) == at:
            raise error
        return real(*arguments)

    monkeypatch.setattr(Path, method, call)


@pytest.mark.parametrize("is_first", [False, True])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()])
@pytest.mark.parametrize("method", ["write_bytes", "replace"])
def test_a_failure_at_any_step_leaves_all_as_it_was(site, monkeypatch, method, error, is_first):
    before, target = contents(site.parent), site.with_name("first") if is_first else site
    for at in range(len(NEW) if is_first or method == "write_bytes" else len(OLD) + len(NEW)):
        with monkeypatch.context() as patch, pytest.raises(type(error)):
            failing_once(patch, method, at, error)
            write_site(target, NEW)
        assert contents(site.parent) == before
