"""A learner's name, as it may stand in a class's records."""

import unicodedata

from raiders_core.engine.errors import BadInput
from raiders_core.text.catalogue import say

MAX_NAME = 40

# Persian, the Indic scripts and emoji need the two joiners. Other invisible signs only disguise a name.
JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_NOT_CHARACTERS = "\ufffe\uffff"


def _is_kept(sign: str) -> bool:
    hidden = unicodedata.category(sign) in ("Cc", "Cf", "Cs") or sign in _BLANK_LETTERS + _NOT_CHARACTERS
    return sign.isspace() or sign in JOINERS or not hidden


def one_line(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", "".join(filter(_is_kept, typed))).split())


def clean_name(typed: str) -> str:
    """One line with nothing invisible in it, or BadInput."""
    too_long = BadInput(say("join.long-name", most=MAX_NAME))
    if len(typed) > 20 * MAX_NAME:
        raise too_long
    name = one_line(typed)
    if not any(unicodedata.category(sign)[0] in "LNPS" for sign in name):
        raise BadInput(say("join.no-name"))
    if len(name) > MAX_NAME:
        raise too_long
    return name
