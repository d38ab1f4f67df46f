"""Squads: whether one may go, how it is built a henchman at a time, and what happens when it arrives."""

from collections.abc import Sequence

from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import SILENT, Journal
from raiders_core.wasteland.abilities.choices import missing_site, site_objection
from raiders_core.wasteland.abilities.vocabulary import ALL
from raiders_core.wasteland.messages import refuse
from raiders_core.wasteland.rules import board
from raiders_core.wasteland.rules.measures import (
    able,
    by_strength,
    defence,
    has_fighter,
    onslaught,
    own_strength,
    site_bonus,
)
from raiders_core.wasteland.rules.moves import ADD, GO, TARGET, Move
from raiders_core.wasteland.rules.state import Site, Squad, State


def size_limit(state: State) -> int | None:
    """An ability's attack may limit the squad; phase 3 does not."""
    return state.task.left if state.task and state.task.left != ALL else None


def candidates(state: State, index: int) -> list[str]:
    """The henchmen that may go to that site."""
    return able(state.players[state.turn], state.sites[index].holder != state.turn)


def _site_objection(state: State, index: int) -> IllegalMove | None:
    if state.task and (place := state.effect(state.task).target):
        return site_objection(state, state.task, place, index) or _own_objection(state, index)
    return missing_site(state, index, "capture.once") or (
        _own_objection(state, index) if state.attacks_only else None
    )


def _own_objection(state: State, index: int) -> IllegalMove | None:
    if state.sites[index].holder != state.turn:
        return None
    return refuse("ability.moves" if state.task else "ability.extra-attack", "attack-own", number=index + 1)


def _absentee(state: State, index: int, cards: Sequence[str]) -> IllegalMove | None:
    player = state.active
    for card in dict.fromkeys(cards):
        sent, healthy = cards.count(card), candidates(state, index).count(card)
        if sent <= healthy:
            continue
        facts = {"card": state.name(card), "sent": sent, "healthy": healthy}
        if sent > player.base.count(card) + player.wounded.count(card):
            return refuse("capture.once", "too-few" if healthy else "not-on-base", **facts)
        return wounded_objection(state, card, state.sites[index].holder == state.turn, sent)
    return None


def wounded_objection(state: State, card: str, reinforcing: bool, sent: int = 0) -> IllegalMove:
    """With the number `sent` of a squad's copies, it says how few of them are healthy."""
    healthy = state.active.base.count(card)
    rule, message = (
        ("capture.healthy-reinforce", "reinforce") if reinforcing else ("capture.healthy", "attack")
    )
    message += "-copies" if sent and healthy else ""
    return refuse(rule, f"wounded-{message}", card=state.name(card), sent=sent, healthy=healthy)


def _force(state: State, cards: Sequence[str]) -> int | None:
    """A squad's onslaught; None if it has no fighter to lead an attack."""
    return onslaught(state, state.turn, cards) if has_fighter(state, cards) else None


def _gets_in(state: State, site: Site, force: int | None) -> bool:
    if site.holder == state.turn:
        return True
    return force is not None and force > defence(state, site) and not site_bonus(state, site, "protect")


def _weakness(state: State, index: int, cards: Sequence[str]) -> IllegalMove | None:
    """Why these healthy henchmen can't go to that site."""
    site = state.sites[index]
    if not cards:
        return refuse("capture.once", "empty-squad" if candidates(state, index) else "empty-base")
    if (limit := size_limit(state)) is not None and len(cards) > limit:
        return refuse("ability.one", "squad-limit", limit=limit, count=len(cards))
    if _gets_in(state, site, attack := _force(state, cards)):
        return None
    if attack is None:
        return refuse("capture.colour", "no-fighter", count=len(cards))
    if site_bonus(state, site, "protect"):
        return refuse("ability.one", "protected", number=index + 1)
    defenders = defence(state, site)
    message = "onslaught-slaves" if "slave" in cards and not own_strength(state, "slave") else "onslaught"
    if defenders != len(site.squad):
        message = "onslaught-changed"
    facts = {"onslaught": attack, "defenders": defenders, "needed": defenders + 1, "heads": len(site.squad)}
    return refuse("capture.onslaught", message, **facts)


def squad_objection(state: State, index: int, cards: Sequence[str]) -> IllegalMove | None:
    return _site_objection(state, index) or _absentee(state, index, cards) or _weakness(state, index, cards)


def _spare(cards: list[str], chosen: Sequence[str]) -> list[str]:
    spare = cards[:]
    for card in chosen:
        spare.remove(card)
    return spare


def strongest(state: State, chosen: Sequence[str] = (), index: int | None = None) -> Sequence[str]:
    """The best squad that `chosen` can still grow into, for that site or else for an attack."""
    cards = able(state.players[state.turn], True) if index is None else candidates(state, index)
    if (limit := size_limit(state)) is None:
        return cards
    spare = by_strength(state, _spare(cards, chosen), chosen, reverse=True)
    if not has_fighter(state, chosen):
        leader = next((card for card in spare if state.cards[card].kind == "fighter"), None)
        if leader:
            spare.remove(leader)
            spare.insert(0, leader)
    return [*chosen, *spare[: max(0, limit - len(chosen))]]


def target_objection(state: State, index: int) -> IllegalMove | None:
    return _site_objection(state, index) or _weakness(state, index, strongest(state, (), index))


def add_objection(state: State, squad: Squad, card: str) -> IllegalMove | None:
    cards = (*squad.cards, card)
    return _absentee(state, squad.site, cards) or _weakness(
        state, squad.site, strongest(state, cards, squad.site)
    )


def targets(state: State) -> list[Move]:
    if not (player := state.players[state.turn]).base:
        if not (able(player, True) or able(player, False)):
            return []
        return [TARGET[at + 1] for at in range(len(state.sites)) if not target_objection(state, at)]
    force, is_free = _force(state, strongest(state)), not (state.task or state.attacks_only)
    return [
        TARGET[index + 1]
        for index, site in enumerate(state.sites)
        if _gets_in(state, site, force) and (is_free or not _site_objection(state, index))
    ]


def building_moves(state: State, squad: Squad) -> list[Move]:
    index, cards = squad
    spare = dict.fromkeys(_spare(candidates(state, index), cards))
    if state.task and size_limit(state) is not None:
        moves = [ADD[card] for card in spare if not add_objection(state, squad, card)]
    else:
        # With no limit on its size, another henchman can't spoil a squad.
        moves = [*map(ADD.__getitem__, spare)]
    site = state.sites[index]
    if cards and (site.holder == state.turn or _gets_in(state, site, _force(state, cards))):
        moves.append(GO)
    return moves


def _note_arrival(state: State, index: int, cards: tuple[str, ...], log: Journal) -> None:
    site, seat = state.sites[index], state.turn
    if site.holder == seat:
        log.note("reinforce", seat, site=index, resource=site.resource, cards=cards)
    else:
        log.note(
            "attack" if site.squad else "occupy", seat, site=index, resource=site.resource, cards=cards,
            enemy=site.holder, onslaught=onslaught(state, seat, cards), defenders=defence(state, site),
        )  # fmt: skip


def send(state: State, index: int, cards: Sequence[str], log: Journal) -> None:
    site, seat = state.sites[index], state.turn
    player = state.players[seat]
    wounded = player.wounded if len(candidates(state, index)) > len(player.base) else []
    for card in cards:
        (player.wounded if card in wounded else player.base).remove(card)
    if log is not SILENT:
        _note_arrival(state, index, tuple(cards), log)
    beaten, foe = None, site.holder
    if site.holder != seat:
        beaten = len(site.squad)
        if beaten:
            board.retreat(state, index, site.squad, log)
        site.holder, site.spent = seat, cards.count("fanatic")
    site.squad += cards
    board.forget_departed(state, None, log)
    for card in cards:
        board.fire(state, card, index, beaten, foe if beaten else None)
    if player.lasting and beaten is not None:
        board.wake(state, "capture", site=index)
        if beaten:
            board.wake(state, "conquer", site=index)


def release_fanatics(state: State, log: Journal) -> None:
    for index, site in enumerate(state.sites):
        if site.spent and index not in [waiting.site for waiting in state.waiting]:
            board.spend_fanatics(state, index, site.spent, log)
