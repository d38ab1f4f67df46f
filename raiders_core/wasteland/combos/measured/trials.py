"""Paired trials: the same hours played again from the same deal, with some cards' abilities blanked."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from raiders_core.wasteland.card import Card
from raiders_core.wasteland.combos.measured.hours import Hour
from raiders_core.wasteland.rules.state import State
from raiders_core.wasteland.strategy import prospects
from raiders_core.wasteland.strategy.planner import Planner

_LINES = 2
"""As many as `keen` tries."""
_TWIN = "twin"


def blank(card: Card) -> Card:
    return replace(card, ability=(), line="", trigger="trick" if card.kind == "trick" else None)


def _deal_as(state: State, model: State) -> None:
    """Give the gang to move the hand and the deck that it had in the real game, as far as its cards allow."""
    player = state.active
    left, ordered = player.hand + player.deck, []
    for card in model.active.hand + model.active.deck:
        if card in left:
            left.remove(card)
            ordered.append(card)
    ordered += left
    player.hand, player.deck = ordered[: len(player.hand)], ordered[len(player.hand) :]


def _with_twin(start: State, card: str) -> State:
    """The copy of a card that is nearest to being played gets an id of its own, to be blanked alone."""
    state = start.copy()
    state.cards = {**state.cards, _TWIN: replace(state.cards[card], id=_TWIN)}
    player = state.active
    piles = [player.hand, state.market, player.deck, player.base, player.wounded]
    if state.cards[card].trigger == "capture":
        piles.insert(0, player.base)
    if pile := next((pile for pile in piles if card in pile), None):
        pile[pile.index(card)] = _TWIN
    return state


class Replays:
    """One hour of a gang, or two with its rival's between, under any choice of blanks."""

    def __init__(self, hours: Sequence[Hour]) -> None:
        self._starts = [hour.start for hour in hours]
        self._leads: dict[tuple[str, frozenset[str]], float] = {}
        self.effort = 0
        """The choices played so far."""

    def _play(self, state: State, cards: Mapping[str, Card], blanks: frozenset[str], lines: int) -> State:
        seat = self._starts[0].turn

        def lead(end: State, mover: int) -> float:
            # The cards keep their worth for the rest of the game.
            end.cards = cards
            return prospects.lead(end, mover)

        if state.turn == seat and blanks:
            state.cards = {**cards, **{card: blank(cards[card]) for card in blanks}}
            player = state.active
            player.lasting = tuple(
                each for each in player.lasting if not (each.effect.event and each.card in blanks)
            )
            state.waiting = tuple(each for each in state.waiting if each.card not in blanks)
        planner = Planner(state, lead)
        end = planner.lines(lines)[0].end
        self.effort += planner.effort
        return end

    def _lead(self, blanks: frozenset[str], twinned: str) -> float:
        if (twinned, blanks) not in self._leads:
            first = self._starts[0]
            state = _with_twin(first, twinned) if twinned else first.copy()
            for at, model in enumerate(self._starts):
                if state.phase == "over":
                    break
                if at == 2:
                    _deal_as(state, model)
                state = self._play(state, state.cards, blanks, 0 if at == 1 else _LINES)
            self._leads[twinned, blanks] = prospects.lead(state, first.turn)
        return self._leads[twinned, blanks]

    def gains(self, cards: Sequence[str]) -> tuple[float, ...]:
        """What the cards gain together over apart; then, past two, what each gains by joining the rest."""
        twinned = cards[0] if cards[0] == cards[1] else ""
        whole = frozenset((_TWIN, twinned) if twinned else cards)
        neither = self._lead(whole, twinned)

        def worth(working: frozenset[str]) -> float:
            return self._lead(whole - working, twinned) - neither

        together, alone = worth(whole), {card: worth(frozenset([card])) for card in sorted(whole)}
        gains = [together - sum(alone.values())]
        if len(cards) > 2:
            gains += [together - worth(whole - {card}) - alone[card] for card in cards]
        return tuple(round(gain, 2) for gain in gains)
