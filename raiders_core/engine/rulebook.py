"""A game's rules as data."""

from dataclasses import dataclass
from typing import Literal

from raiders_core.engine.text import packaged_toml


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    standing: Literal["printed", "derived", "ruling"]
    section: str
    text: str

    def __str__(self) -> str:
        return f"{self.id} ({self.standing}): {self.text}"


def load_rulebook(package: str) -> dict[str, Rule]:
    return {
        rule_id: Rule(rule_id, standing, section, text)
        for section, rules in packaged_toml(package, "data/rules.toml").items()
        for rule_id, entry in rules.items()
        for standing, text in entry.items()
    }
