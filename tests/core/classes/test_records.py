import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from raiders_core.classes import ClassFull, ClassRecords, RecordsError
from raiders_core.classes.records import WRONG_CODES_A_MINUTE
from raiders_core.classes.room import Room
from raiders_core.engine.errors import BadInput
from raiders_core.games import GAMES
from raiders_core.packs.formats import formats
from raiders_core.packs.own import change_own_cards, own_pack
from raiders_core.packs.writing import pack_bytes
from raiders_core.tutor.authoring import read_exercise
from raiders_core.tutor.puzzle import Puzzle
from tests.support.classes import did
from tests.support.paths import SAMPLES


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Анна \t Ли\n", "Анна Ли"),
        ("Андреи\u0306", "Андрей"),
        ("李", "李"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("An\0n\x1ba\u202e\ud800\uffff", "Anna"),
        ("../../x", "../../x"),
        ("'); DROP TABLE learners;--", "'); DROP TABLE learners;--"),
        ("007", "007"),
        ("я" * 40, "я" * 40),
    ],
    ids=ascii,
)
def test_a_name_in_any_script_is_kept_as_one_visible_line(records, typed, name):
    learner = records.join(typed)
    assert records.by_key(learner.key).name == name
    assert learner.home.is_dir() and learner.home.parent == records.folder / "learners"


@pytest.mark.parametrize(
    "typed", ["", " \n", "\u200b\u200d", "\u3164", "\u0301", "x" * 41, "x" * 10**6], ids=len
)
def test_an_unusable_name_is_refused(records, typed):
    with pytest.raises(BadInput, match=r"Type your name|limit is 40 characters"):
        records.join(typed)
    assert records.learners() == []


def test_namesakes_stay_apart_and_are_told_apart(records):
    joined = [records.join(name) for name in ("Вера", "Вера (2)", "вера", "Bepa", "Вера (3)")]
    assert [each.label for each in joined] == ["Вера", "Вера (2)", "вера (3)", "Bepa (4)", "Вера (3) (2)"]
    for secret in ("key", "code", "home"):
        assert len({getattr(each, secret) for each in joined}) == 5
    assert joined[0].key not in repr(joined) and joined[0].code not in repr(joined)


def test_a_code_is_read_in_either_alphabet_and_case(records, monkeypatch):
    codes = iter(["KPX3H7", "KPX3H7", "222222"])
    monkeypatch.setattr("raiders_core.classes.records.new_code", lambda: next(codes))
    anna, boris = records.join("Anna"), records.join("Boris")
    assert boris.code == "222222"
    assert [records.by_code(typed) for typed in ("KPX3H7", " kpx-3h7 ", "крх зн7")] == [anna] * 3
    assert [records.by_key(key) for key in ("", anna.code, "\ud800")] == [None] * 3


def test_wrong_codes_are_rationed(records):
    anna = records.join("Anna")
    for _ in range(WRONG_CODES_A_MINUTE):
        with pytest.raises(BadInput, match="Nobody in this class has that code"):
            records.by_code("")
    with pytest.raises(BadInput, match="Wait a minute"):
        records.by_code(anna.code)
    records.clock.now += 61
    assert records.by_code(anna.code) == anna


def test_a_full_class_takes_nobody_new(records):
    anna = records.join("Anna", most=1)
    with pytest.raises(ClassFull, match="it has 1 place"):
        records.join("Boris", most=1)
    assert records.learners() == [anna]


def test_a_learner_is_taken_to_each_assignment_once(records):
    anna = records.join("Anna")
    assert records.latest(after=anna.followed) is None
    records.send_lesson("hire")
    records.send_exercise("one-hire")
    sent = records.latest(after=anna.followed)
    assert (sent.number, sent.kind, sent.exercise().id) == (2, "exercise", "one-hire")
    records.update(anna, followed=sent.number, language="ru")
    records.update(anna, lesson="loot")
    anna = records.learner(anna.id)
    assert records.latest(after=anna.followed) is None
    assert (anna.language, anna.lesson, anna.followed) == ("ru", "loot", 2)
    with pytest.raises(BadInput, match="hire"):
        records.send_lesson("hier")
    assert records.latest() == sent


def test_a_teachers_exercise_arrives_whole(records):
    exercise = read_exercise(SAMPLES / "exercise-1.toml")
    arrived = records.send_exercise(exercise).exercise()
    assert (arrived.id, arrived.goal, arrived.wants) == (exercise.id, "Take Water.", exercise.wants)
    puzzle = Puzzle(arrived)
    assert puzzle.status(puzzle.played_out(arrived.solution)) == "solved"


def test_learners_get_the_class_pack_and_lose_none_of_their_own_cards(records):
    early = records.join("Early")
    records.pack.use_file(SAMPLES / "pack-1.xlsx")
    late = records.join("Late")
    for learner in (late, early):
        records.pack.hand_to(learner)
        assert own_pack(learner.home).cards and dict(own_pack(learner.home).pack) == dict(
            records.pack.cards()
        )
    with pytest.raises(BadInput, match=r"bad\.csv"):
        records.pack.use_content("bad.csv", b"name,gang,trigger,ability\nX,hyenas,entry,fly\n")
    assert records.pack.titles() == {"wasteland": "pack-1.xlsx"}

    mine = early.home / "packs" / "in-use.toml"
    edited = mine.read_bytes() + b"\n# mine\n"
    mine.write_bytes(edited)
    records.pack.hand_to(early)
    assert mine.read_bytes() == edited
    records.pack.use_practice()
    for learner in (early, late):
        records.pack.hand_to(learner)
    assert own_pack(early.home).cards == () and mine.with_stem("earlier").read_bytes() == edited
    assert list((late.home / "packs").glob("*.toml")) == []


def test_the_teachers_own_pack_can_be_the_class_pack(records, home):
    with pytest.raises(BadInput, match="no cards of your own"):
        records.pack.use_own(home)
    records.pack.use_file(SAMPLES / "pack-1.csv")
    cards = [card for card in records.pack.cards().values() if card.origin != "practice"]
    records.pack.use_practice()
    change_own_cards(home, lambda _: cards)
    records.pack.use_own(home)
    assert cards and all(card.id in records.pack.cards() for card in cards)


def test_each_game_has_a_class_pack_of_its_own(records):
    anna = records.join("Anna")
    for form in formats():
        content = pack_bytes(list(form.practice().values())[:1], ".csv", form.game)
        records.pack.use_content(f"{form.game}.csv", content)
    records.pack.hand_to(anna)
    assert records.pack.titles() == {game: f"{game}.csv" for game in GAMES}
    assert [len(own_pack(anna.home, game).cards) for game in GAMES] == [1] * len(GAMES)


def _newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def _overwritten_inside(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 4096 + content[8192:])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (_newer, "newer Raiders Tutor"),
        (_overwritten_inside, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_text("name,stars\n" * 50), "damaged"),
        (lambda path: path.write_text("x"), "not a file of class records"),
        (lambda path: shutil.copy(SAMPLES / "progress-1.sqlite", path), "not a file of class records"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, spoil, message):
    path = Path(shutil.copy(SAMPLES / "class-1.sqlite", tmp_path / "class.sqlite"))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(RecordsError, match=message) as error:
        ClassRecords(tmp_path)
    assert str(path) in str(error.value) and path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RecordsError, match="can't be read or written"):
        ClassRecords(tmp_path / "file")


def test_the_first_format_still_opens(tmp_path):
    shutil.copy(SAMPLES / "class-1.sqlite", tmp_path / "class.sqlite")
    with closing(ClassRecords(tmp_path)) as records:
        room = Room(records)
        assert [(each.label, each.language) for each in room.learners] == [("Анна", "ru"), ("Анна (2)", "en")]
        assert (room.work[1]["one-hire"].stars, room.work[1]["one-hire"].mistakes) == (3, 1)
        assert Puzzle(room.latest.exercise()).whole_solution() == ["deploy merc", "send 1: fighter merc"]
        assert records.pack.titles() == {"wasteland": "pack-1.csv"} and records.pack.cards()
        did(records, records.join("Boris"), "hint", "one-hire")
        assert records.activity()[-1].learner == 3
        assert {entry.attempt for entry in records.activity()} == {""}


def test_the_second_format_tells_a_first_try_from_a_guess(tmp_path):
    shutil.copy(SAMPLES / "class-2.sqlite", tmp_path / "class.sqlite")
    with closing(ClassRecords(tmp_path)) as records:
        solved = [(entry.learner, entry.stars, entry.attempt) for entry in records.activity()[-2:]]
        assert solved == [(1, 3, "first"), (2, 1, "shown")]


ANSWERING = """
import itertools, os, sys, time
from raiders_core.classes import ClassRecords
from raiders_core.tutor.activity import Activity

for _ in range(30):
    if not os.fork():
        break
records = ClassRecords(sys.argv[1])
learner = records.join("Anna")
for number in itertools.count():
    records.record(learner, Activity("right", "one-hire", "wasteland", answer=str(number)))
    os.write(1, f"{learner.id} {number}\\n".encode())
    time.sleep(0.02)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_31_processes_answer_at_once_and_a_kill_loses_nothing(tmp_path):
    command = [sys.executable, "-c", ANSWERING, tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, process_group=0
    ) as group:
        confirmed, learners = set(), set()
        try:
            while len(learners) < 31 or len(confirmed) < 200:
                learner, number = map(int, group.stdout.readline().split())
                confirmed.add((learner, number))
                learners.add(learner)
        finally:
            os.killpg(group.pid, signal.SIGKILL)
        confirmed |= {tuple(map(int, line.split())) for line in group.stdout}
    with closing(ClassRecords(tmp_path)) as records:
        assert confirmed <= {(entry.learner, int(entry.answer)) for entry in records.activity()}
        assert len({learner.label for learner in records.learners()}) == 31


def test_a_class_takes_our_packs_by_name(records):
    learner = records.join("Ann")
    records.pack.use_file("practice")
    records.pack.hand_to(learner)
    assert "merc.dodger" in {card.id for card in own_pack(learner.home).cards}
    records.pack.use_file("veteran")
    records.pack.hand_to(learner)
    assert not own_pack(learner.home).cards
