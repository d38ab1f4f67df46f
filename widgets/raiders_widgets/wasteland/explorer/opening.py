"""What the explorer opens on."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.files.saves import read_save
from raiders_core.games import GAMES
from raiders_core.wasteland.pack import Pack, practice_pack
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.kept import digest
from raiders_widgets.screens.pack_choice import PackChoice
from raiders_widgets.screens.table.match import HUMAN
from raiders_widgets.screens.table.saved_games import game_in_progress
from raiders_widgets.wasteland.explorer.screen import Explorer, first_shown, own_mercenaries


def _saved_view(folder: Path) -> Any:
    """The first person's view of the game in progress, if it opens."""
    if path := game_in_progress(folder):
        with suppress(BadInput):
            save = read_save(documents.read_bytes(path), GAMES, replay=False)
            return save.game.view(save.players.index(HUMAN) if HUMAN in save.players else 0)
    return None


def _kept_name(screen: Explorer, cards: Iterable[str]) -> str:
    """Users' entries are stored under it, so what goes into it must not change."""
    filters = {"kinds": ["enables", "triggers"], "trigger": "", "effect": ""}
    opening = {"pack": "own", "gang": screen.gang, "cards": sorted(cards), "focus": None, **filters}
    return f"explorer-{digest(opening)}"


def explorer(
    context: Context, gang: str | None = None, cards: Iterable[str] | None = None, pack: Pack | None = None
) -> Explorer:
    """The combo explorer, for a gang and some mercenaries or tricks.

    With no arguments it opens on your gang and the mercenaries of the game that you have in progress,
    as your pack has them now, and on your own mercenaries. With no such game it opens on the veteran pack.
    """
    is_plain = gang is None and cards is None and pack is None
    view = _saved_view(context.store.saves("wasteland")) if is_plain else None
    is_veteran = any(card.origin == "veteran" for card in view.cards.values()) if view else is_plain
    saved, usual = view and Pack.of(view.cards), "veteran" if is_veteran else "practice"
    packs = PackChoice(context.store, "wasteland", pack, saved=saved, usual=usual)
    if view:
        me = view.players[view.seat or 0]
        hired = [card for player in view.players for card in player.hired]
        cards = {card for card in (*view.market, *view.mercenaries, *hired) if card in packs.pack}
        screen = Explorer(context, me.gang, cards | own_mercenaries(packs.pack), packs, me.hired)
        return screen.keep(_kept_name(screen, screen.cards))
    screen = Explorer(context, gang, cards, packs)
    named_by = practice_pack() if packs.chosen == "veteran" else packs.pack
    return screen.keep(_kept_name(screen, first_shown(named_by))) if is_plain else screen
