"""The page server's templates."""

from raiders_widgets.hosts.pages.drawing import renderer

render = renderer("raiders_widgets.hosts.server")
