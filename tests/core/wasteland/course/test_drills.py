import json
import re
from collections import Counter
from functools import cache

import pytest

from raiders_core import BadInput, wasteland
from raiders_core.tutor import drills
from raiders_core.tutor.memory import Mastery
from raiders_core.wasteland import RULEBOOK
from raiders_core.wasteland.course import SUBJECT
from raiders_core.wasteland.course.drills.table import Table

SEEDS = range(50)
every_rule = pytest.mark.parametrize("rule", SUBJECT.drilled_rules)


@cache
def questions(rule):
    return [drills.question(rule, seed) for seed in SEEDS]


def asking(rule, phrase):
    found = [question for question in questions(rule) if phrase in question.prompt]
    assert found
    return found


def held(question):
    return [site for site in question.position["sites"] if site.get("holder")]


def onslaught(squad):
    return sum({"slave": 0, "fanatic": 2}.get(card, 1) for card in squad)


def test_the_rules_are_the_printed_and_derived_ones():
    assert set(SUBJECT.drilled_rules) == {rule.id for rule in RULEBOOK.values() if rule.standing != "ruling"}


@pytest.mark.parametrize("rule", ["score.tie", "capture.onslought", ""])
def test_other_rules_are_refused(rule):
    with pytest.raises(BadInput, match="printed and derived"):
        drills.question(rule, 1)


@every_rule
def test_questions_are_well_formed(rule):
    for question in questions(rule):
        texts = [option.text for option in question.options]
        assert question.rule == rule and question.prompt.endswith("?")
        assert 2 <= len(set(texts)) == len(texts) <= 5
        assert sum(option.correct for option in question.options) == 1
        for sentence in (question.prompt, *texts, *(option.why for option in question.options)):
            assert sentence and not re.search(r"[{}|]|  |None|\b1 (fighters|sites|tricks|cards)", sentence)


@every_rule
def test_questions_vary_and_repeat_by_seed(rule):
    assert drills.question(rule, 7) == questions(rule)[7]
    assert len({question.prompt for question in questions(rule)}) >= 3
    places = Counter(question.options.index(question.answer) for question in questions(rule))
    assert max(places.values()) <= 0.8 * len(SEEDS)


@every_rule
def test_positions_are_small_and_playable_with_no_practice_card(rule):
    for question in questions(rule)[:25]:
        lines = {option.moves for option in question.options}
        if question.position is None:
            assert lines == {()}
            continue
        written = json.dumps(question.position)
        assert not any(f'"{card}"' in written for card in wasteland.practice_pack())
        assert all(card["origin"] == "demo" for card in question.position.get("cards", {}).values())
        assert len(question.position["sites"]) <= 3
        for moves in lines:
            assert wasteland.judge({**json.loads(written), "moves": list(moves)})["ok"]


@every_rule
def test_no_refusal_rests_on_a_ruling(rule, monkeypatch):
    def is_legal(table, *moves):
        verdict = wasteland.judge(table.position | {"moves": list(moves)})
        assert verdict["ok"] or RULEBOOK[verdict["rule"]].standing != "ruling"
        return verdict["ok"]

    monkeypatch.setattr(Table, "is_legal", is_legal)
    for seed in range(20):
        drills.question(rule, seed)


@every_rule
def test_no_position_invites_a_ruling(rule):
    for question in questions(rule):
        if question.position:
            assert not any("fanatic" in site["squad"] for site in held(question))
            assert not any("slave" in site["squad"] for site in held(question) if site["loot"] <= 1)


def test_an_attack_needs_more_onslaught_than_heads():
    answers = Counter()
    for question in asking("capture.onslaught", "Do you allow it?"):
        strong = onslaught(question.position["players"][0]["base"]) > len(held(question)[0]["squad"])
        assert question.answer.text == ("Yes" if strong else "No")
        answers[strong] += 1
    assert min(answers[True], answers[False]) >= 5
    for question in asking("capture.onslaught", "What is their onslaught?"):
        assert int(question.answer.text) == onslaught(question.position["players"][0]["base"])
    for question in asking("capture.onslaught", "least onslaught"):
        assert int(question.answer.text) == len(held(question)[0]["squad"]) + 1


def test_an_attack_needs_a_fighter():
    for question in asking("capture.colour", "Do you allow it?"):
        assert (question.answer.text == "Yes") == ("send a fighter" in question.prompt)
    assert all("fighter" in question.answer.text for question in asking("capture.colour", "Which squad"))


def test_greys_go_alone_only_to_their_own_site():
    for question in asking("capture.reinforce", "Do you allow it?"):
        assert (question.answer.text == "Yes") == ("which they hold" in question.prompt)


def test_all_but_slaves_retreat_wounded():
    for question in asking("capture.retreat", "How many"):
        assert int(question.answer.text) == sum(card != "slave" for card in held(question)[0]["squad"])
    for question in asking("capture.retreat", "Where does"):
        assert ("wounded" in question.answer.text) != ("beaten slave" in question.prompt)


def test_fanatics_are_spent():
    for question in asking("capture.fanatics", "How many"):
        squad = question.position["players"][0]["base"]
        assert int(question.answer.text) == len(squad) - squad.count("fanatic")
    assert {question.answer.text for question in asking("capture.fanatics", "Where")} == {"Out of the game"}


def test_each_own_site_pays_one():
    for question in asking("loot.collect", "do they take"):
        gang = question.position["players"][0]["gang"]
        assert int(question.answer.text) == sum(site["holder"] == gang for site in held(question))


def test_an_empty_site_goes_to_its_holder_in_anyones_hour():
    for question in asking("control.trophy", "has taken the last loot"):
        assert held(question)[0]["holder"] in question.answer.text.lower()


def test_the_score_adds_up():
    def points(player):
        sites = sum(6 + 3 * (count - 1) for count in Counter(player["trophies"]).values())
        return player["loot"] + sites + 2 * len(player["tricks"])

    for question in asking("score.total", "score?"):
        assert int(question.answer.text) == points(question.position["players"][0])
    for question in asking("score.total", "who would win"):
        loser, winner = sorted(question.position["players"], key=points)
        assert points(winner) > points(loser) and question.answer.text.lower() == winner["gang"]


@pytest.mark.parametrize(
    ("rule", "allowed"),
    [
        ("info.hidden", "have won|wounded cards"),
        ("hour.order", "begin their hour|have deployed, and"),
        ("hire.one", "keep their tricks|play a trick and hire nobody|go straight"),
        ("deploy.must", "leave the mercenary|just the mercenary"),
        ("deploy.entry", "deploy the Drifter"),
        ("deploy.call", "hand or deck, and no mercenaries"),
        ("capture.once", "keep the rest|send nobody"),
        ("capture.abilities", "with the Drifter and a fighter"),
        ("ability.owner-chooses", "give up (a fighter|the mercenary)"),
        ("ability.trophies", r"which the \w+ hold"),
        ("ability.chain", "Tagalong is .* on-entry.*to deploy|Tagalong is .* on-capture.*to move"),
        ("trick.duration", "phase 3 of this hour|today.*same day"),
        ("game.end", "first game.*day 2|day 4"),
    ],
)
def test_yes_and_no_follow_the_wording(rule, allowed):
    asked = [question for question in questions(rule) if question.options[0].text == "Yes"]
    assert {question.answer.text for question in asked} == {"Yes", "No"}
    for question in asked:
        assert (question.answer.text == "Yes") == bool(re.search(allowed, question.prompt)), question.prompt


def test_shaky_rules_come_back_most_and_mastered_ones_rarely():
    shaky, new, learning, mastered = among = ("hire.one", "day.end", "day.start", "game.end")
    mastery = {shaky: Mastery("shaky"), learning: Mastery("learning"), mastered: Mastery("mastered")}
    drawn = Counter(drills.next_rule(mastery, seed, among=among) for seed in range(600))
    assert drawn[shaky] > drawn[new] > drawn[learning] > drawn[mastered] > 0


def test_one_shaky_rule_is_not_lost_among_the_new():
    drawn = Counter(drills.next_rule({"box.gang": Mastery("shaky")}, seed) for seed in range(200))
    assert drawn["box.gang"] > 100


def test_the_last_rule_repeats_only_if_it_must():
    pair = ["hire.one", "day.end"]
    assert {drills.next_rule({}, seed, among=pair, last="hire.one") for seed in SEEDS} == {"day.end"}
    assert drills.next_rule({}, 0, among=["hire.one"], last="hire.one") == "hire.one"
    with pytest.raises(BadInput):
        drills.next_rule({}, 0, among=["score.tie"])


@pytest.mark.parametrize("seed", range(5))
def test_an_exam_has_the_traps_and_every_section_but_the_box(seed):
    rules = [question.rule for question in drills.exam(seed)]
    assert len(set(rules)) == len(rules) == 20 and set(SUBJECT.drilling.traps) <= set(rules)
    assert {RULEBOOK[rule].section for rule in rules} == {rule.section for rule in RULEBOOK.values()} - {
        "Components"
    }
    assert set(rules).isdisjoint({"setup.decks", "setup.first-game", "setup.handicap"})


def test_an_exam_keeps_to_the_rules_that_it_is_given():
    among = ["box.gang", "hire.one", "day.end", "score.tie"]
    assert [question.rule for question in drills.exam(1, 2, among=among)] == ["hire.one", "day.end"]
    assert [question.rule for question in drills.exam(1, among=among)] == among[:3]


def test_exams_repeat_by_seed_and_fit_any_length():
    assert drills.exam(1) == drills.exam(1) != drills.exam(2)
    assert [len(drills.exam(1, count)) for count in (0, 3, 500)] == [0, 3, len(SUBJECT.drilled_rules)]
    assert 0.5 < drills.PASS_MARK < 1
