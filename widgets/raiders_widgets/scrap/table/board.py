"""One game of Scrap on the table: turns clicks into moves, and refusals into explanations."""

from collections import Counter
from collections.abc import Sequence

from raiders_core.scrap import RULEBOOK
from raiders_core.scrap.abilities.wording import change_text
from raiders_core.scrap.rules import story
from raiders_core.scrap.rules.moves import PASS, STOP, parse_move
from raiders_core.scrap.rules.view import View
from raiders_core.text.catalogue import listed
from raiders_core.text.grammar import capitalised
from raiders_widgets.messages import Notice
from raiders_widgets.scrap.messages import say
from raiders_widgets.scrap.picture import table_html
from raiders_widgets.scrap.table import gestures, prompts
from raiders_widgets.scrap.table.faces import face
from raiders_widgets.scrap.table.gestures import Spot
from raiders_widgets.scrap.table.motion import script_of
from raiders_widgets.scrap.table.reactions import minutes_left
from raiders_widgets.scrap.table.scene import Handling, Scene, new_teller
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.screens.table import tabletops
from raiders_widgets.screens.table.match import Match
from raiders_widgets.screens.table.notes import ASKING


def card_text(view: View, card: str) -> str:
    return face(view.cards[card], view.cards).spoken if card in view.cards else ""


def _about_player(view: View, seat: int) -> Notice:
    stats = view.players[seat].stats
    terms = "; ".join(
        f"{story.term_text(view, term)}: {change_text(term.damage, term.defence) or 0}"
        for term in stats.terms
    )
    text = say("about.player", player=story.player_name(seat), damage=stats.damage, defence=stats.defence)
    return Notice(capitalised(text), rule=RULEBOOK["gear.stats"], detail=f"{terms}.")


def _about_pile(view: View, pile: str) -> Notice:
    counts = Counter(view.gear_discards if pile == "gear" else view.encounter_discards)
    names = (view.cards[card].title + f" ×{count}" * (count > 1) for card, count in counts.items())
    text = say(f"about.{pile}-discards", cards=listed(names)) if counts else say("about.no-discards")
    return Notice(text, rule=RULEBOOK["hand.discard"])


class Board(tabletops.Board):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._handling = Handling()
        self._teller = new_teller()
        self._names_told = match.names
        self._hands_when_moved: dict[int, Counter[str]] = {}

    def click(self, action: str) -> None:
        with story.with_names(self.match.names):
            super().click(action)

    def _act(self, view: View, action: str) -> None:
        verb, _, argument = action.partition(":")
        match verb, *argument.split(":"):
            case ("move", *_) if view.moves:
                self._play(view, argument)
            case "stop", _ if view.moves:
                self._play(view, STOP)
            case "blind-pass", _ if view.ask and view.ask.reaction and view.ask.seat in self.match.people:
                self._play(view, PASS)
            case "hold", zone, card:
                spot = Spot(zone, card)
                self._handling = Handling(held=None if spot == self._handling.held else spot)
            case "chore", chore if chore in gestures.chores(view):
                self._handling = Handling(chore=chore)
            case "stopping", _:
                self._handling = Handling(is_stopping=True)
            case "cancel", _:
                self._handling = Handling()
            case "asking", level if level in ASKING and view.seat is not None:
                self.match.set_asking(view.seat, level)
            case "turn", start if start.isdecimal():
                self._handling.shown_turn = int(start)
            case "earlier", _:
                self._teller.go_further_back()
            case "unveil", _:
                self.match.unveil()
            case "undo", _:
                self.notice = self.match.undo()
                self._handling, self._hands_when_moved = Handling(), {}
            case _:
                self.notice = self._explanation(view, verb, argument)

    def _is_meant(self, view: View, action: str) -> bool:
        verb, _, move = action.partition(":")
        if verb == "why":
            return bool(self._handling.chore) or gestures.is_tempting(view, parse_move(move))
        return verb == "move"

    def let_go(self) -> None:
        self._handling = Handling()

    def _play(self, view: View, move: str) -> None:
        self.match.play(move)
        self._handling = Handling()
        if view.seat is not None:
            spot = gestures.spot_of(parse_move(move))
            spent = Counter([spot.card] if spot.zone == "hand" else [])
            self._hands_when_moved[view.seat] = Counter(view.players[view.seat].hand) - spent

    def _explanation(self, view: View, verb: str, subject: str) -> Notice | None:
        match verb:
            case "look" if subject in view.cards:
                return Notice(card_text(view, subject))
            case "player" if subject in map(str, range(len(view.players))):
                return _about_player(view, int(subject))
            case "pile" if subject in ("gear", "encounter"):
                return _about_pile(view, subject)
            case "rule" if subject in RULEBOOK:
                return Notice(RULEBOOK[subject].title, rule=RULEBOOK[subject])
            case "why":
                return self._why_not(view, subject)
        return None

    def _why_not(self, view: View, move: str) -> Notice:
        if view.ask and not view.moves:
            text = say("about.not-asked", player=story.player_name(view.ask.seat))
            return Notice(capitalised(text), rule=RULEBOOK[view.ask.rule])
        card = card_text(view, parse_move(move).card)
        if refusal := self.match.game.why_not(move):
            self.tried = move
            return Notice(refusal.message, "refusal", RULEBOOK[refusal.rule], card)
        return Notice(say("about.cancel-first"), detail=card)

    def _scene(self, view: View) -> Scene:
        match = self.match
        if view.seat is not None and view.seat in self._hands_when_moved:
            self._handling.drawn = Counter(view.players[view.seat].hand) - self._hands_when_moved[view.seat]
        log = match.game.log
        # Settling gear for this turn doesn't take the last one off the stage.
        began = max((at for at, event in enumerate(log) if event.kind == "turn"), default=0)
        is_settling = view.ask is not None and any(task.step == "act" for task in view.stack)
        decided = (each.log_start for _, each in match.own_decisions())
        return Scene(
            view,
            log,
            match.marked_from,
            roles=match.roles,
            previews=not match.is_trial,
            home=view.to_move if view.to_move in match.people else next(iter(match.people), None),
            decided_at=next((at for at in decided if at < began or not is_settling), 0),
            handling=self._handling,
            teller=self._teller,
        )

    def _prompt(self, scene: Scene) -> Prompt:
        match, view = self.match, scene.view
        if match.is_thinking:
            return prompts.thinking(view)
        if match.awaited:
            return prompts.awaiting(view, match.awaited)
        if view.seat is None and view.ask:
            return prompts.veil(view)
        is_alone = len(match.people) == 1 or (match.is_trial and view.seat == 0)
        # Stopping is for the whole table to agree on, so one device can't.
        may_stop = not (match.is_remote or match.game.why_not(STOP))
        return prompts.prompt(scene, named=not is_alone, may_stop=may_stop)

    def html(
        self, buttons: Sequence[Button] = (), *, asking: Prompt | None = None, notices: Sequence[Notice] = ()
    ) -> str:
        names = self.match.names
        if names != self._names_told:
            self._teller, self._names_told = new_teller(), names
        with story.with_names(names):
            return self._html(buttons, asking, notices)

    def _html(self, buttons: Sequence[Button], asking: Prompt | None, notices: Sequence[Notice]) -> str:
        match, view = self.match, self.view
        scene = self._scene(view)
        asked = self._shown(asking or self._prompt(scene), buttons)
        notices = [*([self.notice] if self.notice else notices), *match.take_notices()]
        results = [
            text for episode in scene.stage if episode.end > scene.marked_from for text in episode.sentences
        ]
        news = [notice.text for notice in notices] or results
        self.spoken = " ".join([*news, asked.title, asked.detail])
        has_setting = view.seat is not None and not (match.is_over or match.is_trial)
        table = table_html(
            scene,
            asked,
            notices,
            asking=match.notes.asking[view.seat or 0] if has_setting else "",
            minutes_left=minutes_left(match, view),
            is_live=True,
        )
        return table + script_of(scene, match.game.log)
