"""A learner's place among the class's tables: the lobby, a table that is filling, or a game."""

from functools import partial
from typing import NamedTuple

from raiders_core.classes import RecordsError
from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.tables import SharedTable
from raiders_core.engine.errors import BadInput
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import in_view, render
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.screens.table.bookmark import Place
from raiders_widgets.screens.table.frame import TableFrame
from raiders_widgets.screens.table.timeline import Timeline
from raiders_widgets.screens.together.hall import Hall
from raiders_widgets.screens.together.lobby import Choices, about, lobby_html, verdict
from raiders_widgets.screens.together.window import SeatWindow, player_name

_COACH_ACTIONS = ("coach", "advice")


class Badge(NamedTuple):
    """One seat, in the strip above the table."""

    side: str
    side_name: str
    name: str
    status: str
    is_deciding: bool
    is_own: bool


def _button(action: str, label: str, main: bool = False, **values: object) -> Button:
    return Button(action, say(f"together.button.{label}", **values), main, aside=True)


class Together(TableFrame):
    """Its host calls `refresh` several times a second. Moves at its own table reach it at once."""

    def __init__(self, context: Context, hall: Hall, learner: int) -> None:
        super().__init__(context)
        self._hall, self._learner = hall, learner
        self._choices = Choices()
        self._window: SeatWindow | None = None
        self._notices: list[Notice] = []
        self._is_leaving = self._is_acting = False
        self._moved_by_others = False
        self._follow()
        self.keep("together")
        hall.followers[learner] = self.refresh

    def close(self) -> None:
        super().close()
        if self._hall.followers.get(self._learner) == self.refresh:
            del self._hall.followers[self._learner]

    def entries(self) -> Entries:
        place, table = self._help and self._help.place, self._table
        return {**self._choices.entries(), "review": [table.id, *place] if place and table else None}

    def restore(self, entries: Entries) -> None:
        self._choices = Choices.read(entries)
        if (review := entries["review"]) and self._help and self._table and review[0] == self._table.id:
            self._help.resume(Place(*review[1:]))

    # Following the hall.

    @property
    def _table(self) -> SharedTable | None:
        return self._hall.table_of(self._learner)

    @property
    def _rematch(self) -> SharedTable | None:
        """One that another player has asked for."""
        table = self._table
        offers = (each for each in self._hall.listing if each.state == "open")
        return next((each for each in offers if table and each.follows == table.id), None)

    def _news(self) -> object:
        hall, table, window = self._hall, self._table, self._window
        if table is None or table.state == "closed":
            return hall.listing, hall.clock, table and table.id
        if table.state == "open" or window is None or window.shared is not hall.match_at(table):
            return table.outline(), window
        shared = window.shared
        names = [seat.name for seat in table.seats]
        ending = shared.is_over and (table.state, [seat.won for seat in table.seats], self._rematch)
        return shared, shared.edition, shared.missed, hall.coach_allowed, names, ending

    def refresh(self) -> None:
        place = self._hall.whereabouts.get(self._learner)
        # Whoever is called to a table is about to get a new screen, and a click on this one would be lost.
        if self._is_acting or (place and place.called is not None):
            return
        with self._showing_faults():
            if self._news() != self._drawn_news:
                with self.changing():
                    self._moved_by_others = True
                    self._follow()

    def _follow(self) -> None:
        table = self._table
        match = self._hall.match_at(table) if table and table.state in ("playing", "over") else None
        if match is not (self._window and self._window.shared):
            self._window = SeatWindow(match, table.seat_of(self._learner)) if match and table else None
            self._lay(self._window)
            self._notices, self._is_leaving = [], False
        window, board = self._window, self._board
        if window and board and window.follow():
            board.let_go()
            if window.is_due or (self._past and self._past.is_gone):
                self._timeline = Timeline(window)
                board.notice, self._notices = None, []
        self._keep_help_current()

    # Clicks.

    def receive(self, message: object) -> None:
        self.refresh()
        match message:
            case {"act": str(), "stamp": int(stamp)} if stamp != self._stamp and self._moved_by_others:
                with self._showing_faults(), self.changing():
                    self._notices = [Notice(say("together.refused.version"), "refusal")]
            case _:
                super().receive(message)

    def _act(self, action: str) -> None:
        self._notices, self._is_acting, self._moved_by_others = [], True, False
        notices = []
        try:
            self._route(action)
        except RecordsError:
            notices.append(Notice(say("together.unsaved"), "warning"))
        except BadInput as error:
            notices.append(Notice(str(error), "refusal"))
            self._hall.read()
        finally:
            self._is_acting = False
        self._follow()
        self._notices = notices

    def _route(self, action: str) -> None:
        hall, learner, table = self._hall, self._learner, self._table
        change, is_leaving, self._is_leaving = partial(hall.change, learner), self._is_leaving, False
        match action.split(":"):
            case ["choose", what, value]:
                self._choices = self._choices.after(what, value)
            case ["open-table"]:
                change(self._open)
            case ["join", number]:
                change(partial(hall.records.join, int(number), learner))
            case ["watch" | "return" | "look-back", number]:
                change(partial(hall.records.go_to, learner, int(number)))
            case ["begin"] if table:
                change(partial(hall.records.begin, table.id))
            case ["rematch"] if table:
                change(partial(hall.records.rematch, table.id, learner))
            case ["leave"] if self._is_playing and not is_leaving:
                self._is_leaving = True
                self._timeline = Timeline(self._window) if self._window else None
            case ["leave"] | ["leave", "now"]:
                change(partial(hall.records.go_to, learner, None))
            case _ if self._window:
                self._click_at_table(self._window, action)

    @property
    def _is_playing(self) -> bool:
        return bool(self._window and self._window.seat is not None and not self._window.is_over)

    def _click_at_table(self, window: SeatWindow, action: str) -> None:
        shared, seat = window.shared, window.seat
        if (self._timeline and self._timeline.click(action)) or self._board is None:
            return
        match action.split(":"):
            case ["consent", answer] if seat is not None:
                shared.answer(seat, answer == "yes")
            case ["more-time"]:
                shared.extend(seat)
            case ["absent", "wait"] if seat is not None:
                shared.wait_longer()
            case ["absent", "bot"] if seat is not None:
                shared.call_stand_in()
            case [verb] if verb in _COACH_ACTIONS and not self._hall.coach_allowed:
                raise BadInput(say("together.no-coach"))
            case _:
                self._click_game(self._board, action)

    def _open(self) -> None:
        game, size, is_first, clock, level = self._choices
        self._hall.clear_paused(self._learner)
        clock = self._hall.clock or clock
        self._hall.records.open(
            game, [self._learner], size=size, is_first=is_first, clock=clock, level=level, waits=True
        )

    def _moment(self) -> object:
        """While others move, a click only asks about something, and is as good on the next picture."""
        if self._help and self._help.exercise:
            return self._help.exercise.moment
        if (window := self._window) is None:
            return self._table and self._table.id
        request = window.shared.request
        return window, window.is_due and window.version, self._past, request and request.made

    def _spoken(self) -> str:
        return super()._spoken() or " ".join(notice.text for notice in self._notices)

    # Drawing.

    def _table_html(self) -> str:
        table, window = self._table, self._window
        if table and table.state == "open":
            names = [seat.name for seat in table.seats]
            page = render(
                "together_waiting", table=table, about=about(table), names=names, notices=self._notices
            )
            return in_view(f"table {table.id}", page)
        if not (table and window and self._board and self._help):
            closed = [Notice(say("together.closed", number=table.id))] if table else []
            return in_view(
                "tables", lobby_html(self._hall, self._learner, self._choices, closed + self._notices)
            )
        if exercise := self._help.exercise:
            return in_view("exercise", exercise.html())
        strip = render(
            "together_strip",
            table=table,
            badges=self._badges(table, window),
            timeline=self._timeline,
            is_playing=self._is_playing,
            felt=screens_of(table.game).felt,
        )
        if self._past:
            return in_view(f"game {table.id}", strip + self._past.html())
        has_help = window.is_over or self._hall.coach_allowed
        notices = [*self._notices, *self._help.notices * has_help]
        if asking := self._question(table, window):
            board = self._board.html(asking=asking, notices=notices)
        else:
            buttons = [*self._help.buttons() * has_help, *self._buttons(window)]
            board = self._board.html(buttons, notices=notices)
        help_below = in_view("to-review", self._help.html if has_help else "")
        return in_view(f"game {table.id}", strip + board) + help_below

    def _badges(self, table: SharedTable, window: SeatWindow) -> list[Badge]:
        shared, badges, side_name = window.shared, [], dealer_of(table.game).side_name
        for at, seat in enumerate(table.seats):
            is_own, is_deciding = at == window.seat, at in shared.awaited_seats
            presence = "here" if is_own or seat.learner is None or window.is_over else shared.presence(at)
            status = presence if presence != "here" else ("own" if is_own else "other") * is_deciding
            words = say(f"together.status.{status}") if status else ""
            name = say("player.you") if is_own else player_name(table, at)
            badges.append(Badge(seat.side, side_name(seat.side), name, words, is_deciding, is_own))
        return badges

    def _buttons(self, window: SeatWindow) -> list[Button]:
        shared = window.shared
        if window.is_due:
            return [_button("more-time", "more-time")] * shared.may_extend
        if window.seat is None or shared.missed is None:
            return []
        return [_button("absent:wait", "wait"), _button("absent:bot", "bot")]

    def _question(self, table: SharedTable, window: SeatWindow) -> Prompt | None:
        """What the table itself asks, in place of the game."""
        request = window.shared.request
        if window.is_over:
            return self._ending(table, window)
        if self._is_leaving:
            buttons = [_button("stay", "stay"), _button("leave:now", "leave", main=True)]
            return Prompt(say("together.leaving.title"), say("together.leaving.detail"), buttons)
        if request is None:
            return None
        asker = player_name(table, request.seat)
        if window.seat in request.awaited:
            buttons = [_button("consent:no", "refuse"), _button("consent:yes", "allow", main=True)]
            return Prompt(say("together.undo.question", name=asker), say("together.undo.detail"), buttons)
        withdraw = [_button("consent:no", "withdraw")] if window.seat == request.seat else []
        title = say("together.undo.own" if withdraw else "together.undo.question", name=asker)
        return Prompt(title, say("together.undo.waiting"), withdraw)

    def _ending(self, table: SharedTable, window: SeatWindow) -> Prompt:
        assert self._help
        detail, buttons = [] if window.game.is_over else [say("together.time-called")], self._help.buttons()
        if window.seat is not None and table.state == "over":
            offer = self._rematch
            detail += [say("together.rematch-offered", name=offer.people[0].name)] if offer else []
            buttons.append(_button("rematch", "accept" if offer else "rematch", main=True))
        title = verdict(table, window.seat) if table.state == "over" else say("together.verdict.nobody")
        return Prompt(title, " ".join(detail), buttons)
