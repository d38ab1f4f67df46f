"""Packaged TOML files, and the gettext catalogue that each has for every other language."""

import io
import json
import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any

from raiders_core.text.languages import SOURCE, current, per_language


def packaged_toml(package: str, path: str) -> dict[str, Any]:
    """The static site carries each as JSON, which is far quicker to read there."""
    text = files(package).joinpath(path).read_text(encoding="utf-8")
    document: dict[str, Any] = json.loads(text) if text.startswith("{") else tomllib.loads(text)
    return document


def entries_of(catalogue: bytes) -> list[list[Any]]:
    """Each finished entry's place, English and translation. The static site carries them so, as JSON."""
    if catalogue.startswith(b"["):
        return list(json.loads(catalogue))
    from babel.messages.pofile import read_po

    messages = read_po(io.BytesIO(catalogue))
    return [[each.context, each.id, str(each.string)] for each in messages if each.string and not each.fuzzy]


def catalogue_path(path: str, language: str) -> str:
    """`data/rules.toml` is translated by `locale/ru/rules.po`."""
    return f"locale/{language}/{PurePosixPath(path.removeprefix('data/')).with_suffix('.po')}"


def map_strings(value: Any, change: Callable[[str, str], str], place: str = "") -> Any:
    """A copy with `change(place, text)` for each string. A list's items are placed by id, or index."""
    if isinstance(value, str):
        return change(place[1:], value)
    if isinstance(value, dict):
        return {key: map_strings(item, change, f"{place}.{key}") for key, item in value.items()}
    if isinstance(value, list):
        names = (item.get("id", at) if isinstance(item, dict) else at for at, item in enumerate(value))
        return [map_strings(item, change, f"{place}.{name}") for name, item in zip(names, value, strict=True)]
    return value


@cache
def _translations(package: str, path: str, language: str) -> dict[tuple[object, object], str]:
    source = files(package).joinpath(catalogue_path(path, language))
    if language == SOURCE or not source.is_file():
        return {}
    return {(place, english): text for place, english, text in entries_of(source.read_bytes())}


def translated(package: str, path: str, place: str, english: str) -> str:
    """One string of a packaged file in the current language. Any other text stays as it is."""
    return _translations(package, path, current()).get((place, english), english)


@per_language
def translated_toml(package: str, path: str) -> dict[str, Any]:
    """A packaged file with its text in the current language. Callers share the result."""
    document = packaged_toml(package, path)
    if current() != SOURCE:
        document = map_strings(document, lambda place, text: translated(package, path, place, text))
    return document
