"""The graph of which cards fire or enable which, read off their effects."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import networkx as nx

from raiders_core.engine.errors import BadInput
from raiders_core.engine.names import CardNames
from raiders_core.text.catalogue import quoted
from raiders_core.text.languages import current
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.combos.enabling import Profile, enables
from raiders_core.wasteland.combos.firing import Firing, bundle, fires, one_gang
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack, practice_pack

KINDS = ("triggers", "enables")


def look_up(ids: Iterable[str], pack: Pack | None) -> list[Card]:
    known = (practice_pack() if pack is None else pack).known
    names, cards = CardNames(known), []
    for card in [ids] if isinstance(ids, str) else ids:
        if not isinstance(card, str) or not (found := names.find(card)):
            raise BadInput(say("witness.unknown-card", card=quoted(card), hint=names.hint(str(card))))
        cards.append(known[found])
    return cards


def _node(card: Card) -> dict[str, str]:
    return {
        "trigger": card.trigger or "",
        "name": str(card.title),
        "kind": card.kind,
        "gang": card.gang or "",
        "text": card.text,
        "origin": card.origin,
        "effects": " ".join(dict.fromkeys(effect.verb for effect in card.effects)),
    }


def worded(*messages: str) -> str:
    """The first that the catalogue has, so that a new verb can do without a sentence of its own."""
    return next(message for message in messages if message in say.messages)


def _sentence_of(firing: Firing) -> str:
    pile = "enemy" if firing.is_theirs else firing.source.zone
    return worded(f"triggers.{firing.verb}-{pile}", f"triggers.{firing.verb}", "triggers.other")


def label(passes: str) -> str:
    return say(worded(f"atlas.passes.{passes}", "atlas.passes.other"))


def _passing(passes: str) -> dict[str, str]:
    return {"passes": passes, "label": label(passes)}


def graph(pack: Pack | None = None) -> nx.MultiDiGraph[str]:
    """A fresh graph of a pack's card ids. An edge's key is its kind: `triggers` or `enables`."""
    return _graph(tuple((practice_pack() if pack is None else pack).values()), current()).copy()


@lru_cache(maxsize=8)
def _graph(cards: tuple[Card, ...], language: str) -> nx.MultiDiGraph[str]:
    """`language` is the current one, in which the sentences are worded."""
    profiles = [Profile(card) for card in cards]
    found: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    found.add_nodes_from((each.card.id, _node(each.card)) for each in profiles)
    for giver in profiles:
        a = giver.card
        for taker in profiles:
            b = taker.card
            if firing := fires(a, b):
                sentence = say(_sentence_of(firing), a=a.title, b=b.title)
                about = {"sentence": sentence, "bundle": bundle(a, b, firing), **_passing(firing.verb)}
                found.add_edge(a.id, b.id, "triggers", kind="triggers", **about)
            if one_gang((a, b)) and (supply := enables(giver, taker)):
                use = say(worded(f"use.{supply.need.use}", "use.place"))
                sentence = say(f"enables.{supply.name}", a=a.title, b=b.title, use=use)
                about = {"sentence": sentence, "bundle": "", "supply": supply.name, **_passing(supply.name)}
                found.add_edge(a.id, b.id, "enables", kind="enables", **about)
    return found
