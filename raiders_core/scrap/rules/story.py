"""The log, the question at hand and the moves, in plain words."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from raiders_core.engine.events import Event
from raiders_core.scrap.cards import MEDICINES
from raiders_core.scrap.messages import calling, say, side_name
from raiders_core.scrap.rules.moves import parse_move
from raiders_core.scrap.rules.state import SEATS
from raiders_core.scrap.rules.turn.stats import Term
from raiders_core.scrap.rules.turn.tally import Part, Tally
from raiders_core.scrap.rules.view import View
from raiders_core.text.catalogue import listed
from raiders_core.text.grammar import capitalised, form_of

_UNTOLD = ("decision", "turn-end")
_SEAT_FACTS = ("target", "defender", "raider", "taker", "victim")


class Line(NamedTuple):
    event: int
    """The event's place in the log."""
    kind: str
    seat: int | None
    text: str


def player_name(seat: int) -> str:
    return side_name(SEATS[seat])


def with_names(names: Sequence[str]) -> AbstractContextManager[None]:
    """A seat with no name keeps its number."""
    return calling(dict(zip(SEATS, names, strict=False)))


def names_of(view: View, cards: Iterable[str]) -> str:
    return listed(say("story.card", card=view.cards[card].title) for card in cards)


def term_text(view: View, term: Term) -> str:
    """What a term of a sum is for, without its amount."""
    return say(f"term.{term.kind}", card=view.cards[term.card].title if term.card else "")


def _part_text(view: View, part: Part) -> str:
    if part.status == "slain":
        return say("story.slain")
    terms = [
        f"{'−' if term.amount < 0 else '+'} {abs(term.amount)} ({term_text(view, term)})"
        for term in part.terms
    ]
    return " ".join(terms).removeprefix("+ ") or say("story.absent")


def team_name(view: View, tally: Tally) -> str:
    if tally.seats:
        return listed(map(player_name, tally.seats))
    return view.cards[tally.parts[0].terms[0].card].title


def sum_text(view: View, tally: Tally) -> str:
    """`Player 1: 2 (Rookie) + 4 (Rifle) + 3 (die) = 9`."""
    name, parts = (
        capitalised(form_of(team_name(view, tally), "nom")),
        " + ".join(_part_text(view, part) for part in tally.parts),
    )
    if sum(len(part.terms) for part in tally.parts) > 1 and not tally.beaten:
        return f"{name}: {parts} = {tally.total}"
    return f"{name}: {parts if tally.seats or tally.beaten else tally.total}"


def _words(view: View, event: Event) -> dict[str, Any]:
    facts = event.facts
    words = dict(facts) | {key: player_name(facts[key]) for key in _SEAT_FACTS if facts.get(key) is not None}
    if event.seat is not None:
        words["player"] = player_name(event.seat)
    if facts.get("card"):
        words["card"] = view.cards[facts["card"]].title
        words["explosives"] = view.cards[facts["card"]].explosives
    if view.clans and event.seat is not None:
        words["clan"] = side_name(view.side_of(facts.get("defender", event.seat)).name)
    if facts.get("on") in SEATS:
        words["target"] = side_name(facts["on"])
    if "seats" in facts:
        words["players"] = listed(map(player_name, facts["seats"]))
    if "rolls" in facts:
        rolls = (say("story.die", player=player_name(seat), die=die) for seat, die in facts["rolls"])
        words["rolls"] = ", ".join(rolls)
    if "teams" in facts:
        words["players"] = listed(player_name(seat) for team in facts["teams"] for seat in team.seats)
    if "tallies" in facts:
        words["sums"] = " ".join(f"{sum_text(view, tally)}." for tally in facts["tallies"])
    if "winner" in facts:
        words["winner"] = team_name(view, facts["tallies"][facts["winner"]])
    if "winners" in facts:
        words["winners"] = listed(map(side_name, facts["winners"]))
        words["reason"] = say(f"reason.{facts['reason']}")
    if "cards" in facts:
        words["cards"] = names_of(view, facts["cards"])
    return words


def _variant(view: View, event: Event) -> str:
    """Which of its kind's sentences an event takes, if there are several."""
    facts = event.facts
    match event.kind:
        case "play" if facts["on"] in SEATS:
            return "self" if SEATS.index(facts["on"]) == event.seat else "player"
        case "play" | "explosive" | "ally":
            return str(facts["on"])
        case "unfit" | "reshuffle" | "discard":
            return str(facts[{"unfit": "stat", "reshuffle": "deck", "discard": "zone"}[event.kind]])
        case "death":
            gear = "discards" if facts["taker"] is None else "taken"
            return "-".join(["poor"] * (not facts["lost"]) + [gear] * bool(facts["cards"]))
        case "scrap":
            is_income = view.cards[facts["card"]].kind == "furnace"
            return "-".join(["furnace"] * is_income + ["modified"] * (facts["amount"] != facts["printed"]))
        case "raid" | "prize" | "repelled" if view.clans:
            return "clan"
        case "retreat":
            return str(facts["obstacle"])
        case "draw" if not facts["count"]:
            return "none"
        case "sure-kill" if facts["victim"] is None:
            return "enemy"
        case "fight" if facts["fight"] in ("enemy", "raid"):
            return str(facts["fight"])
        case "build" if facts["outside"]:
            return "outside"
        case "kit" if facts["target"] != event.seat:
            return "mate"
    return ""


def sentence(view: View, event: Event) -> str:
    key = "-".join(filter(None, (event.kind, _variant(view, event))))
    return capitalised(say(f"story.{key}", **_words(view, event)))


def story(view: View, log: Sequence[Event], start: int = 0) -> Iterator[Line]:
    """One line for each event from `start` on that needs telling."""
    for index in range(start, len(log)):
        if (event := log[index]).kind not in _UNTOLD:
            yield Line(index, event.kind, event.seat, sentence(view, event))


def ask_text(view: View) -> str:
    """What is being asked, and why, for whoever decides. Empty once the game is over."""
    if not view.ask:
        return ""
    kind, card = view.ask.kind, view.cards.get(view.place)
    if kind == "act" and (contest := view.players[view.turn].contest) is not None:
        kind, card = "loot", view.cards[view.contests[contest].card]
    words: dict[str, object] = {"card": card.title, "price": card.price} if card else {}
    if raid := view.raid:
        side = view.side_of(raid.defender)
        words |= {"defender": player_name(raid.defender), "clan": side_name(side.name)}
        if kind == "blast":
            kind += f"-{raid.obstacle}"
        elif view.clans and kind in ("regear", "ally"):
            kind += "-clan"
        if kind == "blast-wall":
            wall = view.cards[side.wall]
            words |= {"card": wall.title, "count": wall.explosives - raid.wall_hits}
    return capitalised(say(f"ask.{kind}", player=player_name(view.turn), most=view.hand_limit, **words))


def move_text(view: View, notation: str) -> str:
    """A move that is open in this view: an instruction, or a report if it is another seat's."""
    move, step = parse_move(notation), view.ask.kind if view.ask else ""
    key, card = move.verb, view.cards.get(move.card or view.place)
    words: dict[str, object] = {"amount": move.amount, "card": move.card, "value": 0, "price": 0}
    if card:
        words |= {"card": card.title, "value": card.value, "price": card.price}
    if move.seat >= 0:
        words["target"] = player_name(move.seat)
    if move.zone:
        key += f"-{move.zone}"
    elif move.verb == "pass" and f"move.pass-{step}" in say.messages:
        key += f"-{step}"
    elif move.on in SEATS:
        key, words["target"] = "play-player", side_name(move.on)
    elif move.on == "enemy":
        key = "play-enemy"
    elif move.on:
        key += "-furnace"
        words["furnace"] = view.cards[move.on].title if move.on in view.cards else move.on
    elif move.verb == "play" and step == "blast" and view.raid:
        key += f"-on-{view.raid.obstacle}"
    elif move.verb == "play" and card and card.kind in (*MEDICINES, "enemy") and step != "kit":
        key += "-self"
    elif move.verb == "play" and f"move.play-{step}" in say.messages:
        key += f"-{step}"
    text = say(f"move.{key}", **words)
    if view.ask and view.seat not in (None, view.ask.seat):
        return capitalised(say("move.theirs", player=player_name(view.ask.seat), move=text))
    return text
