"""Random play and copying, beside two peers from PyPI, in CPU time.

Install the `bench` extra, and run `python -m tests.benchmarks.speed`.
"""

import contextlib
import itertools
import logging
import random
import statistics
import time

import catanatron
from pyminion.bots.optimized_bot import OptimizedBot, OptimizedBotDecider
from pyminion.exceptions import EmptyPile
from pyminion.expansions.base import base_set
from pyminion.game import Game as Dominion

from raiders_core import wasteland

ROUNDS = 7
PAIRS = list(itertools.permutations(wasteland.GANGS, 2))


class RandomDecider(OptimizedBotDecider):
    """Plays and buys at random, and counts those decisions that have two options or more."""

    decisions = 0

    def _pick(self, cards):
        RandomDecider.decisions += bool(cards)
        return random.choice([*cards, None])

    def action_phase_decision(self, valid_actions, player, game):
        return self._pick(valid_actions)

    def treasure_phase_decision(self, valid_treasures, player, game):
        RandomDecider.decisions += bool(valid_treasures)
        return valid_treasures

    def buy_phase_decision(self, valid_cards, player, game):
        return self._pick(valid_cards)


def _counted(name):
    def decide(self, *arguments, **keywords):
        RandomDecider.decisions += 1
        return getattr(OptimizedBotDecider, name)(self, *arguments, **keywords)

    return decide


# Choices within cards go to its own bot, and are all counted, which can only flatter it.
for _choice in ("binary", "discard", "trash", "gain", "topdeck", "multi_play"):
    setattr(RandomDecider, f"{_choice}_decision", _counted(f"{_choice}_decision"))


def pyminion_rate(games=40):
    RandomDecider.decisions, began = 0, time.process_time()
    for _ in range(games):
        players = [OptimizedBot(decider=RandomDecider(), player_id=name) for name in "ab"]
        # Its cards raise these when random play has emptied a pile or a hand.
        # The decisions until then still count.
        with contextlib.suppress(EmptyPile, ValueError):
            Dominion(players=players, expansions=[base_set], log_stdout=False).play()
    return RandomDecider.decisions / (time.process_time() - began)


def raiders_rates(games=90):
    decisions, hours, began = 0, 0, time.process_time()
    for seed in range(games):
        game = wasteland.new_game(PAIRS[seed % len(PAIRS)], seed=random.getrandbits(32), record=False)
        while moves := game.legal_moves():
            decisions += len(moves) > 1
            game.play(random.choice(moves))
    spent = time.process_time() - began
    for seed in range(10):
        game = wasteland.new_game(PAIRS[seed], seed=seed)
        while moves := game.legal_moves():
            game.play(random.choice(moves))
        hours += sum(event.kind == "refresh" for event in game.log)
    return decisions / spent, hours / 10 * games / spent, games / spent


def copy_microseconds(game, times=3000):
    began = time.process_time()
    for _ in range(times):
        game.copy()
    return (time.process_time() - began) / times * 1e6


def mid_games():
    raiders = wasteland.new_game(PAIRS[0], seed=1, record=False)
    while raiders.view(None).day < 3:
        raiders.play(random.choice(raiders.legal_moves()))
    catan = catanatron.Game(
        [catanatron.RandomPlayer(colour) for colour in list(catanatron.Color)[:2]], seed=1
    )
    for _ in range(200):
        catan.play_tick()
    return raiders, catan


def main():
    logging.disable(logging.CRITICAL)
    random.seed(1)
    raiders, catan = mid_games()
    rounds = [
        (*raiders_rates(), pyminion_rate(), copy_microseconds(raiders), copy_microseconds(catan))
        for _ in range(ROUNDS)
    ]
    ours, hours, games, theirs, our_copy, their_copy = map(statistics.median, zip(*rounds, strict=True))
    print(f"Decisions a second: Raiders {ours:,.0f}, pyminion {theirs:,.0f}: {ours / theirs:.2f}x")
    print(f"Raiders: {hours:,.0f} hours and {games:,.0f} games a second")
    print(f"copy(): Raiders {our_copy:.1f} us, catanatron {their_copy:.1f} us: {our_copy / their_copy:.2f}x")
    return int(ours < theirs or our_copy > their_copy / 2)


if __name__ == "__main__":
    raise SystemExit(main())
