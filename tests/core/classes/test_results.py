import csv
import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from raiders_core.classes import export_results
from raiders_core.classes.results import results_bytes
from raiders_core.engine.errors import BadInput
from raiders_core.tutor.authoring import read_exercise
from tests.support.classes import did
from tests.support.paths import SAMPLES

PLAIN = ["Анна", 'Al "Ace", Jr', "x;=1+1;", "Marina 2", "May", "🦊"]
MISREAD = [
    "=1+1",
    "+7 900",
    "-1",
    "@SUM(A1)",
    "＝1",
    "007",
    "1e5",
    "1/2",
    "'t Hart",
    "#N/A",
    "true",
    "Март 8",
]


def csv_rows(content, delimiter=","):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


@pytest.fixture
def answered(records):
    anna, _ = records.join("Анна", "ru"), records.join("Анна")
    did(records, anna, "opened", "first-site")
    did(records, anna, "opened", "drill")
    did(records, anna, "wrong", "market-refills", "3")
    did(records, anna, "hint", "market-refills")
    did(records, anna, "solved", "market-refills", "2", stars=2)
    did(records, anna, "refused", "first-hire", "hire x", rule="hire.market")
    return records


def test_the_learners_table_has_a_column_for_each_exercise_tried(answered, tmp_path):
    export_results(answered.folder, tmp_path / "results.CSV")
    assert csv_rows((tmp_path / "results.CSV").read_bytes()) == [
        ["Name", "Language", "Solved", "Stars", "Mistakes", "Hints", "first-hire", "market-refills"],
        ["Анна", "ru", "1", "2", "2", "1", "0", "2"],
        ["Анна (2)", "en", "0", "0", "0", "0", "", ""],
    ]


def test_russian_excel_gets_semicolons(answered, russian):
    rows = csv_rows(results_bytes(answered, ".csv", "answers"), ";")
    assert [row[4] for row in rows] == ["Итог", "неверный ответ", "подсказка", "решено", "ход против правил"]


def test_the_workbook_has_all_three_tables_and_no_secret(answered):
    book = openpyxl.load_workbook(io.BytesIO(results_bytes(answered, ".xlsx")))
    tables = {sheet.title: list(sheet.values) for sheet in book}
    assert tables["Learners"][1] == ("Анна", "ru", 1, 2, 2, 1, 0, 2)
    assert tables["Answers"][1][2:] == (
        "wasteland",
        "market-refills",
        "wrong answer",
        "hire.market",
        "3",
        None,
    )
    assert tables["Answers"][1][1].timestamp() == answered.clock.now
    assert tables["Rules"][1][:4] == ("hire.market", "wasteland", 1, 2)
    assert not any(each.code in str(tables) or each.key in str(tables) for each in answered.learners())


def test_names_stay_text(records):
    for name in PLAIN + MISREAD:
        records.join(name)
    content = results_bytes(records, ".csv")
    assert [row[0] for row in csv_rows(content)[1:]] == PLAIN + [f"'{name}" for name in MISREAD]
    assert {len(row) for row in csv_rows(content, ";")} == {1}
    cells = openpyxl.load_workbook(io.BytesIO(results_bytes(records, ".xlsx")))["Learners"]["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in PLAIN + MISREAD]


def test_control_characters_and_excels_own_escapes_do_no_harm(records):
    exercise = replace(read_exercise(SAMPLES / "exercise-1.toml"), goal="Take\x07it\r\n")
    records.send_exercise(exercise)
    did(records, records.join("_x0041_"), "refused", exercise.id, "\t=1\0")
    assert csv_rows(results_bytes(records, ".csv", "answers"))[1][3::3] == ["Sent 1: Take it", "'=1"]
    with zipfile.ZipFile(io.BytesIO(results_bytes(records, ".xlsx"))) as archive:
        assert any(b">_x005F_x0041_<" in archive.read(name) for name in archive.namelist())


def test_a_wrong_request_is_explained_and_writes_nothing(records, tmp_path):
    for arguments, message in [
        ((tmp_path / "typo", tmp_path / "a.csv"), "holds no class"),
        ((records.folder, tmp_path / "a.xls"), r"\.csv or \.xlsx, not '\.xls'"),
        ((records.folder, tmp_path / "a.csv", "answer"), "answers"),
    ]:
        with pytest.raises(BadInput, match=message):
            export_results(*arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["class"]
