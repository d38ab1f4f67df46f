"""What the records say about the room: each learner's work, who is stuck, and which rules get broken."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from raiders_core.classes.assignments import Assignment, course_exercises
from raiders_core.classes.learners import Learner
from raiders_core.classes.records import ClassRecords, Entry
from raiders_core.engine.rulebook import Rule
from raiders_core.games import GAMES
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.subjects import subject_of

PRESENT_SECONDS = 20.0
STUCK_SETBACKS = 3
STUCK_MINUTES = 2
SILENT_MINUTES = 3

MISTAKES = ("wrong", "refused", "missed")
BREACHES = ("wrong", "refused")


def rule_of(game: str, rule: str) -> Rule | None:
    return GAMES[game].rulebook.get(rule) if game in GAMES else None


@dataclass(slots=True)
class Work:
    """One learner's, on one exercise."""

    stars: int = 0
    mistakes: int = 0
    hints: int = 0
    entries: list[Entry] = field(default_factory=list)

    @property
    def is_tried(self) -> bool:
        return any(entry.kind != "opened" for entry in self.entries)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.stars = max(self.stars, entry.stars)
        self.mistakes += entry.kind in MISTAKES
        self.hints += entry.kind == "hint"


def summed(entries: Iterable[Entry]) -> Work:
    work = Work()
    for entry in entries:
        work.add(entry)
    return work


class Stuck(NamedTuple):
    learner: Learner
    exercise: str
    """An exercise's id, `drill` or `exam`. Empty in a game."""
    rule: Rule | None
    setbacks: int
    since: float


class Breach(NamedTuple):
    game: str
    rule: Rule
    learners: int
    times: int


class Room:
    """`refresh` reads only what is new."""

    def __init__(self, records: ClassRecords) -> None:
        self._records = records
        self.learners: list[Learner] = []
        self.assignments: list[Assignment] = []
        self.work: defaultdict[int, dict[str, Work]] = defaultdict(dict)
        """By learner and exercise."""
        self.last_entry = 0
        self._setbacks: dict[int, list[Entry]] = {}
        """Each learner's latest unbroken run of them, all on one exercise."""
        self._openings: dict[int, list[Entry]] = {}
        """What each learner has opened since they last did anything else."""
        self._breaches: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        self.refresh()

    def refresh(self) -> None:
        self.now = self._records.clock()
        for entry in self._records.activity(after=self.last_entry):
            self._take(entry)
            self.last_entry = entry.number
        self.assignments += self._records.assignments(after=self.latest.number if self.latest else 0)
        self.learners = self._records.learners()

    def _take(self, entry: Entry) -> None:
        # Every game's exam reports its answers by one name, but earns stars under its own.
        is_exam = entry.exercise == "exam" and entry.game in GAMES
        goal = subject_of(entry.game).key(entry.exercise) if is_exam else entry.exercise
        self.work[entry.learner].setdefault(goal, Work()).add(entry)
        if entry.kind in BREACHES and entry.rule:
            self._breaches[entry.game, entry.rule][entry.learner] += 1
        # A lesson opens all its panels at once, so opening one doesn't show where a learner is.
        if entry.kind == "opened":
            self._openings.setdefault(entry.learner, []).append(entry)
            return
        self._openings.pop(entry.learner, None)
        run = self._setbacks.pop(entry.learner, [])
        if entry.kind in (*MISTAKES, "hint"):
            goes_on = run and (run[-1].exercise, run[-1].lesson) == (entry.exercise, entry.lesson)
            self._setbacks[entry.learner] = [*run, entry] if goes_on else [entry]

    @property
    def latest(self) -> Assignment | None:
        return self.assignments[-1] if self.assignments else None

    def is_present(self, learner: Learner) -> bool:
        return self.now - learner.seen < PRESENT_SECONDS

    def exercise(self, exercise_id: str) -> Exercise | None:
        """One of the course's, or one that was sent."""
        sent = (each for each in reversed(self.assignments) if each.document and each.subject == exercise_id)
        assignment = next(sent, None)
        return assignment.exercise() if assignment else course_exercises().get(exercise_id)

    def work_on(self, exercise_id: str) -> dict[int, Work]:
        """By learner. Sending an exercise starts its count afresh."""
        sendings = (
            each for each in self.assignments if (each.kind, each.subject) == ("exercise", exercise_id)
        )
        after = max((each.after for each in sendings), default=0)
        every = {learner: work[exercise_id] for learner, work in self.work.items() if exercise_id in work}
        if not after:
            return every
        return {
            learner: summed(entry for entry in work.entries if entry.number > after)
            for learner, work in every.items()
        }

    def _is_current(self, entry: Entry, learner: Learner) -> bool:
        """A learner who has moved on, or been sent on, has left it behind."""
        return entry.lesson == learner.lesson and entry.number > (self.latest.after if self.latest else 0)

    def _silent(self, learner: Learner) -> Stuck | None:
        work = self.work[learner.id]
        opened = [entry for entry in self._openings.get(learner.id, ()) if self._is_current(entry, learner)]
        first = next((entry for entry in opened if not work[entry.exercise].stars), None)
        if not first or self.now - opened[-1].at < 60 * SILENT_MINUTES or not self.exercise(first.exercise):
            return None
        return Stuck(learner, first.exercise, rule_of(first.game, first.rule), 0, opened[-1].at)

    def _struggling(self, learner: Learner) -> Stuck | None:
        run = [entry for entry in self._setbacks.get(learner.id, ()) if self._is_current(entry, learner)]
        if not run:
            return None
        long_ago = self.now - 60 * STUCK_MINUTES
        exercise = run[-1].exercise
        if not self.exercise(exercise):
            # A game, a drill or the exam has no solution to end a run, so its setbacks wear off.
            run = [entry for entry in run if entry.at > long_ago]
        if not run or (len(run) < STUCK_SETBACKS and run[0].at > long_ago):
            return None
        telling = [entry for entry in run if entry.kind in BREACHES] or run
        ((game, rule), _), *_ = Counter((each.game, each.rule) for each in reversed(telling)).most_common()
        return Stuck(learner, exercise, rule_of(game, rule), len(run), run[0].at)

    def stuck(self) -> list[Stuck]:
        """Those who have had three setbacks running, or not solved an exercise two minutes after one, or
        not answered one three minutes after opening it. Longest first.
        """
        found = (
            self._struggling(each) or self._silent(each) for each in self.learners if self.is_present(each)
        )
        return sorted(filter(None, found), key=lambda stuck: stuck.since)

    def breaches(self) -> list[Breach]:
        """By how many learners broke the rule, so that one learner's clicking doesn't top the list."""
        found = [
            Breach(game, rule, len(counts), counts.total())
            for (game, rule_id), counts in self._breaches.items()
            if (rule := rule_of(game, rule_id))
        ]
        return sorted(found, key=lambda breach: (-breach.learners, -breach.times))
