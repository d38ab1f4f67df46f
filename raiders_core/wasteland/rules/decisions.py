"""Who decides, which moves are legal, and why the others are not."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from raiders_core.engine.errors import IllegalMove
from raiders_core.wasteland.abilities import chain, choices
from raiders_core.wasteland.messages import refuse, say
from raiders_core.wasteland.rules import capture, piles
from raiders_core.wasteland.rules.moves import CALL, DEPLOY, HIRE, PASS, PICK, TRICK, Move
from raiders_core.wasteland.rules.state import State

_PHASE_OF = {"hire": 1, "trick": 1, "deploy": 2, "call": 2, "send": 3, "target": 3, "capture": 3}


def stage(state: State) -> str:
    """The kind of decision that is open: a phase, or squad, attack, answer or waiting."""
    if state.squad:
        return "squad"
    if state.task:
        return "attack" if state.effect(state.task).verb == "attack" else "answer"
    return "waiting" if state.waiting else state.phase


def is_before_hiring(state: State) -> bool:
    """Abilities of the hour's start are resolved in phase 1, and leave its own move still to be made."""
    if state.opened or state.phase != "hire":
        return False
    lasting = state.players[state.turn].lasting
    return bool(lasting) and "hour" in [each.effect.event for each in lasting]


def to_move(state: State) -> int | None:
    if task := state.task:
        effect = state.effect(task)
        if choices.pending(effect, task.answers) == "pick":
            return choices.picker(state, task, effect)
    if state.phase == "setup":
        return state.handicap[0]
    return None if state.phase == "over" else state.turn


def announced(state: State, move: Move) -> str:
    is_secret = move.verb == "pick" and state.task and piles.is_secret(state.task, state.effect(state.task))
    return move.verb if is_secret else str(move)


def call_objection(state: State) -> IllegalMove | None:
    player = state.active
    if player.hand or player.deck or state.mercenaries:
        facts = {"hand": len(player.hand), "deck": len(player.deck), "mercenaries": len(state.mercenaries)}
        return refuse("deploy.call", "call", **facts)
    return refuse("deploy.call-empty", "call-market", count=len(state.market)) if state.market else None


def _setup_moves(state: State) -> list[Move]:
    return [PICK[card] for card in dict.fromkeys(state.players[state.handicap[0]].base)]


def _setup_refusal(state: State, move: Move) -> IllegalMove | None:
    return None if move in _setup_moves(state) else refuse("setup.handicap-deck", "handicap")


def _hire_moves(state: State) -> list[Move]:
    hires = map(HIRE.__getitem__, dict.fromkeys(state.market))
    return [*hires, *map(TRICK.__getitem__, dict.fromkeys(state.players[state.turn].tricks)), PASS]


def _hire_refusal(state: State, move: Move) -> IllegalMove | None:
    if move in _hire_moves(state):
        return None
    if move.verb == "hire":
        return refuse("hire.one", "not-in-market", card=state.name(move.card), count=len(state.market))
    return refuse("trick.hand", "no-such-trick", card=state.name(move.card))


def _deploy_moves(state: State) -> list[Move]:
    if hand := state.players[state.turn].hand:
        return [*map(DEPLOY.__getitem__, dict.fromkeys(hand))]
    return [CALL["fanatic"], CALL["slaves"], PASS]


def _deploy_refusal(state: State, move: Move) -> IllegalMove | None:
    if move in _deploy_moves(state):
        return None
    if move.verb == "call":
        return call_objection(state)
    if move.verb == "pass":
        return refuse("deploy.must", "must-deploy", count=len(state.active.hand))
    if move.card in state.active.tricks:
        return refuse("deploy.must", "deploy-trick", card=state.name(move.card))
    return refuse("deploy.must", "not-in-hand", card=state.name(move.card))


def _capture_refusal(state: State, move: Move) -> IllegalMove | None:
    if move.verb == "send":
        return capture.squad_objection(state, move.site, move.cards)
    return capture.target_objection(state, move.site) if move.verb == "target" else None


def _squad_moves(state: State) -> list[Move]:
    assert state.squad
    return capture.building_moves(state, state.squad)


def _squad_refusal(state: State, move: Move) -> IllegalMove | None:
    assert state.squad
    if move.verb == "add":
        return capture.add_objection(state, state.squad, move.card)
    return capture.squad_objection(state, state.squad.site, state.squad.cards)


def _answer_moves(state: State) -> list[Move]:
    assert state.task
    return choices.options(state, state.task, state.effect(state.task))


def _answer_refusal(state: State, move: Move) -> IllegalMove | None:
    task = state.task
    assert task
    effect = state.effect(task)
    ask = effect.asks[len(task.answers)]
    if move.verb not in (verbs := choices.answer_verbs(effect, ask)):
        return refuse("ability.text", f"answer-{verbs[0]}", ability=state.name(task.card))
    return choices.objection(state, task, effect, task.answers, ask, move)


def _waiting_refusal(state: State, move: Move) -> IllegalMove | None:
    return chain.use_objection(state, move) if move.verb == "use" else None


class _Stage(NamedTuple):
    verbs: tuple[str, ...]
    moves: Callable[[State], Sequence[Move]]
    refusal: Callable[[State, Move], IllegalMove | None]


_STAGES = {
    "setup": _Stage(("pick",), _setup_moves, _setup_refusal),
    "hire": _Stage(("hire", "trick", "pass"), _hire_moves, _hire_refusal),
    "deploy": _Stage(("deploy", "call", "pass"), _deploy_moves, _deploy_refusal),
    "capture": _Stage(
        ("send", "target", "pass"), lambda state: [*capture.targets(state), PASS], _capture_refusal
    ),
    "attack": _Stage(("send", "target"), capture.targets, _capture_refusal),
    "squad": _Stage(("add", "go"), _squad_moves, _squad_refusal),
    "answer": _Stage(
        ("pick", "site", "base", "option", "amount", "yes", "no", "done"), _answer_moves, _answer_refusal
    ),
    "waiting": _Stage(("use", "pass"), lambda state: [*chain.uses(state), PASS], _waiting_refusal),
    "over": _Stage((), lambda state: (), lambda state, move: None),
}
_MOVES = {name: each.moves for name, each in _STAGES.items()}


def _while_waiting(state: State, move: Move) -> IllegalMove:
    first = state.cards[state.waiting[0].card]
    facts = {"count": len(state.waiting), "card": first.title}
    if move.verb == "deploy" and state.phase != "hire":
        return refuse("deploy.must", "second-deploy", waiting=say("refusal.waiting", **facts))
    if move.verb in ("send", "target") and state.phase == "capture":
        return refuse("capture.once", "second-squad", waiting=say("refusal.waiting", **facts))
    is_later = state.waiting[0].step is not None
    return refuse(
        "ability.later" if is_later else chain.TRIGGER_RULES[first.trigger or "trick"], "waiting", **facts
    )


def _out_of_order(state: State, now: str, move: Move) -> IllegalMove:
    if now == "over":
        return refuse("game.end", "over", day=state.day)
    if now == "setup":
        return refuse("hour.order", "handicap")
    if now == "squad":
        return refuse("capture.once", "building")
    if state.task:
        return refuse("ability.order", "resolving", ability=state.name(state.task.card))
    if now == "waiting" and (move.verb not in ("hire", "trick") or is_before_hiring(state)):
        return _while_waiting(state, move)
    if move.verb == "use" and (refusal := chain.use_objection(state, move)):
        return refusal
    if move.verb not in _PHASE_OF:
        return refuse("hour.order", "no-squad" if move.verb in ("add", "go") else "no-question")
    wanted, current = _PHASE_OF[move.verb], _PHASE_OF[state.phase]
    if wanted == 1 and (state.opened or current == 1):
        return refuse("hire.one", "second-hire")
    if move.verb == "call" and (refusal := call_objection(state)):
        return refusal
    action = say(f"refusal.action.{move.verb}")
    return refuse(
        "hour.order",
        "too-early" if wanted > current else "too-late",
        action=action,
        wanted=wanted,
        now=current,
    )


def legal_moves(state: State) -> tuple[Move, ...]:
    return tuple(_MOVES[stage(state)](state))


def refusal(state: State, move: Move) -> IllegalMove | None:
    now = stage(state)
    if move.verb not in _STAGES[now].verbs:
        return _out_of_order(state, now, move)
    return _STAGES[now].refusal(state, move)
