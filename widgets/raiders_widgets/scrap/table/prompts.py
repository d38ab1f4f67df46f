"""What the table asks now, and the buttons that answer it."""

from raiders_core.scrap.rules import story
from raiders_core.scrap.rules.moves import PASS, Move
from raiders_core.scrap.rules.view import Ask, View
from raiders_core.scrap.strategy.reactions import lead
from raiders_core.text.grammar import capitalised
from raiders_widgets.scrap.messages import say
from raiders_widgets.scrap.table import gestures
from raiders_widgets.scrap.table.scene import Scene
from raiders_widgets.screens.prompts import Button, Prompt

_MAIN_VERBS = ("explore", "loot", "join", "kill")
_ENDED_BY_PASSING = ("recycle", "regear", "share", "chest")
_ANSWERED_BY_A_CARD = ("boost", "react", "kit", "bunker", "blast", "ally")


def _aside(action: str, label: str) -> Button:
    return Button(action, say(f"button.{label}"), aside=True)


def _raid_detail(view: View, move: Move) -> str:
    side, attack = view.side_of(move.seat), view.players[view.turn].stats.power
    text = say("offer.raid", scrap=side.scrap, attack=attack, defence=view.home_power(side))
    if side.wall and not move.on:
        text += " " + say("offer.wall", count=view.cards[side.wall].explosives)
    if len(side.seats) > 1:
        text += " " + say("offer.leader", player=story.player_name(move.seat))
    return text


def _button(view: View, move: Move, main: bool = False) -> Button:
    detail = _raid_detail(view, move) if move.verb == "raid" else ""
    return Button(f"move:{move}", story.move_text(view, move), main, detail)


def _situation(view: View, ask: Ask) -> str:
    """The public numbers that the decision turns on."""
    own = view.side_of(ask.seat).seats
    if ask.kind in ("react", "bribe") and (ahead := lead(view, own)) is not None:
        behind = "doomed" if ask.kind == "bribe" else "behind"
        return say(f"standing.{'ahead' if ahead > 0 else behind if ahead else 'level'}", gap=abs(ahead))
    return " ".join(
        capitalised(say("standing.short", player=story.player_name(seat), need=short.need, have=short.have))
        for seat, short in view.shortfalls
        if seat in own or view.players[ask.seat].bribed
    )


def _why_only_pass(view: View) -> str:
    if not (view.only_pass and view.ask):
        return ""
    if view.ask.kind == "bribe":
        return say("prompt.too-poor", scrap=view.side_of(view.ask.seat).scrap)
    return say("prompt.no-card") if view.ask.kind in _ANSWERED_BY_A_CARD else ""


def _title(view: View, ask: Ask, named: bool) -> str:
    title = say(f"title.{ask.kind}")
    return f"{story.player_name(ask.seat)} · {title}" if named else title


def veil(view: View) -> Prompt:
    assert view.ask
    player = story.player_name(view.ask.seat)
    buttons = [Button("unveil", say("button.unveil", player=player), main=True)]
    if view.ask.reaction:
        buttons.append(Button("blind-pass", say("button.blind-pass")))
    question = story.ask_text(view) if view.ask.kind != "act" else say("prompt.veil-detail")
    return Prompt(say("prompt.veil", player=player), question, buttons, handover=True)


def thinking(view: View) -> Prompt:
    assert view.ask
    return Prompt(capitalised(say("prompt.thinking", player=story.player_name(view.ask.seat))))


def awaiting(view: View, name: str) -> Prompt:
    assert view.ask
    players = {"player": story.player_name(view.turn), "asked": story.player_name(view.ask.seat)}
    detail = say("together.turn" if view.ask.seat == view.turn else "together.answer", **players)
    return Prompt(say("together.deciding", name=name), capitalised(detail))


def _midway(scene: Scene) -> Prompt | None:
    """A choice that has been begun, and can still be dropped."""
    view, handling, cancel = scene.view, scene.handling, _aside("cancel", "cancel")
    if handling.held in scene.card_moves and handling.held:
        offers = [_button(view, move, main=True) for move in scene.card_moves[handling.held]]
        return Prompt(f"{scene.faces[handling.held.card].name}.", say("prompt.held"), [cancel], offers)
    if handling.chore:
        return Prompt(say(f"prompt.{handling.chore}"), say("prompt.click-a-card"), [cancel])
    if handling.is_stopping:
        stop = Button("stop", story.move_text(view, "stop"), main=True)
        return Prompt(say("prompt.stop"), say("prompt.stop-detail"), [cancel, stop])
    return None


def prompt(scene: Scene, named: bool, may_stop: bool) -> Prompt:
    """With `named`, it says who is asked."""
    view = scene.view
    if not view.ask:
        return Prompt(say("prompt.over"))
    if not view.moves:
        return Prompt(_title(view, view.ask, named=True))
    if midway := _midway(scene):
        return midway
    buttons = [_aside(f"chore:{verb}", verb) for verb in gestures.chores(view)]
    buttons += [_aside("stopping", "stop")] if may_stop else []
    cardless = [move for move in view.moves if not move.card]
    answers = [move for move in cardless if move.verb not in ("pay", "pass")]
    buttons += [_button(view, move, move.verb in _MAIN_VERBS) for move in reversed(answers)]
    if PASS in view.moves:
        buttons.append(_button(view, PASS, view.only_pass or view.ask.kind in _ENDED_BY_PASSING))
    payments = [_button(view, move) for move in cardless if move.verb == "pay"]
    detail = " ".join(filter(None, (story.ask_text(view), _situation(view, view.ask), _why_only_pass(view))))
    return Prompt(_title(view, view.ask, named), detail, buttons, payments)
