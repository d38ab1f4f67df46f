"""Fresh questions on every printed and derived rule, in which the learner is the referee."""

from raiders_core.tutor.drills.schedule import PASS_MARK, exam, next_rule, question

__all__ = ["PASS_MARK", "exam", "next_rule", "question"]
