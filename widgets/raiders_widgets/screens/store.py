"""One person's folder: their progress, entries, saves, cards and exports."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from raiders_core.files.documents import unused_name
from raiders_core.packs.own import OwnPack, own_pack
from raiders_core.take_home.saved_games import saves_folder
from raiders_core.text.catalogue import reason
from raiders_core.tutor.progress import Progress
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.kept import Kept

EXERCISES = "exercises"
PROGRESS = "progress.sqlite"


@dataclass(frozen=True, slots=True)
class Store:
    folder: Path
    deferred: Progress | None = None
    """The one Progress of all screens, where the host flushes it before it shows a result."""

    def progress(self) -> Progress:
        return self.deferred or Progress(self.folder / PROGRESS)

    def kept(self, name: str) -> Kept:
        return Kept(self.folder / "entries" / f"{name}.json")

    def saves(self, game: str) -> Path:
        return saves_folder(self.folder, game)

    def own_pack(self, game: str) -> OwnPack:
        return own_pack(self.folder, game)

    def export(self, relative: str, write: Callable[[Path], None]) -> Notice:
        """Write under a name that is not yet taken, and say how it went."""
        path = unused_name(self.folder / relative)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write(path)
        except OSError as error:
            return Notice(say("files.failed", reason=reason(error)), "warning")
        return Notice(say("files.downloaded", path=path))
