"""The browser's host, less its scripts."""

import base64
import json
import re

import pytest

from raiders_core import wasteland
from raiders_core.packs.own import change_own_cards
from raiders_core.text.translations import entries_of
from raiders_widgets.hosts.browser import pages
from raiders_widgets.hosts.browser.addresses import linked
from raiders_widgets.hosts.browser.course import Course, course
from raiders_widgets.screens.store import Store
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.site_walk import Visitor


@pytest.fixture
def visitor(tmp_path):
    return Visitor(tmp_path / "home", tmp_path / "club")


def test_a_link_leads_to_its_page_unless_it_is_a_download():
    assert linked('<a class="btn" href="../00-start.ipynb">') == '<a class="btn" href="../index.html">'
    assert linked('<a href="03-hire.ipynb#hire">') == '<a href="03-hire.html#hire">'
    for same in (
        '<a href="03-hire.ipynb" download>',
        '<p>href="a.ipynb"</p>',
        '<a href="https://a.b/c.ipynb">',
    ):
        assert linked(same) == same


def test_the_build_s_parts_stay_in_place_when_python_draws_them(visitor, tmp_path):
    _, looks = pages.first_look("ru/01-aim.html", tmp_path / "new")
    assert list(visitor.open("ru/01-aim.html").parts) == list(looks)
    assert "Карта курса" in visitor.html


def test_a_star_is_in_the_folder_when_the_click_returns(visitor, tmp_path):
    visitor.open("01-aim.html")
    for action in solving_clicks(EXERCISES["first-site"]):
        visitor.click(action)
    assert Store(tmp_path / "home").progress().stars() == {"first-site": 3}


def test_nothing_leads_to_a_lesson_that_is_left_out(visitor):
    assert course().left_out == {"simulation", "own-cards", "own-exercises", "scrap-own-cards"}
    for address in ("index.html", "scrap-12-free-play.html", "scrap-15-puzzles.html"):
        links = set(re.findall(r'href="([\w/-]+\.html)', visitor.open(address).html))
        assert links and links <= set(pages.addresses())
    assert "typed in your own" not in visitor.html and "not the printed ones." in visitor.html
    assert "essay-1-chains.html" in visitor.open("index.html").html


def test_slow_work_goes_to_a_helper_and_ends_with_its_page(visitor):
    visitor.open("01-aim.html").click("hint")
    visitor.click("hint")
    before = visitor.html
    visitor.run_a_job()
    assert visitor.html != before and "notice warning" not in visitor.html

    (number,) = visitor.open("13-chains.html").jobs
    visitor.tab.fail(number, True)
    assert "notice warning" in visitor.html
    visitor.jobs.clear()
    (number,) = visitor.open("13-chains.html").jobs
    visitor.open("essay-1-chains.html")
    visitor.tab.fail(number, False)
    assert (visitor.jobs, visitor.parts) == ({}, {})


def test_trouble_with_storage_is_told_on_every_page_until_it_ends(visitor):
    visitor.open("01-aim.html").tab.warn("full")
    assert "storage is full" in visitor.html
    assert "нет места" in visitor.open("ru/01-aim.html").html
    visitor.tab.warn("")
    assert "нет места" not in visitor.html


def test_an_export_is_downloaded_and_leaves_no_copy(visitor, tmp_path):
    visitor.open("scrap-10-explorers.html").click("svg")
    (file,) = visitor.downloads
    assert b"<svg" in base64.b64decode(file["content"])
    assert "Downloaded as scrap.svg" in visitor.html and not list(tmp_path.rglob("*.svg"))


def test_each_edition_s_club_cards_replace_those_before(visitor, tmp_path):
    for name in ("Cook", "Baker"):
        pack = wasteland.practice_pack().with_card("merc.new", name, trigger="entry", ability="draw 1")
        change_own_cards(tmp_path / "club", lambda _, pack=pack: [pack["merc.new"]])
        assert 'data-act="pack:own" aria-pressed="true"' in visitor.open("index.html").html
        assert [card.name for card in Store(tmp_path / "home").own_pack("wasteland").cards] == [name]


def test_what_the_build_prepares_reads_back_the_same():
    assert Course.from_bytes(course().to_bytes()) == course()
    entries = entries_of('msgctxt "a"\nmsgid "Yes"\nmsgstr "Да"\n\nmsgid "No"\nmsgstr ""\n'.encode())
    assert entries == entries_of(json.dumps(entries).encode()) == [["a", "Yes", "Да"]]
