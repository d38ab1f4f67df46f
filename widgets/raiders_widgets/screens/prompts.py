"""What a screen asks, and the buttons that answer it."""

from collections.abc import Sequence
from typing import NamedTuple

from raiders_core.text.catalogue import Catalogue
from raiders_widgets.messages import say


class Button(NamedTuple):
    action: str
    label: str
    main: bool = False
    detail: str = ""
    aside: bool = False
    """It makes no move."""


class Timer(NamedTuple):
    label: str
    until: float
    """By the server's clock. The page counts down to it."""


class Prompt(NamedTuple):
    title: str
    detail: str = ""
    buttons: Sequence[Button] = ()
    offers: Sequence[Button] = ()
    handover: bool = False
    """Its buttons are for the next person at the screen, and the last one must not press them by a slip."""
    timer: Timer | None = None


def aside(action: str, main: bool = False, say: Catalogue = say) -> Button:
    return Button(action, say(f"button.{action}"), main, aside=True)
