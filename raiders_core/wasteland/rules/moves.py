"""Moves and their notation. A move is its notation, a string, with the parts at hand."""

import re
from functools import lru_cache

from raiders_core.text.catalogue import quoted
from raiders_core.wasteland.messages import refuse

MAX_NOTATION = 20_000

_CARD = r"(?P<card>[\w.-]+)"
_NUMBER = r"(?P<number>[0-9]{1,4})"
_FORMS = {
    "pass": "",
    "go": "",
    "hire": f" {_CARD}",
    "trick": f" {_CARD}",
    "deploy": f" {_CARD}",
    "add": f" {_CARD}",
    "call": " (?P<card>fanatic|slaves)",
    "use": f" {_CARD}(?: {_NUMBER})?",
    "pick": f"(?P<wounded> wounded)? {_CARD}",
    "site": f" {_NUMBER}",
    "target": f" {_NUMBER}",
    "base": f" {_CARD}",
    "option": f" {_NUMBER}",
    "amount": f" {_NUMBER}",
    "yes": "",
    "no": "",
    "done": "",
    "send": rf" {_NUMBER}:(?P<cards>(?: [\w.-]+)*)",
}


class Move(str):
    verb: str
    card: str
    """A card id; for `base` a gang, and for `call` what is called."""
    number: int
    """A site, an option or which waiting copy of a card, from 1; or an amount."""
    cards: tuple[str, ...]
    wounded: bool
    site: int
    """`number` as an index."""


@lru_cache(maxsize=8192)
def parse_move(text: str) -> Move:
    notation = " ".join(text[:MAX_NOTATION].lower().replace(",", " ").replace(":", ": ").split())
    notation = notation.replace(" :", ":")
    verb = notation.partition(" ")[0]
    match = re.fullmatch(verb + _FORMS[verb], notation) if verb in _FORMS else None
    if not match or len(text) > MAX_NOTATION:
        raise refuse("hour.order", "notation", text=quoted(text))
    parts = match.groupdict()
    move = Move(notation)
    move.verb = verb
    move.card = parts.get("card") or ""
    move.number = int(parts.get("number") or 1)
    move.site = move.number - 1
    move.cards = tuple((parts.get("cards") or "").split())
    move.wounded = bool(parts.get("wounded"))
    return move


class _Moves(dict[object, Move]):
    """One verb's moves by their argument, each parsed once."""

    def __init__(self, verb: str) -> None:
        self._verb = verb

    def __missing__(self, argument: object) -> Move:
        move = self[argument] = parse_move(f"{self._verb} {argument}")
        return move


PASS = parse_move("pass")
GO = parse_move("go")
YES, NO, DONE = parse_move("yes"), parse_move("no"), parse_move("done")
OPTION, AMOUNT = _Moves("option"), _Moves("amount")
HIRE, TRICK, DEPLOY, CALL = _Moves("hire"), _Moves("trick"), _Moves("deploy"), _Moves("call")
TARGET, ADD = _Moves("target"), _Moves("add")
USE, PICK, PICK_WOUNDED = _Moves("use"), _Moves("pick"), _Moves("pick wounded")
SITE, BASE_OF = _Moves("site"), _Moves("base")
