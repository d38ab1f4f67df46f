from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from raiders_core import combos, wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.text import languages
from raiders_widgets import draw_combo, draw_graph
from raiders_widgets.wasteland.explorer import figures
from raiders_widgets.wasteland.explorer.graph_layout import Layout
from raiders_widgets.wasteland.explorer.layers import columns_of, place
from raiders_widgets.wasteland.explorer.links import busiest

PACK, VETERAN = wasteland.practice_pack(), wasteland.veteran_pack()


def words(picture):
    return " ".join(each.text for each in ElementTree.fromstring(picture.svg).iterfind(".//{*}text"))


def overlaps(layout):
    boxes = [(box.x, box.y, layout.scale.card_width, box.height) for box in layout.boxes.values()]
    for arrow in layout.arrows:
        if arrow.label_at:
            (x, y), wide, high = arrow.label_at, arrow.label_width, arrow.label_height
            boxes.append((x - wide / 2, y - high / 2, wide, high))
    assert all(0 <= x <= layout.width - w and 0 <= y <= layout.height - h for x, y, w, h in boxes)
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if all(a[at] < b[at] + b[at + 2] and b[at] < a[at] + a[at + 2] for at in (0, 1))
    ]


@pytest.mark.parametrize("language", ["en", pytest.param("ru", marks=pytest.mark.long)])
@pytest.mark.parametrize("gang", wasteland.GANGS)
def test_fifteen_cards_fit_a_slide_and_read_from_left_to_right(gang, language):
    languages.use(language)
    graph = combos.measured_graph(gang, VETERAN)
    layout = Layout.whole(graph.subgraph(busiest(graph, [card.id for card in VETERAN.fighters(gang)], 15)))
    assert not overlaps(layout)
    # On a slide of 1280 × 720, with room for the key.
    assert layout.scale.label_size * min(1280 / layout.width, 720 / (layout.height + 70)) >= 14
    arrows, boxes = layout.arrows, layout.boxes
    rightwards = [arrow for arrow in arrows if boxes[arrow.link.source].x < boxes[arrow.link.target].x]
    assert len(rightwards) >= 0.7 * len(arrows)
    assert sum(arrow.label_at is None for arrow in arrows) <= (language != "en")
    widths = [arrow.width for arrow in sorted(arrows, key=lambda arrow: arrow.link.frequency.value)]
    assert widths == sorted(widths) and widths[-1] > 2 * widths[0]


def test_nothing_overlaps_with_every_card_and_arrow_on_show():
    layout = Layout.whole(combos.measured_graph("hyenas"), threshold=0)
    assert len(layout.boxes) == 39 and not layout.left_out and not overlaps(layout)


def test_a_card_stands_between_what_sets_it_off_and_what_it_sets_off():
    graph, card = combos.measured_graph("hyenas", VETERAN), "hyenas.stalker"
    layout = Layout.around(graph, card, threshold=0)
    boxes, middle = layout.boxes.values(), layout.boxes[card].x
    assert {box.id for box in boxes if box.x < middle} == set(graph.predecessors(card)) - {card}
    assert {box.id for box in boxes if box.x > middle} == set(graph.successors(card)) - {card}
    assert not overlaps(layout)


def test_a_ring_turns_back_at_its_weakest_edge_and_pairs_do_not_cross():
    ring = ("b", "c", 3), ("c", "a", 3), ("a", "b", 0.5)
    assert columns_of(("a", "b", "c"), ring, 4, 6) == {"b": 0, "c": 1, "a": 2}
    nodes = ("a", 0, 10), ("b", 0, 10), ("c", 1, 10), ("d", 1, 10)
    middles = place(nodes, (("a", "d", 1), ("b", "c", 1)), 0).middles
    assert middles["a"] == middles["d"] != middles["b"] == middles["c"]


def test_a_picture_says_what_it_leaves_out_and_lights_a_path():
    graph, combo = combos.measured_graph("hyenas", VETERAN), combos.atlas("hyenas", VETERAN)[-1]
    picture = draw_graph(graph, lit=combo)
    assert "links are left out" in words(picture) and f"{combo.games} games" in words(picture)
    assert picture.svg.count('class="arrow triggers lit"') + picture.svg.count(
        'class="arrow enables lit"'
    ) == len(combo.links)
    assert "left out" not in words(
        draw_graph(combos.graph().subgraph(card.id for card in PACK.mercenaries()))
    )
    assert "0 cards" in draw_graph(graph.subgraph([])).svg
    for options, message in (({"threshold": -1}, "0 or more"), ({"lit": ["hyenas.stalkr"]}, "did you mean")):
        with pytest.raises(BadInput, match=message):
            draw_graph(graph, **options)


def test_a_combo_is_drawn_with_its_cards_arrows_and_intervals():
    combo = combos.atlas("hyenas", VETERAN)[0]
    drawn = words(draw_combo(combo))
    assert all(VETERAN[card].text in drawn for card in combo.cards)
    assert all(link.label in drawn for link in combo.links) and figures.gain(combo.payoff) in drawn
    with pytest.raises(BadInput, match="not a combo"):
        draw_combo(combo.cards)


def test_card_text_stays_text_in_an_svg():
    pack = PACK.overlaid([replace(PACK["merc.dodger"], name="<script>&", origin="custom")])
    assert "<script>&" in words(draw_graph(combos.graph(pack).subgraph(["merc.dodger"])))
