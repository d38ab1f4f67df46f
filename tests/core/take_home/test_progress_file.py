"""A learner's progress goes to a file and comes back: merged, whole, and once."""

import io
import json
import os
import random
import shutil
import zipfile
from dataclasses import replace

import pytest

from raiders_core import wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.files.saves import Save
from raiders_core.packs.own import change_own_cards, own_pack
from raiders_core.take_home import progress_file
from raiders_core.take_home.progress_file import Gains, read_file, take_contents, write_file
from raiders_core.tutor.history import History
from raiders_core.tutor.progress import Progress
from tests.support.paths import SAMPLES


class Device:
    def __init__(self, home):
        self.home, self.now = home, 1_700_000_000.0
        self.progress = Progress(home / "progress.sqlite", clock=lambda: self.now)

    def file(self):
        return write_file(self.home, self.progress, {}).content

    def take(self, content):
        return take_contents(self.home, self.progress, read_file(content))

    def save(self, choices, name="saves/game.json"):
        game = wasteland.new_game(["patrol", "slavers"], seed=1)
        for choice in choices:
            game.play(game.legal_moves()[choice])
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_bytes(content := Save(game).to_bytes())
        return content

    def saves(self):
        return sorted(path.read_bytes() for path in self.home.rglob("*.json"))


@pytest.fixture
def laptop(tmp_path):
    return Device(tmp_path / "laptop")


@pytest.fixture
def phone(tmp_path):
    return Device(tmp_path / "phone")


def test_two_devices_come_to_agree_and_a_second_import_adds_nothing(laptop, phone):
    for device, day, stars in ((laptop, 0, 3), (phone, 1, 1), (laptop, 2, 1)):
        device.now += day * 86400
        device.progress.award("first-site", stars)
        device.progress.award(f"day-{day}", 2)
        device.progress.answer(["hire.one", "hire.one"], day != 1)
        device.progress.set_back("one-hire", "hinted")
        device.progress.try_puzzle("scrap", "abc", 900, day == 0)
    file = laptop.file()
    assert phone.take(file) == Gains(stars=6, answers=4)
    assert phone.take(file) == Gains()
    assert laptop.take(phone.file()) == Gains(stars=2, answers=2)
    for device in (laptop, phone):
        assert device.progress.stars() == {"first-site": 3, "day-0": 2, "day-1": 2, "day-2": 2}
        assert [each.correct for each in device.progress.answers()["hire.one"]] == [1, 1, 0, 0, 1, 1]
        assert [each.solved for each in device.progress.puzzle_tries("scrap")] == [True]
        assert len(device.progress.setbacks("one-hire")) == 3


def test_a_released_progress_file_whose_answers_share_one_time_travels_whole(laptop, phone):
    laptop.home.mkdir()
    shutil.copy(SAMPLES / "progress-1.sqlite", laptop.home / "progress.sqlite")
    for _ in range(2):
        phone.take(laptop.file())
    assert phone.progress.history() == laptop.progress.history() != History()


def test_an_exam_and_a_days_review_go_on_but_another_exam_does_not_replace_ours():
    ours = History(notes=(("exam", "[7, [1]]"), ("scrap:exam", "[7, [1]]"), ("review", "2026-01-02")))
    theirs = History(notes=(("exam", "[7, [1, 2]]"), ("scrap:exam", "[8, [1, 2]]"), ("review", "2026-01-03")))
    assert ours.merged(theirs).notes == (theirs.notes[0], ours.notes[1], theirs.notes[2])
    assert theirs.merged(ours) == theirs


def test_a_game_goes_on_from_device_to_device_and_an_old_file_does_not_set_it_back(laptop, phone):
    laptop.save([0])
    os.utime(laptop.home / "saves/game.json", (1e9, 1e9))
    assert phone.take(old := laptop.file()).saves == 1
    assert (phone.home / "saves/game.json").stat().st_mtime == 1e9
    later = phone.save([0, 0])
    assert (laptop.take(phone.file()).saves, laptop.take(old).saves, laptop.saves()) == (1, 0, [later])


def test_a_game_played_on_in_two_places_is_kept_both_ways_once(laptop, phone):
    both = sorted([laptop.save([0, 0]), phone.save([1, 0])])
    for _ in range(2):
        phone.take(laptop.file())
        laptop.take(phone.file())
    assert laptop.saves() == phone.saves() == both


def test_a_save_that_its_owner_named_is_not_doubled(laptop):
    laptop.save([], "saves/Ann's game, №2.json")
    assert laptop.take(laptop.file()) == Gains()


def test_cards_join_those_in_use_and_rivals_are_set_aside(laptop, phone):
    first, second = list(wasteland.practice_pack().values())[-2:]
    change_own_cards(laptop.home, lambda _: [replace(first, name="Theirs"), replace(second, name="New")])
    change_own_cards(phone.home, lambda _: [replace(first, name="Ours")])
    gains = [phone.take(laptop.file()) for _ in range(2)]
    assert [each.cards for each in gains] == [1, 0]
    assert [card.name for card in own_pack(phone.home).cards] == ["Ours", "New"]
    (aside,) = phone.home.glob("packs/imported-*")
    assert gains[1].set_aside == (aside.name,) and "Theirs" in aside.read_text()


def test_what_does_not_fit_is_the_oldest_and_is_counted(laptop, monkeypatch):
    for number in range(4):
        laptop.save([], f"saves/{number}.json")
        os.utime(laptop.home / f"saves/{number}.json", (number, number))
    (laptop.home / "saves/broken.json").write_text("{")
    two = len(laptop.file()) * 3 // 4
    monkeypatch.setattr(progress_file, "MOST_SAVES", 3)
    assert write_file(laptop.home, laptop.progress, {}).left_out == 2
    monkeypatch.setattr(progress_file, "MAX_FILE_BYTES", two)
    written = write_file(laptop.home, laptop.progress, {})
    monkeypatch.undo()
    names = [saved.name for saved in read_file(written.content).saves]
    assert len(written.content) <= two and names == ["3.json", "2.json"][: len(names)] != []
    assert written.left_out == 5 - len(names)


def zipped(members=(), **index):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("progress.json", json.dumps({"format": "raiders-progress", "version": 1} | index))
        for name, content in dict(members).items():
            archive.writestr(name, content)
    return file.getvalue()


ENTRY = {"game": "scrap", "name": "a.json", "at": 1}


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (lambda: b"", "not a progress file"),
        (lambda: (SAMPLES / "pack-1.xlsx").read_bytes(), "not a progress file"),
        (lambda: (SAMPLES / "save-1.json").read_bytes(), "not a progress file"),
        (lambda: zipped()[:-30], "damaged"),
        (lambda: zipped(version=2), "format version 2"),
        (lambda: zipped(stars=[["a", 4, 1]]), "stars: the file is damaged"),
        (lambda: zipped(answers=[["a", 1, "", float("nan")]]), "answers: the file is damaged"),
        (lambda: zipped(notes=[["variant/a", "x"]]), "notes: the file is damaged"),
        (lambda: zipped(saves=[ENTRY]), "damaged"),
        (lambda: zipped(saves=[ENTRY] * 501), "501"),
        (lambda: zipped({"saves/0.json": " " * 5_000_001}, saves=[ENTRY]), "limit of 5 MB"),
        (lambda: bytes(5_000_001), "limit of 5 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, told):
    with pytest.raises(BadInput, match=told):
        read_file(content())


@pytest.mark.long
def test_a_changed_byte_is_refused_or_changes_nothing():
    content, dice, refused = (SAMPLES / "progress-1.raiders").read_bytes(), random.Random(1), 0
    whole = read_file(content)
    for at in [*range(60), *range(len(content) - 200, len(content)), *dice.sample(range(len(content)), 40)]:
        try:
            assert read_file(content[:at] + bytes([content[at] ^ 0x5A]) + content[at + 1 :]) == whole
        except BadInput:
            refused += 1
    assert refused > 100


def test_a_saves_name_stays_in_its_folder(phone):
    save = (SAMPLES / "scrap-save-1.json").read_bytes()
    phone.take(zipped({"saves/0.json": save}, saves=[ENTRY | {"name": "../../../a.json"}]))
    assert [path.parent for path in phone.home.parent.rglob("*.json")] == [phone.home / "scrap/saves"]


def test_progress_that_is_out_of_reach_is_not_exported_as_none(laptop):
    (laptop.home / "progress.sqlite").mkdir(parents=True)
    with pytest.raises(BadInput, match="can't be read"):
        laptop.file()


def test_the_sample_of_version_1_is_taken_whole(phone):
    gains = phone.take((SAMPLES / "progress-1.raiders").read_bytes())
    assert gains == Gains(stars=5, answers=2, puzzles=1, saves=3, cards=gains.cards) and gains.cards
    folders = {path.parent.relative_to(phone.home).as_posix() for path in phone.home.rglob("*.json")}
    assert folders == {"saves", "saves/guided", "scrap/saves"}
