"""The workshop's templates."""

from raiders_core.engine import languages
from raiders_widgets.classroom.messages import say
from raiders_widgets.drawing import templates_of

_TEMPLATES = templates_of(
    "raiders_widgets.classroom", say=say, LANGUAGES=languages.LANGUAGES, language=languages.current
)


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(**values)
