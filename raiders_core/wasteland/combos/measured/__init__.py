"""Which combos happen, what they win and what stops them. docs/cards/atlas.md describes the method."""

from __future__ import annotations

from dataclasses import replace

import networkx as nx

from raiders_core.bots.batches import Progress
from raiders_core.engine.fields import Fields
from raiders_core.files.documents import home
from raiders_core.wasteland.combos.measured.results import Combo, Counter, Link
from raiders_core.wasteland.combos.measured.storage import cached, keep, survey_of
from raiders_core.wasteland.combos.measured.survey import FIRST_GAMES, Survey, extended
from raiders_core.wasteland.pack import Pack

__all__ = ["Combo", "Counter", "Link", "Survey", "atlas", "extended", "keep", "measured_graph", "survey_of"]

MOST_GAMES = 5_000


def _measured(gang: str, pack: Pack | None, games: int | None, progress: Progress | None) -> Survey:
    games = Fields({"games": games}).number("games", FIRST_GAMES, least=1, most=MOST_GAMES)
    survey = survey_of(gang, pack, home())
    if survey.games < games and not survey.tallies.records:
        # Shipped figures leave out the games themselves, and so can't be added to.
        survey = cached(survey.gang, survey.pack, home()) or Survey(survey.gang, survey.pack)
    if survey.games < games:
        survey = extended(replace(survey, target=games), games, progress=progress)
        keep(survey, home())
    return survey


def atlas(
    gang: str, pack: Pack | None = None, *, games: int | None = None, progress: Progress | None = None
) -> list[Combo]:
    """A gang's combos, best first, from at least that many `games`. A user's pack is played now."""
    return _measured(gang, pack, games, progress).combos()


def measured_graph(
    gang: str, pack: Pack | None = None, *, games: int | None = None, progress: Progress | None = None
) -> nx.MultiDiGraph[str]:
    """A gang's part of `graph`, with each edge's `frequency` and `payoff`, from the same games as `atlas`."""
    return _measured(gang, pack, games, progress).graph()
