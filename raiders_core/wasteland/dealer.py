"""A game for a shared table. The gangs are drawn by lot."""

from raiders_core import wasteland
from raiders_core.classes.dealing import Dealer
from raiders_core.engine.chance import Chance
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.rules.setup import NOT_IN_FIRST_GAME, PLAYER_COUNTS

# The gangs are public, so their draw must tell nothing of the shuffles that the same seed makes.
_GANG_STREAM = 1 << 81


def _deal(size: int, is_first: bool, pack: Pack | None, seed: int) -> wasteland.WastelandGame:
    allowed = [gang for gang in wasteland.GANGS if not (is_first and gang in NOT_IN_FIRST_GAME)]
    gangs = Chance(seed, _GANG_STREAM).sample(allowed, size)
    pack = pack or (wasteland.practice_pack() if is_first else wasteland.veteran_pack())
    return wasteland.game_for_table(gangs, seed=seed, first_game=is_first, handicap=[], pack=pack)


DEALER = Dealer(PLAYER_COUNTS, _deal, gang_name)
