"""Links to the homework page of a club's site. What they carry is in the fragment, which no server sees."""

import re
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from raiders_core.engine.errors import BadInput
from raiders_core.take_home import codes
from raiders_core.take_home.homework import Homework, read_homework, read_mark
from raiders_core.take_home.names import one_line
from raiders_core.text import languages
from raiders_core.text.catalogue import quoted, say
from raiders_core.tutor.history import History, read_history

PAGE = "homework"
MOST_ADDRESS = 200
_HOST = re.compile(r"([\w-]+(\.[\w-]+)*\.?|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?")


class Carried(NamedTuple):
    """A learner's progress in a class, on its way to the site."""

    name: str
    sender: str
    history: History

    def code(self) -> str:
        """Empty if it is too long for a link."""
        history = self.history._replace(notes=())._asdict()
        body = codes.packed({"name": self.name, "sender": self.sender, **history})
        return codes.encoded("P", body) if body else ""


class Link(NamedTuple):
    homework: Homework | None
    carried: Carried | None
    is_cut: bool = False
    """Whether it has lost its progress, which is the long part."""


def site_address(typed: str) -> str:
    """The folder of the site, from the address of any of its pages. Raises BadInput."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
    except ValueError:
        parts = urlsplit("")
    folder = quote(re.sub(r"[^/]*\.html?$", "", parts.path).rstrip("/"), safe="/%~+@:")
    address = f"{parts.scheme}://{parts.netloc}{folder}/"
    is_named = "://" in text or "." in parts.netloc
    if parts.scheme not in ("http", "https") or not _HOST.fullmatch(parts.netloc) or not is_named:
        raise BadInput(say("homework.address", address=quoted(text)))
    if len(address) > MOST_ADDRESS:
        raise BadInput(say("homework.long-address", most=MOST_ADDRESS))
    return address


def link_to(site: str, *carried: str) -> str:
    """In the current language, unless the site's address names one."""
    language, last_folder = languages.current(), urlsplit(site).path.rstrip("/").rpartition("/")[2]
    is_plain = language == languages.SOURCE or last_folder in languages.LANGUAGES.keys() - {languages.SOURCE}
    return f"{site}{'' if is_plain else language + '/'}{PAGE}.html#{'-'.join(filter(None, carried))}"


def _read_carried(body: bytes) -> Carried:
    fields = codes.unpacked(body)
    try:
        history = read_history(fields)._replace(notes=())
        return Carried(one_line(fields.text("name"))[:50], read_mark(fields, "sender"), history)
    except BadInput:
        raise BadInput(say("homework.link.damaged")) from None


def read_link(text: str) -> Link:
    """A link, or its fragment, with any text round it. Raises BadInput unless it carries something."""
    found: dict[str, codes.Found] = {}
    # A messenger may show a shortened link beside the whole one.
    for each in sorted(codes.codes_in(text), key=lambda each: bool(each.fault)):
        found.setdefault(each.kind, each)
    if not (first := found.get("H") or found.get("P")):
        raise BadInput(say("homework.link.results" if found else "homework.link.none"))
    if first.fault:
        raise BadInput(say(f"homework.link.{first.fault}"))
    given, progress = read_homework(first.body) if "H" in found else None, found.get("P")
    if progress and progress.fault:
        return Link(given, None, is_cut=True)
    return Link(given, _read_carried(progress.body) if progress else None)
