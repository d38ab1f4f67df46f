"""What a hire is worth to a deck, in a few hundred hours of play instead of a few hundred games.

A few games with the deck give hours to try a card in, and how often a card gets its turn. Each hour is
played with the card ready and with a blank one there. That gain is mixed with a little of what the rules
of thumb expect of the card, which is rougher but has no noise.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean, pstdev
from typing import NamedTuple

from raiders_core.bots.results import Z95, Estimate
from raiders_core.wasteland.abilities.vocabulary import GANGS, TOKENS
from raiders_core.wasteland.card import Card
from raiders_core.wasteland.combos.measured.hours import Hour, deal, play_game, play_hour, seat_of, steadily
from raiders_core.wasteland.combos.measured.paths import Reader
from raiders_core.wasteland.combos.measured.trials import blank
from raiders_core.wasteland.pack import Pack, practice_pack
from raiders_core.wasteland.rules.state import HAND_SIZE, State, Waiting
from raiders_core.wasteland.strategy import prospects
from raiders_core.wasteland.strategy.appraisal import Appraisal

_GAMES, _MOVES_A_GAME = 4, 1200
_HOURS_IN_ALL, _FEWEST_HOURS, _MOST_HOURS, _MOVES_AN_HOUR = 330, 12, 48, 40
"""The hours are shared among the market's cards. The limits on moves are for cards that loop."""
_SEED = 1
_TRIED, _EXPECTED, _MODEL_ERROR = 1.4, 0.9, 2.2
"""The scales of the two guesses, and the standard error that is left, fitted to `mercenary_worth`."""
_TRUST = 0.85
"""The trials' share of the answer."""
_MARK = ".hired"


class Worth(NamedTuple):
    points: Estimate = Estimate(0.0, 0.0, 0.0)
    chain: tuple[str, ...] = ()
    """Of those with the deck's own cards, that which gained most in the hours tried."""
    times: int = 0
    """Of the `hours` tried, those in which its ability did something."""
    hours: int = 0


def _dealt(deck: Sequence[Card], pack: Pack, number: int) -> tuple[State, int]:
    """A game in which one seat starts with these cards. Gangs that the pack lacks play practice cards."""
    gang = max(GANGS, key=[card.gang for card in deck].count)
    spare = [card for each in GANGS if not pack.fighters(each) for card in practice_pack().fighters(each)]
    state = deal(gang, pack.overlaid(spare), number, _SEED)
    player = state.players[seat := seat_of(gang, state)]
    cards = sorted(card.id for card in deck if card.kind not in ("trick", *TOKENS))
    player.base = sorted({card.id for card in deck if card.gang and card.trigger == "capture"})[:2]
    for card in player.base:
        cards.remove(card)
    player.base += sorted(card.id for card in deck if card.kind in TOKENS)
    player.hired = tuple(card for card in cards if state.cards[card].kind == "mercenary")
    state.chance.shuffle(cards)
    player.hand, player.deck = cards[:HAND_SIZE], cards[HAND_SIZE:]
    return state, seat


def _own_hours(start: State, seat: int) -> Iterator[Hour]:
    moves = 0
    for hour in play_game(start, steadily):
        if hour.start.turn == seat:
            yield hour
        if (moves := moves + len(hour.moves)) > _MOVES_A_GAME:
            return


def _turns(hours: Sequence[Hour], fighters: int) -> tuple[float, float]:
    """How often in one game a card is deployed, and how often it is sent to a site."""
    sent = sum(card not in TOKENS for hour in hours for move in hour.moves for card in move.cards)
    owned = fighters + fmean(len(hour.start.active.hired) for hour in hours)
    return sum(hour.deployed for hour in hours) / max(1, owned), sent / max(1, owned)


def _expected(appraisal: Appraisal, card: Card) -> float:
    state = appraisal.state
    if card.trigger == "entry":
        return max(0.0, appraisal.ability(Waiting(card.id), in_hand=True))
    gains = [
        appraisal.forecast(
            Waiting(card.id, at, None if site.holder == state.turn else len(site.squad)),
            [card.id, *state.active.base[: len(site.squad) + 1]],
        ).total
        for at, site in enumerate(state.sites)
    ]
    return max([0.0, *gains])


class Sample:
    """Hours that a deck meets, each after the gang's hour before."""

    def __init__(self, deck: Sequence[Card], pack: Pack) -> None:
        games = [list(_own_hours(*_dealt(deck, pack, number))) for number in range(_GAMES)]
        games = [hours for hours in games if hours]
        self.hours = [pair for hours in games for pair in zip([None, *hours], hours, strict=False)]
        fighters = sum(card.kind == "fighter" for card in deck)
        turns = [_turns(hours, fighters) for hours in games] or [(0.0, 0.0)]
        self.turns = dict(zip(("entry", "capture"), map(fmean, zip(*turns, strict=True)), strict=True))
        self._owned = {card.id for card in deck}
        self._blanks: dict[tuple[int, str | None], float] = {}

    def _played(self, at: int, card: Card, trigger: str | None) -> tuple[Hour, float]:
        state = self.hours[at][1].start.copy()
        cards = state.cards = {**state.cards, card.id: card}
        (state.active.hand if trigger == "entry" else state.active.base).append(card.id)
        hour = play_hour(state, steadily)
        # Its later turns are counted by themselves.
        hour.end.cards = {**cards, card.id: blank(card)}
        return hour, prospects.lead(hour.end, state.turn)

    def _worth(self, card: Card, chosen: Sequence[int], reader: Reader, views: Sequence[Appraisal]) -> Worth:
        marked, trigger = replace(card, id=card.id + _MARK), card.trigger
        gains, acted, moves, chains = list[float](), 0, 0, dict[tuple[str, ...], list[float]]()
        for at in chosen:
            if (at, trigger) not in self._blanks:
                self._blanks[at, trigger] = self._played(at, blank(marked), trigger)[1]
            hour, lead = self._played(at, marked, trigger)
            gains.append(lead - self._blanks[at, trigger])
            if any(act.card == marked.id for act in hour.acts):
                acted += 1
                acts = tuple(act._replace(card=act.card.removesuffix(_MARK)) for act in hour.acts)
                for path in reader.passage(self.hours[at][0], hour._replace(acts=acts)).paths():
                    if card.id in path and self._owned.issuperset(set(path[::2]) - {card.id}):
                        chains.setdefault(path[::2], []).append(gains[-1])
            if (moves := moves + len(hour.moves)) > _MOVES_AN_HOUR * len(chosen):
                break
        turns = self.turns[trigger or ""]
        expected = _EXPECTED * fmean(_expected(view, card) for view in views)
        value = turns * (_TRUST * _TRIED * fmean(gains) + (1 - _TRUST) * expected)
        noise = turns * _TRUST * _TRIED * pstdev(gains) / math.sqrt(len(gains))
        reach = Z95 * math.hypot(noise, _MODEL_ERROR)
        points = Estimate(value, value - reach, value + reach)
        best = max(chains, key=lambda chain: (sum(chains[chain]), len(chain)), default=None)
        return Worth(points, best if best and sum(chains[best]) > 0 else (), acted, len(gains))

    def worths(self, market: Sequence[Card]) -> dict[str, Worth]:
        able = [card for card in market if card.ability and card.trigger in self.turns and self.hours]
        worths = dict.fromkeys((card.id for card in market), Worth())
        if able:
            size = len(self.hours)
            count = min(size, _MOST_HOURS, max(_FEWEST_HOURS, _HOURS_IN_ALL // len(able)))
            chosen = [(2 * at + 1) * size // (2 * count) for at in range(count)]
            views = [Appraisal(hour.start, hour.start.turn) for _, hour in self.hours[::3]]
            reader = Reader(self.hours[0][1].start.cards)
            worths |= {card.id: self._worth(card, chosen, reader, views) for card in able}
        return worths
