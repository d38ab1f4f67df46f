import random
import re

import pytest

import raiders_widgets as panels
from raiders_core import BadInput, scrap
from raiders_core.scrap.course import SUBJECT
from raiders_core.scrap.rules.story import move_text
from raiders_core.tutor.authoring import compose, read_exercise, write_exercise
from raiders_core.tutor.course import lessons_of
from raiders_core.tutor.exercises import exercise_groups
from raiders_core.tutor.measures import measure, outcome
from raiders_core.tutor.puzzle import Puzzle
from raiders_core.tutor.quizzes import question_of
from tests.support.contexts import plain_screens, stored_progress
from tests.support.learner import exercises_of
from tests.support.pages import cited, click, html, page, text
from tests.support.paths import ROOT
from tests.support.russian import latin_words
from tests.support.scrap_learner import solving_clicks

EXERCISES = exercises_of("scrap")
PLAYED = [name for name in EXERCISES if EXERCISES[name].is_played]


def opened(name):
    group = EXERCISES[name].group
    at = [each.id for each in exercise_groups()[group]].index(name)
    return click(panels.exercises(group), f"exercise:{at}")


def test_ids_keep_clear_of_the_first_games():
    own = lessons_of("scrap")
    names = [*EXERCISES, *(lesson.id for lesson in own), *(group for lesson in own for group in lesson.core)]
    assert all(name.startswith("scrap-") for name in names) and len(PLAYED) > len(EXERCISES) / 2
    assert [task for lesson in own for task in lesson.tasks] == ["scrap:guided-game", "scrap:exam"]


@pytest.mark.parametrize("name", EXERCISES)
def test_each_exercise_is_solved_by_clicks_that_are_on_the_screen(name):
    panel = opened(name)
    for action in solving_clicks(EXERCISES[name]):
        assert f'data-act="{action}"' in html(panel)
        panel.click(action)
    assert stored_progress().stars() == {name: 3}
    assert set(stored_progress().mastery()) <= {f"scrap:{rule}" for rule in EXERCISES[name].rules}


@pytest.mark.parametrize("name", PLAYED)
def test_a_solution_needs_no_luck(name):
    """It uses scripted dice alone, which the learner is told."""
    start = EXERCISES[name].start().position()
    assert Puzzle(EXERCISES[name]).played_out(EXERCISES[name].solution).position()["draws"] == start["draws"]


@pytest.mark.parametrize(
    ("name", "answer"),
    {
        "scrap-bonus-once": "5",
        "scrap-gear-is-settled": "Equip Rifle",
        "scrap-add-it-up": "11",
        "scrap-no-dumping": "Discard the active Bow",
        "scrap-sure-reward": "150",
        "scrap-traders-cut": "150",
        "scrap-no-cut-at-the-recycler": "100",
        "scrap-nothing-to-lose": "0",
        "scrap-one-roll-twice": "50",
        "scrap-winner-is-not-occupant": "Player 3",
        "scrap-not-twice": "Raid Player 2 with Charge",
        "scrap-three-against-one": "Player 4",
        "scrap-who-defends": "9",
        "scrap-two-on-one-card": "400",
        "scrap-count-it": "400",
    }.items(),
)
def test_the_engines_answer_is_the_one_that_the_moral_explains(name, answer):
    exercise = EXERCISES[name]
    assert question_of(exercise).answer.text == answer and exercise.start().to_move == 0
    if exercise.kind == "spot":
        refused = filter(None, map(exercise.start().why_not, exercise.data["options"]))
        assert [refusal.rule for refusal in refused] == [exercise.rules[0]]


@pytest.mark.parametrize(
    ("name", "moves"),
    {
        "scrap-synergy": ["equip demo.rifle", "equip demo.plate"],
        "scrap-dress-for-it": ["equip demo.jacket"],
        "scrap-equal-is-not-enough": ["explore", "play demo.bandage"],
        "scrap-hired-muscle": ["explore", "play demo.bandit on enemy"],
        "scrap-first-raid": ["raid p2 demo.charge"],
        "scrap-nobody-home": ["raid p2 demo.charge"],
        "scrap-dig-in": ["pass"],
        "scrap-keep-your-word": ["pay p3 10", "pay p3 100"],
        "scrap-take-a-side": ["play demo.launcher"],
        "scrap-one-wall": ["build demo.fence"],
        "scrap-borrow-from-the-chest": ["take demo.jacket"],
        "scrap-past-the-furnace": ["raid p2 demo.charge on demo.furnace"],
        "scrap-first-to-500": ["raid p2 demo.charge"],
    }.items(),
)
def test_the_tempting_way_fails(name, moves):
    puzzle = Puzzle(EXERCISES[name])
    assert puzzle.solve(puzzle.played_out(moves)) is None


@pytest.mark.parametrize(
    ("name", "moves"),
    {
        "scrap-synergy": ["equip demo.vest", "equip demo.rifle"],
        "scrap-first-raid": ["raid p3 demo.charge"],
        "scrap-past-the-furnace": ["raid p4 demo.charge", "play demo.charge", "pass"],
        "scrap-must-join": ["discard active demo.bow", "explore"],
        "scrap-cash-in": ["explore", "recycle active demo.plate", "recycle active demo.rifle", "pass"],
    }.items(),
)
def test_an_equal_line_earns_full_stars(name, moves):
    puzzle = Puzzle(EXERCISES[name])
    game = puzzle.played_out(moves)
    assert puzzle.status(game) == "solved" and puzzle.is_within_par(game)


def follow_the_hints(name, seed):
    panel, rng = opened(name), random.Random(f"{name}{seed}")
    game = panel.screen._attempt._game
    for _ in range(rng.randint(1, 3)):
        if game.to_move == 0 and not stored_progress().stars():
            panel.click(f"move:{rng.choice(game.legal_moves())}")
    panel.click("hint")
    for _ in range(30):
        if stored_progress().stars():
            return
        told, view = text(click(panel, "hint"), ".notice.tip"), game.view(0)
        if "Undo" in told:
            panel.click("undo")
        else:
            panel.click(f"move:{next(move for move in view.moves if move_text(view, move) == told)}")
    raise AssertionError("The hints lead nowhere.")


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=pytest.mark.slow if seed else pytest.mark.long) for seed in range(12)]
)
def test_following_the_hints_works_after_any_moves(name, seed):
    follow_the_hints(name, seed)
    assert name in stored_progress().stars()


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYED)
def test_a_hint_takes_few_positions_after_any_first_move(name):
    puzzle = Puzzle(EXERCISES[name], most_positions=2_000)
    for move in EXERCISES[name].start().legal_moves():
        game = puzzle.played_out([move])
        line = puzzle.solve(game)
        assert line is None or puzzle.status(puzzle.played_out([move, *line])) == "solved"


def test_hints_end_in_the_solution_played_out():
    panel = click(opened("scrap-dig-in"), "hint", "hint", "hint", *["next"] * 4)
    assert text(panel, ".wants .met") and stored_progress().stars() == {}
    click(panel, "try", *solving_clicks(EXERCISES["scrap-dig-in"]))
    assert stored_progress().stars() == {"scrap-dig-in": 1}


def test_the_learner_is_told_what_is_coming_until_it_has_come():
    panel = opened("scrap-equal-is-not-enough")
    assert text(panel, ".foresight") == (
        "Next encounter: Wolf, an enemy. Power 6. 1–3: 50 scrap. 4–6: 100 scrap. "
        "Next rolls, in order: 2 and 1."
    )
    assert text(click(panel, "move:explore"), ".foresight") == "Next roll: 1."
    assert not text(opened("scrap-count-it"), ".foresight")


def test_a_sum_is_hidden_until_it_has_been_counted():
    panel = opened("scrap-who-defends")
    assert "?" in text(panel, ".scrapyard") and "= 9" not in text(panel, ".scrapyard")
    assert "= 9" in text(click(panel, "answer:0"), ".scrapyard")


def test_the_table_does_not_say_who_is_safe_until_the_question_is_answered():
    panel = opened("scrap-not-twice")
    assert "safe from raids" not in text(panel, ".scrapyard")
    assert "safe from raids" in text(click(panel, "answer:1"), ".scrapyard")


def test_every_measure_has_a_reading_and_a_name(russian):
    game = EXERCISES["scrap-who-defends"].start()
    game.play("raid p2 demo.charge")
    keys = SUBJECT.measures.keys(game.view(None))
    readings = {key: measure(game, key) for key in keys}
    assert not latin_words(" ".join(outcome(game, key) for key in keys))
    assert [readings[key] for key in ("north.scrap", "south.scrap", "north.score")] == [200, 0, 250]
    assert [readings[f"p1.{name}"] for name in ("damage", "defence", "fought", "demo.rifle")] == [6, 2, 11, 1]
    assert (readings["p2.deaths"], readings["demo.airdrop.holder"]) == (1, "south")


OWN = """
version = 1
goal = "Mine"
{goal}

[position]
game = "scrap"
dice = [3, 3, 3]
players = [
  {{ hand = ["my.axe", "demo.charge"] }},
  {{ character = "demo.veteran", scrap = 600 }},
  {{ hand = ["demo.junk"] }},
]
cards."my.axe" = {{ name = "Axe", kind = "weapon", damage = 3 }}
"""


def own_file(folder, goal):
    (path := folder / "mine.toml").write_text(OWN.format(goal=goal), encoding="utf-8")
    return path


def test_a_teachers_file_is_solved_as_it_opens_and_can_be_played(tmp_path):
    exercise = read_exercise(own_file(tmp_path, 'least = { "p1.scrap" = 300 }'))
    assert exercise.game == "scrap" and exercise.solution == ("equip my.axe", "raid p2 demo.charge")
    panel = click(panels.own_exercises(tmp_path), *solving_clicks(exercise))
    assert (
        stored_progress().stars() == {exercise.id: 3}
        and text(panel, ".wants") == "☑ You have at least 300 scrap."
    )
    write_exercise(exercise, tmp_path / "copy.toml")
    assert read_exercise(tmp_path / "copy.toml").id == exercise.id


def test_the_documented_file_opens(tmp_path):
    manual = (ROOT / "docs" / "teach" / "exercises.md").read_text(encoding="utf-8")
    (tmp_path / "axe.toml").write_text(re.search("```toml(.*?)```", manual, re.DOTALL)[1], encoding="utf-8")
    assert read_exercise(tmp_path / "axe.toml").solution == ("equip my.axe", "raid p2 demo.charge")


def test_discards_are_tried_when_a_goal_calls_for_them(tmp_path):
    exercise = read_exercise(own_file(tmp_path, 'most = { "p1.hand" = 0, "p1.damage" = 1 }'))
    assert sorted(exercise.solution) == ["discard demo.charge", "discard my.axe"]


@pytest.mark.parametrize(("test", "par"), [("exactly", 1 + 2 + 1), ("least", 2)])
def test_payments_are_made_in_the_sums_that_the_table_offers(test, par):
    position = EXERCISES["scrap-keep-your-word"].position
    assert compose(position, {"goal": "Pay", test: {"p3.scrap": 121}}).par == par


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ('least = { "p1.scrap" = 900 }', "can't be reached in this turn"),
        ('turns = 2\nleast = { "p1.scrap" = 900 }', "can't be reached in 2 turns"),
        ('least = { "p1.scarp" = 900 }', "p1.scrap"),
        ('exactly = { winner = "p9" }', "player 'p9'"),
    ],
)
def test_a_faulty_file_is_refused_in_this_games_words(tmp_path, goal, message):
    with pytest.raises(BadInput, match=message):
        read_exercise(own_file(tmp_path, goal))


def test_the_guided_game_explains_each_rule_once_and_resumes():
    told, heard = [], []
    with plain_screens(report=heard.append):
        panel = panels.guided_game(seed=3, game="scrap")
    game = panel.board.match.game
    assert "A steady player would" in text(click(panel, "suggest"), ".tip")
    click(panel, "cancel")
    while not game.is_over:
        told += cited(panel, ".tip")
        panel.click(f"move:{SUBJECT.guide.suggestion(game)}")
    once = ("setup.first", "gear.stats", "enemy.fight", "power.sum", "contest.join", "recycle.where")
    assert [told.count(rule) for rule in once] == [1] * len(once) and "turn.encounter" in told
    assert "end.classic" in cited(panel, ".tip") and stored_progress().stars() == {"scrap:guided-game": 2}
    assert [(each.kind, each.exercise) for each in heard] == [("solved", "scrap:guided-game")]
    assert panels.guided_game(game="scrap").board.match.game.position() == game.position()
    assert not panels.guided_game().board.match.game.is_over


@pytest.mark.parametrize("seed", range(3))
def test_the_guided_game_is_short_and_begins_gently(seed):
    game, pack = SUBJECT.guide.new_game(seed), scrap.practice_pack()
    encounters = pack.of_kind("location", "enemy", "contest")
    assert sorted(game.position()["encounters"]) == sorted(card.id for card in encounters)
    assert {pack[move.card].kind for move in game.view(0).moves if move.verb == "equip"} == {
        "weapon",
        "armour",
    }
    game.play("explore")
    assert [event.kind for event in game.log if event.kind in ("roll", "death", "fight")] == ["roll"]


def test_the_exam_is_kept_apart_from_the_first_games():
    panel = click(panels.exam(seed=1, game="scrap"), "begin")
    for at, question in enumerate(panel.questions):
        panel.click(f"answer:{[option.correct for option in question.options].index(at > 0)}")
    assert text(panel, "h2") == "Passed: 19 of 20" and stored_progress().stars() == {"scrap:exam": 2}
    assert page(panel).select_one(".refusal a")["href"].startswith("scrap-0")
    assert (
        all(rule.startswith("scrap:") for rule in stored_progress().mastery()) and not panels.exam().is_begun
    )


@pytest.mark.long
@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_is_all_in_russian(name, russian):
    panel = click(opened(name), "hint")
    before = page(panel).get_text(" ")
    after = page(click(panel, *solving_clicks(exercises_of("scrap")[name]))).get_text(" ")
    assert stored_progress().stars() == {name: 2} and latin_words(before + after) == []
