"""How the shared screens draw this game."""

from dataclasses import replace

from raiders_core.wasteland import WastelandGame
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.rules.view import View
from raiders_widgets.screens.table.tabletops import Still, Tabletop
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.board import Board
from raiders_widgets.wasteland.table.faces import face
from raiders_widgets.wasteland.table.gestures import is_mustering, pile
from raiders_widgets.wasteland.table.lobby import WastelandLobby
from raiders_widgets.wasteland.table.motion import script_of
from raiders_widgets.wasteland.table.scene import Scene
from raiders_widgets.wasteland.table.side_help import SideHelp


def _still(still: Still) -> str:
    view = replace(still.view, moves=()) if is_mustering(still.view) else still.view
    scene = Scene(
        view,
        still.log,
        still.marked_from,
        roles=still.roles,
        totals=still.totals,
        is_watched=still.is_watched,
    )
    script = script_of(view, still.log, still.marked_from) if still.totals else ""
    return render("table", scene=scene, prompt=still.prompt, notices=still.notices) + script


def _about_card(view: View, action: str) -> str:
    match action.split(":"):
        case ["card", zone, owner, at, *_]:
            return face(view.cards[pile(view, zone, int(owner))[int(at)]]).spoken
    return ""


def summary(game: WastelandGame) -> str:
    scores = " · ".join(f"{gang_name(gang)} {points}" for gang, points in game.scores().items())
    view = game.view(None)
    return say(
        "lobby.finished" if game.is_over else "lobby.under-way", scores=scores, day=view.day, days=view.days
    )


TABLETOP = Tabletop(
    board=Board, still=_still, about_card=_about_card, lobby=WastelandLobby, side_help=SideHelp
)
