import io
import shutil
from base64 import b64decode
from contextlib import closing

import openpyxl
import pytest
import segno

from raiders_core.classes import ClassRecords
from raiders_core.classes.assignments import course_exercises
from raiders_core.classes.results import results_bytes
from raiders_core.engine.errors import BadInput
from raiders_core.files.documents import MAX_FILE_BYTES
from raiders_core.puzzles.mined import shipped
from raiders_core.text import languages
from raiders_core.tutor.authoring import read_exercise
from raiders_core.tutor.puzzle import Puzzle
from raiders_widgets.screens.course.exercises import Exercises
from raiders_widgets.teaching.projector import Projector
from raiders_widgets.teaching.sent import SentExercise
from raiders_widgets.teaching.teacher import TABS, TeacherScreen
from tests.support.classes import LINK, did, simulate_class
from tests.support.contexts import plain_context
from tests.support.pages import actions, click, fill, html, page, text, wait
from tests.support.paths import SAMPLES


def learner_clicks(records, learner, *sequence):
    """On the real panel of whatever exercise was last sent."""
    context = plain_context(learner.home, report=lambda each: records.record(learner, each))
    click(Exercises(context, [records.latest().exercise()]), *sequence)


def bars(panel):
    return [
        (bar["class"][0], next(bar.select_one(".words").stripped_strings), int(bar.b.text))
        for bar in page(panel).select(".bars li")
    ]


def test_the_link_and_its_code_stay_up_while_the_room_joins(records, panel):
    records.join("Anna")
    panel.refresh()
    assert (page(panel).select_one(".address").text, text(panel, ".joined")) == (LINK, "1 learner is in")
    drawn = page(panel).select(".qr path")[-1]["d"]
    assert f'"{drawn}"' in segno.make_qr(LINK, error="m").svg_inline()
    assert "Anna" not in html(panel) and not text(panel, ".welcome .warning")
    assert "Anna" in text(click(panel, "tab:room"), ".roll")
    with closing(ClassRecords(records.folder / "2")) as empty:
        local = TeacherScreen(plain_context(), empty, "http://127.0.0.1/")
        assert "only on this computer" in text(local, ".warning")


def test_the_room_shows_progress_who_is_stuck_and_the_rules_broken(records, panel):
    anna, twin, away = records.join("Anna"), records.join("Anna"), records.join("Zed")
    click(panel, "send-lesson:hire")
    records.clock.now += 30
    for learner in (anna, twin):
        records.update(learner, lesson="hire")
    did(records, anna, "solved", "first-hire", stars=2)
    for _ in range(3):
        did(records, twin, "wrong", "one-hire", "0")
    click(panel, "tab:room")
    rows = [
        [cell.text.strip() for cell in row.select("th, td")[:4]] for row in page(panel).select("tbody tr")
    ]
    assert rows == [
        ["Anna en", "this lesson", "★★", ""],
        ["Anna (2) en", "this lesson", "", "⚠ ✕3"],
        ["Zed en", "away", "", ""],
    ]
    rule = course_exercises()["one-hire"].subject.rulebook["hire.one"].text
    assert text(panel, ".who-is-stuck li") == (
        f"Anna (2) 3 setbacks You have just hired. Which of these is illegal now?"
        f" One hire or one trick printed rule {rule}"
    )
    assert text(panel, ".broken li") == f"1 learner, 3 times One hire or one trick printed rule {rule}"
    assert text(click(panel, "scope:all"), "tbody .mark") == "1/4 ⚠ 0/4"

    assert away.code not in html(panel)
    assert text(click(panel, f"learner:{away.id}"), ".code") == away.code
    assert away.code not in html(click(panel, "tab:plans", "tab:room"))


def test_a_panel_that_the_room_sees_shows_no_names_after_a_restart(records, panel):
    records.join("Anna")
    click(panel, "tab:projector")
    restarted = TeacherScreen(plain_context(), records, LINK)
    assert "Anna" not in html(restarted)
    click(restarted, "close")
    assert "Anna" in html(TeacherScreen(plain_context(), records, LINK))


def test_the_panel_is_drawn_again_only_when_there_is_news(records, panel, monkeypatch):
    anna = records.join("Anna")
    click(panel, "tab:room")
    drawings, draw = [], panel._html
    monkeypatch.setattr(panel, "_html", lambda: drawings.append(1) or draw())
    records.clock.now += 6
    records.update(anna)
    panel.refresh()
    assert not drawings
    records.clock.now += 60
    panel.refresh()
    assert len(drawings) == 1 and text(panel, ".place") == "away"


def test_a_guesser_is_told_from_someone_who_knew(records, panel):
    click(panel, "tab:room", "send-exercise:market-refills")
    learner_clicks(records, records.join("Guessed"), "answer:0", "answer:2")
    learner_clicks(records, records.join("Knew"), "answer:2")
    panel.refresh()
    assert [each["class"] for each in page(panel).select("td.mark span")] == [["helped"], ["solved"]]
    assert text(click(panel, "scope:lesson:hire"), "td.knew") == "0/1 1/1"


def test_a_learner_is_renamed_removed_and_brought_back(records, panel):
    anna, troll = records.join("Anna"), records.join("xXx")
    did(records, troll, "wrong", "one-hire", "0")
    click(panel, "tab:room", f"learner:{troll.id}")
    assert "Type" in text(click(fill(panel, name=" "), f"rename:{troll.id}"), ".rt-toast .warning")
    assert "xXx is now ANNA (2)" in text(click(fill(panel, name="ANNA"), f"rename:{troll.id}"), ".rt-toast")

    click(panel, f"learner:{troll.id}", f"remove:{troll.id}")
    assert records.learners() == [anna] and records.by_key(troll.key) is None
    with pytest.raises(BadInput):
        records.by_code(troll.code)
    assert "No rule has been broken" in text(panel, ".broken")
    assert text(click(panel, "answers:one-hire"), ".tally b").startswith("First answers: 0")
    assert len(results_bytes(records, ".csv", "answers").splitlines()) == 1

    records.join("Anna")
    assert "ANNA (3) is back" in text(click(panel, "tab:room", f"bring-back:{troll.id}"), ".rt-toast")
    assert records.by_key(troll.key) and "1 learner, 1 time" in text(panel, ".broken")


def test_the_export_words_an_illegal_move_in_the_teachers_language(records):
    records.send_exercise(read_exercise(SAMPLES / "exercise-1.toml"))
    with languages.speaking("ru"):
        learner_clicks(records, records.join("Вера"), "move:deploy merc", "move:send 1: merc")
        assert "наёмника" in records.activity()[-1].move_tried().lower()
    row = results_bytes(records, ".csv", "answers").decode().splitlines()[1]
    assert '"send 1: merc"' in row and '"Puzzle 1: Take Water.","Send Mercenary to Water (site 1)' in row


def test_half_an_illegal_move_is_told_by_its_refusal(records):
    records.send_exercise(read_exercise(SAMPLES / "exercise-1.toml"))
    learner_clicks(records, records.join("Anna"), "move:deploy merc", "site:0")
    refused = records.activity()[-1]
    assert (refused.kind, refused.answer) == ("refused", "") and "  " not in refused.move_tried() != ""


def test_only_the_lessons_that_the_class_can_open_are_offered(records):
    panel = click(
        TeacherScreen(plain_context(), records, LINK, lessons=["hire"]), "send-lesson:simulation", "tab:send"
    )
    assert actions(panel, "[data-act^=send-lesson]") == ["send-lesson:hire"] and records.latest() is None


def test_a_questions_answers_go_on_the_projector_and_are_revealed_on_request(records, panel):
    screen = Projector(plain_context(), records, LINK)
    click(panel, "send-exercise:market-refills", "tab:answers")
    for name, clicks in [
        ("Anna", ["answer:1", "answer:2"]),
        ("Boris", ["answer:2"]),
        ("Vera", ["hint", "hint"]),
    ]:
        learner_clicks(records, records.join(name), *clicks)
    for each in (panel, screen):
        each.refresh()
    assert bars(panel) == [("wrong", "0", 0), ("wrong", "1", 1), ("right", "2", 1), ("wrong", "3", 0)]
    assert bars(screen) == [("sealed", *rest) for _, *rest in bars(panel)]
    click(panel, "project:answers", "next")
    screen.refresh()
    assert [kind for kind, *_ in bars(screen)] == ["wrong", "wrong", "right", "wrong"]
    assert "The answer: 2" in text(click(screen, "scene:solution", "next"), ".prompt")


def test_a_teachers_exercise_is_sent_answered_and_played_step_by_step(records, panel, home):
    (home / "exercises").mkdir(parents=True)
    shutil.copy(SAMPLES / "exercise-1.toml", home / "exercises" / "мой: 1.toml")
    (sending,) = actions(click(panel, "tab:send"), "[data-act^=send-file]")
    click(panel, sending)
    learner_clicks(records, records.join("Anna"), "move:deploy merc", "move:send 1: fighter merc")
    learner_clicks(records, records.join("Boris"), "move:pass", "move:deploy merc", "move:pass")
    assert bars(click(panel, "tab:answers")) == [
        ("right", "Deploy Mercenary → Send Fighter and Mercenary to Water (site 1)", 1),
        ("wrong", "Deploy Mercenary", 1),
    ]
    assert "You must deploy" in text(panel, ".rule-title")
    assert "Mercenary" not in text(click(panel, "project:answers"), ".bars")
    steps = [
        text(click(panel, each), ".words b") for each in ("scene:solution", "next", "next", "next", "back")
    ]
    assert steps == ["Step 1 of 2.", "Step 2 of 2.", *["That is the whole line."] * 2, "Step 2 of 2."]


def test_a_chain_puzzle_is_the_same_for_all_in_each_ones_language(records, panel):
    click(panel, "send-chain:2")
    english = records.latest().exercise()
    with languages.speaking("ru"):
        russian = records.latest().exercise()
    assert (english.id, english.position) == (russian.id, russian.position)
    assert english.goal.isascii() and "цепочк" in russian.goal
    assert Puzzle(russian).status(Puzzle(russian).played_out(russian.solution)) == "solved"


@pytest.mark.parametrize("choice", ["wasteland:hold-the-site", "scrap:hard"])
def test_a_mined_puzzle_is_sent_solved_and_shown(records, panel, choice):
    click(panel, "tab:send", f"send-puzzle:{choice}")
    sent = records.latest()
    with languages.speaking("ru"):
        assert not sent.exercise().goal.isascii()
    game, wanted = choice.split(":")
    (puzzle,) = [each for each in shipped(game) if sent.subject.endswith(each.id)]
    assert wanted in puzzle.themes or puzzle.rating >= 1400
    screen = SentExercise(plain_context(), sent.exercise(), sent.number)
    for at, move in enumerate(puzzle.solution):
        if len(screen._attempt._game.decisions) == at:
            click(screen, f"move:{move}")
    assert text(screen, ".prompt").startswith("★★★")
    assert (
        text(click(panel, "tab:projector", "scene:solution"), ".words b")
        == f"Step 1 of {len(puzzle.solution)}."
    )


@pytest.mark.parametrize("purpose", ["exercise", "pack"])
@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (b"goal = ", "TOML"), (b"#" * (MAX_FILE_BYTES + 1), "5 MB")],
    ids=len,
)
def test_a_bad_upload_is_explained_and_changes_nothing(records, panel, purpose, content, message):
    panel.upload(purpose, "<b>.toml", content)
    wait(panel)
    assert text(panel, ".rt-toast .warning").startswith("<b>.toml: ") and message in text(panel, ".rt-toast")
    assert records.latest() is None and records.pack.titles() == {}


def test_good_uploads_reach_the_class(records, panel):
    for purpose, name in [("exercise", "exercise-1.toml"), ("pack", "pack-1.xlsx")]:
        panel.upload(purpose, name, (SAMPLES / name).read_bytes())
        wait(panel)
    assert records.latest().exercise().goal == "Take Water."
    assert "plays with pack-1.xlsx" in text(click(panel, "tab:files"), ".page-files")
    assert "plays with our cards" in text(click(panel, "pack:practice"), ".page-files")
    assert "no cards of your own" in text(click(panel, "pack:own"), ".rt-toast")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_the_teacher_is_told_the_encoding_assumed_for_an_exercise(records, panel, home, encoding):
    source = (SAMPLES / "exercise-1.toml").read_text("utf-8").replace("Take Water.", "Захватите воду.")
    (home / "exercises").mkdir(parents=True)
    (home / "exercises" / "filed.toml").write_bytes(source.encode(encoding))
    click(panel, "tab:send")
    told = [text(click(panel, *actions(panel, "[data-act^=send-file]")), ".rt-toast .warning")]
    panel.upload("exercise", "sent.toml", source.encode(encoding))
    told.append(text(wait(panel), ".rt-toast .warning"))
    assert [each.exercise().goal for each in records.assignments()] == ["Захватите воду."] * 2
    if encoding == "utf-8":
        assert told == ["", ""]
    else:
        assert [each.partition(": ")[0] for each in told] == ["filed.toml", "sent.toml"]
        assert all("1251" in each for each in told)


def test_results_are_downloaded_in_the_teachers_language(records, panel):
    sent = {}
    panel.on_download = lambda message: sent.update({message["download"]: b64decode(message["content"])})
    records.join("=Анна")
    for action in actions(click(panel, "language:ru", "tab:files"), "[data-act^=download]"):
        click(panel, action)
    workbook, stars, *_ = sent.values()
    assert len(sent) == 7 and "'=Анна" in stars.decode()
    assert openpyxl.load_workbook(io.BytesIO(workbook))["Ученики"]["A2"].value == "=Анна"
    assert (
        text(TeacherScreen(plain_context(), records, LINK), "header h2") == "Ваш класс"
        and languages.current() == "en"
    )


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_names_stay_text_and_off_the_projector_with_every_secret(records, panel, language):
    learners = [*simulate_class(records, ["hire"]), records.join('"><img src=x>{{7*7}}')]
    for _ in range(3):
        did(records, learners[-1], "wrong", "one-hire", "0")
    click(panel, f"language:{language}", "lesson:hire", "answers:one-hire")
    for tab in TABS:
        assert not page(click(panel, f"tab:{tab}")).select("img")
        assert not any(each.key in html(panel) or each.code in html(panel) for each in learners)
    for place in (".roll", ".who-is-stuck"):
        assert learners[-1].name in text(click(panel, "tab:room"), place)
    click(panel, "learner:1")
    for scene in ("join", "answers", "solution"):
        shown = html(click(panel, f"project:{scene}"))
        assert not any(each.name in shown or each.code in shown for each in learners)


@pytest.mark.slow
def test_every_exercise_of_the_course_can_be_projected_to_its_end(records, panel):
    anna = records.join("Anna")
    for exercise in course_exercises().values():
        if exercise.is_played:
            line = "; ".join(exercise.solution)
            did(records, anna, "solved", exercise.id, line, stars=3)
            ((kind, words, count),) = bars(click(panel, f"answers:{exercise.id}"))
            assert (kind, count) == ("right", 1) and words != line, exercise.id
        click(panel, f"answers:{exercise.id}", "project:solution")
        while actions(panel, "[data-act=next]"):
            panel.click("next")
        assert text(panel, ".task.solved h2") == exercise.moral
