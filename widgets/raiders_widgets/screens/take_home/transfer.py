"""Puts a learner's progress into a file, adds a file's to it, and tells how that went."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.games import GAMES
from raiders_core.packs.own import own_path
from raiders_core.take_home import progress_file
from raiders_core.take_home.progress_file import Gains
from raiders_core.text.catalogue import listed, reason
from raiders_core.tutor.course import lessons_of
from raiders_core.tutor.progress import Progress
from raiders_widgets.messages import Link, Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.store import Store
from raiders_widgets.screens.table.standing import Standing

_COUNTED = ("stars", "answers", "puzzles", "saves", "cards")


def told(gains: Gains) -> Notice:
    parts = [say(f"transfer.{name}", count=count) for name in _COUNTED if (count := getattr(gains, name))]
    if not parts:
        return Notice(say("transfer.nothing-new"))
    return Notice(say("transfer.added", what=listed(parts)), "success")


def export(store: Store, progress: Progress, download: Callable[[str, bytes], None]) -> list[Notice]:
    try:
        ladders = {game: Standing(store, game).rows() for game in GAMES}
        written = progress_file.write_file(store.folder, progress, ladders)
    except BadInput as error:
        return [Notice(say("transfer.unwritten"), "warning", detail=str(error))]
    except OSError as error:
        return [Notice(say("transfer.unwritten"), "warning", detail=reason(error))]
    name = f"progress-{date.today()}{progress_file.SUFFIX}"
    what = listed([say("transfer.stars", count=written.stars), say("transfer.saves", count=written.saves)])
    notices = [Notice(say("transfer.written", name=name, what=what), "success", detail=say("transfer.next"))]
    if written.left_out:
        notices.append(Notice(say("transfer.left-out", count=written.left_out), "warning"))
    download(name, written.content)
    return notices


def take_file(context: Context, progress: Progress, name: str, content: bytes) -> list[Notice]:
    store = context.store
    try:
        contents = progress_file.read_file(content)
        ladders = [(Standing(store, game), Standing.read(rows)) for game, rows in contents.ladders.items()]
    except BadInput as error:
        return [Notice(say("transfer.refused", name=name), "warning", detail=str(error))]
    packs = {game: cards for game, cards in contents.packs.items() if game not in context.given_cards}
    try:
        gains = progress_file.take_contents(store.folder, progress, contents._replace(packs=packs))
        is_left = any(
            game not in packs and cards != documents.read_bytes(own_path(store.folder, game))
            for game, cards in contents.packs.items()
        )
    except BadInput as error:
        return [Notice(str(error), "warning")]
    for standing, results in ladders:
        standing.merge(results)
    aside = [Notice(say("transfer.set-aside", name=each), "warning") for each in gains.set_aside]
    aside += [Notice(say("transfer.club-cards"))] if is_left else []
    notice = told(gains)
    if gains.saves:
        # A table that is open already lists only the saves that it found.
        table = next(each for each in lessons_of(contents.saves[0].game) if each.shortcut == "play")
        notice = replace(notice, link=Link(say("transfer.to-table"), f"{table.notebook}.ipynb"))
    return [notice, *aside]
