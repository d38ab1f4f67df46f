"""Whatever has been entered survives a reload, a restart, a change of language and a second tab."""

import json
import re
import shutil
from functools import partial

import pytest

import raiders_widgets as panels
from raiders_core import scrap, wasteland
from raiders_core.files import documents
from raiders_core.tutor.exercises import exercise_groups
from raiders_core.wasteland import combos
from tests.support import scrap_learner
from tests.support.contexts import plain_screens, stored_progress
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.pages import actions, click, fill, page, text, wait
from tests.support.paths import SAMPLES
from tests.support.walks import walk
from tests.support.wasteland import position

KEPT = {
    "lobby": panels.table,
    "lobby of scrap": partial(panels.table, "scrap"),
    "exercises": partial(panels.exercises, EXERCISES["outnumber"].group),
    "questions": partial(panels.exercises, EXERCISES["count-it"].group),
    "exercises of scrap": lambda: panels.exercises(
        next(
            name
            for name, group in exercise_groups().items()
            if group[0].game == "scrap" and group[0].is_played
        )
    ),
    "drills of scrap": partial(panels.drills, game="scrap"),
    **{
        f"{name} of scrap": partial(getattr(panels, name), game="scrap")
        for name in ("setup_checklist", "score_pad", "rule_search", "sandbox")
    },
    "given position": lambda: panels.sandbox(combos.witness("merc.dodger", "hyenas.biter")),
    **{
        name: getattr(panels, name)
        for name in (
            *("drills", "chain_puzzles", "lay_out", "setup_checklist", "attack_check", "score_pad"),
            *("rule_search", "sandbox", "card_workshop", "simulator"),
            *("explorer", "scrap_explorer", "scrap_odds"),
        )
    },
}


def opened(make, **options):
    """As after a restart: nothing is shared with another screen but the folder."""
    with plain_screens(**options):
        return wait(make(), quick_only=True)


def entered(screen):
    return json.loads(json.dumps(screen.entries()))


def stored(home):
    return {path.name: path.read_bytes() for path in (home / "entries").glob("*")}


@pytest.mark.parametrize("steps", [6, pytest.param(18, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", KEPT)
def test_any_clicks_come_back_in_either_language_and_are_not_counted_again(name, steps, home):
    for step, screen in enumerate(walk(_enter_in(name), steps, seed=name)):
        if step % 3 or entered(screen).get("solved_in"):
            continue
        before, reports = (stored_progress().stars(), stored_progress().mastery(), stored(home)), []
        again = opened(KEPT[name], language="ru" if step % 2 else "en", report=reports.append)
        if name.startswith("lobby"):
            click(again, "lobby")
        assert entered(again) == entered(screen)
        assert {report.kind for report in reports} <= {"opened"}
        assert (stored_progress().stars(), stored_progress().mastery(), stored(home)) == before
    assert stored(home)


@pytest.mark.parametrize(
    ("make", "use"),
    [
        (KEPT["given position"], lambda panel: setattr(panel, "position", position(phase="capture"))),
        (partial(panels.sandbox, pack=wasteland.practice_pack()), lambda panel: click(panel, "put:merc")),
        (partial(panels.drills, ["hire.market"], seed=1), lambda panel: click(panel, "answer:0")),
        (partial(panels.chain_puzzles, seed=1), lambda panel: click(panel, "length:4")),
        (partial(panels.rule_search, "wounded"), lambda panel: fill(panel, query="slave")),
    ],
)
def test_a_program_gets_the_start_that_it_names_at_every_call(make, use):
    first = make()
    start = entered(first)
    use(first)
    assert entered(make()) == start != entered(first)


def test_a_notebook_brings_back_a_half_played_exercise():
    before = click(KEPT["exercises"](), f"exercise:{_place('outnumber')}", "hint", "card:base:0:0")
    assert entered(KEPT["exercises"]()) == entered(before)


def _enter_in(name):
    clicks = {
        "lobby": ["mode:full", "add", "gang:2:flawless", "player:1:human", "handicap:0"],
        "lobby of scrap": ["seats:5", "clans:on", "ending:custom", "limit:turns:5", "flag:deck"],
        "exercises": [f"exercise:{_place('outnumber')}", "hint", "card:base:0:0", "site:0"],
        "questions": [f"exercise:{_place('count-it')}", "answer:1"],
        "setup_checklist of scrap": ["players:6", "mode:clans", "tick:bases"],
        "score_pad of scrap": ["players:7"],
        "sandbox of scrap": ["put:kit.field", "clans:on", "die:2", "zone:clans.0.wall", "put:wall.rampart"],
        "given position": ["edit"],
        "drills": ["answer:0", "onward", "answer:1"],
        "lay_out": ["players:3", "answer:1", "answer:0"],
        "setup_checklist": ["players:3", "tick:open", "tick:days"],
        "attack_check": ["count:fanatic:1", "count:defenders:1"],
        "score_pad": ["players:3", "count:2.loot:5", "count:0.iron:1"],
        "sandbox": ["put:merc", "set-goal", "add-want", "zone:sites.0.squad", "put:slave"],
        "card_workshop": ["add-effect", "try", "card:hand:0:0"],
        "explorer": ["gang:patrol", "kind:enables", "focus:patrol.dispatcher"],
        "simulator": ["games:600", "gang:hyenas"],
        "scrap_explorer": ["focus:weapon.crossbow"],
        "scrap_odds": ["me:weapon:weapon.crossbow", "target:enemy.bear", "bribe"],
    }
    typed = {
        "score_pad": {"name-2": "<Аня>"},
        "rule_search": {"query": "wounded"},
        "score_pad of scrap": {"6.scrap": "850", "6.cards": "40 + 130"},
        "rule_search of scrap": {"query": "bunker"},
        "sandbox": {"file": "ambush", "measure": "iron.holder", "value": "hyenas", "words": "Take it"},
        "card_workshop": {"name": "Half a na", "line": "draw"},
    }
    return fill(click(opened(KEPT[name]), *clicks.get(name, ())), **typed.get(name, {}))


def _place(exercise):
    return exercise_groups()[EXERCISES[exercise].group].index(EXERCISES[exercise])


def _picture(screen):
    """Less the ids that tell one graph on a page from another, and downloads, which hold the time."""
    return re.sub(f'{screen._id}|href="data:[^"]*"', "", screen.look().html)


SAMPLED = [name for name in KEPT if name not in ("exercises of scrap", "drills of scrap", "given position")]


@pytest.mark.parametrize("name", SAMPLED)
def test_a_reload_shows_the_same_picture(name):
    assert _picture(_enter_in(name)) == _picture(opened(KEPT[name]))


def _without_old_menus(entries):
    """The card form had four menus for writing a line. The line is kept, but not where they stood."""
    if not isinstance(entries, dict):
        return entries
    gone = ("condition", "effect", "amount", "who") if "line" in entries and "printed" in entries else ()
    # Setbacks have taken the place of `shown`.
    gone += ("shown", "setbacks", "variant")
    return {key: _without_old_menus(value) for key, value in entries.items() if key not in gone}


@pytest.mark.parametrize("name", SAMPLED)
def test_the_version_1_samples_open_whole(name, home):
    shutil.copytree(SAMPLES / "entries-1", home / "entries")
    kept = [json.loads(content)["entries"] for content in stored(home).values()]
    assert _without_old_menus(entered(opened(KEPT[name]))) in map(_without_old_menus, kept)


def _spoilt(value):
    """Copies with one of their first two levels' parts made nonsense."""
    for key, part in value.items():
        yield value | {key: "?"}
        yield value | {key: [[-7]]}
        if isinstance(part, dict):
            yield from (value | {key: part | {inner: [None]}} for inner in list(part)[:3])


@pytest.mark.parametrize("name", SAMPLED)
def test_damaged_entries_still_give_a_working_screen(name, home, caplog):
    _enter_in(name)
    (path,) = (home / "entries").glob("*")
    for entries in _spoilt(json.loads(path.read_bytes())["entries"]):
        path.write_text(json.dumps({"version": 1, "entries": entries}))
        assert "data-" in opened(KEPT[name]).look().html
    assert not caplog.records


@pytest.mark.parametrize(
    "damage", [b"", b"\xff\x00", b"[]", b'{"version": 1', b'{"version": 2, "entries": {"query": "a"}}']
)
def test_an_unreadable_file_gives_a_fresh_screen_without_a_word(damage, home):
    fresh = opened(panels.rule_search).look().html
    _enter_in("rule_search")
    (path,) = (home / "entries").glob("*")
    path.write_bytes(damage)
    screen = opened(panels.rule_search)
    assert screen.look().html == fresh
    fill(screen, query="slave")
    assert opened(panels.rule_search).query == "slave"


def test_entries_never_wait_for_the_disk(monkeypatch, home):
    monkeypatch.delattr(documents.os, "fsync")
    _enter_in("score_pad")
    assert list(stored(home)) == ["score-pad.json"]


def test_entries_that_cannot_be_written_say_so_and_go_in_with_the_next_click(home):
    home.mkdir()
    (home / "entries").write_text("in the way")
    pad = click(opened(panels.score_pad), "count:0.loot:5")
    assert "could not be saved" in text(pad, ".warning") and str(home) not in pad.look().html
    (home / "entries").unlink()
    assert not text(click(pad, "count:0.loot:1"), ".warning")
    assert text(opened(panels.score_pad), ".totals b") == "★ 6 0"


def test_two_tabs_add_to_each_other():
    one, other = opened(panels.score_pad), opened(panels.score_pad, language="ru")
    fill(click(one, "count:0.loot:5"), **{"name-0": "Ann"})
    click(fill(other, **{"name-1": "Боря"}), "count:0.loot:1")
    click(one, "count:1.loot:1")
    assert text(opened(panels.score_pad), ".totals li") == "Ann ★ 6 Боря 1"


def test_a_click_on_a_stale_picture_undoes_nothing():
    one, other = opened(panels.setup_checklist), opened(panels.setup_checklist)
    click(one, "tick:open")
    assert "another tab" in text(click(other, "tick:open"), ".warning")
    assert actions(click(other, "tick:days"), "[aria-checked=true]") == ["tick:open", "tick:days"]


@pytest.mark.parametrize("game", ["wasteland", "scrap"])
def test_an_exam_in_two_tabs_loses_no_answer(game, home):
    reports = []
    one, other = (opened(partial(panels.exam, game=game), report=reports.append) for _ in "ab")
    click(one, "begin", "answer:0", "answer:1")
    assert "Question 3 of" in text(click(other, "begin"), ".task")
    click(other, "answer:0")
    assert "Question 4 of" in text(click(one, "answer:1"), ".task") and "another tab" in text(one, ".warning")
    click(one, "answer:1")
    (note,) = stored_progress().notes().values()
    assert [mark[-1] for mark in json.loads(note)[1]] == [0, 1, 0, 1] and len(reports) == 4


@pytest.mark.parametrize("game", ["wasteland", "scrap"])
def test_every_exercise_comes_back_one_click_from_its_end(game):
    clicks_for = scrap_learner.solving_clicks if game == "scrap" else solving_clicks
    for name, group in exercise_groups().items():
        for at, exercise in enumerate(group if group[0].game == game else ()):
            *first, last = clicks_for(exercise)
            before = click(opened(partial(panels.exercises, name)), f"exercise:{at}", *first)
            after = opened(partial(panels.exercises, name))
            assert _picture(after) == _picture(before)
            click(after, last)
            assert stored_progress().stars()[exercise.id] == 3


def test_a_move_that_is_no_longer_legal_gives_a_fresh_exercise(home):
    fresh = entered(opened(KEPT["exercises"]))
    _enter_in("exercises")
    (path,) = (home / "entries").glob("*")
    path.write_text(path.read_text().replace('"moves": []', '"moves": ["hire merc.gone"]'))
    assert entered(opened(KEPT["exercises"])) == fresh


def test_a_reload_gives_back_no_hint():
    click(opened(KEPT["exercises"]), f"exercise:{_place('outnumber')}", "hint")
    click(opened(KEPT["exercises"]), *solving_clicks(EXERCISES["outnumber"]))
    assert stored_progress().stars() == {"outnumber": 2}


def test_a_solved_exercise_can_be_read_in_the_other_language():
    click(
        opened(KEPT["exercises"]), f"exercise:{_place('outnumber')}", *solving_clicks(EXERCISES["outnumber"])
    )
    assert (
        page(opened(KEPT["exercises"], language="ru")).select_one(".solved")["data-exercise"] == "outnumber"
    )


def test_the_chosen_number_of_players_can_be_tapped_again():
    checklist = click(_enter_in("setup_checklist"), "players:3", "mode:first")
    assert actions(checklist, "[aria-checked=true]") == ["tick:open", "tick:days"]
    assert not actions(click(checklist, "new-game"), "[aria-checked=true]")
    assert click(_enter_in("lay_out"), "players:3").laying.done == 1


@pytest.mark.parametrize(
    ("language", "won", "tied"),
    [
        ("en", "Winner: <Аня>", "A tie, so the win is shared: Player 1 and <Аня>"),
        ("ru", "Побеждает <Аня>", "Ничья, победа общая: Игрок 1 и <Аня>"),
    ],
)
def test_the_pad_names_the_winner_or_a_tie_and_starts_a_new_game(language, won, tied):
    _enter_in("score_pad")
    pad = click(opened(panels.score_pad, language=language), "count:2.loot:1")
    assert text(pad, ".verdict") == tied
    assert text(click(pad, "count:2.tricks:1"), ".verdict") == won
    assert text(click(pad, "new-game"), ".totals b") == "0 0 0" and "<Аня>" in text(pad, ".totals")
    assert text(click(pad, "last-game"), ".totals b") == "6 0 ★ 8"


@pytest.mark.parametrize("game", ["wasteland", "scrap"])
def test_a_notebooks_game_is_listed_but_does_not_take_over(game):
    mine = click(opened(partial(panels.table, game, seed=1)), "start").game
    given = (
        scrap.new_game(2, seed=2) if game == "scrap" else wasteland.new_game(["patrol", "slavers"], seed=2)
    )
    given = opened(partial(panels.table, given)).game
    table = opened(partial(panels.table, game))
    assert table.game.position() == mine.position()
    listed = actions(click(table, "lobby"), "[data-act^=open]")
    assert len(listed) == 2 and click(table, listed[0]).game.position() == given.position()
    assert opened(partial(panels.table, game)).game.position() == given.position()


def test_the_map_shows_a_star_as_soon_as_it_is_earned():
    live, widget = opened(panels.course_map), panels.course_map()
    assert live.look().live and "★ 0/" in text(live, ".stop:first-child")
    click(opened(partial(panels.exercises, "aim")), *solving_clicks(EXERCISES["first-site"]))
    live.receive({"tick": True})
    assert "★ 3/" in text(live, ".stop:first-child")
    assert "★ 3/" in widget._repr_html_() and "<style>" in widget._repr_html_()
