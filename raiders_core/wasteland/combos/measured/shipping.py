"""Writes the shipped packs' figures: `python -m raiders_core.wasteland.combos.measured.shipping`."""

import argparse
from dataclasses import replace
from hashlib import blake2b
from pathlib import Path

from raiders_core import wasteland
from raiders_core.bots.batches import as_they_end
from raiders_core.files.documents import write_atomically
from raiders_core.wasteland.combos.measured.paths import Reader
from raiders_core.wasteland.combos.measured.storage import SHIPPED, shipped_path, to_bytes
from raiders_core.wasteland.combos.measured.survey import Survey, extended
from raiders_core.wasteland.combos.measured.tallies import Tallies

PACKS = {"practice": wasteland.practice_pack, "veteran": wasteland.veteran_pack}
GAMES = {"practice": 120, "veteran": 320}


def probe(name: str, gang: str) -> str:
    """A digest of the series' first game and its trials, which a change to the rules or the bot upsets."""
    pack, tallies = PACKS[name](), Tallies()
    tallies.add_game(gang, pack, Reader(pack.known))
    gains = [round(trials[0].gains[0], 1) + 0.0 for trials in tallies.trials.values()]
    return blake2b(repr((tallies.records, tallies.links, gains)).encode(), digest_size=4).hexdigest()


def write(name: str, survey: Survey) -> None:
    tallies, listed = survey.tallies, {finding.path for finding in survey.found}
    needed = replace(
        tallies,
        paths={path: count for path, count in tallies.paths.items() if path in listed},
        trials={path: tried for path, tried in tallies.trials.items() if path in listed or len(path) == 3},
        records=(),
    )
    content = to_bytes(replace(survey, tallies=needed), probe=probe(name, survey.gang))
    write_atomically(Path(wasteland.__file__).parent / shipped_path(name, survey.gang), content)


def _regenerate(job: tuple[str, str, int]) -> str:
    name, gang, games = job
    write(name, survey := extended(Survey(gang, PACKS[name]()), games))
    return f"{name} {gang}: {len(survey.found)} combos from {games} games"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--packs", nargs="+", choices=SHIPPED, default=SHIPPED)
    parser.add_argument("--gangs", nargs="+", choices=wasteland.GANGS, default=wasteland.GANGS)
    parser.add_argument("--games", type=int, help="for each gang")
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    options = parser.parse_args()
    jobs = [(name, gang, options.games or GAMES[name]) for name in options.packs for gang in options.gangs]
    for line in as_they_end(_regenerate, jobs, options.workers):
        print(line)


if __name__ == "__main__":
    main()
