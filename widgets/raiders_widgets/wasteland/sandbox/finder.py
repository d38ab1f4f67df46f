"""Find the best line: the goals on offer, and the lines found, as cause trees."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from raiders_core import wasteland
from raiders_core.engine.rules import Position
from raiders_core.text.grammar import figure
from raiders_core.text.languages import per_language
from raiders_core.wasteland.lines import Line, Search, best_lines
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.rules.story import move_text, names_of
from raiders_core.wasteland.rules.view import View
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.explorer.figures import percent
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.trees import Branch, cause_trees

REPLY = "+reply"
"""Ends a question that also asks for the rival's best reply."""


class Played(NamedTuple):
    position: Position
    moves: Sequence[str]


class Shown(NamedTuple):
    title: str
    odds: str
    trees: list[Branch]
    steps: list[str]
    reply: str
    reply_steps: list[str]


def _whole(points: float) -> str:
    return f"{points:+.0f}".replace("-", "−") if points else "0"


def _steps(line: Played) -> list[str]:
    game = wasteland.from_position(line.position)
    steps = []
    for move in line.moves:
        steps.append(move_text(game.view(None), move))
        game.play(move)
    return steps


def _shown(view: View, goal: str, line: Line, is_proved: bool) -> Shown:
    is_lost = goal == "site" and not line.outcome
    if is_lost:
        title = say(
            "lines.site-missed" if line.value else "lines.site-lost" if is_proved else "lines.site-unfound"
        )
    elif goal == "site":
        title = say("lines.site-won")
    elif goal == "points":
        title = say("lines.points", points=_whole(line.outcome), count=abs(line.outcome))
    else:
        title = say(f"lines.{goal}", count=line.outcome)
    odds = "" if is_lost else say("lines.sure")
    if line.odds != 1:
        odds = say("lines.gamble", cards=names_of(view, line.needs), percent=percent(line.odds))
    if line.value != line.outcome:
        odds += " " + say(
            "lines.chance" if goal == "site" else "lines.average",
            percent=percent(line.value),
            value=figure(float(line.value), ".2f"),
        )
    reply, reply_steps = "", []
    if answer := line.reply:
        points = {"points": _whole(answer.points), "count": abs(answer.points)}
        reply = say("lines.reply", gang=gang_name(answer.gang), **points)
        reply += "" if answer.complete else ". " + say("lines.reply-cut")
        reply_steps = _steps(Played(answer.position, answer.moves))
    steps = _steps(Played(line.position, line.moves))
    return Shown(title, odds, cause_trees(view.cards, line.fired), steps, reply, reply_steps)


def search_for(view: View, question: str) -> Callable[[], Search]:
    """`question` is `points`, `loot`, `abilities` or `site:N`, and may end in REPLY."""
    goal, _, site = question.removesuffix(REPLY).partition(":")
    return partial(best_lines, view, goal, site=int(site) if site else None, reply=question.endswith(REPLY))


class Finder:
    """The answer to one question about one view."""

    def __init__(self, view: View, question: str, search: Search) -> None:
        self.question, self.has_replies = question.removesuffix(REPLY), question.endswith(REPLY)
        goal = self.question.partition(":")[0]
        self.search = search
        # Beside a way to take the site, ways not to take it are no answer.
        lines = [line for line in search.lines if goal != "site" or line.value] or list(search.lines)
        self._shown = per_language(lambda: [_shown(view, goal, line, search.complete) for line in lines])
        self.lines = [
            Played(each.position, each.moves) for each in (*lines, *(line.reply or line for line in lines))
        ]
        """What can be watched: each line, and then the reply to each."""

    @property
    def shown(self) -> list[Shown]:
        return self._shown()


def finder_html(view: View, finder: Finder | None, is_searching: bool) -> str:
    if not view.moves or view.seat != view.turn or view.stage == "setup":
        return ""
    goals = {goal: say(f"sandbox.goal.{goal}") for goal in ("points", "loot", "abilities")}
    goals |= {
        f"site:{number}": say("sandbox.goal.site", number=number) for number in range(1, len(view.sites) + 1)
    }
    return render("finder", goals=goals, finder=finder, reply=REPLY, is_searching=is_searching)
