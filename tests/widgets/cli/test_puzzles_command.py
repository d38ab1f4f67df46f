import json

import pytest

from raiders_core import scrap
from raiders_core.files.documents import home
from raiders_core.puzzles.own import own_puzzles
from raiders_widgets.cli.commands import main


def listed(capsys, *arguments):
    assert main(["puzzles", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_listed_puzzles_replay(capsys):
    assert {each["game"] for each in listed(capsys)} == {"wasteland", "scrap"}
    puzzle, *others = listed(capsys, "--game", "scrap", "--theme", "sure-kill")
    assert all("sure-kill" in each["themes"] for each in others) and {"id", "rating"} <= puzzle.keys()
    assert scrap.judge(puzzle["position"] | {"moves": puzzle["solution"]})["ok"]


@pytest.mark.long
def test_a_users_pack_is_mined_to_where_the_screen_looks(tmp_path, capsys):
    pack = tmp_path / "strong.toml"
    pack.write_text('[cards."medicine.tea"]\nname = "Strong Tea"\ncopies = 9\nvalue = 20\npower = 2\n')
    found = listed(capsys, "mine", "--game", "scrap", "--pack", str(pack), "--games", "3", "--workers", "1")
    assert found[0]["position"]["cards"]["medicine.tea"]["name"] == "Strong Tea"
    assert [each.written() for each in own_puzzles(home(), "scrap")[0]] == found
    assert listed(capsys, "--file", str(home() / "puzzles" / "scrap-strong.json.gz")) == found


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--theme", "long-chian"], "long-chain"),
        (["--file", "notes.txt"], "notes.txt: This is not a file of puzzles"),
        (["mine", "--games", "0"], "games"),
        (["mine", "--pack", "missing.csv"], "missing.csv"),
        (["mine", "--out", "notes.txt"], "notes.txt is there already"),
    ],
)
def test_bad_arguments_are_explained_and_lose_nothing(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    assert main(["puzzles", *arguments]) == 2
    assert message in capsys.readouterr().err and (tmp_path / "notes.txt").read_text() == "mine"
