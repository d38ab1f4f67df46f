"""Raiders' templates."""

from collections.abc import Callable, Hashable

from raiders_core.text.languages import per_language
from raiders_widgets.screens.drawing import Templates
from raiders_widgets.wasteland.art.kit import drawing
from raiders_widgets.wasteland.art.pictures import portrait, resource_picture
from raiders_widgets.wasteland.explorer import figures, lettering
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.faces import mark


@per_language
def _remembered(macro: Callable[..., str], *values: Hashable) -> str:
    """For a macro that draws only what it is given, such as a card's face."""
    return macro(*values)


render = Templates(
    "raiders_widgets.wasteland",
    say,
    drawing=drawing,
    portrait=portrait,
    resource_picture=resource_picture,
    mark=mark,
    figures=figures,
    lettering=lettering,
    remembered=_remembered,
).render
