import shutil
from contextlib import closing

import pytest

from raiders_core.classes import ClassRecords
from raiders_core.classes.tables import Played, Standing
from raiders_core.engine.errors import BadInput
from raiders_core.games import GAMES
from tests.support.paths import SAMPLES


@pytest.fixture
def ids(records):
    return [records.join(name).id for name in ("Anna", "Boris", "Anna")]


@pytest.mark.parametrize("game", GAMES)
def test_a_table_is_dealt_played_out_and_replayed(records, ids, game):
    tables = records.tables
    table = tables.open(game, ids[::2], size=3, event="cup", round=2)
    assert [seat.name for seat in table.seats] == ["Anna", "Anna (2)", ""]
    assert (table.state, table.deciding) == ("playing", tables.game(table.id).to_move)
    assert tables.whereabouts() == dict.fromkeys(ids[::2], (table.id, records.clock()))
    tables.play_out(table.id)
    (over,), played = tables.all("cup"), tables.game(table.id)
    assert (over.state, over.round, over.deciding, tables.all("other")) == ("over", 2, None, [])
    assert {seat.side: seat.score for seat in over.seats} == played.scores()
    assert [seat.side for seat in over.seats if seat.won] == played.winners() != []


def test_an_open_table_begins_when_it_is_full_and_closes_when_it_is_empty(records, ids):
    tables, (anna, boris, late) = records.tables, ids
    first = tables.open("wasteland", [anna], size=2, waits=True).id
    second = tables.open("wasteland", [boris], size=2, waits=True).id
    tables.join(first, anna)
    assert tables.get(first).state == "open"
    tables.join(first, boris)
    assert (tables.get(first).state, tables.get(second).state) == ("playing", "closed")
    with pytest.raises(BadInput, match="no free seat"):
        tables.join(first, late)
    tables.go_to(anna, None)
    assert tables.get(first).seat_of(anna) == 0 and list(tables.whereabouts()) == [boris]


def test_time_is_called_with_the_scores_as_they_stand_and_no_move_follows(records, ids):
    tables = records.tables
    table = tables.open("wasteland", ids[:2]).id
    game = tables.game(table)
    tables.end(table)
    game.play(move := game.legal_moves()[0])
    tables.record(table, 5, 0, [Played(move, False)], Standing.of(game))
    assert [seat.won for seat in tables.get(table).seats] == [0.5, 0.5]
    assert (tables.get(table).state, tables.moves(table)) == ("over", [])


@pytest.mark.parametrize(
    ("learners", "size", "message"),
    [
        ([1, 1], 2, "two seats"),
        ([None], 2, "at least one"),
        ([1, 9], 2, "of this class"),
        ([1], 5, "2, 3 or 4"),
    ],
)
def test_a_table_that_cannot_be_is_refused(records, ids, learners, size, message):
    with pytest.raises(BadInput, match=message):
        records.tables.open("wasteland", learners, size=size)
    assert records.tables.all() == []


def test_the_second_format_keeps_a_game_in_play_and_a_result(tmp_path):
    shutil.copy(SAMPLES / "class-2.sqlite", tmp_path / "class.sqlite")
    with closing(ClassRecords(tmp_path)) as records:
        over, playing = records.tables.all()
        assert (over.state, over.event, [seat.won for seat in over.seats]) == ("over", "cup", [0, 1])
        game = records.tables.game(playing.id)
        assert (len(game.decisions), game.to_move) == (12, playing.deciding)
        assert records.tables.whereabouts()[1].table == playing.id


def test_a_released_class_gets_tables_with_its_own_cards_and_loses_nothing(tmp_path):
    shutil.copy(SAMPLES / "class-1.sqlite", tmp_path / "class.sqlite")
    with closing(ClassRecords(tmp_path)) as records:
        before = records.learners(), records.activity()
        records.tables.clock, records.tables.coach_allowed = 60, False
        table = records.tables.open("wasteland", [1, 2])
    with closing(ClassRecords(tmp_path)) as records:
        assert (records.learners(), records.activity()) == before and before[1]
        assert records.tables.all() == [table] and not records.tables.coach_allowed
        assert (table.clock, [seat.name for seat in table.seats]) == (60, ["Анна", "Анна (2)"])
        cards = records.tables.game(table.id).view(None).cards
        assert any(card.origin == "custom" for card in cards.values())
