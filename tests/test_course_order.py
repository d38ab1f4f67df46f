"""Nothing is asked before it is taught, and a first game needs nothing more than the core path."""

import re

import pytest

from raiders_core.games import GAMES
from raiders_core.text import languages
from raiders_core.tutor.course import core_rules, lessons, lessons_of, passage_teaching
from raiders_core.tutor.puzzle import Puzzle
from raiders_core.tutor.subjects import subject_of
from raiders_core.tutor.teaching_page import teaching_page_of
from raiders_core.wasteland.course.laying_out import LayingOut
from raiders_widgets.cli.commands import main
from raiders_widgets.hosts.lessons.core_path import cells_of, core_cells, core_text, exercises_in
from tests.support.learner import exercises_of
from tests.support.minutes import minutes_of

FULL_GAME_ONLY = {
    "wasteland": {
        *("box.contents", "box.sites", "setup.decks", "setup.tricks"),
        *("trick.duration", "trick.hand", "day.tricks"),
    },
    "scrap": set(),
}
# The table does these by itself as an hour ends. An exercise that turns on one lists it.
UNASKED = {"loot.collect", "refresh.hand", "day.start"}
WORDS = (
    *("hour", "site", "loot", "fighter", "base", "trophy", "henchman", "mercenar", "abilit", "deploy"),
    *("Flawless", "Gentlemen", "trick", "set", "market", "chain", "squad", "neutral", "onslaught"),
    *("slave", "fanatic", "reinforce", "wounded", "retreat", "day"),
)


def rules_met(exercise):
    """Those that it lists, that refuse one of its options, and that arise as its answer is played out."""
    met = set(exercise.rules)
    if exercise.position is None:
        return met
    game = Puzzle(exercise).played_out(exercise.solution) if exercise.is_played else exercise.start()
    if exercise.kind == "spot":
        met |= {refusal.rule for refusal in map(game.why_not, exercise.data["options"]) if refusal}
    for move in exercise.data.get("moves", ()):
        game.play(move)
    return met | {tip.rule for tip in exercise.subject.guide.tips(game.view(None), game.log, 0)} - UNASKED


def asked_too_soon(course):
    """For a reader of the core path alone, and of whichever lesson they are in."""
    on_path, anywhere, faults = set(), set(), {}
    for lesson in course:
        core = core_cells(lesson)
        for cell in cells_of(lesson):
            told = {*lesson.passages.get(cell["id"], ()), *lesson.introductions.get(cell["id"], ())}
            anywhere |= told
            on_path |= told if cell in core else set()
            for exercise in exercises_in(cell):
                if untold := rules_met(exercise) - (on_path if cell in core else anywhere):
                    faults[exercise.id] = untold
    return faults


@pytest.mark.parametrize("game", GAMES)
def test_no_exercise_needs_a_rule_that_comes_later(game):
    assert asked_too_soon(lessons_of(game)) == {}


def test_the_check_notices_lessons_out_of_order():
    faults = asked_too_soon([lessons()[name] for name in ("aim", "greys")])
    assert faults["slaves-flee"] == {"capture.onslaught", "capture.retreat"}


def test_laying_out_asks_only_what_its_lesson_states():
    for first_game, told in ((True, core_rules()), (False, lessons()["setup"].rules)):
        assert {step.rule for step in LayingOut(2, first_game).steps} <= {*told} & {*lessons()["setup"].rules}


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_is_stated_in_one_passage(game):
    subject, course = subject_of(game), lessons_of(game)
    stated = [rule for lesson in course for rule in lesson.rules]
    assert len(stated) == len(set(stated)) and set(subject.drilled_rules) <= set(stated) <= set(
        subject.rulebook
    )
    assert {rule for lesson in course for rule in lesson.introduces} <= set(core_rules(game))


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_each_passage_is_a_cell_of_prose(language):
    languages.use(language)
    for lesson in lessons().values():
        prose = {cell["id"] for cell in cells_of(lesson) if cell["cell_type"] == "markdown"}
        assert {*lesson.passages, *lesson.introductions} <= prose
        if lesson.minutes:
            assert lesson.off_path == lesson.passages.keys() - {cell["id"] for cell in core_cells(lesson)}
            assert [each for cell in core_cells(lesson) for each in exercises_in(cell)] == lesson.exercises(
                True
            )


@pytest.mark.parametrize(
    ("game", "rule", "href"),
    [
        ("wasteland", "setup.table", "02-setup.ipynb#table"),
        ("wasteland", "setup.tricks", "02-setup.ipynb#full-game"),
        ("wasteland", "control.trophy", "07-control.ipynb#trophy"),
        ("wasteland", "ability.chain", "04-deploy.ipynb#chains"),
        ("scrap", "raid.again", "scrap-06-raids.ipynb#raid-fight"),
    ],
)
def test_a_rule_leads_to_its_passage(game, rule, href):
    assert passage_teaching(rule, game).href == href


@pytest.mark.parametrize("game", GAMES)
def test_the_core_path_states_and_practises_all_that_a_first_game_can_meet(game):
    needed = set(subject_of(game).drilled_rules) - FULL_GAME_ONLY[game]
    path = [lesson for lesson in lessons_of(game) if lesson.minutes]
    done = {rule for lesson in path for exercise in lesson.exercises(True) for rule in exercise.rules}
    if game == "wasteland":
        # Picking the starting fighters is sorting a gang.
        done |= {"box.gang", *(step.rule for step in LayingOut(2, first_game=True).steps)}
    assert set(core_rules(game)) == needed and needed - done == set()


@pytest.mark.parametrize("game", GAMES)
def test_the_page_to_teach_from_tells_all_of_a_first_game(game):
    told = {rule for lines in teaching_page_of(game).parts.values() for line in lines for rule in line.rules}
    assert told <= set(subject_of(game).drilled_rules)
    assert [rule for rule in core_rules(game) if rule not in told and not rule.startswith("clan.")] == []


@pytest.mark.parametrize("word", WORDS)
def test_a_word_is_first_met_where_it_is_explained(word):
    """That paragraph prints it in bold."""
    paragraphs = [each for each in core_text("wasteland").split("\n\n") if not each.startswith("#")]
    first = next(each for each in paragraphs if re.search(rf"\b{word}", each, re.I))
    assert re.search(rf"\b{word}", " ".join(re.findall(r"\*\*(.+?)\*\*", first)), re.I), first


def test_sites_are_captured_held_and_won_but_never_taken():
    texts = [f"{each.goal} {each.hint} {each.moral}" for each in exercises_of("wasteland").values()]
    taken = r"\b[Tt](?:ake|akes|aking|ook) (?:\w+ )?(?:sites?|Water|Fuel|Iron|Guns)\b"
    assert re.findall(taken, " ".join([core_text("wasteland"), *texts])) == []


@pytest.mark.long
def test_the_minutes_are_the_estimate():
    for lesson in (each for each in lessons().values() if each.minutes):
        assert abs(lesson.minutes - minutes_of(lesson)) < 0.75, lesson.id
    assert sum(lesson.minutes for lesson in lessons_of("wasteland")) <= 36


def test_the_command_prints_the_core_path_and_no_more(capsys):
    assert main(["course", "--text", "--game", "wasteland"]) == 0
    text = capsys.readouterr().out
    assert all(each in text for each in ("refills at once", "> Hire a mercenary.", "Tell the aim first"))
    assert not any(each in text for each in ("More practice", "Python", "Scrap", "What is a trick worth"))
