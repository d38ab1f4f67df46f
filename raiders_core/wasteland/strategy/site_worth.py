"""What the open sites are worth to a seat, given who can fight for them."""

from functools import lru_cache

from raiders_core.wasteland.rules.measures import defence, has_fighter, onslaught
from raiders_core.wasteland.rules.scoring import site_points
from raiders_core.wasteland.rules.state import Site, State
from raiders_core.wasteland.strategy import weights

_MOST_LOOT = 8
_MOST_POWER = 12
"""Larger numbers change little, and would only swell the cache."""
_BODIES = {"slave": weights.SLAVE, "fanatic": weights.FANATIC}

Force = tuple[int, int, int]
"""A gang's onslaught, how much that grows in an hour, and what the site would score it as a trophy."""


@lru_cache(maxsize=1 << 17)
def _duel(loot: int, defenders: int, holder: Force, rival: Force) -> float:
    """The holder's net gain from one site, with the rival to move and the site free to change hands."""
    reserve, growth, prize = holder
    if not loot:
        return prize
    power, rival_growth, rival_prize = rival
    grown = min(_MOST_POWER, power + rival_growth)
    kept = 1 + _duel(
        loot - 1, defenders, (min(_MOST_POWER, reserve + growth), growth, prize), (grown, *rival[1:])
    )
    margin = power + weights.SURGE * rival_growth - defenders - 0.5
    chance = min(1.0, 0.5 + margin / (2 * weights.DOUBT if rival_growth else 1))
    if chance <= 0:
        return kept
    attackers = defenders + 1
    lost = -1 - _duel(loot - 1, attackers, (max(0, grown - attackers), rival_growth, rival_prize), holder)
    lost += weights.ATTACKER * attackers - weights.CASUALTY * defenders
    return kept - weights.BOLDNESS * chance * max(0.0, kept - lost)


class SiteWorth:
    """One seat's reading of the sites. It is good until the state changes."""

    __slots__ = (
        "_found_forces", "_found_openings", "_sides", "_tables",
        "henchman", "player", "rivals", "seat", "state", "time_left",
    )  # fmt: skip

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.player = player = state.players[seat]
        self.rivals = len(state.players) - 1
        is_last_day = state.day >= state.days
        self.time_left = min(1.0, sum([site.loot for site in state.sites]) / 10) if is_last_day else 1.0
        """Falls from 1 to 0 as the last day runs out, and with it the worth of all but points."""
        supply, heads = len(player.hand) + len(player.deck), len(player.base)
        dryness = 1 - supply / 5 if supply < 5 else 0.0
        plenty = weights.CROWDED_BASE * (heads if heads < 10 else 10)
        self.henchman = weights.HENCHMAN * self.time_left * (1 - weights.DRY_DECK * dryness) * (1 - plenty)
        self._found_forces: list[tuple[int, int]] | None = None
        self._found_openings: list[tuple[int, float]] | None = None
        self._sides: dict[tuple[int, str], tuple[Force, Force, int]] = {}
        self._tables: dict[int, list[float]] = {}

    def body(self, card: str) -> float:
        return self.henchman * _BODIES.get(card, 1.0)

    def _forces(self) -> list[tuple[int, int]]:
        if (forces := self._found_forces) is None:
            state = self.state
            forces = self._found_forces = []
            for seat, player in enumerate(state.players):
                supply = len(player.hand) + len(player.deck)
                growth = 2 if supply > 2 else 1 if supply or state.market else 0
                power = (
                    onslaught(state, seat, player.base) if supply or has_fighter(state, player.base) else 0
                )
                forces.append((power if power < _MOST_POWER else _MOST_POWER, growth))
        return forces

    def _duellists(self, holder: int, resource: str) -> tuple[Force, Force, int]:
        """The forces of a site's holder and of its strongest rival, and that rival's seat."""
        forces, players = self._forces(), self.state.players
        if self.rivals == 1:
            rival = 1 - holder
        else:
            rival = max([(force, seat) for seat, force in enumerate(forces) if seat != holder])[1]
        sides = self._sides[holder, resource] = (
            (*forces[holder], site_points(players[holder].trophies, resource)),
            (*forces[rival], site_points(players[rival].trophies, resource)),
            rival,
        )
        return sides

    def site(self, site: Site, holder: int | None, loot: int, defenders: int, sent: int = 0) -> float:
        """A site's worth with that holder, loot and defence, once `sent` onslaught has left this base."""
        if holder is None:
            return 0.0
        # A search spends a tenth of its time here, and `min` and `max` are slow.
        own, other, rival = self._sides.get((holder, site.resource)) or self._duellists(holder, site.resource)
        if sent and holder == self.seat:
            own = own[0] - sent if own[0] > sent else 0, own[1], own[2]
        elif sent and rival == self.seat:
            other = other[0] - sent if other[0] > sent else 0, other[1], other[2]
        collected = 1 if loot and holder == self.state.turn else 0
        loot -= collected
        defenders = defenders if defenders < _MOST_POWER else _MOST_POWER
        value = collected + _duel(loot if loot < _MOST_LOOT else _MOST_LOOT, defenders, own, other)
        return value if holder == self.seat else -weights.RIVAL_SITE * value / self.rivals

    def now(self, site: Site, sent: int = 0) -> float:
        if site.holder is None:
            return 0.0
        return self.site(site, site.holder, site.loot, defence(self.state, site), sent)

    def exposure(self, index: int, sent: int) -> float:
        """How the other sites change in worth once `sent` onslaught has left the base for this one."""
        before, after = self._tables.get(0) or self._table(0), self._tables.get(sent) or self._table(sent)
        return sum(after) - sum(before) - (after[index] - before[index])

    def _table(self, sent: int) -> list[float]:
        table = self._tables[sent] = [
            0.0 if site.holder is None else self.now(site, sent) for site in self.state.sites
        ]
        return table

    def change(self, site: Site, loot: int = 0, defenders: int = 0) -> float:
        """What it is worth to add this much loot and defence to a site."""
        if site.holder is None:
            return 0.0
        after = max(0, defence(self.state, site) + defenders)
        holder = site.holder if after or not defenders else None
        return self.site(site, holder, max(0, site.loot + loot), after) - self.now(site)

    def _openings(self) -> list[tuple[int, float]]:
        """For each site that this seat could attack, the onslaught needed and the gain."""
        if self._found_openings is not None:
            return self._found_openings
        openings = self._found_openings = []
        for site in self.state.sites:
            if site.holder != self.seat:
                needed = defence(self.state, site) + 1
                gain = self.site(site, self.seat, site.loot, needed, needed) - self.now(site)
                openings.append((needed, gain - needed * self.henchman))
        return openings

    def strike(self, power: float) -> float:
        """Roughly what the best attack with this much onslaught gains."""
        best = 0.0
        for needed, gain in self._openings():
            if needed <= power and gain > best:
                best = gain
        return best

    @property
    def power(self) -> int:
        return self._forces()[self.seat][0]

    def breach(self, site: Site, amount: int) -> float:
        """What it is worth to bring an enemy site within this hour's reach."""
        defenders = defence(self.state, site)
        if site.holder == self.seat or not defenders - amount <= self.power < defenders:
            return 0.0
        return self.opening(amount)

    def opening(self, extra: float) -> float:
        """What more onslaught adds to this hour's attack, if that is still to come."""
        if self.state.phase == "capture" or extra < 1:
            return 0.0
        # Phase 2 is about to bring one henchman anyway.
        power = self.power + (self.state.phase == "hire" or not self.state.waiting)
        return weights.OPENING * (self.strike(power + extra) - self.strike(power))
