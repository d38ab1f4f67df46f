"""The small changes that phases and abilities share. Nothing here asks whether a change is legal."""

from collections.abc import Iterable

from raiders_core.engine.events import SILENT, Journal
from raiders_core.wasteland.rules import piles
from raiders_core.wasteland.rules.measures import bonus, bonus_for, has_fighter, holds
from raiders_core.wasteland.rules.state import Lasting, Player, State, Waiting


def _allower(state: State) -> int | None:
    """The ability that allowed the extra attack now being made. They are made in the order allowed."""
    later = state.extra_attacks
    for at in reversed(range(len(state.chain))):
        if (later := later - state.chain[at].attacks) < 0:
            return at
    return None


def wake(state: State, event: str, card: str = "", site: int | None = None) -> None:
    """Fire what the player whose hour it is has left waiting for this event."""
    player = state.active
    for at, each in enumerate(player.lasting):
        effect = each.effect
        if effect.event != event or each.lapsed:
            continue
        if effect.about is None or state.cards[card].fits(effect.about):
            state.waiting += (Waiting(each.card, site, borrowed=True, step=each.step),)
            if effect.once:
                player.lasting = (*player.lasting[:at], each._replace(lapsed=True), *player.lasting[at + 1 :])


def fire(
    state: State, card: str, site: int | None = None, beaten: int | None = None, foe: int | None = None
) -> None:
    """Let the ability of a henchman that has just reached the base, or a site, wait its turn."""
    definition, lasting = state.cards[card], state.players[state.turn].lasting
    if lasting and site is None:
        wake(state, "deploy", card)
    if definition.ability and definition.trigger == ("entry" if site is None else "capture"):
        if state.task and state.effect(state.task).quiet:
            return
        cause = len(state.chain) - 1 if state.task else _allower(state) if state.attacks_only else None
        state.waiting += (Waiting(card, site, beaten, cause, foe if definition.program.remembers else None),)
        if lasting and bonus_for(state, lasting, "echo", (card,)):
            state.waiting += (state.waiting[-1]._replace(borrowed=True),)


def forget_departed(state: State, site: int | None, log: Journal) -> None:
    """Drop the abilities that wait in a place for more copies of a card than are left there."""
    if not state.waiting:
        return
    player = state.active
    present = player.base + player.wounded if site is None else state.sites[site].squad[:]
    kept = []
    for waiting in state.waiting:
        if waiting.site == site and not waiting.borrowed:
            if waiting.card not in present:
                log.note("lost", state.turn, card=waiting.card)
                continue
            present.remove(waiting.card)
        kept.append(waiting)
    state.waiting = tuple(kept)


def deploy(state: State, card: str, log: Journal) -> None:
    player = state.players[state.turn]
    player.hand.remove(card)
    player.base.append(card)
    if log is not SILENT:
        log.note("deploy", state.turn, card=card)
    fire(state, card)


def enlist(state: State, card: str) -> None:
    player = state.players[state.turn]
    player.hired += (card,)
    state.hires += 1
    if player.lasting:
        wake(state, "hire")


def leave_market(state: State, card: str) -> tuple[str, ...]:
    """A mercenary joins the gang. Returns the card that takes its place, if any does."""
    slot = state.market.index(card)
    refill, state.mercenaries = state.mercenaries[:1], state.mercenaries[1:]
    state.market[slot : slot + 1] = refill
    piles.drawn(state, "mercenaries", state.turn, 1)
    enlist(state, card)
    return refill


def hire(state: State, card: str, log: Journal) -> None:
    refill = leave_market(state, card)
    state.active.hand.append(card)
    log.note("hire", state.turn, reveals=bool(refill), card=card, refill=refill)


def draw(player: Player, count: int) -> int:
    drawn = player.deck[:count]
    del player.deck[:count]
    player.hand += drawn
    return len(drawn)


def take_loot(state: State, index: int, amount: int, kind: str, log: Journal) -> int:
    site = state.sites[index]
    if taken := min(amount, site.loot):
        site.loot -= taken
        state.players[state.turn].loot += taken
        state.idle = -1
        if log is not SILENT:
            log.note(kind, state.turn, site=index, resource=site.resource, count=taken, left=site.loot)
    return taken


def is_spent(state: State, index: int, card: str) -> bool:
    """Whether taking this card off a site takes a fanatic that attacked. The other fanatics go first."""
    site = state.sites[index]
    return card == "fanatic" and site.squad.count(card) <= site.spent and not state.spent_escape


def spend_fanatics(state: State, index: int, count: int, log: Journal) -> None:
    site = state.sites[index]
    log.note("spent", site.holder, site=index, resource=site.resource, count=count)
    for _ in range(count):
        site.squad.remove("fanatic")
    site.spent -= count


def retreat(state: State, index: int, cards: Iterable[str], log: Journal) -> None:
    site = state.sites[index]
    assert site.holder is not None
    leaving, spent = [], 0
    for card in tuple(cards):
        if is_spent(state, index, card):
            spent += 1
        else:
            site.squad.remove(card)
            leaving.append(card)
    if spent:
        spend_fanatics(state, index, spent, log)
    if survivors := tuple([card for card in leaving if card != "slave"]):
        player = state.players[site.holder]
        is_steady = bonus(player.lasting, "steady") > 0
        (player.base if is_steady else player.wounded).extend(survivors)
        log.note(
            "fall-back" if is_steady else "retreat",
            site.holder,
            site=index,
            resource=site.resource,
            cards=survivors,
        )
    if slaves := len(leaving) - len(survivors):
        log.note("scatter", site.holder, site=index, resource=site.resource, count=slaves)
    settle(state, index, log)


def settle(state: State, index: int, log: Journal) -> None:
    """Put a site in order after henchmen have left it."""
    site = state.sites[index]
    if site.squad and not has_fighter(state, site.squad):
        retreat(state, index, site.squad, log)
        return
    if site.spent:
        site.spent = min(site.spent, site.squad.count("fanatic"))
    if not site.squad:
        site.holder = None
        site.lasting = tuple([_lapse(each, log) for each in site.lasting])
    forget_departed(state, index, log)


def _lapse(lasting: Lasting, log: Journal) -> Lasting:
    if not lasting.lapsed:
        log.note("lapse", lasting.owner, card=lasting.card)
    return lasting._replace(lapsed=True)


def check_lasting(state: State, log: Journal) -> None:
    """End each lasting change whose `while` condition has failed."""
    for player in state.players:
        for each in player.lasting:
            if each.effect.sustain:
                player.lasting = _sustained(state, player.lasting, log)
                break
    for site in state.sites:
        if site.lasting:
            site.lasting = _sustained(state, site.lasting, log)


def _sustained(state: State, lasting: tuple[Lasting, ...], log: Journal) -> tuple[Lasting, ...]:
    conditions = {(each.owner, each.effect.sustain) for each in lasting if each.effect.sustain}
    if not conditions:
        return lasting
    failed = {
        (owner, condition) for owner, condition in conditions if not holds(state, owner, condition, None)
    }
    if not failed:
        return lasting
    return tuple(
        [_lapse(each, log) if (each.owner, each.effect.sustain) in failed else each for each in lasting]
    )


def destroy(state: State, index: int, seat: int | None, log: Journal) -> None:
    site = state.sites[index]
    if site.squad:
        retreat(state, index, site.squad, log)
    log.note("destroy", seat, site=index, resource=site.resource, count=site.loot)
    del state.sites[index]
    if site.loot:
        state.idle = -1

    def renumbered(other: int | None) -> int | None:
        return None if other is None or other == index else other - (other > index)

    state.waiting = tuple(waiting._replace(site=renumbered(waiting.site)) for waiting in state.waiting)
    if task := state.task:
        task.site = renumbered(task.site)
        task.remember(site=renumbered(task.memory.site), next_site=renumbered(task.memory.next_site))
        task.stack = tuple(
            loop._replace(
                site=renumbered(loop.site),
                left=tuple(at - (at > index) for at in loop.left if at != index)
                if loop.over_sites
                else loop.left,
            )
            for loop in task.stack
        )
