"""Named readings of a table, such as `patrol.loot` or `water.holder`, for goals and predictions."""

from collections.abc import Callable
from typing import Any

from raiders_core.engine.game import Game
from raiders_core.engine.judge import fired
from raiders_core.tutor.subjects import Value
from raiders_core.wasteland.abilities.vocabulary import GANGS
from raiders_core.wasteland.messages import gang_name, resource_name, say
from raiders_core.wasteland.rules.view import PlayerView, SiteView, View

_OF_PLAYER: dict[str, Callable[[PlayerView], int]] = {
    "loot": lambda player: player.loot,
    "base": lambda player: len(player.base),
    "wounded": lambda player: len(player.wounded),
    "hand": lambda player: player.hand_size,
    "cards": lambda player: player.hand_size + player.deck_size,
    "trophies": lambda player: len(player.trophies),
    "tricks": lambda player: player.trick_count,
    "score": lambda player: player.score.total,
    "fanatics": lambda player: player.base.count("fanatic"),
    "hired": lambda player: len(player.hired),
}
_OF_SITE: dict[str, Callable[[SiteView], int]] = {
    "loot": lambda site: site.loot,
    "squad": lambda site: len(site.squad),
    "defence": lambda site: site.defence,
    "open": lambda site: 1,
}


def longest_chain(chain: list[dict[str, Any]]) -> int:
    depths: list[int] = []
    for each in chain:
        depths.append(1 if each["cause"] is None else depths[each["cause"]] + 1)
    return max(depths, default=0)


def _of_table(game: Game[Any, Any, Any], view: View, name: str) -> Value:
    match name:
        case "fired":
            return len(fired(game.log))
        case "chain":
            return longest_chain(fired(game.log))
        case "turn":
            return view.players[view.turn].gang
        case "winner":
            return view.winners[0] if len(view.winners) == 1 else ""
    return {"day": view.day, "sites": len(view.sites), "market": len(view.market)}[name]


def measure(game: Game[Any, Any, Any], key: str) -> Value:
    """Sites go by resource, since their numbers change as others leave."""
    view: View = game.view(None)
    subject, _, name = key.rpartition(".")
    if not subject:
        return _of_table(game, view, name)
    if subject in GANGS:
        seat = game.seats.index(subject)
        if name == "sites":
            return sum(site.holder == seat for site in view.sites)
        return _OF_PLAYER[name](view.players[seat])
    site = next((site for site in view.sites if site.resource == subject), None)
    if name == "holder":
        return "" if site is None or site.holder is None else game.seats[site.holder]
    return _OF_SITE[name](site) if site else 0


def measure_keys(view: View) -> list[str]:
    """All that can be measured on this table."""
    resources = [site.resource for site in view.sites]
    return [
        *(f"{player.gang}.{name}" for player in view.players for name in (*_OF_PLAYER, "sites")),
        *(
            f"{each}.{name}"
            for each in resources
            if resources.count(each) == 1
            for name in ("holder", *_OF_SITE)
        ),
        *("chain", "fired", "winner", "sites", "day"),
    ]


def clause(key: str, value: Value | None, amount: str) -> str:
    """With no value, it has a blank in its place."""
    subject, _, name = key.rpartition(".")
    facts: dict[str, object] = {"amount": amount, "count": value or 0}
    if subject in GANGS:
        return say(f"measure.gang.{name}", gang=gang_name(subject), **facts)
    if subject:
        name, facts["site"] = f"site.{name}", resource_name(subject)
    if f"measure.{name}" in say.messages:
        return say(f"measure.{name}", **facts)
    if not value:
        return say(f"measure.{name}.{'blank' if value is None else 'nobody'}", **facts)
    return say(f"measure.{name}.side", gang=gang_name(str(value)), **facts)


def value_text(value: Value) -> str:
    return str(value) if isinstance(value, int) else gang_name(value) if value else say("measure.nobody")
