"""The squads worth trying: one of each kind that the rest of the hour can tell apart."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from raiders_core.combos.search.clauses import own_henchmen_counted
from raiders_core.combos.search.reach import Forecaster, Reach
from raiders_core.combos.search.steps import Cards, Play, stacked
from raiders_core.engine.events import SILENT
from raiders_core.wasteland import capture
from raiders_core.wasteland.measures import has_fighter, strength
from raiders_core.wasteland.moves import ADD, GO
from raiders_core.wasteland.state import State
from raiders_core.wasteland.vocabulary import ALL, Who

_LEAVING_BASE = ("send", "attack", "move", "recall", "dismiss")


def _selections(piles: Sequence[Sequence[str]], room: int, fullest_first: bool) -> Iterator[Cards]:
    """Every way to take some from each pile, whose cards are all as good as each other."""
    step = -1 if fullest_first else 1
    for counts in product(*[range(min(len(pile), room) + 1)[::step] for pile in piles]):
        if sum(counts) <= room:
            yield tuple([card for pile, count in zip(piles, counts, strict=True) for card in pile[:count]])


class Muster:
    """A squad under way. Its leaders are those whose going starts or loses an ability; the rest escort them."""

    def __init__(self, state: State, forecaster: Forecaster) -> None:
        assert state.squad
        self.state = state
        self.site, self.chosen = state.squad
        self.room = len(state.active.base) - len(self.chosen)
        if state.task and state.task.left != ALL:
            self.room = min(self.room, state.task.left - len(self.chosen))
        busy = {waiting.card for waiting in state.waiting if waiting.site is None}
        leading = forecaster.capture | busy | ({state.task.card} if state.task else set())
        spare = sorted(stacked(state.active.base, self.chosen)[len(self.chosen) :])
        self._leaders = [[card] * n for card, n in Counter(spare).items() if card in leading]
        self._escorts = [card for card in spare if card not in leading]

    def leaders(self, fullest_first: bool) -> Iterator[Cards]:
        """Those that some escort can make into a legal squad."""
        for leaders in _selections(self._leaders, self.room, fullest_first):
            if self._made_legal(leaders, self._escorts) is not None:
                yield leaders

    def sent_alone(self, leaders: Cards) -> State:
        """The table just after these arrive, legally or not."""
        after = self.state.copy()
        after.squad = None
        if after.task:
            after.task.left = 0
        capture.send(after, self.site, self.chosen + leaders, SILENT)
        return after

    def _made_legal(self, cards: Cards, spare: Sequence[str]) -> Cards | None:
        """`cards` and as few of `spare` as make a legal squad."""
        state = self.state
        queue = sorted(spare, key=strength)
        if not has_fighter(state, self.chosen + cards):
            queue.sort(key=lambda card: has_fighter(state, [card]))
            queue = sorted(queue[:-1], key=strength) + queue[-1:]
        while capture.squad_objection(state, self.site, self.chosen + cards):
            if not queue or len(cards) >= self.room:
                return None
            cards += (queue.pop(),)
        return cards

    def _watched(self, reach: Reach) -> set[Who]:
        state = self.state
        watched = {who for clause in reach.clauses for who in clause.watches}
        for clause in reach.clauses:
            watched.update(own_henchmen_counted(clause.condition))
        marching = "send" in reach.supply or "attack" in reach.supply
        if marching:
            watched.add(Who())
        for lasting in [state.active.lasting, *[site.lasting for site in state.sites]]:
            for each in lasting:
                if marching or each.effect.verb == "income":
                    watched.update(own_henchmen_counted(each.effect.sustain))
        return watched

    def squads(self, leaders: Cards, reach: Reach, fullest_first: bool) -> Iterator[Play]:
        """`reach` is that of `sent_alone(leaders)`."""
        watched = list(self._watched(reach))
        # A card that may fire again, or whose twin may, is like no other once henchmen can leave the base.
        unique = reach.cards if any(verb in reach.supply for verb in _LEAVING_BASE) else ()
        piles: dict[Hashable, list[str]] = {}
        unwatched = []
        for card in self._escorts:
            definition = self.state.cards[card]
            seen_as = tuple([definition.fits(who) for who in watched])
            if card in unique:
                piles.setdefault(card, []).append(card)
            elif any(seen_as):
                piles.setdefault((definition.kind, seen_as), []).append(card)
            else:
                unwatched.append(card)
        for escorts in _selections(list(piles.values()), self.room - len(leaders), fullest_first):
            if (squad := self._made_legal(leaders + escorts, unwatched)) is not None:
                yield (*[ADD[card] for card in squad], GO)
