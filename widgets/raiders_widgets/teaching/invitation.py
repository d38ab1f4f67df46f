"""The class's link, and its QR code."""

from functools import cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from markupsafe import Markup


class Invitation(NamedTuple):
    link: str
    picture: Markup
    is_local: bool
    """Whether the link works only on the teacher's own machine."""

    @property
    def halves(self) -> tuple[str, str]:
        """Where a line may break without misleading whoever types it."""
        address, mark, query = self.link.partition("?")
        return address, mark + query


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def invitation(link: str) -> Invitation:
    # Black on white in either theme, since not every phone reads a negative.
    svg = segno.make_qr(link, error="m").svg_inline(
        omitsize=True, light="#fff", svgclass=None, lineclass=None
    )
    return Invitation(link, Markup(svg), _is_local(urlsplit(link).hostname or ""))
