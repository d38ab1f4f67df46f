import base64
import re
from functools import partial

import pytest

from raiders_core.text import languages
from raiders_widgets import player_aid, teaching_page
from tests.support.pages import page


@pytest.mark.parametrize("language", languages.LANGUAGES)
@pytest.mark.parametrize("handout", [player_aid, teaching_page, partial(teaching_page, game="scrap")])
def test_a_handout_prints_on_one_page(browser, handout, language):
    languages.use(language)
    download = page(handout()).select_one("a")["href"].partition(",")[2]
    with browser.new_page() as tab:
        tab.set_content(base64.b64decode(download).decode())
        pages = [len(re.findall(rb"/Type\s*/Page\b", tab.pdf(format=paper))) for paper in ("A4", "Letter")]
    assert pages == [1, 1]
