"""Finding a layout on which something happens, and then the smallest such layout."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from raiders_core.combos.playouts import Budget, Exhausted
from raiders_core.combos.tables import USUAL_LOOT, Layout, Table
from raiders_core.engine.chance import Chance

T = TypeVar("T")

_RESTART_AFTER = 150
_SLIP_ODDS = 12
_SETUP_COST = 3


class Trial(NamedTuple, Generic[T]):
    progress: int
    found: T | None = None


Attempt = Callable[[Layout, Budget], Trial[T]]


class Climb(Generic[T]):
    """A seeded walk over a table's layouts that seldom gives up progress."""

    def __init__(self, table: Table, attempt: Attempt[T], moves_each: int) -> None:
        self._table = table
        self._attempt = attempt
        self._moves_each = moves_each
        self._tried: dict[tuple[int, ...], Trial[T]] = {}
        self._spent = 0
        self.progress = 0

    def _try(self, layout: Layout) -> Trial[T]:
        self._spent += 1
        if (key := tuple(layout.values())) not in self._tried:
            budget = Budget(self._moves_each)
            try:
                self._tried[key] = self._attempt(layout, budget)
            except Exhausted:
                self._tried[key] = Trial(0)
            self._spent += _SETUP_COST + self._moves_each - budget.left
            self.progress = max(self.progress, self._tried[key].progress)
        return self._tried[key]

    def _changed(self, layout: Layout, chance: Chance) -> Layout:
        slots, layout = list(layout), dict(layout)
        for _ in range(chance.choice((1, 1, 2, 3))):
            slot = slots[chance.below(len(slots))]
            values = self._table.values[slot]
            at = values.index(layout[slot])
            # Leaning to small numbers keeps positions quick to search.
            less, more = values[max(0, at - 1)], values[min(len(values) - 1, at + 1)]
            layout[slot] = chance.choice((0, less, less, more, more, chance.choice(values)))
        return layout

    def _shrunk(self, layout: Layout, found: T) -> T:
        changed = True
        while changed:
            changed = False
            for slot, now in layout.items():
                if slot[0] == "loot":
                    plainer = [USUAL_LOOT] if now != USUAL_LOOT else []
                else:
                    plainer = [value for value in self._table.values[slot] if value < now]
                for value in plainer:
                    if (smaller := self._try(layout | {slot: value}).found) is not None:
                        layout[slot], found, changed = value, smaller, True
                        break
        return found

    def run(self, moves: int) -> T | None:
        chance, layout, stuck = Chance(0), dict(self._table.guess), 0
        trial = self._try(layout)
        while trial.found is None:
            if self._spent > moves:
                return None
            restart = stuck > _RESTART_AFTER
            other = self._changed(self._table.guess if restart else layout, chance)
            result = self._try(other)
            stuck = 0 if restart else stuck + 1
            slip = result.progress == trial.progress - 1 and not chance.below(_SLIP_ODDS)
            if restart or slip or result.found is not None or result.progress >= trial.progress:
                layout, trial = other, result
        return self._shrunk(layout, trial.found)
