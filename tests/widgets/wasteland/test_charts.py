import math
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from raiders_core import BadInput, wasteland
from raiders_core.bots.simulation import Estimate, Rate
from raiders_widgets import draw_chart


def drawn(chart):
    return BeautifulSoup(chart.svg, "html.parser")


def test_bars_start_at_zero_and_are_to_scale():
    chart = draw_chart(Counter({"hyenas": 4, ("merc.dodger", "hyenas.stalker"): 1, 7: -4}))
    bars = [path["d"] for path in drawn(chart).select("path[stroke='#2264b0']")]
    assert bars == ["M220.0 13H420", "M220.0 13H270.0", "M220.0 13H20"]
    assert repr(chart).split("\n") == ["Hyenas            4", "Dodger → Stalker  1", "7                 −4"]


def test_an_estimate_is_a_dot_on_its_interval_beside_the_mark():
    svg = drawn(draw_chart({"a": Rate(0.25, 0.2, 0.4)}, mark=0.6))
    assert svg.circle["cx"] == "70.0" and svg.select_one("path[stroke='#5b96d2']")["d"] == "M20 13H220.0"
    assert [text.text for text in svg.select("text")] == ["a", "25.0% (20.0% to 40.0%)", "60.0%"]


def test_an_endless_interval_fills_the_axis():
    assert "M20 13H420" in draw_chart({"a": Estimate.of([3])}).svg


def test_a_grid_names_rows_and_columns_and_leaves_gaps(russian):
    chart = draw_chart({"merc.dodger": {"patrol": Estimate(1.5, 0, 3)}, "merc.mimic": {"hyenas": -3}})
    assert repr(chart).split() == ["Патруль", "Гиены", "Пройдоха", "+1,5", "Пересмешник", "−3"]
    assert [cell["opacity"] for cell in drawn(chart).select("g rect")] == ["0.45", "0.9"]


def test_a_users_text_stays_text():
    pack = wasteland.practice_pack().with_card("merc.odd", '<b>"&')
    chart = draw_chart({"merc.odd": 1, "<i>\x00": 2}, pack=pack)
    assert [text.text for text in drawn(chart).select("text")][::2] == ['<b>"&', "<i>"]
    assert "<b>" not in chart._repr_html_()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({}, "1 to 120"),
        ([1, 2], "1 to 120"),
        (dict.fromkeys(range(121), 1), "1 to 120"),
        ({"a": "1"}, "value for 'a'"),
        ({"a": math.nan}, "value for 'a'"),
        ({"a": {}}, "1 to 12 columns"),
        ({"a": {"b": 1}, "c": 2}, "value for 'a'"),
    ],
)
def test_what_cannot_be_drawn_is_named(values, cause):
    with pytest.raises(BadInput, match=cause):
        draw_chart(values)
