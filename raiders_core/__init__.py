"""The rules engine behind Raiders Tutor. The public names are listed in docs/api.md."""

from raiders_core.engine.errors import BadInput, IllegalMove, NothingToUndo
from raiders_core.engine.game import Game

__all__ = ["BadInput", "Game", "IllegalMove", "NothingToUndo"]
