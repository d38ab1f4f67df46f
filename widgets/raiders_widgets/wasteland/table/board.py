"""One game on the table: turns clicks into moves, and refusals into explanations."""

from collections.abc import Sequence

from raiders_core.engine.errors import IllegalMove
from raiders_core.wasteland import RULEBOOK
from raiders_core.wasteland.messages import gang_name, refuse, resource_name
from raiders_core.wasteland.rules.question import (
    question,
    squad_limit,
    squad_pool,
    strongest_squad,
    wounded_refusal,
)
from raiders_core.wasteland.rules.scoring import site_points
from raiders_core.wasteland.rules.story import names_of
from raiders_core.wasteland.rules.view import View
from raiders_widgets.messages import Notice
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.screens.table import tabletops
from raiders_widgets.screens.table.match import Match
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table import gestures
from raiders_widgets.wasteland.table.faces import face
from raiders_widgets.wasteland.table.gestures import Spot
from raiders_widgets.wasteland.table.motion import script_of
from raiders_widgets.wasteland.table.prompts import prompt, thinking
from raiders_widgets.wasteland.table.scene import Scene
from raiders_widgets.wasteland.table.teller import new_teller

_PHASE_RULES = ("hire.one", "deploy.must", "capture.once", "loot.collect", "control.trophy", "refresh.hand")


class Board(tabletops.Board):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._chosen: set[int] = set()
        self._teller = new_teller()

    def _act(self, view: View, action: str) -> None:
        verb, _, argument = action.partition(":")
        match verb, *argument.split(":"):
            case "card", zone, owner, at:
                self._click_card(view, Spot(zone, int(owner), int(at)))
            case "card", "base" | "wounded" as zone, _, at, "more" | "fewer" as way if gestures.is_mustering(
                view
            ):
                self._click_stack(view, Spot(zone, view.turn, int(at)), way)
            case "site", index:
                self._click_site(view, int(index))
            case "mat", seat:
                self._click_mat(view, int(seat))
            case ("move", *_) if view.moves:
                self._play(argument)
            case "phase", number:
                rule = RULEBOOK[_PHASE_RULES[int(number) - 1]]
                self.notice = Notice(say(f"phase.{number}.summary"), rule=rule)
            case "everyone", _ if gestures.is_mustering(view):
                self._choose_strongest(view)
            case "clear", _:
                self._chosen.clear()
            case "earlier", _:
                self._teller.go_further_back()
            case "unveil", _:
                self.match.unveil()
            case "undo", _:
                self.notice = self.match.undo()
                self._chosen.clear()

    def _is_meant(self, view: View, action: str) -> bool:
        asked = question(view) if view.moves else None
        is_sending = gestures.is_mustering(view) and bool(self._chosen)
        match action.split(":"):
            case "card", zone, owner, at, *_:
                spot = Spot(zone, int(owner), int(at))
                if gestures.is_mustering(view):
                    return gestures.is_own_base(view, spot) or (is_sending and zone == "site")
                return asked is not None and gestures.in_reach(view, asked, spot)
            case "site", _:
                return is_sending or (asked is not None and asked.verb == "site")
        return action.startswith(("move:", "mat:"))

    def let_go(self) -> None:
        self._chosen.clear()

    def _play(self, move: str) -> None:
        self.match.play(move)
        self._chosen.clear()

    def _squad(self, view: View) -> list[str]:
        return [squad_pool(view)[at] for at in sorted(self._chosen)]

    def _click_card(self, view: View, spot: Spot) -> None:
        card = gestures.pile(view, spot.zone, spot.owner)[spot.at]
        asked = question(view) if view.moves else None
        if gestures.is_mustering(view) and gestures.is_own_base(view, spot):
            self._muster(view, spot, card)
        elif spot.zone == "site" and (self._chosen or (asked and asked.verb == "site")):
            self._click_site(view, spot.owner)
        elif view.moves and (move := gestures.move_for(view, asked, spot)):
            self._play(move)
        elif asked and asked.verb == "pick":
            raise asked.elsewhere()
        else:
            self.notice = Notice(face(view.cards[card]).spoken)

    def _muster(self, view: View, spot: Spot, card: str) -> None:
        if (at := gestures.place_in_pool(view, spot)) >= len(squad_pool(view)):
            raise wounded_refusal(view, card)
        if at not in self._chosen and len(self._chosen) == (limit := squad_limit(view)):
            raise refuse("ability.one", "squad-limit", limit=limit, count=len(self._chosen) + 1)
        self._chosen ^= {at}

    def _click_stack(self, view: View, spot: Spot, way: str) -> None:
        """A click chooses one more copy. When no more can go, it takes them all back."""
        base, first = (
            gestures.pile(view, spot.zone, spot.owner),
            gestures.place_in_pool(view, spot._replace(at=0)),
        )
        copies = {first + at for at, card in enumerate(base) if card == base[spot.at]}
        chosen, left = copies & self._chosen, copies - self._chosen
        if way == "fewer":
            self._chosen -= set(sorted(chosen)[-1:])
        elif chosen and (not left or len(self._chosen) == squad_limit(view)):
            self._chosen -= chosen
        else:
            self._muster(view, spot._replace(at=min(left) - first), base[spot.at])

    def _choose_strongest(self, view: View) -> None:
        base, squad = squad_pool(view), strongest_squad(view)
        self._chosen = {at for at, card in enumerate(base) if base[:at].count(card) < squad.count(card)}

    def _click_site(self, view: View, index: int) -> None:
        if gestures.is_mustering(view):
            try:
                self._play(gestures.send(index, self._squad(view)))
            except IllegalMove as error:
                # With nobody chosen it is only half a move, which has no wording.
                error.move = error.move if self._chosen else ""
                raise
        elif view.moves and view.task:
            self._play(f"site {index + 1}")
        else:
            site = view.sites[index]
            points = site_points(
                view.players[view.turn if view.seat is None else view.seat].trophies, site.resource
            )
            text = say("table.site-info", name=resource_name(site.resource), loot=site.loot, points=points)
            refusal = self.match.game.why_not(gestures.send(index, [])) if view.moves else None
            if refusal and view.squad is None:
                self.notice = Notice(f"{refusal.message} {text}", "refusal", RULEBOOK[refusal.rule])
            else:
                self.notice = Notice(text, rule=RULEBOOK["control.trophy"])

    def _click_mat(self, view: View, seat: int) -> None:
        player = view.players[seat]
        if view.moves and (asked := question(view)) and asked.verb == "base":
            self._play(f"base {player.gang}")
            return
        text = say(
            "table.score-info",
            gang=gang_name(player.gang),
            total=player.score.total,
            **player.score._asdict(),
        )
        if seat == view.seat and view.deck:
            text += " " + say("table.deck-info", cards=names_of(view, view.deck))
        self.notice = Notice(text, rule=RULEBOOK["score.total"])

    def html(
        self, buttons: Sequence[Button] = (), *, asking: Prompt | None = None, notices: Sequence[Notice] = ()
    ) -> str:
        match, view = self.match, self.view
        scene = Scene(
            view,
            match.game.log,
            match.marked_from,
            roles=match.roles,
            chosen=self._chosen,
            teller=self._teller,
            veiled=view.seat is None and view.to_move is not None and not match.is_remote,
            is_watched=match.is_remote,
        )
        asked = asking or (thinking(scene) if match.is_thinking else prompt(scene, match.awaited))
        asked = self._shown(asked, buttons)
        notices = [*([self.notice] if self.notice else notices), *match.take_notices()]
        self.spoken = " ".join([*(notice.text for notice in notices), asked.title, asked.detail])
        script = script_of(view, match.game.log, scene.marked_from)
        return render("table", scene=scene, prompt=asked, notices=notices) + script
