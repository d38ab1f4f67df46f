from base64 import b64decode

import pytest

from raiders_core.classes.plans import KINDS, plans, read_plan
from raiders_widgets.teaching.projector import Projector
from raiders_widgets.teaching.teacher import TeacherScreen
from tests.support.classes import LINK
from tests.support.contexts import plain_context
from tests.support.pages import actions, click, fill, page, text, upload
from tests.support.paths import SAMPLES

SENT_AS = {"lesson": "lesson", "vote": "exercise", "chain": "exercise", "games": "tables"}


def timer(screen):
    return page(screen).select_one(".timer [data-left]")["data-left"]


def test_the_page_counts_the_seconds_and_is_drawn_again_only_when_time_is_up(records, panel):
    click(panel, "timer:1")
    until = str(int(1000 * (records.clock() + 60)))
    screens = [panel, Projector(plain_context(), records, LINK)]
    looks = [each.look() for each in screens]
    for seconds, is_up in ((59, False), (3, True)):
        records.clock.now += seconds
        for screen, look in zip(screens, looks, strict=True):
            screen.refresh()
            assert (screen.look() is not look) == ("Time is up" in text(screen, ".timer")) == is_up
            assert page(screen).select_one("[data-until]")["data-until"] == until
    assert timer(click(panel, "timer:more", "timer:pause")) == "1:00"
    assert not page(panel).select("[data-until]")


@pytest.mark.parametrize(
    "name",
    [name if name == "club" else pytest.param(name, marks=pytest.mark.slow) for name in plans()],
)
def test_every_step_of_a_plan_can_be_taken(records, panel, name):
    records.join("Anna")
    click(panel, f"plan:{name}")
    for at, step in enumerate(plans()[name].steps):
        assert actions(click(panel, "tab:plans"), ".plan .main") == [f"step:{at}"]
        click(panel, f"step:{at}")
        assert timer(panel) == f"{step.minutes}:00"
        assert step.kind == "talk" or (records.latest().number, records.latest().kind) == (
            at + 1,
            SENT_AS[step.kind],
        )
        assert step.kind != "lesson" or records.latest().subject == step.subject


def test_a_plan_keeps_its_place_through_other_sends_other_plans_and_a_restart(records, panel):
    click(panel, "step:0", "step:1", "send-exercise:one-hire", "send-lesson:days", "plan:long", "plan:short")
    records.clock.now += 70
    restarted = click(TeacherScreen(plain_context(), records, LINK), "tab:plans")
    assert "Setting up" in text(restarted, ".plan [aria-current]")
    assert actions(restarted, ".plan .main") == actions(restarted, ".pace .btn") == ["step:2"]
    assert timer(restarted) == timer(Projector(plain_context(), records, LINK)) == "1:50"


def test_a_copy_is_edited_saved_at_once_downloaded_and_loaded(records, panel, home):
    click(panel, "tab:plans", "step:0", "plan-edit", "step-drop:1", "step-add:1")
    fill(panel, title="<b>Tuesday", **{"kind:1": "talk"})
    fill(panel, **{"subject:1": "Tea", "minutes:1": "10", "note:1": 'Say "hello"'})
    click(panel, "step-down:1")
    (path,) = (home / "plans").iterdir()
    plan = read_plan(path)
    assert (plan.title, plan.steps[2][:4]) == ("<b>Tuesday", ("talk", "Tea", 10, 'Say "hello"'))
    assert [step.subject for step in plan.steps[:4]] == ["aim", "hire", "Tea", "deploy"]
    assert "Setting up" in text(panel, ".caution")
    assert actions(click(panel, "plan-save"), ".plan .main") == ["step:1"]
    (path,) = (home / "plans").iterdir()
    assert path.name == "b Tuesday.toml"

    sent = []
    panel.on_download = sent.append
    click(panel, "plan-download", "plan-delete")
    assert path.exists()
    click(panel, "plan-delete")
    assert not path.exists() and "Tuesday" not in text(panel, ".chip")
    upload(panel, "from a friend.toml", b64decode(sent[0]["content"]), "plan")
    assert text(panel, ".page-plans [aria-pressed=true]") == "52 min: <b>Tuesday"
    assert [read_plan(each) for each in (home / "plans").iterdir()] == [plan]


def test_whatever_the_editor_offers_makes_a_plan_that_reads_back(panel, home):
    click(panel, "tab:plans", "plan-new")
    for kind in KINDS:
        fill(panel, **{"kind:0": kind})
        for name in [each["data-field"] for each in page(panel).select(".plan select")][1:]:
            panel.edit(name, page(panel).select(f'[data-field="{name}"] option')[-1]["value"])
        assert read_plan(home / "plans" / "My plan.toml").steps[0].kind == kind


def test_a_bad_file_is_explained_and_harms_no_other_plan(panel, home):
    click(panel, "tab:plans")
    upload(panel, "x.toml", (SAMPLES / "exercise-1.toml").read_bytes(), "plan")
    assert text(panel, ".rt-toast").startswith("x.toml: ") and not (home / "plans").exists()
    (home / "plans").mkdir(parents=True)
    (home / "plans" / "typo.toml").write_text('[[steps]]\nlesson = "ame"\nminutes = 3')
    assert "typo.toml: steps.1.lesson" in text(click(panel, "plan:file:typo.toml"), ".page-plans .warning")
    assert actions(click(panel, "plan:club"), ".plan .main") == ["step:0"]
