"""The learner lays out a table."""

from raiders_core import wasteland
from raiders_core.tutor.activity import Activity
from raiders_core.tutor.stars import MOST, Standing
from raiders_core.wasteland.course.laying_out import LayingOut, Step
from raiders_widgets.messages import Notice
from raiders_widgets.screens.aids import GameChoice
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.course.learner_screen import LearnerScreen
from raiders_widgets.screens.course.variants import Variant
from raiders_widgets.screens.drawing import in_view
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Button, Prompt, aside
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.scene import Scene

TASK = "layout"


class LayOut(LearnerScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._choice = GameChoice("wasteland")
        self._begin()

    def _begin(self) -> None:
        self.laying = LayingOut(self._choice.players, self._choice.first_game)
        self._mistake: Notice | None = None
        self._answers: dict[str, int] = {}
        self._standing = Standing(self._progress, TASK)
        self._variant: Variant | None = None

    def _lay(self, step: Step, at: int) -> None:
        fault = self.laying.lay(step.options[at])
        self._mistake = Notice(fault, "refusal", wasteland.RULEBOOK[step.rule]) if fault else None
        self._answers[step.id] = at

    def entries(self) -> Entries:
        variant = self._variant and self._variant.entries()
        return {**self._choice.entries(), "answers": self._answers, "variant": variant}

    def restore(self, entries: Entries) -> None:
        self._choice.restore(entries)
        self._begin()
        for step in self.laying.steps:
            if step == self.laying.step and step.id in entries["answers"]:
                self._lay(step, entries["answers"][step.id])
        self._variant = Variant.restored(self._learner, TASK, entries)

    def _act(self, action: str) -> None:
        verb, _, at = action.partition(":")
        if self._choice.click(action) or verb == "retry":
            self._begin()
        elif verb == "variant" and 0 < self._standing.earned < MOST:
            rules = list(dict.fromkeys(step.rule for step in self.laying.steps))
            self._variant = Variant.deal(self._learner, TASK, wasteland.RULES.name, rules)
        elif verb == "leave":
            self._variant = None
            self._standing.look_again()
        elif self._variant:
            self._variant.click(action)
        elif verb == "answer" and (step := self.laying.step):
            self._try(step, int(at))

    def _try(self, step: Step, at: int) -> None:
        standing, game, is_first_try = self._standing, wasteland.RULES.name, self._mistake is None
        standing.look_again()
        self._lay(step, at)
        if is_first_try:
            self._progress.answer([step.rule], self._mistake is None)
        if self._mistake:
            self.context.report(Activity("wrong", TASK, game, step.rule, str(at), attempt=standing.attempt))
            standing.rule_out(at, len(step.options), step.id)
        elif self.laying.step is None:
            self.context.report(
                Activity("solved", TASK, game, stars=standing.worth, attempt=standing.attempt)
            )
            self._progress.award(TASK, standing.worth)
            standing.earned = standing.earned or standing.worth

    def _prompt(self) -> Prompt:
        laying, stars = self.laying, self._standing.earned
        if laying.step is None:
            title = f"{'★' * stars} {say('layout.done')}"
            if 0 < stars < MOST:
                return Prompt(title, say("variant.why"), [aside("variant"), aside("retry")])
            return Prompt(title, say("layout.done-detail"), [aside("retry")])
        options = [
            Button(f"answer:{at}", laying.label(each), main=True)
            for at, each in enumerate(laying.step.options)
        ]
        number = say("layout.step", number=laying.done + 1, count=len(laying.steps))
        return Prompt(laying.prompt(laying.step), number, offers=options)

    def _lesson_html(self) -> str:
        if self._variant:
            return self._variant.html()
        view = wasteland.from_position(self.laying.position()).view(0)
        view.moves, view.phase = (), "setup"
        notices = [self._mistake] if self._mistake else []
        table = render("table", scene=Scene(view, (), 0), prompt=self._prompt(), notices=notices)
        header = render("game_choice", title=say("layout.title"), choice=self._choice, items=())
        return in_view("layout", header + table)

    def _moment(self) -> object:
        return self.laying, self.laying.done, self._variant and ("variant", self._variant.moment)

    def _spoken(self) -> str:
        if self._variant:
            return self._variant.spoken
        return self._mistake.text if self._mistake else self._prompt().title


def lay_out(context: Context) -> LayOut:
    """Set up a first or a full game for 2, 3 or 4 players, step by step."""
    return LayOut(context).keep(TASK)
