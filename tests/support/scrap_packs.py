"""Random packs of Scrap, with every feature that bears on a fight or a location."""

import random
from functools import cache

from raiders_core.scrap.cards import Bonus, Card, Outcome, Requirement
from raiders_core.scrap.pack import Pack

FIGHTING = ("character", "weapon", "armour")
TAGS = ("red", "blue")


@cache
def random_pack(seed, each=4):
    rng = random.Random(seed)
    partners = [*TAGS, *FIGHTING, *(f"{kind}.{number}" for kind in FIGHTING for number in range(each))]

    def fighting():
        bonuses = [Bonus(rng.choice(partners), rng.randint(-1, 1), rng.choice([-1, 1])) for _ in range(2)]
        return {
            "damage": rng.randint(0, 3),
            "defence": rng.randint(0, 2),
            "tags": tuple(rng.sample(TAGS, rng.randint(0, 1))),
            "bonuses": tuple(bonuses[: rng.randint(0, 2)]),
            "sure_kill": rng.random() < 0.3,
            "immune": rng.random() < 0.15,
        }

    def encounter():
        rolls = [Outcome(rng.choice([0, 30, 100]), rng.randint(0, 2), rng.random() < 0.2) for _ in range(6)]
        reward = Outcome(rng.choice([0, 50]), rng.randint(0, 1))
        return {"rolls": tuple(rolls), "reward": reward, "bans": tuple(rng.sample(partners, 2))}

    makers = {
        "character": lambda: fighting() | {"modifier": rng.choice([-50, 0, 20])},
        "weapon": fighting,
        "armour": fighting,
        "medicine": lambda: {"power": rng.randint(1, 3)},
        "kit": lambda: {"power": rng.randint(0, 3)},
        "enemy": lambda: (
            encounter()
            | {"power": rng.randint(6, 13), "price": rng.choice([0, 90]), "immune": rng.random() < 0.3}
        ),
        "location": lambda: (
            encounter()
            | {
                "requires": Requirement(rng.randint(0, 3), 0, rng.randint(0, 9)),
                "recycler": rng.random() < 0.3,
            }
        ),
    }
    return Pack(
        Card(f"{kind}.{number}", f"{kind} {number}", kind, **make())
        for kind, make in makers.items()
        for number in range(each)
    )
