"""What a rival can do, in the hour before, to stop a combo.

Each play is made in an hour in which the rival does nothing else that it needn't, and is set against that
same hour without it. So the two differ in the play alone.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raiders_core.wasteland.card import Card
from raiders_core.wasteland.combos.measured.attempts import Attempts
from raiders_core.wasteland.combos.measured.hours import Hour, Policy, play_hour, send
from raiders_core.wasteland.formats.position_writer import cards_named
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.rules import capture, decisions
from raiders_core.wasteland.rules.moves import DEPLOY, HIRE, PASS, TRICK, USE, Move
from raiders_core.wasteland.rules.state import State, without
from raiders_core.wasteland.strategy.heuristic import choose_in

QUICK_TRIES, THOROUGH_TRIES = 24, 200
_MOST_CARDS = 40
"""Of a large pack's tricks and henchmen, so many are tried in one position."""


class Play(NamedTuple):
    kind: str
    """trick, card, hire, attack, occupy, reinforce or hold"""
    card: str = ""
    site: int = 0


class Stop(NamedTuple):
    """A play after which the combo was not found, and the two hours in which it comes off without it."""

    play: Play
    rival: Hour
    control: tuple[Hour, Hour]
    attempts: Attempts


def _may_matter(card: Card) -> bool:
    """Any trick, or a henchman that touches what an opponent has, could take or could count."""
    return card.kind == "trick" or any(
        effect.verb in ("attack", "extra", "hire", "renew", "heal", "defence", "protect", "ward")
        or any(place and place.side != "own" for place in (effect.source, effect.target))
        for effect in card.effects
    )


def _holding(start: State, card: Card) -> State | None:
    """The table with this card ready for the rival to use, if the rival could have it."""
    state = start.copy()
    rival, other = state.active, state.players[1 - state.turn]
    if card.kind == "trick":
        if card.id in other.tricks or card.id in state.played_tricks:
            return None
        state.trick_deck = without(state.trick_deck, card.id)
        rival.tricks = (*without(rival.tricks, card.id), card.id)
        return state
    pile = rival.hand if card.trigger == "entry" else rival.base
    if card.id in pile:
        return state
    if card.id in rival.deck:
        rival.deck.remove(card.id)
    elif card.gang or card.id in cards_named(state):
        return None
    else:
        rival.hired += (card.id,)
    if pile is rival.hand and pile:
        rival.deck.append(pile.pop())
    pile.append(card.id)
    return state


def _playing(play: Play, spared: Sequence[str], in_earnest: bool) -> Policy:
    """The gang, when it must give henchmen up, keeps the `spared` if it can."""

    def choose(state: State, legal: Sequence[Move]) -> Move:
        seat, stage = decisions.to_move(state), decisions.stage(state)
        assert seat is not None
        if seat != state.turn:
            return choose_in(state, seat, [move for move in legal if move.card not in spared] or legal)
        if stage == "deploy":
            return DEPLOY[play.card] if play.kind == "card" and DEPLOY[play.card] in legal else legal[-1]
        if stage == "capture":
            is_sent = play.kind == "card" and state.cards[play.card].trigger == "capture"
            if is_sent or (in_earnest and play.kind in ("attack", "occupy", "reinforce")):
                march = send(play.site, capture.strongest(state, (), play.site))
                return PASS if decisions.refusal(state, march) else march
            return PASS
        if stage in ("hire", "waiting"):
            wanted = {"trick": TRICK, "hire": HIRE, "card": USE}.get(play.kind)
            return wanted[play.card] if in_earnest and wanted and wanted[play.card] in legal else PASS
        return next(
            (move for move in legal if move.verb in ("site", "target") and move.site == play.site), None
        ) or (choose_in(state, seat, legal))

    return choose


def _plays(start: State, pack: Pack, cards: Sequence[str]) -> Iterator[tuple[Play, State]]:
    for site, each in enumerate(start.sites):
        kind = "occupy" if each.holder is None else "reinforce" if each.holder == start.turn else "attack"
        yield Play(kind, site=site), start
    yield from ((Play("hire", card), start) for card in dict.fromkeys(start.market) if card in cards)
    owned = (*pack.tricks(), *pack.fighters(start.active.gang), *pack.mercenaries())
    for card in [card for card in owned if _may_matter(card)][:_MOST_CARDS]:
        if state := _holding(start, card):
            names_a_site = card.trigger == "capture" or any(
                place and place.is_site for effect in card.effects for place in (effect.source, effect.target)
            )
            for site in range(len(state.sites) if names_a_site else 1):
                yield Play("trick" if card.kind == "trick" else "card", card.id, site), state


def _held_back(rival: Hour) -> Hour | None:
    """The rival's real hour, but with no squad sent in phase 3."""
    script = iter(rival.moves)

    def choose(state: State, legal: Sequence[Move]) -> Move:
        return PASS if decisions.stage(state) == "capture" else next(script)

    hour = play_hour(rival.start, choose)
    return None if hour.moves == rival.moves else hour


def stops(pack: Pack, cards: Sequence[str], rival: Hour, real: Hour, attempts: Attempts) -> Iterator[Stop]:
    """The plays that seem to stop what came off in the `real` hour, once for each card or kind of move."""

    def is_stopped(hour: Hour) -> bool:
        goes_on = hour.end.phase != "over" and hour.end.day == real.start.day
        return goes_on and not attempts.success(hour.end, QUICK_TRIES)

    if (held := _held_back(rival)) and is_stopped(held):
        yield Stop(Play("hold"), held, (rival, real), attempts)
    quiet = play_hour(rival.start, _playing(Play("hold"), cards, False))
    if quiet.end.phase == "over" or not attempts.success(quiet.end, QUICK_TRIES):
        return
    found = set()
    for play, start in _plays(rival.start, pack, cards):
        if play[:2] in found or not is_stopped(hour := play_hour(start, _playing(play, cards, True))):
            continue
        control = play_hour(start, _playing(play, cards, False))
        is_fair = control.moves != hour.moves and control.end.phase != "over"
        if is_fair and (success := attempts.success(control.end, QUICK_TRIES)):
            found.add(play[:2])
            yield Stop(play, hour, (control, success), attempts)
