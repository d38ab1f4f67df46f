"""A finding in the current language."""

from collections.abc import Iterator, Sequence

from raiders_core.text.catalogue import listed
from raiders_core.wasteland.abilities.wording import condition_text, count_text, effect_text, place_text
from raiders_core.wasteland.card import Card
from raiders_core.wasteland.combos.graphs import label, worded
from raiders_core.wasteland.combos.measured.findings import Answer, Finding
from raiders_core.wasteland.combos.measured.paths import Tie
from raiders_core.wasteland.combos.settings import guards
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack


def _keyed(table: str, key: str, **facts: object) -> str:
    return say(worded(f"atlas.{table}.{key}", f"atlas.{table}.other"), **facts)


def title_of(finding: Finding, pack: Pack) -> str:
    """Its kind."""
    link, result = finding.ties[-1], finding.result(pack)
    means = _keyed("means", link.passes) if link.kind == "triggers" else label(link.passes)
    words = say("atlas.kind", means=means, result=say(f"atlas.result.{result}"))
    return words[:1].upper() + words[1:]


def _conditions(card: Card, step: int) -> Iterator[str]:
    effect = card.effects[step]
    for at, condition in guards(card, step):
        if condition.test != "so":
            yield say("atlas.need.condition", card=card.title, condition=condition_text(condition))
        elif condition.negated and at:
            yield say("atlas.need.failure", card=card.title, effect=effect_text(card.effects[at - 1]))
    for place in (effect.source, effect.target):
        if place and place.zone == "site" and (place.side != "any" or place.min_loot or place.max_loot):
            yield say("atlas.need.site", card=card.title, site=place_text(place))
    if effect.per and effect.per.what not in ("moved", "those", "opponents"):
        yield say("atlas.need.more", card=card.title, things=count_text(effect.per, 5))


def _links(finding: Finding) -> Sequence[Tie | None]:
    """For each card, the link that fires it, if another card does."""
    return [None, *(tie if tie.kind == "triggers" else None for tie in finding.ties)]


def needs_of(finding: Finding, pack: Pack) -> tuple[str, ...]:
    cards = [pack[card] for card in finding.path[::2]]
    places: dict[tuple[str, bool], list[str]] = {}
    for at, (card, tie) in enumerate(zip(cards, _links(finding), strict=True)):
        place = tie.source if tie else "healthy" if card.trigger == "capture" else "hand"
        places.setdefault((place, finding.later is not None and at > finding.later), []).append(card.title)
    needs = []
    for (place, is_later), titles in places.items():
        need = _keyed("place", place, cards=listed(titles))
        needs.append(say("atlas.need.later" if is_later else "atlas.need.now", need=need))
    for card, steps in zip(cards, finding.steps, strict=True):
        needs += [need for step in steps for need in _conditions(card, step)]
    return tuple(need[:1].upper() + need[1:] for need in dict.fromkeys(needs))


def steps_of(finding: Finding, pack: Pack) -> tuple[str, ...]:
    cards, steps = [pack[card] for card in finding.path[::2]], []
    for at, (card, tie) in enumerate(zip(cards, _links(finding), strict=True)):
        first, *rest = (effect_text(card.effects[step]) for step in finding.steps[at])
        for effect in rest:
            first = say("card.then", first=first, second=effect)
        if tie:
            start = _keyed("fired", tie.passes, a=cards[at - 1].title, b=card.title)
        else:
            start = say(f"atlas.start.{card.trigger}", card=card.title)
        step = say("atlas.next-hour" if finding.later == at - 1 else "atlas.step", start=start, effects=first)
        steps.append(step[:1].upper() + step[1:])
    return tuple(steps)


def counter_text(answer: Answer, pack: Pack) -> str:
    card = pack.get(answer.card)
    key = card.trigger if card and answer.kind == "card" else answer.kind
    facts = {"card": card.title, "text": card.text} if card else {}
    return say(f"atlas.counter.{key}", **facts)
