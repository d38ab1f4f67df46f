from datetime import date, timedelta

import pytest

from raiders_core.tutor.memory import Answer, mastery_of

START = date(2026, 1, 1)
MARKS = {"+": (True, ""), "-": (False, ""), "h": (True, "hinted"), "g": (False, "game")}


def on(day, history):
    """`0+ 2-` is a right answer on day 0 and a wrong one on day 2."""
    answers = [Answer(START + timedelta(int(each[:-1])), *MARKS[each[-1]]) for each in history.split()]
    return mastery_of(answers, START + timedelta(day))


@pytest.mark.parametrize(
    ("history", "day", "level", "is_due"),
    [
        ("", 0, "new", False),
        ("0+", 0, "learning", False),
        ("0+ " * 30, 0, "learning", False),
        ("0+ 0+", 2, "fading", True),
        ("0+ 2+", 2, "mastered", False),
        ("0+ 2+", 30, "fading", True),
        ("0-", 0, "shaky", True),
        ("0- 0+", 0, "shaky", False),
        ("0- 0+ 1+", 1, "learning", False),
        ("0+ 2+ 5-", 5, "shaky", True),
        ("0g", 0, "shaky", True),
        ("0+ 2+ 3g", 3, "shaky", True),
        ("0+ 2+ 3g 3+", 3, "mastered", False),
    ],
)
def test_levels(history, day, level, is_due):
    assert (on(day, history).level, on(day, history).is_due) == (level, is_due)


def test_each_review_on_time_puts_the_next_further_off():
    day, history, gaps = 0, "", []
    for _ in range(4):
        history += f" {day}+"
        gaps.append(on(day, history).due_in)
        day += gaps[-1]
    assert gaps == [2, 11, 46, 163]


def test_recall_falls_with_time_and_with_help():
    assert on(0, "0+").recall > on(0, "0h").recall > on(0, "0-").recall
    assert on(0, "0+").recall > on(9, "0+").recall > on(90, "0+").recall


def test_a_rule_stays_broken_until_it_is_answered_rightly():
    assert [on(1, history).is_broken for history in ("0g", "0g 1-", "0g 1+")] == [True, True, False]


def test_a_clock_that_was_wrong_puts_off_no_review_for_long():
    assert on(0, "900+").due_in == on(0, "0+").due_in
    assert on(5, "5+ 1+").due_in == on(5, "5+ 5+").due_in
