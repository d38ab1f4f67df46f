"""Bytes as a code that survives a messenger: a marker, a version, a length, the bytes and a checksum.

Only its letters and digits count, in either case, so a code can be found in the midst of other text.
"""

import base64
import json
import re
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Literal, NamedTuple
from urllib.parse import unquote

from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.text.catalogue import say

Kind = Literal["H", "P", "R"]
"""Homework, progress from a class, or results."""
VERSION = 1
MOST_BYTES = 32**3 - 1
MOST_TEXT = 200_000
MOST_CODES = 300
_MOST_UNPACKED = 1_000_000
_CHECK_BYTES = 4
_GROUP = 5

# Crockford's base 32, which has no I, L, O or U.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_STANDARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_TO_SIGNS, _FROM_SIGNS = str.maketrans(_STANDARD, _SIGNS, "="), str.maketrans(_SIGNS, _STANDARD)
_LOOKALIKES = str.maketrans("OILАВСЕНКМОРТХУЗ×", "011ABCEHKM0PTXY3X")
_START = re.compile("RZ([HPR])([1-9])")


class Found(NamedTuple):
    kind: str
    beginning: str
    """By which a person can tell which code is meant."""
    body: bytes
    fault: Literal["", "newer", "damaged"] = ""


def mark_of(text: str, size: int) -> bytes:
    return blake2b(text.encode(), digest_size=size).digest()


def _checksum(kind: str, body: bytes) -> bytes:
    return zlib.crc32(kind.encode() + body).to_bytes(_CHECK_BYTES)


def encoded(kind: Kind, body: bytes) -> str:
    assert len(body) <= MOST_BYTES
    length = "".join(_SIGNS[len(body) >> shift & 31] for shift in (10, 5, 0))
    return f"RZ{kind}{VERSION}{length}" + base64.b32encode(body + _checksum(kind, body)).decode().translate(
        _TO_SIGNS
    )


def grouped(code: str) -> str:
    """For reading out and typing."""
    return "-".join([code[:4], *(code[at : at + _GROUP] for at in range(4, len(code), _GROUP))])


def _body(kind: str, signs: str, start: int) -> tuple[bytes, int] | None:
    """With where its code ends."""
    with suppress(ValueError):
        high, middle, low = map(_SIGNS.index, signs[start : start + 3])
        size = (high << 10) + (middle << 5) + low + _CHECK_BYTES
        end = start + 3 + (8 * size + 4) // 5
        text = signs[start + 3 : end]
        content = base64.b32decode(text.translate(_FROM_SIGNS) + "=" * (-len(text) % 8))
        body = content[:-_CHECK_BYTES]
        if len(content) == size and content[-_CHECK_BYTES:] == _checksum(kind, body):
            return body, end
    return None


def codes_in(text: str) -> Iterator[Found]:
    """Raises BadInput past the limits."""
    # A page cuts what is pasted to this length.
    if len(text) >= MOST_TEXT:
        raise BadInput(say("homework.long-text", most=MOST_TEXT))
    # An address spells out the spaces and soft hyphens that a mail program or a messenger has put in.
    plain = unicodedata.normalize("NFKC", unquote(text)).upper().translate(_LOOKALIKES)
    signs, at = re.sub("[^0-9A-Z]", "", plain), 0
    for _ in range(MOST_CODES + 1):
        if not (start := _START.search(signs, at)):
            return
        kind, beginning, at = start[1], grouped(signs[start.start() : start.end() + 4 * _GROUP]), start.end()
        if int(start[2]) > VERSION:
            yield Found(kind, beginning, b"", "newer")
        elif whole := _body(kind, signs, at):
            body, at = whole
            yield Found(kind, beginning, body)
        else:
            yield Found(kind, beginning, b"", "damaged")
    raise BadInput(say("homework.many-codes", most=MOST_CODES))


def packed(document: Mapping[str, object]) -> bytes | None:
    """None if it is too long for a code."""
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    body = zlib.compress(text, wbits=-15)
    return body if len(body) <= MOST_BYTES and len(text) <= _MOST_UNPACKED else None


def unpacked(body: bytes) -> Fields:
    try:
        return Fields(json.loads(zlib.decompressobj(wbits=-15).decompress(body, _MOST_UNPACKED)))
    except (zlib.error, ValueError, RecursionError):
        raise BadInput(say("homework.link.damaged")) from None
