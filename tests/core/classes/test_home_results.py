"""Results from home find their learners, count once, and are marked as self-reported."""

import csv
import io
import shutil
from contextlib import closing

import pytest

from raiders_core.classes import ClassRecords
from raiders_core.classes.home_results import sender_of
from raiders_core.classes.results import results_bytes
from raiders_core.classes.room import Room
from raiders_core.engine.errors import BadInput
from raiders_core.take_home.homework import Results
from tests.support.classes import did
from tests.support.paths import SAMPLES


@pytest.fixture
def given(records):
    return records.homework.set("Week 1", ["aim", "hire"], ["8a0f4a99"]).homework


def code(given, name, sender="abcdef", stars=None):
    return Results.of(given, sender, name, stars or {"first-site": 3}).code()


def outcomes(records, *texts):
    return [each[:2] for each in records.homework.hand_in("\n".join(texts))]


def table(records, name):
    return list(csv.DictReader(io.StringIO(results_bytes(records, ".csv", name).decode("utf-8-sig"))))


def test_handing_in_twice_counts_once_and_the_best_stands(records, given):
    ann = records.join("Ann")
    first, later = code(given, "ANN"), code(given, "ANN", stars={"first-site": 1, "one-hire": 2})
    assert outcomes(records, first, first) == [("added", "Ann")]
    assert outcomes(records, later, first.lower()) == [("added", "Ann"), ("known", "Ann")]
    assert Room(records).from_home(ann) == {"first-site": 3, "one-hire": 2}


def test_one_paste_may_hold_every_kind_of_code(records, given):
    records.join("Ann")
    sound, foreign = code(given, "Ann"), code(given._replace(mark="000000"), "Eve")
    texts = given.code(), sound[:-8], sound.replace("RZR1", "RZR2"), foreign, code(given, "Bob"), sound
    assert [each[0] for each in outcomes(records, *texts)] == [
        "damaged",
        "newer",
        "foreign",
        "waiting",
        "added",
    ]
    assert outcomes(records, given.code())[0][0] == "link"
    with pytest.raises(BadInput, match="no code"):
        records.homework.hand_in("I did it all")


def test_namesakes_are_told_by_their_mark_or_else_asked_about_once(records, given):
    first, second = records.join("Ann"), records.join("Ann")
    assert outcomes(records, code(given, "Ann", sender_of(second))) == [("added", "Ann (2)")]
    assert outcomes(records, code(given, "Ann")) == [("waiting", "Ann")]
    assert Room(records).from_home(first) == {}
    records.homework.give_to(records.homework.hand_ins()[-1].number, first)
    next_week = records.homework.set("", ["hire"], []).homework
    assert outcomes(records, code(next_week, "Ann", stars={"one-hire": 1})) == [("added", "Ann")]
    assert Room(records).from_home(first) == {"first-site": 3, "one-hire": 1}


def test_a_classmates_name_on_a_learners_phone_is_asked_about(records, given):
    ann, _ = records.join("Ann"), records.join("Bob")
    assert outcomes(records, code(given, "Bob", sender_of(ann))) == [("waiting", "Bob")]


def test_results_can_be_taken_back_and_discarded(records, given):
    ann, room = records.join("Ann"), Room(records)
    outcomes(records, code(given, "Ann"))
    records.homework.discard(1)
    room.refresh()
    assert room.from_home(ann)
    records.homework.take_back(1, ann.id)
    room.refresh()
    assert not room.from_home(ann) and room.hand_ins[0].learner is None
    records.homework.discard(1)
    assert records.homework.hand_ins() == []


def test_a_code_that_counts_for_nobody_is_not_said_to_be_counted(records, given):
    gone, ann = records.join("Ann"), records.join("Annie")
    outcomes(records, code(given, "Ann"))
    records.remove(gone)
    for _ in range(2):
        assert outcomes(records, code(given, "Ann")) == [("waiting", "Ann")]
    (waiting,) = records.homework.hand_ins()
    records.homework.give_to(waiting.number, ann)
    assert outcomes(records, code(given, "Ann")) == [("known", "Annie")]
    assert Room(records).from_home(ann) == {"first-site": 3}


def test_a_withdrawn_homework_still_takes_its_results(records, given):
    records.join("Ann")
    records.homework.withdraw(1)
    assert (records.homework.all(), records.homework.latest()) == ([], None)
    assert outcomes(records, code(given, "Ann")) == [("added", "Ann")] and records.homework.all()


def test_exports_mark_only_what_the_class_did_not_see(records, given):
    ann, _ = records.join("=Ann"), records.join("Bob")
    did(records, ann, "solved", "first-site", stars=3, attempt="first")
    outcomes(records, code(given, "=Ann", stars={"first-site": 3, "one-hire": 2, "puzzle-8a0f4a99": 1}))
    row = table(records, "learners")[0]
    totals = [row[name] for name in ("Solved", "Stars", "Solved at the first try", "Self-reported results")]
    assert totals == ["2", "5", "1", "1"]
    verdicts = [each for each in row.values() if "★" in each]
    assert verdicts == ["★★★ first try, unaided", "★★ at home, self-reported"]
    assert [(row["Name"], row["Outcome"], row["Stars"]) for row in table(records, "homework")][1:4] == [
        ("'=Ann", "not finished, self-reported", "2"),
        ("'=Ann", "done, self-reported", "1"),
        ("Bob", "not handed in", ""),
    ]
    assert len(table(records, "answers")) == 1


@pytest.mark.parametrize("version", [1, 2])
def test_older_records_take_homework(version, tmp_path):
    shutil.copy(SAMPLES / f"class-{version}.sqlite", tmp_path / "class.sqlite")
    with closing(ClassRecords(tmp_path)) as records:
        learner, given = records.learners()[0], records.homework.set("", ["aim"], []).homework
        assert outcomes(records, code(given, learner.name, sender_of(learner))) == [("added", learner.label)]


def test_the_samples_of_records_and_codes_fit_each_other(tmp_path):
    shutil.copy(SAMPLES / "class-3.sqlite", tmp_path / "class.sqlite")
    with closing(ClassRecords(tmp_path)) as records:
        found = outcomes(records, (SAMPLES / "homework-results-1.txt").read_text())
        assert found == [("known", "Anna"), ("waiting", "Борис")]
        assert Room(records).from_home(records.learners()[0]) == {"one-hire": 2}
        assert records.homework.site == "https://club.example/raiders/"
