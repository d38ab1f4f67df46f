"""Goals that one fight decides. The dice to come are told, and no rival keeps a hidden card."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator

from raiders_core.engine.chance import Chance
from raiders_core.engine.events import SILENT, Event, Journal
from raiders_core.puzzles.problems import Aim, Problem
from raiders_core.puzzles.proof import Verdict, Way
from raiders_core.scrap import RULES
from raiders_core.scrap.cards import Card
from raiders_core.scrap.messages import say, side_name
from raiders_core.scrap.rules import decisions, play
from raiders_core.scrap.rules.moves import Move, parse_move
from raiders_core.scrap.rules.state import SEATS, State
from raiders_core.text.catalogue import listed
from raiders_core.tutor.puzzle import Line

THEMES = ("right-gear", "right-target", "sure-kill", "force-a-tie", "hired-help")
_MARKED = ("equip", "stow", "play", "raid", "challenge")
_AFTER_A_FIGHT = {"end", "share", "excess", "recycle"}


def _events(state: State, line: Line) -> list[Event]:
    state, log = state.copy(), Journal([])
    for move in line:
        play.apply(state, parse_move(move), log)
    return log.events


def _mark(move: Move) -> str:
    """One explosive is as good as another."""
    return f"raid {SEATS[move.seat]}" if move.verb == "raid" else str(move)


class _Tree:
    def __init__(self, problem: "Fight", root: State) -> None:
        self._problem, self.root = problem, root

    def key(self, node: State) -> Hashable:
        players = [(each.weapon, each.armour, each.hand) for each in node.players]
        turn = node.raided, node.challenged, node.fight, frozenset(node.changed), node.dice
        return *players, *turn, tuple(node.stack), tuple(sorted(node.played))

    def verdict(self, node: State) -> Verdict:
        is_solved = self._problem.is_solved(node)
        return "open" if is_solved is None else "solved" if is_solved else "missed"

    def is_own(self, node: State) -> bool:
        return RULES.to_move(node) == 0

    def ways(self, node: State) -> Iterator[Way[State]]:
        is_own = self.is_own(node)
        for move in decisions.legal_moves(node, idle_discards=False):
            if move.verb in ("explore", "loot"):
                continue
            after = node.copy()
            play.apply(after, move, SILENT)
            # Chance may also have been drawn on to shuffle for a reward.
            is_untold = after.chance.draws != node.chance.draws and any(
                event.kind == "dice" for event in _events(node, (move,))
            )
            marks = (_mark(move),) if is_own and move.verb in _MARKED else ()
            yield Way((move,), marks, () if is_untold else (after,))


class Fight(Problem[State]):
    rules = RULES
    most_positions = 1_200

    def tree(self, state: State, most_positions: int) -> _Tree:
        return _Tree(self, state)

    def _gain(self, state: State, seat: int = 0) -> int:
        return state.side_of(seat).scrap - self.start.side_of(seat).scrap

    @abstractmethod
    def _is_won(self, state: State) -> bool: ...

    def is_solved(self, state: State) -> bool | None:
        is_over = (
            state.turns > self.start.turns
            or (state.encounter and not self.start.encounter)
            or {each.step for each in state.stack} <= _AFTER_A_FIGHT
        )
        return self._is_won(state) if is_over else None

    def _words(self, sentence: str) -> str:
        start = self.start
        card = start.cards[start.encounter].title if start.encounter else ""
        return say(f"puzzle.{sentence}.{self.aim.kind}", who=side_name(SEATS[start.turn]), card=card)

    def goal(self) -> str:
        return self._words("goal")

    def result(self, state: State) -> str:
        return self._words("won" if self._is_won(state) else "lost")

    def foresight(self, state: State) -> list[str]:
        sentence = "foresight.die" if len(state.dice) == 1 else "foresight.dice"
        order = "" if self.start.fight else " " + say("puzzle.order")
        return [say(sentence, dice=listed(map(str, state.dice))) + order] if state.dice else []

    def redealt(self, chance: Chance) -> State:
        state = super().redealt(chance)
        state.dice = self.start.dice
        return state

    def _used(self, events: list[Event], kind: str) -> list[Card]:
        return [self.start.cards[each.facts["card"]] for each in events if each[:2] == (kind, 0)]

    def likeness(self, line: Line) -> object:
        events = _events(self.start, line)
        worn, played = self._used(events, "equip"), self._used(events, "play")
        return sorted(card.id for card in worn), sorted(
            card.id if card.kind == "enemy" else card.kind for card in played
        )

    def _looks_no_better(self, card: Card) -> bool:
        """Whether the learner has other gear for the same slot, whose printed number is no lower."""
        me = self.start.players[0]
        others = [self.start.cards[each] for each in (*me.hand, *me.active) if each != card.id]
        printed = [each.damage + each.defence for each in others if each.kind == card.kind]
        return max(printed, default=0) >= card.damage + card.defence

    def _spares_the_richest(self, events: list[Event]) -> bool:
        sides = self.start.sides
        most = max([side.scrap for side in sides[1:] if not side.shielded], default=0)
        return any(sides[each.facts["defender"]].scrap < most for each in events if each.kind == "raid")

    def themes(self, line: Line) -> list[str]:
        """Putting on the best-looking gear and taking enough medicine is the obvious way, and has none."""
        events = _events(self.start, line)
        worn, played = self._used(events, "equip"), self._used(events, "play")
        found = {
            "force-a-tie": bool(played) and any(each.kind == "tie" for each in events),
            "sure-kill": bool(worn) and any(each[:2] == ("sure-kill", 0) for each in events),
            "right-gear": any(map(self._looks_no_better, worn)),
            "hired-help": any(card.kind == "enemy" for card in played),
            "right-target": bool(worn or played) and self._spares_the_richest(events),
        }
        return [theme for theme, is_there in found.items() if is_there]


class _Raid(Fight):
    def _is_won(self, state: State) -> bool:
        return self._gain(state) > 0 > min(self._gain(state, seat) for seat in range(len(state.players)))


class _Challenge(Fight):
    def _is_won(self, state: State) -> bool:
        return len(state.contests) == len(self.start.contests) and state.contest_of(0) is not None


class _Defence(Fight):
    def _is_won(self, state: State) -> bool:
        return self._gain(state) >= 0


class _Enemy(Fight):
    def _is_won(self, state: State) -> bool:
        return self._gain(state) > 0


class _Foil(Fight):
    def _is_won(self, state: State) -> bool:
        """A rival who bribes the enemy loses scrap too, but has one more card."""
        seat = self.start.turn
        return self._gain(state, seat) < 0 and self.start.encounter not in state.players[seat].hand


PROBLEMS: dict[str, Callable[[State, Aim], Fight]] = {
    "raid": _Raid,
    "challenge": _Challenge,
    "defence": _Defence,
    "enemy": _Enemy,
    "foil": _Foil,
}
