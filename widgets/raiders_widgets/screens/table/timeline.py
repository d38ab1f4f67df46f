"""Looking back through a game, which goes on unchanged."""

from raiders_widgets.messages import say
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.screens.table.match import Match
from raiders_widgets.screens.table.tabletops import Still


class Timeline:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._shown: int | None = None
        """The index of the decision that comes next in the picture, unless it shows the present."""

    @property
    def is_back(self) -> bool:
        return self._shown is not None

    @property
    def is_gone(self) -> bool:
        """Whether the moment in the picture has been taken back."""
        return self.is_back and self._shown not in self._stops()

    def _stops(self) -> list[int]:
        """The decisions that did something to be seen. Gathering a squad, or not reacting, is no step."""
        game = self._match.game
        starts = [*(each.log_start for each in game.decisions), len(game.log)]
        return [at for at in range(len(starts) - 1) if starts[at + 1] > starts[at] + 1]

    def click(self, action: str) -> bool:
        """Returns whether that is all the click does. Any click on the past leads back to the present."""
        verb, _, way = action.partition(":")
        shown, self._shown = self._shown, None
        if verb != "timeline":
            return shown is not None
        stops = self._stops()
        step = len(stops) if shown is None else stops.index(shown)
        step = {"start": 0, "back": max(0, step - 1), "forward": step + 1}.get(way, len(stops))
        self._shown = stops[step] if step < len(stops) else None
        return True

    @property
    def can_go_back(self) -> bool:
        return bool(self._match.game.decisions) if self._shown is None else self._shown > self._stops()[0]

    @property
    def prompt(self) -> Prompt:
        stops = self._stops()
        title = say("timeline.step", number=stops.index(self._shown or 0), count=len(stops))
        return Prompt(
            title, say("timeline.detail"), [Button("timeline:end", say("timeline.end"), True, aside=True)]
        )

    def html(self) -> str:
        """As the viewer saw it then. While a shared screen is being passed on, that is an onlooker."""
        assert self._shown is not None
        game = self._match.game.copy()
        for _ in game.decisions[self._shown :]:
            game.undo()
        before = [at for at in self._stops() if at < self._shown]
        marked_from = game.decisions[before[-1]].log_start if before else len(game.log)
        return Still.beside(self._match, game, marked_from, self.prompt).html()
