"""The cards that a class plays with, which each learner gets as their own pack."""

from os import PathLike
from pathlib import Path

from raiders_core.classes.learners import Learner
from raiders_core.classes.messages import say
from raiders_core.classes.store import RecordsError, Store
from raiders_core.engine import files
from raiders_core.engine.errors import BadInput
from raiders_core.packs.checking import check_content
from raiders_core.packs.own import own_pack
from raiders_core.packs.writing import pack_bytes
from raiders_core.wasteland.pack import Pack, practice_pack

_FILE = "in-use.toml"


class ClassPack:
    """Every change is a new row. A row with no content stands for the practice pack."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def _current(self) -> dict[str, tuple[str, bytes]]:
        rows = self._store.read("SELECT file, title, content, max(id) FROM packs GROUP BY file")
        return {file: (title, content) for file, title, content, _ in rows if content}

    def titles(self) -> list[str]:
        """Empty while the class uses the practice pack."""
        return [title for title, _ in self._current().values()]

    def cards(self) -> Pack:
        if found := self._current().get(_FILE):
            return check_content(found[1], _FILE, play_loops=False).whole()
        return practice_pack()

    def _set(self, file: str, title: str, content: bytes) -> None:
        with self._store.writing() as database:
            database.execute("INSERT INTO packs VALUES (NULL, ?, ?, ?)", (file, title, content))

    def use_content(self, name: str, content: bytes) -> tuple[str, ...]:
        """Returns the pack's warnings. A problem raises BadInput, and changes nothing."""
        with files.naming(Path(name)):
            report = check_content(content, name, play_loops=False)
            report.whole()
        self._set(_FILE, name, pack_bytes(report.cards, ".toml"))
        return report.warnings

    def use_file(self, path: str | PathLike[str]) -> tuple[str, ...]:
        with files.naming(Path(path)):
            content = files.read_bytes(Path(path))
        return self.use_content(Path(path).name, content)

    def use_own(self) -> None:
        """The pack that the teacher's own panels follow."""
        own = own_pack()
        if not own.cards:
            raise BadInput(own.warning or say("pack.no-own"))
        self._set(_FILE, _FILE, pack_bytes(own.cards, ".toml"))

    def use_practice(self) -> None:
        for file in self._current():
            self._set(file, "", b"")

    def hand_to(self, learner: Learner) -> None:
        """Only what changed since the last time, so that a learner may build on the class's cards."""
        changes = self._store.read(
            "SELECT max(id), file, content FROM packs"
            " WHERE id > (SELECT pack FROM learners WHERE id = ?) GROUP BY file ORDER BY 1",
            learner.id,
        )
        for number, file, content in changes:
            path = learner.home / "packs" / file
            try:
                self._replace(path, content)
            except OSError as error:
                raise RecordsError(say("store.failed", path=path, cause=error.strerror or error)) from None
            with self._store.writing(synced=False) as database:
                database.execute("UPDATE learners SET pack = ? WHERE id = ?", (number, learner.id))

    def _replace(self, path: Path, content: bytes) -> None:
        """Cards that the learner made are kept beside the new file."""
        if path.exists() and not self._store.read("SELECT 1 FROM packs WHERE content = ?", path.read_bytes()):
            path.rename(files.unused_name(path.with_stem("earlier")))
        if content:
            files.write_atomically(path, content)
        else:
            path.unlink(missing_ok=True)
