"""A plan's steps in words, and the form in which one is edited."""

from collections.abc import Collection, Sequence

from raiders_core.classes.assignments import course_exercises
from raiders_core.classes.pairing import SIZES
from raiders_core.classes.plans import KINDS, PAIRINGS, Plan, Step, untaught
from raiders_core.classes.tournaments import ROUNDS
from raiders_core.games import FIRST
from raiders_core.text.catalogue import listed
from raiders_core.tutor.course import lesson_teaching, lessons, lessons_of
from raiders_core.tutor.subjects import subject_of, subjects
from raiders_widgets.messages import say
from raiders_widgets.screens.forms import Field, numbers
from raiders_widgets.teaching.own_material import CHAINS

_MINUTES = (*range(1, 21), 25, 30, 35, 40, 45, 60, 90)
_LONGEST_OPTION = 90


def length_name(is_full: bool) -> str:
    return say("teacher.tables.full" if is_full else "teacher.tables.first")


def step_title(step: Step) -> str:
    match step.kind:
        case "lesson":
            return lessons()[step.subject].title
        case "exercise":
            return course_exercises()[step.subject].goal
        case "vote":
            return subject_of(step.game).rulebook[step.subject].title
        case "talk":
            return step.subject or say("teacher.kind.talk")
    return say(
        f"teacher.step.{step.kind}",
        count=int(step.subject),
        game=subject_of(step.game).title(),
        length=length_name(step.is_full).lower(),
        by=say(f"teacher.tables.{step.by}").lower(),
    )


def cautions(plan: Plan) -> list[str]:
    """For each step, the lessons that it leans on and the plan has skipped."""
    found = []
    for step, rules in zip(plan.steps, untaught(plan), strict=True):
        teaching = {lesson.number: lesson for rule in rules if (lesson := lesson_teaching(rule, step.game))}
        titles = [teaching[number].title for number in sorted(teaching)]
        found.append(say("teacher.plans.skipped", lessons=listed(titles)) if titles else "")
    return found


class StepForm:
    def __init__(self, offered: Collection[str]) -> None:
        """The lessons that the class can open."""
        self._offered = offered

    def _subjects(self, kind: str, game: str) -> dict[str, str]:
        match kind:
            case "lesson":
                offered = (each for each in lessons_of(game) if each.id in self._offered)
                return {each.id: f"{each.number}. {each.title}" for each in offered}
            case "exercise":
                return {
                    each.id: f"{lesson.number}.{number} {each.goal[:_LONGEST_OPTION]}"
                    for lesson in lessons_of(game)
                    for number, each in enumerate(lesson.exercises(), start=len(lesson.tasks) + 1)
                }
            case "vote":
                subject = subject_of(game)
                return {rule: subject.rulebook[rule].title for rule in subject.drilled_rules}
        return numbers({"chain": CHAINS.chain_lengths, "games": SIZES, "tournament": ROUNDS}.get(kind, ()))

    def after(self, steps: Sequence[Step]) -> Step:
        """A new step: the first lesson that the plan lacks."""
        game, planned = steps[-1].game if steps else FIRST, {step.subject for step in steps}
        offered = list(self._subjects("lesson", game))
        lesson = lessons()[next((each for each in offered if each not in planned), offered[0])]
        return Step("lesson", lesson.id, lesson.minutes or 5, game=game)

    def fields(self, step: Step) -> list[Field]:
        def field(name: str, value: object, options: dict[str, str] | None = None, label: str = "") -> Field:
            # A file may hold a value that the menu doesn't offer.
            options = options and options | {str(value): options.get(str(value), str(value))}
            return Field(name, label or say(f"teacher.field.{name}"), str(value), options or None)

        kinds = {kind: say(f"teacher.kind.{kind}") for kind in KINDS}
        games = {each.game: each.title() for each in subjects()}
        lengths = {str(is_full): length_name(is_full) for is_full in (False, True)}
        ways = {way: say(f"teacher.tables.{way}") for way in PAIRINGS}
        label = say(f"teacher.subject.{step.kind}")
        return [
            field("kind", step.kind, kinds),
            *([field("game", step.game, games)] if step.kind not in ("chain", "talk") else []),
            field("subject", step.subject, self._subjects(step.kind, step.game), label),
            *([field("length", step.is_full, lengths)] if step.kind in ("games", "tournament") else []),
            *([field("by", step.by, ways)] if step.kind == "games" else []),
            field("minutes", step.minutes, numbers(_MINUTES)),
            field("note", step.note)._replace(is_tall=True),
        ]

    def edited(self, step: Step, name: str, value: str) -> Step:
        if not any(each.name == name and value in (each.options or [value]) for each in self.fields(step)):
            return step
        match name:
            case "minutes":
                return step._replace(minutes=int(value))
            case "length":
                return step._replace(is_full=value == str(True))
            case "by":
                return step._replace(by=value)
            case "note":
                return step._replace(note=value)
            case "subject":
                return step._replace(subject=value)
        kind, game = (value, step.game) if name == "kind" else (step.kind, value)
        options = self._subjects(kind, game)
        is_kept = kind == step.kind and (step.subject in options or not options)
        subject = step.subject if is_kept else next(iter(options), "")
        return step._replace(kind=kind, game=FIRST if kind == "chain" else game, subject=subject)
