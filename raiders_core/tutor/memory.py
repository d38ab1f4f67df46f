"""How well a rule is remembered, by FSRS. It is worked out from the answers: only they are stored."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from fsrs import Card, Rating, Scheduler

How = Literal["", "hinted", "game"]
"""A question answered unaided, or after a hint; or a move refused in the learner's own game."""

MASTERED_DAYS = 7
"""A mastered rule is likely to last this long, which no number of answers on one day can show."""

# Without steps of minutes or fuzz, the same answers always give the same days.
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)


class Answer(NamedTuple):
    day: date
    correct: bool
    how: How = ""


class Mastery(NamedTuple):
    """Of one rule, on one day."""

    level: str = "new"
    """new; shaky (got wrong or broken, and not yet put right); fading (due); learning; or mastered"""
    recall: float = 0.0
    """The estimated chance of a right answer in a week's time, without review."""
    due_in: int = 0
    """Days until it should be asked again; 0 or less if it is due."""
    is_broken: bool = False
    """Whether the learner has broken it in a game since they last answered rightly."""

    @property
    def is_due(self) -> bool:
        return self.level != "new" and self.due_in <= 0


def _midnight(day: date) -> datetime:
    """FSRS counts whole days between moments. An evening and the next morning should be a day apart."""
    return datetime.combine(day, time(), UTC)


@lru_cache(maxsize=4096)
def _card(answers: tuple[Answer, ...]) -> Card:
    card, day = Card(card_id=0), date.min
    for answer in answers:
        # A clock may have been put back.
        day = max(day, answer.day)
        rating = Rating.Again if not answer.correct else Rating.Hard if answer.how else Rating.Good
        card, _ = _SCHEDULER.review_card(card, rating, _midnight(day))
    return card


def mastery_of(history: Iterable[Answer], today: date) -> Mastery:
    """From a rule's answers, oldest first. A refused move may be a slip: it only makes the rule due."""
    history = [answer if answer.day <= today else answer._replace(day=today) for answer in history]
    asked = tuple(answer for answer in history if answer.how != "game")
    last_right = max((at for at, answer in enumerate(history) if answer.correct), default=-1)
    faults = history[last_right + 1 :]
    is_broken = any(answer.how == "game" for answer in faults)
    if not asked:
        return Mastery("shaky", is_broken=True) if history else Mastery()
    card = _card(asked)
    recall = _SCHEDULER.get_card_retrievability(card, _midnight(today + timedelta(MASTERED_DAYS)))
    due_in = (card.due.date() - today).days
    if faults:
        level, due_in = "shaky", min(due_in, 0)
    elif due_in <= 0:
        level = "fading"
    elif (card.stability or 0) >= MASTERED_DAYS:
        level = "mastered"
    else:
        # One right answer just after a wrong one may be an echo of the correction.
        level = "learning" if all(answer.correct for answer in asked[-2:]) else "shaky"
    return Mastery(level, recall, due_in, is_broken)
