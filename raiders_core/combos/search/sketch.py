"""A position reduced to what the rest of the hour can notice. Equal sketches have as much left to gain."""

from collections.abc import Hashable, Iterable

from raiders_core.combos.search.goals import Goal
from raiders_core.combos.search.pruning import named_cards, parts_read
from raiders_core.combos.search.reach import Reach
from raiders_core.combos.search.steps import changes
from raiders_core.wasteland.chain import MAX_ABILITIES
from raiders_core.wasteland.state import Site, State, Task, Waiting

_BY_SITE = frozenset({"site", "loot"})


def sketch(state: State, reach: Reach, goal: Goal) -> Hashable:
    me, task, supply, cards = state.active, state.task, reach.supply, state.cards
    read, named = parts_read(state, reach, goal), named_cards(state, reach)
    everything = "send" in supply or "attack" in supply or "rout" in supply or "sustained" in read
    watches = {watch for clause in reach.clauses for watch in clause.watches}

    def seen(pile: Iterable[str]) -> Hashable:
        return tuple(sorted([c if c in named else f"{cards[c].kind} {cards[c].trigger}" for c in pile]))

    def watched(pile: list[str], on_base: bool) -> Hashable:
        if everything:
            return seen(pile)
        kinds = [watch.who for watch in watches if watch.on_base == on_base]
        return (kinds and seen([card for card in pile if any(map(cards[card].fits, kinds))])) or ()

    def site_seen(site: Site) -> Hashable:
        mine = site.holder == state.turn
        return mine, watched(site.squad, False) if mine else (), site.spent, "loot" in read and site.loot

    hand = me.hand
    if "hand" not in read:
        taken = [clause.takes.get(verb, ()) for clause in reach.clauses for verb in ("deploy", "dismiss")]
        hand = (
            [card for card in hand if any(card in each for each in taken)]
            if state.phase == "capture"
            else hand
        )
    origins: list[Task | Waiting] = [
        *sorted(state.waiting, key=lambda each: each.card),
        *([task] if task else []),
    ]
    places: dict[int | None, int | None] = {each.site: each.site for each in origins}
    if everything or "sites" in read:
        sites: Hashable = tuple(
            [
                (
                    at.resource,
                    at.loot,
                    at.holder,
                    watched(at.squad, False) if at.holder == state.turn else seen(at.squad),
                    at.spent,
                )
                for at in state.sites
            ]
        )
    else:
        sites = tuple([site_seen(state.sites[at]) for at in places if at is not None])
        if goal.reads.isdisjoint(_BY_SITE):
            places = {at: None if at is None else number for number, at in enumerate(places)}
        else:
            sites = sites, tuple([(at.resource, at.loot, at.holder == state.turn) for at in state.sites])
    lasting = [me.lasting, *[site.lasting for site in state.sites]]
    if "combat" not in read:
        lasting = [tuple([each for each in some if each.effect.verb in read]) for some in lasting]
    rivals = [each for each in state.players if each is not me] if read & {"enemy", "combat"} else []
    return (
        frozenset(reach.clauses), state.phase, state.squad, sites, tuple(map(changes, lasting)),
        len(state.chain) + supply["fire"] >= MAX_ABILITIES and len(state.chain),
        tuple([(each.card, places[each.site], each.beaten) for each in origins]),
        task and (task.step, task.left, task.did, task.answers),
        seen(hand), watched(me.base, True), seen(me.wounded),
        tuple(me.deck) if "draw" in supply or state.phase != "capture" else (),
        (tuple(sorted(state.market)), state.mercenaries) if "hire" in supply else (),
        "enemy" in read and tuple([(seen(each.base), seen(each.wounded)) for each in rivals]),
        tuple([changes(each.lasting) for each in rivals]),
    )  # fmt: skip
