"""The map's progress file, and homework from the teacher's panel to a learner and back."""

import base64
import json
import shutil
from contextlib import closing

import pytest

import raiders_widgets as panels
from raiders_core.classes import ClassRecords
from raiders_core.classes.home_results import sender_of
from raiders_core.puzzles.solving import exercise_of
from raiders_core.take_home.homework import Homework, puzzle_named
from raiders_core.tutor.course import lessons
from raiders_widgets.screens.context import Enrolment
from raiders_widgets.screens.table.standing import Standing
from raiders_widgets.teaching.teacher import TeacherScreen
from tests.support.classes import LINK
from tests.support.contexts import plain_context, plain_screens
from tests.support.pages import actions, click, fill, html, page, text, upload
from tests.support.paths import SAMPLES
from tests.support.russian import latin_words
from tests.support.screens import screen

PUZZLE = "4e49123d"
GIVEN = Homework("00ff10", "<b>Week 1</b>", ("aim", "unheard-of"), (PUZZLE,), "000000")


def opened(call, folder, **options):
    with plain_screens(folder, **options):
        return call()


def downloaded(panel, action):
    files = []
    panel.on_download = files.append
    click(panel, action)
    return files[0]["download"], base64.b64decode(files[0]["content"])


def progress(folder):
    return plain_context(folder).store.progress()


@pytest.fixture
def records(tmp_path):
    with closing(ClassRecords(tmp_path / "class")) as found:
        yield found


def test_the_map_moves_stars_games_and_results_against_bots(tmp_path):
    laptop, phone = tmp_path / "laptop", tmp_path / "phone"
    progress(laptop).award("first-site", 3)
    shutil.copytree(
        SAMPLES / "entries-1", laptop / "entries", ignore=lambda _, names: {*names} - {"ladder-scrap.json"}
    )
    table = click(opened(lambda: panels.table("scrap", seed=1), laptop), "start")
    name, content = downloaded(opened(panels.course_map, laptop), "export-progress")
    course = opened(panels.course_map, phone)
    assert text(upload(course, name, content, "progress"), ".notice b") == "Added 3 stars and 1 saved game."
    assert "★ 3" in text(course, ".whole-map > summary")
    assert page(course).select_one(".notice a")["href"] == "scrap-12-free-play.ipynb"
    assert opened(lambda: panels.table("scrap"), phone).game.position() == table.game.position()
    assert len(Standing(course.context.store, "scrap").rows()) == 4
    assert "no stars, answers or games" in text(upload(course, name, content, "progress"), ".notice")
    assert len(Standing(course.context.store, "scrap").rows()) == 4
    assert f"Nothing was added from {name}" in text(upload(course, name, content[:99], "progress"), ".notice")


def test_a_clubs_cards_stay_and_the_map_says_so(tmp_path):
    (tmp_path / "packs").mkdir()
    (club := tmp_path / "packs" / "in-use.toml").write_text("# The club's")
    course = opened(panels.course_map, tmp_path, given_cards=frozenset({"wasteland"}))
    upload(course, "a.raiders", (SAMPLES / "progress-1.raiders").read_bytes(), "progress")
    assert "the file's own were not added" in text(course, ".notice") and club.read_text() == "# The club's"


@pytest.mark.long
def test_the_sample_of_its_entries_opens_and_spoilt_ones_give_an_empty_page(tmp_path):
    (tmp_path / "entries").mkdir()
    sample = json.loads((SAMPLES / "entries-1" / "homework.json").read_bytes())
    for spoilt in ({}, {"given": "?"}, {"given": [7]}, {"sender": "ab"}):
        (tmp_path / "entries" / "homework.json").write_text(
            json.dumps(sample | {"entries": sample["entries"] | spoilt})
        )
        assert text(opened(panels.course_map, tmp_path), "h2")
        homework = click(opened(panels.homework, tmp_path), "task:")
        assert text(homework, "h2") == ("" if spoilt else "Week 1")


def test_the_page_lists_the_tasks_and_follows_progress(tmp_path):
    homework = fill(opened(panels.homework, tmp_path), address=f"#{GIVEN.code()}")
    assert text(homework, "h2") == "<b>Week 1</b>"
    assert [link["href"] for link in page(homework).select("a.chore")] == ["01-aim.ipynb"]
    assert "another edition" in text(homework, ".missing") and "0 of 2 done" in text(homework, "p")
    for goal in lessons()["aim"].goals():
        progress(tmp_path).award(goal, 2)
    homework.refresh()
    assert text(homework, ".chore.done .stars") == "★ 6"
    assert "1 of 2 done" in text(opened(panels.course_map, tmp_path), ".errand")


def test_a_set_puzzle_is_played_on_the_page_and_outlasts_a_reload(tmp_path):
    homework = click(fill(opened(panels.homework, tmp_path), link=GIVEN.code()), f"task:{PUZZLE}", "hint")
    homework = fill(opened(panels.homework, tmp_path), address=GIVEN.code())
    fill(homework, address=GIVEN.code()[:-5])
    assert actions(click(homework, "copy"), ".chore[data-act]") == [f"task:{PUZZLE}"]
    assert click(homework, f"task:{PUZZLE}").entries()["attempt"]["hints"] == 1
    click(homework, *(f"move:{move}" for move in exercise_of(puzzle_named(PUZZLE)).solution))
    assert progress(tmp_path).stars() == {f"puzzle-{PUZZLE}": 2}
    assert actions(click(homework, *actions(homework, ".prompt .main")), ".chore.done") == [f"task:{PUZZLE}"]


def test_a_bad_link_loses_nothing_and_homework_can_be_changed_and_put_away(tmp_path):
    homework = fill(opened(panels.homework, tmp_path), address=GIVEN.code())
    assert not text(fill(homework, address="#intro"), ".notice")
    assert "damaged" in text(fill(homework, address=GIVEN.code()[:-5]), ".notice")
    fill(homework, link=GIVEN._replace(mark="000001", title="Week 2").code())
    assert text(homework, "h2, .notice") == "Week 2"
    assert text(click(homework, "homework:00ff10"), "h2") == "<b>Week 1</b>"
    click(homework, "put-away")
    assert text(opened(panels.homework, tmp_path), "h2") == "Week 2"
    assert fill(click(homework, "put-away"), link="") and "Waiting for a link" in text(homework, "h3")


def set_homework(teacher):
    fill(click(teacher, "tab:homework"), **{"homework-site": "club.example/raiders"})
    click(
        teacher, "homework-site", "homework-lesson:hire", "homework-lesson:aim", "homework-puzzle:scrap:easy"
    )
    return text(click(teacher, "homework-make"), "[data-copied]")


def test_from_the_class_to_home_and_back(records, tmp_path):
    _, ann = records.join("Ann"), records.join("Ann")
    teacher = TeacherScreen(plain_context(), records, LINK)
    assert set_homework(teacher).startswith("https://club.example/raiders/homework.html#RZH1")
    progress(ann.home).award("first-site", 3)
    enrolment = Enrolment(ann.label, sender_of(ann), records.homework.site, records.homework.latest())
    in_class = opened(panels.course_map, ann.home, enrolment=lambda: enrolment)
    assert "data-upload" not in html(in_class) and "homework.ipynb" not in html(in_class)
    link = page(in_class).select_one(".errand a")["href"]

    homework = fill(opened(panels.homework, tmp_path), address=link[:-9])
    assert "didn't arrive whole" in text(homework, ".notice") and text(homework, ".chore")
    fill(homework, address=link)
    assert text(homework, ".carried h3") == "Are you Ann (2)?" and not progress(tmp_path).stars()
    assert text(click(homework, "carry"), ".notice") == "Added 3 stars."
    progress(tmp_path).award("one-hire", 2)
    homework = fill(opened(panels.homework, tmp_path), address=link)
    assert not text(homework, ".carried")

    click(fill(teacher, **{"homework-codes": text(homework, "[data-copied]")}), "homework-take")
    assert text(teacher, ".notice") == "Added, as self-reported: Ann (2)."
    assert text(teacher, ".roll .mark span") == "1/3 1/3 0/1"
    assert "counted once" in text(
        upload(teacher, *downloaded(homework, "results-file"), "results"), ".notice"
    )
    upload(teacher, *downloaded(fill(homework, name="Annie"), "results-file"), "results")
    assert text(teacher, "option[selected]") == "Ann (2)"
    assert text(click(teacher, "tab:room", "scope:lesson:hire"), ".reported") == "★★ ⌂"
    assert text(click(teacher, "scope:all"), ".mark span") == "1/3 ⌂ 1/4 ⌂"


@pytest.mark.long
def test_a_stranger_waits_for_the_teacher_in_russian_too(records, tmp_path):
    records.set_setting("language", "ru")
    teacher = TeacherScreen(plain_context(), records, LINK)
    link = set_homework(teacher)
    assert "/raiders/ru/homework.html#" in link
    homework = fill(opened(panels.homework, tmp_path, language="ru"), address=link, name="Вера")
    code = text(homework, "[data-copied]")
    assert latin_words(screen(homework).replace(code, "")) in ([], ["Scrap"])
    click(fill(teacher, **{"homework-codes": code}), "homework-take")

    teacher = click(TeacherScreen(plain_context(), records, LINK), "tab:homework", "homework-give:1")
    assert "Сначала выберите ученика" in text(teacher, ".rt-toast")
    click(fill(teacher, **{"homework-owner:1": "new"}), "homework-give:1")
    assert text(teacher, ".roll tbody th") == "Вера" and "Сдали: 1 из 1" in text(teacher, "h3")
    upload(teacher, *downloaded(fill(homework, name="Верочка"), "results-file"), "results")
    assert text(teacher, "option[selected]") == "Вера"
    assert downloaded(teacher, "homework-picture")[1].startswith(b"\x89PNG")
    assert text(click(teacher, "project:homework:1"), ".scene-homework h2") == "Задание 1"


def test_the_teachers_slips_are_explained_and_a_draft_is_kept(records):
    teacher = click(TeacherScreen(plain_context(), records, LINK), "tab:homework", "homework-site")
    assert "not a site's address" in text(teacher, ".rt-toast")
    set_homework(teacher)
    assert "not a file of results" in text(upload(teacher, "a.raiders", b"PK\3\4", "results"), ".rt-toast")
    click(fill(teacher, **{"homework-codes": "x" * 200_000 + "RZR1"}), "homework-take")
    assert "too long" in text(teacher, ".rt-toast")
    assert "at least one" in text(click(teacher, "homework-show:-1", "homework-make"), ".rt-toast")
    click(teacher, "homework-show:1", "homework-withdraw")
    teacher = click(TeacherScreen(plain_context(), records, LINK), "tab:homework")
    assert actions(teacher, ".tiles [aria-pressed=true]") == ["homework-lesson:aim", "homework-lesson:hire"]
