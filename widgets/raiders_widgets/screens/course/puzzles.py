"""Mined puzzles, one after another, at the learner's rating."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from raiders_core.files.documents import write_atomically
from raiders_core.games import FIRST, rules_named
from raiders_core.puzzles import ratings
from raiders_core.puzzles.mined import Mined, shipped, to_bytes
from raiders_core.puzzles.mining import mine
from raiders_core.puzzles.own import own_file, own_puzzles
from raiders_core.puzzles.problems import Vein, setter_of
from raiders_core.puzzles.solving import exercise_of
from raiders_core.text.catalogue import listed, reason
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.attempts import PlayedAttempt
from raiders_widgets.screens.course.learner_screen import LearnerScreen
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Button, Prompt

T = TypeVar("T")

_IN_USE = "in-use"
"""Names the puzzles of the cards in use, as it does their file."""
_MINING_SECONDS = 900.0


class Tile(NamedTuple):
    theme: str
    title: str
    solved: int
    total: int


class Puzzles(LearnerScreen):
    def __init__(self, context: Context, game: str) -> None:
        super().__init__(context)
        self._game, self._setter = game, setter_of(game)
        self._theme = self._source = ""
        self._is_choosing = self._has_given_up = False
        self._mined: tuple[int, int] | None = None
        """While the miner runs: its deals so far, and in all."""
        self._read_sources()
        self._deal("")

    def _read_sources(self) -> None:
        """By what chooses them: nothing for all of ours, a pack of ours, or `own:` and a user's."""
        ours = shipped(self._game)
        own, faults = own_puzzles(self.context.store.folder, self._game)
        sources = {"": list(ours)}
        for each in ours if len(self._setter.shipped) > 1 else ():
            sources.setdefault(each.pack, []).append(each)
        for each in own:
            sources.setdefault(f"own:{each.pack}", []).append(each)
        self._sources, self._notices = sources, [Notice(fault, "warning") for fault in faults]
        self._has_own_cards = bool(self.context.store.own_pack(self._game).cards)

    def _pool(self, theme: str) -> Sequence[Mined]:
        source = self._sources.get(self._source, self._sources[""])
        return [each for each in source if not theme or theme in each.themes]

    def _open(self, puzzle: Mined) -> None:
        """After a look at the tries, to which another tab may have added."""
        self.attempt = PlayedAttempt(exercise_of(puzzle), self._learner)
        self.puzzle = puzzle
        # One that the teacher sent may have been met before, with no rated try.
        self._is_rated = puzzle.id not in self._tried and self.attempt.attempt == "first"

    def _look_at_tries(self) -> None:
        self._tries = self._progress.puzzle_tries(self._game)
        self._tried = {each.puzzle: each.solved for each in self._tries}
        self._standing = ratings.standing(self._tries)

    def _deal(self, after: str) -> None:
        self._theme = self._theme if self._pool(self._theme) else ""
        self._look_at_tries()
        self._open(ratings.next_puzzle(self._pool(self._theme), self._tries, after))

    def _settle(self) -> None:
        """A first try is over once it has solved the puzzle, failed, or had any help."""
        is_unaided = self.attempt.attempt == "first"
        if self._is_rated and (self.attempt.stars or not is_unaided):
            self._progress.try_puzzle(self._game, self.puzzle.id, self.puzzle.rating, is_unaided)
            self._is_rated = False
            self._look_at_tries()

    def _leave(self) -> None:
        was_rated = self._is_rated
        self.attempt.leave()
        self._settle()
        self._has_given_up = was_rated and not self._is_rated
        self._is_choosing = False

    @property
    def _daily(self) -> Mined:
        return ratings.daily(self._sources[""], self._progress.today())

    def entries(self) -> Entries:
        chosen = {"theme": self._theme, "source": self._source, "is_choosing": self._is_choosing}
        return {**chosen, "puzzle": self.puzzle.id, "attempt": self.attempt.entries()}

    def restore(self, entries: Entries) -> None:
        self._read_sources()
        known = {each.id: each for source in self._sources.values() for each in source}
        self._look_at_tries()
        # Mining again may have replaced the file that the open puzzle came from.
        self._open(({self.puzzle.id: self.puzzle} | known)[entries["puzzle"]])
        self.attempt.play_through(entries["attempt"])
        self._theme = entries["theme"] if entries["theme"] in self._setter.themes else ""
        self._source = entries["source"] if entries["source"] in self._sources else ""
        self._is_choosing = bool(entries["is_choosing"])

    def _act(self, action: str) -> None:
        verb, _, argument = action.partition(":")
        if verb == "choose":
            self._is_choosing = not self._is_choosing
            self._read_sources()
        elif verb == "source" and argument in self._sources:
            self._source = argument
        elif verb == "theme" and argument in ("", *self._setter.themes):
            self._leave()
            self._theme = argument
            self._deal(self.puzzle.id)
        elif verb == "another":
            self._leave()
            self._deal(self.puzzle.id)
        elif verb == "daily" and self.puzzle != self._daily:
            self._leave()
            self._look_at_tries()
            self._open(self._daily)
        elif verb == "daily":
            self._is_choosing = False
        elif verb == "mine" and self._may_mine:
            self._start_mining()
        else:
            self.attempt.click(action)
            self._settle()

    def _answer(self, call: Callable[[], T], done: Callable[[T], None]) -> None:
        """A hint ends the rated try as it arrives."""

        def settling(result: T) -> None:
            done(result)
            self._settle()

        super()._answer(call, settling)

    @property
    def _may_mine(self) -> bool:
        return self._has_own_cards and "simulations" in self.context.offers and self._mined is None

    def _start_mining(self) -> None:
        def show(done: int, total: int) -> None:
            self._mined = done, total

        def stop() -> None:
            self._mined = None

        vein = Vein(_IN_USE, self.context.store.own_pack(self._game).pack, self._setter.usual_deals)
        show(0, vein.deals)
        work = partial(mine, self._game, [vein])
        self._start(work, self._take_mined, failed=stop, progress=show, seconds=_MINING_SECONDS)

    def _take_mined(self, puzzles: list[Mined]) -> None:
        self._mined = None
        try:
            if puzzles:
                write_atomically(own_file(self.context.store.folder, self._game, _IN_USE), to_bytes(puzzles))
        except OSError as error:
            self._notices = [Notice(say("files.failed", reason=reason(error)), "warning")]
            return
        self._read_sources()
        self._source = f"own:{_IN_USE}" if puzzles else self._source
        self._notices.append(Notice(say("puzzles.found" if puzzles else "puzzles.none", count=len(puzzles))))

    def _theme_title(self, theme: str) -> str:
        return self._setter.title(theme) if theme else say("puzzles.any-theme")

    def _source_title(self, source: str) -> str:
        if source in ("", *self._setter.shipped):
            return say(f"packs.{source}" if source else "puzzles.all-ours")
        return say("packs.own") if source == f"own:{_IN_USE}" else source.removeprefix("own:")

    def _chooser_html(self) -> str:
        pools = {theme: self._pool(theme) for theme in ("", *self._setter.themes)}
        tiles = [
            Tile(
                theme, self._theme_title(theme), sum(self._tried.get(each.id, 0) for each in pool), len(pool)
            )
            for theme, pool in pools.items()
            if pool
        ]
        return render(
            "puzzle_themes",
            tiles=tiles,
            theme=self._theme,
            sources={source: self._source_title(source) for source in self._sources},
            source=self._source,
            may_mine=self._may_mine,
            mined=self._mined,
            notices=self._notices,
        )

    def _solved(self) -> Prompt:
        names = [say(f"player.{name}") for name in self.puzzle.solvers if f"player.{name}" in say.messages]
        bots = say("puzzles.solvers", count=len(names), names=listed(names)) if names else ""
        detail = f"{self.attempt.result} {self.attempt.exercise.moral} {bots or say('puzzles.no-solvers')}"
        return Prompt(say("puzzles.solved"), detail, [Button("another", say("puzzles.next"), main=True)])

    def _lesson_html(self) -> str:
        puzzle, daily = self.puzzle, self._daily
        is_latest = bool(self._tries) and self._tries[-1].puzzle == puzzle.id
        header = render(
            "puzzle",
            attempt=self.attempt,
            puzzle=puzzle,
            standing=self._standing,
            change=self._standing.change if is_latest or self._has_given_up else None,
            is_rated=self._is_rated,
            is_daily=puzzle == daily,
            daily_result=self._tried.get(daily.id),
            theme=self._theme_title(self._theme),
            themes=[*map(self._theme_title, puzzle.themes)] if self.attempt.stars else [],
            is_choosing=self._is_choosing,
        )
        body = self._chooser_html() if self._is_choosing else self.attempt.html(self._solved())
        return in_view(f"puzzle {puzzle.id}", header + body)

    def _moment(self) -> object:
        return self.attempt.moment, self._is_choosing

    def _spoken(self) -> str:
        if self._is_choosing:
            return " ".join(notice.text for notice in self._notices)
        return self.attempt.spoken or self.attempt.exercise.goal


def puzzles(context: Context, game: str = FIRST) -> Puzzles:
    """Puzzles mined from play, chosen by your rating."""
    game = rules_named(game).name
    return Puzzles(context, game).keep(f"puzzles-{game}")
