"""The list of tables, and the choices for a new one."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.tables import BOT_LEVELS, CLOCKS, SharedTable
from raiders_core.games import FIRST, GAMES
from raiders_core.text import languages
from raiders_core.text.catalogue import listed
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.drawing import render
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.together.hall import Hall
from raiders_widgets.screens.together.window import player_name

_MOST_FINISHED = 5


class Choices(NamedTuple):
    game: str = FIRST
    size: int = 2
    is_first: bool = True
    clock: int = 0
    level: str = "steady"

    def after(self, what: str, value: str) -> "Choices":
        """Anything that isn't on offer changes nothing."""
        match what:
            case "game" if value in GAMES:
                return self._replace(game=value, size=min(self.size, max(dealer_of(value).sizes)))
            case "size" if value in map(str, dealer_of(self.game).sizes):
                return self._replace(size=int(value))
            case "mode":
                return self._replace(is_first=value == "first")
            case "clock" if value in map(str, CLOCKS):
                return self._replace(clock=int(value))
            case "level" if value in BOT_LEVELS:
                return self._replace(level=value)
        return self

    def entries(self) -> Entries:
        mode = "first" if self.is_first else "full"
        return {"game": self.game, "size": self.size, "mode": mode, "clock": self.clock, "level": self.level}

    @classmethod
    def read(cls, entries: Entries) -> "Choices":
        choices = cls()
        for what in choices.entries():
            choices = choices.after(what, str(entries[what]))
        return choices


def game_title(game: str) -> str:
    return str(screens_of(game).part("say")("together.game"))


def clock_text(seconds: int) -> str:
    if seconds and not seconds % 60:
        return say("together.clock.minutes", count=seconds // 60)
    return say("together.clock.seconds", count=seconds) if seconds else say("together.clock.none")


def about(table: SharedTable) -> str:
    """The game, its length and its clock."""
    mode = screens_of(table.game).part("say")(f"lobby.{'first' if table.is_first else 'full'}.name")
    clock = [say("together.clock.each", time=clock_text(table.clock))] if table.clock else []
    return " · ".join([game_title(table.game), mode, *clock])


def verdict(table: SharedTable, seat: int | None) -> str:
    """Of a finished game, as this seat hears it."""
    winners = [at for at, each in enumerate(table.seats) if each.won]
    if winners == [seat]:
        return say("together.verdict.you")
    names = listed(player_name(table, at) for at in winners)
    return say(f"together.verdict.{('nobody', 'one', 'shared')[min(len(winners), 2)]}", names=names)


@lru_cache(maxsize=1024)
def _row(table: SharedTable, action: str, own: int | None, language: str) -> Markup:
    """Nearly every row is the same for the whole class."""
    names = [
        seat.name if table.state == "open" else player_name(table, at) for at, seat in enumerate(table.seats)
    ]
    result = verdict(table, own) if table.state == "over" else ""
    return Markup(
        render("together_row", table=table, action=action, about=about(table), names=names, result=result)
    )


def _action(table: SharedTable, learner: int, invited: bool) -> str:
    if learner in table.learners:
        return "review" if table.state == "over" else "return"
    return "join" if table.state == "open" and invited else "watch"


def _is_invited(hall: Hall, table: SharedTable, learner: int) -> bool:
    """A rematch is for those who played."""
    earlier = table.follows and (hall.tables.get(table.follows) or hall.records.get(table.follows))
    return not earlier or learner in earlier.learners


def lobby_html(hall: Hall, learner: int, choices: Choices, notices: list[Notice]) -> str:
    groups: dict[str, list[Markup]] = {"return": [], "join": [], "watch": [], "review": []}
    finished = hall.records.finished_by(learner, _MOST_FINISHED)
    for table in (*hall.listing, *hall.paused_games(learner), *finished):
        action = _action(table, learner, table.state == "open" and _is_invited(hall, table, learner))
        if (action, table.state) != ("watch", "open"):
            groups[action].append(_row(table, action, table.seat_of(learner), languages.current()))
    return render(
        "together_lobby",
        groups=groups,
        choices=choices,
        notices=notices,
        games={game: game_title(game) for game in GAMES},
        words=screens_of(choices.game).part("say"),
        sizes=dealer_of(choices.game).sizes,
        clocks={seconds: clock_text(seconds) for seconds in CLOCKS},
        set_clock=hall.clock and clock_text(hall.clock),
        levels=BOT_LEVELS,
    )
