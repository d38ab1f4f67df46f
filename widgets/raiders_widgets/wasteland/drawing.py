"""Raiders' templates."""

from raiders_widgets.screens.drawing import Templates
from raiders_widgets.wasteland.art.kit import drawing
from raiders_widgets.wasteland.art.pictures import portrait, resource_picture
from raiders_widgets.wasteland.explorer import figures, lettering
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.faces import mark

render = Templates(
    "raiders_widgets.wasteland",
    say,
    drawing=drawing,
    portrait=portrait,
    resource_picture=resource_picture,
    mark=mark,
    figures=figures,
    lettering=lettering,
).render
