"""What the teacher sends to everyone."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from raiders_core.text import languages
from raiders_core.text.catalogue import say
from raiders_core.tutor.course import lessons
from raiders_core.tutor.exercises import Exercise

_TEXTS = ("goal", "hint", "moral")


@languages.per_language
def course_exercises() -> dict[str, Exercise]:
    return {exercise.id: exercise for lesson in lessons().values() for exercise in lesson.exercises()}


def document_of(editions: Mapping[str, Exercise]) -> str:
    """An exercise from outside the course, given in one language or several."""
    first = next(iter(editions.values()))
    texts = {code: {key: getattr(each, key) for key in _TEXTS} for code, each in editions.items()}
    document: dict[str, object] = {
        "texts": texts,
        "position": first.position,
        "data": first.data,
        "rules": first.rules,
    }
    if not first.is_played:
        # A question may name a card of its own, in its position as well as in its options.
        document["questions"] = {code: [each.position, each.data] for code, each in editions.items()}
        document["kind"] = first.kind
    return json.dumps(document, ensure_ascii=False)


class VoteState(NamedTuple):
    """Of the latest question that was put to a vote."""

    number: int = 0
    """Its assignment's."""
    is_revealed: bool = False


@dataclass(frozen=True, slots=True)
class Assignment:
    number: int
    """From 1, in the order of sending."""
    at: float
    after: int
    """The last activity on record when it was sent."""
    kind: Literal["lesson", "exercise", "tables"]
    subject: str
    """The id of the lesson or the exercise."""
    document: str

    def exercise(self) -> Exercise | None:
        """In the current language. None for a lesson, or an exercise that the course no longer has."""
        if not self.document:
            return course_exercises().get(self.subject) if self.kind == "exercise" else None
        document: dict[str, Any] = json.loads(self.document)
        code = (
            languages.current() if languages.current() in document["texts"] else next(iter(document["texts"]))
        )
        position, data = document.get("questions", {}).get(code, (document["position"], document["data"]))
        return Exercise(
            id=self.subject,
            group="own",
            kind=document.get("kind", "goal"),
            rules=tuple(document.get("rules", ())),
            position=position,
            data=data,
            **document["texts"][code],
        )

    def title(self) -> str:
        if exercise := self.exercise():
            return exercise.goal
        if self.kind == "tables":
            return say("send.tables")
        return lessons()[self.subject].title if self.subject in lessons() else self.subject
