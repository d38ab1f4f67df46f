"""How wide words are, since SVG neither measures nor wraps them."""

_NARROW, _WIDE = set("ijlftrI.,:;'!() -"), set("mwMWжмшщюыфЖМШЩЮЫФ")


def width_of(text: str, size: float) -> float:
    """In a bold sans-serif. It errs on the wide side."""
    return size * sum(
        0.33 if letter in _NARROW else 0.88 if letter in _WIDE else 0.73 if letter.isupper() else 0.6
        for letter in text
    )


def wrapped(text: str, width: float, size: float, most: int) -> list[str]:
    """At most `most` lines. A single word may be too wide, and is left for the drawing to squeeze."""
    lines: list[str] = []
    for word in text.split():
        word = word if width_of(word, size) < 1.6 * width else word[: int(1.6 * width / size)] + "…"
        if lines and width_of(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + "…"]
