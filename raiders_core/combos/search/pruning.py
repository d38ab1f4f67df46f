"""Moves that need no trying: picks of like henchmen, and orders of abilities that touch nothing else."""

from collections.abc import Hashable

from raiders_core.combos.search.clauses import parts_counted
from raiders_core.combos.search.goals import Goal
from raiders_core.combos.search.reach import Forecaster, Reach
from raiders_core.wasteland import chain, decisions
from raiders_core.wasteland.moves import PASS, Move
from raiders_core.wasteland.state import State

_TOKENS_ON_BASE = frozenset({"slave on base", "fanatic on base"})
_TOKENS_ON_SITES = frozenset({"slave on site", "fanatic on site"})
_PARTS = _TOKENS_ON_BASE | _TOKENS_ON_SITES | {"loot", "combat", "income", "next hand", "enemy"}


def parts_read(state: State, reach: Reach, goal: Goal) -> set[str]:
    read = set(goal.reads).union(*[clause.reads for clause in reach.clauses])
    if "send" in reach.supply or "attack" in reach.supply:
        read |= _TOKENS_ON_BASE | {"combat"}
    if "rout" in reach.supply:
        read |= _TOKENS_ON_SITES
    for lasting in [*[each.lasting for each in state.players], *[each.lasting for each in state.sites]]:
        for change in lasting:
            if change.effect.sustain:
                read |= parts_counted(state.cards, change.effect.sustain.count)
                if change.effect.verb in read:
                    read.add("sustained")
    return read


def named_cards(state: State, reach: Reach) -> set[str]:
    """The cards that matter as themselves. Any other is just its kind and trigger."""
    return reach.cards.union([each.card for each in (*state.waiting, state.task) if each])


def _unlike_picks(state: State, reach: Reach) -> list[Move]:
    named, picks = named_cards(state, reach), dict[Hashable, Move]()
    for move in decisions.legal_moves(state):
        card = state.cards.get(move.card) if move.verb in ("pick", "deploy") else None
        if card is None or card.id in named:
            picks[move] = move
        else:
            picks.setdefault((card.kind, card.trigger, move.wounded, card.id in state.active.base), move)
    return list(picks.values())


def own_moves(state: State, reach: Reach | None, forecaster: Forecaster, goal: Goal) -> list[Move]:
    """The legal moves, less those that can do no better than one that is kept."""
    if reach is None or (state.task and state.effect(state.task).verb == "hire"):
        return list(decisions.legal_moves(state))
    if decisions.stage(state) != "waiting":
        return _unlike_picks(state, reach)
    unread = (_PARTS - parts_read(state, reach, goal)) | reach.idle
    # Attacking fanatics stay for as long as an ability waits on their site, which a count could notice.
    fanatics_seen = "fanatic on site" not in unread
    moves = []
    for move, waiting in chain.uses(state).items():
        clauses = [clause for clause in forecaster.clauses(waiting.card) if clause in reach.clauses]
        keeps_fanatics = fanatics_seen and waiting.site is not None and state.sites[waiting.site].spent
        if keeps_fanatics or any(not clause.changes <= unread for clause in clauses):
            moves.append(move)
        elif "chain" in goal.reads:
            return [move]
    return [*moves, PASS]
