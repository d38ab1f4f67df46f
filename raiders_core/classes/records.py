"""Who is in a class, what they did, and what the teacher sent them."""

import json
import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from raiders_core.classes.assignments import Assignment, VoteState, course_exercises, document_of
from raiders_core.classes.class_pack import ClassPack
from raiders_core.classes.home_results import HomeResults
from raiders_core.classes.learners import Learner, namesake_among, new_code, read_code
from raiders_core.classes.store import Store
from raiders_core.classes.tables import Tables
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.take_home.names import clean_name
from raiders_core.text import languages
from raiders_core.text.catalogue import say
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.course import lessons
from raiders_core.tutor.exercises import Exercise

FILE_NAME = "class.sqlite"
WRONG_CODES_A_MINUTE = 30

_LEARNERS = (
    "SELECT id, name, namesake, key, code, folder, language, lesson, followed, joined, seen FROM learners"
)
_SENT = "SELECT id, at, after, kind, subject, document FROM sent"


class ClassFull(BadInput):
    """Every place in the class is taken."""


class Entry(NamedTuple):
    """One activity as it was recorded."""

    number: int
    learner: int
    at: float
    lesson: str
    kind: str
    exercise: str
    game: str
    rule: str
    answer: str
    stars: int
    attempt: str = ""
    """As in `Activity`. Empty in what an older release recorded."""
    words: str = ""

    def move_tried(self) -> str:
        """In the current language, if it was recorded in that one."""
        words: dict[str, str] = json.loads(self.words or "{}")
        return words.get(languages.current()) or next(iter(words.values()), "")


class ClassRecords:
    """Each process opens its own. Any call may raise RecordsError, which is a BadInput."""

    def __init__(self, folder: str | PathLike[str], clock: Callable[[], float] = time.time) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.clock = clock
        # Making each path anew would be most of the cost of reading the learners.
        self._home = cache((self.folder / "learners").joinpath)
        self._store = Store(self.folder / FILE_NAME)
        self.pack = ClassPack(self._store)
        self.tables = Tables(self._store, self.pack, lambda: self.clock())
        self.homework = HomeResults(self._store, self.learners, lambda: self.clock())

    def close(self) -> None:
        self._store.close()

    def _learners(self, condition: str, *values: object) -> list[Learner]:
        rows: list[Any] = [list(row) for row in self._store.read(f"{_LEARNERS} {condition}", *values)]
        for row in rows:
            row[5] = self._home(row[5])
        return [Learner(*row) for row in rows]

    def learners(self) -> list[Learner]:
        """In the order of joining."""
        return self._learners("WHERE NOT removed ORDER BY id")

    def labels(self) -> dict[int, tuple[str, int]]:
        """Each learner's name and namesake number, for asking often."""
        rows = self._store.read("SELECT id, name, namesake FROM learners WHERE NOT removed")
        return {learner: (name, namesake) for learner, name, namesake in rows}

    def removed(self) -> list[Learner]:
        return self._learners("WHERE removed ORDER BY id")

    def learner(self, learner_id: int) -> Learner | None:
        return next(iter(self._learners("WHERE id = ?", learner_id)), None)

    def by_key(self, key: str) -> Learner | None:
        return (
            next(iter(self._learners("WHERE key = ? AND NOT removed", key)), None) if key.isascii() else None
        )

    def by_code(self, typed: str) -> Learner:
        """Raises BadInput. Wrong codes are rationed for the whole class, so that none can be guessed."""
        now = self.clock()
        with self._store.writing(synced=False) as database:
            database.execute("DELETE FROM wrong_codes WHERE at NOT BETWEEN ? AND ?", (now - 60, now + 60))
            if database.execute("SELECT count(*) FROM wrong_codes").fetchone()[0] >= WRONG_CODES_A_MINUTE:
                raise BadInput(say("join.too-many-codes"))
            if found := self._learners("WHERE code = ? AND NOT removed", read_code(typed)):
                return found[0]
            database.execute("INSERT INTO wrong_codes VALUES (?)", (now,))
        raise BadInput(say("join.unknown-code"))

    def join(self, name: str, language: str = "en", *, most: int | None = None) -> Learner:
        """Always a new learner. Raises BadInput for an unusable name, and ClassFull past `most` learners."""
        name, key, now = clean_name(name), secrets.token_urlsafe(24), self.clock()
        with self._store.writing() as database:
            others = self.learners()
            if most is not None and len(others) >= most:
                raise ClassFull(say("join.full", most=most))
            namesake = namesake_among(name, others)
            codes = {other.code for other in (*others, *self.removed())}
            code = next(code for code in iter(new_code, None) if code not in codes)
            # A random name, so that new records in an old folder inherit nobody's progress.
            folder = secrets.token_hex(6)
            database.execute(
                "INSERT INTO learners (name, namesake, key, code, folder, language, joined, seen)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (name, namesake, key, code, folder, language, now, now),
            )
            (learner,) = self._learners("WHERE key = ?", key)
            learner.home.mkdir(mode=0o700, parents=True)
        return learner

    def _enrol(self, learner: Learner, name: str) -> Learner:
        with self._store.writing() as database:
            namesake = namesake_among(name, (each for each in self.learners() if each.id != learner.id))
            query = "UPDATE learners SET name = ?, namesake = ?, removed = 0 WHERE id = ?"
            database.execute(query, (name, namesake, learner.id))
        return replace(learner, name=name, namesake=namesake)

    def rename(self, learner: Learner, name: str) -> Learner:
        """Raises BadInput for an unusable name."""
        return self._enrol(learner, clean_name(name))

    def remove(self, learner: Learner) -> None:
        """Their key and code stop working, and no result counts them. Nothing of theirs is deleted."""
        with self._store.writing() as database:
            database.execute("UPDATE learners SET removed = 1 WHERE id = ?", (learner.id,))

    def bring_back(self, learner: Learner) -> Learner:
        """Someone may have taken their name meanwhile."""
        return self._enrol(learner, learner.name)

    def update(
        self,
        learner: Learner,
        *,
        language: str | None = None,
        lesson: str | None = None,
        followed: int | None = None,
    ) -> None:
        with self._store.writing(synced=False) as database:
            database.execute(
                "UPDATE learners SET language = coalesce(?, language), lesson = coalesce(?, lesson),"
                " followed = coalesce(?, followed), seen = ? WHERE id = ?",
                (language, lesson, followed, self.clock(), learner.id),
            )

    def mark_present(self, learner_ids: Iterable[int]) -> None:
        """For a server that knows whose pages are open. Call it every few seconds."""
        now = self.clock()
        with self._store.writing(synced=False) as database:
            database.executemany(
                "UPDATE learners SET seen = ? WHERE id = ?", ((now, each) for each in learner_ids)
            )

    def mark_left(self, learner: Learner) -> None:
        """They have left on purpose, which a locked phone has not."""
        with self._store.writing(synced=False) as database:
            database.execute("UPDATE learners SET seen = 0 WHERE id = ?", (learner.id,))

    def record(
        self, learner: Learner, activity: Activity, *, synced: bool = True, at: float | None = None
    ) -> int:
        """Returns its number. It is on disk by then, or if not `synced` after the next `sync`."""
        facts = activity.exercise, activity.game, activity.rule, activity.answer, activity.stars
        words = json.dumps(dict(activity.words), ensure_ascii=False) if activity.words else ""
        with self._store.writing(synced=synced and activity.kind != "opened") as database:
            written = database.execute(
                "INSERT INTO activity"
                " (learner, at, lesson, kind, exercise, game, rule, answer, stars, attempt, words)"
                " SELECT id, ?, lesson, ?, ?, ?, ?, ?, ?, ?, ? FROM learners WHERE id = ?",
                (at or self.clock(), activity.kind, *facts, activity.attempt, words, learner.id),
            )
        return written.lastrowid or 0

    def sync(self) -> None:
        """Any thread may call this."""
        self._store.sync()

    def mark_seen(self, learner: Learner, number: int) -> None:
        """The learner has been shown the results of their answers, up to this one."""
        with self._store.writing(synced=False) as database:
            database.execute(
                "INSERT INTO settings VALUES (?1, ?2)"
                " ON CONFLICT (name) DO UPDATE SET value = max(CAST(value AS INTEGER), ?2)",
                (f"seen:{learner.id}", number),
            )

    def unseen(self, learner: Learner) -> list[Entry]:
        """Their answers since `mark_seen`. Those from before the first call of this count as seen."""
        if not (seen := self.setting(f"seen:{learner.id}")):
            self.mark_seen(learner, self._store.read("SELECT coalesce(max(id), 0) FROM activity")[0][0])
            return []
        query = "SELECT * FROM activity WHERE id > ? AND learner = ? AND kind != 'opened' ORDER BY id"
        return [Entry(*row) for row in self._store.read(query, int(seen), learner.id)]

    def activity(self, after: int = 0) -> list[Entry]:
        return [
            Entry(*row) for row in self._store.read("SELECT * FROM activity WHERE id > ? ORDER BY id", after)
        ]

    def _send(self, kind: str, subject: str, document: str = "", *, is_vote: bool = False) -> Assignment:
        with self._store.writing() as database:
            database.execute(
                "INSERT INTO sent (at, after, kind, subject, document)"
                " SELECT ?, coalesce(max(id), 0), ?, ?, ? FROM activity",
                (self.clock(), kind, subject, document),
            )
            assignment = self.latest()
            assert assignment
            if is_vote:
                vote = json.dumps(VoteState(assignment.number))
                database.execute("INSERT OR REPLACE INTO settings VALUES ('vote', ?)", (vote,))
        return assignment

    def send_lesson(self, lesson: str) -> Assignment:
        return self._send("lesson", Fields({"lesson": lesson}).word("lesson", lessons(), say("send.lesson")))

    def send_tables(self) -> Assignment:
        """Whoever is given no seat goes to the lobby."""
        return self._send("tables", "")

    def send_exercise(
        self, exercise: str | Exercise | Mapping[str, Exercise], *, to_vote: bool = False
    ) -> Assignment:
        """The id of one of the course's, any other exercise, or such an exercise by language.

        A question that is put `to_vote` tells nobody its answer until `reveal`.
        """
        if isinstance(exercise, str):
            known = Fields({"exercise": exercise}).word("exercise", course_exercises(), say("send.exercise"))
            exercise = course_exercises()[known]
        editions = {languages.current(): exercise} if isinstance(exercise, Exercise) else exercise
        first = next(iter(editions.values()))
        document = "" if first.id in course_exercises() else document_of(editions)
        return self._send("exercise", first.id, document, is_vote=to_vote and not first.is_played)

    @property
    def vote(self) -> VoteState:
        return VoteState(*json.loads(self.setting("vote", "[]")))

    def reveal(self) -> None:
        self.set_setting("vote", json.dumps(self.vote._replace(is_revealed=True)))

    def latest(self, after: int = 0) -> Assignment | None:
        rows = self._store.read(f"{_SENT} WHERE id > ? ORDER BY id DESC LIMIT 1", after)
        return Assignment(*rows[0]) if rows else None

    def assignments(self, after: int = 0) -> list[Assignment]:
        return [Assignment(*row) for row in self._store.read(f"{_SENT} WHERE id > ? ORDER BY id", after)]

    def setting(self, name: str, default: str = "") -> str:
        return self._store.setting(name, default)

    def set_setting(self, name: str, value: str) -> None:
        self._store.set_setting(name, value)
