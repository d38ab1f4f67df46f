"""What the table asks of the player."""

from collections.abc import Iterable

from raiders_core.text.catalogue import listed
from raiders_core.wasteland.abilities.wording import ability_text
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.rules.question import Offer, Question, offers, squad_pool
from raiders_core.wasteland.rules.state import Glimpse
from raiders_core.wasteland.rules.story import names_of
from raiders_core.wasteland.rules.view import View
from raiders_widgets.screens.prompts import Button, Prompt
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.scene import Scene


def _move(move: str, label: str, main: bool = False) -> Button:
    return Button(f"move:{move}", say(f"button.{label}"), main)


def _worded(key: str, *buttons: Button, **values: object) -> Prompt:
    return Prompt(say(f"prompt.{key}.title", **values), say(f"prompt.{key}.detail", **values), buttons)


def _offer(view: View, offer: Offer) -> Button:
    card, site = view.cards[offer.waiting.card], offer.waiting.site
    label = say("prompt.use" if site is None else "prompt.use-at", card=card.title, number=(site or 0) + 1)
    later = offer.waiting.step
    text = card.text if later is None else ability_text(card.program.steps[later].body)
    if offer.waiting.borrowed and later is None and card.kind != "trick":
        label = say("prompt.repeated", label=label)
    if offer.copies > 1:
        label = say("prompt.copies", label=label, count=offer.copies)
    detail = text if offer.useful else say("prompt.useless", text=text)
    return Button(f"move:{offer.move}", label, offer.useful, detail)


def _waiting(view: View) -> Prompt:
    buttons = [_offer(view, offer) for offer in offers(view)]
    useful = any(button.main for button in buttons)
    skip = _move("pass", "skip-abilities", main=not useful)
    return _worded("waiting" if useful else "idle", skip, count=len(view.waiting))._replace(offers=buttons)


def _muster(scene: Scene) -> Prompt:
    view = scene.view
    passing = "no-more-attacks" if view.attacks_only else "send-nobody"
    stuck = list(view.moves) == ["pass"]
    buttons = [_move("pass", passing, main=stuck)] if "pass" in view.moves else []
    if scene.squad:
        buttons.insert(0, Button("clear", say("button.clear")))
        key = "squad" if any(site.can for site in scene.sites) else "squad-short"
        return _worded(key, *buttons, count=len(scene.squad), onslaught=scene.onslaught)
    base = squad_pool(view)
    if scene.limit and scene.limit < len(base):
        buttons.insert(0, Button("everyone", say("button.strongest", count=scene.limit)))
    elif not stuck:
        buttons.insert(0, Button("everyone", say("button.everyone")))
    if question := scene.question:
        return Prompt(f"{question.ability}: {question.effect}", question.request, buttons)
    if view.attacks_only:
        return _worded("extra", *buttons)
    return _worded("capture" if not stuck else "stuck" if base else "nobody", *buttons)


def thinking(scene: Scene) -> Prompt:
    return _worded("thinking", gang=gang_name(scene.deciding))


def _answers(view: View, question: Question) -> list[Button]:
    """The answers that can't be given by a click on the table."""
    if question.verb == "option":
        return [
            Button(f"move:{move}", text, True)
            for move, text in zip(view.moves, question.options, strict=True)
        ]
    if question.verb != "pick" or question.zone not in ("deck", "seen"):
        return []
    cards = [(move, view.cards[move.card]) for move in view.moves if move.verb == "pick"]
    return [Button(f"move:{move}", card.title, True, card.text) for move, card in cards]


def _asking(scene: Scene, question: Question) -> Prompt:
    view = scene.view
    title = f"{question.ability}: {question.effect}" if question.effect else question.ability
    if view.turn != view.seat:
        title = say("prompt.hit", gang=gang_name(scene.active), ability=question.ability)
    buttons = [_move(move, move, main=move == "yes") for move in view.moves if move in ("yes", "no", "done")]
    buttons += [
        Button(f"move:{move}", str(move.number)) for move in reversed(view.moves) if move.verb == "amount"
    ]
    if question.verb == "base":
        buttons += [Button(f"move:{move}", gang_name(move.card)) for move in view.moves]
    left = say("prompt.left", count=question.left) if question.left > 1 and "done" not in view.moves else ""
    detail = " ".join(filter(None, (question.request, question.fate, left)))
    return Prompt(title, detail, buttons)._replace(offers=_answers(view, question))


def _seen(view: View, tense: str, glimpses: Iterable[Glimpse]) -> list[str]:
    return [
        say(
            f"prompt.{tense}.{'enemy-' * (seat != view.seat)}{zone}",
            gang=gang_name(view.players[seat].gang),
            cards=listed(view.cards[card].title for card in cards),
        )
        for zone, seat, cards in glimpses
    ]


def _awaiting(scene: Scene, name: str) -> Prompt:
    gangs = {"gang": gang_name(scene.active), "asked": gang_name(scene.deciding)}
    detail = say("together.hour" if scene.active == scene.deciding else "together.answer", **gangs)
    return Prompt(say("together.deciding", name=name), detail)


def prompt(scene: Scene, awaited: str = "") -> Prompt:
    """`awaited` names whoever decides, if they are at another device."""
    asked, view = _awaiting(scene, awaited) if awaited else _decision(scene), scene.view
    seen = [*_seen(view, "saw", scene.unread_looks), *_seen(view, "seen", view.seen)]
    return asked._replace(detail=" ".join([asked.detail, *seen]))


def _decision(scene: Scene) -> Prompt:
    view = scene.view
    if view.to_move is None:
        return _worded("over")
    if not view.moves:
        gang = gang_name(scene.deciding)
        unveil = Button("unveil", say("button.unveil", gang=gang), main=True)
        return _worded("veil", unveil, gang=gang)._replace(handover=True)
    if view.stage in ("capture", "attack"):
        return _muster(scene)
    if view.squad:
        cards = names_of(view, view.squad.cards)
        return _worded("building", _move("go", "go", main=True), number=view.squad.site + 1, cards=cards)
    if question := scene.question:
        return _asking(scene, question)
    if view.stage == "waiting":
        return _waiting(view)
    if view.stage == "hire":
        key = (
            "hire" + ("-or-trick" if view.tricks else "")
            if view.market
            else "trick"
            if view.tricks
            else "bare"
        )
        return _worded(key, _move("pass", "to-deploy", main=key == "bare"))
    if "call fanatic" in view.moves:
        calls = (
            _move("call fanatic", "call-fanatic", main=True),
            _move("call slaves", "call-slaves", main=True),
        )
        return _worded("call", *calls, _move("pass", "call-nobody"))
    return _worded(view.stage)
