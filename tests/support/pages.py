"""Reading a panel's HTML."""

from bs4 import BeautifulSoup


def page(panel):
    return BeautifulSoup(
        panel.surface.html if hasattr(panel, "surface") else panel._repr_html_(), "html.parser"
    )


def text(panel, selector):
    return " ".join(" ".join(found.get_text(" ") for found in page(panel).select(selector)).split())


def actions(panel, selector):
    return [found["data-act"] for found in page(panel).select(selector)]


def click(panel, *sequence):
    for action in sequence:
        panel.click(action)
    return panel
