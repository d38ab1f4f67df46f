"""A card's text, generated from its tree. No two trees in normal form get the same words."""

import re
from dataclasses import replace

from raiders_core.text.catalogue import listed
from raiders_core.text.grammar import capitalised, form_of
from raiders_core.text.languages import per_language
from raiders_core.wasteland.abilities.normal import is_if_so, put_for_that
from raiders_core.wasteland.abilities.tree import (
    Ability,
    Choice,
    Cost,
    Each,
    If,
    May,
    Node,
    branches,
    needs_brackets,
)
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.vocabulary import (
    ALL,
    DECK,
    MARKET,
    REFERRING,
    RIVALS,
    THAT_SITE,
    Condition,
    Count,
    Effect,
    Place,
    Who,
)
from raiders_core.wasteland.messages import say

# A relative clause brings its closing comma, whatever follows it.
_STRAY = re.compile(r"[, ]+(?=[,.;:)]|$)| (?= )")


def _tidy(text: str) -> str:
    return _STRAY.sub("", text)


def signed(amount: int) -> str:
    return say("card.less" if amount < 0 else "card.more", count=abs(amount))


def kind_text(who: Who, count: int) -> str:
    """`other wounded on-entry fighters`"""
    noun = say(f"card.kind.{who.kind}", count=count)
    if who.trigger:
        noun = say(f"card.trigger.{who.trigger}", noun=noun)
    noun = say(f"card.health.{who.health}", noun=noun)
    return say("card.other", noun=noun) if who.which == "other" else noun


def _one(noun: str) -> str:
    if noun.startswith("other "):
        return "an" + noun
    return say("card.an" if noun[0] in "aeiou" else "card.a", noun=noun)


def _several(effect: Effect, noun: str) -> str:
    if effect.amount == ALL:
        return say("card.any-number" if effect.up_to else "card.all", noun=noun)
    if effect.up_to:
        return say("card.up-to", count=effect.amount, noun=noun)
    return (
        _one(noun)
        if effect.amount == 1 and not effect.per
        else say("card.several", count=effect.amount, noun=noun)
    )


def _quantity(effect: Effect, thing: str) -> str:
    """Loot, cards or tricks, whose nouns don't decline as henchmen do."""
    form = (
        ("any" if effect.up_to else "all") if effect.amount == ALL else "up-to" if effect.up_to else "exact"
    )
    pile = _pile_text(effect.source) if thing == "top" and effect.source else ""
    return say(f"card.quantity.{thing}.{form}", count=effect.amount, pile=pile)


def _henchmen(effect: Effect) -> str:
    who, source = effect.who, effect.source
    assert who
    if who.kind == "this":
        return say("card.kind.this")
    if source and source.zone in ("top", "mercenaries") and who.which not in REFERRING:
        return _quantity(effect, "top")
    is_either = effect.verb == "move" and who.health == "any" and source is not None and source.zone == "base"
    if who.which in REFERRING:
        # What every card at that place is, or must be, needs no saying.
        usual = Who("mercenary" if source and source.zone in ("market", "mercenaries") else "henchman")
        usual = replace(usual, health=VERBS[effect.verb].health, which=who.which)
        if who == usual and not is_either:
            if who.which == "it" or (effect.amount == ALL and not effect.up_to):
                return say(f"card.those.{who.which}")
            return _quantity(effect, who.which)
    noun = kind_text(who, effect.amount)
    if is_either:
        noun = say("card.health.either", noun=noun)
    if who.which == "it":
        return say("card.those.it-kind", noun=noun)
    several = _several(effect, noun)
    return say(f"card.those.among-{who.which}", who=several) if who.which in REFERRING else several


def _resources(resources: tuple[str, ...]) -> str:
    return listed((say(f"card.resource.{each}") for each in resources), "or")


def _limited(site: str, place: Place) -> str:
    if place.resources:
        site = say("card.limit.resources", site=site, resources=_resources(place.resources))
    limits = []
    if place.min_loot and place.min_loot == place.max_loot:
        limits.append(say("card.limit.exact", count=place.min_loot))
    else:
        limits += [say("card.limit.least", count=place.min_loot)] if place.min_loot else []
        limits += [say("card.limit.most", count=place.max_loot)] if place.max_loot is not None else []
    limits += [say("card.limit.heads", count=place.max_heads)] if place.max_heads is not None else []
    limits += [say(f"card.limit.{place.rank}")] if place.rank else []
    joiner = "card.limit.more" if place.resources else "card.limit.with"
    return say(joiner, site=site, limits=listed(limits)) if limits else site


def _pile_text(place: Place) -> str:
    zone = "deck" if place.zone == "top" else place.zone
    if place.side == "own":
        return say(f"card.place.{zone}")
    return say(f"card.rival.{zone}", rival=say(f"card.opponent.{place.side}"))


def opponent_text(place: Place) -> str:
    return say(f"card.opponent.{place.side}")


def _place(place: Place, side: str = "") -> str:
    if place.zone in ("here", "that") or (place.side == "own" and place.zone not in ("site", "sites")):
        return say(f"card.place.{place.zone}")
    if place.zone not in ("site", "sites"):
        return say("card.place.enemy-base") if place == Place("base", "enemy") else _pile_text(place)
    site = say(f"card.site.{side or place.side}")
    if place.other:
        site = say("card.site.another", site=site)
    return _limited(say("card.site.each", site=site) if place.zone == "sites" else site, place)


def place_text(place: Place) -> str:
    return _tidy(_place(place))


def _sites(place: Place, number: int) -> str:
    sites = say(f"card.sites.{place.side}", count=number)
    return _limited(say("card.sites.other", site=sites, count=number) if place.other else sites, place)


def _where(place: Place) -> str:
    if place.zone == "sites":
        sites = say(f"card.sites.{place.side}", count=5)
        return _limited(
            say("card.where.other-sites" if place.other else "card.where.sites", site=sites), place
        )
    if place.zone == "here":
        return say("card.where.here")
    if place.side == "enemy":
        return say(f"card.where.enemy-{place.zone}")
    return say("card.where.place", place=_place(place))


def count_text(count: Count, number: int) -> str:
    """What is counted, in the form that follows `number`."""
    place = count.place
    if count.what in ("henchmen", "those"):
        where = _where(place) if count.what == "henchmen" else say("card.where.those")
        return say("card.count.henchmen", noun=kind_text(count.who, number), where=where, count=number)
    if count.what == "sites":
        each = _place(place)
        return say(f"card.count.{'own-' * (place.side == 'own')}sites", site=_sites(place, number), each=each)
    if count.what == "trophies" and place.resources:
        return say("card.count.trophies-of", count=number, resources=_resources(place.resources))
    return say(f"card.count.{count.what}", count=number, where=_where(place) if count.what == "loot" else "")


def _threshold(condition: Condition, count: Count) -> str:
    least, most = condition.least, condition.most
    if count.who.which == "it":
        noun = kind_text(count.who, 1)
        return say("card.condition.it" if least else "card.condition.not-it", noun=noun, one=_one(noun))
    bound = "least" if most is None else "none" if not most else "most" if not least else "between"
    bound = "exact" if least and least == most else bound
    number = least if most is None else most
    if count.what == "day":
        return say(f"card.day.{'most' if bound == 'none' else bound}", number=number, least=least)
    things = count_text(count, number)
    amount = say(f"card.bound.{bound}", number=number, least=least, things=things)
    is_yours = count.place.side == "own" and count.place.zone not in ("here", "that", "market")
    subject = "you" if is_yours and count.what not in ("those", "loot") else "there"
    subject = count.what if count.what in ("beaten", "moved", "hired") else subject
    return say(f"card.subject.{subject}", amount=amount, count=1 if count.what == "loot" else number)


def _compared(count: Count) -> str:
    if count.what != "henchmen":
        return count_text(count, 5)
    where = say(f"card.where.compared-{count.place.zone}")
    return say("card.count.henchmen", noun=kind_text(count.who, 5), where=where, count=5)


def _condition(condition: Condition) -> str:
    test, count, place = condition.test, condition.count, condition.place
    if condition.parts:
        return say(f"card.condition.{test}").join(_condition(part) for part in condition.parts)
    if count and test == "count":
        return _threshold(condition, count)
    return say(
        f"card.condition.{'not-' * condition.negated}{test}",
        things=_compared(count) if count else "",
        site=_place(place) if place else "",
        resources=_resources(place.resources) if place else "",
    )


def condition_text(condition: Condition) -> str:
    return _tidy(_condition(condition))


def _target(effect: Effect) -> str:
    source, target = effect.source, effect.target
    if target is None:
        return ""
    is_theirs = effect.moves_cards and source and (source.side != "own" or source.zone == "that")
    if effect.verb == "move" and target.zone == "site" and source:
        return _place(
            replace(target, other=target.other or source.is_site or source.zone == "sites"),
            "theirs" if is_theirs else "",
        )
    if effect.until and target.zone == "base":
        return "" if target.side == "own" else opponent_text(target)
    return say(f"card.theirs.{target.zone}") if is_theirs and not target.is_site else _place(target)


def _about(who: Who | None) -> dict[str, str]:
    if who is None:
        return {}
    one = kind_text(Who(who.kind), 1)
    trigger = say(f"card.abilities.{who.trigger}") if who.trigger else ""
    return {"noun": one, "one": _one(one), "nouns": kind_text(Who(who.kind), 5), "abilities": trigger}


def _when(effect: Effect) -> str:
    until, body = say(f"card.until.{effect.until}"), _run(effect.body)
    if effect.event == "hour":
        return say("card.event.next-hour" if effect.once else "card.event.each-hour", effect=body)
    event = say(f"card.event.{effect.event}", **_about(effect.about))
    return say(
        "card.event.once" if effect.once else "card.event.always", event=event, until=until, effect=body
    )


def _effect(effect: Effect, mood: str = "order", each: Place | None = None) -> str:
    """`each` takes the place of `that`, with which it is worded."""
    verb, who = VERBS[effect.verb], effect.who
    if effect.body:
        return _when(effect)
    variant = next((f"-{key}" for key, fits in verb.sentences.items() if fits(effect)), "")
    shown = (each and put_for_that(effect, each)) or effect
    source = shown.source
    is_placed = who and (who.kind == "this" or who.which in REFERRING)
    is_top = source is not None and source.zone in ("top", "mercenaries")
    if source is None or is_placed or is_top or (effect.verb == "heal"):
        origin = say("card.place.none")
    else:
        origin = opponent_text(source) if variant == "-enemy" else _place(source)
    thing = "top" if is_top else verb.noun or "cards"
    is_counted = verb.takes in ("number", "tricks") and variant != "-hand"
    text = say(
        f"card.effect.{verb.name}{variant}",
        do=form_of(say(f"card.do.{verb.name}{variant}"), mood) if not effect.until else "",
        who=_henchmen(shown) if who and not is_counted else "",
        many=_quantity(shown, thing) if is_counted else "",
        count=effect.amount,
        change=signed(effect.amount),
        source=origin,
        **_about(effect.about),
        target=_target(shown),
        until=say(f"card.until.{effect.until}") if effect.until else "",
    )
    if source == MARKET and verb.moves and effect.amount == ALL and not is_placed:
        # The market is refilled after each card, so this goes on into the mercenary deck.
        text = say("card.with-refills", effect=_tidy(text))
    text = say("card.quiet", effect=text) if effect.quiet else text
    if per := effect.per:
        form = "card.per-every" if per.every > 1 else "card.per"
        text = say(form, effect=text, thing=count_text(per, per.every), every=per.every)
        text = text if effect.cap == ALL else say("card.capped", effect=_tidy(text), cap=effect.cap)
    if effect.sustain:
        text = say("card.while", effect=text, condition=_condition(effect.sustain))
    if source == DECK and who == Who() and effect.amount != ALL:
        # Or it might be the top card.
        return say("card.searched", effect=_tidy(text))
    is_hit = who and source and source.side in (*RIVALS, "each") and effect.verb != "repeat"
    is_settled = is_top or is_placed or (effect.amount == ALL and not effect.up_to)
    return say("card.owner-picks", effect=_tidy(text)) if is_hit and not is_settled else text


def effect_text(effect: Effect) -> str:
    return _tidy(_effect(effect))


def _spread_over(node: Each) -> Place | None:
    """What to say in place of `that`, if a loop is short enough to need no `for each`."""
    only = node.body[0]
    if len(node.body) > 1 or not isinstance(only, Effect) or only.verb in ("name", "attack") or only.per:
        return None
    each = replace(node.over, zone="sites") if node.over.is_site else Place("base", "each")
    shown = put_for_that(only, each)
    if node.over.is_site and THAT_SITE not in (only.source, only.target):
        return None
    if shown is None or any(at and at.side == "each" and at.is_site for at in (shown.source, shown.target)):
        return None
    return each


def _is_an_order(node: Node) -> bool:
    if isinstance(node, Each):
        return _spread_over(node) is not None and _is_an_order(node.body[0])
    return isinstance(node, Effect) and not node.until


def _is_simple(node: Node) -> bool:
    if isinstance(node, Effect):
        return not node.body
    return isinstance(node, Each) and _spread_over(node) is not None


def _run(ability: Ability, mood: str = "order", *, closed: bool = False) -> str:
    text = ""
    for at, node in enumerate(ability):
        part = _node(node, mood)
        # `You may A, then if you did, B` means the same whichever way it is bracketed.
        leads_on = isinstance(node, May) and at + 2 == len(ability) and is_if_so(ability[-1]) and not closed
        leads_on = leads_on and isinstance(node, May) and all(map(_is_simple, node.body))
        if needs_brackets(ability, at, closed=closed) and not (_is_simple(node) or leads_on):
            part = f"({part})"
        text = say("card.then", first=text, second=part) if at else part
    return text


def _node(node: Node, mood: str = "order") -> str:
    match node:
        case If(condition, then, otherwise):
            text = say("card.if", condition=_condition(condition), effect=_run(then, closed=bool(otherwise)))
            return say("card.if-else", first=text, second=_run(otherwise)) if otherwise else text
        case Choice(options):
            return say(
                "card.choose", options=say("card.or").join(_run(each, closed=True) for each in options)
            )
        case May(body) if all(map(_is_an_order, body)):
            return say("card.may", effect=_run(body, "inf"))
        case May(body):
            return say("card.if-you-wish", effect=_run(body))
        case Cost(price, reward) if all(map(_is_an_order, reward)):
            return say("card.cost", price=_effect(price, "inf"), reward=_run(reward, "inf"))
        case Cost(price, reward):
            return say("card.cost-in-full", price=_effect(price, "inf"), reward=_run(reward))
        case Each(over, body):
            if (each := _spread_over(node)) and isinstance(body[0], Effect):
                return _effect(body[0], mood, each)
            subject = _place(replace(over, zone="sites")) if over.is_site else say("card.opponent.each")
            return say("card.for-each", each=subject, effect=_run(body))
    return _effect(node, mood)


def _sentences(node: Node) -> list[str]:
    if not (isinstance(node, If) and node.otherwise):
        return [_node(node)]
    rest = node.otherwise
    first, *others = _sentences(rest[0]) if len(rest) == 1 and isinstance(rest[0], If) else [_run(rest)]
    return [_node(replace(node, otherwise=())), say("card.otherwise", effect=first), *others]


def offer_text(fork: Node | None, number: int = 1) -> str:
    """What a player gets by taking that option of a choice, or by saying yes."""
    if isinstance(fork, Cost):
        return _tidy(_run((fork.price, *fork.reward)))
    assert fork
    return _tidy(_run(branches(fork)[number - 1]))


@per_language
def ability_text(ability: Ability) -> str:
    sentences: list[str] = []
    for at, node in enumerate(ability):
        if at and _is_simple(node) and _is_simple(ability[at - 1]):
            sentences.append(say("card.then", first=sentences.pop(), second=_node(node)))
        else:
            sentences += _sentences(node)
    return _tidy(" ".join(capitalised(sentence) + "." for sentence in sentences))
