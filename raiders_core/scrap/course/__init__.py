"""How Scrap is taught."""

from raiders_core import scrap
from raiders_core.scrap.course import drills, guide, measures, puzzles
from raiders_core.scrap.messages import say
from raiders_core.scrap.rules.story import move_text
from raiders_core.tutor.subjects import Drilling, Guide, Measures, Subject

SUBJECT = Subject(
    game=scrap.RULES.name,
    say=say,
    package="raiders_core.scrap",
    namespace="scrap",
    whole_moves=puzzles.whole_moves,
    move_text=move_text,
    turn_end="turn-end",
    is_settled=lambda view: view.ask is None or view.ask.kind == "act",
    measures=Measures(
        read=measures.measure,
        keys=measures.measure_keys,
        clause=measures.clause,
        value_text=lambda _, value: measures.value_text(value),
    ),
    drilling=Drilling(drills.question, drills.TRAPS, drills.LOOKED_UP),
    guide=Guide(new_game=guide.new_game, rivals=("steady",), tips=guide.tips, suggestion=guide.suggestion),
    foresight=puzzles.foresight,
)
