"""A game with people and bots in its seats: whose cards are shown, what undo takes back, and saving."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from raiders_core import bots
from raiders_core.bots.levels import level_named
from raiders_core.engine.errors import BadInput
from raiders_core.engine.game import Decision, Game
from raiders_core.files import documents
from raiders_core.files.saves import Save, read_save
from raiders_core.files.slots import Slot
from raiders_core.games import GAMES
from raiders_core.text.catalogue import reason
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.games import screens_of
from raiders_widgets.screens.prompts import Timer
from raiders_widgets.screens.table.notes import TableNotes

HUMAN = "human"
THINKING_SECONDS = 1.0


def think(bot: bots.Bot, view: Any) -> tuple[bots.Bot, str]:
    """With the bot itself, whose plan would otherwise stay behind in a worker process."""
    return bot, bot.choose(view)


class Match:
    is_trial = False
    """A position being tried out, with no clock and no settings, rather than a game being played."""
    is_puzzle = False
    """The player is to find the right move, so the table suggests none."""
    is_remote = False
    """The other people are at their own devices."""

    def __init__(self, save: Save, slot: Slot | None) -> None:
        """With no slot, the game is not saved."""
        self.game: Game[Any, Any, Any] = save.game
        self.players = save.players = save.players or (HUMAN,) * len(save.game.seats)
        if len(self.players) != len(self.game.seats) or HUMAN not in self.players:
            raise BadInput(say("match.players", seats=len(self.game.seats)))
        if not self.game.is_recorded:
            raise BadInput(say("match.unrecorded"))
        self._bots = {
            seat: bots.get(name, seconds=THINKING_SECONDS)
            for seat, name in enumerate(self.players)
            if name != HUMAN
        }
        self._save = save
        self.notes = TableNotes.read(save.table, len(self.players), len(self.game.decisions))
        self.version = 0
        """Rises with every move and every undo."""
        self._slot = slot
        self._unveiled: int | None = None
        self._storage_notice: Notice | None = None
        self._news: list[Notice] = []
        before = len(self.game.decisions)
        self._let_bots_play()
        if len(self.game.decisions) > before:
            self._store()

    @classmethod
    def start(
        cls,
        game: Game[Any, Any, Any],
        players: Sequence[str],
        folder: Path | None,
        mark: str = "",
        *,
        is_replay: bool = False,
    ) -> "Match":
        match = cls(Save(game, tuple(players)), Slot.new(folder, mark) if folder else None)
        match.notes.is_replay = is_replay
        match._store()
        return match

    @classmethod
    def resume(cls, path: Path) -> "Match":
        slot = Slot(path)
        with documents.naming(path):
            save = read_save(slot.read(), GAMES)
            cut_short = bool(save.earlier) and not save.game.decisions
            match = cls(save, slot)
        if cut_short or not match.game.is_over:
            match._news.append(Notice(say("match.resumed-bare" if cut_short else "match.resumed")))
        return match

    @property
    def file(self) -> str:
        """The name of its save, if any."""
        return self._slot.path.name if self._slot else ""

    def take_notices(self) -> list[Notice]:
        """News is told once; a failure to save, for as long as it lasts."""
        if self._storage_notice:
            self._store()
        news, self._news = self._news, []
        return [*news, *filter(None, [self._storage_notice])]

    @property
    def is_shared(self) -> bool:
        """Whether the people at the screen have secrets from each other. Those on one side have none."""
        return len({self.game.sides[seat] for seat in self.people}) > 1

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.players) if name == HUMAN]

    @property
    def viewer(self) -> int | None:
        """The seat whose hand is on the screen. On a shared screen, none until its owner asks."""
        if self.is_shared:
            return self._unveiled
        return self.game.to_move if self.game.to_move in self.people else self.people[0]

    @property
    def roles(self) -> list[str]:
        """What to call each seat's player."""
        you = "human" if len(self.people) > 1 else "you"
        return [say(f"player.{you if name == HUMAN else name}") for name in self.players]

    @property
    def names(self) -> Sequence[str]:
        """Each seat's person, where people have names. A bot's is empty."""
        return ()

    @property
    def is_over(self) -> bool:
        return self.game.is_over

    @property
    def awaited(self) -> str:
        """The name of whoever is deciding at another device."""
        return ""

    @property
    def timer(self) -> Timer | None:
        return None

    def view(self) -> Any:
        return self.game.view(self.viewer)

    def unveil(self) -> None:
        self._unveiled = None if self.game.to_move in self._bots else self.game.to_move

    def set_asking(self, seat: int, level: str) -> None:
        """It holds from the next question on."""
        self.notes.asking[seat] = level
        self._store()

    def own_decisions(self) -> Iterator[tuple[int, Decision]]:
        """What people decided themselves, latest first, each with its index."""
        decisions = self.game.decisions
        for at in reversed(range(len(decisions))):
            if not (self._is_automatic(decisions[at].seat) or at in self.notes.unasked):
                yield at, decisions[at]

    @property
    def marked_from(self) -> int:
        """Where the news begins in the log: at the last decision of whoever looks at the screen."""
        seat = self.game.to_move if self.is_shared else self.viewer
        own = (each.log_start for _, each in self.own_decisions() if seat in (each.seat, None))
        return next(own, self.game.decisions[0].log_start if self.game.decisions else len(self.game.log))

    def play(self, move: str) -> None:
        self.game.play(move)
        self.version += 1
        try:
            self._let_bots_play()
        finally:
            self._store()
        if self.game.to_move != self._unveiled:
            self._unveiled = None

    def _is_automatic(self, seat: int) -> bool:
        return seat in self._bots

    def _automatic_move(self) -> str | None:
        seat = self.game.to_move
        if seat not in self._bots or self.is_thinking:
            return None
        return self._bots[seat].choose(self.game.view(seat))

    def is_slow(self, seat: int) -> bool:
        """Whether a bot sits there that the table doesn't wait for."""
        return seat in self._bots and level_named(self.players[seat].lower(), self.game.rules.name).slow

    @property
    def is_thinking(self) -> bool:
        seat = self.game.to_move
        return seat is not None and self.is_slow(seat) and len(self.game.legal_moves()) > 1

    def thinking(self) -> Callable[[], tuple[bots.Bot, str]]:
        """The slow bot's decision, as work for a runner."""
        seat = self.game.to_move
        assert seat is not None
        return partial(think, self._bots[seat], self.game.view(seat))

    def deliver(self, thought: tuple[bots.Bot, str] | None) -> None:
        """Play the slow bot's move. If it has failed, the steady bot stands in for this decision."""
        seat = self.game.to_move
        assert seat is not None
        if self._catch_up():
            return
        if thought:
            self._bots[seat], move = thought
        else:
            move = bots.get("steady").choose(self.game.view(seat))
        self.play(move)

    def _catch_up(self) -> bool:
        """Take over the moves of another table that has played on, as the page before a reload does."""
        try:
            if self._slot is None or (content := self._slot.news()) is None:
                return False
            theirs = read_save(content, GAMES)
        except (OSError, BadInput):
            return False
        ours, decisions = self.game.decisions, theirs.game.decisions
        if decisions[: len(ours)] != ours or theirs.game.first_position() != self.game.first_position():
            return False
        for decision in decisions[len(ours) :]:
            self.game.play(decision.move)
        self.notes = TableNotes.read(theirs.table, len(self.players), len(decisions))
        self._slot.accept(content)
        self.version += 1
        self._unveiled = None
        return True

    def _unasked_move(self) -> str | None:
        seat = self.game.to_move
        unasked = screens_of(self.game.rules.name).part("unasked")
        move: str | None = unasked(self) if unasked and seat is not None else None
        if move and seat in self.people:
            self.notes.unasked.add(len(self.game.decisions))
        return move

    def _let_bots_play(self) -> None:
        while move := self._unasked_move() or self._automatic_move():
            self.game.play(move)

    def undo(self) -> Notice | None:
        """Go back to just before the player's own last decision, or say why not."""
        at = next((at for at, _ in self.own_decisions()), None)
        if at is None:
            return Notice(say("undo.nothing"))
        if self.is_shared:
            if refusal := self._peek_since(at):
                return refusal
            if self.game.decisions[at].seat != self._unveiled:
                return Notice(say("undo.not-yours"), "refusal")
        self._take_back(at)
        self.version += 1
        self._store()
        return None

    def _peek_since(self, decision: int) -> Notice | None:
        if any(event.reveals for event in self.game.log[self.game.decisions[decision].log_start :]):
            return Notice(say("undo.revealed"), "refusal", self.game.rules.rulebook.get("info.hidden"))
        return None

    def _take_back(self, decision: int) -> None:
        count = len(self.game.decisions)
        for _ in range(decision, count):
            self.game.undo()
        self.notes.unasked -= set(range(decision, count))

    def _store(self) -> None:
        if self._slot is None:
            return
        self._save.table = self.notes.written()
        try:
            if self._slot.write(self._save.to_bytes()):
                self._news.append(Notice(say("match.forked"), "warning"))
        except OSError as error:
            cause = reason(error) if error.strerror else say("match.locked")
            self._storage_notice = Notice(say("match.unsaved", reason=cause), "warning")
        else:
            self._storage_notice = None


class OpenMatch(Match):
    """One person trying things out: they play every seat, see each hand in turn, and may undo anything."""

    is_trial = True

    def __init__(self, game: Game[Any, Any, Any]) -> None:
        super().__init__(Save(game), None)

    @property
    def is_shared(self) -> bool:
        return False

    @property
    def viewer(self) -> int | None:
        return self.game.to_move

    def _unasked_move(self) -> str | None:
        is_asked = self.game.to_move == self.viewer and self.view().moves
        return super()._unasked_move() if is_asked else None

    @property
    def roles(self) -> list[str]:
        return [say("player.you") if seat == self.viewer else "" for seat in range(len(self.players))]
