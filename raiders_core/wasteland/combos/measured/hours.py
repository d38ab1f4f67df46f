"""Hours of self-play, with what each ability did in them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from raiders_core import bots
from raiders_core.bots.batches import chance_for
from raiders_core.engine.events import SILENT, Journal
from raiders_core.engine.fields import Fields
from raiders_core.wasteland.abilities.vocabulary import GANGS
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.rules import decisions, play, setup
from raiders_core.wasteland.rules.moves import Move, parse_move
from raiders_core.wasteland.rules.squads import send_notation
from raiders_core.wasteland.rules.state import State
from raiders_core.wasteland.rules.view import view
from raiders_core.wasteland.strategy.heuristic import choose_in

BOT = "keen"

Policy = Callable[[State, Sequence[Move]], Move]
"""Chooses for whoever decides, given the legal moves. It may answer `target` moves with a whole `send`."""


class Act(NamedTuple):
    """An ability that did something."""

    link: int
    """Its place in the hour's chain."""
    card: str
    cause: int | None
    steps: tuple[int, ...]
    """The effects that it carried out."""


class Hour(NamedTuple):
    start: State
    moves: tuple[Move, ...]
    """With each squad as one `send`."""
    acts: tuple[Act, ...]
    end: State
    deployed: int


class _Recorder(Journal):
    """The log tells what changed, but not by which effect of an ability."""

    __slots__ = ("acts", "deployed", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.acts: list[Act] = []
        self.deployed = 0

    def foresee(self) -> None:
        chain, task, acts = self.state.chain, self.state.task, self.acts
        assert task
        if not acts or acts[-1].link != len(chain) - 1:
            acts.append(Act(len(chain) - 1, task.card, chain[-1].cause, (task.step,)))
        elif task.step not in acts[-1].steps:
            acts[-1] = acts[-1]._replace(steps=(*acts[-1].steps, task.step))

    def note(self, kind: str, seat: int | None, /, *, reveals: bool = False, **facts: Any) -> None:
        if self.state.task and kind in ("attack", "occupy"):
            self.foresee()
        self.deployed += kind == "deploy" or (kind == "put" and facts["end"] == "base")

    def begin(self, kind: str, seat: int | None, /, **facts: Any) -> None:
        pass

    def resume(self, kind: str, /, **facts: Any) -> None:
        pass


def send(site: int, cards: Iterable[str]) -> Move:
    return parse_move(send_notation(site, cards))


def play_hour(start: State, policy: Policy) -> Hour:
    state, moves = start.copy(), list[Move]()
    log = _Recorder(state)
    while (state.day, state.hours) == (start.day, start.hours):
        move = policy(state, decisions.legal_moves(state))
        if move.verb == "go":
            assert state.squad
            moves.append(send(*state.squad))
        elif move.verb not in ("target", "add"):
            moves.append(move)
        play.apply(state, move, log)
    return Hour(start, tuple(moves), tuple(log.acts), state, log.deployed)


def play_game(state: State, policy: Policy) -> Iterator[Hour]:
    while state.phase != "over":
        hour = play_hour(state, policy)
        state = hour.end
        yield hour


def following(moves: Iterable[str]) -> Policy:
    script = iter(moves)
    return lambda state, legal: parse_move(next(script))


def steadily(state: State, legal: Sequence[Move]) -> Move:
    seat = decisions.to_move(state)
    assert seat is not None
    return choose_in(state, seat, legal)


def deal(gang: str, pack: Pack, number: int, seed: int = 0) -> State:
    """Game `number` of a gang's series, which meets each rival in turn from either seat."""
    rivals = [each for each in GANGS if each != gang and pack.fighters(each)]
    rival = rivals[number % len(rivals)] if rivals else next(each for each in GANGS if each != gang)
    is_second = (number if len(rivals) % 2 else number // max(1, len(rivals))) % 2
    chance = chance_for(seed * len(GANGS) + GANGS.index(gang), number)
    arguments = {"gangs": [rival, gang] if is_second else [gang, rival], "seed": chance.below(1 << 53)}
    return setup.new_state(Fields(arguments), False, pack, SILENT)


def seat_of(gang: str, state: State) -> int:
    return [player.gang for player in state.players].index(gang)


def self_play(start: State) -> list[Hour]:
    players = [bots.get(BOT, seed=start.chance.seed + seat) for seat in range(len(start.players))]

    def choose(state: State, moves: Sequence[Move]) -> Move:
        if len(moves) == 1:
            return moves[0]
        seat = decisions.to_move(state)
        assert seat is not None
        return parse_move(players[seat].choose(view(state, seat, tuple(moves))))

    return list(play_game(start, choose))
