"""Every text that needs translating. `python -m tests.support.catalogues` updates the .po files."""

import io
import re
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from raiders_core.text.languages import LANGUAGES, SOURCE
from raiders_core.text.translations import catalogue_path, map_strings

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in LANGUAGES if code != SOURCE]
# In a text.toml every string is text. In other files, only those under these keys are.
TEXT_KEYS = {
    "name",
    "title",
    "goal",
    "hint",
    "moral",
    "text",
    "why",
    "note",
    "talk",
    "printed",
    "derived",
    "ruling",
}
TEXTLESS = {"words.toml", "search_terms.toml", "icons.toml", "en.toml", "ru.toml"}
HEADER = 'msgid ""\nmsgstr ""\n"Language: {}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'


class Source(NamedTuple):
    path: Path

    def texts(self):
        found = {}

        def collect(place, text):
            if text and (self.path.name == "text.toml" or place.rpartition(".")[2] in TEXT_KEYS):
                found[place] = text

        map_strings(tomllib.loads(self.path.read_text(encoding="utf-8")), collect)
        return found

    def catalogue_file(self, language):
        package = next(folder for folder in self.path.parents if (folder / "__init__.py").exists())
        return package / catalogue_path(self.path.relative_to(package).as_posix(), language)

    def catalogue(self, language):
        file = self.catalogue_file(language)
        return read_po(io.BytesIO(file.read_bytes())) if file.exists() else Catalog(language)

    def update(self, language, given=None):
        """A translation whose English has changed is kept, but marked fuzzy, which counts as missing."""
        old = {each.context: each for each in self.catalogue(language) if each.id}
        new = Catalog(language, header_comment="", fuzzy=False)
        for place, text in self.texts().items():
            before, string = old.get(place), (given or {}).get(place)
            stale = not string and before and before.string and (before.fuzzy or before.id != text)
            message = new.add(text, string or (before.string if before else ""), context=place)
            # Babel's guesses at printf and brace formats don't fit our plurals.
            message.flags = {"fuzzy"} if stale else set()
        written = io.BytesIO()
        write_po(written, new, width=110, omit_header=True)
        file = self.catalogue_file(language)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(HEADER.format(language).encode() + written.getvalue().rstrip() + b"\n")

    def missing(self, language):
        done = {
            (each.context, each.id) for each in self.catalogue(language) if each.string and not each.fuzzy
        }
        return {place: text for place, text in self.texts().items() if (place, text) not in done}


def sources():
    files = [path for top in ("raiders_core", "widgets") for path in sorted((ROOT / top).rglob("*.toml"))]
    return [Source(path) for path in files if path.name not in TEXTLESS and Source(path).texts()]


def fields(message):
    return set(re.findall(r"\{(\w+)", message))


if __name__ == "__main__":
    for source in [Source(Path(name).resolve()) for name in sys.argv[1:]] or sources():
        for code in TRANSLATED:
            source.update(code)
            if count := len(source.missing(code)):
                print(f"{source.catalogue_file(code).relative_to(ROOT)}: {count} to translate")
