"""A club's cards, as the files that a person's own cards are kept in."""

from collections.abc import Callable, Iterable
from pathlib import Path

from raiders_core import packs
from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.games import FIRST
from raiders_core.packs.formats import shipped_pack
from raiders_core.packs.own import own_path
from raiders_core.packs.writing import pack_bytes
from raiders_widgets.hosts.browser.building.pyodide import Files
from raiders_widgets.messages import say


def club_cards(names: Iterable[str], tell: Callable[[str], object]) -> Files:
    """Each name is a pack file's, or one of our packs'. The paths are from a person's folder."""
    found: Files = {}
    given: dict[str, str] = {}
    for name in names:
        if shipped := shipped_pack(name, FIRST):
            # As in a class: with no cards of a club's, games are dealt from the veteran pack.
            game, cards = FIRST, () if name == "veteran" else tuple(shipped.values())
        else:
            report = packs.check(name)
            with documents.naming(Path(name)):
                report.whole()
            game, cards = report.game, report.cards
            for warning in report.warnings:
                tell(say("command.pack.warning", text=warning))
        if game in given:
            raise BadInput(say("building.two-packs", first=given[game], second=name))
        given[game] = name
        if cards:
            found[own_path(Path(), game).as_posix()] = pack_bytes(cards, ".toml", game)
    return found
