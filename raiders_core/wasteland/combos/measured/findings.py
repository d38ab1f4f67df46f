"""From a series' tallies to its best combos, each with a witness and counters. It is all plain data."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from statistics import median
from typing import NamedTuple

from raiders_core.engine.rules import Position
from raiders_core.wasteland.abilities.program import is_own
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.vocabulary import Effect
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
_LEAST_PAYOFF = 0.75
_SAME_KIND = 0.6
"""What a combo keeps of its merit for each of its kind that is listed already."""
_GAMES_A_SCENE = 40
"""Counters are tried in one more position for every so many games."""


_RESULTS = ("loot", "attack", "harm", "heap", "troops", "tokens", "cards", "repeat", "other")
_RESULT_OF = {
    "add": "heap", "fill": "heap", "shift": "heap", "deploy": "troops", "move": "troops", "heal": "troops",
    "gain": "tokens", "convert": "tokens", "draw": "cards", "fetch": "cards", "hire": "cards",
    "repeat": "repeat",
}  # fmt: skip


def _result(effect: Effect) -> str:
    supplies = VERBS[effect.verb].supplies
    if "loot" in supplies or "attack" in supplies:
        return "loot" if "loot" in supplies else "attack"
    if effect.verb == "destroy" or (effect.who and not is_own(effect)):
        return "harm"
    return _RESULT_OF.get(effect.verb, "other")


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

    def result(self, pack: Pack) -> str:
        effects = pack[self.path[-1]].effects
        return min((_result(effects[step]) for step in self.steps[-1]), key=_RESULTS.index)

    def kind(self, pack: Pack) -> str:
        """What is passed to the last card, and what that makes of it."""
        return f"{self.ties[-1].passes}-{self.result(pack)}"


def _is_minimal(tallies: Tallies, path: Path) -> bool:
    """Whether each card adds to the rest, by more than one standard error or so."""
    shares = [tallies.payoff(path, part + 1) for part in range(len(path[::2]))] if len(path) > 3 else []
    return all(share.value + share.low > 0 for share in shares)


def _merits(tallies: Tallies, is_final: bool) -> dict[Path, float]:
    """Of the paths that pay, or until the last games are in, seem to."""
    merits = {}
    for path, trials in tallies.trials.items():
        payoff = tallies.payoff(path)
        is_tried = path in tallies.paths and len(trials) >= _FEWEST_TRIALS - 2 * (not is_final)
        pays = payoff.value >= _LEAST_PAYOFF and (payoff.low > 0 or not is_final)
        if is_tried and pays and _is_minimal(tallies, path):
            # A pair is always commoner than a longer path that holds it, and would shut them all out.
            weight = tallies.paths[path].times ** 0.75 * len(path[::2])
            merits[path] = weight * (payoff.low if payoff.low > 0 else payoff.value)
    return merits


def _position(hours: Sequence[Hour]) -> Position:
    """With only the ids of its cards, whose definitions the pack has."""
    position = write_position(hours[0].start)
    moves = [str(move) for hour in hours for move in hour.moves]
    return {**position, "cards": list(position["cards"]), "moves": moves}


def _plainest_first(trials: Sequence[Trial]) -> list[Trial]:
    """The shortest of those that took the usual number of hours, and paid at least as usual."""
    span, usual = median(each.hours for each in trials), median(each.gains[0] for each in trials)
    return sorted(
        trials,
        key=lambda each: (each.gains[0] <= 0, abs(each.hours - span), each.gains[0] < usual, each.length),
    )


class _Finder:
    def __init__(self, gang: str, pack: Pack, tallies: Tallies) -> None:
        self._pack, self._tallies, self._reader = pack, tallies, Reader(pack.known)
        self._game = lru_cache(maxsize=16)(partial(tallies.replayed, gang, pack))

    def _scenes(self, path: Path, trials: Iterable[Trial]) -> Iterator[tuple[Trial, list[Hour], Hour | None]]:
        """Each trial with its game's hours, and the gang's hour before."""
        for trial in trials:
            hours = self._game(trial.game)
            before = hours[trial.hour - 2] if trial.hour > 1 else None
            if path in self._reader.passage(before, hours[trial.hour]).paths(path[::2]):
                yield trial, hours, before

    def answers(self, path: Path) -> list[Answer]:
        found: dict[tuple[str, str], list[Stop]] = {}
        enough, tried = 2 + self._tallies.games // _GAMES_A_SCENE, 0
        for trial, hours, before in self._scenes(path, self._tallies.trials[path]):
            if tried >= (enough if found else enough * max(3, enough)):
                break
            if trial.hour and hours[trial.hour - 1].start.day == hours[trial.hour].start.day:
                rival, real = hours[trial.hour - 1 : trial.hour + 1]
                tried += 1
                for stop in stops(
                    self._pack, path[::2], rival, real, Attempts(self._reader, path, before, real)
                ):
                    found.setdefault(stop.play[:2], []).append(stop)
        answers: list[Answer] = []
        kinds = Counter[str]()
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
        for trial, hours, before in self._scenes(path, _plainest_first(self._tallies.trials[path])):
            passage = self._reader.passage(before, hours[trial.hour])
            ties = passage.paths(path[::2])[path]
            steps = [passage.acts[at].steps for at in (ties[0].giver, *(tie.taker for tie in ties))]
            later = next(
                (at for at, tie in enumerate(ties) if tie.giver < passage.earlier <= tie.taker), None
            )
            played = hours[trial.hour - 2 * (later is not None) : trial.hour + 1]
            return Finding(path, steps, ties, later, _position(played), ())
        return None


def _confirmed(seen: Sequence[Stop], tried: int) -> Answer | None:
    """The plainest stop that a longer search can't get round, and the gang's hour as `steady` plays it."""
    for at, (play, rival, control, attempts) in enumerate(
        sorted(seen, key=lambda stop: len(stop.control[1].moves))
    ):
        instead = play_hour(rival.end, steadily)
        if not attempts.comes_off(instead) and not attempts.success(rival.end, THOROUGH_TRIES):
            moves = [str(move) for hour in control for move in hour.moves]
            return Answer(play.kind, play.card, len(seen) - at, tried, _position([rival, instead]), moves)
    return None


def findings(gang: str, pack: Pack, tallies: Tallies, is_final: bool) -> tuple[Finding, ...]:
    """The best, with a leaning to new kinds, and no set of cards within another."""
    finder, merits = _Finder(gang, pack, tallies), _merits(tallies, is_final)
    left, chosen, kinds = [*filter(None, map(finder.finding, merits))], list[Finding](), Counter[str]()

    def rank(each: Finding) -> tuple[bool, float]:
        return tallies.payoff(each.path).low > 0, merits[each.path] * _SAME_KIND ** kinds[each.kind(pack)]

    while left and len(chosen) < (MOST_COMBOS if rank(best := max(left, key=rank))[0] else FEWEST_COMBOS):
        chosen.append(best._replace(answers=finder.answers(best.path)))
        kinds[best.kind(pack)] += 1
        cards = set(best.path[::2])
        left = [each for each in left if not (cards <= set(each.path[::2]) or cards >= set(each.path[::2]))]
    return tuple(chosen)
