import pytest

from raiders_core.classes.agenda import Bookmark, Timer
from raiders_core.classes.assignments import course_exercises
from raiders_core.classes.plans import KINDS, Plan, Step, plan_from, plans, read_plan, untaught, write_plan
from raiders_core.classes.votes import vote_editions
from raiders_core.engine.errors import BadInput
from raiders_core.tutor.course import lessons
from tests.support.paths import SAMPLES

each_plan = pytest.mark.parametrize("plan", plans().values(), ids=list(plans()))


def test_the_plans_fill_their_evenings():
    minutes = {name: plan.minutes for name, plan in plans().items()}
    assert minutes == {"short": 45, "club": 60, "long": 90, "combos": 90, "scrap": 60}
    assert plans()["club"].steps[-1].kind == "games"
    assert {step.game for step in plans()["scrap"].steps} == {"scrap"}
    for step in (step for plan in plans().values() for step in plan.steps if step.kind == "lesson"):
        assert step.minutes >= lessons()[step.subject].minutes, step.subject


@each_plan
def test_no_plan_asks_about_what_it_skipped(plan):
    assert untaught(plan) == [set()] * len(plan.steps)


@each_plan
def test_no_plan_repeats_a_lessons_question_or_votes_on_tricks_before_their_lesson(plan):
    for at, step in enumerate(plan.steps):
        taught = [each.subject for each in plan.steps[:at] if each.kind == "lesson"]
        asked = {each.id for lesson in taught for each in lessons()[lesson].exercises()}
        assert step.kind != "exercise" or step.subject not in asked
        if step.kind == "vote" and "tricks" not in taught:
            for seed in range(8):
                vote = vote_editions(step.game, step.subject, seed)["en"]
                assert "trick" not in f"{vote.goal} {vote.data['options']}"
                assert not any(each.get("tricks") for each in (vote.position or {}).get("players", ()))
                assert all(
                    (vote.goal, vote.position) != (each.goal, each.position)
                    for each in course_exercises().values()
                )


def test_what_a_plan_skips_is_found():
    steps = [step for step in plans()["short"].steps if step.subject not in ("setup", "greys")]
    steps += [Step("vote", "trick.hand", 3), Step("games", "2", 20, is_full=True)]
    gaps = dict(zip((step.subject for step in steps), untaught(Plan("", tuple(steps))), strict=True))
    assert {"setup.table", "capture.fanatics"} <= gaps["guided"] and "trick.hand" not in gaps["guided"]
    assert gaps["trick.hand"] == {"trick.hand"} and "trick.duration" in gaps["2"]


def test_a_plans_file_holds_every_kind_of_step(tmp_path):
    sample = read_plan(SAMPLES / "plan-1.toml")
    assert [step.kind for step in sample.steps] == list(KINDS) and sample.title == "Клубный вечер"
    assert sample.steps[4] == Step("games", "3", 25, "", "scrap", "progress", is_full=True)
    for plan in (sample, *plans().values()):
        write_plan(tmp_path / "plan.toml", plan)
        assert read_plan(tmp_path / "plan.toml") == plan


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"version": 2, "steps": []}, "Upgrade"),
        ({"goal": "Take Water."}, "steps"),
        ({"steps": [{"lesson": "captur", "minutes": 3}]}, r"steps\.1\.lesson.*capture"),
        ({"steps": [{"lesson": "aim", "vote": "hire.one", "minutes": 3}]}, "exactly one"),
        ({"steps": [{"lesson": "aim", "minuts": 3}]}, "minutes"),
        ({"steps": [{"lesson": "aim", "minutes": 0}]}, "1 to 180"),
        ({"steps": [{"games": 5, "minutes": 3}]}, "2 to 4"),
        ({"steps": [{"vote": "hire.one", "game": "scrap", "minutes": 3}]}, "hire.one"),
        ({"steps": [{"talk": "", "minutes": 1}] * 61}, "60"),
    ],
)
def test_a_bad_plan_is_explained(document, message):
    with pytest.raises(BadInput, match=message):
        plan_from(document)


def test_a_bookmark_follows_its_steps():
    mark = Bookmark().at(0).at(1)
    assert mark.rearranged([None, 0, 1, 2]) == ((1, 2), 2)
    assert mark.rearranged([0, 2]) == ((0,), 0)
    assert mark.rearranged([0, 2, 1]) == ((0, 2), 2)


def test_the_timer_counts_down_pauses_and_overruns(records):
    timer, shown = Timer(records), []
    for action, seconds in [("2", 30), ("pause", 500), ("more", 5), ("resume", 160), ("more", 1)]:
        timer.click(action)
        records.clock.now += seconds
        shown.append(Timer(records).read().text)
    assert shown == ["1:30", "1:30", "2:30", "+0:10", "0:59"]
    records.clock.now += 86_400
    assert timer.read() is None
