"""Everything that the table's template draws, worked out from one view and the public log."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from raiders_core.engine.events import Event
from raiders_core.scrap.messages import say as core_say
from raiders_core.scrap.messages import side_name
from raiders_core.scrap.rules import story
from raiders_core.scrap.rules.state import SEATS, Contest
from raiders_core.scrap.rules.view import PlayerView, SideView, View
from raiders_widgets.scrap.messages import say
from raiders_widgets.scrap.table import gestures
from raiders_widgets.scrap.table.episodes import Episode, episodes, scrap_changes, turn_starts
from raiders_widgets.scrap.table.faces import Face, Faces
from raiders_widgets.scrap.table.gestures import Spot
from raiders_widgets.screens.table.teller import Teller

STORY_TURNS = 9


def new_teller() -> Teller[story.Line]:
    return Teller(story.story, turn_starts, STORY_TURNS)


@dataclass(slots=True)
class Handling:
    """What a player has in hand between two moves, and what else only a live table knows."""

    held: Spot | None = None
    chore: str = ""
    is_stopping: bool = False
    shown_turn: int | None = None
    drawn: Counter[str] = field(default_factory=Counter)
    """The cards that have come to the hand since the player's last move."""

    @property
    def is_midway(self) -> bool:
        return bool(self.held or self.chore or self.is_stopping)


class Piece(NamedTuple):
    face: Face
    action: str
    caption: str = ""
    marks: tuple[str, ...] = ()


class Mat(NamedTuple):
    seat: int
    player: PlayerView
    name: str
    role: str
    character: Piece
    gear: dict[str, Piece | None]
    known: list[Piece]
    """What the viewer may see of another's hand."""
    action: str


class Camp(NamedTuple):
    """A side: its purse, its players, and a clan's buildings."""

    side: SideView
    name: str
    change: int
    is_safe: bool
    mats: list[Mat]
    outside: list[Piece]
    wall: Piece | None
    inside: list[Piece]
    chest: list[Piece]
    room: int


class Scene:
    def __init__(
        self,
        view: View,
        log: Sequence[Event],
        marked_from: int,
        *,
        roles: Sequence[str] = (),
        totals: bool = True,
        previews: bool = False,
        home: int | None = None,
        decided_at: int = 0,
        handling: Handling | None = None,
        teller: Teller[story.Line] | None = None,
    ) -> None:
        """`home` sits nearest the hand. `decided_at` is where in the log a person last decided something.

        With `previews`, gear shows the power that it would give. An exercise leaves that to the learner.
        """
        self.view, self.marked_from, self.totals = view, marked_from, totals
        self.faces = Faces(view.cards)
        self.home = view.seat if view.seat is not None else home
        self.handling = handling = handling or Handling()
        self._roles, self._previews, self._news = roles, previews, log[marked_from:]
        self.card_moves = gestures.card_moves(view, handling.chore)

        camps = [self._camp(index) for index in range(len(view.sides))]
        own = None if self.home is None else view.players[self.home].side
        self.camp = None if own is None else camps[own]
        self.rivals = camps if own is None else camps[own + 1 :] + camps[:own]
        self.hand = self._hand()
        self.backs = view.players[home].hand_size if view.seat is None and home is not None else 0

        whole_round = len(view.sides) * max(len(side.seats) for side in view.sides)
        self.turns = episodes(view, log, whole_round + 2, totals)
        self.stage = self._stage(decided_at)
        told, self.story_is_cut = (teller or new_teller()).latest(view, log) if totals else ([], False)
        self.story = self._story(log, told)

    def name(self, seat: int) -> str:
        return story.player_name(seat)

    def way_to(self, move: str) -> str:
        """The action that plays a move, or says why it can't be played."""
        return f"{'move' if move in self.view.moves and not self.handling.is_midway else 'why'}:{move}"

    def _is_fresh(self, seat: int, card: str, *kinds: str) -> bool:
        players = self.view.players
        return any(
            event.kind in kinds
            and event.facts["card"] == card
            and event.seat is not None
            and players[event.seat].side == players[seat].side
            for event in self._news
        )

    def shown(self, card: str, fresh: bool = False) -> Piece:
        return Piece(self.faces[card], f"look:{card}", marks=("fresh",) * fresh)

    def _own(self, spot: Spot, fresh: bool) -> Piece:
        view, piece = self.view, self.shown(spot.card, fresh)
        if not view.moves:
            return piece
        if not (moves := self.card_moves.get(spot)):
            return piece._replace(action=f"why:{gestures.attempt(view, spot, self.handling.chore)}")
        is_direct = len(view.moves) == 1 or not gestures.needs_menu(moves)
        is_aside = moves[0].verb in ("stow", "take") and len(view.moves) > 1
        marks = (*piece.marks, "can", *("quiet",) * is_aside, *("held",) * (spot == self.handling.held))
        action = f"move:{moves[0]}" if is_direct else f"hold:{spot.zone}:{spot.card}"
        return Piece(piece.face, action, gestures.caption(view, moves, self._previews), marks)

    def contest(self, contest: Contest) -> Piece:
        piece = self.shown(contest.card, self._is_fresh(contest.occupants[0], contest.card, "occupy"))
        if not self.view.moves:
            return piece
        move = "loot" if self.view.seat in contest.occupants else f"challenge {SEATS[contest.occupants[0]]}"
        if (action := self.way_to(move)).startswith("why"):
            return piece._replace(action=action)
        return Piece(piece.face, action, say(f"do.{move.split()[0]}"), (*piece.marks, "can"))

    def _hand(self) -> list[Piece]:
        hand = self.view.players[self.view.seat].hand if self.view.seat is not None else None
        drawn, pieces = self.handling.drawn.copy(), []
        for card in hand or ():
            drawn[card] -= 1
            pieces.append(self._own(Spot("hand", card), drawn[card] >= 0))
        return pieces

    def _placed(self, seat: int, zone: str, card: str, is_own: bool) -> Piece:
        fresh = self._is_fresh(seat, card, "equip" if zone == "active" else "store")
        return self._own(Spot(zone, card), fresh) if is_own else self.shown(card, fresh)

    def _mat(self, seat: int) -> Mat:
        view, player = self.view, self.view.players[seat]
        gear = {"weapon": player.weapon, "armour": player.armour}
        known = () if seat == view.seat else player.bribed if player.hand is None else player.hand
        aimed = self.card_moves.get(self.handling.held, []) if self.handling.held else []
        aimed = [*aimed, *(move for move in view.moves if move.verb == "kill")]
        at_seat = [move for move in aimed if move.seat == seat or move.on == SEATS[seat]]
        return Mat(
            seat,
            player,
            # Its number, beside the role that names its person.
            core_say(f"side.{SEATS[seat]}"),
            self._roles[seat] if self._roles else "",
            self.shown(player.character),
            {
                slot: self._placed(seat, "active", card, seat == view.seat) if card else None
                for slot, card in gear.items()
            },
            [self.shown(card) for card in known],
            f"move:{at_seat[0]}" if len(at_seat) == 1 else f"player:{seat}",
        )

    def _camp(self, index: int) -> Camp:
        view, side = self.view, self.view.sides[index]
        first = side.seats[0]

        def built(card: str) -> Piece:
            return self.shown(card, self._is_fresh(first, card, "build"))

        return Camp(
            side,
            side_name(side.name),
            scrap_changes(view, self._news)[index] if self.totals else 0,
            self.totals and side.shielded and not (view.raid and view.raid.defender in side.seats),
            [self._mat(seat) for seat in side.seats],
            [built(each.card) for each in side.furnaces if each.outside],
            built(side.wall) if side.wall else None,
            [built(each.card) for each in side.furnaces if not each.outside],
            [self._placed(first, "chest", card, view.seat in side.seats) for card in side.chest],
            view.cards[side.base].chest - len(side.chest) if side.base else 0,
        )

    def _stage(self, decided_at: int) -> list[Episode]:
        """The latest turn and, above it, the last one that a person had a say in, or was attacked in."""
        earlier = self.turns[:-1]
        chosen = [each for each in earlier if each.start == self.handling.shown_turn]
        own = [each for each in earlier if each.start <= decided_at < each.end]
        attacks = [each for each in earlier if each.start > decided_at and each.involves(self.home)]
        # Between turns the stage keeps two rows, so that the buttons below it stay put.
        filler = earlier[-1:] if self._previews and earlier and not self.turns[-1].is_live else []
        return [*(chosen or own + attacks[-1:] or filler), *self.turns[-1:]]

    def _story(
        self, log: Sequence[Event], turns: list[tuple[story.Line, ...]]
    ) -> list[tuple[story.Line, ...]]:
        if turns and turns[0][0].kind not in ("turn", "character"):
            # A position begins inside a turn, whose opening is not in the log.
            under_way = Event("turn", self.view.turn, {"number": self.view.turns + 1}, None)
            turn = next((event for event in log if event.kind == "turn-end"), under_way)._replace(kind="turn")
            turns[0] = (story.Line(0, "turn", turn.seat, story.sentence(self.view, turn)), *turns[0])
        return turns
