"""What the class records say."""

from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_core.classes")
