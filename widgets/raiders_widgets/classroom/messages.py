"""The workshop's sentences."""

from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_widgets.classroom")
