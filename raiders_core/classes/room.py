"""What the records say about the room: each learner's work, who is stuck, and which rules get broken."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from raiders_core.classes.assignments import Assignment, course_exercises
from raiders_core.classes.home_results import HandIn, SetHomework, best_stars
from raiders_core.classes.learners import Learner
from raiders_core.classes.records import ClassRecords, Entry
from raiders_core.classes.tables import SharedTable
from raiders_core.engine.rulebook import Rule
from raiders_core.games import GAMES
from raiders_core.tutor.course import lessons
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.subjects import subject_of

PRESENT_SECONDS = 20.0
NEARBY_MINUTES = 15
"""How long someone whose phone has locked is taken to be still in the room."""
STUCK_SETBACKS = 3
GUESSING_SETBACKS = 5
STUCK_MINUTES = 2
SILENT_MINUTES = 3

MISTAKES = ("wrong", "refused", "missed")
BREACHES = ("wrong", "refused")
_SETBACKS = (*MISTAKES, "hint")
_ENDLESS = ("", "drill", "exam")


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

    @property
    def attempt(self) -> str:
        """How it was first solved: `first` is knowing it. Empty if it wasn't, or if that is not on record."""
        return next((entry.attempt for entry in self.entries if entry.kind == "solved"), "")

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
        self.records = records
        self.learners: list[Learner] = []
        self.assignments: list[Assignment] = []
        self.work: defaultdict[int, dict[str, Work]] = defaultdict(dict)
        """By learner and exercise."""
        self.last_entry = 0
        self._last_done: dict[int, Entry] = {}
        self._runs: defaultdict[int, list[Entry]] = defaultdict(list)
        """What each learner has done since they last got something right with no setback."""
        self._openings: dict[int, list[Entry]] = {}
        """What each learner has opened since they last did anything else."""
        self._breaches: defaultdict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        self.homework: list[SetHomework] = []
        self.hand_ins: list[HandIn] = []
        self.homework_revision = ""
        self._reported: dict[int, dict[str, int]] = {}
        self.refresh()

    def refresh(self) -> None:
        self.now = self.records.clock()
        for entry in self.records.activity(after=self.last_entry):
            self._take(entry)
            self.last_entry = entry.number
        self.assignments += self.records.assignments(after=self.latest.number if self.latest else 0)
        self.learners = self.records.learners()
        self.vote = self.records.vote
        self._tables: list[SharedTable] | None = None
        if (revision := self.records.homework.revision) != self.homework_revision:
            self.hand_ins, self.homework = self.records.homework.hand_ins(), self.records.homework.all()
            self._reported, self.homework_revision = best_stars(self.hand_ins), revision

    def from_home(self, learner: Learner) -> dict[str, int]:
        """The stars that they report, by goal, where those are more than the class has seen."""
        work, reported = self.work[learner.id], self._reported.get(learner.id, {})
        return {goal: stars for goal, stars in reported.items() if stars > work.get(goal, Work()).stars}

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
        self._last_done[entry.learner] = entry
        run = self._runs[entry.learner]
        is_solved_again = entry.kind == "solved" and run and run[-1].kind == "right"
        follows_setback = run and run[-1].kind in _SETBACKS and run[-1].exercise == entry.exercise
        if entry.kind in _SETBACKS or is_solved_again or (follows_setback and entry.exercise not in _ENDLESS):
            run.append(entry)
        else:
            run.clear()

    @property
    def latest(self) -> Assignment | None:
        return self.assignments[-1] if self.assignments else None

    @property
    def tables(self) -> list[SharedTable]:
        """As they were when first asked for since `refresh`."""
        if self._tables is None:
            self._tables = self.records.tables.all()
        return self._tables

    def is_present(self, learner: Learner) -> bool:
        return self.now - learner.seen < PRESENT_SECONDS

    def is_nearby(self, learner: Learner) -> bool:
        return self.now - learner.seen < 60 * NEARBY_MINUTES

    @property
    def open_vote(self) -> Assignment | None:
        """What the room is voting on, until its answer is revealed."""
        return self.latest if self.latest and self.vote == (self.latest.number, False) else None

    def puzzles(self) -> dict[int, Assignment]:
        """The exercises sent, by the number that the teacher knows each by."""
        return dict(enumerate((each for each in self.assignments if each.kind == "exercise"), start=1))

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
        works = {learner.id: self.work[learner.id] for learner in self.learners}
        every = {learner: work[exercise_id] for learner, work in works.items() if exercise_id in work}
        if not after:
            return every
        return {
            learner: summed(entry for entry in work.entries if entry.number > after)
            for learner, work in every.items()
        }

    def _is_current(self, entry: Entry, learner: Learner) -> bool:
        """A learner who has moved on, or been sent on, has left it behind."""
        return entry.lesson == learner.lesson and entry.number > (self.latest.after if self.latest else 0)

    def _is_ballot(self, entry: Entry) -> bool:
        """The first answer to the vote that was last sent. A wrong one is no setback, as nobody was told."""
        if not self.latest or (self.latest.number, self.latest.subject) != (self.vote.number, entry.exercise):
            return False
        return entry == next(
            (each for each in self._since_sent(entry.learner) if each.kind != "opened"), None
        )

    def _since_sent(self, learner_id: int) -> list[Entry]:
        assert self.latest
        work = self.work[learner_id].get(self.latest.subject, Work())
        return [entry for entry in work.entries if entry.number > self.latest.after]

    def _left_to_do(self, learner: Learner, opened: list[Entry]) -> Exercise | None:
        """The first unsolved exercise where the learner is."""
        work = self.work[learner.id]
        lesson = lessons().get(learner.lesson)
        if not lesson and self.latest and (entries := self._since_sent(learner.id)):
            is_done = any(entry.stars or self._is_ballot(entry) for entry in entries)
            is_there = self._is_current(entries[-1], learner)
            return self.exercise(self.latest.subject) if is_there and not is_done else None
        names = [entry.exercise for entry in opened]
        names += [each.id for each in lesson.exercises(core_only=True)] if lesson else []
        unsolved = (self.exercise(name) for name in names if not work.get(name, Work()).stars)
        return next(filter(None, unsolved), None)

    def _silent(self, learner: Learner) -> Stuck | None:
        opened = [entry for entry in self._openings.get(learner.id, ()) if self._is_current(entry, learner)]
        last = opened[-1] if opened else self._last_done.get(learner.id)
        if not last or not self._is_current(last, learner) or self.now - last.at < 60 * SILENT_MINUTES:
            return None
        if not (exercise := self._left_to_do(learner, opened)):
            return None
        return Stuck(learner, exercise.id, rule_of(exercise.game, "".join(exercise.rules[:1])), 0, last.at)

    def _struggling(self, learner: Learner) -> Stuck | None:
        long_ago = self.now - 60 * STUCK_MINUTES
        run = [
            entry
            for entry in self._runs[learner.id]
            if self._is_current(entry, learner) and not self._is_ballot(entry)
            # A game, a drill or the exam has no solution to end a run, so its setbacks wear off.
            if entry.at > long_ago or entry.exercise not in _ENDLESS
        ]
        running = [*takewhile(lambda entry: entry.kind in _SETBACKS, reversed(run))][::-1]
        if not running:
            return None
        every = [entry for entry in run if entry.kind in _SETBACKS]
        setbacks = every if len(every) >= GUESSING_SETBACKS else running
        here = [entry for entry in running if entry.exercise == run[-1].exercise]
        if len(setbacks) < STUCK_SETBACKS and here[0].at > long_ago:
            return None
        telling = [entry for entry in here if entry.kind in BREACHES] or here
        ((game, rule), _), *_ = Counter((each.game, each.rule) for each in reversed(telling)).most_common()
        return Stuck(learner, run[-1].exercise, rule_of(game, rule), len(setbacks), setbacks[0].at)

    def stuck(self) -> list[Stuck]:
        """Longest first. docs/teach/class.md says who counts."""
        found = (
            self._struggling(each) or self._silent(each) for each in self.learners if self.is_nearby(each)
        )
        return sorted(filter(None, found), key=lambda stuck: stuck.since)

    def breaches(self) -> list[Breach]:
        """By how many learners broke the rule, so that one learner's clicking doesn't top the list."""
        found = [
            Breach(game, rule, len(times), sum(times))
            for (game, rule_id), counts in self._breaches.items()
            if (rule := rule_of(game, rule_id))
            and (times := [counts[each.id] for each in self.learners if each.id in counts])
        ]
        return sorted(found, key=lambda breach: (-breach.learners, -breach.times))
