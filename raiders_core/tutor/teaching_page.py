"""The one page from which a newcomer teaches a first game: each game's `data/teaching_page.toml`."""

from typing import NamedTuple

from raiders_core.text.translations import translated_toml
from raiders_core.tutor.subjects import subject_of


class Line(NamedTuple):
    name: str
    """Its first words, which catch the eye."""
    text: str
    rules: tuple[str, ...]


class TeachingPage(NamedTuple):
    title: str
    note: str
    parts: dict[str, list[Line]]
    """By title, in the order to tell them."""


def teaching_page_of(game: str) -> TeachingPage:
    data = translated_toml(subject_of(game).package, "data/teaching_page.toml")
    parts = {
        part["title"]: [Line(line["name"], line["text"], tuple(line["rules"])) for line in part["lines"]]
        for part in data["parts"].values()
    }
    return TeachingPage(data["title"], data["note"], parts)
