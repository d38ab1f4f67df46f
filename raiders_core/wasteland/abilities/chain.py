"""Abilities waiting their turn, and the start of the one that is used."""

from collections import Counter

from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import SILENT, Journal
from raiders_core.wasteland.messages import refuse
from raiders_core.wasteland.rules.moves import USE, YES, Move
from raiders_core.wasteland.rules.state import Link, State, Task, Waiting

MAX_ABILITIES = 100
TRIGGER_RULES = {"entry": "deploy.entry", "capture": "capture.abilities", "trick": "trick.duration"}


def uses(state: State) -> dict[Move, Waiting]:
    """One move for each ability that waits; copies of a card get their own only if they stand differently."""
    moves = {USE[waiting.card]: waiting for waiting in state.waiting}
    if len(moves) == len(state.waiting):
        return moves
    moves.clear()
    copies: dict[str, list[tuple[int | None, ...]]] = {}
    for waiting in state.waiting:
        earlier = copies.setdefault(waiting.card, [])
        standing = (waiting.site, waiting.beaten, waiting.foe, waiting.borrowed, waiting.step)
        if standing not in earlier:
            moves[USE[f"{waiting.card} {len(earlier) + 1}" if earlier else waiting.card]] = waiting
        earlier.append(standing)
    return moves


def _copies(state: State, card: str) -> list[int]:
    return [at for at, waiting in enumerate(state.waiting) if waiting.card == card]


def use_objection(state: State, move: Move) -> IllegalMove | None:
    count = len(_copies(state, move.card))
    if 1 <= move.number <= count:
        return None
    if count:
        return refuse("ability.order", "few-waiting", card=state.name(move.card), count=count)
    trigger = state.cards[move.card].trigger if move.card in state.cards else None
    if trigger in ("entry", "capture"):
        return refuse(TRIGGER_RULES[trigger], f"not-waiting-{trigger}", card=state.name(move.card))
    return refuse("ability.one", "no-ability", card=state.name(move.card))


def use(state: State, move: Move, log: Journal) -> None:
    at = _copies(state, move.card)[move.number - 1] if len(state.waiting) > 1 else 0
    waiting = state.waiting[at]
    state.waiting = state.waiting[:at] + state.waiting[at + 1 :]
    begin(state, waiting, log)


def decline(state: State, log: Journal) -> None:
    if log is not SILENT:
        log.note("decline", state.turn, cards=tuple([waiting.card for waiting in state.waiting]))
    state.waiting = ()


def begin(state: State, waiting: Waiting, log: Journal) -> None:
    if log is not SILENT:
        if waiting.cause is not None:
            log.resume("ability", link=waiting.cause)
        later = {} if waiting.step is None else {"later": True}
        log.begin("ability", state.turn, card=waiting.card, link=len(state.chain), **later)
    state.chain += (Link(waiting.card, waiting.cause),)
    state.task = Task(waiting.card, waiting.site, waiting.beaten, -1)
    if waiting.foe is not None:
        state.task.remember(foe=waiting.foe)
    if waiting.step is not None:
        # It stands at its `when` as at a question that has been answered.
        state.task.step, state.task.answers = waiting.step, (YES,)
        state.task.remember(site=waiting.site)


def enforce_limit(state: State, log: Journal) -> None:
    if state.waiting and len(state.chain) >= MAX_ABILITIES:
        recent = Counter(link.card for link in state.chain[MAX_ABILITIES // 2 :])
        loop = tuple(card for card, times in recent.items() if times > 1)
        log.note("limit", state.turn, count=MAX_ABILITIES, cards=loop or tuple(recent))
        state.waiting = ()
