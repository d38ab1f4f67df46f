"""A person's latest results against bots, and the level that they suggest."""

from contextlib import suppress
from typing import NamedTuple

from raiders_core.bots.levels import RANKS, Result, next_step
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.kept import digest
from raiders_widgets.screens.store import Store
from raiders_widgets.screens.table.match import HUMAN, Match

_ORDER = ("random", *RANKS)
_MOST_KEPT = 100


class Suggestion(NamedTuple):
    level: str
    notice: Notice
    label: str


class Standing:
    def __init__(self, store: Store, game: str) -> None:
        self._game = game
        self._kept = store.kept(f"ladder-{game}")
        self._results: dict[str, Result] = {}
        """By deal and save, oldest first, so that a game that is taken back or reopened counts once."""

    @staticmethod
    def read(rows: object) -> dict[str, Result]:
        """The reverse of `rows`. Raises BadInput."""
        return {
            each.text("deal"): Result(
                each.word("level", _ORDER, "bot"),
                1 / shared if (shared := each.number("winners")) else 0,
                each.number("sides", least=2),
            )
            for each in Fields({"results": rows}).tables("results")
        }

    def _catch_up(self) -> None:
        if (news := self._kept.news()) is not None:
            with suppress(BadInput):
                self._results = self.read(Fields(news).raw("results", []))

    def _rows(self) -> list[dict[str, object]]:
        rows: list[dict[str, object]] = [
            {"deal": deal, "level": level, "winners": round(1 / won) if won else 0, "sides": sides}
            for deal, (level, won, sides) in self._results.items()
        ]
        return rows[-_MOST_KEPT:]

    def rows(self) -> list[dict[str, object]]:
        self._catch_up()
        return self._rows()

    def _store(self) -> None:
        # A table that can't write says so already, of its save.
        with suppress(OSError):
            self._kept.write({"results": self._rows()})

    def merge(self, theirs: dict[str, Result]) -> None:
        """Results have no times. Another device's are taken for the later only if they go on from ours."""
        self._catch_up()
        ours = self._results
        if news := {deal: result for deal, result in theirs.items() if deal not in ours}:
            self._results = ours | news if next(reversed(ours), "") in theirs else news | ours
            self._store()

    def record(self, match: Match) -> None:
        """A game counts as it ends, if one side of people played it against bots, and not as a replay."""
        game = match.game
        if not (game.is_over and match.version) or match.is_shared or match.notes.is_replay:
            return
        side, winners = game.sides[match.people[0]], game.winners()
        rivals = [name.lower() for name, at in zip(match.players, game.sides, strict=True) if at != side]
        self._catch_up()
        deal = digest([game.first_position(), match.file])
        if deal in self._results or HUMAN in rivals:
            return
        won = (side in winners) / len(winners)
        self._results[deal] = Result(max(rivals, key=_ORDER.index), won, len(set(game.sides)))
        self._store()

    @property
    def suggestion(self) -> Suggestion | None:
        self._catch_up()
        if (step := next_step([*self._results.values()], self._game)) is None:
            return None
        level, against = say(f"player.{step.level}"), say(f"player.{step.against}")
        facts = {"level": level, "against": against, "wins": step.wins, "games": step.games}
        text = say("ladder.up" if step.up else "ladder.down", **facts, losses=step.games - step.wins)
        return Suggestion(step.level, Notice(text, "tip"), say("ladder.take", level=level))
