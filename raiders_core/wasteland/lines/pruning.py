"""Moves that need no trying: picks of like henchmen or sites, and orders of abilities that can't matter."""

from collections.abc import Hashable

from raiders_core.wasteland.abilities import chain, choices
from raiders_core.wasteland.abilities.vocabulary import BASE, HERE
from raiders_core.wasteland.lines.bounds import Bounds
from raiders_core.wasteland.lines.goals import Goal, HoldSite, MostLoot, MostPoints
from raiders_core.wasteland.lines.hidden import label
from raiders_core.wasteland.lines.relevance import Relevance
from raiders_core.wasteland.lines.steps import changes
from raiders_core.wasteland.rules import decisions
from raiders_core.wasteland.rules.measures import holds
from raiders_core.wasteland.rules.moves import PASS, Move
from raiders_core.wasteland.rules.state import State, Waiting


def _unlike_picks(state: State, relevance: Relevance) -> list[Move]:
    named, picks, task = relevance.named(state), dict[Hashable, Move](), state.task
    for move in decisions.legal_moves(state):
        if move.verb not in ("pick", "deploy") or move.card in named:
            picks[move] = move
            continue
        healthy = bool(
            task
            and (effect := state.effect(task)).source == BASE
            and not choices.picks_wounded(state, task, effect, task.answers, move)
        )
        picks.setdefault((healthy, (relevance.on_base if healthy else relevance.unplayed)[move.card]), move)
    return list(picks.values())


def _sure_loot(state: State, waiting: Waiting, bounds: Bounds, relevance: Relevance) -> bool:
    """The ability only takes loot from its site, and all that it can: putting it off gains nothing."""
    ability = state.cards[waiting.card].effects
    return (
        all(effect.verb == "take" and effect.source == HERE and not effect.per for effect in ability)
        and all(holds(state, state.turn, each.condition, waiting) for each in ability if each.condition)
        and "shift" not in bounds.supply
        and len(state.chain) + bounds.supply["fire"] < chain.MAX_ABILITIES
        and not any("loot" in clause.reads for clause in relevance.clauses)
    )


def own_moves(state: State, bounds: Bounds, relevance: Relevance, goal: Goal) -> list[Move]:
    """The legal moves, less those that can do no better than one that is kept."""
    if state.task and state.effect(state.task).verb == "hire":
        return list(decisions.legal_moves(state))
    if decisions.stage(state) != "waiting":
        return _unlike_picks(state, relevance)
    fanatics_seen = "fanatic on site" in relevance.read
    moves = []
    for move, waiting in chain.uses(state).items():
        if fanatics_seen and waiting.site is not None and state.sites[waiting.site].spent:
            moves.append(move)
        elif waiting.card in relevance.useful:
            if isinstance(goal, MostLoot) and _sure_loot(state, waiting, bounds, relevance):
                return [move]
            moves.append(move)
        elif "chain" in goal.reads:
            return [move]
    return [*moves, PASS]


def unlike_sites(state: State, moves: list[Move], relevance: Relevance, goal: Goal) -> list[Move]:
    """`moves`, with one for each set of sites that mirror each other. The goal's own site comes first."""
    if moves[0].verb not in ("site", "target"):
        return moves
    task = state.task
    marked = {each.site for each in (*state.waiting, task) if each}
    marked.update([answer.site for answer in task.answers if answer.verb == "site"] if task else ())
    kept: dict[Hashable, Move] = {}
    first = []
    for move in moves:
        site = None if move == PASS else state.sites[move.site]
        if site and isinstance(goal, HoldSite) and label(site) == goal.label:
            first.append(move)
        elif site is None or move.site in marked:
            kept[move] = move
        else:
            loot = (
                "loot" in relevance.read and site.loot,
                isinstance(goal, MostPoints) and goal.resource(site),
            )
            kept.setdefault((loot, site.holder, *sorted(site.squad), site.spent, changes(site.lasting)), move)
    return [*first, *kept.values()]
