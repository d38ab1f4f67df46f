"""Rules of thumb for what abilities are worth, in points.

They read only what is public and the seat's own cards, and know no card by name.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from raiders_core.wasteland.abilities import choices
from raiders_core.wasteland.abilities.program import Step, is_own
from raiders_core.wasteland.abilities.reading import parse_ability
from raiders_core.wasteland.abilities.tree import Ability, Choice, Cost, Each, If, May, branches
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.verbs.verb import Act
from raiders_core.wasteland.abilities.vocabulary import (
    ALL,
    BASE,
    HERE,
    REFERRING,
    THAT_SITE,
    TOKENS,
    Condition,
    Count,
    Effect,
    Place,
)
from raiders_core.wasteland.rules.measures import (
    fitting_count,
    fitting_seats,
    fitting_sites,
    has_fighter,
    holds,
    strength,
    tally,
)
from raiders_core.wasteland.rules.state import SITE_LOOT, Memory, Site, Task, Waiting
from raiders_core.wasteland.strategy import weights
from raiders_core.wasteland.strategy.site_worth import SiteWorth

_ATTACKS_A_DAY = 3
_EVENTS_A_DAY = 2.0
_ROUNDS = 1.5
"""How often a loop goes round, where that can't be counted yet."""


@dataclass(slots=True)
class Forecast:
    """An ability played through in the mind. For a squad, the squad's plan prices all but `worth`."""

    origin: Task
    squad: Sequence[str] = ()
    in_hand: bool = False
    worth: float = 0.0
    taken: float = 0.0
    """Loot taken from the squad's site."""
    removed: float = 0.0
    """Loot that leaves that site, taken or not."""
    guards: float = 0.0
    deploys: float = 0.0
    did: float = 0.0
    """How likely it is that the last effect did something."""
    handled: float = 0.0
    supplied: float = 0.0
    """Cards that have come into the hand."""

    @property
    def total(self) -> float:
        return (
            self.worth
            + VERBS["take"].worth * self.taken
            + self.deploys
            + VERBS["defence"].worth * self.guards
        )

    def fork(self) -> "Forecast":
        return Forecast(
            self.origin.copy(), self.squad, self.in_hand, self.worth, self.taken, self.removed,
            self.guards, self.deploys, self.did, self.handled, self.supplied,
        )  # fmt: skip


def unit_worth(effect: Effect) -> float:
    worth, source, target = VERBS[effect.verb].worth, effect.source, effect.target
    if effect.verb == "gain" and effect.who:
        return worth * (weights.SLAVE if effect.who.kind == "slave" else weights.FANATIC)
    if effect.who and not is_own(effect):
        return abs(worth)
    if effect.verb == "return" and source and target and target.zone not in ("base", "hand"):
        return 0.0 if source.zone in ("hand", "deck", "top") else -worth
    if effect.until:
        hostile = target is not None and target.side != "own"
        worth *= 1 if (effect.amount < 0) == hostile else -1
        worth *= _ATTACKS_A_DAY if effect.verb == "onslaught" and effect.until == "day" else 1
    return worth


def _times(when: Effect) -> float:
    """How often to expect its event."""
    return _EVENTS_A_DAY if when.until == "day" and not when.once else weights.UNKNOWN


def _sum(ability: Ability) -> float:
    total = 0.0
    for effect, units in likely_units(ability):
        total += units * unit_worth(effect)
    return total


def likely_units(ability: Ability, likelihood: float = 1.0) -> Iterator[tuple[Effect, float]]:
    """How much of each effect to expect, whatever the table is like."""
    for node in ability:
        match node:
            case Effect() if node.body:
                yield from likely_units(node.body, likelihood * _times(node))
            case Effect():
                yield node, likelihood * (1 if node.verb == "attack" else min(3, abs(node.amount)))
            case If():
                yield from likely_units(node.then, likelihood * weights.UNKNOWN)
                yield from likely_units(node.otherwise, likelihood * (1 - weights.UNKNOWN))
            case Choice():
                yield from likely_units(max(node.options, key=_sum), likelihood)
            case Each():
                yield from likely_units(node.body, likelihood * _ROUNDS)
            case _ if _sum(body := sum(branches(node), ())) > 0:
                yield from likely_units(body, likelihood)


@lru_cache(maxsize=4096)
def _promise(line: str, trigger: str) -> float:
    return _sum(parse_ability(line, trigger))


def _pays_off(after: Ability) -> Ability:
    """What follows an effect only if it was done."""
    return after[:1] if after and isinstance(after[0], If) and after[0].condition.test == "so" else ()


class Appraisal(SiteWorth):
    """One seat's reading of a state. It is good until the state changes."""

    __slots__ = ()

    def promise(self, card: str, trigger: str | None = None) -> float:
        """What a card's ability is worth whatever the table is like; nothing unless it has that trigger."""
        definition = self.state.cards[card]
        if not definition.ability or trigger not in (None, definition.trigger):
            return 0.0
        return _promise(definition.line, definition.trigger)

    def ability(self, origin: Waiting, *, in_hand: bool = False) -> float:
        """What an ability would be worth if it were used now."""
        return self.forecast(origin, in_hand=in_hand).worth

    def forecast(self, origin: Waiting, squad: Sequence[str] = (), *, in_hand: bool = False) -> Forecast:
        """What an ability would do now, or once `squad` has brought it to its site."""
        task, definition = Task(origin.card, origin.site, origin.beaten), self.state.cards[origin.card]
        if origin.beaten and origin.site is not None and definition.program.remembers:
            task.memory = Memory(foe=self.state.sites[origin.site].holder if squad else origin.foe)
        if origin.step is not None:
            task.memory = Memory(site=origin.site)
            return self._play(definition.program.steps[origin.step].body, Forecast(task), 1.0)
        return self._play(definition.ability, Forecast(task, squad, in_hand), 1.0)

    def _play(self, ability: Ability, trial: Forecast, likelihood: float) -> Forecast:
        for at, node in enumerate(ability):
            match node:
                case Effect() if not node.body:
                    self._do(node, trial, likelihood)
                case Effect():
                    times = _times(node) * (self._day_left() if node.until == "day" and not node.once else 1)
                    trial.worth += likelihood * times * max(0.0, _sum(node.body))
                case If():
                    chance = self._likelihood(node.condition, trial)
                    if chance:
                        trial = self._play(node.then, trial, likelihood * chance)
                    else:
                        trial.did = 0.0
                    if node.otherwise and chance < 1:
                        trial = self._play(node.otherwise, trial, likelihood * (1 - chance))
                case Choice():
                    trials = [self._play(option, trial.fork(), likelihood) for option in node.options]
                    trial = max(trials, key=lambda each: each.total)
                case Each():
                    trial = self._go_round(node, trial, likelihood)
                case _:
                    trial = max(
                        self._offered(node, ability[at + 1 :], trial, likelihood), key=lambda pair: pair[0]
                    )[1]
        return trial

    def _offered(
        self, node: May | Cost, after: Ability, trial: Forecast, likelihood: float
    ) -> list[tuple[float, Forecast]]:
        """Saying no and saying yes, each with what it comes to."""
        no, yes = trial.fork(), trial.fork()
        no.did = no.handled = 0.0
        yes = self._play((node.price,) if isinstance(node, Cost) else node.body, yes, likelihood)
        if isinstance(node, Cost):
            yes = self._play(node.reward, yes, likelihood) if yes.handled >= node.price.amount else no
        return [(self._play(_pays_off(after), each.fork(), likelihood).total, each) for each in (no, yes)]

    def _go_round(self, node: Each, trial: Forecast, likelihood: float) -> Forecast:
        state, over, handled = self.state, node.over, 0.0
        members = (fitting_sites if over.is_site else fitting_seats)(state, self.seat, over, trial.origin)
        for member in members:
            trial.origin.remember(**{"site" if over.is_site else "rival": member})
            trial = self._play(node.body, trial, likelihood)
            handled += trial.handled
        trial.handled, trial.did = handled, likelihood * min(1, handled)
        return trial

    def _do(self, effect: Effect, trial: Forecast, likelihood: float) -> None:
        units = self._units(effect, trial)
        trial.did, trial.handled = likelihood * (units if units < 1 else 1), units
        if not units:
            return
        verb, source, target, squad = effect.verb, effect.source, effect.target, trial.squad
        if "hand" in VERBS[verb].supplies or (target and target.zone == "hand" and is_own(effect)):
            trial.supplied += units
        if squad and VERBS[verb].noun == "loot" and verb != "fill" and source and source.zone == "here":
            trial.removed += likelihood * units
            trial.taken += likelihood * units * (verb == "take")
        elif squad and verb in ("gain", "defence", "move") and target and target.zone == "here":
            trial.guards += likelihood * (units if effect.amount > 0 else -units)
            trial.worth += likelihood * units * self._posting(effect)
        elif squad and verb == "deploy" and source and source.zone == "hand":
            trial.deploys += likelihood * units
        else:
            trial.worth += likelihood * self._worth(effect, trial.origin, units)
        if self.state.cards[trial.origin.card].program.remembers:
            self._name(effect, trial.origin)

    def _name(self, effect: Effect, origin: Task) -> None:
        """Guess which site and opponent an effect would name."""
        for place, is_source in ((effect.source, True), (effect.target, False)):
            if place and place.is_chosen and place.is_site:
                sites = fitting_sites(self.state, self.seat, place, origin)
                best = max(sites, key=lambda at: self._at_site(effect, self.state.sites[at], 1, is_source))
                holder = self.state.sites[best].holder
                origin.remember(
                    site=best, rival=origin.memory.rival if holder in (None, self.seat) else holder
                )
            elif place and place.is_chosen:
                origin.remember(rival=fitting_seats(self.state, self.seat, place, origin)[0])

    def _tally(self, count: Count, trial: Forecast) -> float:
        origin, squad = trial.origin, trial.squad
        if count.what in ("moved", "those"):
            return trial.handled * (1 if count.what == "moved" else weights.UNKNOWN)
        number = tally(self.state, self.seat, count, origin)
        if not squad or origin.site is None:
            return number
        if count.what == "sites" and count.place.side == "own":
            return number + (origin.beaten is not None)
        if count.what == "henchmen" and count.place.side == "own" and count.who.health != "wounded":
            arriving = fitting_count(self.state, squad, count.who)
            arriving -= count.who.which == "other"
            return number + arriving * {"base": -1, "here": 1, "sites": 1}.get(count.place.zone, 0)
        return number

    def _likelihood(self, condition: Condition, trial: Forecast) -> float:
        if condition.parts:
            return (min if condition.test == "and" else max)(
                self._likelihood(each, trial) for each in condition.parts
            )
        if condition.test == "so":
            return 1 - trial.did if condition.negated else trial.did
        count = condition.count
        if condition.test != "count" or count is None:
            return float(holds(self.state, self.seat, condition, trial.origin))
        if count.what == "those" and not trial.origin.memory.cards:
            return weights.UNKNOWN
        number = (
            tally(self.state, self.seat, count, trial.origin)
            if count.what == "those"
            else self._tally(count, trial)
        )
        if trial.in_hand and count.what == "henchmen" and count.place == BASE and not count.who.which:
            number += count.who.health != "wounded" and self.state.cards[trial.origin.card].fits(count.who)
        return float(number >= condition.least and (condition.most is None or number <= condition.most))

    def _sites(self, place: Place, origin: Task) -> list[Site]:
        return [self.state.sites[at] for at in fitting_sites(self.state, self.seat, place, origin)]

    def _units(self, effect: Effect, trial: Forecast) -> float:
        """How much of an effect's amount would find something to act on."""
        source, who, origin = effect.source, effect.who, trial.origin
        for place in (source, effect.target):
            if place and place.zone in ("site", "that") and not self._sites(place, origin):
                return 0
        amount: float = abs(effect.amount)
        if effect.per:
            amount = min(effect.cap, amount * (self._tally(effect.per, trial) // effect.per.every))
        if who and who.which in REFERRING:
            return min(amount, trial.handled or len(origin.memory.cards) or 1)
        if source is None:
            if (stock := VERBS[effect.verb].stock) is None:
                return amount
            act = Act(Task(origin.card, left=round(amount)), effect, self.seat, None, None)
            return min(amount, stock(self.state, act))
        if source.zone in ("market", "mercenaries", "top", "tricks") and source.side == "own":
            piles = {
                "market": self.state.market,
                "mercenaries": self.state.mercenaries,
                "top": self.player.deck,
            }
            return min(amount, len(piles.get(source.zone, self.player.tricks)))
        if who and who.kind not in ("this", "trick") and not source.is_site and source.zone != "top":
            if source.zone == "hand" and source.side == "own":
                present: float = fitting_count(self.state, self.player.hand, who)
                present += trial.supplied - (trial.in_hand and self.state.cards[origin.card].fits(who))
            else:
                present = self._tally(Count("henchmen", source, who), trial)
            return max(0, min(amount, present))
        if amount == ALL and source.is_site:
            if who and who.kind in TOKENS and not trial.squad:
                return max([site.squad.count(who.kind) for site in self._sites(source, origin)], default=0)
            held = [len(site.squad) if who else site.loot for site in self._sites(source, origin)]
            return max([1, len(trial.squad) if who else 0, *held])
        return amount

    def _best_promise(self, cards: Sequence[str], effect: Effect, trigger: str, other_than: str) -> float:
        """The share that an effect earns of the best ability that it could fire."""
        assert effect.who
        best, definitions = 0.0, self.state.cards
        for card in cards:
            definition = definitions[card]
            if definition.trigger == trigger and card != other_than and definition.fits(effect.who):
                promise = self.promise(card)
                best = promise if promise > best else best
        return weights.FOLLOW_UP * best

    def _posting(self, effect: Effect) -> float:
        """What it costs the base to put a guard on a site."""
        if effect.verb != "move" or not effect.who or effect.source != BASE:
            return 0.0
        if effect.who.health != "healthy" and self.player.wounded:
            return self._best_promise(self.player.wounded, effect, "capture", "")
        return self._best_promise(self.player.base, effect, "capture", "") - self.henchman

    def _worth(self, effect: Effect, origin: Task, units: float) -> float:
        verb, source, target = VERBS[effect.verb], effect.source, effect.target
        if "attack" in verb.supplies:
            can_lead = has_fighter(self.state, self.player.base)
            power = min(units, self.power + 1) if verb.name == "attack" else self.power + 1
            return weights.OPENING * self.strike(power) * can_lead + verb.worth * (verb.name != "attack") / 10
        total, at_sites = 0.0, False
        for place, is_source in ((source, True), (target, False)) if verb.at_site else ():
            if place and (place.is_site or place.zone == "sites"):
                worths = [
                    self._at_site(effect, site, max(1, round(units)), is_source)
                    for site in self._sites(place, origin)
                ]
                total += sum(worths) if place.zone == "sites" else max(worths, default=0.0)
                at_sites = True
        if target and target.zone == "sites":
            # It also covers the sites still to be taken.
            total += units * unit_worth(effect) * (effect.until == "day") * self._day_left()
        if verb.name == "move":
            return total + units * self._posting(effect)
        if at_sites:
            return total
        is_points = "loot" in verb.supplies or verb.noun == "trick"
        total = min(units, 6) * unit_worth(effect) * (1.0 if is_points else max(0.1, self.time_left))
        if verb.name == "dismiss" and effect.who and effect.who.kind == "slave":
            total *= weights.SLAVE
        if effect.until == "day":
            total *= self._day_left()
        if verb.name == "deploy" and not effect.quiet:
            total += self._best_promise(self.player.hand, effect, "entry", origin.card)
        if "onslaught" in verb.supplies and effect.amount > 0 and (target is None or target.side == "own"):
            total += self.opening(units)
        elif verb.name == "gain" and effect.who:
            total += self.opening(units * strength(effect.who.kind))
        return total

    def _day_left(self) -> float:
        """About 1 in the middle of a day, and 2 at its start."""
        return 2 * sum([site.loot for site in self.state.sites]) / (SITE_LOOT * (len(self.state.players) + 1))

    def _at_site(self, effect: Effect, site: Site, amount: int, is_source: bool) -> float:
        at_site = VERBS[effect.verb].at_site
        return at_site(self, effect, site, amount, is_source) if at_site else 0.0

    def _under_way(self) -> Forecast:
        task = self.state.task
        assert task
        return Forecast(task.copy(), did=float(task.did), handled=task.memory.moved)

    def site_answer(self, step: Step, index: int) -> float:
        """What it is worth to name this site for the ability being resolved."""
        trial, site = self._under_way(), self.state.sites[index]
        task = trial.origin
        is_source = choices.pending(step, task.answers) == "source"
        amount = len(self.player.base) if step.verb == "move" and task.left == ALL else task.left
        worth = self._at_site(step, site, amount, is_source)
        if not self.state.cards[task.card].program.remembers:
            return worth
        task.remember(
            site=index, rival=task.memory.rival if site.holder in (None, self.seat) else site.holder
        )
        return worth + self._play(step.after, replace(trial, did=1.0, handled=1.0), 1.0).total

    def option_answer(self, step: Step, number: int) -> float:
        """What an option of a choice is worth; or, as 1 and 2, saying no and saying yes."""
        if isinstance(step.node, May | Cost):
            return self._offered(step.node, step.after, self._under_way(), 1.0)[number - 1][0]
        assert step.node
        return self._play(branches(step.node)[number - 1], self._under_way(), 1.0).total

    def amount_answer(self, step: Step, amount: int) -> float:
        """What it is worth to do this much more of an `up to` effect, with all that hangs on it."""
        trial = self._under_way()
        done, task = trial.handled, trial.origin
        if amount:
            named = choices.source_site(task, step, task.answers)
            if named is not None:
                task.remember(site=named)
            source = step.source if named is None or step.source == HERE else THAT_SITE
            trial.worth = self._worth(replace(step, source=source), task, amount)
        trial.handled, trial.did = done + amount, float(done + amount > 0)
        return self._play(step.after, trial, 1.0).total
