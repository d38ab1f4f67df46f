"""One gang's figures: shipped, cached, or measured round by round while the explorer is in use."""

from collections.abc import Callable
from functools import partial

import networkx as nx

from raiders_core.text.languages import current
from raiders_core.wasteland.combos.measured import Combo, Survey, extended, keep, survey_of
from raiders_core.wasteland.pack import Pack
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.jobs import Job

ROUND_SECONDS = 600.0


class Measuring:
    def __init__(self, context: Context, gang: str, pack: Pack, start: Callable[..., Job]) -> None:
        """`start` is the screen's own."""
        self._folder, self._start = context.store.folder, start
        # In a class, one machine would measure for everybody. There a learner asks for each further round.
        self._goes_on = "simulations" in context.offers
        self.job: Job | None = None
        self._take(survey_of(gang, pack, self._folder))
        if self._goes_on or not self.survey.games:
            self.resume()

    def _take(self, survey: Survey) -> None:
        self.survey, self.games_played = survey, survey.games
        self._worded: dict[str, tuple[list[Combo], nx.MultiDiGraph[str]]] = {}

    def _figures(self) -> tuple[list[Combo], "nx.MultiDiGraph[str]"]:
        if current() not in self._worded:
            self._worded[current()] = self.survey.combos(), self.survey.graph()
        return self._worded[current()]

    @property
    def combos(self) -> list[Combo]:
        return self._figures()[0] if self.survey.games else []

    @property
    def graph(self) -> "nx.MultiDiGraph[str] | None":
        return self._figures()[1] if self.survey.games else None

    def resume(self) -> None:
        if not self.survey.is_done:
            self.games_played = self.survey.games
            work = partial(extended, self.survey)
            self.job = self._start(work, self._end_round, progress=self._count, seconds=ROUND_SECONDS)

    def _count(self, done: int, total: int) -> None:
        self.games_played = done

    def _end_round(self, survey: Survey) -> None:
        keep(survey, self._folder)
        self._take(survey)
        if self._goes_on:
            self.resume()
