"""Two tables with one save, as when a page is reloaded while a bot thinks."""

import pytest

from raiders_core import bots, scrap, wasteland
from raiders_core.files.slots import saved_files
from raiders_widgets.screens.table.match import Match
from tests.support.contexts import plain_screens

NEW_GAMES = {
    "raiders": lambda: wasteland.new_game(["hyenas", "patrol"], seed=1, pack=wasteland.veteran_pack()),
    "scrap": lambda: scrap.new_game(2, seed=1),
}


def play_until_the_bot_thinks(match):
    while not match.is_thinking:
        match.play(bots.get("steady").choose(match.game.view(0)))


@pytest.fixture(params=NEW_GAMES)
def tables(request, tmp_path):
    with plain_screens():
        old = Match.start(NEW_GAMES[request.param](), ["human", "search"], tmp_path)
        play_until_the_bot_thinks(old)
        yield old, Match.resume(tmp_path / old.file)


@pytest.mark.parametrize("last", [0, 1])
def test_both_follow_the_bots_moves_in_one_save(tables, tmp_path, last):
    while thinking := [match for match in tables if match.is_thinking]:
        for match in thinking:
            match.deliver(None)
    assert tables[0].game.position() == tables[1].game.position()
    play_until_the_bot_thinks(tables[last])
    [save] = saved_files(tmp_path)
    assert Match.resume(save).game.decisions == tables[last].game.decisions


def test_a_table_that_undid_is_not_followed(tables, tmp_path):
    old, new = tables
    new.undo()
    old.deliver(None)
    kept = {Match.resume(path).game.decisions for path in saved_files(tmp_path)}
    assert kept == {old.game.decisions, new.game.decisions} and len(kept) == 2
