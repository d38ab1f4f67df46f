"""The sentences of Scrap's explorers."""

from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_widgets.scrap.explorers")
