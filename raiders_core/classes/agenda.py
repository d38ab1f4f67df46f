"""How far a class has come in a plan, and its timer. The records hold both, so every window agrees."""

import json
import math
from collections.abc import Sequence
from typing import NamedTuple

from raiders_core.classes.plans import Plan
from raiders_core.classes.records import ClassRecords


class Bookmark(NamedTuple):
    """Steps are counted from 0."""

    done: tuple[int, ...] = ()
    current: int | None = None

    def following(self, plan: Plan) -> int | None:
        later = range(0 if self.current is None else self.current + 1, len(plan.steps))
        return next((at for at in later if at not in self.done), None)

    def at(self, step: int) -> "Bookmark":
        return Bookmark(tuple(sorted({*self.done, step})), step)

    def rearranged(self, order: Sequence[int | None]) -> "Bookmark":
        """`order` gives each step's former place, if it had one."""
        done = tuple(at for at, former in enumerate(order) if former in self.done)
        reached = [at for at in done if self.current is not None and (order[at] or 0) <= self.current]
        return Bookmark(done, max(reached, key=lambda at: order[at] or 0, default=None))


def bookmark(records: ClassRecords, name: str, plan: Plan) -> Bookmark:
    """Until a step is taken, those count as done that were sent in some other way."""
    if kept := records.setting(f"bookmark:{name}"):
        done, current = json.loads(kept)
        return Bookmark(tuple(done), current)
    sent = {(each.kind, each.subject) for each in records.assignments()}
    return Bookmark(tuple(at for at, step in enumerate(plan.steps) if (step.kind, step.subject) in sent))


def keep_bookmark(records: ClassRecords, name: str, mark: Bookmark) -> None:
    records.set_setting(f"bookmark:{name}", json.dumps(mark))


class Reading(NamedTuple):
    seconds: int
    """Below 0 once the time is up."""
    ends: float | None
    """None while it is paused."""

    @property
    def is_paused(self) -> bool:
        return self.ends is None

    @property
    def text(self) -> str:
        minutes, seconds = divmod(abs(self.seconds), 60)
        return f"{'+' * (self.seconds < 0)}{minutes}:{seconds:02}"


class Timer:
    FORGOTTEN_SECONDS = 3600
    """So long after it ran out, it was last week's."""

    def __init__(self, records: ClassRecords) -> None:
        self._records = records

    def read(self) -> Reading | None:
        match json.loads(self._records.setting("timer", "null")):
            case {"left": left}:
                return Reading(left, None)
            case {"ends": ends} if (left := ends - self._records.clock()) > -self.FORGOTTEN_SECONDS:
                return Reading(math.ceil(left), ends)
        return None

    def news(self) -> object:
        """The same from one second to the next, since a page counts them itself."""
        now = self.read()
        return now and (now.ends or now.seconds, now.seconds <= 0)

    def set(self, seconds: int, *, is_paused: bool = False) -> None:
        kept = {"left": seconds} if is_paused else {"ends": self._records.clock() + seconds}
        self._records.set_setting("timer", json.dumps(kept))

    def click(self, action: str) -> None:
        """`pause`, `resume`, `more`, `stop`, or the minutes to count down from."""
        now = self.read()
        if action.isdecimal():
            self.set(60 * int(action))
        elif action == "stop":
            self._records.set_setting("timer", "null")
        elif now and action == "more":
            self.set(max(0, now.seconds) + 60, is_paused=now.is_paused)
        elif now:
            self.set(now.seconds, is_paused=action == "pause")
