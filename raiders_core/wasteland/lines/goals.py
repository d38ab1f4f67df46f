"""What a search aims for: the score of a finished hour, and a ceiling on that of an unfinished one."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Protocol

from raiders_core.wasteland.abilities.chain import MAX_ABILITIES
from raiders_core.wasteland.lines.clauses import ENDLESS, Supply
from raiders_core.wasteland.lines.hidden import label
from raiders_core.wasteland.rules.measures import strength
from raiders_core.wasteland.rules.scoring import UNUSED_TRICK, score, site_points
from raiders_core.wasteland.rules.state import Lasting, Site, State

_LEAVING = ("return", "recall", "dismiss", "rout", "repeat")


class Goal(Protocol):
    @property
    def reads(self) -> frozenset[str]:
        """The parts of the table that the score depends on, as in `Clause.reads`."""

    def score(self, state: State) -> int: ...

    def ceiling(self, state: State, supply: Supply, vague: bool) -> float: ...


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
    if arrivals and (
        "return" in supply or "rout" in supply or "fanatic" in (*me.hand, *me.deck, *me.wounded)
    ):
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


def _may_empty(state: State, site: Site, supply: Supply) -> bool:
    drained = sum(supply.get(verb, 0) for verb in ("take", "pinch", "shift", "discard"))
    return _income(state, site, supply) + drained >= site.loot


def _busy_sites(state: State, supply: Supply) -> list[Site]:
    """Where on-capture abilities may be resolved, besides new conquests."""
    if "roam" in supply or ("send" in supply and (state.task or not state.squad)):
        return state.sites
    places = [each.site for each in (*state.waiting, state.task, state.squad) if each]
    return [state.sites[at] for at in places if at is not None]


def _has_left(state: State) -> bool:
    places = [each.site for each in (*state.waiting, state.task) if each]
    return any(at is not None and state.sites[at].holder != state.turn for at in places)


@dataclass(frozen=True, slots=True)
class MostLoot:
    start: int
    reads = frozenset({"loot", "income"})

    def score(self, state: State) -> int:
        return state.active.loot - self.start

    def ceiling(self, state: State, supply: Supply, vague: bool) -> float:
        if "wild" in supply or supply.get("earn", 0) >= ENDLESS:
            return inf
        pinch, shift, conquests = supply.get("pinch", 0), supply.get("shift", 0), _conquests(state, supply)
        held = [site for site in state.sites if site.holder == state.turn]
        new = list(_within_reach(state, supply, vague))

        def from_sites(pinched: list[Site]) -> int:
            def paid(site: Site) -> int:
                extra = pinch if any(site is each for each in pinched) else 0
                return min(_income(state, site, supply) + extra, site.loot + shift)

            return sum(map(paid, held)) + sum(sorted(map(paid, new), reverse=True)[:conquests])

        more = from_sites([]) + pinch
        # A site that the gang has left can still be pinched from, by the ability that left it.
        if pinch and supply.keys().isdisjoint(_LEAVING) and not _has_left(state):
            more = min(more, from_sites(new + _busy_sites(state, supply)))
        on_sites = sum([site.loot for site in state.sites]) + supply.get("add", 0)
        return self.score(state) + supply.get("earn", 0) + min(more + supply.get("take", 0), on_sites)


@dataclass(frozen=True, slots=True)
class MostAbilities:
    reads = frozenset({"chain"})

    def score(self, state: State) -> int:
        return len(state.chain)

    def ceiling(self, state: State, supply: Supply, vague: bool) -> float:
        fires = inf if "wild" in supply else supply["fire"]
        return min(len(state.chain) + fires, max(MAX_ABILITIES, len(state.chain) + 1))


@dataclass(frozen=True, slots=True)
class HoldSite:
    label: str
    outright: bool = False
    """Count it only if it is emptied, and so won as a trophy."""

    @property
    def reads(self) -> frozenset[str]:
        return MostLoot.reads if self.outright else frozenset({"site"})

    def _site(self, state: State) -> Site | None:
        return next((site for site in state.sites if label(site) == self.label), None)

    def score(self, state: State) -> int:
        site = self._site(state)
        return int(site is not None and site.holder == state.turn and not (self.outright and site.loot))

    def ceiling(self, state: State, supply: Supply, vague: bool) -> float:
        if (site := self._site(state)) is None:
            return 0
        if "wild" in supply:
            return 1
        if self.outright and not _may_empty(state, site, supply):
            return 0
        return int(site.holder == state.turn or site in _within_reach(state, supply, vague))


@dataclass(frozen=True, slots=True)
class MostPoints:
    """The lead over the best rival once phase 5 has given out the emptied sites, less the lead now."""

    start: int
    resources: tuple[str, ...]
    """Those of the sites at the start, which a searched state knows by their labels."""
    reads = MostLoot.reads | {"site", "sites"}

    @classmethod
    def at(cls, state: State) -> "MostPoints":
        goal = cls(0, tuple(site.resource for site in state.sites))
        return cls(goal._lead(state, []), goal.resources)

    def resource(self, site: Site) -> str:
        return self.resources[int(name)] if (name := label(site)).isdigit() else name

    def _lead(self, state: State, won: list[Site]) -> int:
        totals = [
            score(
                player.loot,
                (*player.trophies, *[self.resource(site) for site in won if site.holder == seat]),
                len(player.tricks),
            ).total
            for seat, player in enumerate(state.players)
        ]
        return totals.pop(state.turn) - max(totals) - self.start

    def score(self, state: State) -> int:
        return self._lead(state, [site for site in state.sites if not site.loot])

    def ceiling(self, state: State, supply: Supply, vague: bool) -> float:
        def prize(site: Site) -> int:
            return _may_empty(state, site, supply) * site_points(state.active.trophies, self.resource(site))

        held = [prize(site) for site in state.sites if site.holder == state.turn]
        new = sorted(map(prize, _within_reach(state, supply, vague)), reverse=True)
        tricks = UNUSED_TRICK * (supply.get("trick", 0) + supply.get("forfeit", 0))
        loot = MostLoot(state.active.loot).ceiling(state, supply, vague)
        return self._lead(state, []) + loot + tricks + sum(held) + sum(new[: _conquests(state, supply)])
