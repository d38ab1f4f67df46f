import json
import re
from collections import Counter
from functools import cache

import pytest

from raiders_core import scrap
from raiders_core.scrap.course import SUBJECT
from raiders_core.scrap.course.drills import FORMS
from raiders_core.scrap.pack import demo_cards
from raiders_core.text.languages import speaking
from raiders_core.tutor import drills
from raiders_widgets.screens.course.quiz import Quiz
from tests.support.russian import latin_words

SEEDS = range(30)
every_rule = pytest.mark.parametrize("rule", SUBJECT.drilled_rules)


@cache
def questions(rule):
    return [drills.question(rule, seed, "scrap") for seed in SEEDS]


def sentences(question):
    return [question.prompt, *(text for option in question.options for text in (option.text, option.why))]


def asking(rule, phrase):
    found = [question for question in questions(rule) if phrase in question.prompt]
    assert found
    return found


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", re.sub(r"Players? \d( and \d)?|“.*”", "", text))]


def printed_power(player):
    """Worked out from the cards, without the engine."""
    worn = [player.get("character", "demo.rookie"), player.get("weapon"), player.get("armour")]
    synergy = {"demo.rifle", "demo.vest"} <= set(worn)
    return synergy + sum(demo_cards()[each].damage + demo_cards()[each].defence for each in worn if each)


def test_every_printed_and_derived_rule_has_forms():
    assert set(FORMS) == set(SUBJECT.drilled_rules) > set(SUBJECT.drilling.traps)


@every_rule
def test_questions_are_well_formed(rule):
    for question in questions(rule):
        texts = [option.text for option in question.options]
        assert question.rule == rule and question.prompt.endswith("?")
        assert 2 <= len(set(texts)) == len(texts) <= 5
        assert sum(option.correct for option in question.options) == 1
        assert not [each for each in sentences(question) if not each or re.search(r"[{}|]|  |None", each)]


@every_rule
def test_questions_vary_and_repeat_by_seed(rule):
    assert drills.question(rule, 7, "scrap") == questions(rule)[7]
    assert len({(question.prompt, repr(question.position)) for question in questions(rule)}) >= 4
    places = Counter(question.options.index(question.answer) for question in questions(rule))
    assert max(places.values()) <= 0.85 * len(SEEDS)


@every_rule
def test_the_learner_decides_on_a_table_of_demo_cards_where_the_answer_plays_out(rule):
    for question in questions(rule)[:10]:
        if question.position is None:
            assert not question.answer.moves
            continue
        position = json.loads(json.dumps(question.position))
        game = scrap.from_position(position)
        assert game.to_move == 0 and game.position()["cards"].keys() <= demo_cards().keys()
        assert scrap.judge(position | {"moves": list(question.answer.moves)})["ok"]


@pytest.mark.long
@every_rule
def test_a_seed_gives_the_same_question_in_russian(rule):
    for seed, english in enumerate(questions(rule)[:12]):
        with speaking("ru"):
            russian = drills.question(rule, seed, "scrap")
        assert russian.position == english.position and latin_words(" ".join(sentences(russian))) == []
        assert [(each.correct, each.moves) for each in russian.options] == [
            (each.correct, each.moves) for each in english.options
        ]
        assert Counter(re.findall(r"\d\d+", russian.prompt)) == Counter(re.findall(r"\d\d+", english.prompt))


@pytest.mark.long
@every_rule
def test_questions_are_drawn_before_and_after_their_answer(rule):
    for question in questions(rule)[:6]:
        quiz = Quiz(question, "scrap")
        assert 'data-act="answer:1"' in quiz.html(quiz.asking())
        quiz.choose(question.options.index(question.answer))
        assert rule in quiz.html(quiz.asking(), quiz.feedback())


@every_rule
def test_each_explanation_adds_up(rule):
    for question in questions(rule):
        working, equals, total = question.answer.why.rpartition(" = ")
        if equals and not re.search("×|half|−", working):
            assert sum(numbers(working)) == int(total.rstrip(".")) == int(question.answer.text)


@pytest.mark.parametrize(
    ("rule", "phrase", "answer"),
    [
        ("setup.deal", "without clans. Do the wall", "No"),
        ("setup.deal", "clan battle", "Yes"),
        ("gear.slots", "Your turn begins", "Yes"),
        ("gear.slots", "You have turned up", "No"),
        ("hand.discard", "Your turn begins", "Yes"),
        ("hand.discard", "You are losing", "No"),
        ("hand.discard", "take it back", "No"),
        ("scrap.floor", "die in", "0"),
        ("scrap.floor", "May you", "No"),
        ("turn.encounter", "instead", "Yes"),
        ("turn.encounter", "also raid", "No"),
        ("recycle.where", "haven't rolled", "No"),
        ("recycle.where", "the Shed", "No"),
        ("medicine.kit", "Can your First-Aid Kit", "Yes"),
        ("medicine.kit", "then recycle", "Yes"),
        ("medicine.kit", "still get", "Yes"),
        ("medicine.kit", "roll again", "No"),
        ("enemy.fight", "play your Bandit", "Yes"),
        ("enemy.bribe", "too weak for the Bandit", "Yes"),
        ("enemy.bribe", "too weak for the Wolf", "No"),
        ("contest.loot", "Nobody else joins", "0"),
        ("contest.loot", "roll for its loot", "Yes"),
        ("contest.loot", "first?", "No"),
        ("raid.start", "your Charge", "Yes"),
        ("raid.start", "isn't your turn", "Yes"),
        ("raid.start", "just made", "No"),
        ("raid.allies", "Rocket Launcher", "The attack"),
        ("raid.allies", "Anti-Raid", "The defence"),
        ("raid.allies", "Turret", "Neither"),
        ("raid.share", "just helped", "Yes"),
        ("raid.share", "no raid", "No"),
        ("raid.again", "has just", "No"),
        ("raid.again", "took their turn", "Yes"),
        ("clan.setup", "Your clanmate, Player 3", "Yes"),
        ("clan.setup", "of the other clan", "No"),
        ("clan.build", "no wall", "Yes"),
        ("clan.build", "in its place", "No"),
        ("clan.chest", "also take", "Yes"),
        ("clan.chest", "both", "No"),
        ("end.hardcore", "Are they out", "Yes"),
        ("end.hardcore", "Are you out", "No"),
        ("end.custom", "death puts", "Yes"),
        ("end.custom", "turns each", "No"),
    ],
)
def test_verdicts_follow_the_rulebook(rule, phrase, answer):
    assert {question.answer.text for question in asking(rule, phrase)} == {answer}


@pytest.mark.parametrize(
    ("rule", "phrase", "expected"),
    [
        ("setup.deal", "How many", lambda players: 4 * players),
        ("hand.limit", "discard", lambda held, die: max(0, held + (2 if die > 3 else 1) - 7)),
        ("clan.chest", "over the limit", lambda held, die: max(0, held + (2 if die > 3 else 1) - 5)),
        ("turn.reward", "Camp", lambda die: [0, 50, 50, 150, 150, 150][die - 1]),
        ("death.cost", "How much", lambda scrap: scrap - 200),
        ("raid.prize", "How much", lambda scrap: scrap // 2),
        ("scrap.modifier", "win a raid", lambda scrap: scrap // 2),
        ("end.hardcore", "How much", lambda scrap: scrap),
        ("clan.contest", "How much", lambda die: 400 if die > 3 else 200),
        ("clan.build", "2 furnaces", lambda furnaces, turns: furnaces * 50 * turns // 2),
        ("raid.breach", "through", lambda explosives, bunkers: "Yes" if explosives > bunkers else "No"),
        ("end.custom", "You play to", lambda target, scrap, _: "Yes" if scrap + 200 >= target else "No"),
    ],
)
def test_sums_follow_the_rulebook(rule, phrase, expected):
    for question in asking(rule, phrase):
        assert question.answer.text == str(expected(*numbers(question.prompt)))


def test_a_raided_player_is_safe_until_their_seat_has_had_its_turn():
    seen = set()
    for question in asking("raid.again", "Four play"):
        raider, victim, target = map(int, re.findall(r"\d", question.prompt))
        assert question.answer.text == ("No" if target == victim < raider else "Yes")
        seen.add(question.answer.text)
    assert len(seen) == 2


def test_a_challenge_is_for_the_contest_and_the_losers_life():
    for question in asking("contest.challenge", "What comes of it"):
        players, dice = question.position["players"], numbers(question.prompt)
        mine, theirs = (printed_power(player) + die for player, die in zip(players, dice, strict=True))
        assert ("hold the contest" if mine > theirs else "You die") in question.answer.text


def test_falling_short_costs_no_scrap():
    for question in asking("turn.requirement", "when your turn ends"):
        player = question.position["players"][0]
        defence = sum(demo_cards()[player[slot]].defence for slot in ("character", "armour") if player[slot])
        need, prize = (3, 200) if "Lab" in question.prompt else (2, 100)
        assert int(question.answer.text) == player["scrap"] + prize * (defence >= need)


def test_the_higher_power_wins_and_a_tie_is_rolled_again():
    seen = set()
    for question in questions("fight.power"):
        players, dice = question.position["players"], numbers(question.prompt)
        mine, theirs = (printed_power(player) + die for player, die in zip(players, dice, strict=True))
        expected = "rolled again" if mine == theirs else "You win" if mine > theirs else "Player 2 wins"
        assert expected in question.answer.text
        seen.add(expected)
    assert len(seen) == 3


def test_a_typical_slip_is_offered_and_named():
    for question in asking("gear.stats", "damage"):
        slips = " ".join(option.why for option in question.options if not option.correct)
        assert re.search("counts once|Don't forget|character counts|adds to power", slips)


def test_an_exam_covers_the_traps_and_every_section():
    paper = drills.exam(5, game="scrap")
    rules = {question.rule for question in paper}
    assert len(rules) == len(paper) == 20 and rules > set(SUBJECT.drilling.traps)
    assert not rules & set(SUBJECT.drilling.looked_up)
    assert {scrap.RULEBOOK[rule].section for rule in rules} == {
        scrap.RULEBOOK[rule].section for rule in SUBJECT.drilled_rules
    }
