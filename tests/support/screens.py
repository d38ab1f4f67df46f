"""Everything that a reader, or a screen reader, is told by a panel."""

import ipywidgets
from bs4 import BeautifulSoup

_SPOKEN = ("aria-label", "title", "alt", "placeholder")


def words_of(html):
    page = BeautifulSoup(html, "html.parser")
    for style in page.select("style"):
        style.decompose()
    spoken = [tag[name] for tag in page.find_all() for name in _SPOKEN if tag.has_attr(name)]
    return " ".join([page.get_text(" "), *spoken])


def screen(widget):
    """With the labels of its ordinary controls, but not what is typed in them."""
    if isinstance(widget, ipywidgets.Box):
        return " ".join(map(screen, widget.children))
    if not isinstance(widget, ipywidgets.Widget):
        return words_of(widget._repr_html_())
    if hasattr(widget, "html"):
        return f"{words_of(widget.html)} {widget.spoken}"
    labels = [getattr(widget, name, "") for name in ("description", "placeholder")]
    return " ".join([*labels, *getattr(widget, "_options_labels", ())])
