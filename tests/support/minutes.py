"""Estimates the core path's minutes from its words and clicks: `python -m tests.support.minutes`.

The rates are assumptions. Nobody has been timed.
"""

import re
from statistics import mean

from raiders_core import bots
from raiders_core.games import GAMES
from raiders_core.tutor.course import lessons_of
from raiders_core.tutor.subjects import subject_of
from raiders_core.wasteland.course.laying_out import LayingOut
from raiders_widgets.hosts.lessons.core_path import paragraphs_of

WORDS_A_MINUTE = 200
CLICKS_A_MOVE = 1.5
CLICK_SECONDS = 1.5
THINKING_SECONDS = 8
"""For each exercise, and half as long for each move of the guided game and each step of laying out."""
GUIDED_GAMES = 5


def words_in(*texts):
    return sum(len(re.findall(r"\w[\w'-]*", text)) for text in texts)


def guided_game(game, seed):
    """The words of its tips, and the learner's moves, when each is the suggested one."""
    subject = subject_of(game)
    played, tips, moves, seen = subject.guide.new_game(seed), {}, 0, 0
    rival = bots.get(subject.guide.rivals[0], seed=seed)
    while not played.is_over:
        if played.to_move:
            played.play(rival.choose(played.view(played.to_move)))
            continue
        for tip in subject.guide.tips(played.view(0), played.log, seen):
            tips[tip.rule] = words_in(tip.occasion, subject.rulebook[tip.rule].text)
        seen, moves = len(played.log), moves + (len(played.legal_moves()) > 1)
        played.play(subject.guide.suggestion(played))
    return sum(tips.values()), moves


def work_of(lesson):
    """Words, clicks and pauses for thought."""
    exercises = lesson.exercises(core_only=True)
    words, thoughts = words_in(*paragraphs_of(lesson)), len(exercises)
    clicks = 1 + sum(1 + (CLICKS_A_MOVE * len(each.solution) if each.is_played else 1) for each in exercises)
    if "layout" in lesson.tasks:
        laying = LayingOut(2, first_game=True)
        words += words_in(*map(laying.prompt, laying.steps))
        clicks, thoughts = clicks + len(laying.steps), thoughts + len(laying.steps) / 2
    if subject_of(lesson.game).key("guided-game") in lesson.tasks:
        tips, moves = map(
            mean, zip(*(guided_game(lesson.game, seed) for seed in range(GUIDED_GAMES)), strict=True)
        )
        words, clicks, thoughts = words + tips, clicks + CLICKS_A_MOVE * moves, thoughts + moves / 2
    return words, clicks, thoughts


def minutes_of(lesson):
    words, clicks, thoughts = work_of(lesson)
    return words / WORDS_A_MINUTE + (clicks * CLICK_SECONDS + thoughts * THINKING_SECONDS) / 60


if __name__ == "__main__":
    for name in GAMES:
        path = [lesson for lesson in lessons_of(name) if lesson.minutes]
        for each in path:
            print(
                "{:15} {:5.0f} words {:4.0f} clicks".format(each.id, *work_of(each)),
                f"{minutes_of(each):5.1f} min",
            )
        print(f"{name:38} {sum(map(minutes_of, path)):5.1f} min\n")
