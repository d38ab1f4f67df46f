"""All that a screen is given. One process holds many contexts."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from raiders_core.engine.errors import BadInput
from raiders_core.text import languages
from raiders_core.tutor.activity import Activity
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.jobs import Failure, Runner
from raiders_widgets.screens.store import Store

if TYPE_CHECKING:
    from raiders_core.take_home.homework import Homework

Offer = Literal["files", "exports", "simulations", "essays"]
"""`files` are those of a person's own folder. `exports` are only downloaded."""
EVERYTHING: frozenset[Offer] = frozenset(get_args(Offer))


class NotOffered(BadInput):
    """A screen that would be of no use in this host."""


class Enrolment(NamedTuple):
    """What a learner can take home from their class."""

    name: str
    sender: str
    site: str
    """Empty until the teacher gives its address."""
    homework: "Homework | None"


@dataclass(frozen=True, slots=True)
class Context:
    store: Store
    runner: Runner
    language: str | None = None
    """None follows `languages.use`, as a notebook does."""
    report: Callable[[Activity], None] = lambda activity: None
    """Told of each answer before its result is shown."""
    offers: frozenset[Offer] = EVERYTHING
    reloads: bool = True
    """Whether a call that comes again is a page's reload. In a notebook it is a program asking afresh."""
    left_out: frozenset[str] = frozenset()
    """The lessons that the host has no page for."""
    given_cards: frozenset[str] = frozenset()
    """The games whose cards the host lays over a person's own."""
    enrolment: Callable[[], Enrolment] | None = None
    """In a class."""

    def speaking(self) -> AbstractContextManager[None]:
        return languages.speaking(self.language) if self.language else nullcontext()

    def notice_of(self, failure: Failure) -> Notice:
        """A fault's own words may name the host's files, which only those who work with them may know."""
        is_private = failure.kind == "fault" and "files" not in self.offers
        return (failure._replace(error="") if is_private else failure).notice()

    def require(self, offer: Offer) -> None:
        if offer not in self.offers:
            raise NotOffered(say("screen.left-out"))
