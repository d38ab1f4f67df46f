"""A question on the screen: its table, its options, and what the chosen one leads to."""

from collections.abc import Sequence

from raiders_core import wasteland
from raiders_core.tutor.questions import Option, Question
from raiders_widgets.drawing import render
from raiders_widgets.messages import Notice, say
from raiders_widgets.wasteland.prompts import Button, Prompt
from raiders_widgets.wasteland.scene import Scene


class Quiz:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.chosen: Option | None = None
        self.tries = 0

    @property
    def is_solved(self) -> bool:
        return self.chosen is not None and self.chosen.correct

    def choose(self, number: str) -> Option:
        self.chosen = self.question.options[int(number)]
        self.tries += 1
        return self.chosen

    def asking(self, buttons: Sequence[Button] = ()) -> Prompt:
        options = [
            Button(f"answer:{at}", option.text, main=True) for at, option in enumerate(self.question.options)
        ]
        return Prompt(say("exercise.choose"), "", buttons, options)

    def feedback(self) -> list[Notice]:
        if self.chosen is None:
            return []
        rule = wasteland.RULEBOOK[self.question.rule]
        if self.chosen.correct:
            return [Notice(say("drill.right", why=self.chosen.why), "success", rule)]
        return [Notice(say("exercise.wrong", why=self.chosen.why), "refusal", rule)]

    def html(self, prompt: Prompt, notices: Sequence[Notice] = ()) -> str:
        if self.question.position is None:
            return render("asking", prompt=prompt, notices=notices)
        game = wasteland.from_position(self.question.position)
        seat, start = game.to_move, len(game.log)
        for move in self.chosen.moves if self.chosen else ():
            game.play(move)
        view = game.view(seat)
        view.moves = ()
        scene = Scene(
            view,
            game.log,
            start,
            roles=[say("player.you") if each == seat else "" for each in range(len(view.players))],
            totals=self.chosen is not None,
        )
        return render("table", scene=scene, prompt=prompt, notices=notices)
