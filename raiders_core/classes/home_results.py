"""The homework that a class was set, and the results that were handed in.

They are self-reported, so they are kept apart from the answers that the class saw being given.
"""

import json
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from raiders_core.classes.learners import Learner, likeness
from raiders_core.classes.store import Store
from raiders_core.engine.errors import BadInput
from raiders_core.take_home import codes
from raiders_core.take_home.homework import (
    MARK_BYTES,
    MOST_LESSONS,
    MOST_PUZZLES,
    MOST_TITLE,
    Homework,
    Results,
    fingerprint,
    read_results,
)
from raiders_core.take_home.links import site_address
from raiders_core.take_home.names import one_line
from raiders_core.text.catalogue import say

MOST_WAITING = 300


class SetHomework(NamedTuple):
    number: int
    at: float
    homework: Homework
    goals: tuple[str, ...]
    """As the course had them then, since codes count on their order."""

    @property
    def label(self) -> str:
        return self.homework.title or say("homework.numbered", number=self.number)


class HandIn(NamedTuple):
    number: int
    homework: int
    sender: str
    name: str
    stars: dict[str, int]
    at: float
    learner: int | None
    """None until the teacher says whose it is."""


class Receipt(NamedTuple):
    outcome: str
    """added, known, waiting, damaged, newer, foreign, or link"""
    name: str
    """The learner's, or else the beginning of the code."""
    strange: int = 0
    """Solved exercises that the site has and this course lacks."""


def sender_of(learner: Learner) -> str:
    """It goes home with their progress, and comes back in their codes. It lets nobody in."""
    return codes.mark_of(f"sender {learner.key}", MARK_BYTES).hex()


def best_stars(hand_ins: Sequence[HandIn]) -> dict[int, dict[str, int]]:
    """By learner and goal."""
    best: dict[int, dict[str, int]] = defaultdict(dict)
    for each in hand_ins:
        if each.learner is not None:
            stars = best[each.learner]
            stars |= {goal: max(count, stars.get(goal, 0)) for goal, count in each.stars.items()}
    return dict(best)


class HomeResults:
    def __init__(
        self, store: Store, learners: Callable[[], list[Learner]], clock: Callable[[], float]
    ) -> None:
        self._store, self._learners, self._clock = store, learners, clock

    @property
    def revision(self) -> str:
        """Changes with everything here."""
        return self._store.setting("homework-revision")

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._store.writing() as database:
            yield database
            revision = secrets.token_hex(8)
            database.execute("INSERT OR REPLACE INTO settings VALUES ('homework-revision', ?)", (revision,))

    @property
    def site(self) -> str:
        return self._store.setting("site")

    def use_site(self, typed: str) -> None:
        address = site_address(typed)
        with self._changing() as database:
            database.execute("INSERT OR REPLACE INTO settings VALUES ('site', ?)", (address,))

    def _homework(self, condition: str = "") -> list[SetHomework]:
        found = []
        for number, at, mark, title, *lists, _ in self._store.read(f"SELECT * FROM homework {condition}"):
            lessons, puzzles, goals = (tuple(json.loads(each)) for each in lists)
            homework = Homework(mark, title, lessons, puzzles, fingerprint(goals))
            found.append(SetHomework(number, at, homework, goals))
        return found

    def all(self) -> list[SetHomework]:
        """Oldest first. One that was withdrawn is back if results of it have come."""
        return self._homework("WHERE NOT withdrawn OR id IN (SELECT homework FROM hand_ins) ORDER BY id")

    def latest(self) -> Homework | None:
        found = self._homework("WHERE NOT withdrawn ORDER BY id DESC LIMIT 1")
        return found[0].homework if found else None

    def set(self, title: str, lessons: Sequence[str], puzzles: Sequence[str]) -> SetHomework:
        if not (lessons or puzzles) or len(lessons) > MOST_LESSONS or len(puzzles) > MOST_PUZZLES:
            raise BadInput(say("homework.size", most=MOST_PUZZLES))
        if len(title := one_line(title)) > MOST_TITLE:
            raise BadInput(say("homework.long-title", most=MOST_TITLE))
        lists = lessons, puzzles, Homework("", title, tuple(lessons), tuple(puzzles)).goals()
        with self._changing() as database:
            taken = {each.homework.mark for each in self._homework()}
            while (mark := secrets.token_hex(MARK_BYTES)) in taken:
                pass
            row = self._clock(), mark, title, *map(json.dumps, lists)
            database.execute("INSERT INTO homework VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)", row)
            return self.all()[-1]

    def withdraw(self, number: int) -> None:
        """Its link may be out already, so its codes are still taken."""
        with self._changing() as database:
            database.execute("UPDATE homework SET withdrawn = 1 WHERE id = ?", (number,))

    def hand_ins(self) -> list[HandIn]:
        rows = self._store.read("SELECT * FROM hand_ins ORDER BY id")
        return [HandIn(*row)._replace(stars=json.loads(row[4])) for row in rows]

    def _whose(self, results: Results, learners: Sequence[Learner]) -> Learner | None:
        """Whoever had this sender's earlier results, or else the only one whom the name and the mark fit."""
        earlier = self._store.read(
            "SELECT learner FROM hand_ins WHERE sender = ? AND name = ? ORDER BY id DESC LIMIT 1",
            results.sender,
            results.name,
        )
        if earlier:
            return next((each for each in learners if each.id == earlier[0][0]), None)
        name = likeness(results.name)
        fitting = [each for each in learners if name in (likeness(each.name), likeness(each.label))]
        marked = [each for each in learners if sender_of(each) == results.sender]
        fitting = [each for each in fitting if each in marked] if marked else fitting
        return fitting[0] if len(fitting) == 1 else None

    def _take(
        self, database: sqlite3.Connection, results: Results, given: SetHomework, learners: Sequence[Learner]
    ) -> Receipt:
        stars, strange = results.stars(given.goals)
        facts = given.number, results.sender, results.name, json.dumps(stars, sort_keys=True)
        query = "SELECT learner FROM hand_ins WHERE (homework, sender, name, stars) = (?, ?, ?, ?)"
        earlier = database.execute(query, facts).fetchone()
        if earlier == (None,):
            return Receipt("waiting", results.name, strange)
        if earlier and (owner := next((each for each in learners if each.id == earlier[0]), None)):
            return Receipt("known", owner.label, strange)
        learner = self._whose(results, learners)
        (waiting,) = database.execute("SELECT count(*) FROM hand_ins WHERE learner IS NULL").fetchone()
        if not learner and waiting >= MOST_WAITING:
            raise BadInput(say("homework.many-waiting", most=MOST_WAITING))
        row = *facts, self._clock(), learner and learner.id
        # It replaces the same code of a learner who has been removed, which counts for nobody.
        database.execute("INSERT OR REPLACE INTO hand_ins VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
        return Receipt("added" if learner else "waiting", learner.label if learner else results.name, strange)

    def hand_in(self, text: str) -> list[Receipt]:
        """One for each code in the text. A bad one doesn't hold up the others."""
        found, receipts = list(dict.fromkeys(codes.codes_in(text))), []
        if not found:
            raise BadInput(say("homework.no-code"))
        with self._changing() as database:
            given, learners = {each.homework.mark: each for each in self._homework()}, self._learners()
            for code in found:
                if code.kind != "R":
                    receipts.append(Receipt("link", code.beginning))
                elif not (results := read_results(code.body)):
                    receipts.append(Receipt(code.fault or "damaged", code.beginning))
                elif results.homework not in given:
                    receipts.append(Receipt("foreign", results.name))
                else:
                    receipts.append(self._take(database, results, given[results.homework], learners))
        # A chat's log has the teacher's own link among the codes.
        return [each for each in receipts if each.outcome != "link"] or receipts[:1]

    def give_to(self, number: int, learner: Learner) -> None:
        """With whatever else waits from the same sender under the same name."""
        with self._changing() as database:
            database.execute(
                "UPDATE hand_ins SET learner = ? WHERE learner IS NULL"
                " AND (sender, name) = (SELECT sender, name FROM hand_ins WHERE id = ?)",
                (learner.id, number),
            )

    def take_back(self, homework: int, learner: int) -> None:
        """Those results wait again for the teacher to say whose they are."""
        with self._changing() as database:
            query = "UPDATE hand_ins SET learner = NULL WHERE homework = ? AND learner = ?"
            database.execute(query, (homework, learner))

    def discard(self, number: int) -> None:
        """Only one that waits."""
        with self._changing() as database:
            database.execute("DELETE FROM hand_ins WHERE id = ? AND learner IS NULL", (number,))
