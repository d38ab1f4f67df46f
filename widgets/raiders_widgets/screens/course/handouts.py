"""Pages to print and take to a real table."""

import base64
from collections.abc import Callable
from functools import partial

from raiders_core.games import FIRST
from raiders_core.text import languages
from raiders_core.tutor.teaching_page import teaching_page_of
from raiders_widgets.screens.drawing import Picture, render, stylesheet_for


def page_to_print(body: str, title: str) -> str:
    return render(
        "printable", title=title, language=languages.current(), style=stylesheet_for(body), body=body
    )


def handout(draw: Callable[..., str], title: str) -> Picture:
    """`draw` is given `download`: the address of the page alone, or "" for that very page."""
    page = page_to_print(draw(download=""), title)
    return Picture(draw(download="data:text/html;base64," + base64.b64encode(page.encode()).decode()), title)


def teaching_page(*, game: str = FIRST) -> Picture:
    """A first game on one page, in the order to tell it to friends, with a link to download it."""
    page = teaching_page_of(game)
    return handout(partial(render, "teaching_page", page=page, game=game), page.title)
