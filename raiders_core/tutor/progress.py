"""What a learner has done, in SQLite, keyed by the ids of exercises and rules."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import Any, NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_core.files.documents import unused_name
from raiders_core.files.locks import locked
from raiders_core.text.catalogue import reason, say
from raiders_core.tutor.history import COLUMNS, History
from raiders_core.tutor.memory import Answer, How, Mastery, mastery_of

VERSION = 2
WAIT_SECONDS = 15.0

# Each brings a file up by one version. A new file takes them all.
_STEPS = (
    (
        "CREATE TABLE stars (learner TEXT, exercise TEXT, stars INTEGER, PRIMARY KEY (learner, exercise))",
        "CREATE TABLE answers (id INTEGER PRIMARY KEY, learner TEXT, rule TEXT, correct INTEGER)",
        "CREATE TABLE notes (learner TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (learner, name))",
    ),
    (
        "ALTER TABLE stars ADD COLUMN at REAL",
        "ALTER TABLE answers ADD COLUMN at REAL",
        "ALTER TABLE answers ADD COLUMN how TEXT NOT NULL DEFAULT ''",
        # All that is known of when they were given.
        "UPDATE stars SET at = :last_written",
        "UPDATE answers SET at = :last_written",
        "CREATE TABLE setbacks (id INTEGER PRIMARY KEY, learner TEXT, exercise TEXT, kind TEXT, at REAL)",
        "CREATE TABLE puzzles (id INTEGER PRIMARY KEY, learner TEXT, game TEXT, puzzle TEXT, rating REAL,"
        " solved INTEGER, at REAL, UNIQUE (learner, game, puzzle))",
    ),
)
_Statement = tuple[str, Sequence[Any]]
_Query = str | Callable[[sqlite3.Connection], list[Any]]


class PuzzleTry(NamedTuple):
    puzzle: str
    rating: float
    """The puzzle's, at that time."""
    solved: bool
    at: float


class _NewerFormat(Exception):
    pass


class _Damaged(Exception):
    pass


class Progress:
    """Each call is one transaction, so that tabs and kernels can share the file.

    Only `history` and `merge` raise. Any other write that fails is kept, and goes in with the next call.
    If `deferring`, every write is kept until a read or a `flush`, which another thread may call.
    """

    def __init__(
        self,
        path: Path,
        learner: str = "",
        *,
        deferring: bool = False,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._clock = clock
        self.needs_flush = False
        self._is_deferring = deferring
        self._path = path
        self._learner = learner
        self._unwritten: list[_Statement] = []
        self._checked = False
        self._news: str | None = None
        self._trouble: str | None = None

    def take_warning(self) -> str | None:
        news, self._news = self._news, None
        return news or self._trouble

    def _prepare(self, database: sqlite3.Connection) -> None:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise _NewerFormat
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        if not tables:
            version = 0
        elif version < 1 or not {"stars", "answers", "notes"} <= tables:
            raise _Damaged(say("progress.foreign"))
        if not self._checked and (verdict := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise _Damaged(verdict)
        self._checked = True
        if version < VERSION:
            known = {"last_written": min(self._path.stat().st_mtime, self._clock())}
            for statement in (statement for step in _STEPS[version:] for statement in step):
                database.execute(statement, known)
            database.execute(f"PRAGMA user_version = {VERSION}")

    def _transaction(self, query: _Query, values: Sequence[Any]) -> list[Any]:
        writes, self._unwritten = self._unwritten, []
        try:
            with closing(sqlite3.connect(self._path, timeout=WAIT_SECONDS, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE")
                self._prepare(database)
                for statement, written in writes:
                    database.execute(statement, (self._learner, *written))
                if callable(query):
                    rows = query(database)
                else:
                    rows = database.execute(query, (self._learner, *values)).fetchall() if query else []
                database.execute("COMMIT")
                writes = []
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise _Damaged(error) from None
            raise
        finally:
            self._unwritten[:0] = writes
        return rows

    def _start_afresh(self, query: _Query, values: Sequence[Any]) -> list[Any]:
        with locked(self._path.with_name(f".{self._path.name}.lock"), WAIT_SECONDS):
            try:
                # Another tab may have set it aside already.
                return self._transaction(query, values)
            except _Damaged as damage:
                aside = unused_name(
                    self._path.with_stem(f"{self._path.stem} damaged {datetime.now():%Y-%m-%d}")
                )
                self._path.rename(aside)
                self._news = say("progress.damaged", cause=damage, name=aside.name)
                return self._transaction(query, values)

    def _run(self, query: _Query = "", *values: object) -> list[Any]:
        self._trouble = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                return self._transaction(query, values)
            except _Damaged:
                return self._start_afresh(query, values)
        except _NewerFormat:
            self._trouble = say("progress.newer", name=self._path.name)
        except (sqlite3.Error, OSError) as error:
            self._trouble = say(
                "progress.unwritten", cause=reason(error) if isinstance(error, OSError) else error
            )
        return []

    def _write(self, writes: Iterable[_Statement]) -> None:
        self._unwritten.extend(writes)
        self.needs_flush = True
        if not self._is_deferring:
            self.flush()

    def flush(self) -> None:
        self.needs_flush = False
        self._run()

    def retry(self) -> None:
        """Write what an earlier call could not."""
        if self._unwritten and not self.needs_flush:
            self._write(())

    def today(self) -> date:
        return date.fromtimestamp(self._clock())

    def award(self, exercise: str, stars: int) -> None:
        """The best result stands."""
        upsert = (
            "INSERT INTO stars VALUES (?, ?, ?, ?) ON CONFLICT (learner, exercise)"
            " DO UPDATE SET stars = excluded.stars, at = excluded.at WHERE excluded.stars > stars"
        )
        self._write([(upsert, (exercise, stars, self._clock()))])

    def stars(self) -> dict[str, int]:
        return dict(self._run("SELECT exercise, stars FROM stars WHERE learner = ?"))

    def set_back(self, exercise: str, kind: str) -> None:
        """Keep that the learner had help with an exercise, or a wrong try at it."""
        insert = "INSERT INTO setbacks (learner, exercise, kind, at) VALUES (?, ?, ?, ?)"
        self._write([(insert, (exercise, kind, self._clock()))])

    def setbacks(self, exercise: str) -> list[tuple[str, date]]:
        rows = self._run("SELECT kind, at FROM setbacks WHERE learner = ? AND exercise = ?", exercise)
        return [(kind, date.fromtimestamp(at)) for kind, at in rows]

    def answer(self, rules: Iterable[str], correct: bool, how: How = "") -> None:
        insert = "INSERT INTO answers (learner, rule, correct, at, how) VALUES (?, ?, ?, ?, ?)"
        self._write([(insert, (rule, correct, self._clock(), how)) for rule in rules])

    def answers(self) -> dict[str, list[Answer]]:
        """By rule, oldest first."""
        answers: dict[str, list[Answer]] = {}
        query = "SELECT rule, at, correct, how FROM answers WHERE learner = ? ORDER BY id"
        for rule, at, correct, how in self._run(query):
            answers.setdefault(rule, []).append(Answer(date.fromtimestamp(at), bool(correct), how))
        return answers

    def mastery(self) -> dict[str, Mastery]:
        today = self.today()
        return {rule: mastery_of(answers, today) for rule, answers in self.answers().items()}

    def try_puzzle(self, game: str, puzzle: str, rating: float, solved: bool) -> None:
        """Only the first try at a puzzle is kept."""
        insert = (
            "INSERT OR IGNORE INTO puzzles (learner, game, puzzle, rating, solved, at)"
            " VALUES (?, ?, ?, ?, ?, ?)"
        )
        self._write([(insert, (game, puzzle, rating, solved, self._clock()))])

    def puzzle_tries(self, game: str) -> list[PuzzleTry]:
        """Oldest first."""
        query = "SELECT puzzle, rating, solved, at FROM puzzles WHERE learner = ? AND game = ? ORDER BY id"
        rows = self._run(query, game)
        return [PuzzleTry(puzzle, rating, bool(solved), at) for puzzle, rating, solved, at in rows]

    def note(self, name: str, value: str) -> None:
        self._write([("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (name, value))])

    def notes(self) -> dict[str, str]:
        return dict(self._run("SELECT name, value FROM notes WHERE learner = ?"))

    def _history(self, database: sqlite3.Connection) -> History:
        queries = (
            f"SELECT {', '.join(columns)} FROM {table} WHERE learner = ? ORDER BY rowid"
            for table, columns in COLUMNS.items()
        )
        return History(*(tuple(database.execute(query, (self._learner,))) for query in queries))

    def _surely(self, work: Callable[[sqlite3.Connection], list[History]]) -> list[History]:
        if found := self._run(work):
            return found
        trouble, self._trouble = self._trouble, None
        raise BadInput(trouble)

    def history(self) -> History:
        """Raises BadInput if the file is out of reach."""
        return self._surely(lambda database: [self._history(database)])[0]

    def merge(self, other: History) -> tuple[History, History]:
        """Returns the history before and after. Raises BadInput, with nothing changed."""

        def rewrite(database: sqlite3.Connection) -> list[History]:
            before = self._history(database)
            after = before.merged(other)
            for (table, columns), old, rows in zip(COLUMNS.items(), before, after, strict=True):
                if rows != old:
                    database.execute(f"DELETE FROM {table} WHERE learner = ?", (self._learner,))
                    places = ", ?" * len(columns)
                    database.executemany(
                        f"INSERT INTO {table} (learner, {', '.join(columns)}) VALUES (?{places})",
                        ((self._learner, *row) for row in rows),
                    )
            return [before, after]

        before, after = self._surely(rewrite)
        return before, after
