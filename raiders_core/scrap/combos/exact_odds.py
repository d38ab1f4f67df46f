"""The exact odds of a fight, a raid or a location, worked out from the cards with no game played."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from raiders_core.scrap.cards import FACES, SURE_KILL_ROLL, Card
from raiders_core.scrap.combos.loadouts import Loadout, Raid, card_of, checked, checked_pack, checked_raid
from raiders_core.scrap.messages import say
from raiders_core.scrap.pack import Pack
from raiders_core.scrap.rules.state import DEATH_COST
from raiders_core.scrap.rules.turn.stats import Shortfall, Stats, received, shortfall
from raiders_core.text.grammar import figure
from raiders_core.text.tables import Table, tabled

DIE = range(1, FACES + 1)
REROLLED = ("tie", "standoff")


class Face(NamedTuple):
    """What one roll leads to."""

    dice: tuple[int, ...]
    """Yours, and a rival's."""
    result: str
    """In a fight: win, kill (a sure one), lose, killed, bribe, tie or standoff (two sure kills).
    At a location: safe, kit, death or unfit. In a raid, also bunker, with no dice."""
    success: bool = False
    death: bool = False
    scrap: int = 0
    """Received, less a bribe paid."""
    cards: int = 0


@tabled
class Figures(NamedTuple):
    success: Fraction
    """The chance of winning the fight, or of coming back from the location with its result."""
    death: Fraction
    scrap: Fraction
    """The mean change of a purse that can pay for a death or a bribe."""
    cards: Fraction
    """The mean number of gear cards drawn."""

    def written(self) -> list[tuple[str, str]]:
        """Each figure's name, and its value as a decimal."""
        return [
            (say(f"table.{name}"), figure(float(value), ".1%" if name in ("success", "death") else ".2f"))
            for name, value in zip(self._fields, self, strict=True)
        ]

    def as_table(self) -> Table:
        rows = [(*row, str(value)) for row, value in zip(self.written(), self, strict=True)]
        return Table([say(f"table.{each}") for each in ("figure", "value", "exactly")], rows)

    def __repr__(self) -> str:
        return f"<{', '.join(f'{name} {value}' for name, value in self._asdict().items())}>"


MEASURES: dict[str, Callable[[Face], int]] = {
    "success": lambda face: face.success,
    "death": lambda face: face.death,
    "scrap": lambda face: face.scrap - DEATH_COST * face.death,
    "cards": lambda face: face.cards,
}


@tabled
@dataclass(frozen=True, slots=True, repr=False)
class Odds:
    loadout: Loadout
    against: Loadout | Raid | Card
    pack: Pack
    bribe: bool
    faces: tuple[Face, ...]
    short: Shortfall | None = None
    """The requirement that is not met."""
    spent: tuple[Card, ...] = ()
    """Your cards that add power."""

    @property
    def rival(self) -> Loadout | None:
        against = self.against
        return (
            against.defender if isinstance(against, Raid) else None if isinstance(against, Card) else against
        )

    @property
    def final_faces(self) -> list[Face]:
        """A reroll changes nothing, so the rolls that end the matter are equally likely to be the last."""
        return [face for face in self.faces if face.result not in REROLLED]

    def _mean(self, measure: str) -> Fraction:
        return Fraction(sum(map(MEASURES[measure], self.final_faces)), len(self.final_faces))

    @property
    def figures(self) -> Figures:
        return Figures(*map(self._mean, Figures._fields))

    @property
    def success(self) -> Fraction:
        return self._mean("success")

    @property
    def death(self) -> Fraction:
        return self._mean("death")

    @property
    def scrap(self) -> Fraction:
        return self._mean("scrap")

    @property
    def cards(self) -> Fraction:
        return self._mean("cards")

    def as_table(self) -> Table:
        return self.figures.as_table()

    def __repr__(self) -> str:
        return repr(self.figures)


def _power(cards: Iterable[Card]) -> int:
    return sum(card.power for card in cards)


def _paid(die: int, result: str, place: Card, character: Card) -> Face:
    """The modifier applies to the roll's sum and to the sure reward apart."""
    gains = (place.rolls[die - 1], place.reward)
    scrap = sum(received(gain.scrap, character) for gain in gains)
    return Face((die,), result, success=True, scrap=scrap, cards=sum(gain.cards for gain in gains))


def _compared(lead: int, kills: bool, killed: bool) -> str:
    if kills or killed:
        return "standoff" if kills and killed else "kill" if kills else "killed"
    return "win" if lead > 0 else "lose" if lead < 0 else "tie"


def _duel(mine: Loadout, rival: Loadout, pack: Pack) -> Odds:
    ours, theirs = mine.stats(pack), rival.stats(pack)
    lead = ours.power + _power(mine.boosts(pack)) - theirs.power - _power(rival.boosts(pack))
    faces = []
    for die, other in product(DIE, DIE):
        result = _compared(
            lead + die - other,
            kills=die == SURE_KILL_ROLL and ours.sure_kill and not theirs.immune,
            killed=other == SURE_KILL_ROLL and theirs.sure_kill and not ours.immune,
        )
        faces.append(Face((die, other), result, result in ("win", "kill"), result in ("lose", "killed")))
    return Odds(mine, rival, pack, False, tuple(faces), spent=tuple(mine.boosts(pack)))


def _raid(mine: Loadout, raid: Raid, pack: Pack) -> Odds:
    duel, faces = _duel(mine, raid.defender, pack), []
    if raid.bunkers >= raid.explosives:
        return Odds(mine, raid, pack, False, (Face((), "bunker"),), spent=duel.spent)
    lead = mine.stats(pack).power + _power(duel.spent) - _power(raid.defender.boosts(pack))
    for die in DIE:
        result = _compared(lead + die, kills=False, killed=False)
        faces.append(Face((die,), result, result == "win", result == "lose"))
    paid = (
        face._replace(scrap=raid.scrap // 2 * face.success)
        for face in (faces if raid.at_contest else duel.faces)
    )
    return replace(duel, against=raid, faces=tuple(paid))


def fight_chance(mine: Stats, rivals: Sequence[Stats], lead: int = 0) -> float:
    """One player against none, one or several. `lead` is from cards and a base.

    Sure kills count only against one, since in a group they depend on a choice.
    """
    lead += mine.power - sum(each.power for each in rivals)
    kills = len(rivals) == 1 and mine.sure_kill and not rivals[0].immune
    killed = len(rivals) == 1 and rivals[0].sure_kill and not mine.immune
    sums = Counter([0])
    for _ in rivals:
        sums = sum((Counter({total + die: ways for total, ways in sums.items()}) for die in DIE), Counter())
    results: Counter[str] = Counter()
    for die, (other, ways) in product(DIE, sums.items()):
        results[
            _compared(lead + die - other, kills and die == SURE_KILL_ROLL, killed and other == SURE_KILL_ROLL)
        ] += ways
    return (results["win"] + results["kill"]) / (results.total() - results["tie"] - results["standoff"])


def _enemy(mine: Loadout, enemy: Card, pack: Pack, bribe: bool) -> Odds:
    stats, boosts = mine.stats(pack, enemy.bans), mine.boosts(pack)

    def face(die: int) -> Face:
        kills = die == SURE_KILL_ROLL and stats.sure_kill and not enemy.immune
        result = _compared(stats.power + _power(boosts) + die - enemy.power, kills, killed=False)
        if result == "tie":
            return Face((die,), result)
        dies = result == "lose" or enemy.rolls[die - 1].death
        if dies and bribe and not kills:
            return Face((die,), "bribe", scrap=-enemy.price)
        if dies:
            return Face((die,), result, success=result != "lose", death=True)
        return _paid(die, result, enemy, pack.known[mine.character])

    return Odds(mine, enemy, pack, bribe, tuple(map(face, DIE)), spent=tuple(boosts))


def _location(mine: Loadout, place: Card, pack: Pack) -> Odds:
    stats, left = mine.stats(pack, place.bans), mine.boosts(pack)
    spent: list[Card] = []
    while (short := shortfall(place.requires, stats, _power(spent))) and short.stat == "power" and left:
        spent.append(left.pop(0))
    has_kit = any(card.kind == "kit" for card in left)

    def face(die: int) -> Face:
        if short:
            return Face((die,), "unfit")
        deadly = place.rolls[die - 1].death
        if deadly and not has_kit:
            return Face((die,), "death", death=True)
        return _paid(die, "kit" if deadly else "safe", place, pack.known[mine.character])

    return Odds(mine, place, pack, False, tuple(map(face, DIE)), short, tuple(spent))


def encounter_odds(mine: Loadout, card: Card, pack: Pack, bribe: bool = False) -> Odds:
    if card.kind == "enemy":
        return _enemy(mine, card, pack, bribe and card.price > 0)
    return _location(mine, card, pack)


def odds(
    loadout: Loadout, against: Loadout | Raid | str, pack: Pack | None = None, *, bribe: bool = False
) -> Odds:
    """Against another loadout, in a raid, or against the id of an enemy or a location.

    With `bribe`, an enemy who has a price is paid off whenever the roll would be fatal.
    """
    pack = checked_pack(pack)
    mine = checked(loadout, pack)
    if isinstance(against, Loadout):
        return _duel(mine, checked(against, pack), pack)
    if isinstance(against, Raid):
        return _raid(mine, checked_raid(against, pack), pack)
    return encounter_odds(mine, card_of(pack, "against", against, ("enemy", "location")), pack, bribe)
