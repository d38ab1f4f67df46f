import gc
import inspect
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import permutations
from math import inf

import pytest

from raiders_core import wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.wasteland.lines import GOALS, best_lines, dealing

LINES = {
    "valkyries.scout": ("entry", "draw 1, then deploy 1"),
    "valkyries.horn": ("capture", "if 2+ fighters here: draw 2, then deploy a mercenary"),
    "valkyries.agent": ("entry", "hire 1, then deploy a mercenary"),
    "valkyries.raider": ("entry", "gain a fanatic; attack with up to 2"),
    "valkyries.banker": ("capture", "take 1 loot from here per grey here, up to 2"),
    "valkyries.medic": ("capture", "if 1+ beaten: heal 1, then move 1 here"),
    "valkyries.howler": (
        "entry",
        "wound 1; if 1+ wounded fighters at enemy bases: take 1 loot from any site",
    ),
    "merc.smuggler": ("capture", "return an on-entry fighter from base to hand; if so: deploy a fighter"),
    "merc.bomber": ("entry", "destroy any site with at most 1 loot; onslaught +1 this hour"),
    "merc.miser": ("capture", "if at most 2 henchmen here: income +1 here today while 1+ fighters at base"),
    "trick.retreat": ("trick", "return 1 from own site to base, then deploy 1"),
    "trick.mole": ("trick", "defence -1 at enemy site this hour; move 1 loot from any site to own site"),
}
CARDS = {card: {"name": card, "trigger": on, "ability": line} for card, (on, line) in LINES.items()}
HENCHMEN = [card for card in LINES if not card.startswith("trick")]
HENCHMEN += ["fighter", "merc", "demo.caller", "demo.driver", "demo.sniper", "demo.looter", "demo.signaller"]
MERCENARIES = [card for card in HENCHMEN if card.startswith(("merc", "demo"))]


def table(me, sites=None, rival=None, **rest):
    return {
        "cards": CARDS,
        "sites": sites or [{"resource": "water", "loot": 5}],
        "players": [{"gang": "valkyries", **me}, {"gang": "hyenas", **(rival or {})}],
        **rest,
    }


def view_of(position, seat=0):
    game = wasteland.from_position(position)
    for move in position.get("moves", []):
        game.play(move)
    return game.view(seat)


def small_position(seed):
    dice = random.Random(seed)
    sites = []
    for resource in ("water", "iron"):
        holder = dice.choice([None, "valkyries", "hyenas", "hyenas"])
        squad = ["fighter", *dice.choices(["fighter", "merc"], k=dice.randint(0, 1))] if holder else []
        sites.append({"resource": resource, "loot": dice.randint(1, 4), "holder": holder, "squad": squad})
    me = {
        "base": [*dice.choices(HENCHMEN, k=dice.randint(1, 2)), "fighter"][: dice.randint(2, 3)],
        "wounded": dice.choices(HENCHMEN, k=dice.randint(0, 1)),
        "hand": dice.choices(HENCHMEN + ["valkyries.scout", "valkyries.agent"] * 2, k=2),
        "deck": dice.choices(HENCHMEN, k=dice.randint(2, 3)),
        "tricks": dice.choices(["trick.retreat", "trick.mole"], k=dice.random() < 0.3),
    }
    market, pile = dice.choices(MERCENARIES, k=1), dice.choices(MERCENARIES, k=2)
    phase = dice.choice(["hire", "deploy", "deploy"])
    return table(
        me, sites, {"base": ["fighter", "merc"]}, market=market, mercenaries=pile, phase=phase, days=1
    )


def deals(position):
    """A game for each order of the two decks."""
    me, rival = position["players"]
    return [
        wasteland.from_position(
            position | {"players": [me | {"deck": list(deck)}, rival], "mercenaries": list(pile)}
        )
        for deck in permutations(me["deck"])
        for pile in permutations(position["mercenaries"])
    ]


def scores(game):
    """Loot, abilities, the first site and the lead, read from a finished hour."""
    view = game.view(0)
    held = any(site.resource == "water" and site.holder == 0 for site in view.sites)
    fired = sum(event.kind == "ability" for event in game.log)
    lead = game.scores()["valkyries"] - game.scores()["hyenas"]
    lead -= 2 * len(game.first_position()["players"][0]["tricks"])
    return view.players[0].loot, fired, int(held or "water" in view.players[0].trophies), lead


def brute_force(games):
    """Tries every legal move in every deal, and tells deals apart only by what the gang has seen."""
    first = games[0]
    if first.is_over or any(event.kind == "refresh" for event in first.log):
        return scores(first)
    squad, values = first.view(0).squad, []
    for move in first.legal_moves():
        if move.verb == "add" and squad.cards and move.card < squad.cards[-1]:
            continue
        seen = {}
        for game in games:
            after = game.copy()
            after.play(move)
            view = after.view(0)
            seen.setdefault((view.hand, view.deck, view.market), []).append(after)
        parts = [(Fraction(len(alike), len(games)), brute_force(alike)) for alike in seen.values()]
        values.append([sum(chance * value[goal] for chance, value in parts) for goal in range(4)])
    choose = max if first.to_move == 0 else min
    return [choose(column) for column in zip(*values, strict=True)] if values else [-99] * 4


def achieved(game, moves):
    for move in moves:
        if game.why_not(move):
            return (-99,) * 4
        game.play(move)
    return scores(game) if any(event.kind == "refresh" for event in game.log) else (-99,) * 4


# The hands of 5 and 9 have many times more lines than the others.
@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n in (5, 9) or n >= 12)) for n in range(55)]
)
def test_agrees_with_brute_force(seed):
    position = small_position(seed)
    for at, (goal, best) in enumerate(zip(GOALS, brute_force(deals(position)), strict=True)):
        search = best_lines(view_of(position), goal, site=1 if goal == "site" else None, seconds=60)
        assert search.complete
        values = [line.value for line in search.lines]
        assert values[0] == pytest.approx(best) and values == sorted(values, reverse=True)
        for line in search.lines:
            assert achieved(wasteland.from_position(line.position), line.moves)[at] == line.outcome
            works = [achieved(game, line.moves)[at] >= line.outcome for game in deals(position)]
            assert line.odds == Fraction(sum(works), len(works))
            assert bool(line.needs) == (line.odds < 1)


def test_points_prefer_a_new_resource_to_loot_and_keep_a_trick_that_gains_less_than_it_is_worth():
    sites = [
        {"resource": resource, "loot": loot} for resource, loot in (("iron", 1), ("water", 1), ("fuel", 5))
    ]
    me = {"base": ["fighter", "demo.looter"], "trophies": ["iron"], "tricks": ["trick.mole"]}
    best = best_lines(view_of(table(me, sites)), "points").lines[0]
    assert best.outcome == 7 and best.moves[0] == "pass" and best.moves[-1].startswith("send 2")
    assert best_lines(view_of(table(me, sites))).lines[0].outcome > 1


def test_a_line_may_lose_points():
    site = {"resource": "water", "loot": 1, "holder": "hyenas", "squad": ["fighter"]}
    position = table({"tricks": ["trick.mole"]}, [site, {"resource": "iron", "loot": 3}])
    position["cards"] = CARDS | {"trick.mole": CARDS["trick.mole"] | {"ability": "take 1 loot from any site"}}
    search = best_lines(view_of(position | {"moves": ["trick trick.mole"]}), "points")
    assert search.complete and search.lines[0].outcome == 1
    position["sites"].pop()
    assert best_lines(view_of(position | {"moves": []}), "points").lines[0].moves[0] == "pass"
    position["cards"]["trick.mole"]["ability"] = (
        "either take 1 loot from any site or discard 1 loot from any site"
    )
    search = best_lines(view_of(position | {"moves": ["trick trick.mole"]}), "points")
    assert search.complete and search.lines[0].value == -5


def test_the_reply_is_the_rivals_best_hour_from_what_is_public():
    sites = [{"resource": "water", "loot": 2}, {"resource": "iron", "loot": 5}]
    searches = [
        best_lines(
            view_of(table({"base": ["fighter"]}, sites, {"base": ["fighter"], "hand": [card]})),
            "points",
            reply=True,
            seconds=600,
        )
        for card in ("demo.sniper", "merc")
    ]
    assert searches[0] == searches[1]
    replies = {line.moves[-1]: line.reply for line in searches[0].lines}
    assert [replies[f"send {site}: fighter"].points for site in (1, 2)] == [7, 1]
    reply = replies["send 1: fighter"]
    assert wasteland.judge(reply.position | {"moves": list(reply.moves)})["scores"] == {
        "valkyries": 1,
        "hyenas": 7,
    }
    assert "Hyenas, +7" in searches[0]._repr_markdown_()
    last = best_lines(view_of(table({"base": ["fighter"]}, [sites[0] | {"loot": 1}])), "points", reply=True)
    assert last.lines[0].outcome == 7 and last.lines[0].reply is None


def test_a_draw_gives_odds_and_hidden_cards_change_nothing():
    deck = ["demo.looter", "merc", "merc", "fighter"]
    first, second = [
        best_lines(
            view_of(table({"hand": ["valkyries.scout"], "deck": order}, rival={"hand": hand}, seed=seed))
        )
        for seed, (order, hand) in enumerate([(deck, ["merc"]), (deck[::-1], ["demo.sniper"])])
    ]
    assert first == second
    line = first.lines[0]
    assert (line.value, line.outcome, line.odds, line.needs) == (1.25, 2, Fraction(1, 4), ("demo.looter",))


def test_an_opponent_picks_the_worst():
    position = table({"hand": ["valkyries.howler"]}, rival={"base": ["fighter", "merc"]})
    assert best_lines(view_of(position)).lines[0].value == 1


def test_lines_differ_in_substance_and_the_shortest_leads():
    sites = [{"resource": "water", "loot": 5}, {"resource": "iron", "loot": 5}]
    position = table(
        {"base": ["fighter", "fighter", "demo.looter"], "hand": ["merc"]}, sites, market=["merc"]
    )
    lines = best_lines(view_of(position)).lines
    assert lines[0].moves == ("pass", "deploy merc", "send 1: demo.looter fighter", "use demo.looter")
    assert [line.value for line in lines] == [2, 2, 1]


def test_winning_a_site_beats_holding_it():
    position = table(
        {"base": ["fighter", "demo.looter"]}, [{"resource": "water", "loot": 2}], phase="capture"
    )
    assert best_lines(view_of(position), "site", site=1).lines[0].moves[-1] == "use demo.looter"


@pytest.mark.parametrize("played", range(7))
def test_starts_from_any_stage(played):
    moves = ["pass", "deploy demo.caller", "use demo.caller", "pick demo.looter", "target 1", "add fighter"]
    position = table({"base": ["fighter"], "hand": ["demo.caller", "demo.looter"]}, moves=moves[:played])
    line = best_lines(view_of(position)).lines[0]
    assert line.outcome == 2
    assert wasteland.judge(position | {"moves": [*moves[:played], *line.moves]})["ok"]


def test_a_loop_runs_to_the_limit():
    echo = {"name": "Echo", "trigger": "entry", "ability": "return this to hand, then deploy 1"}
    position = table({"hand": ["merc.echo"]}, cards={"merc.echo": echo})
    line = best_lines(view_of(position), "abilities", count=1, seconds=60).lines[0]
    assert Counter(each["card"] for each in line.fired) == {"merc.echo": 100}


def long_loop():
    """Several decisions to each of a hundred abilities, after a draw that has to be lucky."""
    line = "return this to hand; gain a slave; dismiss a slave; deploy 1"
    cards = CARDS | {"merc.echo": {"name": "Echo", "trigger": "entry", "ability": line}}
    return view_of(table({"hand": ["valkyries.scout"], "deck": ["merc.echo", "merc"]}, cards=cards))


def test_searches_run_side_by_side_and_leave_the_process_alone(monkeypatch):
    touched = []
    for module, name in [(sys, "setrecursionlimit"), (gc, "disable"), (gc, "freeze"), (gc, "set_threshold")]:
        monkeypatch.setattr(module, name, lambda *_, name=name: touched.append(name))
    views = [long_loop(), *[view_of(small_position(seed)) for seed in range(3)]]

    def search(view):
        return best_lines(view, "abilities", count=1, seconds=inf)

    alone = [search(view) for view in views]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, views * 2)) == alone * 2
    assert all(each.complete for each in alone)
    assert (alone[0].lines[0].outcome, alone[0].lines[0].odds) == (100, Fraction(1, 2))
    assert not touched


@pytest.mark.parametrize("seconds", [0, inf])
def test_a_long_hour_needs_no_deep_stack(seconds):
    def with_little_stack(frames):
        return with_little_stack(frames - 1) if frames else best_lines(view, "abilities", seconds=seconds)

    view = long_loop()
    search = with_little_stack(sys.getrecursionlimit() - len(inspect.stack(0)) - 100)
    assert search.complete == bool(seconds)
    assert achieved(wasteland.from_position(search.lines[0].position), search.lines[0].moves)[1] > 0


def test_a_draw_from_a_thousand_different_cards():
    kinds = [(f"merc.m{number}", 1) for number in range(1000)]
    assert [hand for hand, _ in dealing._hands(kinds, 1)] == [(card,) for card, _ in kinds]


@pytest.mark.parametrize("seed", range(10))
def test_with_no_time_it_says_so_and_still_has_a_line(seed):
    search = best_lines(view_of(small_position(seed)), "abilities", seconds=0)
    line = search.lines[0]
    assert not search.complete
    assert achieved(wasteland.from_position(line.position), line.moves)[1] == line.outcome


@pytest.mark.parametrize(
    ("seat", "arguments", "words"),
    [
        (1, {}, "whose hour"),
        (None, {}, "whose hour"),
        (0, {"goal": "lot"}, "loot"),
        (0, {"goal": "site"}, "from 1 to 1"),
        (0, {"goal": "site", "site": 2}, "from 1 to 1"),
        (0, {"site": 1}, "only for the goal"),
        (0, {"count": 0}, "number of lines"),
        (0, {"seconds": -1}, "time limit"),
    ],
)
def test_bad_requests_are_explained(seat, arguments, words):
    with pytest.raises(BadInput, match=words):
        best_lines(view_of(table({}), seat), **arguments)
