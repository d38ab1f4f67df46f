"""Drawing Raiders of the Great Wastelands, and turning clicks into its moves."""

from raiders_widgets.screens.games import GameScreens

GAME = GameScreens(
    __name__,
    sheets=(
        "cards.css",
        "course.css",
        "explorer.css",
        "graph.css",
        "hues.css",
        "screens.css",
        "table.css",
        "touch.css",
    ),
    say="raiders_widgets.wasteland.messages:say",
    tabletop="raiders_widgets.wasteland.tabletop:TABLETOP",
    summary="raiders_widgets.wasteland.tabletop:summary",
    aids="raiders_widgets.wasteland.course.aids:AIDS",
    workbench="raiders_widgets.wasteland.sandbox:WORKBENCH",
    art="raiders_widgets.wasteland.art.kit:classes",
    cover="raiders_widgets.wasteland.picture:cover",
    chain_puzzle="raiders_core.wasteland.course.chain_puzzles:chain_puzzle",
    chain_lengths=(2, 3, 4, 5),
)
