import base64
import shutil

import pytest

import raiders_widgets as panels
from raiders_core import BadInput, games, packs, wasteland
from raiders_core.packs.own import own_pack
from raiders_core.tutor.authoring import compose, read_exercise
from raiders_core.tutor.puzzle import Puzzle
from raiders_core.wasteland.course.chain_puzzles import chain_puzzle
from raiders_widgets.cli.commands import main
from tests.support.contexts import stored_progress
from tests.support.learner import solving_clicks
from tests.support.pages import actions, click, fill, page, text, upload
from tests.support.paths import SAMPLES
from tests.support.wasteland import play_out, position, site

WIDOW = "hyenas.черная-вдова"


def test_a_card_is_built_previewed_tried_and_kept(home):
    panel = panels.card_workshop()
    fill(panel, name="<b>Scout</b>", line="deplyo 1")
    assert "did you mean 'deploy'" in text(panel, ".refusal") and not actions(panel, "[data-act=keep]")
    fill(panel, line="", effect="draw 2")
    panel.click("add-effect")
    fill(panel, line=panel.form.values["line"] + " If you did, deploy a henchman from your hand.")
    assert text(panel, ".preview .card") == (
        "<b>Scout</b> On entry Draw 2 cards. If you did, deploy a henchman from your hand."
        " from the card workshop"
    )
    assert page(panel).select(".rt-graph .arrow.triggers")
    click(panel, "try", "keep")
    assert "draw 2 cards" in text(click(panel, "card:hand:0:0", "move:use merc.b-scout-b"), ".story")
    assert own_pack(home).pack["merc.b-scout-b"].line == "draw 2; if so: deploy 1"


def test_uploading_and_downloading_lose_nothing(home, tmp_path):
    panel = click(panels.card_workshop(), "keep")
    upload(panel, "bad.csv", b"name,gang,ability\nA,tric,draw 1")
    assert "row 2, column gang" in text(panel, ".notice") and "merc.field-cook" in own_pack(home).pack
    upload(panel, "box.xlsx", (SAMPLES / "pack-1.xlsx").read_bytes())
    assert WIDOW in own_pack(home).pack and "merc.field-cook" in own_pack(home).pack
    assert "typed here stay in it too: Field Cook." in text(panel, ".notice")
    link = page(panel).select_one("a[download$=csv]")["href"]
    (tmp_path / "down.csv").write_bytes(base64.b64decode(link.partition(",")[2]))
    assert dict(packs.load(tmp_path / "down.csv")) == dict(own_pack(home).pack)
    assert click(panel, f"edit:{WIDOW}").form.read()[0].id == WIDOW
    panel.click("reset")
    assert own_pack(home).pack is wasteland.practice_pack()
    assert "merc.field-cook" in packs.load(home / "packs" / "earlier.toml")


def test_everything_follows_the_pack_and_a_save_outlives_it(home):
    main(["pack", "use", str(SAMPLES / "pack-1.csv")])
    assert f"focus:{WIDOW}" in actions(click(panels.explorer("hyenas"), "question:graph"), ".node")
    assert f"put:{WIDOW}" in actions(click(panels.sandbox(), "zone:players.1.hand"), ".palette button")
    assert {WIDOW, "merc.grabber"} & panels.chain_puzzles(seed=1).attempt.exercise.position["cards"].keys()
    click(panels.table(seed=1), "mode:full", "start")
    shutil.rmtree(home / "packs")
    game = play_out(games.load(next((home / "saves").glob("*.json"))))
    assert any(event.kind == "ability" and event.facts["card"] == WIDOW for event in game.log)
    explorer = panels.explorer("hyenas", [], packs.load(SAMPLES / "pack-1.csv"))
    assert "Чёрная вдова" in text(click(explorer, "question:graph"), ".node")


@pytest.mark.parametrize("file", [[str(SAMPLES / "pack-1.csv")], []])
def test_the_command_names_the_cards_that_it_puts_out_of_use(file, home, capsys):
    click(panels.card_workshop(), "keep")
    earlier = home / "packs" / "earlier.toml"
    assert main(["pack", "use", *file]) == 0
    assert f"out of use: Field Cook. Your earlier pack is kept as {earlier}\n" in capsys.readouterr().out
    assert "merc.field-cook" in packs.load(earlier)
    assert main(["pack", "use", *file]) == 0
    assert "out of use" not in capsys.readouterr().out


def test_a_damaged_pack_is_reported_and_kept(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "in-use.toml").write_text("[cards")
    assert "is not valid TOML" in text(panels.table(), ".warning")
    panels.card_workshop().click("keep")
    assert (home / "packs" / "earlier.toml").read_text() == "[cards"


@pytest.mark.parametrize("length", [2, 3, 4])
def test_a_generated_chain_puzzle_has_its_chain(length):
    exercise = chain_puzzle(wasteland.practice_pack(), length, seed=length)
    fired = wasteland.judge(exercise.position | {"moves": Puzzle(exercise).whole_solution()})["fired"]
    assert sum(each["cause"] is not None for each in fired) >= length - 1


START = position(
    {"hand": ["merc"], "base": ["fighter", "fanatic"]}, sites=[site("hyenas", "fighter")], phase="deploy"
)


def test_a_teacher_makes_an_exercise_and_a_learner_solves_it(home):
    panel = click(panels.sandbox(START), "set-goal")
    fill(panel, measure="water.holder")
    panel.click("add-want")
    fill(panel, measure="patrol.fanatics")
    click(panel, "make-exercise").wait()
    assert "Par is 2 moves" in text(panel, ".success")
    (home / "exercises" / "broken.toml").write_text("goal = 3")
    learner = panels.own_exercises()
    assert "broken.toml" in text(learner, ".warning") and "The Patrol hold Water." in text(learner, "h3")
    click(learner, *solving_clicks(learner.exercise))
    assert list(stored_progress().stars().values()) == [3]


@pytest.mark.parametrize(
    ("goal", "most", "cause"),
    [
        ({"least": {"patrol.loot": 2}}, 999, "can't be reached"),
        ({"least": {"patrol.base": 1}}, 999, "met before anything"),
        ({"least": {"patrol.lot": 1}}, 999, "did you mean 'patrol.loot'"),
        ({}, 999, "needs a goal"),
        ({"least": {"patrol.loot": 2}}, 2, "too many lines"),
    ],
)
def test_a_poor_goal_is_refused(goal, most, cause):
    with pytest.raises(BadInput, match=cause):
        compose(START, {"goal": "Try.", **goal}, most)


def test_the_version_1_exercise_opens_whole():
    exercise = read_exercise(SAMPLES / "exercise-1.toml")
    assert (exercise.goal, exercise.solution) == ("Take Water.", ("deploy merc", "send 1: fighter merc"))


def test_a_failed_check_changes_no_condition_and_only_those_shown_are_saved(home):
    panel = click(fill(click(panels.sandbox(START), "set-goal"), measure="water.holder"), "add-want")
    click(fill(panel, measure="patrol.loot", value="50"), "make-exercise").wait()
    assert "can't be reached" in text(panel, ".refusal")
    assert text(panel, ".want b") == "The Patrol hold Water."
    click(fill(panel, measure="patrol.fanatics"), "add-want", "drop-want:1", "make-exercise").wait()
    (path,) = (home / "exercises").glob("*.toml")
    assert set(read_exercise(path).wants) == {
        ("water.holder", "exactly", "patrol"),
        ("patrol.fanatics", "least", 1),
    }


def test_an_exercise_starts_where_a_watched_line_did_and_is_listed_at_once():
    listed = panels.own_exercises()
    assert listed.look().live and "it will appear here" in text(listed, ".notice")
    panel = click(panels.sandbox(START), "best:site:1")
    panel.wait()
    click(
        fill(click(panel, "line:0", *["next"] * 9, "set-goal"), measure="water.holder"), "make-exercise"
    ).wait()
    listed.receive({"tick": True})
    assert listed.exercise.position == wasteland.from_position(START).position()
