"""Scrap's synergy graph and exact odds. docs/scrap-explorers.md describes them."""

from raiders_core.combos.scrap.chances import odds
from raiders_core.combos.scrap.graphs import graph
from raiders_core.combos.scrap.loadouts import Loadout
from raiders_core.combos.scrap.trials import check_by_play
from raiders_core.combos.scrap.witnesses import witness

__all__ = ["Loadout", "check_by_play", "graph", "odds", "witness"]
