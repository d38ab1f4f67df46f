"""The teacher's sentences, and the templates that use them."""

from raiders_core.engine.text import Catalogue
from raiders_widgets import drawing

say = Catalogue("raiders_widgets.teaching")


def render(template: str, /, **values: object) -> str:
    return drawing.render(f"teach_{template}", tell=say, **values)
