"""The screens of Raiders Tutor. They draw and take clicks, and decide no rule."""

from importlib import import_module
from typing import Any

from raiders_widgets.hosts.language_choice import follow_notebook

_HOMES = {
    "attack_check": "wasteland.course.aids",
    "card_workshop": "wasteland.own_cards",
    "chain_puzzles": "wasteland.course.chain_puzzles",
    "combo_sheet": "wasteland.explorer.sheet",
    "course_map": "screens.course.navigation",
    "draw_advice": "wasteland.explorer.advice",
    "draw_chart": "wasteland.charts",
    "draw_combo": "wasteland.explorer.combo_picture",
    "draw_gang": "wasteland.course.pictures",
    "draw_graph": "wasteland.explorer.graph_picture",
    "draw_results": "screens.results",
    "draw_synergies": "scrap.explorers.graph_picture",
    "drills": "screens.course.drills",
    "exam": "screens.course.drills",
    "exercises": "screens.course.exercises",
    "explorer": "wasteland.explorer.opening",
    "guided_game": "screens.course.guided_game",
    "homework": "screens.take_home.homework",
    "lay_out": "wasteland.course.laying_out",
    "lesson_links": "screens.course.navigation",
    "own_exercises": "screens.course.own_exercises",
    "player_aid": "wasteland.course.pictures",
    "puzzles": "screens.course.puzzles",
    "rule_search": "screens.aids",
    "sandbox": "screens.sandbox.screen",
    "score_pad": "screens.aids",
    "scrap_cards": "scrap.explorers.own_cards",
    "scrap_explorer": "scrap.explorers.synergies",
    "scrap_odds": "scrap.explorers.odds",
    "setup_checklist": "screens.aids",
    "simulator": "wasteland.simulator",
    "table": "screens.table.table",
    "teaching_page": "screens.course.handouts",
    "watch": "screens.table.watch",
}

__all__ = list(_HOMES)

follow_notebook()


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    # Loaded on first use, so that the `raiders` command doesn't wait for the screens.
    from raiders_widgets.hosts.showing import public_call

    call = globals()[name] = public_call(getattr(import_module(f"{__name__}.{_HOMES[name]}"), name))
    return call
