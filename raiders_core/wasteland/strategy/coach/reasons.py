"""What speaks for a plan and against it, in sentences made of public facts and the seat's own cards."""

from collections.abc import Iterator, Sequence
from typing import Any

from raiders_core.engine.events import Event
from raiders_core.tutor.coach.facts import Fact, Teller
from raiders_core.wasteland.messages import gang_name, say
from raiders_core.wasteland.rules.measures import defence, has_fighter, onslaught
from raiders_core.wasteland.rules.moves import parse_move
from raiders_core.wasteland.rules.scoring import FIRST_SITE, UNUSED_TRICK, site_points
from raiders_core.wasteland.rules.story import names_of, site_text
from raiders_core.wasteland.rules.view import View
from raiders_core.wasteland.strategy.coach.foresight import Walk

_LONG_CHAIN = 3
_for, _against, _open = Teller(say, "for"), Teller(say, "against"), Teller(say, "open")


def _gang(view: View, seat: int) -> str:
    return gang_name(view.players[seat].gang)


def _events(walk: Walk, *kinds: str) -> list[Event]:
    return [event for event in walk.events if event.kind in kinds]


def _trophies(view: View, seat: int, walk: Walk) -> Iterator[Fact]:
    # Sites are awarded in order and renumbered as they go, so their places are read off the start.
    owned = list(view.players[seat].trophies)
    awarded = [
        (index, site)
        for index, site in enumerate(walk.sites)
        if not site.loot and site.holder is not None and _events(walk, "trophy")
    ]
    for index, site in awarded:
        name = site_text(site.resource, index)
        if site.holder == seat:
            points = site_points(owned, site.resource)
            owned.append(site.resource)
            kind = "first" if points == FIRST_SITE else "repeated"
            rival = _gang(view, (seat + 1) % len(view.players))
            yield _for(
                6 + points,
                f"{kind}-trophy",
                topic=("site", index),
                amount=2,
                site=name,
                gang=rival,
                points=points,
            )
        elif site.holder is not None:
            yield _against(6, "gift", topic=("gift", index), site=name, gang=_gang(view, site.holder))


def _safety(view: View, seat: int, walk: Walk, index: int, weight: float) -> Fact:
    state, site = walk.state, walk.sites[index]
    name, standing = site_text(site.resource, index), defence(state, site)
    threats = [
        (onslaught(state, rival, player.base), rival)
        for rival, player in enumerate(state.players)
        if rival != seat and has_fighter(state, player.base)
    ]
    if not threats:
        return _for(weight, "leaderless", topic=("safety", index), site=name)
    power, rival = max(threats)
    words: dict[str, Any] = {
        "gang": _gang(view, rival),
        "onslaught": power,
        "defence": standing,
        "site": name,
    }
    if power > standing:
        return _against(weight + 1, "exposed", topic=("safety", index), **words)
    return _for(weight, "holds", topic=("safety", index), lacking=standing + 1 - power, **words)


def _is_open(walk: Walk, index: int) -> bool:
    return any(site is walk.sites[index] for site in walk.state.sites)


def _sites(view: View, seat: int, walk: Walk) -> Iterator[Fact]:
    places = list(range(len(view.sites)))
    marched = set()
    for event in _events(walk, "destroy", "attack", "occupy", "reinforce", "post"):
        index = places.pop(event.facts["site"]) if event.kind == "destroy" else places[event.facts["site"]]
        before, name = view.sites[index], site_text(view.sites[index].resource, index)
        if event.kind == "destroy":
            if before.holder is None or before.holder == seat:
                tell = _against if before.holder == seat else _for
                yield tell(5, "destroy-other", topic=("destroy", index), site=name, loot=event.facts["count"])
            else:
                loser = _gang(view, before.holder)
                yield _for(
                    9, "destroy", topic=("site", index), site=name, loot=event.facts["count"], gang=loser
                )
            continue
        if index in marched:
            continue
        marched.add(index)
        owner = event.facts["enemy"] if event.kind == "attack" else seat
        points = site_points(view.players[owner].trophies, before.resource)
        kind = "reinforce" if event.kind == "post" else event.kind
        # A site that is gone has its trophy to tell, unless the line was cut short of that.
        if _is_open(walk, index) or not _events(walk, "trophy", "destroy"):
            words: dict[str, Any] = {
                "site": name,
                "loot": before.loot,
                "points": points,
                "gang": _gang(view, owner),
            }
            yield _for(8 if kind == "attack" else 6, kind, topic=("site", index), **words)
    if walk.stop == "hour" and walk.state.day == view.day:
        yield from _standings(view, seat, walk, marched)


def _standings(view: View, seat: int, walk: Walk, marched: set[int]) -> Iterator[Fact]:
    """How the hour leaves the table. Most of this is worth telling only where plans differ."""
    for index, site in enumerate(walk.sites):
        if site.holder is None or not _is_open(walk, index):
            continue
        words: dict[str, Any] = {
            "site": site_text(site.resource, index),
            "loot": site.loot,
            "gang": _gang(view, site.holder),
        }
        urgency = 2 + 2 / max(1, site.loot)
        if site.holder == seat:
            yield _safety(view, seat, walk, index, 5 if index in marched else 2.2)
            standing = defence(walk.state, site)
            yield _for(1.3, "garrison", topic=("defence", index), amount=standing, defence=standing, **words)
            yield _for(urgency, "countdown", topic=("countdown", index), amount=-site.loot, **words)
        elif site.loot != view.sites[index].loot:
            tell = _against if site.loot < view.sites[index].loot else _for
            yield tell(urgency, "their-countdown", topic=("theirs", index), **words)
    if walk.state.sites and (kept := len(walk.state.players[seat].base)):
        waits = not marched and any(event.facts["phase"] == "capture" for event in _events(walk, "pass"))
        if has_fighter(walk.state, base := walk.state.players[seat].base):
            power = onslaught(walk.state, seat, base)
            # Beside "waits" it would say the same twice.
            yield _for(0.1 if waits else 1.5, "muster", amount=power, onslaught=power)
        yield _for(
            5 if waits else 1.4, "waits" if waits else "reserve", topic="reserve", amount=kept, count=kept
        )


def _cards(walk: Walk, kind: str) -> list[str]:
    return [event.facts["card"] for event in _events(walk, kind)]


def trick_of(walk: Walk) -> str | None:
    return next((move.card for move in map(parse_move, walk.moves) if move.verb == "trick"), None)


def _gains(view: View, seat: int, walk: Walk) -> Iterator[Fact]:
    if loot := sum(event.facts["count"] for event in _events(walk, "collect", "take", "earn")):
        yield _for(min(7, 1.5 * loot), "loot", amount=loot, count=loot)
    knocked = [event for event in _events(walk, "retreat", "fall-back", "scatter") if event.seat != seat]
    count = sum(len(event.facts.get("cards", ())) or event.facts["count"] for event in knocked)
    if count := count + sum(event.seat != seat for event in _events(walk, "wound", "put", "dismiss")):
        yield _for(min(4.5, 1.5 * count), "casualties", amount=count, count=count)
    if paid := [event.facts["card"] for event in _events(walk, "wound", "dismiss") if event.seat == seat]:
        yield _against(2, "gives-up-only", topic="price", cards=names_of(view, paid))
    if attacks := sum(event.facts["count"] for event in _events(walk, "extra")):
        yield _for(3, "extra-attacks", amount=attacks, count=attacks)
    if len(fired := _cards(walk, "ability")) >= _LONG_CHAIN:
        yield _for(4, "chain", amount=len(fired), count=len(fired), cards=names_of(view, fired))
    if len(deployed := _cards(walk, "deploy")) > 1:
        yield _for(min(5.5, 1.5 * len(deployed)), "deploys", amount=len(deployed), count=len(deployed))
    for card in deployed:
        yield _for(1, "deploy", topic=("deploy", card), cards=names_of(view, [card]))
    for card in _cards(walk, "hire"):
        yield _for(1.2, "hires", topic=("hire", card), cards=names_of(view, [card]))


def _unknowns(view: View, walk: Walk) -> Iterator[Fact]:
    if walk.stop in ("hidden", "pick") and (fired := _cards(walk, "ability")):
        # What the ability will bring can't be counted yet, so its own words speak for it.
        card = view.cards[fired[-1]]
        yield _for(4.5, "sets-off", topic=("sets-off", card.id), card=card.title, text=card.text)
    if walk.stop == "draw":
        count = walk.events[-1].facts["count"]
        yield _for(5, "draws", amount=count, count=count)
    elif walk.stop == "refill":
        yield _open(2, "refill")
    elif walk.stop == "hidden":
        yield _open(4, "hidden")
    elif walk.stop == "pick" and walk.picker is not None:
        yield _open(4, "their-pick", gang=_gang(view, walk.picker))


def _own_pick(view: View, walk: Walk) -> Iterator[Fact]:
    picked = [parse_move(move).card for move in walk.moves]
    if view.phase == "setup":
        yield _for(1, "starts", topic=picked[0], card=view.cards[picked[0]].title)
        return
    lost = names_of(view, picked)
    yield _against(1, "gives-up-only", topic=tuple(picked), cards=lost)
    if spared := [move.card for move in view.moves if move.card not in picked]:
        yield _for(1, "gives-up", topic=tuple(picked), cards=lost, spared=names_of(view, spared))


def facts(view: View, walk: Walk, others: Sequence[Walk]) -> list[Fact]:
    seat = view.seat
    assert seat is not None
    if seat != view.turn or view.phase == "setup":
        return list(_own_pick(view, walk))
    found = [*_trophies(view, seat, walk), *_sites(view, seat, walk), *_gains(view, seat, walk)]
    if trick := trick_of(walk):
        found.append(_against(3, "spends-trick", card=view.cards[trick].title, points=UNUSED_TRICK))
    elif trick := next(filter(None, map(trick_of, others)), None):
        found.append(_for(5.5, "keeps-trick", card=view.cards[trick].title, points=UNUSED_TRICK))
    return [*found, *_unknowns(view, walk)]
