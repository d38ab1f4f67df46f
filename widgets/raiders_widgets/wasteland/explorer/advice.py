"""Hiring advice, drawn."""

from collections.abc import Iterable, Sequence
from math import isfinite

from raiders_core.engine.names import CardNames
from raiders_core.wasteland.combos.advice import hiring_advice
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.pack import Pack
from raiders_core.wasteland.rules.view import View
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.pack_choice import PackChoice, PackScreen
from raiders_widgets.screens.screen import LivePicture
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.table.faces import faces_of


def _html(deck: Sequence[str], market: Sequence[str], pack: Pack) -> str:
    advice = hiring_advice(deck, market, pack)
    ends = [0.0, *(end for each in advice for end in each.points if isfinite(end))]
    margin = (max(ends) - min(ends)) * 0.06 or 1
    low, high = min(ends) - margin, max(ends) + margin

    def place(points: float) -> float:
        return round(100 * (min(max(points, low), high) - low) / (high - low), 1)

    return render("advice", advice=advice, faces=faces_of(pack), place=place, method=say("hire.method"))


def advice_for(view: View) -> str:
    """For the seat of a view: its whole gang, wherever the cards are, and the market."""
    assert view.seat is not None
    me = view.players[view.seat]
    posted = [card for site in view.sites if site.holder == view.seat for card in site.squad]
    gang = [*view.hand, *view.deck, *me.base, *me.wounded, *posted]
    pack = Pack.of(view.cards)
    return _html(
        [card for card in gang if card in pack], [card for card in view.market if card in pack], pack
    )


class Advice(PackScreen, LivePicture):
    def __init__(self, context: Context, deck: list[str], market: list[str], pack: Pack | None) -> None:
        def serves(pack: Pack) -> bool:
            names = CardNames(pack.known)
            return all(names.meant(str(card)) for card in (*deck, *market))

        super().__init__(context, PackChoice(context.store, "wasteland", pack, serves=serves))
        self._deck, self._market = deck, market

    def _act(self, action: str) -> None:
        self._switch_pack(action.removeprefix("pack:"))

    def _html(self) -> str:
        return self._packs.html() + _html(self._deck, self._market, self._packs.pack)


def draw_advice(
    context: Context, deck: Iterable[str], market: Iterable[str], pack: Pack | None = None
) -> Advice:
    """The points that each card of `market` would gain for `deck`, and the chains that it would add."""
    advice = Advice(context, list(deck), list(market), pack)
    # An unknown card is refused here, and not when a host comes to draw it.
    advice.look()
    return advice
