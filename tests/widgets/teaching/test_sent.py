import shutil

import pytest

from raiders_core.classes.votes import vote_editions
from raiders_core.text import languages
from raiders_core.tutor.quizzes import question_of
from raiders_core.tutor.subjects import subjects
from raiders_widgets.teaching.projector import Projector
from raiders_widgets.teaching.sent import count_ballot, sent_screen
from tests.support.classes import LINK
from tests.support.contexts import plain_context
from tests.support.pages import actions, click, html, text
from tests.support.paths import SAMPLES


def phone(records, learner):
    context = plain_context(learner.home, report=lambda each: records.record(learner, each))
    return sent_screen(context, records, records.latest(), records.latest().exercise())


@pytest.mark.parametrize("revealing", [["reveal"], ["tab:projector", "next"]])
def test_a_vote_tells_no_phone_the_answer_until_it_is_revealed(records, panel, revealing):
    click(panel, "send-exercise:market-refills")
    right, wrong = records.join("Anna"), records.join("Boris")
    assert actions(phone(records, right), ".prompt [data-act]") == [f"answer:{at}" for at in range(4)]
    click(phone(records, right), "hint", "answer:2")
    click(phone(records, wrong), "answer:1", "answer:2")
    phones = [phone(records, right), phone(records, wrong)]
    assert html(phones[0]).replace("Your vote: 2", "Your vote: 1") == html(phones[1])
    assert phones[0].look().spoken.replace("2", "1") == phones[1].look().spoken
    panel.refresh()
    assert "Voted: 2 of 2" in text(panel, ".voting")

    click(panel, *revealing)
    for each in phones:
        each.refresh()
    assert text(phones[0], ".notice.success") and text(phones[1], ".notice.refusal")
    assert "will send what comes next" in text(phones[0], ".words") and "Read on" not in html(phones[0])
    assert "★★★" in text(phone(records, right), ".words")

    click(panel, "send-exercise:market-refills")
    assert "Vote once" in text(phone(records, wrong), ".words")


@pytest.mark.parametrize("ending", ["reveal", "send-lesson:loot"])
def test_a_ballot_reaches_a_learners_progress_only_when_the_vote_is_over(records, panel, ending):
    def progress(learner):
        count_ballot(context := plain_context(learner.home), records)
        kept = context.store.progress()
        return kept.stars(), [each.correct for answers in kept.answers().values() for each in answers]

    right, wrong = records.join("Anna"), records.join("Boris")
    for _ in range(2):
        click(panel, "send-exercise:market-refills")
        click(phone(records, right), "answer:2")
        click(phone(records, wrong), "answer:1")
        assert progress(right) == progress(wrong) == ({}, [])
    click(panel, ending)
    for _ in range(2):
        assert progress(right) == ({"market-refills": 3}, [True]) and progress(wrong) == ({}, [False])
    told = [(each.kind, each.stars) for each in records.activity() if each.kind != "opened"]
    assert told == [("right", 0), ("solved", 3), ("wrong", 0)] * 2


def test_a_stored_ballot_is_still_a_vote(records, panel):
    click(panel, "send-exercise:market-refills")
    learner = records.join("Anna")
    shutil.copytree(SAMPLES / "entries-1", learner.home / "entries")
    assert "Your vote: 2" in text(phone(records, learner), ".words")


def test_a_fresh_vote_is_worded_in_each_ones_language(records, panel):
    click(panel, "tab:send", "lesson:capture")
    click(panel, actions(panel, "[data-act^=send-vote]")[0])
    with languages.speaking("ru"):
        screen = click(phone(records, records.join("Вера")), "answer:0")
        assert not text(screen, "h3").isascii() and "Ваш голос" in text(screen, ".words")
    assert text(click(panel, "tab:answers"), ".page-answers h2").isascii()
    assert text(panel, ".bars b").split()[0] == "1"


@pytest.mark.parametrize("subject", subjects(), ids=lambda each: each.game)
def test_a_vote_on_any_rule_is_one_question_in_every_language(subject):
    for seed, rule in enumerate(subject.drilled_rules):
        english, russian = map(question_of, vote_editions(subject.game, rule, seed).values())
        assert {**(english.position or {}), "cards": 0} == {**(russian.position or {}), "cards": 0}, rule
        assert [(each.correct, each.moves) for each in english.options] == [
            (each.correct, each.moves) for each in russian.options
        ], rule


def test_the_projector_drops_the_bars_when_a_lesson_is_sent(records, panel):
    screen = Projector(plain_context(), records, LINK)
    click(panel, "send-exercise:one-hire")
    assert text(screen, ".bars")
    click(panel, "send-lesson:loot")
    screen.refresh()
    assert not text(screen, ".bars") and text(screen, "h2") == "Phase 4: Loot"
