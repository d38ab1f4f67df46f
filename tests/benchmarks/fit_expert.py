"""Learn the value behind Raiders' `expert` by self-play, and print its weights, the same each time.

Run with `python -m tests.benchmarks.fit_expert [PLAYERS]`.
Each generation plays with the weights of the one before, and then they are fitted to the latest games.
"""

import sys
import tomllib
from functools import cache

import numpy as np

from raiders_core import wasteland
from raiders_core.engine.chance import Chance
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.strategy import prospects
from raiders_core.wasteland.strategy.expert.value import Network, Value, shipped
from raiders_core.wasteland.strategy.planner import Planner
from tests.benchmarks.expert_network import ROUGH, Hours, as_toml, distilled, fit, hours_of
from tests.support.random_trees import STANDING_RULES, random_pack

FITTED_VERBS = tuple(verb for verb in VERBS if verb not in STANDING_RULES)
SEED = 10**6
GENERATIONS = {2: (800, *[300] * 9), 3: (500, *[300] * 5), 4: (400, *[250] * 4)}
"""How many games each plays, by players. With two, the first has the value of `search` and only the practice
pack. With more, it has the weights for two."""
REMEMBERED = 9
"""How many generations' games a fit uses."""
FIRST_LINES, LINES = 7, 14
VETERAN_EVERY, RANDOM_PACK_EVERY = 6, 12
WHIM, WHIM_COSTS = 0.15, 3.0
"""How often a learner takes any line within so many points of the best, to meet what its weights avoid."""
WILD_HOUR, WILD_GAME = 18, 50
"""A random pack can swing the margin by more. Such games would sway the fit, and are left out."""
TRAINING_CARDS = {
    "valkyries.sky-queen": ("entry", "look at 4, then deploy 2 of them"),
    "valkyries.swallow": ("entry", "deploy 1 from top; if not so: attack"),
    "valkyries.seeress": ("capture", "if 3+ fighters here: repeat an on-entry fighter from base"),
    "hyenas.old-fang": ("entry", "destroy an enemy site with at most 3 loot; if so: deploy 1"),
    "hyenas.stalker": ("capture", "wound 1, then deploy an on-entry fighter"),
    "hyenas.bone-picker": ("capture", "gain 1 loot per wounded at enemy bases, up to 3"),
    "gentlemen.treasurer": ("capture", "gain 1 loot per 4 mercenaries here, then deploy a fighter"),
    "slavers.warden": ("entry", "gain 2 loot per opponents; for each own site: gain 2 slaves at that site"),
    "merc.undertaker": ("entry", "if 6+ wounded at enemy bases: gain 5 loot"),
    "merc.dog-handler": ("capture", "repeat an on-capture fighter"),
    "trick.walkout": (None, "wound all mercenaries"),
    "trick.heist": (None, "destroy an enemy site with 5+ loot; if so: gain 3 loot"),
}
"""Where training's veteran cards differ from the shipped ones, so that balancing needs no new weights."""


@cache
def _veteran_pack():
    pack = wasteland.veteran_pack()
    for card, (trigger, ability) in TRAINING_CARDS.items():
        pack = pack.with_card(
            card, pack[card].name, trigger=trigger, ability=ability, copies=pack[card].copies
        )
    return pack


def _has_random_pack(seed, network):
    return network and seed % RANDOM_PACK_EVERY == 1


def hour_starts(seed, network, players):
    """One game's state at the start of each hour, and at its end."""
    chance = Chance(seed, 1 << 70)
    gangs = chance.sample(wasteland.GANGS, players)
    pack = _veteran_pack() if network and seed % VETERAN_EVERY == 0 else None
    pack = random_pack(seed, gangs, FITTED_VERBS) if _has_random_pack(seed, network) else pack
    states = [wasteland.new_game(gangs, seed=seed, pack=pack, record=False)._state]
    value = Value(states[0].cards, network) if network else prospects.lead
    while states[-1].phase != "over":
        found = Planner(states[-1], value).lines(LINES if network else FIRST_LINES)
        near = [line for line in found if line.value >= found[0].value - WHIM_COSTS]
        states.append((chance.choice(near) if chance.below(1000) < 1000 * WHIM else found[0]).end)
    return states


def _is_wild(game):
    swings = np.diff([*game.margin, game.result[0]], axis=0)
    return abs(swings).max() > WILD_HOUR or abs(game.result[0]).max() > WILD_GAME


def _joined(several):
    return Hours(*map(np.concatenate, zip(*several, strict=True)))


def generation(seeds, network, players):
    games = {seed: hours_of(hour_starts(seed, network, players)) for seed in seeds}
    return _joined(
        game for seed, game in games.items() if not (_has_random_pack(seed, network) and _is_wild(game))
    )


def train(players=2, generations=None):
    """The text of the file."""
    first, network, played = SEED, shipped(2) if players > 2 else None, []
    for games in generations or GENERATIONS[players]:
        if played:
            network = Network.read(tomllib.loads(as_toml(fit(_joined(played), ROUGH))))
        played = [*played, generation(range(first, first + games), network, players)][-REMEMBERED:]
        first += games
        print(f"played {first - SEED} games", file=sys.stderr)
    return as_toml(distilled(_joined(played)))


if __name__ == "__main__":
    print(train(*map(int, sys.argv[1:])), end="")
