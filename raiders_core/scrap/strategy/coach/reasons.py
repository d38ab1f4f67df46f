"""What speaks for a plan and against it, in sentences made of public facts and the seat's own cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from raiders_core.scrap.cards import FACES, MEDICINES, Card
from raiders_core.scrap.combos.exact_odds import encounter_odds, fight_chance
from raiders_core.scrap.combos.loadouts import Loadout
from raiders_core.scrap.messages import say, side_name
from raiders_core.scrap.pack import Pack
from raiders_core.scrap.rules.imagine import unseen
from raiders_core.scrap.rules.moves import Move
from raiders_core.scrap.rules.scoring import card_points
from raiders_core.scrap.rules.state import DEATH_COST, SEATS
from raiders_core.scrap.rules.story import player_name, team_name
from raiders_core.scrap.rules.turn.stats import Stats, loadout, received
from raiders_core.scrap.rules.view import PlayerView, View
from raiders_core.scrap.strategy.coach.foresight import Walk
from raiders_core.tutor.coach.facts import Fact, Teller

_for, _against = Teller(say, "for", "advice"), Teller(say, "against", "advice")
_SPENDING = ("play", "raid", "discard", "recycle", "give")
_RISKY = 10
"""The percentage of deaths from which exploring is called a risk."""


def _me(view: View) -> PlayerView:
    assert view.seat is not None
    return view.players[view.seat]


def _held(view: View, *kinds: str) -> list[Card]:
    return [view.cards[card] for card in _me(view).hand or () if view.cards[card].kind in kinds]


def _stats(view: View, player: PlayerView, place: str = "") -> Stats:
    cards, bans = view.cards, view.cards[place].bans if place else ()
    return loadout(cards[player.character], cards.get(player.weapon), cards.get(player.armour), bans)


def _loot(view: View, card: str) -> int:
    """The mean scrap that a contest would pay this seat."""
    contest, character = view.cards[card], view.cards[_me(view).character]
    rolled = sum(received(each.scrap, character) for each in contest.rolls) / FACES
    return round(rolled + received(contest.reward.scrap, character))


def _gear(view: View, walk: Walk) -> Iterator[Fact]:
    me = _me(view)
    for _, move in walk.made:
        if move.verb in ("equip", "stow") or move.zone == "active":
            worn = move.card if move.verb == "equip" else ""
            me = (
                me._replace(weapon=worn)
                if view.cards[move.card].kind == "weapon"
                else me._replace(armour=worn)
            )
    before, power = _me(view).stats.power, _stats(view, me).power
    if power > before:
        yield _for(4 + power - before, "stronger", amount=power, before=before, power=power)
    elif power < before:
        yield _against(3 + before - power, "weaker", amount=-power, before=before, power=power)


def _explore(view: View, move: Move) -> Iterator[Fact]:
    me, pack = _me(view), Pack.of(view.cards)
    left = Counter(unseen(view, ("location", "enemy")))
    mine = Loadout(me.character, me.weapon, me.armour, [card.id for card in _held(view, *MEDICINES, "enemy")])
    if odds := [encounter_odds(mine, view.cards[card], pack).figures for card in left]:
        scrap = fmean([each.scrap + DEATH_COST * each.death for each in odds], left.values())
        death = round(100 * fmean([each.death for each in odds], left.values()))
        yield _for(4, "explores", scrap=round(scrap))
        if death >= _RISKY:
            yield _against(2 + death / 10, "deadly", amount=death, percent=death)


def _fight(view: View, rivals: Sequence[int], place: str = "", base: int = 0) -> Iterator[Fact]:
    """The odds of a fight in which this seat plays all that it holds, and nobody else plays a card."""
    mine, theirs = (
        _stats(view, _me(view), place),
        [_stats(view, view.players[seat], place) for seat in rivals],
    )
    spare = sum(card.power for card in _held(view, *MEDICINES, "enemy"))
    percent = round(100 * fight_chance(mine, theirs, spare - base))
    attack, defence = mine.power + spare, base + sum(each.power for each in theirs)
    share = say("advice.share-" + {0: "none", 100: "all"}.get(percent, "some"), percent=percent)
    tell, key = (_for, "favoured") if percent >= 50 else (_against, "outmatched")
    yield tell(7, key, amount=abs(percent - 50), attack=attack, defence=defence, share=share)


def _raid(view: View, move: Move) -> Iterator[Fact]:
    side = view.side_of(move.seat)
    if move.on:
        yield _for(6, "blows-up", pay=view.cards[move.on].pay)
        return
    needed, held = 1 + (view.cards[side.wall].explosives if side.wall else 0), len(_held(view, "explosive"))
    if held < needed:
        yield _against(8, "walled", need=needed, have=held)
        return
    yield from _fight(view, view.at_home(side), base=view.cards[side.base].power if side.base else 0)
    who, prize = side_name(side.name), side.scrap // 2
    if view.ending.raid_is_out:
        yield _for(9, "knockout", topic="prize", who=who)
    elif prize >= view.cards[move.card].value:
        yield _for(min(8, 3 + prize / 100), "prize", amount=prize, who=who, scrap=prize)
    else:
        yield _against(4, "poor", who=who, scrap=prize)
    if hidden := sum(view.players[seat].hand_size - len(view.players[seat].bribed) for seat in side.seats):
        yield _against(3, "hidden", amount=hidden, who=who, count=hidden)


def _challenge(view: View, move: Move) -> Iterator[Fact]:
    card, occupants = next(each for each in view.contests if move.seat in each.occupants)
    yield from _fight(view, occupants, card)
    yield _for(6, "ousts", card=view.cards[card].title, who=player_name(move.seat), scrap=_loot(view, card))


def _take_loot(view: View, move: Move) -> Iterator[Fact]:
    yield _for(5, "loots", scrap=_loot(view, view.contests[_me(view).contest or 0].card))


def _build(view: View, move: Move) -> Iterator[Fact]:
    card = view.cards[move.card]
    yield _for(6, "furnace", pay=card.pay) if card.pay else _for(5, "wall", count=card.explosives)


def _join(view: View, move: Move) -> Iterator[Fact]:
    yield _for(6, "joins", card=view.cards[view.encounter].title, scrap=_loot(view, view.encounter))
    if any(view.players[seat].side != _me(view).side for seat in view.entrants):
        yield _against(3, "clash")


def _kill(view: View, move: Move) -> Iterator[Fact]:
    power = _stats(view, view.players[move.seat], view.place).power
    yield _for(6, "kills", amount=power, who=player_name(move.seat), power=power)


def _pay(view: View, move: Move) -> Iterator[Fact]:
    yield _against(5, "pays", amount=move.amount, who=player_name(move.seat), scrap=move.amount)


def _chest(view: View, move: Move) -> Iterator[Fact]:
    yield _for(2, f"{move.verb}s", topic=str(move), card=view.cards[move.card].title)


def _discard(view: View, move: Move) -> Iterator[Fact]:
    if view.ask and view.ask.kind == "excess":
        card = view.cards[move.card]
        yield _for(4, "sheds", amount=-card.value, card=card.title, half=card_points(card.value))


def _window(view: View, move: Move) -> Iterator[Fact]:
    """Playing the one kind of card that a question asks for, or passing although one could."""
    assert view.ask
    kind = view.ask.kind
    if kind == "ally" and move.verb == "play":
        yield _for(5, "allies", power=_me(view).stats.power + view.cards[move.card].power)
        yield _against(4, "ally-dies")
    elif kind in ("kit", "bunker", "blast") and move.verb == "play":
        yield _for(8, f"{kind}-played")
    elif kind in ("kit", "bunker", "blast") and any(each.verb == "play" for each in view.moves):
        yield _against(7, f"{kind}-kept")
    elif kind in ("ally", "join") and not view.only_pass:
        yield _for(4, "stays-out")


_BY_VERB: dict[str, Callable[[View, Move], Iterator[Fact]]] = {
    "explore": _explore,
    "raid": _raid,
    "challenge": _challenge,
    "loot": _take_loot,
    "build": _build,
    "join": _join,
    "kill": _kill,
    "pay": _pay,
    "discard": _discard,
    "store": _chest,
    "take": _chest,
    "play": _window,
    "pass": _window,
}


def _added(walk: Walk, *targets: str) -> int:
    """The power that a plan's cards add to these seats or to `enemy`."""
    plays = [(view, move) for view, move in walk.made if move.verb == "play"]
    return sum(
        view.cards[move.card].power
        for view, move in plays
        if view.ask and view.ask.kind in ("react", "boost") and (move.on or _me(view).name) in targets
    )


def _standing(view: View, walk: Walk) -> Iterator[Fact]:
    """How a plan leaves the fight whose dice are on the table."""
    teams = [each for each in view.tallies if not each.beaten]
    totals = [
        each.total + _added(walk, *([SEATS[seat] for seat in each.seats] or ["enemy"])) for each in teams
    ]
    if len(teams) < 2:
        return
    mates = view.sides[_me(view).side].seats
    ours = next((at for at, each in enumerate(teams) if set(each.seats) & set(mates)), None)
    if ours is None:
        before, after = (sums.index(max(sums)) for sums in ([each.total for each in teams], totals))
        if before != after and totals.count(max(totals)) == 1:
            yield _for(6, "tips", who=team_name(view, teams[before]))
        return
    mine, theirs = totals.pop(ours), max(totals)
    if "bribe" in walk.moves:
        price = view.cards[view.encounter].price
        yield _for(5, "bribe-gains", power=view.cards[view.encounter].power)
        yield _for(8, "bribe-saves", price=price) if mine < theirs else _against(7, "bribe-idle", price=price)
    elif mine > theirs:
        yield _for(8, "ahead", mine=mine, theirs=theirs)
    else:
        yield (
            _against(8, "behind", mine=mine, theirs=theirs) if mine < theirs else _for(6, "level", mine=mine)
        )


def _requirement(view: View, walk: Walk) -> Iterator[Fact]:
    if short := dict(view.shortfalls).get(SEATS.index(_me(view).name)):
        is_met = short.have + _added(walk, _me(view).name) >= short.need
        tell, key = (_for, "meets") if is_met else (_against, "falls-short")
        yield tell(7, key, need=short.need, card=view.cards[view.place].title)


def _spent(walk: Walk) -> Counter[str]:
    return Counter(move.card for _, move in walk.made if move.verb in _SPENDING)


def _cards(view: View, walk: Walk, others: Sequence[Walk]) -> Iterator[Fact]:
    if scrap := sum(view.cards[move.card].value for _, move in walk.made if move.verb == "recycle"):
        yield _for(6, "recycles", amount=scrap, scrap=scrap, half=card_points(scrap))
    for _, move in walk.made:
        if move.verb in _SPENDING:
            card = view.cards[move.card]
            # Too light to be a drawback in advice, this is told only of a move that proved worse.
            yield _against(2, "spends", topic=("spends", card.id), card=card.title)
    me, spent = _me(view), _spent(walk)
    worn = {move.card for _, move in walk.made if move.verb == "equip"}
    for name in dict.fromkeys(card for other in others for card in _spent(other) - spent):
        if name in (me.weapon, me.armour, *(me.hand or ())) and name not in worn:
            key = "keeps-another" if spent[name] else "keeps"
            yield _for(3, key, topic=("keeps", name), card=view.cards[name].title)
            return


def facts(view: View, walk: Walk, others: Sequence[Walk]) -> list[Fact]:
    found = [*_gear(view, walk), *_standing(view, walk), *_requirement(view, walk)]
    for before, move in walk.made:
        found += _BY_VERB[move.verb](before, move) if move.verb in _BY_VERB else ()
    return [*found, *_cards(view, walk, others)]
