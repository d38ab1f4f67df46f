import os
import random

import ipywidgets
import pytest

from raiders_core import wasteland
from raiders_widgets import table
from tests.support.pages import actions, click, page, text
from tests.support.wasteland import played, position, site

LIT = "button.can, .mat.can .plate"
PEOPLE = ["human", "human"]


def saves(home):
    return sorted((home / "saves").glob("*.json"))


@pytest.mark.parametrize(
    "seed", [0, pytest.param(1, marks=pytest.mark.slow), pytest.param(2, marks=pytest.mark.long)]
)
def test_what_is_lit_is_legal_and_anything_else_is_explained(seed):
    rng = random.Random(seed)
    gangs = wasteland.GANGS[2 * seed :][:2]
    panel = table(
        wasteland.new_game(gangs, seed=seed, handicap=[0]), ["human", ["human", "random", "steady"][seed]]
    )
    models = len(ipywidgets.widgets.widget._instances)
    for _ in range(120):
        before, shown = panel.game.position(), page(panel)
        lit = [found["data-act"] for found in shown.select(LIT)]
        unlit = [
            found["data-act"]
            for found in shown.select("button.card:not(.can, .site.can *, .mat.can *), .phase")
        ]
        panel.click(rng.choice(unlit))
        assert panel.game.position() == before and 'class="notice' in panel.surface.html
        panel.click(rng.choice(lit))
        assert "notice refusal" not in panel.surface.html
    assert len(panel.game.decisions) > 30
    assert len(ipywidgets.widgets.widget._instances) == models


def test_a_squad_shows_live_odds_and_a_weak_one_is_explained():
    start = position(
        {"base": ["fighter", "merc", "slave"]},
        sites=[site("hyenas", "fighter", "merc"), site()],
        phase="capture",
    )
    panel = click(table(played(start)), "card:base:0:1")
    assert text(panel, ".odds") == "✕ Needs a fighter ✕ Needs a fighter"
    click(panel, "everyone", "site:0")
    assert text(panel, ".odds") == "✕ 2 against 2 ✓ 2 against 0"
    assert text(panel, ".notice").startswith(
        "Onslaught 2 against 2 defenders: you need 3. Slaves add nothing in attack."
        " Onslaught must beat defence printed rule"
    )
    click(panel, "card:base:0:1", "site:1")
    assert panel.game.decisions[0].move == "send 2: fighter slave"


def test_a_wounded_twin_is_refused_and_a_ruling_says_that_it_is_one():
    start = position(
        {"base": ["merc"], "wounded": ["merc"]}, sites=[site("patrol", "fighter")], phase="capture"
    )
    assert "The wounded can't reinforce our ruling" in text(
        click(table(played(start)), "card:wounded:0:0"), ".notice"
    )


def test_a_pick_is_not_taken_from_a_copy_in_the_wrong_place():
    start = position({"hand": ["demo.caller", "merc"], "base": ["merc"]}, phase="deploy")
    panel = click(table(played(start, "deploy demo.caller", "use demo.caller")), "card:base:0:0")
    assert "Pick a card from your hand" in text(panel, ".refusal")
    assert panel.game.view(0).hand == ("merc",)


def test_undo_goes_back_past_the_bots_to_the_players_own_decision():
    panel = click(table(seed=1), "start", "move:pass", "card:hand:0:0")
    while "target 1" not in panel.game.legal_moves():
        panel.click("move:pass")
    before = panel.game.position()
    panel.click("move:pass")
    assert "The Hyenas deploy" in text(panel, ".story .new")
    assert click(panel, "undo").game.position() == before
    assert table().game.position() == before


def test_a_shared_screen_hides_hands_and_undo_stops_at_a_reveal():
    start = position({"hand": ["demo.sniper"], "deck": ["merc"]}, {"hand": ["demo.driver"]}, phase="deploy")
    panel = table(played(start), PEOPLE)
    assert "Sniper" not in panel.surface.html and "Driver" not in panel.surface.html
    click(panel, "unveil", "card:hand:0:0", "undo")
    assert text(panel, ".hand .title") == "Sniper" and "Driver" not in panel.surface.html
    click(panel, "card:hand:0:0", "move:pass", "move:pass", "undo")
    assert "would be a peek" in text(panel, ".refusal") and "Driver" not in panel.surface.html
    assert text(click(panel, "unveil"), ".hand .title") == "Driver"


def test_a_game_resumes_in_mid_chain_with_the_right_person_deciding():
    start = position({"hand": ["demo.sniper"]}, sites=[site("hyenas", "fighter", "merc")], phase="deploy")
    click(table(played(start), PEOPLE), "unveil", "card:hand:0:0", "move:use demo.sniper", "site:0")
    panel = click(table(), "unveil", "card:site:0:0")
    assert panel.game.to_move == 1
    assert "The owner picks who is hit" in text(panel, ".refusal")
    assert actions(panel, LIT) == ["card:site:0:1"]


def test_two_tabs_keep_both_games(home):
    first = click(table(seed=1), "start")
    second = table()
    first.click("move:pass")
    second.click("card:market:0:0")
    assert "saved separately" in text(second, ".warning")
    kept = [click(table(), "lobby", f"open:{path.name}").game.position() for path in saves(home)]
    assert first.game.position() in kept and second.game.position() in kept and len(kept) == 2


def test_a_full_disk_is_reported_and_the_next_move_saves(home, monkeypatch):
    panel = click(table(seed=1), "start")
    before = saves(home)[0].read_bytes()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "could not be saved: No space left" in text(click(panel, "move:pass"), ".warning")
    assert saves(home)[0].read_bytes() == before
    assert not text(click(panel, "card:hand:0:0"), ".warning")
    assert table().game.position() == panel.game.position()


def test_a_damaged_save_is_reported_and_left_alone(home):
    click(table(seed=1), "start")
    (path,) = saves(home)
    path.write_text('{"format": "raid')
    panel = table()
    assert f"{path.name}: is not valid JSON" in text(panel, ".warning")
    panel.click("start")
    assert path.read_text() == '{"format": "raid' and len(saves(home)) == 2


def test_the_lobby_seats_four_and_explains_the_first_games_gangs():
    panel = click(table(), "gang:0:flawless")
    assert "A first game printed rule" in text(panel, ".refusal")
    click(
        panel,
        "mode:full",
        "gang:0:flawless",
        "add",
        "add",
        "add",
        "gang:3:flawless",
        "player:0:random",
        "start",
    )
    assert "Put a person" in text(panel, ".refusal")
    click(panel, "player:3:human", "start")
    assert (len(set(panel.game.seats)), panel.game.seats[3], panel.game.to_move) == (4, "flawless", 3)


def test_the_final_score_is_broken_down():
    me = {"loot": 20, "trophies": ["iron", "iron", "water"], "tricks": ["trick"]}
    start = position(me, sites=[site("patrol", "fighter", loot=1)], day=4, phase="capture")
    panel = click(table(played(start)), "move:pass")
    assert text(panel, ".final h2, .winner") == "The Patrol win Patrol ★ 21 2 × 6 = 12 2 × 3 = 6 1 × 2 = 2 41"


def test_a_stale_click_is_dropped_and_a_fault_is_shown(monkeypatch):
    panel = click(table(seed=1), "start")
    message = {"act": "move:pass", "stamp": panel.surface.stamp}
    for _ in range(2):
        panel.surface._handle_custom_msg(message, [])
    assert len(panel.game.decisions) == 1 and not text(panel, ".notice")
    monkeypatch.setattr(panel.game, "play", lambda move: 1 / 0)
    panel.surface._handle_custom_msg({"act": "card:hand:0:0", "stamp": panel.surface.stamp}, [])
    assert "That failed" in text(panel, ".warning")


def test_a_game_draws_itself_with_no_secret_and_names_stay_text():
    cards = {"merc.x": {"name": "<img src=x>"}}
    game = played(
        position({"base": ["merc.x"], "hand": ["demo.sniper"]}, {"hand": ["demo.driver"]}, cards=cards)
    )
    picture = game._repr_html_()
    assert "&lt;img src=x&gt;" in picture and "<img" not in picture
    assert "Sniper" not in picture and "Driver" not in picture
    own = game.view(0)._repr_html_()
    assert "Sniper" in own and "practice" in own and "Driver" not in own
