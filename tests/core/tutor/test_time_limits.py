"""Every search keeps to its time on cards that loop. The clock here ticks once for each move played."""

from types import SimpleNamespace

import pytest

from raiders_core import bots, wasteland
from raiders_core.bots import search_lines
from raiders_core.tutor.coach import advise, review, reviewing
from raiders_core.wasteland import lines
from raiders_core.wasteland.lines import best_lines, solver
from raiders_core.wasteland.rules import play
from raiders_core.wasteland.rules.squads import selections
from tests.support.combo_packs import pack_of
from tests.support.wasteland import play_out

MOVES_A_SECOND = 1000
LOOPS = {
    "echo": ("return this to hand, then deploy a henchman", "return this to base, then attack"),
    "draws": (
        "draw 2, then return 2 henchmen from base to hand, then deploy 2 henchmen",
        "return 2 henchmen from here to base, then move 2 henchmen to own site, then deploy a henchman",
    ),
    "hires": ("hire 1, then return this to hand, then deploy 2 henchmen", "draw 1, then deploy a henchman"),
}


class Clock:
    moves = 0

    def __call__(self):
        return self.moves / MOVES_A_SECOND

    def time_of(self, work):
        began = self()
        self.result = work()
        return self() - began


@pytest.fixture
def clock(monkeypatch):
    clock, carry_on = Clock(), play.carry_on

    def counted(*arguments, **options):
        clock.moves += 1
        carry_on(*arguments, **options)

    monkeypatch.setattr(play, "carry_on", counted)
    for module in (lines, solver):
        monkeypatch.setattr(module, "perf_counter", clock)
    for module in (search_lines, reviewing):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=clock))
    return clock


@pytest.fixture(params=LOOPS)
def game(request):
    practice, loops = (
        wasteland.practice_pack(),
        dict(zip(("entry", "capture"), LOOPS[request.param], strict=True)),
    )
    henchmen = {
        card.id: f"{card.trigger}: {loops[card.trigger]}"
        for card in practice.values()
        if card.kind != "trick"
    }
    pack = practice.overlaid(pack_of(henchmen, lambda card: practice[card].copies).values())
    return wasteland.new_game(["patrol", "hyenas"], seed=1, pack=pack)


@pytest.mark.parametrize("goal", ["loot", "abilities"])
@pytest.mark.parametrize("seconds", [0, 0.5, pytest.param(3, marks=pytest.mark.slow)])
def test_best_lines(game, clock, goal, seconds):
    assert clock.time_of(lambda: best_lines(game.view(0), goal, seconds=seconds)) < seconds + 0.8
    for line in clock.result.lines:
        verdict = wasteland.judge(line.position | {"moves": list(line.moves)})
        assert verdict["ok"] and verdict["position"]["turn"] == "hyenas" and 0 < line.odds <= 1


def test_advice_and_the_search_bot(game, clock):
    view = game.view(0)
    assert clock.time_of(lambda: bots.get("search", seed=1, seconds=1).choose(view)) < 1.4
    assert clock.result in view.moves
    assert clock.time_of(lambda: advise(view, seconds=1)) < 1.4
    assert clock.result.plans[0].moves[0] in view.moves


def test_review(game, clock):
    play_out(game, decisions=1000)
    progress = []
    assert clock.time_of(lambda: review(game, 0, progress=lambda *done: progress.append(done))) < 10.5
    assert clock.result.scores and progress[-1][0] == progress[-1][1]


def test_a_small_squad_is_chosen_from_a_great_base_without_trying_the_large_ones():
    piles = [([f"merc.m{number}"], (1, 0)) for number in range(60)]
    assert len(list(selections(piles, room=2))) == 1 + 60 + 60 * 59 // 2
