"""The essays: notebooks that answer a question with code, and can be read without being run."""

from importlib.resources import files

from raiders_core.text.translations import translated_toml
from raiders_core.tutor.subjects import subjects

_LIST = "data/essays.toml"


def essays() -> dict[str, str]:
    """The title of each, by its notebook's name less the ending."""
    return {
        notebook: entry["title"]
        for subject in subjects()
        if files(subject.package).joinpath(_LIST).is_file()
        for notebook, entry in translated_toml(subject.package, _LIST).items()
    }
