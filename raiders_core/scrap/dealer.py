"""A game for a shared table. A first one is short."""

from raiders_core import scrap
from raiders_core.classes.dealing import Dealer
from raiders_core.scrap.messages import side_name
from raiders_core.scrap.pack import Pack
from raiders_core.scrap.rules.setup import FEWEST_PLAYERS
from raiders_core.scrap.rules.state import SEATS

FIRST_GAME_TURNS = 8


def _deal(size: int, is_first: bool, pack: Pack | None, seed: int) -> scrap.ScrapGame:
    ending = scrap.Ending(turns=FIRST_GAME_TURNS) if is_first else "classic"
    return scrap.new_game(size, seed=seed, ending=ending, pack=pack)


DEALER = Dealer(range(FEWEST_PLAYERS, len(SEATS) + 1), _deal, side_name, leaves_out=("clan.",))
