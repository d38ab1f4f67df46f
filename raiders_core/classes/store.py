"""The class's SQLite file, which several processes may have open."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.files.locks import locked
from raiders_core.text.catalogue import reason, say

VERSION = 3
APPLICATION_ID = int.from_bytes(b"RdCl")
WAIT_SECONDS = 15.0

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE learners (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, namesake INTEGER NOT NULL,
    key TEXT NOT NULL UNIQUE, code TEXT NOT NULL UNIQUE, folder TEXT NOT NULL, language TEXT NOT NULL,
    lesson TEXT NOT NULL DEFAULT '', followed INTEGER NOT NULL DEFAULT 0, pack INTEGER NOT NULL DEFAULT 0,
    joined REAL NOT NULL, seen REAL NOT NULL
);
CREATE TABLE activity (
    id INTEGER PRIMARY KEY, learner INTEGER NOT NULL, at REAL NOT NULL, lesson TEXT NOT NULL,
    kind TEXT NOT NULL, exercise TEXT NOT NULL, game TEXT NOT NULL, rule TEXT NOT NULL, answer TEXT NOT NULL,
    stars INTEGER NOT NULL
);
CREATE TABLE sent (
    id INTEGER PRIMARY KEY, at REAL NOT NULL, after INTEGER NOT NULL, kind TEXT NOT NULL,
    subject TEXT NOT NULL, document TEXT NOT NULL
);
CREATE TABLE packs (id INTEGER PRIMARY KEY, game TEXT NOT NULL, title TEXT NOT NULL, content BLOB NOT NULL);
CREATE TABLE wrong_codes (at REAL NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
COMMIT;
"""
_STEP_2 = """
BEGIN IMMEDIATE;
ALTER TABLE activity ADD COLUMN attempt TEXT NOT NULL DEFAULT '';
ALTER TABLE activity ADD COLUMN words TEXT NOT NULL DEFAULT '';
ALTER TABLE learners ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, game TEXT NOT NULL, is_first INTEGER NOT NULL, clock INTEGER NOT NULL,
    bots TEXT NOT NULL, event TEXT NOT NULL, round INTEGER NOT NULL, state TEXT NOT NULL, deciding INTEGER,
    since REAL NOT NULL, version INTEGER NOT NULL DEFAULT 0, opened REAL NOT NULL, ended REAL, follows INTEGER
);
CREATE TABLE seats (
    table_id INTEGER NOT NULL, seat INTEGER NOT NULL, learner INTEGER, side TEXT NOT NULL,
    presence TEXT NOT NULL DEFAULT 'away', asking TEXT NOT NULL DEFAULT '', score INTEGER NOT NULL,
    won REAL NOT NULL DEFAULT 0, PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE TABLE deals (table_id INTEGER PRIMARY KEY, position TEXT NOT NULL);
CREATE TABLE moves (
    table_id INTEGER NOT NULL, number INTEGER NOT NULL, move TEXT NOT NULL, is_unasked INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE TABLE whereabouts (learner INTEGER PRIMARY KEY, table_id INTEGER NOT NULL, called REAL);
PRAGMA user_version = 2;
COMMIT;
"""
_STEP_3 = """
BEGIN IMMEDIATE;
CREATE TABLE homework (
    id INTEGER PRIMARY KEY, at REAL NOT NULL, mark TEXT NOT NULL UNIQUE, title TEXT NOT NULL,
    lessons TEXT NOT NULL, puzzles TEXT NOT NULL, goals TEXT NOT NULL, withdrawn INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE hand_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT, homework INTEGER NOT NULL, sender TEXT NOT NULL, name TEXT NOT NULL,
    stars TEXT NOT NULL, at REAL NOT NULL, learner INTEGER, UNIQUE (sender, name, homework, stars)
);
PRAGMA user_version = 3;
COMMIT;
"""


class RecordsError(BadInput):
    """The class records can't be read or written. The message names the file and the cause."""


class Store:
    """One connection, for one thread at a time. Only `sync` may be called from another meanwhile."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explaining():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The file holds every learner's key.
            if not path.exists():
                path.touch(mode=0o600)
            self._database = sqlite3.connect(
                path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self._database.close()
                raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            fault = "damaged" if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) else "failed"
            raise RecordsError(say(f"store.{fault}", path=self.path, cause=error)) from error
        except OSError as error:
            raise RecordsError(say("store.failed", path=self.path, cause=reason(error))) from error

    def _pragma(self, name: str) -> Any:
        return self._database.execute(f"PRAGMA {name}").fetchone()[0]

    def _prepare(self) -> None:
        # SQLite doesn't wait for its lock when it changes the journal mode, so newcomers take turns.
        with locked(self.path.with_name(f".{self.path.name}.lock"), WAIT_SECONDS):
            # SQLite takes a file of one byte for an empty one.
            if self.path.stat().st_size == 1:
                raise RecordsError(say("store.foreign", path=self.path))
            if not self._pragma("schema_version"):
                self._database.executescript(_SCHEMA)
            if self._pragma("application_id") != APPLICATION_ID:
                raise RecordsError(say("store.foreign", path=self.path))
            if self._pragma("user_version") > VERSION:
                raise RecordsError(say("store.newer", path=self.path))
            if (verdict := self._pragma("quick_check(1)")) != "ok":
                raise RecordsError(say("store.damaged", path=self.path, cause=" ".join(verdict.split())))
            for version, step in ((2, _STEP_2), (3, _STEP_3)):
                if self._pragma("user_version") < version:
                    self._database.executescript(step)
            # With a write-ahead log the teacher's reading never holds up an answer.
            self._pragma("journal_mode = WAL")

    def read(self, query: str, *values: object) -> list[Any]:
        with self._explaining():
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def writing(self, *, synced: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction. It outlasts a killed process in any case, and if `synced` a power cut too."""
        with self._explaining():
            self._database.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            self._database.execute("BEGIN IMMEDIATE")
            with self._database:
                yield self._database

    def setting(self, name: str, default: str = "") -> str:
        rows = self.read("SELECT value FROM settings WHERE name = ?", name)
        return str(rows[0][0]) if rows else default

    def set_setting(self, name: str, value: str) -> None:
        with self.writing() as database:
            database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def sync(self) -> None:
        """Make all that was written so far outlast a power cut."""
        with self._explaining(), self.path.with_name(f"{self.path.name}-wal").open("r+b") as log:
            os.fsync(log.fileno())

    def close(self) -> None:
        self._database.close()
