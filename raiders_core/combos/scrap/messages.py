"""What Scrap's graph and odds say."""

from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_core.combos.scrap")
