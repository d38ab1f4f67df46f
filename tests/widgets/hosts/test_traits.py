"""In a notebook, a panel is an ordinary widget."""

import ipywidgets
import networkx as nx
import pytest
import traitlets

import raiders_widgets as panels
from raiders_core import BadInput, Game, wasteland
from raiders_core.wasteland.pack import Pack
from tests.support.pages import actions, click, html, text, wait
from tests.support.walks import SCREENS
from tests.support.wasteland import played, position

START = position({"base": ["fighter"], "deck": ["merc"]}, {"hand": ["fighter", "merc"]}, phase="capture")


def changes_of(panel, *names):
    changes = []
    panel.observe(changes.append, names)
    return changes


@pytest.mark.parametrize("name", SCREENS)
def test_each_panel_is_a_widget_that_fits_in_a_box(name):
    panel = SCREENS[name]()
    assert isinstance(panel, ipywidgets.VBox) and ipywidgets.Tab([panel]).children == (panel,)
    assert "application/vnd.jupyter.widget-view+json" in panel._repr_mimebundle_()
    assert (
        set(panel.shares) <= panel.trait_values().keys() and not set(panel.shares) & panel.get_state().keys()
    )
    assert not panel.look().busy and not text(panel, ".warning")


def test_the_documented_attributes():
    assert panels.table().game is None and isinstance(panels.table(played(START)).game, Game)
    assert panels.sandbox(START).position == played(START).position()
    assert (
        isinstance(panels.explorer().graph, nx.MultiDiGraph)
        and "weapon.harpoon" in panels.scrap_explorer().graph
    )
    assert 0 <= panels.scrap_odds().odds.success <= 1


def test_a_pack_with_no_chain_gives_a_panel_that_says_so():
    panel = panels.chain_puzzles(Pack([wasteland.practice_pack()["merc.dodger"]]), seed=1)
    assert "chain" in text(panel, ".warning") and "That failed" not in html(panel)
    assert "chain" in text(click(panel, "length:2"), ".warning")


def test_a_table_tells_of_each_move_undo_and_bots_move_and_of_nothing_else(monkeypatch):
    monkeypatch.setattr("raiders_widgets.screens.table.match.THINKING_SECONDS", 0.05)
    table = panels.table(played(START), ["human", "search"])
    moves, games = changes_of(table, "moves"), changes_of(table, "game")
    label = ipywidgets.Label()
    ipywidgets.dlink((table, "to_move"), (label, "value"), str)
    click(table, "phase:1")
    assert moves == games == [] and label.value == "0"
    wait(click(table, "move:pass"))
    assert (moves[0].old, moves[0].new[0], moves[-1].new) == ((), "pass", table.moves) and len(moves) > 1
    assert click(table, "undo").moves == moves[-1].new == () and len(games) == len(moves)
    assert click(table, "lobby").scores == {} and (games[-1].new, label.value) == (None, "None")


def test_an_explorer_is_linked_both_ways():
    explorer = panels.explorer("hyenas")
    gang = ipywidgets.Dropdown(options=wasteland.GANGS, value="patrol")
    cards = ipywidgets.SelectMultiple(options=[card.id for card in wasteland.practice_pack().mercenaries()])
    ipywidgets.link((gang, "value"), (explorer, "gang"))
    ipywidgets.link((explorer, "cards"), (cards, "value"))
    graphs, focus = changes_of(explorer, "graph"), changes_of(explorer, "focus_card")
    assert "focus:patrol.marshal" in actions(click(explorer, "question:graph"), ".node")
    cards.value = ("merc.guitarist", "merc.dodger")
    click(explorer, "gang:slavers", "toggle:merc.guitarist", "focus:merc.dodger")
    assert (gang.value, cards.value, focus[-1].new) == ("slavers", ("merc.dodger",), "merc.dodger")
    assert len(graphs) == 3 and set(graphs[-1].new) == set(explorer.graph)


def test_a_sandbox_follows_a_table():
    table, sandbox = panels.table(played(START)), panels.sandbox()
    ipywidgets.dlink((table, "game"), (sandbox, "position"), Game.position)
    assert click(table, "move:pass").game.position() == sandbox.position != played(START).position()


def test_a_sandbox_with_a_wrong_position_tells_nothing_until_it_is_right():
    sandbox = click(panels.sandbox(), "gang:0:patrol", "zone:sites.0.squad")
    changes = changes_of(sandbox, "position")
    click(sandbox, "set:sites.0.holder:hyenas", "put:slave")
    told = len(changes)
    with pytest.raises(BadInput):
        _ = sandbox.position
    assert click(sandbox, "put:hyenas.biter").position == changes[-1].new and len(changes) == told + 1


@pytest.mark.parametrize(
    ("make", "action"),
    [
        (lambda: panels.table(played(START)), "move:pass"),
        (panels.explorer, "gang:patrol"),
        (panels.sandbox, "put:merc"),
    ],
)
def test_interact_runs_again_at_each_change(make, action):
    panel, values = make(), []
    ipywidgets.interact(lambda value: values.append(value), value=panel)
    values.clear()
    click(panel, action)
    assert [type(value) for value in values] == [type(panel.value)] and panel.value is not None


@pytest.mark.parametrize(
    ("name", "trait", "value", "error", "message"),
    [
        ("explorer", "gang", "hienas", BadInput, "did you mean 'hyenas'"),
        ("explorer", "gang", 3, BadInput, "gang"),
        ("explorer", "cards", ["merc.dodgr"], BadInput, "did you mean 'merc.dodger'"),
        ("explorer", "cards", "merc.dodger", BadInput, "cards: .*list"),
        ("explorer", "cards", 3, BadInput, "cards: .*list"),
        ("explorer", "question", "grahp", BadInput, "did you mean 'graph'"),
        ("explorer", "focus_card", "patrol.marshal", BadInput, "focus_card"),
        ("explorer", "threshold", "2", BadInput, "times a game"),
        ("explorer", "pack", "veteran", BadInput, "not a pack"),
        ("explorer", "graph", None, traitlets.TraitError, "read-only"),
        ("sandbox", "position", {"players": 3}, BadInput, "'sites' is missing"),
        ("sandbox", "position", 3, BadInput, "table"),
        ("table", "game", None, traitlets.TraitError, "read-only"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(name, trait, value, error, message):
    panel = SCREENS[name]()
    before, changes = html(panel), changes_of(panel, *panel.shares)
    with pytest.raises(error, match=message):
        setattr(panel, trait, value)
    with panel.changing():
        pass
    assert html(panel) == before and not changes


def test_an_observer_that_raises_is_no_fault_of_the_tutor(caplog, capsys):
    table = panels.table(played(START))
    table.observe(lambda change: {}["my own slip"], "game")
    moves = changes_of(table, "moves")
    table.surface._handle_custom_msg({"act": "move:pass", "stamp": table.surface.stamp}, [])
    assert moves and not text(table, ".warning") and "A screen failed" not in caplog.text
    assert "my own slip" in caplog.text + "".join(capsys.readouterr())
