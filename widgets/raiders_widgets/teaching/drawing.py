"""The teacher's templates."""

from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from raiders_core.text import languages
from raiders_widgets.messages import say
from raiders_widgets.screens.drawing import Templates

render = Templates("raiders_widgets.teaching", say).render


@lru_cache(maxsize=512)
def _part(name: str, facts: tuple[Hashable, ...], language: str) -> Markup:
    return Markup(render(name, facts=facts))


def part(name: str, *facts: Hashable) -> Markup:
    """A piece of a page that seldom changes. Each redrawing holds up every table's next move."""
    return _part(name, facts, languages.current())
