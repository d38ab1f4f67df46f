"""The sentences that belong to no game: the shared screens', the teacher's and the command's."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from raiders_core.engine.rulebook import Rule
from raiders_core.games import GAMES
from raiders_core.text import catalogue

say = catalogue.Catalogue("raiders_widgets", fallbacks=(catalogue.say,))
_CITATION = re.compile(r"\(([a-z]+\.[a-z-]+)\)")


def _by_title(citation: re.Match[str]) -> str:
    rules = (game.rulebook.get(citation[1]) for game in GAMES.values())
    return next((say("rules.cited", title=rule.title) for rule in rules if rule), citation[0])


class Link(NamedTuple):
    label: str
    href: str


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to tell the player, with the rule behind it if there is one."""

    text: str
    kind: str = "info"
    """info, tip, success, refusal or warning"""
    rule: Rule | None = None
    detail: str = ""
    link: Link | None = None

    @property
    def words(self) -> str:
        """The API's errors and warnings cite a rule by its id. A screen cites it by its title."""
        return _CITATION.sub(_by_title, self.text)
