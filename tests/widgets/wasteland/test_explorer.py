import base64
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from raiders_core import combos, wasteland
from raiders_core.engine.errors import BadInput
from raiders_core.wasteland.combos.measured import survey_of
from raiders_widgets import combo_sheet, explorer, table
from raiders_widgets.wasteland.explorer import figures
from raiders_widgets.wasteland.explorer.answers import name_of
from tests.support.contexts import plain_screens
from tests.support.pages import actions, click, html, page, text, wait

PACK, VETERAN = wasteland.practice_pack(), wasteland.veteran_pack()
OWN = PACK.overlaid([replace(PACK["merc.dodger"], name="Nipper", origin="custom")])


@pytest.fixture
def context():
    with plain_screens() as context:
        yield context


def shown(panel, selector=".node"):
    return {action.removeprefix("focus:") for action in actions(panel, selector)}


def to_the_end(panel):
    while 'data-act="next"' in html(panel):
        panel.click("next")
    return panel


def test_it_opens_on_the_best_combos_each_with_its_arrows_and_intervals(context):
    panel, atlas = explorer(), combos.atlas("valkyries", VETERAN)
    rows = page(panel).select("li.combo")
    assert [row["data-act"] for row in rows] == [f"combo:{name_of(combo)}" for combo in atlas]
    for row, combo in zip(rows, atlas, strict=True):
        assert [each.text for each in row.select(".step > span")] == [link.label for link in combo.links]
        assert figures.points_range(combo.payoff) in row.text
        assert figures.rate_range(combo.frequency_interval) in row.text
    assert "next" in actions(panel, ".stage [data-act]") and not page(panel).select("[data-auto]")
    assert not panel.jobs


def test_a_combo_plays_by_itself_and_lights_its_path(context):
    panel = explorer("patrol", pack=VETERAN)
    combo = max(combos.atlas("patrol", VETERAN), key=lambda each: len(each.cards))
    click(panel, f"combo:{name_of(combo)}")
    assert combo.steps[-1] in text(panel, ".combo.on") and not shown(panel, ".node.lit")
    stamp = panel.look().stamp
    panel.receive({"act": page(panel).select_one("[data-auto]")["data-auto"], "stamp": stamp})
    panel.receive({"act": "pause", "stamp": stamp})
    assert "autoplay" in actions(panel, ".prompt button") and not page(panel).select("[data-auto]")
    to_the_end(click(panel, "autoplay"))
    assert shown(panel, ".node.lit") == set(combo.cards) and not page(panel).select("[data-auto]")
    assert len(actions(panel, ".arrow.lit")) == len(combo.links)


def test_it_opens_on_the_gang_and_mercenaries_of_the_game_in_progress():
    game = wasteland.new_game(["patrol", "slavers"], seed=3)
    table(game, ["steady", "human"])
    at, fighters = game.position(), {card.id for card in PACK.fighters("slavers")}
    assert shown(click(explorer(), "question:graph")) == fighters | {*at["market"], *at["mercenaries"]}


@pytest.mark.long
def test_weak_arrows_are_left_out_until_asked_for(context):
    panel = click(explorer("hyenas", pack=VETERAN), "question:graph")
    drawn = {
        name: {tuple(each.split(":")[1:3]) for each in actions(click(panel, f"arrows:{name}"), ".arrow")}
        for name in ("common", "seen", "possible")
    }
    assert len(shown(panel)) == 15 and drawn["common"] < drawn["seen"] <= drawn["possible"]
    assert drawn["possible"] == {(a, b) for a, b in panel.graph.edges() if a != b}


@pytest.mark.long
def test_filters_choose_the_cards_and_the_arrows(context):
    panel = click(explorer("hyenas"), "question:graph", "gang:patrol", "choose", "arrows:possible")
    click(panel, "toggle:merc.dodger", "toggle:trick.muster")
    assert {"patrol.marshal", "trick.muster"} <= shown(panel) and "merc.dodger" not in shown(panel)
    click(panel, "trigger:capture", "effect:deploy", "kind:enables")
    edges = [action.split(":")[1:] for action in actions(panel, ".arrow[data-act]")]
    assert edges and all(
        PACK[source].trigger == "capture" and "deploy" in PACK[source].line and kind == "triggers"
        for source, _, kind in edges
    )


@pytest.mark.parametrize("kind", ["triggers", "enables"])
@pytest.mark.long
def test_an_arrow_plays_and_lights_the_graph(context, kind):
    panel = click(explorer("slavers"), "question:graph")
    arrow = actions(panel, f".arrow.{kind}")[0]
    assert not shown(click(panel, arrow), ".node.lit")
    assert shown(to_the_end(panel), ".node.lit") == set(arrow.split(":")[1:3])
    assert actions(panel, ".arrow.lit") == [arrow] and not page(click(panel, "close")).select(".stage")


def test_a_watched_line_can_be_taken_over_and_handed_back(context):
    panel = click(explorer("hyenas"), "edge:merc.dodger:hyenas.biter:triggers", "next", "next", "back")
    assert "Dodger unused" in text(click(panel, "take-over", "move:pass"), ".story")
    assert text(click(panel, "hand-back"), ".stage .words").startswith("Step 1 of")


def test_a_chain_is_built_link_by_link_and_watched(context):
    chain = ["valkyries.horn-blower", "merc.dodger", "valkyries.outrider"]
    panel = click(explorer("valkyries"), "question:chain", f"begin:{chain[0]}")
    offered = {action.split(":")[1] for action in actions(panel, ".offered button")}
    assert offered == set(combos.measured_graph("valkyries")[chain[0]])
    panel.click(f"follow:{chain[1]}:triggers")
    assert text(panel, ".built .title") == "Horn Blower"
    click(wait(panel), f"follow:{chain[2]}:triggers")
    assert text(panel, ".built .title") == "Horn Blower Dodger Outrider"
    assert "played this whole chain" in text(panel, ".bench")
    assert shown(to_the_end(click(panel, "run:2")), ".node.lit") == set(chain)
    assert text(click(panel, "close", "take-back"), ".built .title") == "Horn Blower Dodger"


@pytest.mark.long
def test_a_link_that_cannot_be_played_is_refused(context):
    # There is one Storm Mother, and nothing here takes her back into the hand.
    panel = click(explorer("valkyries"), "begin:valkyries.storm-mother", "follow:merc.dodger:triggers")
    click(panel, "follow:valkyries.storm-mother:triggers")
    assert "goes on to Storm Mother" in text(panel, ".refusal")
    assert text(panel, ".built .title") == "Storm Mother Dodger"
    assert actions(panel, ".refused button") == ["follow:valkyries.storm-mother:triggers"]


def test_one_card_away_follows_the_cards_that_are_held(context):
    panel, atlas = click(explorer("slavers", pack=VETERAN), "question:hand"), combos.atlas("slavers", VETERAN)
    held = {card.id for card in VETERAN.fighters("slavers")}
    hire = next(card for combo in atlas for card in combo.cards if card.startswith("merc."))
    for card in (hire, "slavers.jailer", hire):
        click(panel, f"have:{card}")
        held ^= {card}
        found = {row["data-act"]: len(row.select(".missing")) for row in page(panel).select("li.combo")}
        lacking = {f"combo:{name_of(combo)}": len(set(combo.cards) - held) for combo in atlas}
        assert found and found == {name: count for name, count in lacking.items() if count < 2}


@pytest.mark.long
def test_every_counter_is_offered_and_plays_with_its_control(context):
    panel, atlas = click(explorer("hyenas", pack=VETERAN), "question:beat"), combos.atlas("hyenas", VETERAN)
    names = [f"{name_of(combo)}:{at}" for combo in atlas for at in range(len(combo.counters))]
    assert sorted(actions(panel, ".broken > button")) == sorted(f"counter:{name}" for name in names)
    combo = next(each for each in atlas if each.counters)
    for line, position in (("counter", combo.counters[0].position), ("control", combo.counters[0].control)):
        click(panel, f"{line}:{name_of(combo)}:0")
        assert f"Step 1 of {len(position['moves'])}." in text(panel, ".stage .words")
        assert len(actions(to_the_end(panel), ".arrow.broken")) == (line == "counter")
    assert shown(panel, ".node.lit") == set(combo.cards)


@pytest.mark.parametrize(
    "clicks",
    [
        ["question:hand", "have:merc.mimic", "have:valkyries.swallow"],
        ["begin:merc.mimic", "follow:valkyries.swallow:triggers"],
        ["question:graph", "arrows:seen"],
    ],
)
def test_a_reload_brings_back_the_answer(context, clicks):
    first, again = click(explorer(), *clicks), explorer()
    assert html(first).replace(first._id, "") == html(again).replace(again._id, "")


@pytest.fixture
def two_rounds(monkeypatch):
    survey = "raiders_core.wasteland.combos.measured.survey"
    monkeypatch.setattr(f"{survey}.FIRST_GAMES", 1)
    monkeypatch.setattr(
        "raiders_widgets.wasteland.explorer.measuring.survey_of",
        lambda *arguments: replace(survey_of(*arguments), target=2),
    )


def test_own_cards_are_measured_in_rounds_which_can_be_stopped_and_are_kept(context, two_rounds):
    panel = click(explorer("hyenas", pack=OWN), "question:graph")
    assert "0 of 2 games" in text(panel, ".measuring") and "merc.dodger" in shown(panel)
    context.runner.run(*panel.jobs)
    assert "early figures, from 1 game" in text(panel, ".measuring") and panel.graph.graph["games"] == 1
    assert not click(panel, "stop").jobs and not page(panel).select("progress")
    assert not text(wait(click(panel, "measure")), ".measuring")
    again = explorer("hyenas", pack=OWN)
    assert not again.jobs and again.graph.graph["games"] == 2


@pytest.mark.long
def test_a_change_of_gang_stops_the_measuring_and_a_class_measures_one_round(two_rounds):
    with plain_screens(offers=frozenset()) as context:
        panel = explorer("hyenas", pack=OWN)
    (first,) = panel.jobs
    wait(click(panel, "gang:patrol"))
    assert context.runner.cancelled == [first] and panel.graph.graph == {"gang": "patrol", "games": 1}
    assert actions(panel, ".measuring button") == ["measure"]


def test_every_question_is_answered_for_a_gang_with_no_cards(context):
    panel = explorer("hyenas", pack=type(PACK)([]))
    for question in actions(panel, ".questions button"):
        assert "has no fighters for" in text(click(panel, question), ".explorer")


def test_a_control_sets_the_pack_the_focus_and_the_threshold():
    panel = explorer("hyenas")
    panel.pack, panel.focus_card = VETERAN, "hyenas.stalker"
    assert panel.question == "graph" and text(panel, ".details .title") == "Stalker"
    panel.focus_card = None
    panel.threshold = least = sorted(often for *_, often in panel.graph.edges(data="frequency"))[-3]
    drawn = [panel.graph.edges[tuple(each.split(":")[1:])]["frequency"] for each in actions(panel, ".arrow")]
    assert drawn and min(drawn) >= least


def test_exports_are_well_formed_and_replace_nothing(home):
    panel = click(explorer("hyenas"), "question:graph", "svg", "svg", "graphml")
    nodes = ElementTree.parse(home / "exports" / "hyenas.graphml").iterfind(".//{*}node")
    assert {node.get("id") for node in nodes} == set(panel.graph)
    assert "Matriarch" in "".join(ElementTree.parse(home / "exports" / "hyenas 2.svg").getroot().itertext())


@pytest.mark.long
def test_the_sheet_is_downloaded_from_the_explorer_or_a_cell(context):
    panel, downloads = click(explorer("patrol", pack=VETERAN), "question:sheet"), []
    panel.on_download = downloads.append
    click(panel, "print")
    sheet = base64.b64decode(downloads[0]["content"]).decode()
    link = page(combo_sheet("patrol", VETERAN)).select_one("a[download]")
    assert base64.b64decode(link["href"].partition(",")[2]).decode() == sheet
    best = combos.atlas("patrol", VETERAN)[0]
    assert figures.points_range(best.payoff) in sheet and not re.search(
        "<script|data-act=", sheet.split("</style>")[1]
    )
    assert all(f"({each.stopped} of {each.tried})." in sheet for each in best.counters) and best.counters
    with pytest.raises(BadInput, match="did you mean 'patrol'"):
        combo_sheet("patrl")
