"""Fresh questions on every printed and derived rule, in which the learner is the referee."""

from raiders_core.tutor.drills.forms import RULES, question
from raiders_core.tutor.drills.schedule import PASS_MARK, TRAPS, exam, next_rule

__all__ = ["PASS_MARK", "RULES", "TRAPS", "exam", "next_rule", "question"]
