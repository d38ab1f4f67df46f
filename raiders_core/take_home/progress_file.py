"""One file with a learner's progress, saved games and own cards: a zip, described by its first member."""

import io
import json
import struct
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.files import documents
from raiders_core.files.documents import MAX_FILE_BYTES
from raiders_core.games import GAMES
from raiders_core.packs.checking import check_content
from raiders_core.packs.own import change_own_cards, file_name, own_pack, own_path
from raiders_core.take_home.saved_games import SavedGame, document_in, saved_games, take_in
from raiders_core.text.catalogue import quoted, reason, say
from raiders_core.tutor.history import History, is_time, read_history
from raiders_core.tutor.progress import Progress

FORMAT, VERSION = "raiders-progress", 1
SUFFIX = ".raiders"
"""Safari would unpack a .zip as it downloads."""
MOST_SAVES = 500
MOST_UNPACKED = 50_000_000
_INDEX = "progress.json"
_BYTES_A_SAVE = 600
"""At most, for its line in the index and its headers in the zip."""
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError)


class Contents(NamedTuple):
    history: History
    saves: tuple[SavedGame, ...]
    packs: Mapping[str, bytes]
    ladders: Mapping[str, Any]
    """By game, the results against bots, which the table reads."""


class Written(NamedTuple):
    content: bytes
    stars: int
    saves: int
    left_out: int
    """Saves that are damaged, or the oldest, past the limits."""


class Gains(NamedTuple):
    stars: int = 0
    answers: int = 0
    puzzles: int = 0
    saves: int = 0
    cards: int = 0
    set_aside: tuple[str, ...] = ()
    """The files that hold cards which could not join those in use."""


def _too_big(most: int = MAX_FILE_BYTES) -> BadInput:
    return BadInput(say("transfer.too-big", megabytes=most // 1_000_000))


def write_file(home: Path, progress: Progress, ladders: Mapping[str, Any]) -> Written:
    """Always one that can be read back. Raises BadInput."""
    history, listed, left_out = progress.history(), list[dict[str, Any]](), 0
    packs = [game for game in GAMES if own_path(home, game).exists()]
    members = {f"packs/{game}.toml": documents.read_bytes(own_path(home, game)) for game in packs}
    index = {"format": FORMAT, "version": VERSION, **history._asdict(), "ladders": ladders, "packs": packs}
    bare = [json.dumps(index).encode(), *members.values()]
    if len(bare[0]) + MOST_SAVES * _BYTES_A_SAVE > MAX_FILE_BYTES:
        raise _too_big()
    packed = sum(len(zlib.compress(each)) + _BYTES_A_SAVE for each in bare)
    unpacked = sum(map(len, bare))
    for saved in saved_games(home):
        if saved and packed <= MAX_FILE_BYTES:
            packed += len(zlib.compress(saved.content)) + _BYTES_A_SAVE
            unpacked += len(saved.content) + _BYTES_A_SAVE
        if not saved or packed > MAX_FILE_BYTES or unpacked > MOST_UNPACKED or len(listed) == MOST_SAVES:
            left_out += 1
            continue
        members[f"saves/{len(listed)}.json"] = saved.content
        name = saved.name.encode(errors="replace").decode()[-90:]
        flags = {"guided": saved.is_guided, "adopted": saved.is_adopted}
        listed.append({"game": saved.game, "name": name, "at": max(0, saved.at), **flags})
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in ({_INDEX: json.dumps(index | {"saves": listed}).encode()} | members).items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    if file.tell() > MAX_FILE_BYTES:
        raise _too_big()
    return Written(file.getvalue(), history.star_count, len(listed), left_out)


class _Archive:
    """No member is unpacked to the disk, or past the limits."""

    def __init__(self, content: bytes) -> None:
        self._left = MOST_UNPACKED
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _ZIP_FAULTS:
            is_ours = content.startswith(b"PK") and _INDEX.encode() in content[:100]
            raise BadInput(say("transfer.damaged" if is_ours else "transfer.foreign")) from None

    def read(self, name: str) -> bytes:
        if name not in self._zip.NameToInfo:
            raise BadInput(say("transfer.foreign" if name == _INDEX else "transfer.damaged"))
        content = None
        if self._zip.getinfo(name).compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            with suppress(*_ZIP_FAULTS), self._zip.open(name) as member:
                content = member.read(MAX_FILE_BYTES + 1)
        if content is None:
            raise BadInput(say("transfer.damaged"))
        self._left -= len(content)
        if len(content) > MAX_FILE_BYTES or self._left < 0:
            raise _too_big(MOST_UNPACKED if self._left < 0 else MAX_FILE_BYTES)
        return content


def _saved_game(entry: Fields, content: bytes) -> SavedGame:
    if not is_time(at := entry.raw("at")):
        raise entry.error("at", say("transfer.bad-row", row=quoted(at)))
    if not document_in(content):
        raise BadInput(say("transfer.damaged"))
    game = entry.word("game", GAMES, say("noun.game"))
    return SavedGame(game, entry.flag("guided"), entry.text("name"), at, entry.flag("adopted"), content)


def read_file(content: bytes) -> Contents:
    """All of it is checked before any is used. Raises BadInput."""
    if len(content) > MAX_FILE_BYTES:
        raise _too_big()
    archive = _Archive(content)
    text = archive.read(_INDEX)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput(say("transfer.damaged")) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadInput(say("transfer.foreign"))
    index = Fields(document)
    index.version(VERSION)
    saves = tuple(
        _saved_game(entry, archive.read(f"saves/{number}.json"))
        for number, entry in enumerate(index.tables("saves", MOST_SAVES))
    )
    games = index.words("packs", GAMES, say("noun.game"), len(GAMES))
    packs = {game: archive.read(f"packs/{game}.toml") for game in games}
    ladders = {game: index.table("ladders").raw(game, []) for game in GAMES}
    return Contents(read_history(index), saves, packs, ladders)


def _take_cards(home: Path, game: str, content: bytes) -> tuple[int, str]:
    """How many cards are new; and if any can't join those in use, the file in which they are kept."""
    own, added = own_pack(home, game), 0
    ours = {card.id: card for card in own.cards}
    with suppress(BadInput):
        report = check_content(content, file_name(game), play_loops=False, game=game)
        report.whole()
        if news := [card for card in report.cards if card.id not in ours]:
            change_own_cards(home, lambda cards: [*cards, *news], game)
            added = len(news)
        if all(ours.get(card.id, card) == card for card in report.cards):
            return added, ""
    aside = own_path(home, game).with_name(file_name(game, f"imported-{sha256(content).hexdigest()[:8]}"))
    documents.write_atomically(aside, content)
    return added, aside.name


def take_history(progress: Progress, history: History) -> Gains:
    before, after = progress.merge(history)
    return Gains(
        after.star_count - before.star_count,
        len(after.answers) - len(before.answers),
        len(after.puzzles) - len(before.puzzles),
    )


def take_contents(home: Path, progress: Progress, contents: Contents) -> Gains:
    """Nothing that the folder has is lost. After a BadInput, taking them again finishes the work."""
    gains = take_history(progress, contents.history)
    try:
        saves = sum(take_in(home, saved) for saved in contents.saves)
        cards = [_take_cards(home, game, content) for game, content in contents.packs.items()]
    except OSError as error:
        raise BadInput(say("transfer.unfinished", reason=reason(error))) from None
    return gains._replace(
        saves=saves,
        cards=sum(added for added, _ in cards),
        set_aside=tuple(name for _, name in cards if name),
    )
