"""The essays as they are saved. nbval runs them: the English with `-m long`, the Russian with `-m slow`."""

import base64
import json
import re
from xml.etree import ElementTree

import pytest

import raiders_widgets as panels
from raiders_core.engine.errors import BadInput
from raiders_core.text.languages import LANGUAGES, speaking
from raiders_core.tutor.essays import essays
from raiders_widgets.hosts.lessons.saved import LIVE_ONLY, read_essay
from raiders_widgets.screens.course.navigation import course_map
from tests.support.contexts import plain_context, plain_screens
from tests.support.essays import CHECKED, LIVE, path_of
from tests.support.notebooks import notebook
from tests.support.pages import page
from tests.support.paths import ROOT

each_essay = pytest.mark.parametrize("essay", essays())
each_language = pytest.mark.parametrize("language", LANGUAGES)


def cells(essay, language, kind):
    every = json.loads(path_of(essay, language).read_bytes())["cells"]
    return [cell for cell in every if cell["cell_type"] == kind]


def figures(essay, language):
    outputs = (output for cell in cells(essay, language, "code") for output in cell["outputs"])
    text = "".join("".join(output["data"]["text/plain"]) for output in outputs)
    return re.findall(r"\d+\.\d+", re.sub(r"(?<=\d),(?=\d)", ".", text))


def test_every_essay_is_listed():
    assert sorted(path.stem for path in (ROOT / "notebooks").glob("essay-*")) == list(essays())


@each_language
@each_essay
def test_each_cell_has_an_output_that_is_checked_or_is_a_stand_in(essay, language):
    for number, cell in enumerate(cells(essay, language, "code"), start=1):
        (output,) = cell["outputs"]
        assert cell["execution_count"] == number
        assert cell["metadata"]["tags"] == [LIVE if LIVE_ONLY in output["metadata"] else CHECKED]
        assert output["data"].keys() <= {"text/plain", "text/markdown", "text/html", "image/svg+xml"}
        if html := "".join(output["data"].get("text/html", "")):
            # A code host keeps an image, and strips styles and scripts.
            picture = re.fullmatch(r'<img alt="[^"]+" [^<>]*src="data:image/svg\+xml;base64,([^"]+)">', html)
            assert ElementTree.fromstring(base64.b64decode(picture[1])).tag.endswith("svg")


@each_essay
def test_both_languages_show_the_same_figures(essay):
    assert figures(essay, "en") == figures(essay, "ru") != []


@each_language
@each_essay
def test_it_has_its_title_prose_after_every_output_and_working_links(essay, language):
    path = path_of(essay, language)
    every = json.loads(path.read_bytes())["cells"]
    assert "code code" not in " ".join(cell["cell_type"] for cell in every) and "outputs" not in every[-1]
    with speaking(language):
        assert every[0]["source"][0].startswith("# " + essays()[essay].removesuffix("?"))
    prose = "".join("".join(cell["source"]) for cell in cells(essay, language, "markdown"))
    assert all((path.parent / link).is_file() for link in re.findall(r"\]\(([^)]+)\)", prose))


@each_essay
def test_the_app_shows_the_saved_outputs_and_runs_nothing(essay):
    read = read_essay(path_of(essay, "en").read_bytes())
    html, code = "".join(cell.html for cell in read.cells), cells(essay, "en", "code")
    assert not read.code and read.title.startswith(essays()[essay].removesuffix("?"))
    assert html.count('<details class="essay-code">') == len(code)
    assert html.count("<img") == sum("text/html" in cell["outputs"][0]["data"] for cell in code) > 0
    assert html.count("only in JupyterLab") == sum(LIVE in cell["metadata"]["tags"] for cell in code)


def test_a_readers_own_outputs_are_shown_as_text():
    essay = json.loads(notebook("'<b>'")) | {"metadata": {"raiders": {"essay": True}}}
    essay["cells"][0]["outputs"] = [{"text": ["<i>", "a"]}, {"evalue": "boom"}, {"data": {"text/plain": "7"}}]
    html = "".join(cell.html for cell in read_essay(json.dumps(essay).encode()).cells)
    assert re.findall(r"<pre[^>]*>(.*?)</pre>", html) == ["&#39;&lt;b&gt;&#39;", "&lt;i&gt;a", "boom", "7"]
    assert read_essay(notebook("1")) is None
    essay["cells"][0]["outputs"] = [None]
    with pytest.raises(BadInput):
        read_essay(json.dumps(essay).encode())


def test_the_start_page_links_to_them_except_in_a_class():
    with plain_screens():
        links = page(panels.course_map()).select(".essays a")
    assert {link["href"]: link.text for link in links} == {f"{k}.ipynb": v for k, v in essays().items()}
    assert not page(course_map(plain_context(offers=frozenset()))).select(".essays")
