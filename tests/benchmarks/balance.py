"""A pack's balance, and the evidence for its design: styles, chains, and who wants or fears which card.

Run with `python -m tests.benchmarks.balance`; `--help` lists the options. It fails if a target is missed.
"""

import argparse
from collections import Counter
from functools import partial
from itertools import combinations, product

from raiders_core import packs, wasteland
from raiders_core.bots.results import WHOLE_WIN
from raiders_core.bots.simulation import simulate
from tests.benchmarks import card_worth

GANGS = wasteland.GANGS
# Each gang's printed style: what is counted, and what it is divided by.
STYLES = {
    "flawless": ("onslaught", "attacks"),
    "valkyries": ("fighters deployed", "hours"),
    "hyenas": ("knocked out or destroyed", "games"),
    "gentlemen": ("hired", "games"),
    "patrol": ("loot taken, moved or added", "games"),
    "slavers": ("defenders when attacked", "times attacked"),
}
IDLE = ("unmet", "futile", "ability", "decision", "yes", "no", "option", "amount", "name", "name-enemy")
DIRECTIONS = list(product(("entry", "capture"), repeat=2))
TWO_PLAYER_RATE, MATCHUP_RATE, FAIR_SHARE = (0.43, 0.57), (0.3, 0.7), (0.75, 1.25)


def _styles(game, pack):
    counts, log, gangs = Counter(("games", gang) for gang in game.seats), game.log, game.seats
    for event in log:
        kind, facts = event.kind, event.facts
        gang = gangs[event.seat] if event.seat is not None else ""
        if kind == "attack":
            enemy = gangs[facts["enemy"]]
            counts.update({("onslaught", gang): facts["onslaught"], ("attacks", gang): 1})
            counts["defenders when attacked", enemy] += facts["defenders"]
            counts["times attacked", enemy] += 1
        counts["hours", gang] += kind == "hour"
        if kind == "deploy" or (
            kind == "put" and facts["start"] in ("top", "deck") and facts["end"] == "base"
        ):
            counts["fighters deployed", gang] += pack.known[facts["card"]].kind == "fighter"
        counts["hired", gang] += kind == "hire"
        counts["loot taken, moved or added", gang] += (
            facts["count"] if kind in ("take", "shift", "add") else 0
        )
        source = log[event.cause] if event.cause is not None else None
        if source and source.kind == "ability" and kind in ("retreat", "scatter", "destroy"):
            verbs = {effect.verb for effect in pack[source.facts["card"]].effects}
            counts["knocked out or destroyed", gangs[source.seat]] += bool(verbs & {"knock", "destroy"})
    return counts


def _firings(game, pack):
    """Only abilities that did something count."""
    counts, log = Counter(), game.log
    for at in {event.cause for event in log if event.kind not in IDLE} - {None}:
        if log[at].kind == "ability":
            card, gang = pack[log[at].facts["card"]], game.seats[log[at].seat]
            counts["effects", card.id, gang] += 1
            if log[at].cause is not None and log[log[at].cause].kind == "ability":
                earlier = pack[log[log[at].cause].facts["card"]]
                counts["fired", earlier.trigger, card.trigger, gang] += 1
                counts["own links", gang] += earlier.gang == card.gang == gang
    return counts


def observe(pack, game):
    counts, scores = _styles(game, pack) + _firings(game, pack), game.scores()
    for gang, points in scores.items():
        counts["lead", gang] += points * len(scores) - sum(scores.values())
    counts["endless",] += any(event.kind == "limit" for event in game.log)
    return counts


def _within(value, bounds):
    return bounds[0] <= value <= bounds[1]


def _interval(rate, scale=1, form=".1%"):
    return f"{rate.value * scale:{form}} ({rate.low * scale:{form}}-{rate.high * scale:{form}})"


def print_shares(results, seats):
    print(f"\n{seats} players, {results.games} games: wins, fair shares, and points above the rivals' mean")
    counts, rates = results.counts, results.win_rates()
    for gang, rate in rates.items():
        lead = counts["lead", gang] / (seats - 1) / counts["games", gang]
        print(f"  {gang:10} {_interval(rate)}  {_interval(rate, seats, '.2f')}  {lead:+5.1f}")
    first = counts["won", "seat", "1"] / WHOLE_WIN / results.games
    print(f"  First seat: {first:.1%}. Games with an endless chain: {counts['endless',]}")
    if seats == 2:
        return all(_within(rate.value, TWO_PLAYER_RATE) for rate in rates.values())
    return all(_within(rate.value * seats, FAIR_SHARE) for rate in rates.values())


def print_matchups(results):
    print("\nMatchups")
    rates = {pair: results.matchup(*pair) for pair in combinations(GANGS, 2)}
    for (gang, rival), rate in rates.items():
        print(f"  {gang:10} beats {rival:10} {_interval(rate)}")
    return all(_within(rate.value, MATCHUP_RATE) for rate in rates.values())


def print_styles(counts):
    print("\nStyles")
    passed = True
    for gang, (counted, per) in STYLES.items():
        styles = {each: counts[counted, each] / counts[per, each] for each in GANGS}
        own = styles.pop(gang)
        passed &= own > max(styles.values())
        print(f"  {gang:10} {counted} / {per}: {own:.2f}, next best {max(styles.values()):.2f}")
    return passed


def print_firings(counts, pack):
    print("\nAbilities that another fired and that did something, by a gang in a game")
    print(" " * 12, *(f"{first}>{second}".rjust(16) for first, second in DIRECTIONS), " between own cards")
    for gang in GANGS:
        keys = [*(("fired", *each, gang) for each in DIRECTIONS), ("own links", gang)]
        print(f"  {gang:10}", *(f"{counts[key] / counts['games', gang]:16.1f}" for key in keys))
    effects = {card: sum(counts["effects", card, gang] for gang in GANGS) for card in pack}
    print("  Fewest effects:", {card: effects[card] for card in sorted(effects, key=effects.get)[:3]})
    return all(effects.values()) and all(
        max(counts["fired", *each, gang] / counts["games", gang] for gang in GANGS) >= 1
        for each in DIRECTIONS
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pack", default="veteran", help="practice, veteran or a file")
    parser.add_argument("--bot", default="sharp")
    parser.add_argument("--playouts", type=int, default=6)
    parser.add_argument(
        "--games", type=int, nargs=3, default=(1500, 480, 360), metavar=("TWO", "THREE", "FOUR")
    )
    parser.add_argument("--trials", type=int, default=12000, help="games by steady, for the cards' worth")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    pack, run, passed = packs.load(options.pack), {"seed": options.seed, "workers": options.workers}, True
    for seats, games in enumerate(options.games, 2):
        if games:
            bots, watch = [options.bot] * seats, partial(observe, pack)
            results = simulate(bots, games, pack=pack, playouts=options.playouts, observe=watch, **run)
            passed &= print_shares(results, seats)
        if games and seats == 2:
            passed &= print_matchups(results) & print_styles(results.counts)
            passed &= print_firings(results.counts, pack)
    if options.trials:
        passed &= card_worth.report(pack, options.trials, **run)
    print("\nEvery target is met." if passed else "\nA target is missed.")
    return int(not passed)


if __name__ == "__main__":
    # Workers can't import `observe` from a module that is run as a script.
    from tests.benchmarks import balance

    raise SystemExit(balance.main())
