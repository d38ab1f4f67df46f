"""What each mercenary is worth to each gang, and each trick against each gang, from one regression.

Each game adds random cards to both gangs' decks and hands. The final margin is then fitted to what was added,
which takes far fewer games than a paired trial for every card and gang. Only blanks are for hire, so that
the luck of the market adds no noise.
"""

from collections import Counter
from functools import partial
from itertools import permutations

import numpy as np

from raiders_core import wasteland
from raiders_core.bots.batches import chance_for, play_out, total
from raiders_core.bots.results import Z95
from raiders_core.engine.game import Game

GANGS = wasteland.GANGS
PAIRS = list(permutations(GANGS, 2))
COUNTERS = {
    "flawless": "trick.cold-shower",
    "valkyries": "trick.headwind",
    "hyenas": "trick.field-hospital",
    "gentlemen": "trick.walkout",
    "patrol": "trick.heist",
    "slavers": "trick.jailbreak",
}
"""The veteran pack's answer to each gang."""
SETS, BLANKS, COPIES, TRICKS = 4, 5, 2, 3
"""A gang gets sets drawn from the mercenaries and so many blanks, and copies of one trick."""


def _trial(number, *, pack, seed):
    chance, gangs = chance_for(seed, number), PAIRS[number % len(PAIRS)]
    position = wasteland.new_game(gangs, seed=chance.below(1 << 53), pack=pack, record=False).position()
    added = []
    position |= {"market": ["merc"] * 2, "mercenaries": ["merc"] * 7}
    for player, rival, sign in zip(position["players"], gangs[::-1], (1, -1), strict=True):
        sets = chance.sample([card.id for card in pack.mercenaries()] + ["merc"] * BLANKS, SETS)
        [trick] = chance.sample([card for card in COUNTERS.values() if card in pack] + ["trick"], 1)
        for pile in ("deck", "hired"):
            player[pile] += sets * COPIES
        player["tricks"] += [trick] * TRICKS
        position["cards"] |= {card: pack[card].definition() for card in (*sets, trick) if card in pack}
        added += [((card, player["gang"]), sign * COPIES) for card in sets if card in pack]
        added += [((trick, rival), sign * TRICKS)] * (trick in pack) + [(("gang", player["gang"]), sign)]
    game = Game.from_position(wasteland.RULES, position, record=False)
    play_out(game, ["steady"] * 2, chance, None)
    scores = game.scores()
    return Counter({(number, scores[gangs[0]] - scores[gangs[1]], *added): 1})


class Fit:
    """Points of lead for one copy of a card, over a blank one."""

    def __init__(self, trials):
        terms = sorted({term for _, _, *added in trials for term, _ in added})
        self._at = {term: at for at, term in enumerate(terms)}
        design = np.zeros((len(trials), len(terms) + 1))
        design[:, -1] = 1
        for row, (_, _, *added) in zip(design, trials, strict=True):
            for term, amount in added:
                row[self._at[term]] += amount
        margins = np.array([margin for _, margin, *_ in trials])
        inverse = np.linalg.pinv(design.T @ design)
        self._points = inverse @ design.T @ margins
        self._covariance = inverse * np.var(margins - design @ self._points, ddof=len(terms))

    def worth(self, card, gang, less=()):
        """Less its mean for some other gangs. With the reach of its 95% interval."""
        weights = np.zeros(len(self._points))
        weights[self._at[card, gang]] = 1
        for other in less:
            weights[self._at[card, other]] = -1 / len(less)
        return weights @ self._points, Z95 * np.sqrt(weights @ self._covariance @ weights)

    def edge(self, card, gang):
        return self.worth(card, gang, [other for other in GANGS if other != gang])


def _is_clear(estimate):
    return estimate[0] > estimate[1]


def _print_table(fit, cards):
    print(" " * 24, *(gang.rjust(10) for gang in GANGS))
    for card in cards:
        cells = [
            f"{fit.worth(card, gang)[0]:+9.1f}{' *'[bool(_is_clear(fit.edge(card, gang)))]}" for gang in GANGS
        ]
        print(f"  {card:23}", *cells, f"±{max(fit.worth(card, gang)[1] for gang in GANGS):.1f}")


def report(pack, trials, seed, workers):
    """Print the tables, and say whether the design's targets are met."""
    fit = Fit(sorted(total(partial(_trial, pack=pack, seed=seed), trials, 30, workers, None)))
    mercenaries = [card.id for card in pack.mercenaries()]
    print(f"\nA mercenary's points for each gang, {trials} games; * is clearly above its mean for the others")
    _print_table(fit, mercenaries)
    best = {gang: max(mercenaries, key=lambda card: fit.worth(card, gang)[0]) for gang in GANGS}
    print("  Best:", best)
    passed = len(set(best.values())) > 1
    passed &= all(sum(_is_clear(fit.edge(card, gang)) for card in mercenaries) >= 3 for gang in GANGS)
    passed &= all(any(_is_clear(fit.worth(card, gang)) for gang in GANGS) for card in mercenaries)
    if counters := {gang: card for gang, card in COUNTERS.items() if card in pack}:
        print("\nA trick's points against each gang")
        _print_table(fit, counters.values())
        passed &= all(_is_clear(fit.worth(card, gang)) for gang, card in counters.items())
    return bool(passed)
