"""A view, arranged for the table's template."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import Event
from raiders_core.text.catalogue import listed
from raiders_core.wasteland.messages import gang_name, resource_name
from raiders_core.wasteland.rules import question as asking
from raiders_core.wasteland.rules import scoring
from raiders_core.wasteland.rules.state import Glimpse, Lasting
from raiders_core.wasteland.rules.story import Line, change_text
from raiders_core.wasteland.rules.view import PlayerView, View
from raiders_widgets.screens.table.teller import Teller
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table import gestures
from raiders_widgets.wasteland.table.faces import Face, face
from raiders_widgets.wasteland.table.gestures import Spot
from raiders_widgets.wasteland.table.marks import Marks
from raiders_widgets.wasteland.table.places import SitePlaces
from raiders_widgets.wasteland.table.teller import new_teller
from raiders_widgets.wasteland.table.trees import latest_chain

_PHASE_NUMBERS = {"hire": 1, "deploy": 2, "capture": 3}


class Piece(NamedTuple):
    """A card, or a stack of its copies."""

    face: Face
    action: str
    marks: tuple[str, ...]
    copies: int = 1
    chosen: int = 0
    """How many of them are in the squad being gathered."""
    take_back: str = ""
    """The action that takes one out of that squad, on a stack that is chosen from."""

    @property
    def is_laid_aside(self) -> bool:
        return "wounded" in self.marks and "can" not in self.marks

    @property
    def spoken(self) -> str:
        words = [self.face.spoken]
        if "wounded" in self.marks:
            words.append(say("card.wounded"))
        if self.copies > 1:
            words.append(
                say("card.stack-chosen", count=self.copies, chosen=self.chosen)
                if self.chosen
                else say("card.stack", count=self.copies)
            )
        return " ".join(words)


class Tag(NamedTuple):
    face: Face
    text: str
    lapsed: bool


class Mat(NamedTuple):
    player: PlayerView
    name: str
    role: str
    action: str
    can: bool
    pieces: list[Piece]
    tags: list[Tag]

    @property
    def seat(self) -> str:
        return self.action.removeprefix("mat:")


class SitePlace(NamedTuple):
    number: int
    resource: str
    name: str
    loot: int
    gone: int
    gang: str | None
    holder: str
    defence: int
    pieces: list[Piece]
    tags: list[Tag]
    can: bool
    odds: str

    @property
    def action(self) -> str:
        return f"site:{self.number - 1}"

    @property
    def spoken(self) -> str:
        return say("table.site-spoken", **self._asdict())


class Result(NamedTuple):
    gang: str
    name: str
    parts: tuple[str, ...]
    total: int
    won: bool


def _times(points: int, each: int) -> str:
    return say("final.times", count=points // each, each=each, points=points) if points else "0"


def _results(view: View) -> list[Result]:
    results = []
    for player in view.players:
        score = player.score
        parts = (
            str(score.loot),
            _times(score.first_sites, scoring.FIRST_SITE),
            _times(score.repeated_sites, scoring.REPEATED_SITE),
            _times(score.tricks, scoring.UNUSED_TRICK),
        )
        results.append(
            Result(player.gang, gang_name(player.gang), parts, score.total, player.gang in view.winners)
        )
    return sorted(results, key=lambda result: -result.total)


class Scene:
    def __init__(
        self,
        view: View,
        log: Sequence[Event],
        marked_from: int,
        *,
        roles: Sequence[str] = (),
        chosen: Collection[int] = (),
        teller: Teller[Line] | None = None,
        veiled: bool = False,
        totals: bool = True,
        is_watched: bool = False,
    ) -> None:
        """`chosen` holds the places on the viewer's base of the squad being gathered."""
        self.view = view
        self.totals = totals
        self.marked_from = marked_from
        self.question = asking.question(view) if view.moves else None
        self._chosen = chosen
        self.limit = asking.squad_limit(view) if view.moves and view.stage == "attack" else None
        self._marks = Marks(log[marked_from:], view.seat)
        self.phase = _PHASE_NUMBERS.get(view.phase)
        deciding = view.turn if view.to_move is None else view.to_move
        self.active, self.deciding = view.players[view.turn].gang, view.players[deciding].gang

        near = view.seat if view.seat is not None else 0 if is_watched else deciding
        seats = len(view.players)
        self.squad = [asking.squad_pool(view)[at] for at in sorted(chosen)]
        self.mats = [self._mat((near + step) % seats, roles) for step in range(seats)]
        refusals = asking.squad_refusals(view, self.squad) if self.squad else [None] * len(view.sites)
        self.onslaught = asking.onslaught(view, self.squad) if self.squad else 0
        self.sites = [self._site(index, refusal) for index, refusal in enumerate(refusals)]
        self.places = SitePlaces(log, len(log))
        self.market = self._pieces("market", 0)
        self.results = _results(view) if view.phase == "over" else []
        self.hand = [] if self.results else self._pieces("hand", near) + self._pieces("tricks", near)
        self.backs = view.players[near].hand_size + view.players[near].trick_count if veiled else 0
        # Its place is kept once it empties, so that nothing else moves.
        has_played = any(event.kind in ("deploy", "trick") and event.seat == near for event in log)
        has_played &= not (is_watched and view.seat is None)
        self.has_hand = not self.results and bool(self.hand or self.backs or has_played)

        self.chain = latest_chain(view, log, marked_from)

        self.gangs = tuple(player.gang for player in view.players)
        self.story, self.story_is_cut = (teller or new_teller()).latest(view, log)

    @property
    def unread_looks(self) -> list[Glimpse]:
        """What the viewer has looked at since their last decision, and can no longer see."""
        view = self.view
        fresh = dict.fromkeys(view.looks[-self._marks.looks :] if self._marks.looks else ())
        return [
            look
            for look in fresh
            if look not in [each._replace(cards=each.cards[: len(look.cards)]) for each in view.seen]
        ]

    @property
    def verdict(self) -> str:
        winners = [gang_name(gang) for gang in self.view.winners]
        return say("final.shared" if len(winners) > 1 else "final.won", gangs=listed(winners))

    def _pieces(self, zone: str, owner: int) -> list[Piece]:
        view = self.view
        cards = gestures.pile(view, zone, owner)
        seat = view.sites[owner].holder if zone == "site" else owner
        gang = None if seat is None or zone == "market" else view.players[seat].gang
        arrived = self._marks.arrived(zone, owner)
        top = Spot(zone, owner, 0)
        mustered = gestures.is_mustering(view) and gestures.is_own_base(view, top)
        first = gestures.place_in_pool(view, top) if mustered else 0
        mustered = mustered and first < len(asking.squad_pool(view))
        pieces = []
        for places in gestures.stacks(cards, zone):
            spot, card, last = Spot(zone, owner, places[0]), cards[places[0]], places[-1]
            chosen = sum(first + at in self._chosen for at in places) if mustered else 0
            drawn = zone == "hand" and len(cards) - last <= self._marks.drawn
            marks = {
                "wounded": zone == "wounded",
                "fresh": drawn or cards[last:].count(card) <= arrived[card],
                "chosen": chosen,
                "can": (mustered and (chosen or len(self._chosen) != self.limit))
                or (bool(view.moves) and gestures.is_offered(view, self.question, spot)),
            }
            shown = tuple(mark for mark in marks if marks[mark])
            piece = Piece(face(view.cards[card], gang), spot.action, shown, len(places), chosen)
            if mustered and len(places) > 1:
                piece = piece._replace(action=f"{spot.action}:more", take_back=f"{spot.action}:fewer")
            pieces.append(piece)
        return pieces

    def _tags(self, lasting: Sequence[Lasting]) -> list[Tag]:
        tags = []
        for each, count in Counter(lasting).items():
            text = change_text(each.effect.verb, each.amount, each.effect.until)
            text = say("prompt.copies", label=text, count=count) if count > 1 else text
            tags.append(Tag(face(self.view.cards[each.card]), text, each.lapsed))
        return tags

    def _mat(self, seat: int, roles: Sequence[str]) -> Mat:
        player = self.view.players[seat]
        pieces = self._pieces("base", seat) + self._pieces("wounded", seat)
        can = f"base {player.gang}" in self.view.moves
        role = roles[seat] if roles else ""
        return Mat(
            player, gang_name(player.gang), role, f"mat:{seat}", can, pieces, self._tags(player.lasting)
        )

    def _odds(self, index: int, refusal: IllegalMove | None) -> str:
        site = self.view.sites[index]
        if refusal and refusal.rule != "capture.onslaught":
            return say("odds.no-fighter" if refusal.rule == "capture.colour" else "odds.barred")
        if site.holder == self.view.seat:
            return say("odds.reinforce", count=len(self.squad))
        return say("odds.weak" if refusal else "odds.attack", onslaught=self.onslaught, defence=site.defence)

    def _site(self, index: int, refusal: IllegalMove | None) -> SitePlace:
        view = self.view
        site = view.sites[index]
        gang = None if site.holder is None else view.players[site.holder].gang
        return SitePlace(
            number=index + 1,
            resource=site.resource,
            name=resource_name(site.resource),
            loot=site.loot,
            gone=self._marks.site(index).loot_gone,
            gang=gang,
            holder=gang_name(gang) if gang else say("table.neutral"),
            defence=site.defence,
            pieces=self._pieces("site", index),
            tags=self._tags(site.lasting),
            can=refusal is None if self.squad else f"site {index + 1}" in view.moves,
            odds=self._odds(index, refusal) if self.squad else "",
        )
