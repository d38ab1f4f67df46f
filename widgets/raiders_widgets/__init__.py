"""Notebook panels for Raiders Tutor. They draw and take clicks, and decide no rule."""

from importlib import import_module
from typing import Any

from raiders_widgets.language_choice import follow_notebook

_HOMES = {
    "attack_check": "course.aids",
    "card_workshop": "workshop_panel",
    "chain_puzzles": "course.own_exercises",
    "course_map": "course.navigation",
    "draw_advice": "wasteland.advice",
    "draw_gang": "course.pictures",
    "draw_graph": "wasteland.graph_picture",
    "draw_results": "simulation_panel",
    "draw_synergies": "scrap.explorers.graph_picture",
    "drills": "course.drill_panels",
    "exam": "course.drill_panels",
    "exercises": "course.exercise_panel",
    "explorer": "explorer_panel",
    "guided_game": "course.guided_panel",
    "lay_out": "course.layout_panel",
    "lesson_links": "course.navigation",
    "own_exercises": "course.own_exercises",
    "player_aid": "course.pictures",
    "rule_search": "course.aids",
    "sandbox": "sandbox_panel",
    "score_pad": "course.aids",
    "scrap_cards": "scrap.explorers.own_cards",
    "scrap_explorer": "scrap.explorers.synergies",
    "scrap_odds": "scrap.explorers.odds_panel",
    "setup_checklist": "course.aids",
    "simulator": "simulation_panel",
    "table": "table_panel",
    "watch": "watch_panel",
}

__all__ = list(_HOMES)

follow_notebook()


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the `raiders` command doesn't wait for ipywidgets.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
