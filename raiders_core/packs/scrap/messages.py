"""What the reader of Scrap's packs says."""

from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_core.packs.scrap")
