"""The log in plain words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from raiders_core.engine.events import Event
from raiders_core.text.catalogue import listed
from raiders_core.text.grammar import capitalised
from raiders_core.text.languages import per_language
from raiders_core.wasteland.abilities.vocabulary import SO, STATS, TOKENS
from raiders_core.wasteland.abilities.wording import condition_text, effect_text, offer_text, signed
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.messages import gang_name, resource_name, say
from raiders_core.wasteland.rules.moves import parse_move
from raiders_core.wasteland.rules.piles import is_secret
from raiders_core.wasteland.rules.view import View

_PHASE_OF_EVENT = {"collect": 4, "trophy": 5, "vanish": 5, "refresh": 6, "skip": 2}
_PHASE_OF_MOVE = {"hire": 1, "trick": 1, "deploy": 2, "call": 2, "send": 3, "target": 3}
_PHASE_PASSED = {"hire": 1, "deploy": 2, "capture": 3}
_BETWEEN_HOURS = ("hour", "day", "stall", "overtime", "end")


class Line(NamedTuple):
    event: int
    """The event's place in the log."""
    kind: str
    seat: int | None
    phase: int | None
    depth: int
    """How many abilities stand between this event and the phase's own move."""
    text: str


def _copies(card: Card, count: int) -> str:
    if card.id in TOKENS:
        return say(f"story.{card.id}s", count=count)
    return say("story.copies", count=count, card=card.title) if count > 1 else card.title


def names_of(view: View, cards: Iterable[str]) -> str:
    return listed(_copies(view.cards[card], count) for card, count in Counter(cards).items())


def change_text(stat: str, amount: int, until: str | None) -> str:
    if stat not in STATS:
        return say(f"stat.{stat}", until=say(f"card.until.{until}"))
    return say(
        "stat.change", stat=say(f"stat.{stat}"), amount=signed(amount), until=say(f"card.until.{until}")
    )


@per_language
def site_text(resource: str, index: int) -> str:
    return say("story.site", resource=resource_name(resource), number=index + 1)


def _words(view: View, event: Event) -> dict[str, Any]:
    facts = event.facts
    words = dict(facts)
    if event.seat is not None:
        words["gang"] = gang_name(view.players[event.seat].gang)
    if facts.get("enemy") is not None:
        words["enemy"] = gang_name(view.players[facts["enemy"]].gang)
    if "card" in facts:
        words["card"] = view.cards[facts["card"]].title
    if "cards" in facts:
        words["cards"] = names_of(view, facts["cards"])
        words.setdefault("count", len(facts["cards"]))
    if "site" in facts:
        words["site"] = site_text(facts["resource"], facts["site"])
    if "to" in facts:
        words["onto"] = site_text(facts["onto"], facts["to"])
    if "resources" in facts:
        words["resources"] = listed(map(resource_name, facts["resources"])) or say("story.no-sites")
    if "stat" in facts:
        words["change"] = change_text(facts["stat"], facts["amount"], facts["until"])
    if "start" in facts:
        words |= {
            end: say(f"story.{way}.{facts[end]}", **words) for end, way in (("start", "from"), ("end", "to"))
        }
    if "zone" in facts:
        words["pile"] = say(f"story.pile.{'enemy-' * bool(words['enemy'])}{facts['zone']}", **words)
    if "into" in facts:
        words["into"] = view.cards[facts["into"]].title
    return words


def _route(start: str, end: str) -> str:
    """The ending of a key, for a journey that has a verb of its own."""
    if end == "deck":
        return "-back" if start in ("deck", "top") else "-shuffled"
    return "-deployed" if end == "base" and start != "site" else ""


def plays_a_trick(view: View, event: Event) -> bool:
    """A trick that waits for an event fires again without being played again."""
    if event.kind != "ability" or "later" in event.facts:
        return False
    return view.cards[event.facts["card"]].kind == "trick"


def sentence(view: View, event: Event) -> str:
    words, kind, facts = _words(view, event), event.kind, event.facts
    if kind == "pass":
        kind = f"pass-{facts['phase']}"
    elif plays_a_trick(view, event):
        kind = "trick"
    elif kind == "change" and "site" in facts:
        kind = "change-site"
    elif "start" in facts:
        kind += _route(facts["start"], facts["end"])
    elif kind == "look" and facts["zone"] == "hand":
        kind = "look-hand"
    elif "step" in facts:
        step = view.cards[facts["card"]].program.steps[facts["step"]]
        if kind in ("option", "no"):
            words["option"] = offer_text(step.node, facts["number"])
        elif kind == "unmet" and step.condition:
            words["condition"] = condition_text(step.condition)
        else:
            kind = "futile-change" if step.until else kind
            words["effect"] = effect_text(step)
    return capitalised(say(f"story.{kind}", **words))


def _depth(log: Sequence[Event], event: Event) -> int:
    depth = 0
    while event.cause is not None:
        event = log[event.cause]
        depth += event.kind == "ability"
    return depth


def _needs_no_telling(view: View, event: Event) -> bool:
    """A failed `if so` only repeats the line before it."""
    if event.kind != "unmet":
        return event.kind == "decision"
    step: int = event.facts["step"]
    return view.cards[event.facts["card"]].program.steps[step].condition == SO


def story(view: View, log: Sequence[Event], start: int = 0) -> Iterator[Line]:
    """One line for each event from `start` on."""
    phase: int | None = None
    for index in range(start, len(log)):
        event = log[index]
        if event.kind in _BETWEEN_HOURS:
            phase = None
        elif event.kind == "pass":
            phase = _PHASE_PASSED[event.facts["phase"]]
        elif event.kind == "decision" and not _inside_ability(log, index):
            phase = _PHASE_OF_MOVE.get(event.facts["move"].partition(" ")[0], phase)
        phase = _PHASE_OF_EVENT.get(event.kind, phase)
        if not _needs_no_telling(view, event):
            yield Line(index, event.kind, event.seat, phase, _depth(log, event), sentence(view, event))


def _inside_ability(log: Sequence[Event], index: int) -> bool:
    """Whether a decision's first outcome belongs to an ability, as that of an ability's attack does."""
    outcome = next((log[at] for at in range(index, len(log)) if log[at].kind != "decision"), None)
    return outcome is not None and _depth(log, outcome) > 0


def move_text(view: View, notation: str) -> str:
    """A move that is open in this view: an instruction, or a report if it is another seat's.

    With no seat, the view is read as by the player whose hour it is.
    """
    move = parse_move(notation)
    words: dict[str, str] = {"cards": names_of(view, move.cards), "number": str(move.number)}
    if move.card in view.cards:
        words["card"] = view.cards[move.card].title
    if move.verb in ("send", "target", "site"):
        words["site"] = site_text(view.sites[move.site].resource, move.site)
    elif move.verb == "base":
        words["gang"] = gang_name(move.card)
    elif move.verb in ("option", "yes") and view.step:
        words["option"] = offer_text(view.step.node, move.number)
    key = {"pass": f"pass-{view.stage}", "call": f"call-{move.card}"}.get(move.verb, move.verb)
    if view.to_move is None or view.to_move == (view.turn if view.seat is None else view.seat):
        # Away from its question, as in a review, a bare pick says nothing of what it is for.
        if view.step and view.to_move == view.turn and f"move.{key}-{view.step.verb}" in say.messages:
            key += f"-{view.step.verb}"
        return say(f"move.{key}", **words)
    if move.verb == "pick" and view.task and view.step and is_secret(view.task, view.step):
        key = "pick-unseen"
    return say(f"their-move.{key}", mover=gang_name(view.players[view.to_move].gang), **words)
