"""Rules of thumb for what sites, henchmen and abilities are worth, in points.

They read only what is public and the seat's own hand, and know no card by name.
"""

from raiders_core.wasteland import choices
from raiders_core.wasteland.measures import Origin, defence, holds, on_side, onslaught, strength, tally
from raiders_core.wasteland.scoring import site_points
from raiders_core.wasteland.state import Site, State, Waiting
from raiders_core.wasteland.vocabulary import ALL, ENEMY_BASE, HAND, HERE, MARKET, Count, Effect, Place

HENCHMAN = 1.2
"""A healthy henchman on the base."""
GROWTH = 1.3
"""The onslaught that a base gains in an hour."""
BOLDNESS = 0.55
"""How likely a rival is to attack in an hour, given ample strength."""
SPOILS = 0.6
"""The share of a lost site's points that its new holder keeps."""
UNKNOWN = 0.6
"""How likely a condition is that can't be judged yet."""

_PER_UNIT = {
    "deploy": 1.6, "draw": 0.25, "hire": 0.5, "heal": 1.2, "wound": 0.9, "knock": 1.3, "move": 0.4,
    "return": 0.5, "dismiss": -1.0, "take": 1.3, "shift": 0.7, "destroy": 3.5, "attack": 1.8, "gain": 0.7,
    "onslaught": 0.4, "defence": 0.6, "income": 2.2, "hand": 0.15,
}  # fmt: skip


class Appraisal:
    """One seat's reading of a state. It is good until the state changes."""

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self._power = [onslaught(state, each, player.base) for each, player in enumerate(state.players)]
        self._rivals = len(state.players) - 1
        last_day = state.day >= state.days
        # Henchmen are worth nothing once the game is over.
        self.henchman = HENCHMAN * (min(1.0, sum([site.loot for site in state.sites]) / 8) if last_day else 1)

    def _outlook(self, holder: int, resource: str, loot: int, defenders: int) -> float:
        """A holder's net gain from a site, if the rivals move next."""
        prize = site_points(self.state.players[holder].trophies, resource)
        threat = max([power for seat, power in enumerate(self._power) if seat != holder])
        price = self.henchman * (defenders + 1)
        total, safe = 0.0, 1.0
        for left in range(min(loot, 12), 0, -1):
            threat_now = threat + GROWTH * (loot - left + 1) - defenders
            gain = SPOILS * (left + prize) - price
            if threat_now > 0:
                risk = BOLDNESS * min(1.0, threat_now / 1.5) * (1 if gain > 0 else 0.4)
                total -= safe * risk * max(0.0, gain) / self._rivals
                safe *= 1 - risk
            total += safe
        return total + safe * prize

    def site(self, site: Site, holder: int | None, loot: int, defenders: int) -> float:
        """What a site would be worth to this seat with that holder, loot and defence."""
        if holder is None:
            return 0.0
        collected = 1 if loot and holder == self.state.turn else 0
        value = collected + self._outlook(holder, site.resource, loot - collected, defenders)
        return value if holder == self.seat else -value / self._rivals

    def now(self, site: Site) -> float:
        return self.site(site, site.holder, site.loot, defence(self.state, site))

    def change(self, site: Site, loot: int = 0, defenders: int = 0) -> float:
        """What it is worth to add this much loot and defence to a site."""
        after = max(0, defence(self.state, site) + defenders)
        holder = site.holder if after or not defenders else None
        return self.site(site, holder, max(0, site.loot + loot), after) - self.now(site)

    def body(self, card: str) -> float:
        return self.henchman * (0.5, 1.0, 1.6)[strength(card)]

    def _sites(self, place: Place) -> list[Site]:
        return [
            site
            for site in self.state.sites
            if on_side(site, self.seat, place.side)
            and (place.max_loot is None or site.loot <= place.max_loot)
        ]

    def _units(self, effect: Effect, origin: Origin, spare: str | None) -> float:
        """How much of an effect's amount would find something to act on."""
        state, source, target = self.state, effect.source, effect.target
        if any(place and place.zone == "site" and not self._sites(place) for place in (source, target)):
            return 0
        amount: float = 1 if effect.verb == "attack" else abs(effect.amount)
        if effect.per and effect.per.place == HERE and origin.site is None:
            amount *= UNKNOWN
        elif effect.per:
            amount = min(effect.cap, amount * tally(state, self.seat, effect.per, origin))
        if effect.verb == "draw":
            return min(amount, len(state.players[self.seat].deck))
        if source == MARKET:
            return min(amount, len(state.market))
        if effect.who and source and not source.is_site and effect.who.kind != "this":
            present = tally(state, self.seat, Count("henchmen", source, effect.who), origin)
            if source == HAND and spare and state.cards[spare].fits(effect.who):
                present -= 1
            return max(0, min(amount, present))
        return min(amount, 3 if effect.amount == ALL else amount)

    def _likelihood(self, effect: Effect, origin: Origin, before: float) -> float:
        condition = effect.condition
        if condition is None:
            return 1.0
        if condition.test == "so":
            return before
        if origin.site is None and (condition.count is None or condition.count.place == HERE):
            return UNKNOWN
        return float(holds(self.state, self.seat, condition, origin))

    def ability(self, origin: Waiting, *, in_hand: bool = False) -> float:
        """What an ability would be worth if it were used now."""
        total, likelihood, did, supplied = 0.0, 1.0, 0.0, False
        for effect in self.state.cards[origin.card].ability:
            if not effect.joined:
                likelihood = self._likelihood(effect, origin, did)
            units = self._units(effect, origin, origin.card if in_hand else None) if likelihood else 0
            if supplied and effect.source == HAND:
                units = max(units, UNKNOWN)
            supplied = supplied or (units > 0 and (effect.verb == "draw" or effect.target == HAND))
            did = likelihood * min(1, units)
            total += likelihood * units * self._unit_worth(effect)
        return total

    def _unit_worth(self, effect: Effect) -> float:
        if effect.verb == "gain" and effect.who:
            return self.body(effect.who.kind)
        worth = _PER_UNIT[effect.verb]
        if effect.verb == "move" and effect.who and effect.who.health != "healthy":
            return worth + UNKNOWN * bool(self.state.players[self.seat].wounded)
        if effect.until:
            hostile = effect.target is not None and effect.target.side == ENEMY_BASE.side
            worth *= 1 if (effect.amount < 0) == hostile else -1
            worth *= 3 if effect.verb == "onslaught" and effect.until == "day" else 1
        return worth

    def promise(self, card: str) -> float:
        """What a card's ability is worth in the long run, whatever the table is like now."""
        total = 0.0
        for effect in self.state.cards[card].ability:
            amount = 1 if effect.verb == "attack" else min(3, abs(effect.amount))
            total += amount * self._unit_worth(effect) * (UNKNOWN if effect.condition or effect.joined else 1)
        return total

    def site_answer(self, effect: Effect, site: Site) -> float:
        """What it is worth to name this site for the ability being resolved."""
        task = self.state.task
        assert task
        if choices.pending(effect, task.answers) == "source":
            taken = min(task.left, site.loot)
            match effect.verb:
                case "take":
                    return taken + self.change(site, loot=-taken)
                case "shift":
                    return self.change(site, loot=-taken)
                case "destroy":
                    return -self.now(site)
            return self.change(site, defenders=-min(task.left, len(site.squad)))
        if effect.verb == "shift":
            return self.change(site, loot=task.left)
        if effect.verb == "income":
            return self.now(site) + site.loot
        return self.change(site, defenders=task.left if effect.amount > 0 else -task.left)
