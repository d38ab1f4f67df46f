"""A question on the screen: its table, its options, and what the chosen one leads to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from raiders_core.engine.game import Game
from raiders_core.games import GAMES
from raiders_core.text import languages
from raiders_core.tutor.course import passage_teaching
from raiders_core.tutor.questions import Option, Question
from raiders_widgets.messages import Link, Notice, say
from raiders_widgets.screens.drawing import render
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.screens.table.tabletops import Still, tabletop_of


@dataclass(frozen=True)
class _Drawing:
    facts: str
    """All that it depends on."""
    draw: Callable[[], str] = field(compare=False)


@lru_cache(maxsize=128)
def _drawn(drawing: _Drawing) -> str:
    """A whole class sees the same few pictures of a question."""
    return drawing.draw()


def revisit(rule: str, game: str) -> Link | None:
    """To the passage that teaches a rule."""
    passage = passage_teaching(rule, game)
    return Link(say("exam.revisit", lesson=passage.lesson.title), passage.href) if passage else None


class Quiz:
    def __init__(self, question: Question, game: str, *, links_back: bool = True) -> None:
        """A wrong answer `links_back` to the passage that teaches its rule."""
        self._links_back = links_back
        self._rules = GAMES[game]
        self.question = question
        self.chosen: Option | None = None
        self.answers: list[int] = []
        self.about_card = ""

    @property
    def tries(self) -> int:
        return len(self.answers)

    @property
    def is_solved(self) -> bool:
        return self.chosen is not None and self.chosen.correct

    def choose(self, number: str | int) -> Option:
        self.chosen = self.question.options[int(number)]
        self.answers.append(int(number))
        return self.chosen

    def asking(self, buttons: Sequence[Button] = ()) -> Prompt:
        options = [
            Button(f"answer:{at}", option.text, main=True) for at, option in enumerate(self.question.options)
        ]
        return Prompt(say("exercise.choose"), "", buttons, options)

    def feedback(self) -> list[Notice]:
        if self.chosen is None:
            return []
        rule = self._rules.rulebook[self.question.rule]
        if self.chosen.correct:
            return [Notice(say("drill.right", why=self.chosen.why), "success", rule)]
        link = revisit(rule.id, self._rules.name) if self._links_back else None
        return [Notice(say("exercise.wrong", why=self.chosen.why), "refusal", rule, link=link)]

    def read(self, action: str) -> None:
        """Take any click. A card tells only what is printed on it, which gives no answer away."""
        still = None if action.startswith("answer:") else self._still(Prompt(""))
        self.about_card = tabletop_of(self._rules.name).about_card(still.view, action) if still else ""

    def html(self, prompt: Prompt, notices: Sequence[Notice] = ()) -> str:
        notices = [*notices, Notice(self.about_card)] if self.about_card else notices
        facts = languages.current(), self._rules.name, self.question.position, self.chosen, prompt, notices
        return _drawn(_Drawing(repr(facts), partial(self._html, prompt, notices)))

    def _html(self, prompt: Prompt, notices: Sequence[Notice]) -> str:
        if still := self._still(prompt, notices):
            return still.html()
        return render("asking", prompt=prompt, notices=notices)

    def _still(self, prompt: Prompt, notices: Sequence[Notice] = ()) -> Still | None:
        if self.question.position is None:
            return None
        game = Game.from_position(self._rules, self.question.position)
        seat, start = game.to_move, len(game.log)
        for move in self.chosen.moves if self.chosen else ():
            game.play(move)
        view = replace(game.view(seat), moves=())
        roles = [say("player.you") if each == seat else "" for each in range(len(game.seats))]
        return Still(view, game.log, start, prompt, notices, roles, totals=self.chosen is not None)
