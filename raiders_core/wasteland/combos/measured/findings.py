"""From a series' tallies to its best combos, each with a witness and counters. It is all plain data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from statistics import median
from typing import NamedTuple

from raiders_core.engine.rules import Position
from raiders_core.wasteland.combos.measured.attempts import Attempts
from raiders_core.wasteland.combos.measured.counters import THOROUGH_TRIES, Stop, stops
from raiders_core.wasteland.combos.measured.hours import Hour, play_hour, steadily
from raiders_core.wasteland.combos.measured.paths import Path, Reader, Tie
from raiders_core.wasteland.combos.measured.tallies import Tallies, Trial
from raiders_core.wasteland.formats.position_writer import write_position
from raiders_core.wasteland.pack import Pack

MOST_COMBOS, FEWEST_COMBOS = 12, 5
MOST_COUNTERS = 3
_FEWEST_TRIALS = 5
_LEAST_PAYOFF = 1.0
_MOST_ENDING_ALIKE = 4
_GAMES_A_SCENE = 40
"""Counters are tried in one more position for every so many games."""


class Answer(NamedTuple):
    kind: str
    card: str
    stopped: int
    tried: int
    position: Position
    control: Sequence[str]
    """Moves from the same position."""


class Finding(NamedTuple):
    path: Path
    steps: Sequence[Sequence[int]]
    """The effects that each card carries out in the witness."""
    ties: Sequence[Tie]
    later: int | None
    """The link that leads into the next hour."""
    witness: Position
    answers: Sequence[Answer]


def _is_minimal(tallies: Tallies, path: Path) -> bool:
    """Whether each card adds to the rest, by more than one standard error or so."""
    shares = [tallies.payoff(path, part + 1) for part in range(len(path[::2]))] if len(path) > 3 else []
    return all(share.value + share.low > 0 for share in shares)


def _chosen(tallies: Tallies, is_final: bool) -> list[Path]:
    """No set of cards within another. Until the last games are in, likely ones make up the fewest."""

    def merit(path: Path) -> tuple[bool, float]:
        payoff = tallies.payoff(path)
        # A pair is always commoner than a longer path that holds it, and would otherwise shut them all out.
        bound = payoff.low if payoff.low > 0 else payoff.value
        return payoff.low > 0, bound * tallies.paths[path].times ** 0.5 * (len(path) - 1)

    tried = [
        path
        for path, trials in tallies.trials.items()
        if path in tallies.paths and len(trials) >= _FEWEST_TRIALS - 2 * (not is_final)
        if tallies.payoff(path).value >= _LEAST_PAYOFF and _is_minimal(tallies, path)
    ]
    chosen: list[Path] = []
    for path in sorted(tried, key=merit, reverse=True):
        cards, is_sure = set(path[::2]), merit(path)[0]
        if len(chosen) >= (MOST_COMBOS if is_sure else 0 if is_final else FEWEST_COMBOS):
            break
        is_new = not any(cards <= set(other[::2]) or cards >= set(other[::2]) for other in chosen)
        if is_new and sum(other[-1] == path[-1] for other in chosen) < _MOST_ENDING_ALIKE:
            chosen.append(path)
    return chosen


def _position(hours: Sequence[Hour]) -> Position:
    """With only the ids of its cards, whose definitions the pack has."""
    position = write_position(hours[0].start)
    moves = [str(move) for hour in hours for move in hour.moves]
    return {**position, "cards": list(position["cards"]), "moves": moves}


class _Finder:
    def __init__(self, gang: str, pack: Pack, tallies: Tallies) -> None:
        self._pack, self._tallies, self._reader = pack, tallies, Reader(pack.known)
        self._game = lru_cache(maxsize=16)(partial(tallies.replayed, gang, pack))

    def _scenes(self, path: Path) -> Iterator[tuple[Trial, list[Hour], Hour | None]]:
        """The real hours of its trials: first those of the usual span that paid at least as usual."""
        trials = self._tallies.trials[path]
        span, usual = median(each.hours for each in trials), median(each.gains[0] for each in trials)
        for trial in sorted(
            trials,
            key=lambda each: (each.gains[0] <= 0, abs(each.hours - span), each.gains[0] < usual, each.length),
        ):
            hours = self._game(trial.game)
            before = hours[trial.hour - 2] if trial.hour > 1 else None
            if path in self._reader.passage(before, hours[trial.hour]).paths(path[::2]):
                yield trial, hours, before

    def _answers(self, path: Path) -> list[Answer]:
        found: dict[tuple[str, str], list[Stop]] = {}
        enough, tried = 2 + self._tallies.games // _GAMES_A_SCENE, 0
        for trial, hours, before in self._scenes(path):
            if tried >= (enough if found else 3 * enough):
                break
            if trial.hour and hours[trial.hour - 1].start.day == hours[trial.hour].start.day:
                rival, real = hours[trial.hour - 1 : trial.hour + 1]
                tried += 1
                for stop in stops(
                    self._pack, path[::2], rival, real, Attempts(self._reader, path, before, real)
                ):
                    found.setdefault(stop.play[:2], []).append(stop)
        answers, kinds = [], Counter[str]()
        for (kind, card), seen in sorted(found.items(), key=lambda each: (-len(each[1]), bool(each[0][1]))):
            # A card that only lets the rival attack says nothing that the attack doesn't.
            verbs = (
                {effect.verb for effect in self._pack[card].effects} if kind in ("trick", "card") else set()
            )
            if (verbs & {"attack", "extra"} and kinds["attack"]) or kinds[kind] == 2:
                continue
            if len(answers) < MOST_COUNTERS and (answer := _confirmed(seen, tried)):
                answers.append(answer)
                kinds[kind] += 1
        return answers

    def finding(self, path: Path) -> Finding | None:
        for trial, hours, before in self._scenes(path):
            passage = self._reader.passage(before, hours[trial.hour])
            ties = passage.paths(path[::2])[path]
            steps = [passage.acts[at].steps for at in (ties[0].giver, *(tie.taker for tie in ties))]
            later = next(
                (at for at, tie in enumerate(ties) if tie.giver < passage.earlier <= tie.taker), None
            )
            played = hours[trial.hour - 2 * (later is not None) : trial.hour + 1]
            return Finding(path, steps, ties, later, _position(played), self._answers(path))
        return None


def _confirmed(seen: Sequence[Stop], tried: int) -> Answer | None:
    """The first stop that a longer search can't get round, and the gang's hour as `steady` plays it."""
    for at, (play, rival, control, attempts) in enumerate(seen):
        instead = play_hour(rival.end, steadily)
        if not attempts.comes_off(instead) and not attempts.success(rival.end, THOROUGH_TRIES):
            moves = [str(move) for hour in control for move in hour.moves]
            return Answer(play.kind, play.card, len(seen) - at, tried, _position([rival, instead]), moves)
    return None


def findings(gang: str, pack: Pack, tallies: Tallies, is_final: bool) -> tuple[Finding, ...]:
    finder = _Finder(gang, pack, tallies)
    return tuple(filter(None, map(finder.finding, _chosen(tallies, is_final))))
