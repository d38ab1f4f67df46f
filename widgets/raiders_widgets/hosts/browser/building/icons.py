"""The icon on a phone's home screen: the pages' own, a gold card, on felt."""

import struct
import zlib
from math import hypot

FELT = "#24402f"
_GOLD, _BROWN = "#ffc933", "#6b4a26"
SIZES = (180, 192, 512)


def _card(x: float, y: float) -> float:
    """The distance from its edge, in widths of the icon. It fits the circle that a launcher may cut out."""
    across, down, radius = x - 0.165, y - 0.255, 0.055
    return hypot(max(across, 0), max(down, 0)) + min(max(across, down), 0) - radius


def _diamond(x: float, y: float) -> float:
    return 0.8 * x + 0.6 * y - 0.105


def _pixel(x: float, y: float, size: int, colours: list[bytes]) -> bytes:
    """From the centre. Each layer covers as much of the pixel as lies within its edge."""
    colour, card = colours[0], _card(x, y)
    for distance, ink in zip((card - 0.014, card + 0.014, _diamond(x, y)), colours[1:], strict=True):
        if (cover := 0.5 - distance * size) >= 1:
            colour = ink
        elif cover > 0:
            colour = bytes(round(old + (new - old) * cover) for old, new in zip(colour, ink, strict=True))
    return colour


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))


def icon(size: int) -> bytes:
    """A PNG. One quarter is drawn, and mirrored."""
    colours = [bytes.fromhex(each[1:]) for each in (FELT, _BROWN, _GOLD, _BROWN)]
    steps = [(step + 0.5) / size for step in range(size // 2)]
    quarter = [[_pixel(x, y, size, colours) for x in steps] for y in steps]
    half = [b"\0" + b"".join(row[::-1] + row) for row in quarter]
    header = _chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0))
    pixels = _chunk(b"IDAT", zlib.compress(b"".join(half[::-1] + half)))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + _chunk(b"IEND", b"")
