from raiders_core.engine.text import Catalogue

say = Catalogue("raiders_core.tutor.scrap")
