"""How often hiring advice orders two mercenaries as `mercenary_worth` does, and how long it takes.

Run with `python -m tests.benchmarks.hiring_advice`; `--help` lists the options. A pair is clearly different
if the 95% interval of the difference, deal by deal, leaves out 0; or, more strictly, if their own intervals
don't meet. `random` is the practice pack with mercenaries drawn from the language of abilities.
"""

import argparse
import json
import random
import time
from itertools import combinations
from pathlib import Path
from statistics import fmean

from raiders_core import combos, packs, wasteland
from raiders_core.bots.batches import chance_for
from raiders_core.bots.simulation import mercenary_worth
from raiders_core.engine.events import SILENT
from raiders_core.wasteland.combos.measured.hours import play_game, steadily
from raiders_core.wasteland.combos.measured.tallies import mean_of
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.rules.scoring import scores
from tests.support import combo_packs

CASES = ("practice:valkyries", "random:gentlemen")


def random_pack(seed):
    dice, triggers = random.Random(seed), ("entry", "capture") * 6
    lines = {f"merc.m{at}": combo_packs.plain_line(trigger, dice) for at, trigger in enumerate(triggers)}
    kept = [card for card in wasteland.practice_pack().values() if card.kind != "mercenary"]
    return Pack([*kept, *combo_packs.pack_of(lines).values()])


def margin(number, gang, card, pack, seed):
    """One game of `mercenary_worth`. It is quicker with no views to build."""
    rivals = [each for each in wasteland.GANGS if each != gang]
    rival, seat = rivals[number // 2 % len(rivals)], number % 2
    seats = [rival, gang] if seat else [gang, rival]
    position = wasteland.new_game(seats, seed=chance_for(seed, number).below(1 << 53), pack=pack).position()
    position["cards"] |= {card: pack[card].definition()} if card in pack else {}
    for pile in ("deck", "hired"):
        position["players"][seat][pile].append(card)
    *_, last = play_game(wasteland.RULES.read_position(position, SILENT), steadily)
    return scores(last.end)[gang] - scores(last.end)[rival]


def gains(gang, pack, games, seed):
    """For each mercenary, deal by deal."""
    blank, *others = (
        [margin(number, gang, card, pack, seed) for number in range(games)]
        for card in ("merc", *(card.id for card in pack.mercenaries()))
    )
    found = {
        card.id: [a - b for a, b in zip(margins, blank, strict=True)]
        for card, margins in zip(pack.mercenaries(), others, strict=True)
    }
    card = next(iter(found))
    assert mercenary_worth(gang, card, 4, seed=seed, pack=pack, workers=1).value == fmean(found[card][:4])
    return found


def agreement(order, found):
    """Pairs ordered rightly, and all, by the paired test and by the strict one."""
    paired, strict = [], []
    for a, b in combinations(order, 2):
        gap = mean_of([x - y for x, y in zip(found[a], found[b], strict=True)])
        first, second = mean_of(found[a]), mean_of(found[b])
        paired += [gap.value > 0] * (gap.low > 0 or gap.high < 0)
        strict += [gap.value > 0] * (first.low > second.high or second.low > first.high)
    return sum(paired), len(paired), sum(strict), len(strict)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, metavar="PACK:GANG")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=77)
    parser.add_argument("--keep", type=Path, help="a folder for the games' results, to be used again")
    options, rows = parser.parse_args(), []
    for case in options.cases:
        name, _, gang = case.rpartition(":")
        pack = random_pack(options.seed) if name == "random" else packs.load(name)
        kept = options.keep and options.keep / f"{Path(name).stem}-{gang}-{options.games}-{options.seed}.json"
        if kept and kept.exists():
            found = json.loads(kept.read_text())
        else:
            found = gains(gang, pack, options.games, options.seed)
        if kept:
            kept.write_text(json.dumps(found))
        deck, began = (
            [card.id for card in pack.fighters(gang) for _ in range(card.copies)],
            time.process_time(),
        )
        advice = combos.hiring_advice(deck, found, pack)
        seconds = time.process_time() - began
        rows.append(agreement([each.card for each in advice], found))
        print(
            "{:22} paired {}/{}, strict {}/{}; {:.2f} s for {} cards".format(
                case, *rows[-1], seconds, len(found)
            )
        )
    right, pairs, strictly, strict = map(sum, zip(*rows, strict=True))
    print(f"In all: paired {right}/{pairs}, strict {strictly}/{strict}")
    return int(right < 0.85 * pairs)


if __name__ == "__main__":
    raise SystemExit(main())
