"""Exercises that are not the course's own: a teacher's, and chain puzzles made from any pack."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any

from raiders_core import wasteland
from raiders_core.combos.firing import fires, firings, one_gang
from raiders_core.combos.relays import linked, relay
from raiders_core.engine import files
from raiders_core.engine.chance import Chance
from raiders_core.engine.errors import BadInput, IllegalMove
from raiders_core.engine.fields import Fields
from raiders_core.engine.rules import Position
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.measures import measure_keys
from raiders_core.tutor.messages import say
from raiders_core.tutor.puzzle import MOST_POSITIONS, Puzzle, TooBig
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.pack import Pack

VERSION = 1
MAX_HOURS = 4
_TESTS = ("least", "most", "exactly")
_CHAIN_TRIES = 200
_CHAIN_EFFORT = 300
_CHAIN_POSITIONS = 3_000


def _learner_first(position: Position) -> Position:
    seat = wasteland.from_position(position).to_move or 0
    return position | {"players": position["players"][seat:] + position["players"][:seat]}


def _read(fields: Fields) -> Exercise:
    """Checked, but for its solution."""
    fields.version(VERSION)
    fields.only(("version", "goal", "hint", "moral", "hours", "solution", "position", *_TESTS))
    try:
        game = wasteland.from_position(fields.raw("position"))
    except BadInput as error:
        raise fields.error("position", str(error)) from None
    if game.to_move != 0:
        raise fields.error("position", say("authoring.not-first"))
    data: dict[str, Any] = {"hours": fields.number("hours", 1, least=1, most=MAX_HOURS)}
    for test in _TESTS:
        wants = fields.table(test)
        wants.only(measure_keys(game.view(None)))
        data[test] = {
            key: wants.word(key, ("", *game.seats), say("authoring.gang"))
            if key.endswith(("holder", "winner"))
            else wants.number(key)
            for key in wants.names()
        }
    if not any(data[test] for test in _TESTS):
        raise BadInput(say("authoring.no-goal"))
    position = game.position()
    # The id follows the content, so that stars stay with an exercise that is renamed or passed on.
    name = "own-" + sha256(repr((position, data)).encode()).hexdigest()[:16]
    texts = [fields.text(key, "") or say(f"authoring.{key}") for key in ("hint", "moral")]
    data["solution"] = fields.texts("solution")
    return Exercise(name, "own", "goal", fields.text("goal"), (), texts[0], texts[1], position, data)


def compose(
    position: Position, document: Mapping[str, Any], most_positions: int = MOST_POSITIONS
) -> Exercise:
    """An exercise with its shortest solution, or BadInput saying why it has none worth finding."""
    exercise = _read(Fields({**document, "position": _learner_first(position)}))
    puzzle = Puzzle(exercise, most_positions)
    if puzzle.status(exercise.start()) == "solved":
        raise BadInput(say("authoring.already"))
    try:
        line = puzzle.solve(exercise.start())
    except TooBig:
        raise BadInput(say("authoring.too-big")) from None
    if line is None:
        raise BadInput(say("authoring.unsolvable", hours=exercise.data["hours"]))
    exercise = replace(exercise, data={**exercise.data, "solution": list(line)})
    if not exercise.par:
        raise BadInput(say("authoring.idle"))
    return exercise


def write_exercise(exercise: Exercise, path: Path) -> None:
    texts = {"goal": exercise.goal, "hint": exercise.hint, "moral": exercise.moral}
    data = {key: value for key, value in exercise.data.items() if value}
    files.write_document(path, {"version": VERSION, **texts, **data, "position": exercise.position})


def read_exercise(path: Path) -> Exercise:
    """If its solution no longer works, as after an edit by hand, it is solved again."""
    document = files.read_document(path)
    with files.naming(path):
        exercise = _read(Fields(document))
        puzzle = Puzzle(exercise)
        with suppress(IllegalMove):
            if exercise.par and puzzle.status(puzzle.played_out(exercise.solution)) == "solved":
                return exercise
        assert exercise.position
        return compose(
            exercise.position, {key: value for key, value in document.items() if key.lower() != "position"}
        )


def _random_chain(cards: list[Card], length: int, chance: Chance) -> list[Card]:
    chain = [chance.choice(cards)]
    while len(chain) < length:
        ways = firings(chain[-1])
        onward = [
            card
            for card in cards
            if card not in chain and fires(chain[-1], card, ways) and one_gang([*chain, card])
        ]
        if not onward:
            break
        chain.append(chance.choice(onward))
    return chain


def chain_puzzle(pack: Pack, length: int, seed: int) -> Exercise:
    """A fresh puzzle from a pack's cards, with one of the user's own in it if they make such a chain."""
    chance, cards = Chance(seed), [card for card in pack.values() if card.ability and card.kind != "trick"]
    chains = [_random_chain(cards, length, chance) for _ in range(_CHAIN_TRIES if cards else 0)]
    chains = [chain for chain in chains if len(chain) == length and linked(chain)]
    chains.sort(key=lambda chain: all(card.origin == "practice" for card in chain))
    for chain in islice(chains, 12):
        if witness := relay(chain, _CHAIN_EFFORT):
            for player in witness["players"]:
                for pile in ("hand", "base"):
                    chance.shuffle(player.get(pile, []))
            document = {
                "goal": say("chain-puzzle.goal", count=length),
                "hint": say("chain-puzzle.hint", card=chain[-1].name),
                "moral": say("chain-puzzle.moral", cards=" → ".join(card.name for card in chain)),
                "least": {"chain": length},
            }
            with suppress(BadInput):
                return compose(witness, document, _CHAIN_POSITIONS)
    raise BadInput(say("chain-puzzle.none", count=length))
