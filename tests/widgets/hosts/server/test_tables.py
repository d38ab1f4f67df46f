"""Shared tables, as their players' pages see them."""

import random
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from raiders_core import bots
from raiders_core.classes import ClassRecords, RecordsError, tables
from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import IllegalMove
from raiders_core.games import GAMES
from raiders_core.tutor import coach
from raiders_core.tutor.coach.coaches import MissedChain
from raiders_widgets.scrap.table.reactions import default_move, unasked
from raiders_widgets.screens.together import hall
from raiders_widgets.screens.together import match as rules
from raiders_widgets.screens.together.match import Refused
from raiders_widgets.screens.together.onlooker import Onlooker
from raiders_widgets.screens.together.window import SeatWindow
from tests.support.classes import Clock
from tests.support.screens import words_of
from tests.support.together import Club, lit, next_click

DUE = "▶ Your decision · Table 1"


@pytest.fixture
def club(tmp_path, loop, monkeypatch):
    monkeypatch.setattr(tables, "fresh_seed", lambda: 1)
    with closing(ClassRecords(tmp_path / "class", Clock())) as records:
        yield Club(records, loop)


@pytest.fixture
def pair(club):
    return club.arrive("Ann"), club.arrive("Bob")


def said(device):
    return " ".join(words_of(device.html).split())


def moves(match):
    return [each.move for each in match.game.decisions]


async def soon(call):
    return call()


def play_until(club, match, is_met):
    while not is_met():
        club.play(match, bots.get("steady").choose(match.game.view(match.deciding)))


def test_friends_open_join_and_watch_a_table(club, pair):
    (ann, bob), cat = pair, club.arrive("<i>Cat</i>")
    ann.press("choose:size:3", "open-table")
    bob.press("join:1")
    assert "Waiting for 1 more player" in said(ann) and cat.offering("join:1")
    bob.press("begin")
    cat.press("watch:1")
    assert (ann.title, bob.title, cat.title) == (DUE, "Tables", "Tables")
    assert lit(ann.html) and not lit(bob.html) and not lit(cat.html)
    assert all("Ann is deciding" in said(each) and "Steady bot" in said(each) for each in (bob, cat))
    assert 'class="hand' in bob.html and 'class="hand' not in cat.html
    cat.press("leave", "open-table")
    ann.press("leave", "leave:now")
    assert "<i>Cat</i>" in said(ann) and "<i>Cat" not in ann.html


def test_a_move_from_the_wrong_seat_or_on_an_old_version_is_refused(club, pair):
    (ann, bob), match = pair, club.seat(*pair)
    stale = ann.clicking("move:pass")
    for seat, version in ((1, 0), (None, 0), (0, 1)):
        with pytest.raises(Refused):
            match.submit(seat, version, "pass")
    with pytest.raises(IllegalMove):
        match.submit(0, 0, "send 1: nobody")
    bob.ask(**bob.clicking("undo") | {"act": "move:pass"})
    assert (moves(match), club.records.tables.moves(1)) == ([], [])
    club.play(match, "pass")
    ann.ask(**stale)
    assert moves(match) == ["pass"] and "nothing was played" in said(ann)


def test_a_refusal_teaches_only_whoever_slipped(club, pair):
    (ann, bob), _ = pair, club.seat(*pair)
    ann.press("site:0")
    assert "data-rule" in ann.html and "data-rule" not in bob.html
    assert [(each.learner, each.kind) for each in club.records.activity()] == [(ann.learner.id, "refused")]


def test_scraps_story_calls_people_by_name_and_a_bot_by_its_seat(club):
    ann, cat = club.arrive("Ann"), club.arrive("<i>Cat</i>", "ru")
    match = club.seat(ann, cat, game="scrap", size=3)
    play_until(club, match, lambda: match.game.view(None).turns > 3)

    def story(markup):
        assert "<i>Cat" not in markup
        return BeautifulSoup(markup, "html.parser").select_one("[role=log]").get_text(" ")

    onlooker = Onlooker(club.records, 1)
    for told in map(story, (ann.html, onlooker.html())):
        assert all(f": {name} " in told for name in ("Ann", "<i>Cat</i>", "Player 3"))
        assert "Player 1" not in told and "Player 2" not in told
    assert ": Ann " in story(cat.html) and "игрока <i>Cat</i>" in story(cat.html)
    assert "Ann" not in onlooker.html(names=False)


def with_other_secrets(game, seat, draw):
    """What is drawn if all that this seat can't see is dealt afresh."""
    real = game._state, game._legal
    game._state, game._legal = game.rules.imagine(game.view(seat), Chance(len(game.log))), None
    try:
        return draw()
    finally:
        game._state, game._legal = real


def spy_on(device, match, leaks):
    """Each message must bring the page to what it would show whatever the hidden cards were."""

    def check(news):
        screen, shown = device.screen, device.parts[device.page["order"][-1]]
        assert set(news) <= {"page", "parts", "recorded", "now"}
        assert set(news["parts"]) <= {device.page["order"][-1]}
        assert set(shown) == {"html", "stamp", "spoken", "busy", "live"}
        assert device.title in (DUE, "Tables")
        seat = match.table.seat_of(device.learner.id)
        twin = with_other_secrets(match.game, seat, lambda: (screen._html(), screen._spoken()))
        # The end of a game of Scrap counts the hands.
        leaks.append((shown["html"], shown["spoken"]) != twin and not match.is_over)

    device.on_message = check


def spied_game(club, pair, game, clicks):
    match, onlooker, dice = (
        club.seat(*pair, game=game, size=3, is_first=False),
        club.arrive("Cat"),
        random.Random(1),
    )
    onlooker.press("watch:1")
    leaks = []
    for device in (*pair, onlooker):
        spy_on(device, match, leaks)
    for _ in range(clicks):
        if not match.is_over:
            device = pair[match.deciding]
            device.press(next_click(device.html, dice))
    return leaks


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "clicks", [4, pytest.param(30, marks=pytest.mark.long), pytest.param(2000, marks=pytest.mark.slow)]
)
def test_no_message_depends_on_a_hidden_card(club, pair, game, clicks):
    leaks = spied_game(club, pair, game, clicks)
    assert len(leaks) > 4 and not any(leaks)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_a_rivals_hand_in_a_message_would_be_noticed(club, pair, game, monkeypatch):
    monkeypatch.setattr(SeatWindow, "viewer", property(lambda window: window.game.to_move))
    assert any(spied_game(club, pair, game, 2))


def test_an_undo_needs_consent_and_stops_at_a_reveal(club, pair):
    (ann, bob), match = pair, club.seat(*pair)
    ann.press("move:pass", "undo")
    assert "Ann asks to take back" in said(bob) and (ann.title, bob.title) == ("Tables", DUE)
    assert "Bob deciding" in said(ann) and "Ann deciding" not in said(bob)
    bob.press("consent:no")
    assert moves(match) == ["pass"] and "has refused" in said(ann)
    ann.press("undo")
    assert "asked once" in said(ann) and not bob.offering("consent:yes")
    play_until(club, match, lambda: match.deciding == 1)
    ann.press("undo")
    assert "would be a peek" in said(ann) and not bob.offering("consent:yes")

    before = moves(match)
    bob.press("move:pass", "undo")
    ann.press("consent:yes")
    assert moves(match) == before == [each.move for each in club.records.tables.moves(1)]
    bob.press("move:pass", "undo")
    club.wait(rules.CONSENT_SECONDS)
    assert moves(match) == [*before, "pass"] and "Not everyone answered" in said(bob)


@pytest.mark.long
def test_whoever_asks_to_undo_is_told_if_another_plays_on(club, pair):
    match = club.seat(*pair, game="scrap", is_first=False)

    def asks():
        return match.ask_to_undo(1 - match.deciding) is None

    while not club.loop.run(soon(asks)):
        club.play(match, bots.get("steady").choose(match.game.view(match.deciding)))
    asker = pair[match.request.seat]
    club.play(match, match.game.legal_moves()[0])
    assert match.request is None and "your decision stands" in said(asker)


def test_nobody_who_is_away_is_taken_to_consent(club, pair):
    (ann, bob), match = pair, club.seat(*pair)
    bob.drop()
    ann.press("move:pass", "undo")
    assert moves(match) == ["pass"] and "one of them is away" in said(ann)


def test_a_bot_stands_in_after_a_wait_and_gives_the_seat_back(club, pair):
    (ann, bob), match = pair, club.seat(*pair)
    ann.drop()
    assert "Ann is away" in said(bob) and not bob.offering("absent:bot")
    club.wait(rules.GRACE_SECONDS - 1)
    bob.press("absent:wait")
    club.wait(rules.PATIENCE_SECONDS - 1)
    assert moves(match) == []
    club.wait(1)
    assert match.deciding == 1 and "a bot stands in" in said(bob)
    assert [seat.presence for seat in club.records.tables.get(1).seats] == ["bot", "here"]
    ann = club.arrive(ann.learner)
    assert "A bot played for you" in said(ann)
    play_until(club, match, lambda: match.deciding == 0)
    assert ann.title == DUE and lit(ann.html)


def test_a_bot_plays_at_once_for_whoever_leaves_but_not_to_an_empty_room(club, pair):
    (ann, bob), match = pair, club.seat(*pair, clock=30)
    ann.press("leave", "stay", "leave", "leave:now")
    assert match.deciding == 1
    before = moves(match)
    bob.press("leave", "leave:now")
    club.wait(1000)
    ann.press("return:1")
    assert moves(match) == before and "Bob is deciding" in said(ann)


def test_the_clock_has_a_bot_decide_and_the_review_passes_over_that(club, pair):
    (ann, _), match = pair, club.seat(*pair, clock=30)
    assert f'data-until="{int(1000 * (club.records.clock() + 30))}"' in ann.html
    club.wait(29)
    ann.press("move:pass")
    club.wait(29)
    assert moves(match) == ["pass"]
    club.wait(1)
    assert match.deciding == 1 and "Your time ran out" in said(ann)
    club.records.tables.end(1)
    club.wait(0)
    ann.press("review:0")
    (work,) = club.pool.waiting.values()
    assert work.call.keywords["skipped"] == set(range(1, len(moves(match)))) != set()
    assert "called time" in said(ann) and not lit(pair[1].html)


def test_a_reaction_window_closes_by_itself_whatever_the_hand(club, pair):
    match = club.seat(*pair, game="scrap", is_first=False)
    game = match.game
    play_until(club, match, lambda: default_move(game))
    asked, before = pair[match.deciding], moves(match)
    assert with_other_secrets(game, None, lambda: (unasked(match), match.deadline)) == (None, match.deadline)
    club.wait(rules.WINDOW_SECONDS - 1)
    asked.press("more-time")
    club.wait(rules.MORE_SECONDS)
    assert moves(match) == before and not asked.offering("more-time")
    club.wait(1)
    assert moves(match)[len(before)] == "pass" and "the table passed for you" in said(asked)


def test_the_teacher_turns_the_coach_off_and_on(club, pair):
    (ann, _), _ = pair, club.seat(*pair)
    ann.press("coach")
    club.records.tables.coach_allowed = False
    club.wait(0)
    assert not (ann.offering("coach") or ann.offering("advice"))
    club.records.tables.coach_allowed = True
    club.wait(0)
    assert ann.offering("coach") and ann.offering("advice")


@pytest.mark.long
def test_a_learner_in_a_lesson_is_called_back(club, pair):
    (_, bob), match = pair, club.seat(*pair)
    bob.ask(do="open", notebook="01-aim")
    assert "It is your decision" not in bob.html
    play_until(club, match, lambda: match.deciding == 1)
    assert bob.title == DUE and "It is your decision at table 1" in bob.html
    club.wait(rules.GRACE_SECONDS)
    assert "A bot is playing for you" in bob.html
    club.records.send_lesson("hire")
    club.wait(0)
    club.wait(0)
    assert not any("Go back to it" in each.html or "▶" in each.title for each in pair)


@pytest.mark.long
def test_a_restart_brings_back_each_screen(club, pair, loop):
    match = club.seat(*pair)
    play_until(club, match, lambda: len(moves(match)) > 6)
    again = Club(club.records, loop)
    assert {seat.presence for seat in club.records.tables.get(1).seats} == {"away"}
    back = [again.arrive(each.learner) for each in pair]
    assert list(map(said, back)) == list(map(said, pair))
    assert back[0].screen._window.game.position() == match.game.position()


@pytest.mark.long
def test_a_restart_drops_a_request_and_begins_the_clock_again(club, pair, loop):
    club.seat(*pair, clock=30)
    club.wait(29)
    pair[0].press("move:pass", "undo")
    club.wait(29)
    again = Club(club.records, loop)
    again.wait(1000)
    ann, bob = (again.arrive(each.learner) for each in pair)
    again.wait(29)
    assert [each.move for each in club.records.tables.moves(1)] == ["pass"]
    assert lit(ann.html) and not bob.offering("consent:yes")
    again.wait(1)
    assert "Your time ran out" in said(ann)


@pytest.mark.long
def test_two_devices_share_a_seat_and_a_click_on_both_plays_once(club, pair):
    (ann, bob), match = pair, club.seat(*pair)
    tablet = club.arrive(ann.learner)
    second = tablet.clicking("move:pass")
    ann.press("move:pass")
    tablet.ask(**second)
    assert moves(match) == ["pass"] and tablet.html == ann.html
    ann.drop()
    assert match.here == {0, 1} and "away" not in said(bob)


@pytest.mark.long
def test_a_move_that_crosses_the_teachers_ending_is_not_shown(club, pair):
    (ann, _), _ = pair, club.seat(*pair)
    club.records.tables.play_out(1)
    ann.press("move:pass")
    assert ann.screen._window.game.position() == club.records.tables.game(1).position()


@pytest.mark.long
def test_a_renamed_rival_is_renamed_and_a_removed_one_offers_no_rematch(club, pair):
    (ann, bob), _ = pair, club.seat(*pair)
    club.records.rename(ann.learner, "Anna")
    club.wait(0)
    assert "Anna is deciding" in said(bob)
    club.records.tables.end(1)
    club.wait(0)
    ann.press("rematch")
    club.records.remove(ann.learner)
    club.wait(0)
    assert bob.screen._failure is None and "Anna" not in said(bob) and bob.offering("rematch")


@pytest.mark.long
def test_moves_wait_in_order_for_a_full_disk(club, pair, monkeypatch):
    def fail(**_):
        raise RecordsError("full")

    match, store = club.seat(*pair), club.records._store
    with monkeypatch.context() as full:
        full.setattr(store, "writing", fail)
        play_until(club, match, lambda: len(moves(match)) > 4)
        pair[0].press("leave", "leave:now")
        assert "could not be saved" in said(pair[0]) and club.records.tables.moves(1) == []
    club.wait(0, club.disk.check)
    assert club.records.tables.game(1).position() == match.game.position()


@pytest.mark.long
def test_a_rematch_is_kept_for_those_who_played_and_turns_the_seats(club, pair):
    (ann, bob), cat, _ = pair, club.arrive("Cat"), club.seat(*pair, size=3)
    club.records.tables.end(1, scores=[5, 3, 1])
    club.wait(0)
    assert "You win!" in said(ann) and "The winner: Ann." in said(bob)
    assert ann.offering("review:0") and not ann.offering("review:1")
    ann.press("rematch")
    assert "Ann asks for a rematch" in said(bob) and not cat.offering("join:2")
    bob.press("rematch")
    assert club.records.tables.get(2).learners == [bob.learner.id, None, ann.learner.id]
    assert bob.title == "▶ Your decision · Table 2"
    ann.press("leave", "leave:now", "look-back:1")
    assert "You win!" in said(ann)


def test_a_table_that_nobody_waits_at_is_closed(club, pair):
    ann, bob = pair
    ann.press("open-table")
    ann.drop()
    club.wait(hall.DESERTED_SECONDS + 1)
    assert not bob.offering("join:1") and "Table 1 was closed" in said(club.arrive(ann.learner))


@pytest.mark.long
def test_the_room_sees_a_table_with_no_names_and_follows_an_undo(club, pair):
    (ann, bob), match = pair, club.seat(*pair)
    onlooker = Onlooker(club.records, 1)
    ann.press("move:pass")
    assert "Ann is deciding" in onlooker.html() and "Ann" not in onlooker.html(names=False)
    ann.press("undo")
    bob.press("consent:yes")
    play_until(club, match, lambda: match.deciding == 1)
    assert with_other_secrets(onlooker.news() and onlooker.game, None, onlooker.html) == onlooker.html()
    assert onlooker.game.position() == match.game.position()


def stern_review(*_, **__):
    return coach.Review([], [coach.Mistake(0, 1, "a", "b", 2.0, "c")], [MissedChain(0, 1, (), [])])


def test_a_review_offers_a_second_try_but_no_replay(club, pair, monkeypatch):
    monkeypatch.setattr(coach, "review", stern_review)
    (ann, _), _ = pair, club.seat(*pair)
    ann.press("move:pass")
    club.records.tables.end(1)
    club.wait(0)
    ann.press("review:0")
    club.wait(0, club.pool.run_all)
    assert ann.offering("second-try:0") and "Chains that you had in hand" in said(ann)
    assert "rewind:" not in ann.html and "Replay" not in said(ann)
