"""How the shared screens draw this game."""

from raiders_core.scrap import ScrapGame
from raiders_core.scrap.messages import side_name
from raiders_core.scrap.rules.story import player_name, with_names
from raiders_core.scrap.rules.view import View
from raiders_widgets.scrap.messages import say
from raiders_widgets.scrap.picture import table_html
from raiders_widgets.scrap.table.board import Board, card_text
from raiders_widgets.scrap.table.lobby import ScrapLobby
from raiders_widgets.scrap.table.motion import script_of
from raiders_widgets.scrap.table.reactions import default_move
from raiders_widgets.scrap.table.scene import Scene
from raiders_widgets.screens.coaching.side_help import CoachHelp
from raiders_widgets.screens.table.tabletops import Still, Tabletop


def _still(still: Still) -> str:
    start, prompt = still.marked_from, still.prompt
    with with_names(still.names):
        scene = Scene(still.view, still.log, start, roles=still.roles, totals=still.totals, decided_at=start)
        if still.view.moves:
            prompt = prompt._replace(detail=f"{player_name(still.view.seat)}: {prompt.detail}")
        script = script_of(scene, still.log) if still.totals else ""
        return table_html(scene, prompt, still.notices) + script


def _about_card(view: View, action: str) -> str:
    return card_text(view, action.removeprefix("look:"))


def summary(game: ScrapGame) -> str:
    """Until the end it gives scrap, since a score would tell what a hand is worth."""
    view = game.view(None)
    sums = view.scores or [side.scrap for side in view.sides]
    scores = " · ".join(
        f"{side_name(side.name)}: {sum_}" for side, sum_ in zip(view.sides, sums, strict=True)
    )
    ending = say(f"ending.{view.ending.name}.name")
    return say(
        "lobby.finished" if view.over else "lobby.under-way",
        scores=scores,
        ending=ending,
        turn=view.turns + 1,
    )


TABLETOP = Tabletop(
    board=Board,
    still=_still,
    about_card=_about_card,
    lobby=ScrapLobby,
    side_help=CoachHelp,
    default_move=default_move,
)
