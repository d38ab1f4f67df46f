"""Reading and working a widget, a plain screen or a still picture."""

from functools import lru_cache

from bs4 import BeautifulSoup

from raiders_widgets.screens.screen import Screen


def html(panel):
    if isinstance(panel, Screen):
        return panel.look().html
    return panel.surface.html if hasattr(panel, "surface") else panel._repr_html_()


@lru_cache(maxsize=4)
def _parsed(markup):
    return BeautifulSoup(markup, "html.parser")


def page(panel):
    """It is shared with the next reader of the same picture, so don't change it."""
    return _parsed(html(panel))


def text(panel, selector):
    return " ".join(" ".join(found.get_text(" ") for found in page(panel).select(selector)).split())


def actions(panel, selector):
    return [found["data-act"] for found in page(panel).select(selector)]


def cited(panel, selector):
    """The ids of the rules that are shown there."""
    return [found["data-rule"] for found in page(panel).select(f"{selector} [data-rule]")]


def wait(panel, *, quick_only=False):
    if isinstance(panel, Screen):
        panel.context.runner.run_all(quick_only=quick_only)
    else:
        panel.wait(quick_only=quick_only)
    return panel


def click(panel, *sequence):
    for action in sequence:
        panel.click(action)
        wait(panel, quick_only=True)
    return panel


def fill(panel, **values):
    for field, value in values.items():
        assert f'data-field="{field}"' in html(panel)
        panel.edit(field, value)
    return panel


def upload(panel, name, content, field="pack"):
    assert f'data-upload="{field}"' in html(panel)
    panel.upload(field, name, content)
    return wait(panel)
