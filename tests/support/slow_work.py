"""For each kind of slow work, the way to a plain screen that has just started it."""

import shutil
from dataclasses import replace

import raiders_widgets as panels
from raiders_core import packs, scrap, wasteland
from raiders_core.classes import ClassRecords
from raiders_core.classes.plans import plans
from raiders_core.packs.own import change_own_cards
from raiders_widgets.teaching.teacher import TeacherScreen
from tests.support.pages import actions, click, fill, wait
from tests.support.paths import SAMPLES
from tests.support.wasteland import play_out, played, position, site

_DEPLOYING = position({"hand": ["merc", "fighter"], "base": ["fighter"]}, sites=[site()], phase="deploy")
_CAPTURING = position({"base": ["fighter"]}, {"hand": ["fighter", "merc"]}, phase="capture")


def _last(screen, *sequence):
    """The last click's work is left waiting."""
    click(screen, *sequence[:-1]).click(sequence[-1])
    return screen


def _first(screen, selector):
    return _last(screen, actions(wait(screen), selector)[0])


def _uploading(screen, field, name):
    screen.upload(field, name, (SAMPLES / name).read_bytes())
    return screen


def _teacher(context):
    (folder := context.store.folder / "exercises").mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "exercise-1.toml", folder)
    return TeacherScreen(context, ClassRecords(context.store.folder / "class"), "http://192.0.2.7/")


def _swiss_round(context):
    teacher = _teacher(context)
    for name in "AB":
        teacher._records.join(name)
    return _last(teacher, "tab:tables", "round")


def _planned_chain(context):
    at = [step.kind for step in plans()["combos"].steps].index("chain")
    return _last(_teacher(context), "tab:plans", "plan:combos", f"step:{at}")


def _mining(context):
    card = replace(wasteland.practice_pack()["merc.grabber"], id="merc.mine", origin="custom", name="Mine")
    change_own_cards(context.store.folder, lambda _: [card])
    screen = panels.puzzles()
    screen._setter = replace(screen._setter, usual_deals=1)
    return _last(screen, "choose", "mine")


def _finished():
    return play_out(played(position({"base": ["fighter"]}, sites=[site(loot=1)], day=4, phase="capture")))


def _second_try():
    start = position({"base": ["fighter"]}, {"base": ["fighter"]}, [site(loot=1)], day=4, phase="capture")
    table = wait(click(panels.table(play_out(played(start, "pass"))), "review:0"))
    return _last(table, "second-try:0", "move:pass")


def _strong_scrap():
    start = scrap.from_position({"game": "scrap", "turn": "p2", "players": [{}, {"hand": ["demo.rifle"]}]})
    return panels.table(start, ["human", "search"])


SLOW_WORK = {
    "strong bot": lambda _: _last(panels.table(played(_CAPTURING), ["human", "search"]), "move:pass"),
    "strong bot of scrap": lambda _: _strong_scrap(),
    "coach": lambda _: _last(panels.table(played(_DEPLOYING)), "coach"),
    "review": lambda _: _last(panels.table(_finished()), "review:0"),
    "second try": lambda _: _second_try(),
    "coach in the sandbox": lambda _: _last(panels.sandbox(game="scrap"), "play", "coach"),
    "advice": lambda _: _last(panels.table(wasteland.new_game(["hyenas", "patrol"], seed=1)), "advice"),
    "coach of scrap": lambda _: _last(
        panels.table(scrap.new_game(2, seed=1), ["human"] * 2), "unveil", "coach"
    ),
    "hint": lambda _: _last(panels.exercises("aim"), "hint", "hint"),
    "chain puzzle": lambda _: panels.chain_puzzles(seed=1),
    "mining": _mining,
    "measuring": lambda _: panels.explorer("hyenas", pack=packs.load(SAMPLES / "pack-1.csv")),
    "edge": lambda _: _first(click(panels.explorer("hyenas"), "question:graph"), ".arrow.triggers"),
    "link": lambda _: _last(panels.explorer("hyenas"), "begin:merc.dodger", "follow:hyenas.biter:triggers"),
    "best line": lambda _: _last(panels.sandbox(_DEPLOYING), "best:loot"),
    "best line in own cards": lambda _: _last(panels.card_workshop(), "try", "best:loot"),
    "own exercise": lambda _: _last(
        fill(click(panels.sandbox(_DEPLOYING), "set-goal"), measure="water.holder"), "make-exercise"
    ),
    "pack": lambda _: _uploading(panels.card_workshop(), "pack", "pack-1.csv"),
    "pack of scrap": lambda _: _uploading(panels.scrap_cards(), "pack", "scrap-pack-1.csv"),
    "pasted box": lambda _: fill(panels.card_workshop(), box="Tricks\nNap: draw a card."),
    "matchups": lambda _: _last(panels.simulator(), "matchups"),
    "worth": lambda _: _last(panels.simulator(), "worth:merc.dodger"),
    "synergy": lambda _: _last(panels.scrap_explorer(), "edge:weapon.harpoon:armour.wetsuit:synergy"),
    "odds check": lambda _: _last(panels.scrap_odds(), "check"),
    "class file": lambda context: _last(_teacher(context), "send-file:exercise-1.toml"),
    "class chain": lambda context: _last(_teacher(context), "send-chain:2"),
    "class plan": _planned_chain,
    "class round": _swiss_round,
    "class results": lambda context: _last(_teacher(context), "download:all.xlsx"),
    "class pack": lambda context: _uploading(_teacher(context), "pack", "pack-1.csv"),
    "class exercise": lambda context: _uploading(_teacher(context), "exercise", "exercise-1.toml"),
}
