"""What every puzzle of one hour has: its notation, its themes, and the rival's answer to a miss."""

from collections.abc import Iterator, Sequence

from raiders_core.engine.events import SILENT, Event, Journal
from raiders_core.engine.judge import fired
from raiders_core.puzzles.problems import Problem
from raiders_core.tutor.puzzle import Line, TooBig
from raiders_core.tutor.subjects import AnyGame
from raiders_core.wasteland import RULES
from raiders_core.wasteland.course.measures import longest_chain
from raiders_core.wasteland.rules import decisions, play
from raiders_core.wasteland.rules.measures import site_bonus
from raiders_core.wasteland.rules.moves import Move, parse_move
from raiders_core.wasteland.rules.squads import send_notation
from raiders_core.wasteland.rules.state import State

THEMES = (
    "long-chain",
    "right-order",
    "decline-the-ability",
    "steal-the-last-cap",
    "deny-a-trophy",
    "hold-the-site",
    "right-hire",
    "right-trick",
)
_LONG_CHAIN = 3


class Hour(Problem[State]):
    rules = RULES

    def is_over(self, state: State) -> bool:
        return state.turn != self.start.turn or state.phase == "over"

    def written(self, state: State, line: Line) -> Line:
        """A squad is one move, unless it is half built already."""
        begun = line.index("go") + 1 if state.squad else 0
        moves, site, squad = list(map(str, line[:begun])), 0, list[str]()
        for move in map(parse_move, line[begun:]):
            if move.verb == "target":
                site, squad = move.site, []
            elif move.verb == "add":
                squad.append(move.card)
            else:
                moves.append(send_notation(site, squad) if move.verb == "go" else str(move))
        return tuple(moves)

    def answer(self, game: AnyGame) -> str | None:
        """The next rival's hour."""
        hours = sum(event.kind == "refresh" for event in game.log)
        return None if hours > 1 or game.is_over else self._answering_move(game)

    def _answering_move(self, game: AnyGame) -> str:
        return str(RULES.heuristic(game.view(game.to_move)))

    def _events(self, line: Line) -> list[Event]:
        state, log = self.start.copy(), Journal([])
        for move in line:
            log.begin("decision", state.turn)
            play.apply(state, parse_move(move), log)
        return log.events

    def _used(self, line: Line) -> list[str]:
        return [each["card"] for each in fired(self._events(line))]

    def likeness(self, line: Line) -> object:
        return self.start.active.gang, sorted(self._used(line))

    def _spoils(self, state: State, move: Move) -> bool:
        after = state.copy()
        play.apply(after, move, SILENT)
        if (is_solved := self.is_solved(after)) is not None:
            return not is_solved
        try:
            return self.finding(after).shared is None
        except TooBig:
            return False

    def _traps(self, line: Line) -> Iterator[str]:
        """The themes of abilities that are open along the way, and would lose."""
        state, moves = self.start.copy(), [parse_move(move) for move in line]
        for at, move in enumerate(moves):
            later = {each.card for each in moves[at:] if each.verb == "use"}
            for other in decisions.legal_moves(state) if decisions.to_move(state) == 0 else ():
                is_put_off = other.verb == "use" == move.verb and other.card in later - {move.card}
                is_declined = (other.verb, move.verb) in (("use", "pass"), ("yes", "no"))
                if (is_put_off or is_declined) and self._spoils(state, other):
                    yield "right-order" if is_put_off else "decline-the-ability"
            play.apply(state, move, SILENT)

    def _is_stolen(self, events: Sequence[Event]) -> bool:
        """A trophy that a rival held when the hour began."""
        theirs = [site.resource for site in self.start.sites if site.holder not in (None, 0)]
        others = [site.resource for site in self.start.sites if site.holder in (None, 0)]
        won = [event.facts["resource"] for event in events if event[:2] == ("trophy", 0)]
        return any(won.count(resource) > others.count(resource) for resource in theirs)

    def _is_denied(self, line: Line, events: Sequence[Event]) -> bool:
        """A rival was to win a site in their next hour, and neither has it nor is about to."""

        def due(state: State) -> int:
            held = [site for site in state.sites if site.holder not in (None, 0)]
            return sum(site.loot <= 1 + site_bonus(state, site, "income") for site in held)

        given = sum(event.kind == "trophy" and event.seat != 0 for event in events)
        return due(self.after(line)) + given < due(self.start)

    def themes(self, line: Line) -> list[str]:
        events, first = self._events(line), parse_move(line[0])
        traps = set(self._traps(line))
        found = {
            "hold-the-site": self.aim.kind == "hold",
            "decline-the-ability": "decline-the-ability" in traps,
            "right-order": "right-order" in traps,
            "long-chain": longest_chain(fired(events)) >= _LONG_CHAIN,
            "right-hire": first.verb == "hire" and first.card in self._used(line) and self._is_choice(first),
            "right-trick": first.verb == "trick",
            "steal-the-last-cap": self._is_stolen(events),
            "deny-a-trophy": self._is_denied(line, events),
        }
        return [theme for theme, is_there in found.items() if is_there]

    def _is_choice(self, hire: Move) -> bool:
        """The market has another card, and the hand no copy of this one."""
        return len(set(self.start.market)) > 1 and hire.card not in self.start.active.hand
