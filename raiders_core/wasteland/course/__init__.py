"""How Raiders of the Great Wastelands is taught."""

from raiders_core import wasteland
from raiders_core.engine.rules import Position
from raiders_core.tutor.subjects import Drilling, Guide, Measures, Subject
from raiders_core.wasteland.course import drills, guide, measures, moves
from raiders_core.wasteland.messages import say
from raiders_core.wasteland.rules.story import move_text


def _learner_first(position: Position) -> Position:
    seat = wasteland.from_position(position).to_move or 0
    return position | {"players": position["players"][seat:] + position["players"][:seat]}


SUBJECT = Subject(
    game=wasteland.RULES.name,
    say=say,
    package="raiders_core.wasteland",
    # Users' files already hold this game's names bare.
    namespace="",
    whole_moves=lambda game, _: moves.whole_moves(game),
    move_text=move_text,
    turn_end="refresh",
    is_settled=lambda view: not view.task,
    measures=Measures(
        read=measures.measure,
        keys=measures.measure_keys,
        clause=lambda _, key, value, amount: measures.clause(key, value, amount),
        value_text=lambda _, value: measures.value_text(value),
    ),
    drilling=Drilling(drills.question, drills.TRAPS, drills.LOOKED_UP),
    guide=Guide(
        new_game=lambda seed: wasteland.new_game(("valkyries", "patrol"), seed=seed, first_game=True),
        rivals=("random",),
        tips=guide.tips,
        suggestion=moves.steady_move,
    ),
    learner_first=_learner_first,
)
