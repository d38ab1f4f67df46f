"""Rules on a position and the moves written with it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from raiders_core.engine.errors import IllegalMove
from raiders_core.engine.events import Event
from raiders_core.engine.fields import Fields
from raiders_core.engine.game import Game
from raiders_core.engine.rules import Rules
from raiders_core.text.catalogue import say
from raiders_core.text.tables import Table, TabledDict

MAX_MOVES = 100_000


def fired(log: Sequence[Event], start: int = 0, end: int | None = None) -> list[dict[str, Any]]:
    """The abilities that resolved, in order, each with its cause's index in this same list."""
    places: dict[int | None, int] = {}
    chain: list[dict[str, Any]] = []
    for index, event in enumerate(log[start:end], start):
        if event.kind == "ability":
            places[index] = len(chain)
            chain.append({"card": event.facts["card"], "cause": places.get(event.cause)})
    return chain


def _story(game: Game[Any, Any, Any]) -> Table:
    view = game.view(None)
    told = [game.rules.sentence(view, event) for event in game.log if event.kind != "decision"]
    return Table([say("table.number"), say("table.event")], list(enumerate(told, start=1)))


def _verdict_table(game: Game[Any, Any, Any], verdict: Mapping[str, Any]) -> Table:
    scores = ", ".join(f"{game.rules.side_name(side)} {points}" for side, points in game.scores().items())
    title = say("table.legal") if verdict["ok"] else say("table.refused", **verdict)
    return _story(game)._replace(title=title, note=say("table.scores", scores=scores))


def shown_as_played(rules: Rules[Any, Any, Any], position: Mapping[str, Any]) -> dict[str, Any]:
    """The same position, which in a cell tells what its `moves` do."""

    def tabulate(position: Mapping[str, Any]) -> Table:
        game, verdict = _played(rules, position)
        return _story(game) if verdict["ok"] else _verdict_table(game, verdict)

    return TabledDict(position, tabulate)


def _played(
    rules: Rules[Any, Any, Any], position: Mapping[str, Any]
) -> tuple[Game[Any, Any, Any], dict[str, Any]]:
    game = Game.from_position(rules, position)
    verdict: dict[str, Any] = {"ok": True}
    for number, move in enumerate(Fields(position).texts("moves", most=MAX_MOVES), start=1):
        try:
            game.play(move)
        except IllegalMove as refusal:
            verdict = {"ok": False, "move": number, "rule": refusal.rule, "message": refusal.message}
            break
    return game, verdict


def verdict_on(rules: Rules[Any, Any, Any], position: Mapping[str, Any]) -> dict[str, Any]:
    game, verdict = _played(rules, position)
    verdict |= {
        "position": game.position(),
        "over": game.is_over,
        "scores": game.scores(),
        "winners": game.winners(),
        "fired": fired(game.log),
    }
    return TabledDict(verdict, partial(_verdict_table, game))
