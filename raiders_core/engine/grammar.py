"""Filling in a message: plurals, cases and agreement. docs/translating.md describes the notation."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from string import Formatter
from typing import Any

from raiders_core.engine.languages import SOURCE, current

FORM_SEPARATOR = " ;; "
_FORM_NAME = re.compile(r"[a-z][a-z_-]{2,}")


class Phrase(str):
    """Text that knows its other forms, such as its cases, and its traits, such as its gender."""

    forms: Mapping[str, str]

    def __new__(cls, text: str, forms: Mapping[str, str] | None = None) -> "Phrase":
        phrase = super().__new__(cls, text)
        phrase.forms = forms or {}
        return phrase


def phrase(text: str, fill: Callable[[str], str] = str) -> str:
    """Reads `Гиены ;; gen=Гиен ;; number=many`."""
    if FORM_SEPARATOR not in text:
        return fill(text)
    plain, *others = text.split(FORM_SEPARATOR)
    forms = (other.partition("=") for other in others)
    return Phrase(fill(plain), {name: fill(form) for name, _, form in forms})


def form_of(value: object, name: str) -> str:
    return value.forms.get(name, value) if isinstance(value, Phrase) else str(value)


@cache
def _plural_rule(language: str) -> Callable[[float], str]:
    if language == SOURCE:
        return lambda count: "one" if count == 1 else "many"
    from babel import Locale

    return Locale(language).plural_form


def _counted(count: float, forms: list[str]) -> str:
    # Fractions, which CLDR calls `other`, take the second form.
    at = {"one": 0, "many": -1}.get(_plural_rule(current())(abs(count)), 1)
    return forms[at].replace("#", str(count))


def _agreeing(value: object, trait: str, choices: list[str]) -> str:
    wanted = f"{form_of(value, trait)}="
    return next((each.removeprefix(wanted) for each in choices[:-1] if each.startswith(wanted)), choices[-1])


class _Grammar(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        trait, asks, choices = format_spec.partition("?")
        if asks and _FORM_NAME.fullmatch(trait):
            return _agreeing(value, trait, choices.split("|"))
        if "|" in format_spec:
            return _counted(value, format_spec.split("|"))
        return (
            form_of(value, format_spec) if _FORM_NAME.fullmatch(format_spec) else format(value, format_spec)
        )


_GRAMMAR = _Grammar()


def filled(message: str, values: Mapping[str, object]) -> str:
    return phrase(message, lambda text: _GRAMMAR.vformat(text, (), values) if "{" in text else text)
