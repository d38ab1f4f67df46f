"""What networkx can say about the trigger edges, checked against play where it matters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import networkx as nx

from raiders_core.text.grammar import figure
from raiders_core.text.tables import Table, TabledList
from raiders_core.wasteland.abilities.chain import MAX_ABILITIES
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.combos.firing import all_ways, puts_back
from raiders_core.wasteland.combos.graphs import look_up
from raiders_core.wasteland.combos.triggers import Triggers
from raiders_core.wasteland.combos.witnesses import MOST_CARDS
from raiders_core.wasteland.combos.witnesses.chains import ChainSearch, playable
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack, practice_pack

MOST_LOOPS = 200
LONGEST_LOOP = 4
_MOST_CYCLES_SEEN = 20_000
_MOST_LOOPS_PLAYED = 20
_MOST_PATHS_PLAYED = 20
_PATH_EFFORT = 6_000
_LOOP_EFFORT = 5_000


class Loop(NamedTuple):
    cards: tuple[str, ...]
    """Each fires the next, and the last fires the first."""
    sustained: bool
    """The engine ran it until `ability.limit` stopped it."""
    reason: str


def _chosen(cards: Iterable[str] | None, pack: Pack | None) -> dict[str, Card]:
    if cards is None:
        return dict(practice_pack() if pack is None else pack)
    return {card.id: card for card in look_up(cards, pack)}


def _arrows(chain: Iterable[str], cards: Mapping[str, Card]) -> str:
    return " → ".join(cards[card].title for card in chain)


def _decks(cards: Sequence[Card]) -> list[list[Card]]:
    """What each gang could own of these cards."""
    gangs = list(dict.fromkeys(card.gang for card in cards if card.gang)) or [""]
    return [[card for card in cards if card.gang in (None, gang)] for gang in gangs]


def _paths(deck: Sequence[Card], a: str, b: str) -> Iterator[list[str]]:
    links = Triggers(deck).graph()
    # A start of its own lets a chain lead back to the card that began it.
    links.add_node("")
    links.add_edges_from([("", card) for card in links[a]])
    if nx.has_path(links, "", b):
        for path in islice(nx.shortest_simple_paths(links, "", b), _MOST_PATHS_PLAYED):
            if len(path) <= MOST_CARDS:
                yield [a, *path[1:]]


def shortest_chain(
    a: str, b: str, pack: Pack | None = None, among: Iterable[str] | None = None
) -> list[str] | None:
    """The fewest cards by which a fires b in play. Those in between come from `among`, or the whole pack."""
    ends = look_up((a, b), pack)
    cards = _chosen(among, pack) | {card.id: card for card in ends}
    decks = [deck for deck in _decks(list(cards.values())) if all(end in deck for end in ends)]
    paths = dict.fromkeys(tuple(path) for deck in decks for path in _paths(deck, ends[0].id, ends[1].id))
    for path in sorted(paths, key=len)[:_MOST_PATHS_PLAYED]:
        if playable([cards[card] for card in path], _PATH_EFFORT):
            return TabledList(path, lambda path: Table(title=_arrows(path, cards)))
    return None


def _cycles(cards: Sequence[Card]) -> list[tuple[str, ...]]:
    """Shortest first, each beginning with its first card in the alphabet."""
    found: set[tuple[str, ...]] = set()
    decks = [Triggers(deck).graph() for deck in _decks(cards)]
    for length in range(1, LONGEST_LOOP + 1):
        longer = set()
        for deck in decks:
            for cycle in islice(nx.simple_cycles(deck, length), _MOST_CYCLES_SEEN):
                at = cycle.index(min(cycle))
                longer.add((*cycle[at:], *cycle[:at]))
        found |= longer
        if len(found) >= _MOST_CYCLES_SEEN // 10:
            break
    return sorted(found, key=lambda cycle: (len(cycle), cycle))


def _used_up(loop: Sequence[Card]) -> str | None:
    """Why the loop must end, if one of its cards is never put back. A repeated card stays where it is."""
    for at, card in enumerate(loop):
        ways = [each for each in all_ways(loop[at - 1], card) if not each.is_theirs]
        if all(each.moves_it for each in ways) and not any(puts_back(giver, card) for giver in loop):
            pile = ways[0].source.zone
            return say(f"loop.{pile if pile in ('hand', 'base') else 'copies'}", card=card.title)
    return None


def _played(loop: Sequence[Card]) -> tuple[bool, str]:
    search = ChainSearch([loop[at % len(loop)] for at in range(MAX_ABILITIES + 1)], moves_each=2_500)
    if search.run(_LOOP_EFFORT):
        return True, say("loop.sustained", limit=MAX_ABILITIES)
    count = max(1, search.progress)
    return False, say("loop.stalls", count=count, card=loop[(count - 1) % len(loop)].title)


def loops(cards: Iterable[str] | None = None, pack: Pack | None = None) -> list[Loop]:
    """Up to MOST_LOOPS rings of cards that fire each other: the sustained first, then the shortest."""
    chosen = _chosen(cards, pack)
    found, played = [], 0
    for cycle in _cycles(list(chosen.values())):
        loop = [chosen[card] for card in cycle]
        if reason := _used_up(loop):
            found.append(Loop(cycle, False, reason))
        elif (played := played + 1) <= _MOST_LOOPS_PLAYED:
            found.append(Loop(cycle, *_played(loop)))
    listed = sorted(found, key=lambda each: not each.sustained)[:MOST_LOOPS]
    return TabledList(listed, partial(_loops_table, chosen))


def _loops_table(cards: Mapping[str, Card], loops: Iterable[Loop]) -> Table:
    rows = [(_arrows((*loop.cards, loop.cards[0]), cards), loop.reason) for loop in loops]
    return Table([say("table.loop"), say("table.loop-ends")], rows)


def _keystones_table(cards: Mapping[str, Card], ranked: Iterable[tuple[str, float]]) -> Table:
    rows = [(cards[card].title, figure(share, ".1%")) for card, share in ranked]
    return Table([say("table.keystone"), say("table.share")], rows)


def keystones(cards: Iterable[str], pack: Pack | None = None) -> list[tuple[str, float]]:
    """The cards that chains pass through, best first, by their share of all the shortest chains."""
    chosen = _chosen(cards, pack)
    centrality = nx.betweenness_centrality(Triggers(chosen.values()).graph())
    ranked = sorted(centrality.items(), key=lambda each: (-round(each[1], 9), each[0]))
    return TabledList([each for each in ranked if each[1] > 0], partial(_keystones_table, chosen))
