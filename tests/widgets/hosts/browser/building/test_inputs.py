"""What a build is given: Pyodide, and a club's cards."""

import hashlib
import sys
import tarfile

import pytest

from raiders_core import packs, wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.packs.own import own_pack
from raiders_widgets.cli import main
from raiders_widgets.hosts.browser.building import pyodide
from raiders_widgets.hosts.browser.building.club import club_cards

PINNED = {name: name.encode() * 500 for name in pyodide.SHA256}


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Stands in for Pyodide, with hashes to match."""
    folder = tmp_path / "unpacked" / "package"
    folder.mkdir(parents=True)
    for name, content in PINNED.items():
        (folder / name).write_bytes(content)
        monkeypatch.setitem(pyodide.SHA256, name, hashlib.sha256(content).hexdigest())
    return folder


def tarball(package):
    with tarfile.open(path := package.parents[1] / "pyodide.tgz", "w:gz") as archive:
        archive.add(package, "package")
    return path


def fake_npm(monkeypatch, folder, code):
    (npm := folder / "npm").write_text(f"#!{sys.executable}\nimport shutil, sys\n{code}\n")
    npm.chmod(0o755)
    monkeypatch.setattr(pyodide, "program", lambda name: str(npm))


def test_a_local_copy_is_a_folder_or_a_tarball(package):
    for path in (package, package.parent, tarball(package)):
        assert pyodide.local_copy(path) == PINNED


@pytest.mark.parametrize("name", PINNED)
def test_each_file_must_be_there_and_have_its_hash(package, name):
    (package / name).write_bytes(PINNED[name] + b" ")
    for path in (package, tarball(package)):
        with pytest.raises(BadInput, match=f"the hash of {name} differs"):
            pyodide.local_copy(path)
    (package / name).unlink()
    with pytest.raises(BadInput, match=f"it has no {name}"):
        pyodide.local_copy(package)


@pytest.mark.parametrize("length", [0, 5, 200])
def test_a_tarball_that_is_cut_short_is_refused(package, length):
    path = tarball(package)
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(BadInput, match=r"pyodide\.tgz is n"):
        pyodide.local_copy(path)


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for npm is a script.")
def test_npm_is_asked_once_and_again_only_if_the_cache_is_damaged(package, tmp_path, monkeypatch):
    asked = f"assert sys.argv[1:3] == ['pack', 'pyodide@{pyodide.VERSION}']"
    fake_npm(monkeypatch, tmp_path, f"{asked}\nshutil.copy({str(tarball(package))!r}, '.')")
    cache, told = tmp_path / "cache", []
    assert pyodide.fetched(cache, told.append) == pyodide.fetched(cache, told.append) == PINNED
    assert len(told) == 1
    next(cache.rglob("*.wasm")).write_bytes(b"")
    assert pyodide.fetched(cache, told.append) == PINNED
    assert len(told) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for npm is a script.")
def test_what_npm_brings_is_checked_and_its_complaint_is_passed_on(package, tmp_path, monkeypatch):
    (package / "pyodide.mjs").write_bytes(b"other")
    fake_npm(monkeypatch, tmp_path, f"shutil.copy({str(tarball(package))!r}, '.')")
    with pytest.raises(BadInput, match=r"the hash of pyodide\.mjs differs"):
        pyodide.fetched(tmp_path / "cache", print)
    assert not (tmp_path / "cache").exists()
    fake_npm(monkeypatch, tmp_path, "sys.exit('no network')")
    with pytest.raises(BadInput, match="npm said:\nno network"):
        pyodide.fetched(tmp_path / "cache", print)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ([], "there is no npm"),
        (["--runtime", "absent"], "absent: "),
        (["--pack", "absent.csv"], "absent.csv"),
        (["--pack", "bad.csv"], "bad.csv: 1 problem"),
        (["--pack", "veteran", "--pack", "practice"], "for the same game"),
    ],
)
def test_the_command_refuses_bad_input_and_writes_nothing(tmp_path, monkeypatch, capsys, options, complaint):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pyodide, "program", lambda name: None)
    (tmp_path / "bad.csv").write_text("name,kind,cost,trigger,ability\nCook,mercenary,2,entry,juggle\n")
    assert main(["site", "site", *options]) == 2
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_club_may_have_cards_for_each_game(tmp_path):
    cook = wasteland.practice_pack().with_card("merc.cook", "Cook", trigger="entry", ability="draw 1")
    packs.export(tmp_path / "raiders.csv", cook)
    packs.export(tmp_path / "scrap.toml", game="scrap")
    found = club_cards([str(tmp_path / "raiders.csv"), str(tmp_path / "scrap.toml")], print)
    (tmp_path / "packs").mkdir()
    for name, content in found.items():
        (tmp_path / name).write_bytes(content)
    assert own_pack(tmp_path).pack["merc.cook"].name == "Cook"
    assert own_pack(tmp_path, "scrap").cards


def test_the_veteran_cards_are_not_passed_off_as_a_clubs():
    assert club_cards(["veteran"], print) == {}
