"""What a search aims for: the score of a finished hour, and a ceiling on that of an unfinished one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from raiders_core.combos.search.clauses import Supply
from raiders_core.combos.search.reach import ENDLESS
from raiders_core.wasteland.chain import MAX_ABILITIES
from raiders_core.wasteland.measures import strength
from raiders_core.wasteland.state import Lasting, Site, State


class Goal(Protocol):
    def score(self, state: State) -> int: ...

    def ceiling(self, state: State, supply: Supply, vague: bool) -> int: ...


def _at_best(lasting: tuple[Lasting, ...], stat: str, sign: int = 1) -> int:
    """A bonus, if every change that works against `sign` and can lapse does so."""
    return sum(
        each.amount
        for each in lasting
        if each.effect.verb == stat
        and not each.lapsed
        and (each.amount * sign > 0 or not each.effect.sustain)
    )


def _force(state: State, supply: Supply) -> int:
    me = state.active
    arrivals = supply.get("deploy", 0) + supply.get("heal", 0) + supply.get("return", 0)
    if arrivals and ("return" in supply or "fanatic" in (*me.hand, *me.deck, *me.wounded)):
        arrivals *= strength("fanatic")
    return sum(map(strength, me.base)) + arrivals + supply.get("force", 0) + _at_best(me.lasting, "onslaught")


def _conquests(state: State, supply: Supply) -> int:
    squad = state.squad
    reinforcing = squad and not state.task and state.sites[squad.site].holder == state.turn
    return supply.get("attack", 0) + (0 if reinforcing else supply.get("send", 0))


def _within_reach(state: State, supply: Supply, vague: bool) -> Iterator[Site]:
    """The sites that the gang doesn't hold and might take."""
    conquests = _conquests(state, supply)
    if not conquests:
        return
    force = ENDLESS if vague else _force(state, supply)
    aimed = state.squad and conquests == 1 and state.sites[state.squad.site].holder != state.turn
    for site in [state.sites[state.squad.site]] if aimed and state.squad else state.sites:
        if site.holder == state.turn:
            continue
        defence = len(site.squad) - supply.get("knock", 0)
        if defence > 0 and site.holder is not None:
            defence += _at_best(site.lasting + state.players[site.holder].lasting, "defence", -1)
        if force > max(0, defence - supply.get("weaken", 0)):
            yield site


def _income(state: State, site: Site, supply: Supply) -> int:
    changes = site.lasting + state.active.lasting
    bonus = sum(each.amount for each in changes if each.effect.verb == "income" and each.amount > 0)
    return min(1 + bonus + supply.get("income", 0), site.loot + supply.get("shift", 0))


@dataclass(frozen=True, slots=True)
class MostLoot:
    start: int

    def score(self, state: State) -> int:
        return state.active.loot - self.start

    def ceiling(self, state: State, supply: Supply, vague: bool) -> int:
        held = [_income(state, site, supply) for site in state.sites if site.holder == state.turn]
        new = sorted([_income(state, site, supply) for site in _within_reach(state, supply, vague)])
        more = sum(held) + sum(new[::-1][: _conquests(state, supply)]) + supply.get("take", 0)
        return self.score(state) + min(more, sum([site.loot for site in state.sites]))


@dataclass(frozen=True, slots=True)
class MostAbilities:
    def score(self, state: State) -> int:
        return len(state.chain)

    def ceiling(self, state: State, supply: Supply, vague: bool) -> int:
        return min(len(state.chain) + supply["fire"], max(MAX_ABILITIES, len(state.chain) + 1))


@dataclass(frozen=True, slots=True)
class HoldSite:
    label: str
    outright: bool = False
    """Count it only if it is emptied, and so won as a trophy."""

    def _site(self, state: State) -> Site | None:
        return next((site for site in state.sites if site.resource == self.label), None)

    def score(self, state: State) -> int:
        site = self._site(state)
        return int(site is not None and site.holder == state.turn and not (self.outright and site.loot))

    def ceiling(self, state: State, supply: Supply, vague: bool) -> int:
        if (site := self._site(state)) is None:
            return 0
        drained = _income(state, site, supply) + supply.get("take", 0) + supply.get("shift", 0)
        if self.outright and drained < site.loot:
            return 0
        return int(site.holder == state.turn or site in _within_reach(state, supply, vague))
