"""Plans for a class: those that we ship, and a teacher's own files."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from raiders_core.classes.assignments import course_exercises
from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.pairing import SIZES
from raiders_core.classes.tournaments import ROUNDS
from raiders_core.engine.fields import Fields
from raiders_core.files import documents
from raiders_core.games import FIRST, GAMES
from raiders_core.text.catalogue import listed, say
from raiders_core.text.languages import per_language
from raiders_core.text.translations import translated_toml
from raiders_core.tutor.course import core_rules, lessons, lessons_of
from raiders_core.tutor.subjects import subject_of

VERSION = 1
KINDS = ("lesson", "exercise", "vote", "chain", "games", "tournament", "talk")
PAIRINGS = ("random", "progress")
MOST_STEPS = 60
MOST_MINUTES = 180
_NUMBERS = {"chain": range(2, 6), "games": SIZES, "tournament": ROUNDS}


class Step(NamedTuple):
    kind: str
    subject: str
    """The id of a lesson, an exercise or a vote's rule; a chain's length; the seats at each table; a
    tournament's rounds; or what to talk about.
    """
    minutes: int
    note: str = ""
    """What to say or watch for."""
    game: str = FIRST
    by: str = PAIRINGS[0]
    is_full: bool = False


class Plan(NamedTuple):
    title: str
    steps: tuple[Step, ...]
    is_advanced: bool = False
    """For a room that knows the core path."""

    @property
    def minutes(self) -> int:
        return self.start_of(len(self.steps))

    def start_of(self, at: int) -> int:
        return sum(step.minutes for step in self.steps[:at])


def _needs(step: Step) -> Iterable[str]:
    subject = subject_of(step.game)
    whole_game = [rule for rule in subject.drilled_rules if rule not in subject.drilling.looked_up]
    if step.kind == "lesson":
        lesson = lessons()[step.subject]
        if subject.key("exam") in lesson.tasks:
            return whole_game
        if subject.key("guided-game") not in lesson.tasks:
            return (rule for each in lesson.exercises(core_only=lesson.minutes > 0) for rule in each.rules)
    elif step.kind == "exercise":
        return course_exercises()[step.subject].rules
    elif step.kind in ("vote", "talk"):
        return [step.subject] if step.kind == "vote" else []
    rules = whole_game if step.is_full else core_rules(step.game)
    return (rule for rule in rules if not rule.startswith(dealer_of(step.game).leaves_out))


def untaught(plan: Plan) -> list[set[str]]:
    """For each step, the printed and derived rules that it asks about, and no lesson up to it has stated."""
    known = {
        game: {rule for each in lessons_of(game) if plan.is_advanced and each.minutes for rule in each.rules}
        for game in GAMES
    }
    found: list[set[str]] = []
    for step in plan.steps:
        lesson = lessons()[step.subject] if step.kind == "lesson" else None
        known[step.game].update(lesson.rules if lesson else ())
        needed = set(_needs(step)).intersection(subject_of(step.game).drilled_rules)
        introduced = (
            rule
            for each in plan.steps[: len(found) + 1]
            if lesson and lesson.exercises() and each.kind == "lesson" and each.game == step.game
            for rule in lessons()[each.subject].introduces
        )
        found.append(needed.difference(known[step.game], introduced))
    return found


def _step(fields: Fields) -> Step:
    fields.only((*KINDS, "minutes", "note", "game", "by", "full"))
    kinds = [kind for kind in KINDS if kind in fields]
    if len(kinds) != 1:
        raise fields.error("", say("plan.one-kind", kinds=listed(KINDS, "or")))
    kind, game = kinds[0], fields.word("game", GAMES, say("plan.game"), FIRST)
    if kind == "lesson":
        game = lessons()[subject := fields.word(kind, lessons(), say("send.lesson"))].game
    elif kind == "exercise":
        game = course_exercises()[subject := fields.word(kind, course_exercises(), say("send.exercise"))].game
    elif kind == "vote":
        subject = fields.word(kind, subject_of(game).drilled_rules, say("plan.rule"))
    elif kind == "talk":
        subject = fields.text(kind)
    else:
        subject = str(fields.number(kind, least=_NUMBERS[kind][0], most=_NUMBERS[kind][-1]))
    minutes = fields.number("minutes", least=1, most=MOST_MINUTES)
    by = fields.word("by", PAIRINGS, say("plan.pairing"), PAIRINGS[0])
    return Step(kind, subject, minutes, fields.text("note", ""), game, by, fields.flag("full"))


def plan_from(document: Mapping[str, Any]) -> Plan:
    """Raises BadInput."""
    fields = Fields(document)
    fields.version(VERSION)
    fields.raw("steps")
    fields.only(("version", "title", "advanced", "steps"))
    steps = tuple(map(_step, fields.tables("steps", MOST_STEPS)))
    return Plan(fields.text("title", ""), steps, fields.flag("advanced"))


def read_plan(path: Path) -> Plan:
    document = documents.read_document(path, lambda warning: None)
    with documents.naming(path):
        return plan_from(document)


def _written(step: Step) -> dict[str, object]:
    is_played = step.kind in ("games", "tournament")
    return {
        step.kind: int(step.subject) if step.kind in _NUMBERS else step.subject,
        "game": step.game if is_played or step.kind == "vote" else None,
        "by": step.by if step.kind == "games" else None,
        "full": step.is_full if is_played else None,
        "minutes": step.minutes,
        "note": step.note or None,
    }


def write_plan(path: Path, plan: Plan) -> None:
    steps = [_written(step) for step in plan.steps]
    document = {"version": VERSION, "title": plan.title, "advanced": plan.is_advanced, "steps": steps}
    documents.write_document(path, document)


@per_language
def plans() -> dict[str, Plan]:
    """Those that we ship."""
    document = translated_toml("raiders_core.classes", "plans.toml")
    steps = document["steps"]
    return {
        name: plan_from(
            plan | {"steps": [steps[each] | {"minutes": minutes} for each, minutes in plan["steps"].items()]}
        )
        for name, plan in document["plans"].items()
    }
