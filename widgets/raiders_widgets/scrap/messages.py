"""The sentences of Scrap's table."""

from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_widgets.scrap")
