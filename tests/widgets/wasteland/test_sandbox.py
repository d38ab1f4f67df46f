import random
import re
from base64 import b64encode

from raiders_core import games, wasteland
from raiders_widgets import card_workshop, sandbox, table
from tests.support.contexts import plain_screens
from tests.support.pages import actions, click, fill, text, wait
from tests.support.wasteland import played, position, site


def test_a_position_is_set_up_by_clicks_saved_and_played(home):
    panel = click(
        sandbox(), "gang:0:patrol", "zone:sites.0.squad", "set:sites.0.holder:hyenas", "put:slave", "play"
    )
    assert "Greys need a fighter" in text(panel, ".refusal") and text(panel, ".editor")
    click(
        panel,
        "put:hyenas.biter",
        "step:sites.0.loot:-1",
        "remove:sites:2",
        "trophy:0:iron",
        "set:phase:capture",
    )
    click(
        panel, "zone:players.0.base", "put:patrol.marshal", "put:merc", "put:fanatic", "take:players.0.base:1"
    )
    fill(panel, file="../ambush")
    assert "letters" in text(click(panel, "save"), ".refusal")
    fill(panel, file="ambush")
    click(panel, "save", "play", "everyone", "site:0")
    assert panel.position["players"][1]["wounded"] == ["hyenas.biter"]

    saved = games.read_position(home / "positions" / "ambush.toml")
    assert saved["players"][0]["base"] == ["patrol.marshal", "fanatic"] and "hyenas.biter" in saved["cards"]
    assert [each["loot"] for each in saved["sites"]] == [4, 5]
    assert click(sandbox(), "edit", "load:ambush.toml").position == wasteland.from_position(saved).position()


def test_any_clicks_leave_a_position_or_name_its_one_fault():
    rng, panel = random.Random(1), sandbox()
    for _ in range(60):
        panel.click(rng.choice([action for action in actions(panel, "[data-act]") if action != "play"]))
        assert "refusal" not in panel.surface.html or "Greys need a fighter" in panel.surface.html


def test_the_best_line_is_shown_as_a_tree_and_can_be_watched():
    me = {"hand": ["demo.driver", "fighter"], "base": ["demo.looter"]}
    start = position(me, sites=[site("patrol", "fighter"), site()], phase="deploy")
    start["players"][0]["base"].append("fighter")
    panel = wait(click(sandbox(start), "best:loot"))
    assert text(panel, ".finder section:first-child h3") == "3 loot"
    assert "The search was complete" in text(panel, ".finder")
    wait(click(panel, "best:abilities"))
    assert text(panel, ".finder section:first-child .tree > li > .pill").startswith("Driver")
    click(wait(click(panel, "best:loot")), "line:0", *["next"] * 9)
    assert panel.position["players"][0]["loot"] == 3


def test_a_line_that_needs_a_draw_gives_its_odds():
    cards = {"merc.scout": {"name": "Scout", "trigger": "entry", "ability": "draw 1, then deploy 1"}}
    me = {"hand": ["merc.scout"], "deck": ["merc", "merc", "merc", "demo.looter"], "base": ["fighter"]}
    panel = wait(click(sandbox(position(me, phase="deploy", cards=cards)), "best:loot"))
    assert "Needs Looter to come up: 25%. Worth 1.25 on average." in text(
        panel, ".finder section:first-child"
    )


def test_the_table_draws_the_chain_that_just_happened_and_advises_on_hires():
    start = position({"hand": ["demo.caller", "demo.sniper"]}, phase="deploy")
    game = played(start, "deploy demo.caller", "use demo.caller", "pick demo.sniper", "use demo.sniper")
    assert text(table(game), ".chain li li .pill").startswith("Sniper")
    assert text(click(table(game), "move:pass"), ".chain li li .pill").startswith("Sniper")

    game = wasteland.new_game(
        ["hyenas", "patrol"], seed=1, first_game=True, mercenaries=["merc.dodger", "merc.guitarist"]
    )
    panel = click(table(game), "advice")
    assert "new chain" in text(panel, ".advice")
    assert re.match(r"[+−]\d+\.\d points of lead over a game \(\S+ to \S+\)", text(panel, ".advice .figures"))


def test_the_finder_plays_for_points_and_shows_the_rivals_reply():
    rival = {"base": ["fighter"] * 3, "hand": ["fighter"]}
    start = position({"base": ["demo.looter", "fighter"]}, rival, [site(loot=6)], phase="capture")
    panel = wait(click(sandbox(start), "best:points"))
    assert text(panel, ".finder section:first-child h3") == "+2 points on your lead"
    assert not text(panel, ".reply")
    wait(click(panel, "best:points+reply"))
    assert text(panel, ".finder section:first-child .reply b") == "The Hyenas reply: +1 point on their lead"
    click(panel, actions(panel, ".reply button")[0], *["next"] * 6)
    assert panel.position["sites"][0]["holder"] == "hyenas"


def test_the_finder_gives_one_verdict_on_a_site():
    def verdicts(*base):
        start = position({"base": list(base)}, sites=[site("hyenas", "fighter"), site()], phase="capture")
        return text(wait(click(sandbox(start), "best:site:1")), ".finder section :is(h3, p)")

    assert set(verdicts("fighter", "merc").split("Certain.")) <= {
        "The site is yours ",
        " The site is yours ",
        "",
    }
    assert "The site is out of reach" in verdicts("fighter") and "Certain" not in verdicts("fighter")


def test_starting_again_can_be_taken_back():
    panel = click(sandbox(), "put:merc", "retry")
    assert panel.position["players"][0]["hand"] == [] and "bring-back" in actions(panel, ".toolbar .btn")
    assert click(panel, "bring-back").position["players"][0]["hand"] == ["merc"]


def test_a_position_saved_in_the_card_editors_sandbox_is_downloaded_too(home):
    downloads = []
    with plain_screens():
        screen = card_workshop()
    screen.on_download = downloads.append
    click(screen, "try", "save")
    (saved,) = (home / "positions").iterdir()
    assert downloads == [{"download": saved.name, "content": b64encode(saved.read_bytes()).decode()}]
