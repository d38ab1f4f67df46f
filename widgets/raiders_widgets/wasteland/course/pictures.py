"""The course's still pictures."""

from functools import partial

from raiders_core import wasteland
from raiders_core.engine.fields import Fields
from raiders_core.wasteland.abilities.synonyms import words
from raiders_core.wasteland.messages import gang_name
from raiders_core.wasteland.pack import Pack
from raiders_widgets.screens.course.handouts import handout
from raiders_widgets.screens.drawing import Picture
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.table.faces import face

_HOUR = (
    ("hire.one", "hire.market"),
    ("deploy.must", "deploy.entry"),
    ("capture.once", "capture.abilities"),
    ("loot.collect",),
    ("control.trophy", "control.neutral"),
    ("refresh.hand",),
)
_SECTIONS = {
    "squads": (
        "capture.onslaught",
        "capture.colour",
        "capture.healthy",
        "capture.retreat",
        "capture.fanatics",
        "capture.reinforce",
    ),
    "cards": ("ability.chain", "ability.owner-chooses", "trick.hand", "deploy.call"),
    "days": ("day.end", "day.start", "day.tricks", "game.end", "score.total"),
}


def draw_gang(gang: str, pack: Pack | None = None) -> Picture:
    """A gang's cards."""
    gang = Fields({"gang": gang}, synonyms=words("gangs")).word("gang", wasteland.GANGS, say("noun.gang"))
    cards = [(face(card), card.copies) for card in (pack or wasteland.practice_pack()).fighters(gang)]
    return Picture(render("gang", gang=gang, cards=cards), gang_name(gang))


def player_aid() -> Picture:
    """The rules of play on one page, with a link to download it for printing."""
    draw = partial(render, "player_aid", hour=_HOUR, sections=_SECTIONS, rulebook=wasteland.RULEBOOK)
    return handout(draw, say("aid.title"))
