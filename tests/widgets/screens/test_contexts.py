"""A plain screen knows only its context, and trusts no page."""

import base64
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import raiders_widgets as panels
from raiders_core.files.documents import MAX_FILE_BYTES
from raiders_core.text import languages
from raiders_widgets.screens.context import NotOffered
from raiders_widgets.screens.drawing import static_text
from raiders_widgets.screens.screen import MAX_TYPED
from tests.support.contexts import plain_screens
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.pages import actions, click, fill, html, page, text, wait
from tests.support.russian import latin_words
from tests.support.screens import screen as words_on
from tests.support.slow_work import SAMPLES
from tests.support.walks import SCREENS, walk

NEED_AN_OFFER = ("card_workshop", "scrap_cards", "simulator")
OFFERED_CONTROLS = ("svg", "graphml", "save", "set-goal", "make-exercise", "check")


def test_two_contexts_share_no_language_folder_or_report(tmp_path, home):
    screens, heard = {}, {"en": [], "ru": []}
    for code in heard:
        with plain_screens(tmp_path / code, language=code, report=heard[code].append):
            screens[code] = panels.exercises("aim"), panels.table(seed=1), panels.card_workshop()
    (lesson, table, cards), english = screens["ru"], screens["en"]
    for each in english[1], table:
        click(each, "start").click("advice")
    click(lesson, *solving_clicks(EXERCISES["first-site"]))
    click(cards, "keep")
    assert latin_words(words_on(wait(table)) + words_on(lesson)) == [] and text(table, ".advice")
    assert not re.search("[а-я]", " ".join(words_on(wait(each)) for each in english))
    assert [[each.kind for each in heard[code]] for code in heard] == [["opened"], ["opened", "solved"]]
    stores = [screens[code][0].context.store for code in heard]
    assert [store.progress().stars() for store in stores] == [{}, {"first-site": 3}]
    assert [len(store.own_pack("wasteland").cards) for store in stores] == [0, 1]
    assert [len(list(store.saves("wasteland").glob("*.json"))) for store in stores] == [1, 1]
    assert languages.current() == "en" and not home.exists()


@pytest.mark.parametrize("name", SCREENS)
def test_whatever_is_drawn_can_be_sent_and_none_of_it_fails(name, caplog):
    with plain_screens():
        screen = SCREENS[name]()
    for _ in walk(screen, 8):
        shown = page(screen)
        for kind in ("act", "field", "upload"):
            assert all(screen._offers(kind, tag[f"data-{kind}"]) for tag in shown.select(f"[data-{kind}]"))
    assert not caplog.records


def test_only_what_the_latest_picture_offers_is_done(home):
    with plain_screens():
        table, sandbox, cards = click(panels.table(seed=1), "start"), panels.sandbox(), panels.card_workshop()
    move = next(move for move in table.game.legal_moves() if move != "pass")
    stamp, pack = table.look().stamp, base64.b64encode((SAMPLES / "pack-1.csv").read_bytes()).decode()
    for screen, message in [
        (table, {"act": f"move:{move}", "stamp": stamp}),
        (table, {"act": "move:pass", "stamp": stamp - 1}),
        (table, {"act": "move:pass"}),
        (table, {"act": 'undo" ', "stamp": stamp}),
        (sandbox, {"field": "hint", "value": "x"}),
        (cards, {"field": "gang", "value": "nobody"}),
        (cards, {"upload": "exercise", "name": "a.csv", "content": pack}),
    ]:
        before = screen.look()
        screen.receive(message)
        assert wait(screen).look() == before, message
    table.receive({"act": "move:pass", "stamp": stamp})
    cards.receive({"upload": "pack", "name": "a.csv", "content": pack})
    assert table.moves == ("pass",) and "with 3 cards" in text(wait(cards), ".success")


def test_text_typed_by_a_user_offers_nothing():
    with plain_screens():
        screen = fill(panels.card_workshop(), name=' data-act="drop:x"')
    assert not screen._offers("act", "drop:x")


_TEXT = st.text(st.characters(), max_size=8) | st.sampled_from(["\ud800", "\0", "9" * 5000, "<b>", "{0}"])
_JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_TEXT, inner, max_size=2),
    max_leaves=3,
)
_FIELDS = st.sampled_from(["name", "line", "printed", "copies", "gang", "file", "measure", "value", "query"])
_MESSAGES = (
    _JUNK
    | st.fixed_dictionaries({"act": _JUNK | st.just("keep"), "stamp": _JUNK | st.just(0)})
    | st.fixed_dictionaries({"field": _FIELDS, "value": _TEXT | _JUNK})
    | st.fixed_dictionaries({"upload": st.just("pack"), "name": _TEXT, "content": _TEXT | st.just("QUJD")})
)


@pytest.mark.parametrize("name", ["card_workshop", "sandbox", "rule_search"])
def test_junk_is_no_fault(name, caplog):
    with plain_screens():
        screen = SCREENS[name]()
    click(screen, *actions(screen, "[data-act=set-goal]"))

    @settings(max_examples=60)
    @given(_MESSAGES)
    def survives(message):
        screen.receive(message)
        assert html(wait(screen)).encode() and not caplog.records

    survives()


@pytest.mark.parametrize("name", [name for name in SCREENS if name not in NEED_AN_OFFER])
def test_what_a_host_doesnt_offer_is_not_drawn(name, home):
    with plain_screens(offers=frozenset()):
        screen = SCREENS[name]()
    for _ in walk(screen, 3):
        assert not set(actions(screen, "[data-act]")) & set(OFFERED_CONTROLS)
        assert not page(screen).select("[data-upload], [download]")


def test_with_the_offers_those_controls_are_drawn():
    with plain_screens():
        screens = [
            click(panels.explorer(), "question:graph"),
            panels.sandbox(),
            click(panels.sandbox(), "set-goal"),
            panels.scrap_odds(),
        ]
    assert {action for each in screens for action in actions(each, "[data-act]")} >= set(OFFERED_CONTROLS)


@pytest.mark.parametrize("name", [*NEED_AN_OFFER, "own_exercises"])
def test_a_screen_that_needs_an_offer_says_so(name):
    with plain_screens(offers=frozenset()), pytest.raises(NotOffered):
        getattr(panels, name)()


def test_a_class_may_print_the_player_aid():
    with plain_screens(offers=frozenset()):
        assert page(panels.player_aid()).select("a[download]")


def test_the_page_has_pythons_limits():
    assert int(re.search(r"MOST_BYTES = ([\d_]+);", static_text("surface.js"))[1]) == MAX_FILE_BYTES
    with plain_screens():
        search = fill(panels.rule_search(), query="x" * (MAX_TYPED + 1))
    field = page(search).select_one("input")
    assert int(field["maxlength"]) == len(field["value"]) == MAX_TYPED
