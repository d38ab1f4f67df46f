import csv

import pytest

from raiders_core import bots, scrap, wasteland
from raiders_core.classes.results import results_bytes
from raiders_core.classes.tables import Standing
from raiders_core.classes.tournaments import Scoreboard
from raiders_core.engine.game import Game
from raiders_core.engine.judge import fired
from raiders_core.wasteland.strategy.coach.chains import longest_chain
from raiders_widgets.teaching.highlights import best_chain, best_turn
from raiders_widgets.teaching.projector import Projector
from raiders_widgets.teaching.teacher import TeacherScreen
from tests.support.classes import LINK, did
from tests.support.contexts import plain_context
from tests.support.pages import actions, click, page, text


def join(records, names):
    return [records.join(name) for name in names]


def seated(records, state="playing"):
    tables = (table for table in records.tables.all() if table.state == state)
    return ["".join(sorted(seat.name or "-" for seat in table.seats)) for table in tables]


def rows(screen):
    return [
        [cell.text for cell in row.select("th, td")] for row in page(screen).select(".standings tbody tr")
    ]


def test_the_room_is_seated_by_progress_without_those_who_left_or_sit_out(records, panel):
    learners = join(records, "ABCDEFGHI")
    for stars, name in zip((3, 3, 2, 2), "AGBF", strict=True):
        did(records, learners["ABCDEFGHI".index(name)], "solved", "one-hire", stars=stars)
    records.mark_left(learners[-1])
    click(
        panel,
        "tab:tables",
        f"plays:{learners[-2].id}",
        "seating:by:progress",
        "clock:60",
        "coach:off",
        "pair",
    )
    assert seated(records) == ["AG", "BF", "CDE"] and records.latest().kind == "tables"
    assert {table.clock for table in records.tables.all()} == {60} and not records.tables.coach_allowed

    records.join("J")
    click(panel, "latecomers")
    assert seated(records) == ["AG", "BF", "CDE", "-J"]
    click(panel, "seating:size:4", "seating:game:scrap", "pair")
    assert "4 games are unfinished" in text(panel, ".rt-toast") and len(seated(records)) == 4
    click(panel, "sure:pair")
    assert [(table.game, len(table.people)) for table in records.tables.all()] == [("scrap", 4)] * 2


def test_counting_someone_in_or_out_does_not_outlast_its_reason(records, panel):
    back, out, asleep = join(records, "ABC")
    click(panel, "tab:tables", f"plays:{back.id}", f"plays:{back.id}", f"plays:{out.id}")
    for hours, playing in ((1, "C away"), (24, "B")):
        records.clock.now += hours * 3600
        records.update(out)
        click(panel, f"plays:{asleep.id}" if hours == 1 else "tab:tables")
        assert text(panel, ".players [aria-pressed=true]") == playing


@pytest.mark.parametrize(("action", "message"), [("pair", "Nobody is here"), ("round", "at least two")])
def test_an_empty_room_is_not_paired(records, panel, action, message):
    assert message in text(click(panel, action), ".rt-toast") and records.latest() is None


def test_a_tournament_has_byes_latecomers_standings_and_an_export(records, panel):
    def finish():
        """The earlier letter wins, by one point."""
        for table in records.tables.all():
            if table.state == "playing":
                first = min(seat.name for seat in table.seats)
                records.tables.end(table.id, [5 + (seat.name == first) for seat in table.seats])

    learners = join(records, "ABC")
    click(panel, "tab:tables", f"plays:{learners[2].id}", "round")
    finish()
    click(panel, f"plays:{learners[2].id}", "round")
    screen = Projector(plain_context(), records, LINK)
    assert seated(records) == ["AC"] and "B has the bye" in text(screen, ".tally")
    records.join("D")
    click(panel, "latecomers")
    assert seated(records) == ["AC", "BD"]
    finish()
    records.join("E")
    panel = click(TeacherScreen(plain_context(), records, LINK), "tab:tables", "round")
    assert len(seated(records)) == 2 and not {"AB", "AC", "BD"} & set(seated(records))
    finish()
    click(panel, "project:standings")
    screen.refresh()
    assert text(screen, "h2") == "Final standings" and rows(screen)[0][:6] == ["1", "A", "1", "1", "1", "3"]
    assert (
        sum(int(row[5]) for row in rows(screen)) == 6 and [row[4] for row in rows(screen)].count("bye") == 1
    )

    standings, games = (
        list(csv.reader(results_bytes(records, ".csv", name).decode("utf-8-sig").splitlines()))
        for name in ("standings", "games")
    )
    assert standings[1][:4] + standings[1][5:] == ["A", "1", "1", "3", "3", "win", "win", "win"]
    assert [row[0] for row in standings[1:]] == [row[1] for row in rows(screen)] and len(games) == 11
    assert "pair" in actions(click(panel, "close"), "[data-act]")


def test_the_teacher_can_change_a_result(records, panel):
    join(records, ["<i>A", "B"])
    click(panel, "tab:tables", "round")
    (table,) = records.tables.all()
    first, second = (seat.name for seat in table.seats)
    records.tables.end(table.id, [9, 4])
    screen = Projector(plain_context(), records, LINK)
    click(screen, "scene:standings")
    for choice, points in ((1, {first: "0", second: "1"}), (2, {first: "½", second: "½"})):
        click(panel, actions(click(panel, "correct:1"), "[data-act^=award]")[choice])
        screen.refresh()
        assert {row[1]: row[3] for row in rows(screen)} == points
    assert [seat.score for seat in records.tables.get(table.id).seats] == [9, 4]


def test_whoever_goes_home_with_the_bye_keeps_it(records, panel):
    join(records, "ABC")
    click(panel, "tab:tables", "round")
    bye = records.learner(Scoreboard.latest(records).bye)
    assert f"{bye.name} has the bye" in text(panel, ".rt-toast")
    records.join("D")
    assert "latecomers" not in actions(click(panel, f"plays:{bye.id}"), "[data-act]")
    records.join("E")
    click(panel, "latecomers")
    assert seated(records)[1] == "DE" and rows(panel)[0][1:3] == [bye.name, "bye"]


def test_a_round_is_cut_short_only_once_the_teacher_is_sure(records, panel):
    learners = join(records, "ABCD")
    click(panel, "tab:tables", "round", "round", "dismiss", "sure:round")
    assert seated(records, "over") == []
    records.remove(learners[0])
    click(panel, "round", "sure:round")
    assert len(seated(records, "over")) == 2 and len(seated(records)) == 1
    click(panel, "end-tournament", "sure:end-tournament")
    assert seated(records) == [] and "Final standings" in text(panel, "h3")
    assert sorted(row[1] for row in rows(panel)) == ["B", "C", "D"]


def test_a_stalled_table_comes_first_and_one_that_a_lesson_paused_is_not_stalled(records, panel):
    join(records, "ABCD")
    click(panel, "tab:tables", "pair")
    first, second = records.tables.all()
    records.clock.now += 125
    game = records.tables.game(first.id)
    records.tables.record(first.id, 1, 0, [], Standing.of(game))
    panel.refresh()
    assert text(panel, ".glance .status").startswith(
        f"⚠ Stalled: {second.seats[second.deciding].name}, 2 min"
    )
    assert text(click(panel, "tab:room"), "button.alarm") == "⚠ 1 table stalled"
    records.clock.now += 1
    assert text(click(panel, "send-lesson:days", "tab:tables"), ".status") == "Paused Paused"


@pytest.mark.long
def test_a_table_and_then_its_best_chain_go_on_the_projector(records, panel, monkeypatch):
    monkeypatch.setattr("raiders_core.classes.tables.fresh_seed", lambda: 1)
    table = records.tables.open(
        "wasteland", [each.id for each in join(records, ["Anna", "Boris"])], is_first=False
    )
    screen = Projector(plain_context(), records, LINK)
    click(panel, f"project:table:{table.id}")
    screen.refresh()
    assert "Anna" in text(screen, ".table") and "scene:chain" not in actions(screen, "[data-act]")
    records.tables.play_out(table.id)
    click(panel, f"project:chain:{table.id}")
    screen.refresh()
    while "next" in actions(screen, "[data-act]"):
        screen.click("next")
    cards = best_chain(records.tables.game(table.id)).cards
    assert f"made a chain of {len(cards)}: " in text(screen, ".task.solved")


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 80), marks=pytest.mark.slow)])
def test_the_best_chain_is_the_games_longest_and_replays(seeds):
    def longest(game):
        return len(longest_chain([each["cause"] for each in fired(game.log)]))

    for seed in seeds:
        game = wasteland.new_game(["valkyries", "flawless"], seed=seed, pack=wasteland.veteran_pack())
        bot = bots.get("steady")
        while not game.is_over:
            game.play(bot.choose(game.view(game.to_move)))
        if not (chain := best_chain(game)):
            assert longest(game) < 2
            continue
        replay = Game.from_position(game.rules, chain.position)
        for move in chain.moves:
            replay.play(move)
        assert len(chain.cards) == longest(game) == longest(replay), seed


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 30), marks=pytest.mark.slow)])
def test_scraps_best_turn_gains_most_and_replays(seeds):
    for seed in seeds:
        game, bot = scrap.new_game(3, seed=seed, ending=scrap.Ending(turns=2)), bots.get("steady")
        gains = []
        while not game.is_over:
            turn, before = game.position()["turn"], game.scores()
            while not game.is_over and game.position()["turn"] == turn:
                game.play(bot.choose(game.view(game.to_move)))
            gains.append(game.scores()[turn] - before[turn])
        best = best_turn(game)
        replay = Game.from_position(game.rules, best.position)
        side, before = game.sides[best.seat], replay.scores()
        for move in best.moves:
            replay.play(move)
        assert best.gain == max(gains) == replay.scores()[side] - before[side], seed
