import pytest

from raiders_core.classes.room import Room
from raiders_core.classes.spread import spread_of
from raiders_core.games import GAMES
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.course import lessons
from tests.support.classes import did


def stuck_after(records, seconds=0):
    records.clock.now += seconds
    records.mark_present(each.id for each in records.learners())
    return [(each.learner.name, each.exercise, each.rule.id) for each in Room(records).stuck()]


def test_three_setbacks_running_are_being_stuck_on_the_rule_most_broken(records):
    anna = records.join("Anna")
    did(records, anna, "refused", "outnumber", rule="capture.colour")
    did(records, anna, "hint", "outnumber")
    did(records, anna, "opened", "reinforce")
    assert stuck_after(records) == []
    did(records, anna, "missed", "outnumber")
    assert stuck_after(records) == [("Anna", "outnumber", "capture.colour")]
    did(records, anna, "solved", "outnumber", stars=2)
    assert stuck_after(records, 600) == []


def test_one_setback_is_being_stuck_after_two_minutes(records):
    did(records, records.join("Anna"), "wrong", "one-hire", "0")
    assert stuck_after(records, 119) == []
    assert stuck_after(records, 2) == [("Anna", "one-hire", "hire.one")]


def test_not_trying_an_open_exercise_is_being_stuck_after_three_minutes(records):
    silent, busy = records.join("Silent"), records.join("Busy")
    did(records, silent, "solved", "outnumber", stars=3)
    for learner in (silent, busy):
        for exercise in ("outnumber", "greys-cant-attack", "beaten-are-wounded"):
            did(records, learner, "opened", exercise)
    did(records, busy, "solved", "outnumber", stars=3)
    assert stuck_after(records, 179) == []
    assert stuck_after(records, 2) == [("Silent", "greys-cant-attack", "capture.colour")]
    records.send_exercise("one-hire")
    assert stuck_after(records) == []


def test_three_idle_minutes_after_an_answer_are_being_stuck_while_the_lesson_has_work_left(records):
    first, *rest = lessons()["capture"].exercises(core_only=True)
    for name, solved in (("Idle", [first]), ("Done", [first, *rest])):
        records.update(learner := records.join(name), lesson="capture")
        for exercise in solved:
            did(records, learner, "solved", exercise.id, stars=3)
    assert stuck_after(records, 179) == []
    assert stuck_after(records, 2) == [("Idle", rest[0].id, rest[0].rules[0])]


@pytest.mark.parametrize(
    ("story", "setbacks"),
    [
        ("a- a- a- b- b-", 5),
        ("a- a- b-", 3),
        ("a- a- a- a+ b- b-", 5),
        ("a- a- a+ b- b-", 0),
        ("a- a- a- a+ c+ b- b-", 0),
        ("a- a- a- b- b- b+", 0),
    ],
)
def test_setbacks_add_up_across_exercises(records, story, setbacks):
    anna, names = records.join("Anna"), {"a": "one-hire", "b": "must-deploy", "c": "market-refills"}
    for name, outcome in story.split():
        for kind in ("right", "solved") if outcome == "+" else ("wrong",):
            did(records, anna, kind, names[name], stars=int(kind == "solved"))
    found = [(each.exercise, each.setbacks) for each in Room(records).stuck()]
    assert found == ([("must-deploy", setbacks)] if setbacks else [])


def test_a_locked_phone_is_still_stuck_but_moving_on_or_leaving_is_not(records):
    for name in ("Locked", "Other lesson", "Leaves"):
        learner = records.join(name)
        for _ in range(3):
            did(records, learner, "wrong", "one-hire", "0")
    _, other_lesson, leaves = records.learners()
    records.clock.now += 600
    records.update(other_lesson, lesson="loot")
    records.mark_left(leaves)
    assert [each.learner.name for each in Room(records).stuck()] == ["Locked"]
    records.clock.now += 301
    assert Room(records).stuck() == []


def test_in_a_vote_only_those_who_do_not_vote_are_stuck(records):
    did(records, records.join("Knew it once"), "solved", "one-hire", stars=3)
    records.send_exercise("one-hire", to_vote=True)
    wrong = records.join("Wrong")
    for learner in records.learners():
        did(records, learner, "opened", "one-hire")
    did(records, wrong, "wrong", "one-hire", "0")
    assert stuck_after(records, 181) == [("Knew it once", "one-hire", "hire.one")]


def test_setbacks_in_a_game_wear_off(records):
    anna = records.join("Anna")
    for _ in range(3):
        did(records, anna, "refused", rule="deploy.must")
    assert stuck_after(records) == [("Anna", "", "deploy.must")]
    assert stuck_after(records, 121) == []


def test_rules_rank_by_how_many_learners_break_them(records):
    room, anna, boris = Room(records), records.join("Anna"), records.join("Boris")
    for learner, kind, rule in [
        *[(anna, "refused", "capture.colour")] * 3,
        (anna, "wrong", "hire.one"),
        (boris, "refused", "hire.one"),
        (boris, "hint", "capture.colour"),
        (boris, "refused", "no.such-rule"),
    ]:
        did(records, learner, kind, rule=rule)
        room.refresh()
    ranked = [(each.rule.id, each.learners, each.times) for each in room.breaches()]
    assert ranked == [("hire.one", 2, 2), ("capture.colour", 1, 3)]


def test_the_games_keep_their_rules_and_exams_apart(records):
    anna = records.join("Anna")
    for game in ("wasteland", "scrap", "scrap"):
        records.record(anna, Activity("wrong", "exam", game, "setup.deal"))
    room = Room(records)
    assert {goal: work.mistakes for goal, work in room.work[anna.id].items()} == {"exam": 1, "scrap:exam": 2}
    assert room.breaches()[0] == ("scrap", GAMES["scrap"].rulebook["setup.deal"], 1, 2)


def test_the_spread_counts_first_answers_since_the_exercise_was_sent(records):
    anna, boris, vera = (records.join(name) for name in ("Anna", "Boris", "Vera"))
    did(records, anna, "wrong", "one-hire", "2")
    records.send_exercise("one-hire")
    for learner in (anna, boris, vera):
        if learner != anna:
            did(records, learner, "wrong", "one-hire", "0")
        did(records, learner, "right", "one-hire", "1")
        did(records, learner, "solved", "one-hire", "1", stars=3)
    did(records, records.join("Shown the answer"), "solved", "one-hire", "1", stars=1)
    spread = spread_of(Room(records).work_on("one-hire").values(), is_played=False)
    assert (spread.shares, spread.stars) == ([("0", False, 2), ("1", True, 1)], {3: 3, 1: 1})
