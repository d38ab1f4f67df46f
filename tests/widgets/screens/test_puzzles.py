"""The puzzle screen, for both games."""

from dataclasses import replace

import pytest

from raiders_core import wasteland
from raiders_core.files.documents import home
from raiders_core.packs.own import change_own_cards
from raiders_core.puzzles import ratings
from raiders_core.puzzles.mined import shipped, to_bytes
from raiders_core.puzzles.own import own_file
from raiders_core.puzzles.problems import setter_of
from raiders_core.puzzles.solving import exercise_of, puzzle_of
from raiders_widgets.screens.course.puzzles import puzzles
from tests.support.contexts import plain_context, stored_progress
from tests.support.pages import actions, click, text, wait
from tests.support.puzzles import HOLD, STEAL, lazy_move, solve
from tests.support.russian import latin_words
from tests.support.screens import words_of

GAMES = ("wasteland", "scrap")


def opened(puzzle, **options):
    """As the only puzzle of a user's file."""
    path = own_file(home(), puzzle.game, "mine")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(to_bytes([replace(puzzle, pack="mine")]))
    screen = click(puzzles(plain_context(**options), puzzle.game), "choose", "source:own:mine", "theme:")
    assert screen.puzzle.id == puzzle.id
    return screen


def play(screen, *moves):
    return click(screen, *[f"move:{move}" for move in moves])


def tries(game="wasteland"):
    return [(each.puzzle, each.solved) for each in stored_progress().puzzle_tries(game)]


@pytest.mark.parametrize(
    "game", [pytest.param("wasteland", marks=pytest.mark.slow), pytest.param("scrap", marks=pytest.mark.long)]
)
def test_first_tries_raise_the_rating_and_the_streak_and_bring_harder_puzzles(game):
    screen, met = puzzles(plain_context(), game), []
    for _ in range(3):
        met.append(screen.puzzle)
        assert not text(screen, ".puzzle .pill")
        solve(screen)
        assert text(screen, ".prompt").startswith("Solved.") and text(screen, ".puzzle .pill")
        click(screen, "another")
    assert tries(game) == [(each.id, True) for each in met]
    assert met[0].rating < met[2].rating
    standing = ratings.standing(stored_progress().puzzle_tries(game))
    assert text(screen, ".scoreline") == f"Your rating {standing.rating}? Streak 3"
    assert tries(next(each for each in GAMES if each != game)) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_move_looks_recommended(game):
    buttons = []
    for theme in setter_of(game).themes:
        screen = opened(puzzle := next(each for each in shipped(game) if theme in each.themes))
        for move in screen.attempt.exercise.solution[:2]:
            if not screen.attempt.result:
                assert not actions(screen, ".prompt .main"), puzzle.id
                buttons += actions(screen, ".prompt .can")
                play(screen, move)
    assert len(set(buttons)) > 2


def test_a_line_that_is_as_good_is_accepted():
    screen = opened(STEAL)
    play(screen, "hire merc.daredevil", "deploy merc.daredevil", "use merc.daredevil")
    play(screen, "send 1: merc.daredevil fighter merc")
    assert "Solved. You gain 7 points." in text(screen, ".prompt")
    assert tries() == [(STEAL.id, True)] and text(screen, ".scoreline").endswith("Streak 1")


@pytest.mark.parametrize(
    ("loot", "told"),
    [
        (0, "The score is level. End the hour at least 7 ahead."),
        (7, "You trail by 7. Don't end the hour behind."),
        (9, "You trail by 9. End the hour at most 2 behind."),
    ],
)
def test_a_goal_in_points_is_told_as_a_lead(loot, told):
    me, rival = STEAL.position["players"]
    puzzle = replace(STEAL, position=STEAL.position | {"players": [me, rival | {"loot": loot}]})
    assert text(opened(puzzle), ".foresight") == told


def test_giving_up_is_named_and_its_cost_is_shown():
    screen = opened(STEAL)
    assert text(screen, "[data-act=another]") == "Another"
    assert text(play(screen, "pass"), "[data-act=another]") == "Give up"
    assert "−" in text(click(screen, "daily"), ".change")
    assert not text(click(screen, "choose", "source:", "theme:"), ".change")


def test_a_try_goes_on_in_another_tab_after_its_file_is_replaced():
    first, second = opened(STEAL), puzzles(plain_context())
    own_file(home(), "wasteland", "mine").write_bytes(to_bytes([HOLD]))
    play(first, "hire merc.daredevil")
    assert click(second, "choose").attempt.made == ["hire merc.daredevil"]


def test_a_wrong_line_is_answered_and_only_the_first_try_counts():
    screen = play(opened(STEAL), "pass", "deploy fighter", "send 2: fighter")
    assert "That gains 1 point, and there were 7 to be had." in text(screen, ".prompt")
    assert "The table shows how your rival answers." in text(screen, ".prompt")
    assert "−" in text(screen, ".change")
    rating = text(screen, ".scoreline")
    solve(click(screen, "retry"))
    assert text(screen, ".prompt").startswith("Solved.")
    assert (tries(), text(screen, ".scoreline")) == ([(STEAL.id, False)], rating)


def test_a_site_left_weak_is_captured_on_the_table():
    screen = play(opened(HOLD), "send 1: fighter merc.sapper", "pass")
    assert "defence of 3, and the Hyenas can muster an onslaught of 5" in text(screen, ".prompt")
    judge = puzzle_of(screen.attempt.exercise)
    later = judge.aftermath(judge.played_out(("send 1: fighter merc.sapper", "pass")))
    assert later.view(0).players[1].trophies == ("water",)
    play(click(screen, "undo"), "use merc.sapper")
    assert text(screen, ".prompt").startswith("Solved.")


@pytest.mark.parametrize("clicks", [["hint"], ["move:pass", "undo"], ["move:pass", "another"]])
def test_help_and_dropped_lines_are_misses_at_once(clicks):
    click(opened(STEAL), *clicks)
    assert tries() == [(STEAL.id, False)]


def test_passing_over_an_untouched_puzzle_is_free():
    screen = puzzles(plain_context())
    first = screen.puzzle
    assert click(screen, "another").puzzle != first and tries() == []


def test_hints_lead_on_from_wherever_the_learner_stands():
    screen = click(play(opened(STEAL), "hire merc.daredevil"), "hint", "hint")
    assert "Daredevil" in text(screen, ".notice.tip")
    click(play(screen, "deploy fighter"), "hint")
    assert "can't be reached from here" in text(screen, ".notice.tip")


def test_a_reload_in_another_language_brings_back_the_same_try():
    play(opened(STEAL), "hire merc.daredevil", "deploy merc.daredevil")
    again = puzzles(plain_context(language="ru"))
    assert "Отыграйте за этот час 7 очков" in text(again, "h3")
    play(again, "use merc.daredevil", "send 1: fighter merc.daredevil")
    assert tries() == [(STEAL.id, True)]
    assert latin_words(words_of(again.look().html)) == []


def test_a_hint_in_one_tab_spoils_the_try_in_another():
    first = opened(STEAL)
    click(puzzles(plain_context()), "hint")
    click(first, "choose", "choose")
    solve(first)
    assert tries() == [(STEAL.id, False)]


@pytest.mark.long
@pytest.mark.parametrize("game", GAMES)
def test_each_theme_can_be_chosen_and_so_can_the_puzzle_of_the_day(game):
    screen, themes = click(puzzles(plain_context(), game), "choose"), setter_of(game).themes
    assert actions(screen, ".themes button") == [f"theme:{theme}" for theme in ("", *themes)]
    assert themes[1] in click(screen, f"theme:{themes[1]}").puzzle.themes
    assert themes[1] in click(screen, "another").puzzle.themes
    assert click(screen, "daily").puzzle == ratings.daily(shipped(game), stored_progress().today())
    assert text(solve(screen), "[data-act=daily]") == "✓ Puzzle of the day"


def test_a_damaged_file_is_named_and_costs_nothing_else():
    path = own_file(home(), "wasteland", "broken")
    path.parent.mkdir(parents=True)
    path.write_bytes(to_bytes([STEAL])[:-40])
    screen = click(puzzles(plain_context()), "choose")
    assert text(screen, ".notice.warning").startswith("broken.json.gz: This is not a file of puzzles")
    assert "source:practice" in actions(screen, ".chip")


@pytest.mark.long
def test_own_cards_are_mined_in_the_background(monkeypatch):
    card = replace(wasteland.practice_pack()["merc.grabber"], id="merc.mine", origin="custom", name="Mine")
    screen = click(puzzles(plain_context()), "choose")
    assert "mine" not in actions(screen, "button")
    change_own_cards(home(), lambda _: [card])
    monkeypatch.setattr(screen, "_setter", replace(setter_of("wasteland"), usual_deals=3))
    click(screen, "choose", "choose", "mine")
    assert "0 of 3 games" in text(screen, ".panel")
    assert text(wait(screen), ".notice").startswith("Found")
    assert click(screen, "theme:").puzzle.pack == "in-use"
    assert "mine" not in actions(click(puzzles(plain_context(offers=frozenset())), "choose"), "button")


def walk(puzzle):
    """A miss, its answer, and then the solution, with every message drawn."""
    screen = opened(puzzle, language="ru")
    judge = puzzle_of(exercise_of(puzzle))
    while not screen.attempt.result:
        play(screen, lazy_move(judge.played_out(tuple(screen.attempt.made))))
    assert not screen.attempt.stars and latin_words(text(screen, ".prompt, .puzzle")) == []
    solve(click(screen, "retry"))
    assert screen.attempt.stars and latin_words(text(screen, ".prompt, .puzzle")) == []


@pytest.mark.parametrize(
    "step", [pytest.param(90, marks=pytest.mark.long), pytest.param(7, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("game", GAMES)
def test_shipped_puzzles_can_be_missed_and_solved_on_the_table(game, step):
    for puzzle in shipped(game)[::step]:
        walk(puzzle)
