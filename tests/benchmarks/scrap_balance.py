"""The balance of Scrap's practice pack, the strength of its bots, and the engine's speed.

Run with `python -m tests.benchmarks.scrap_balance [GAMES [SEARCH_GAMES]]`.
"""

import sys
import time
from collections import Counter
from math import sqrt

from raiders_core import bots, scrap

COUNTED = {
    "raid": "raids",
    "contest-roll": "contests",
    "challenge": "challenges",
    "bribe": "bribes",
    "death": "deaths",
}


def played(names, seed, **options):
    game = scrap.new_game(len(names), seed=seed, **options)
    players = [bots.get(name, seed=seed + seat) for seat, name in enumerate(names)]
    while not game.is_over:
        game.play(players[game.to_move].choose(game.view(game.to_move)))
    return game


def win_rate(bot, rival, games):
    """In two-player classic games, each deal from both seats. A shared win is split."""
    wins = 0.0
    for number in range(games):
        seat = number % 2
        winners = played([rival, bot] if seat else [bot, rival], number // 2, record=False).winners()
        wins += (f"p{seat + 1}" in winners) / len(winners)
    return wins / games


def survey(players, games):
    """Each character's wins over its fair share, each event's mean count, and the share of games with it."""
    dealt, won, events, seen = Counter(), Counter(), Counter(), Counter()
    for seed in range(games):
        game = played(["steady"] * players, seed)
        winners = game.winners()
        for player in game.view(None).players:
            dealt[player.character] += 1
            won[player.character] += (player.name in winners) / len(winners)
        kinds = Counter(event.kind for event in game.log)
        events.update(kinds)
        seen.update(kinds.keys())
    shares = {card: won[card] / dealt[card] * players for card in sorted(dealt)}
    return shares, {kind: (events[kind] / games, seen[kind] / games) for kind in COUNTED}


def _print_rate(bot, rival, games):
    started = time.process_time()
    rate = win_rate(bot, rival, games)
    error, seconds = 1.96 * sqrt(rate * (1 - rate) / games), (time.process_time() - started) / games
    print(f"{bot} beats {rival} in {rate:.1%} ± {error:.1%} of {games} games; {seconds:.3f} CPU s a game")


def main(games=2000, search_games=0):
    _print_rate("steady", "random", games)
    if search_games:
        _print_rate("search", "steady", search_games)
    for players in (2, 4, 7):
        shares, events = survey(players, games)
        print(f"\n{players} players, {games} classic games of steady bots")
        print(
            "  wins over fair share:",
            ", ".join(f"{card.split('.')[1]} {x:.2f}" for card, x in shares.items()),
        )
        for kind, (mean, share) in events.items():
            print(f"  {COUNTED[kind]}: {mean:.1f} a game, in {share:.0%} of games")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
