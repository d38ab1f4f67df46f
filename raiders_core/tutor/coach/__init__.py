"""Advice on an hour and the review of a game, each from one seat's view. docs/coach.md describes them."""

from raiders_core.tutor.coach.advice import Counsel, Plan, advise
from raiders_core.tutor.coach.chains import MissedChain
from raiders_core.tutor.coach.mistakes import Mistake
from raiders_core.tutor.coach.record import Hour
from raiders_core.tutor.coach.reviewing import Review, review

__all__ = ["Counsel", "Hour", "MissedChain", "Mistake", "Plan", "Review", "advise", "review"]
