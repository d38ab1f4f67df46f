"""The `steady` player: for each decision, the move that the rules of thumb value most."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from raiders_core.wasteland import capture, chain, choices, decisions
from raiders_core.wasteland.appraisal import Appraisal
from raiders_core.wasteland.imagine import known_state
from raiders_core.wasteland.measures import bonus, defence, strength
from raiders_core.wasteland.moves import ADD, GO, PASS, TARGET, Move
from raiders_core.wasteland.scoring import UNUSED_TRICK
from raiders_core.wasteland.state import State, Waiting
from raiders_core.wasteland.view import View

MERCENARIES_PER_FIGHTER = 1.5
"""Past this many in the hand and deck, fighters are drawn too rarely to lead squads."""
FIGHTER_NEEDED = 1.5
"""What a fighter adds to a base that has none."""
ABILITY_AT_SITE = 0.5
"""An on-capture ability is not lost by waiting for a later squad, so firing it now is worth only a part."""


class Plan(NamedTuple):
    worth: float
    site: int
    cards: tuple[str, ...]


def _line_ups(appraisal: Appraisal, attacking: bool) -> Iterator[list[str]]:
    """Orders in which to call up the base. Each squad worth a look is the start of one of them."""
    state = appraisal.state
    cards = state.cards

    def eagerness(card: str) -> tuple[float, bool, str]:
        ability = appraisal.promise(card) if cards[card].trigger == "capture" else 0
        return -ability, cards[card].kind == "fighter", card

    base = state.active.base
    heads = sorted([card for card in base if strength(card) == 1], key=eagerness)
    slaves, fanatics = ["slave"] * base.count("slave"), ["fanatic"] * base.count("fanatic")
    if not attacking:
        yield slaves + heads
        return
    leader = next((card for card in heads if cards[card].kind == "fighter"), None)
    if leader is None:
        return
    heads.remove(leader)
    yield [leader, *heads, *slaves]
    if slaves:
        yield [leader, *slaves, *heads]
    for count in range(1, len(fanatics) + 1):
        yield [leader, *fanatics[:count], *heads, *slaves]


def squad_plans(appraisal: Appraisal, index: int) -> Iterator[Plan]:
    state, seat = appraisal.state, appraisal.seat
    site = state.sites[index]
    attacking = site.holder != seat
    needed = defence(state, site) + 1 - bonus(state.active.lasting, "onslaught") if attacking else 0
    before = appraisal.now(site)
    limit = state.task.left if state.task else None
    for line_up in _line_ups(appraisal, attacking):
        power, extra, taken, spare = 0, 0.0, 0, 0
        defenders = 0 if attacking else defence(state, site)
        for size, card in enumerate(line_up[:limit], start=1):
            power += strength(card)
            defenders += not (attacking and card == "fanatic")
            extra -= appraisal.body(card)
            if state.cards[card].trigger == "capture":
                extra += ABILITY_AT_SITE * appraisal.promise(card)
                taken += _sure_loot(state, card)
            if power < needed:
                continue
            loot = max(0, site.loot - taken)
            worth = appraisal.site(site, seat, loot, defenders) + site.loot - loot - before + extra
            yield Plan(worth, index, tuple(line_up[:size]))
            if (spare := spare + 1) > 4:
                break


def _sure_loot(state: State, card: str) -> int:
    return sum(
        effect.amount
        for effect in state.cards[card].ability[:1]
        if effect.verb == "take" and not effect.asks and not effect.condition and not effect.per
    )


def _best_plan(appraisal: Appraisal, sites: Sequence[int]) -> Plan | None:
    return max([plan for index in sites for plan in squad_plans(appraisal, index)], default=None)


def _aim(appraisal: Appraisal, moves: Sequence[Move]) -> Move:
    plan = _best_plan(appraisal, [move.site for move in moves if move != PASS])
    if plan is None or (plan.worth <= 0 and PASS in moves):
        return moves[-1]
    return TARGET[plan.site + 1]


def _build(appraisal: Appraisal, moves: Sequence[Move]) -> Move:
    state = appraisal.state
    assert state.squad
    plan = _best_plan(appraisal, [state.squad.site])
    cards = plan.cards if plan else capture.strongest(state, state.squad.cards)
    wanted = (ADD[card] for card in cards if cards.count(card) > state.squad.cards.count(card))
    return next((move for move in wanted if move in moves), moves[-1] if GO in moves else moves[0])


def deploy_worth(appraisal: Appraisal, card: str) -> float:
    state = appraisal.state
    definition = state.cards[card]
    if definition.trigger == "entry":
        worth = appraisal.ability(Waiting(card), in_hand=True)
    else:
        worth = ABILITY_AT_SITE * appraisal.promise(card)
    if definition.kind == "fighter" and all(
        state.cards[each].kind != "fighter" for each in state.active.base
    ):
        worth += FIGHTER_NEEDED
    return worth


def _open_hour(appraisal: Appraisal, moves: Sequence[Move]) -> Move:
    state = appraisal.state
    cards = [state.cards[card] for card in state.active.hand + state.active.deck]
    fighters = sum([card.kind == "fighter" for card in cards])
    wants_more = len(cards) < 4 or len(cards) - fighters < MERCENARIES_PER_FIGHTER * fighters

    def worth(move: Move) -> float:
        if move.verb == "trick":
            return appraisal.ability(Waiting(move.card)) - UNUSED_TRICK
        if move.verb == "hire" and wants_more:
            return 0.1 + 0.1 * (appraisal.promise(move.card) + deploy_worth(appraisal, move.card))
        return 0.0 if move == PASS else -1.0

    return max(moves, key=worth)


def _deploy(appraisal: Appraisal, moves: Sequence[Move]) -> Move:
    if moves[0].verb == "call":
        return moves[0]
    return max(moves, key=lambda move: deploy_worth(appraisal, move.card))


def _use(appraisal: Appraisal, moves: Sequence[Move]) -> Move:
    uses = chain.uses(appraisal.state)
    worths = {move: appraisal.ability(waiting) for move, waiting in uses.items()}
    best = max(worths, key=worths.__getitem__)
    return best if worths[best] > 0 else PASS


def _answer(appraisal: Appraisal, moves: Sequence[Move]) -> Move:
    state = appraisal.state
    task = state.task
    assert task
    effect = state.effect(task)

    def worth(move: Move) -> float:
        if move.verb == "site":
            return appraisal.site_answer(effect, state.sites[move.site])
        if move.verb == "base":
            return next(
                player.loot + len(player.base) for player in state.players if player.gang == move.card
            )
        card = state.cards[move.card]
        if effect.verb == "deploy":
            return deploy_worth(appraisal, card.id)
        if effect.verb == "hire" or (effect.verb == "return" and card.trigger == "entry"):
            return appraisal.promise(card.id)
        at_site = ABILITY_AT_SITE * appraisal.promise(card.id) if card.trigger == "capture" else 0
        wounded = choices.picks_wounded(state, task, effect, task.answers, move)
        body = 0 if wounded and effect.verb != "heal" else appraisal.body(card.id)
        body += 0.2 * (card.kind == "fighter")
        if effect.verb == "move":
            return at_site - body
        return body + at_site if effect.verb in ("heal", "return") else -body - at_site

    return max(moves, key=worth)


_BY_STAGE: dict[str, Callable[[Appraisal, Sequence[Move]], Move]] = {
    "setup": lambda appraisal, moves: max(moves, key=lambda move: appraisal.promise(move.card)),
    "hire": _open_hour,
    "deploy": _deploy,
    "capture": _aim,
    "attack": _aim,
    "squad": _build,
    "waiting": _use,
    "answer": _answer,
}


def choose_in(state: State, seat: int, moves: Sequence[Move]) -> Move:
    return _BY_STAGE[decisions.stage(state)](Appraisal(state, seat), moves)


def choose(view: View) -> Move:
    assert view.seat is not None
    return choose_in(known_state(view), view.seat, view.moves)
