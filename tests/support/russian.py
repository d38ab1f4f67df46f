"""Finding what is not Russian in a text that should be."""

import re

_NAMES = re.compile(
    r"\b(?:Raiders Tutor|English|Python|Jupyter(?:Lab|Hub)?|Shift|Enter|Tab|CSV|XLSX|TOML|SVG|Scrap|Ctrl)\b"
)
_PUBLISHER = "Woodcock Games"
_RULE_ID = re.compile(r"\b[a-z]+\.[a-z][a-z-]+\b")


def latin_words(text):
    """All but the names of products and keys, and the ids of rules."""
    return re.findall("[A-Za-z]+", _RULE_ID.sub("", _NAMES.sub("", text.replace(_PUBLISHER, ""))))
