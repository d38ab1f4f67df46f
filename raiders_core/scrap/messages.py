"""This game's sentences, and the refusals made of them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.rulebook import Rulebook
from raiders_core.text.catalogue import Catalogue

say = Catalogue("raiders_core.scrap", "data/text.toml")
RULEBOOK = Rulebook("raiders_core.scrap")

_PEOPLE: ContextVar[Mapping[str, str] | None] = ContextVar("people", default=None)


def refuse(rule: str, message: str, /, **facts: object) -> IllegalMove:
    return IllegalMove(rule, say, "refusal." + message, facts)


@contextmanager
def calling(people: Mapping[str, str]) -> Iterator[None]:
    """In here, sentences call these seats by their people's names."""
    token = _PEOPLE.set(people)
    try:
        yield
    finally:
        _PEOPLE.reset(token)


def side_name(name: str) -> str:
    """`p1` or `north`, as a reader sees it."""
    person = (_PEOPLE.get() or {}).get(name)
    return say("side.person", name=person) if person else say(f"side.{name}")
