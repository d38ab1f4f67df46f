"""Surveys as files: the shipped packs' figures, and a cache of any other pack's."""

import gzip
import json
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.files import documents
from raiders_core.text.catalogue import quoted
from raiders_core.text.catalogue import say as shared
from raiders_core.wasteland.abilities.synonyms import words
from raiders_core.wasteland.abilities.vocabulary import GANGS
from raiders_core.wasteland.combos.measured.findings import Answer, Finding
from raiders_core.wasteland.combos.measured.hours import deal
from raiders_core.wasteland.combos.measured.paths import Tie
from raiders_core.wasteland.combos.measured.survey import Survey
from raiders_core.wasteland.combos.measured.tallies import Count, Tallies, Trial
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack, practice_pack

VERSION = 1
SHIPPED = ("practice", "veteran")
_MOST_CACHED = 60


def fingerprint(gang: str, pack: Pack) -> str:
    """Of all that play depends on, which a card's name is not. Practice cards are the last to be dealt."""
    cards = [
        (card.id, card.trigger, card.line, card.copies, card.origin == "practice") for card in pack.values()
    ]
    return blake2b(json.dumps([gang, cards]).encode(), digest_size=10).hexdigest()


def _joined(table: dict[Any, Any]) -> dict[str, Any]:
    return {" ".join(path): value for path, value in table.items()}


def to_bytes(survey: Survey, **notes: object) -> bytes:
    tallies = survey.tallies
    document = {
        "version": VERSION,
        "fingerprint": fingerprint(survey.gang, survey.pack),
        **notes,
        "games": tallies.games,
        "cards": tallies.cards,
        "links": _joined(tallies.links),
        "paths": _joined(tallies.paths),
        "trials": _joined(tallies.trials),
        "records": tallies.records,
        "found": survey.found,
    }
    return gzip.compress(json.dumps(document, separators=(",", ":")).encode(), mtime=0)


def document_of(content: bytes) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(gzip.decompress(content))
    return document


def _survey(document: dict[str, Any], gang: str, pack: Pack) -> Survey | None:
    if (document["version"], document["fingerprint"]) != (VERSION, fingerprint(gang, pack)):
        return None
    links, paths = (
        {tuple(path.split()): Count(*count) for path, count in document[table].items()}
        for table in ("links", "paths")
    )
    trials = {
        tuple(path.split()): tuple(Trial._make((*each[:4], tuple(each[4]))) for each in tried)
        for path, tried in document["trials"].items()
    }
    cards = {card: Count(*count) for card, count in document["cards"].items()}
    tallies = Tallies(document["games"], cards, links, paths, trials, tuple(document["records"]))
    found = [
        Finding(
            tuple(path), steps, [Tie(*tie) for tie in ties], later, witness, [Answer(*a) for a in answers]
        )
        for path, steps, ties, later, witness, answers in document["found"]
    ]
    return Survey(gang, pack, max(tallies.games, Survey(gang, pack).target), tallies, tuple(found))


def shipped_path(name: str, gang: str) -> str:
    """Within `raiders_core.wasteland`."""
    return f"data/atlas/{name}-{gang}.json.gz"


@lru_cache(maxsize=12)
def shipped_document(name: str, gang: str) -> dict[str, Any] | None:
    file = files("raiders_core.wasteland").joinpath(shipped_path(name, gang))
    return document_of(file.read_bytes()) if file.is_file() else None


def _cache_path(folder: Path, gang: str, pack: Pack) -> Path:
    # A release that plays differently ships other figures, so their mark dates the cache too.
    release = (shipped_document(SHIPPED[0], gang) or {}).get("probe", "")
    return folder / "cache" / "atlas" / f"{gang}-{fingerprint(gang, pack)}-{release}.json.gz"


def cached(gang: str, pack: Pack, folder: Path) -> Survey | None:
    """None if it is missing or damaged: it is then measured again."""
    with suppress(
        BadInput, OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError
    ):
        return _survey(document_of(documents.read_bytes(_cache_path(folder, gang, pack))), gang, pack)
    return None


def survey_of(gang: str, pack: Pack | None = None, folder: Path | None = None) -> Survey:
    """What is known without playing: the shipped figures, those cached under `folder`, or an empty survey."""
    gang = Fields({"gang": gang}, synonyms=words("gangs")).word("gang", GANGS, say("noun.gang"))
    pack = practice_pack() if pack is None else pack
    if not isinstance(pack, Pack):
        raise BadInput(shared("pack.other-pack", game="wasteland", pack=quoted(pack)))
    for name in SHIPPED:
        if (document := shipped_document(name, gang)) and (survey := _survey(document, gang, pack)):
            return replace(survey, target=survey.games)
    # A pack that can't be dealt is refused here, and not in the background.
    deal(gang, pack, 0)
    return (folder and cached(gang, pack, folder)) or Survey(gang, pack)


def keep(survey: Survey, folder: Path | None) -> None:
    """Cache a survey, in place of the oldest if there are many. A locked folder does no harm."""
    if folder is None or not survey.tallies.records:
        return
    path = _cache_path(folder, survey.gang, survey.pack)
    if (earlier := cached(survey.gang, survey.pack, folder)) and earlier.games >= survey.games:
        return
    with suppress(OSError):
        documents.write_atomically(path, to_bytes(survey), synced=False)
        for old in sorted(path.parent.glob("*.json.gz"), key=lambda each: each.stat().st_mtime)[
            :-_MOST_CACHED
        ]:
            old.unlink()
