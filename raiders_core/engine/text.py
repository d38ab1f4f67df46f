"""Every sentence that a user reads, looked up by id."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cached_property
from importlib.resources import files
from string import Formatter
from typing import Any


class _PluralFormatter(Formatter):
    """Reads `{n:# card|# cards}`, so that one sentence can hold several counted nouns."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        one, other = format_spec.split("|")
        return (one if abs(value) == 1 else other).replace("#", str(value))


_FORMATTER = _PluralFormatter()


def _flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in table.items():
        flat.update(_flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value})
    return flat


def packaged_toml(package: str, path: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(path).read_text(encoding="utf-8"))


class Catalogue:
    """One package's messages. Call it with an id and the message's values."""

    def __init__(self, package: str, path: str = "text.toml") -> None:
        self._package = package
        self._path = path

    @cached_property
    def messages(self) -> dict[str, str]:
        return _flatten(packaged_toml(self._package, self._path))

    def __call__(self, message_id: str, /, **values: object) -> str:
        message = self.messages[message_id]
        return _FORMATTER.vformat(message, (), values) if "{" in message else message


say = Catalogue("raiders_core.engine")


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(items) or [""]
    return say(f"list.{joiner}", first=", ".join(first), last=last) if first else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def folded(text: str) -> str:
    """The form in which names are compared: no case, punctuation or ё."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("ё", "е")
    return " ".join(re.findall(r"[^\W_]+", plain))


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:59] + "…"


def suggestion(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or the few there are."""
    options = list(known)
    if close := get_close_matches(word[:60], options, n=1, cutoff=0.7):
        return say("hint.nearest", word=close[0])
    return say("hint.options", options=listed(options, "or")) if 0 < len(options) <= 20 else "."
