"""Where the lessons' notebooks are.

The English notebooks lie in the course's folder, and each translation in a folder named by its code.
"""

from raiders_core.text import languages
from raiders_core.text.languages import LANGUAGES, SOURCE

START_NOTEBOOK = "00-start.ipynb"


def notebook_path(notebook: str, language: str) -> str:
    """From the course's folder."""
    return notebook if language == SOURCE else f"{language}/{notebook}"


def twin_links(notebook: str) -> dict[str, str]:
    """The name of each other language, and the link from this notebook to its twin in that one."""
    here = languages.current()
    up = "" if here == SOURCE else "../"
    return {name: up + notebook_path(notebook, code) for code, name in LANGUAGES.items() if code != here}
