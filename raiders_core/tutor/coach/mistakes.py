"""What a choice cost: the best plan that was open, against the best plan that starts with the choice made."""

from typing import NamedTuple

from raiders_core.bots.search_lines import Action, Line, Search
from raiders_core.bots.search_race import gap, race
from raiders_core.engine.chance import Chance
from raiders_core.engine.events import SILENT
from raiders_core.games import GAMES
from raiders_core.text.catalogue import say
from raiders_core.tutor.coach.coaches import coach_of
from raiders_core.tutor.coach.facts import fault, gain, in_a_row
from raiders_core.tutor.coach.record import Choice

_NOISE = 2.5
"""Standard errors."""
_GLANCE_WORLDS = 3
_STUDY_LINES = 60
_RACERS = 4
_RACE_PLAYOUTS = 24
_FRESH_WORLDS = 32


class _MistakeFields(NamedTuple):
    decision: int
    """Its index in the game's decisions."""
    day: int
    played: str
    better: str
    """The better plan, from that decision on."""
    cost: float
    reason: str
    """What the better plan gains."""


class Mistake(_MistakeFields):
    """It unpacks into six fields, as it was released. The rest are attributes only."""

    fault: str = ""
    """What was wrong with the move played."""
    played_moves: Action = ()
    better_moves: Action = ()
    """The first choice of the better plan."""


def is_trusted(choice: Choice) -> bool:
    return choice.action == (coach_of(choice.view.game).trusted(choice.view),)


def is_foreseen(choice: Choice) -> bool:
    """Whether the seat learns nothing by it: however the hidden cards lie, it sees the same afterwards."""
    rules, chance, views = GAMES[choice.view.game], Chance(), []
    for _ in range(_FRESH_WORLDS):
        state = rules.imagine(choice.view, chance)
        for move in choice.action:
            rules.apply(state, move, SILENT)
        views.append(rules.view(state, choice.view.seat, ()))
    return all(view == views[0] for view in views)


def _surveys(search: Search, choice: Choice, budget: int, until: float) -> tuple[list[Line], list[Line]]:
    """Lines that start as the seat did and lines that don't, each best first."""
    alike = search.survey(budget // 2, until / 2, opening=choice.action)
    unlike: list[Line] = []
    trusted = coach_of(choice.view.game).trusted_line(search)
    for line in [*filter(None, [trusted]), *search.survey(budget, until)]:
        (alike if line.steps[0].action == choice.action else unlike).append(line)
    return sorted(alike, key=lambda line: -line.first_look), sorted(unlike, key=lambda line: -line.first_look)


def _measure(search: Search, lines: tuple[Line, ...], worlds: int) -> None:
    for _ in range(worlds):
        if search.has_time():
            for line in lines:
                search.try_once_more(line)


def suspicion(choice: Choice, seed: int, budget: int, seconds: float) -> float:
    """A quick and noisy guess at the cost."""
    coach, search = coach_of(choice.view.game), Search(choice.view, seed, seconds)
    alike, unlike = _surveys(search, choice, budget, until=0.6)
    if not unlike:
        return 0.0
    if coach.luck > 1:
        # With dice, how a line fared in the world where it was found says little.
        _measure(search, (alike[0], *unlike[:_RACERS]), _GLANCE_WORLDS * coach.luck)
        return max(gap(line, alike[0]).points for line in unlike[:_RACERS])
    glance = unlike[0].first_look - alike[0].first_look
    if glance < coach.least_cost / 2:
        return glance
    _measure(search, (unlike[0], alike[0]), _GLANCE_WORLDS)
    return (glance + 2 * gap(unlike[0], alike[0]).points) / 3


def _record(better: Line, played: Line) -> str:
    """For when no fact sets the better line apart. One that wins rarely but big gets no count."""
    trials = [mine - theirs for mine, theirs in zip(better.results, played.results, strict=False)]
    ahead, behind = sum(each > 0 for each in trials), sum(each < 0 for each in trials)
    key = "coach.ahead-in-trials" if ahead > 2 * behind else "coach.ahead-on-average"
    return say(key, count=len(trials), ahead=ahead)


def _compared(search: Search, choice: Choice, alike: list[Line], unlike: list[Line]) -> tuple[Mistake, float]:
    """The best of each, measured on worlds that had no part in finding them, with the cost's error."""
    view, coach = choice.view, coach_of(choice.view.game)
    played = race(search, alike[:_RACERS], _RACE_PLAYOUTS * coach.luck, until=0.45)[0]
    better = race(search, unlike[:_RACERS], _RACE_PLAYOUTS * coach.luck, until=0.65)[0]
    search.start_afresh((played, better))
    _measure(search, (better, played), _FRESH_WORLDS * coach.luck)
    cost, error = gap(better, played)
    plan, own = coach.walk(search, better), coach.walk(search, played)
    of_plan, of_own = coach.facts(view, plan, [own]), coach.facts(view, own, [plan])
    why = gain(of_plan, of_own) or _record(better, played)
    words = coach.action_text(view, choice.action)
    mistake = Mistake(choice.decision, coach.day(view), words, in_a_row(plan.steps), cost, why)
    mistake.fault = fault(of_own, of_plan, own.settles) or say("coach.costs-later")
    mistake.played_moves = tuple(map(str, choice.action))
    mistake.better_moves = tuple(map(str, better.steps[0].action))
    return mistake, error


def study(choice: Choice, seed: int, seconds: float | None) -> Mistake | None:
    """The mistake, if a careful look bears it out."""
    search = Search(choice.view, seed, seconds)
    alike, unlike = _surveys(search, choice, _STUDY_LINES, until=0.25)
    if not unlike:
        return None
    mistake, error = _compared(search, choice, alike, unlike)
    return mistake if mistake.cost >= max(coach_of(choice.view.game).least_cost, _NOISE * error) else None


def second_try(
    mistake: Mistake, choice: Choice, seconds: float | None = 4.0, seed: int = 0
) -> Mistake | None:
    """What is wrong with another choice at a mistake's decision. None if it is as good as the coach's."""
    if choice.action == mistake.better_moves or is_trusted(choice):
        return None
    if choice.action == mistake.played_moves:
        return mistake
    search, parse = Search(choice.view, seed, seconds), GAMES[choice.view.game].parse
    alike, unlike = (
        sorted(
            search.survey(_STUDY_LINES // 2, until, tuple(map(parse, moves))), key=lambda it: -it.first_look
        )
        for moves, until in ((choice.action, 0.12), (mistake.better_moves, 0.25))
    )
    again, error = _compared(search, choice, alike, unlike)
    # Noise is the learner's friend, but not so far that the mistake's equal would pass.
    allowed = max(coach_of(choice.view.game).least_cost, min(_NOISE * error, mistake.cost / 2))
    return again if again.cost >= allowed else None
