"""A game's rules as data."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from raiders_core.text.catalogue import say
from raiders_core.text.languages import per_language
from raiders_core.text.tables import Table, tabled
from raiders_core.text.translations import translated_toml


@tabled
@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    standing: Literal["printed", "derived", "ruling"]
    section: str
    text: str
    title: str = ""
    """What a screen calls it. Only the reference shows ids."""

    def as_table(self) -> Table:
        return Table(title=f"{self.title} ({say(f'standing.{self.standing}')})", note=self.text)

    def __str__(self) -> str:
        return f"{self.id} ({say(f'standing.short.{self.standing}')}): {self.text}"


@per_language
def _rules(package: str) -> dict[str, Rule]:
    document = translated_toml(package, "data/rules.toml")
    return {
        rule_id: Rule(rule_id, standing, rules.get("title", section), entry[standing], entry["title"])
        for section, rules in document.items()
        for rule_id, entry in rules.items()
        if rule_id != "title"
        for standing in entry
        if standing != "title"
    }


@tabled
class Rulebook(Mapping[str, Rule]):
    """Rules by id, in whichever language is current when one is looked up."""

    def __init__(self, package: str) -> None:
        self._package = package

    def __getitem__(self, rule_id: str) -> Rule:
        return _rules(self._package)[rule_id]

    def __iter__(self) -> Iterator[str]:
        return iter(_rules(self._package))

    def __len__(self) -> int:
        return len(_rules(self._package))

    def __repr__(self) -> str:
        return repr(dict(self))

    def as_table(self) -> Table:
        rows = [(rule.id, say(f"standing.short.{rule.standing}"), rule.text) for rule in self.values()]
        return Table([say(f"table.{each}") for each in ("id", "standing", "rule")], rows)

    # Programs use a rulebook as they would a dict.
    def copy(self) -> dict[str, Rule]:
        return dict(self)

    def __or__(self, other: Mapping[str, Rule]) -> dict[str, Rule]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, Rule]) -> dict[str, Rule]:
        return {**other, **self}

    def __reversed__(self) -> Iterator[str]:
        return reversed(_rules(self._package))
