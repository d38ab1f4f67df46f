"""The Tables tab: pairing the room, running a tournament, and the switches for every table."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from raiders_core.classes import Assignment, Learner
from raiders_core.classes.pairing import SIZES, Round, groups, swiss_round
from raiders_core.classes.plans import PAIRINGS, Step
from raiders_core.classes.room import Room
from raiders_core.classes.tables import CLOCKS, SharedTable
from raiders_core.classes.tournaments import ROUNDS, Scoreboard, Tournament, keep
from raiders_core.engine.chance import Chance, fresh_seed
from raiders_core.engine.errors import BadInput
from raiders_core.games import FIRST, GAMES
from raiders_core.tutor.course import lessons_of
from raiders_core.tutor.subjects import subjects
from raiders_widgets.messages import say
from raiders_widgets.teaching.overview import glances, standings
from raiders_widgets.teaching.steps import length_name

_SHOWN_FINISHED = 12
_EVENING_SECONDS = 6 * 3600


class Choices(NamedTuple):
    game: str = FIRST
    length: str = "first"
    size: str = "2"
    by: str = PAIRINGS[0]
    rounds: str = "3"


_OPTIONS = {
    "game": tuple(GAMES),
    "length": ("first", "full"),
    "size": tuple(map(str, SIZES)),
    "by": PAIRINGS,
    "rounds": tuple(map(str, ROUNDS)),
}


class Slowly(Protocol):
    def __call__(self, work: Callable[[], Any], done: Callable[[Any], None], /) -> None: ...


class Unconfirmed(Exception):
    """The click would end games. Its message asks the teacher if it should."""


class Seating:
    def __init__(self, room: Room, slowly: Slowly, seated: Callable[[Assignment | None, int], None]) -> None:
        """`seated` is told of the sending, if there was one, and of how many tables were opened."""
        self._room, self._records, self._tables = room, room.records, room.records.tables
        self._slowly = slowly
        self._seated = seated
        self._shows_all = False
        self._correcting = ""

    @property
    def choices(self) -> Choices:
        return Choices(*json.loads(self._records.setting("seating", "[]")))

    def _exceptions(self) -> dict[str, tuple[bool, float]]:
        """By learner: whether the teacher has counted them in or out this evening, and when."""
        kept = json.loads(self._records.setting("playing", "{}"))
        return {
            name: (is_in, at) for name, (is_in, at) in kept.items() if self._room.now - at < _EVENING_SECONDS
        }

    def _expected(self) -> set[str]:
        """Whoever has a bye has had no cause to keep their phone awake."""
        board = Scoreboard.latest(self._records, self._room.tables)
        bye = board.bye if board and not board.is_over else None
        return {str(each.id) for each in self._room.learners if self._room.is_nearby(each) or each.id == bye}

    def players(self) -> list[Learner]:
        is_in = dict.fromkeys(self._expected(), True) | {
            name: each[0] for name, each in self._exceptions().items()
        }
        return [each for each in self._room.learners if is_in.get(str(each.id))]

    def _toggle(self, learner: str) -> None:
        exceptions, is_in = self._exceptions(), all(str(each.id) != learner for each in self.players())
        exceptions[learner] = is_in, self._room.now
        if is_in == (learner in self._expected()):
            del exceptions[learner]
        self._records.set_setting("playing", json.dumps(exceptions))

    def _unseated(self) -> list[Learner]:
        busy = {seat.learner for table in self._running() for seat in table.seats}
        return [each for each in self.players() if each.id not in busy]

    def _running(self) -> list[SharedTable]:
        return [table for table in self._room.tables if table.state == "playing"]

    def _end(self, tables: list[SharedTable], is_sure: bool) -> None:
        """A friendly game in which nobody has moved is not worth a result."""
        if tables and not is_sure:
            raise Unconfirmed(say("teacher.tables.sure", count=len(tables)))
        for table in tables:
            is_begun = table.event or any(not each.is_unasked for each in self._tables.moves(table.id))
            (self._tables.end if is_begun else self._tables.close)(table.id)

    def _pair(self, players: list[Learner], choices: Choices) -> int:
        chance = Chance(fresh_seed())
        order = chance.sample([each.id for each in players], len(players))
        if choices.by == "progress":
            goals = {goal for lesson in lessons_of(choices.game) for goal in lesson.goals()}
            work = self._room.work
            order.sort(key=lambda each: -sum(work[each][goal].stars for goal in goals & work[each].keys()))
        tables = groups(order, int(choices.size))
        for group in tables:
            seats = chance.sample(group, len(group))
            self._tables.open(choices.game, seats, size=SIZES[0], is_first=choices.length == "first")
        self._records.sync()
        return len(tables)

    def _pair_everyone(self, choices: Choices, is_sure: bool, then: Callable[[], None]) -> None:
        if not (players := self.players()):
            raise BadInput(say("teacher.tables.nobody"))
        self._end(self._running(), is_sure)
        self._seated(self._records.send_tables(), self._pair(players, choices))
        then()

    def _next_round(self, board: Scoreboard, is_sure: bool, then: Callable[[], None]) -> None:
        players, tournament = [each.id for each in self.players()], board.tournament
        if len(players) < SIZES[0]:
            raise BadInput(say("teacher.tables.too-few"))
        self._end(self._running(), is_sure)
        board, before = Scoreboard(self._records, tournament), self._kept_tournament()

        def seat(paired: Round) -> None:
            # Another window may have begun this round meanwhile.
            if self._kept_tournament() == before:
                sent = self._records.send_tables()
                board.seat(paired)
                self._seated(sent, len(paired.pairs))
                then()

        left = tournament.rounds - tournament.round - 1
        self._slowly(partial(swiss_round, players, board.history(), fresh_seed(), left), seat)

    def _kept_tournament(self) -> Tournament | None:
        board = Scoreboard.latest(self._records)
        return board.tournament if board else None

    def _play_round(self, choices: Choices, is_sure: bool, then: Callable[[], None]) -> None:
        """Of the tournament that is under way, or else the first of a new one."""
        board = Scoreboard.latest(self._records)
        if not (board and board.has_rounds_left):
            number = board.tournament.number + 1 if board else 1
            fresh = Tournament(number, choices.game, choices.length == "first", int(choices.rounds))
            board = Scoreboard(self._records, fresh)
        self._next_round(board, is_sure, then)

    def _latecomers(self, board: Scoreboard | None) -> list[int]:
        """In a round, with whoever has its bye."""
        if not board or not board.unfinished:
            return [each.id for each in self._unseated()] if self._running() else []
        waiting = board.unseated([each.id for each in self.players()])
        # A round has only one bye to give.
        return [] if board.bye and len(waiting) == 1 else waiting

    def _seat_latecomers(self) -> None:
        board = Scoreboard.latest(self._records)
        waiting = self._latecomers(board)
        if waiting and board and board.unfinished:
            paired = swiss_round(waiting, board.history(for_latecomers=True), fresh_seed())
            board.seat(paired, for_latecomers=True)
            self._seated(None, len(paired.pairs))
        elif waiting:
            self._seated(None, self._pair(self._unseated(), self.choices))

    def take(self, step: Step, is_sure: bool, then: Callable[[], None]) -> None:
        """A plan's step. Its choices stand for latecomers too."""
        choices = self.choices._replace(game=step.game, length="full" if step.is_full else "first")
        if step.kind == "games":
            self._pair_everyone(choices := choices._replace(size=step.subject, by=step.by), is_sure, then)
        else:
            self._play_round(choices := choices._replace(rounds=step.subject), is_sure, then)
        self._records.set_setting("seating", json.dumps(choices))

    def click(self, verb: str, argument: str, is_sure: bool) -> None:
        """Raises Unconfirmed or BadInput."""
        name, _, value = argument.partition(":")
        match verb:
            case "seating" if value in _OPTIONS.get(name, ()):
                self._records.set_setting("seating", json.dumps(self.choices._replace(**{name: value})))
            case "plays":
                self._toggle(argument)
            case "coach":
                self._tables.coach_allowed = argument == "on"
            case "clock" if argument in map(str, CLOCKS):
                self._tables.clock = int(argument)
            case "all-tables":
                self._shows_all = True
            case "correct":
                self._correcting = "" if argument == self._correcting else argument
            case "award":
                self._tables.award(int(name), [int(seat) for seat in value.split(",")])
                self._correcting = ""
            case "pair":
                self._pair_everyone(self.choices, is_sure, lambda: None)
            case "round":
                self._play_round(self.choices, is_sure, lambda: None)
            case "latecomers":
                self._seat_latecomers()
            case "end-table":
                self._end([each for each in self._running() if argument in ("all", str(each.id))], is_sure)
            case "end-tournament" if board := Scoreboard.latest(self._records):
                if not is_sure:
                    raise Unconfirmed(say("teacher.swiss.sure"))
                self._end(board.unfinished, is_sure)
                keep(self._records, replace(board.tournament, rounds=board.tournament.round))

    def news(self) -> object:
        settings = map(self._records.setting, ("seating", "playing", "tournaments"))
        tables = [each[1:] for each in glances(self._room)]
        return *settings, tables, len(self.players()), self._tables.coach_allowed, self._tables.clock

    def values(self) -> dict[str, Any]:
        board, every = Scoreboard.latest(self._records, self._room.tables), glances(self._room)
        finished = [each for each in every if each.state == "over"]
        return {
            "choices": self.choices,
            "options": {
                "game": {each.game: each.title() for each in subjects()},
                "length": {each: length_name(each == "full") for each in _OPTIONS["length"]},
                "size": {each: say(f"teacher.tables.by-{each}") for each in _OPTIONS["size"]},
                "by": {each: say(f"teacher.tables.{each}") for each in PAIRINGS},
                "rounds": {each: each for each in _OPTIONS["rounds"]},
            },
            "players": {each.id for each in self.players()},
            "latecomers": len(self._latecomers(board)),
            "unfinished": sorted(
                (each for each in every if each.state != "over"), key=lambda each: each.state != "stalled"
            ),
            "finished": finished if self._shows_all else finished[:_SHOWN_FINISHED],
            "has_more": not self._shows_all and len(finished) > _SHOWN_FINISHED,
            "correcting": self._correcting,
            "board": board,
            "standings": board and standings(board),
            "coach": self._tables.coach_allowed,
            "clock": self._tables.clock,
            "clocks": CLOCKS,
        }
