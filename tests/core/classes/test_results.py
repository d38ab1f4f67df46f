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
from raiders_core.tutor.subjects import subject_of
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
    did(records, anna, "right", "market-refills", "2", attempt="hinted")
    did(records, anna, "solved", "market-refills", "2", stars=2, attempt="hinted")
    did(records, anna, "refused", "first-hire", "hire x", rule="hire.market")
    return records


def test_the_learners_table_has_a_column_for_each_exercise_tried(answered, tmp_path):
    export_results(answered.folder, tmp_path / "results.CSV")
    rows = csv_rows((tmp_path / "results.CSV").read_bytes())
    assert rows[0][-1].startswith("Phase 1: Hire, no. 3: You hire the Medic.")
    assert rows[1][8:] == ["0", "0", "0", "not solved", "★★ after a hint"]
    assert [row[:8] for row in rows] == [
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
    assert tables["Learners"][1][:8] == ("Анна", "ru", 1, 2, 2, 1, 0, 2)
    assert tables["Answers"][1][2:8] == (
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


def test_the_workbook_shows_words_and_hides_the_ids_that_programs_read(answered):
    book = openpyxl.load_workbook(io.BytesIO(results_bytes(answered, ".xlsx")))
    shown = [
        cell.value
        for sheet in book
        for row in sheet
        for cell in row
        if not sheet.column_dimensions[cell.column_letter].hidden
    ]
    assert {"wasteland", "market-refills", "hire.market", "hire x"}.isdisjoint(shown)
    assert {"Hiring is free", "after a hint", subject_of("wasteland").title()} <= set(shown)


def test_a_puzzle_has_the_number_that_the_panel_gave_it(records):
    anna, own = records.join("Anna"), read_exercise(SAMPLES / "exercise-1.toml")
    records.send_lesson("aim")
    records.send_exercise("one-hire")
    did(records, anna, "wrong", "one-hire", "0")
    records.send_exercise(own)
    did(records, anna, "solved", own.id, "; ".join(own.solution), stars=3)
    _, asked, played = csv_rows(results_bytes(records, ".csv", "answers"))
    assert asked[9].startswith("Puzzle 1: You have just hired.")
    assert played[9:11] == [
        "Puzzle 2: Take Water.",
        "Deploy Mercenary → Send Fighter and Mercenary to Water (site 1)",
    ]
    assert csv_rows(results_bytes(records, ".csv"))[0][-1] == "Puzzle 2: Take Water."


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
    assert csv_rows(results_bytes(records, ".csv", "answers"))[1][3:7:3] == ["Sent 1: Take it", "'=1"]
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
