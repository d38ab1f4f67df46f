"""The table of learners against exercises, and the list of those who are stuck."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from raiders_core.classes import Assignment, Learner
from raiders_core.classes.room import Room, Stuck, Work
from raiders_core.text import languages
from raiders_core.tutor.course import Lesson, lessons
from raiders_widgets.messages import say

WHOLE_COURSE = "all"
_RECENT_EXERCISES = 3
_SOLVED = ("solved", "helped", "reported")


class Column(NamedTuple):
    heading: str
    title: str
    action: str
    goals: Sequence[str]


class Mark(NamedTuple):
    state: str
    """blank, trying, stuck, part, solved, helped (not at a first, unaided try), or reported (from home)"""
    text: str
    title: str
    share: float = 1.0


class Row(NamedTuple):
    learner: Learner
    is_present: bool
    is_stuck: bool
    place: str
    marks: list[Mark]
    knew: str
    """How many of those that they solved took a first, unaided try."""


class Grid(NamedTuple):
    columns: list[Column]
    rows: list[Row]
    solved: list[int]
    """How many learners finished each column."""


def troubles(room: Room) -> list[list[Stuck]]:
    """Those who are stuck on the same thing, together. The largest group comes first."""
    groups: dict[object, list[Stuck]] = {}
    for stuck in room.stuck():
        groups.setdefault((stuck.exercise or stuck.learner.lesson, stuck.rule), []).append(stuck)
    return sorted(groups.values(), key=len, reverse=True)


def _place(learner: Learner, scope: str) -> str:
    if scope == f"lesson:{learner.lesson}":
        return say("teacher.room.here")
    if lesson := lessons().get(learner.lesson):
        return lesson.title
    if learner.lesson == "tables":
        return say("teacher.room.at-tables")
    return say("teacher.room.on-sent" if learner.lesson else "teacher.room.on-map")


def scope_of(assignment: Assignment) -> str:
    return f"{assignment.kind}:{assignment.subject}"


def _lessons_met(room: Room) -> list[Lesson]:
    met = {each.subject for each in room.assignments} | {learner.lesson for learner in room.learners}
    worked = {goal for work in room.work.values() for goal, each in work.items() if each.is_tried}
    worked.update(goal for learner in room.learners for goal in room.from_home(learner))
    return [
        lesson
        for lesson in lessons().values()
        if lesson.goals() and (lesson.id in met or not worked.isdisjoint(lesson.goals()))
    ]


def scopes(room: Room) -> dict[str, str]:
    """What the grid can show: the lessons that the class has met, and the exercises last sent."""
    sent = list(room.puzzles().items())[-_RECENT_EXERCISES:]
    return {
        WHOLE_COURSE: say("teacher.room.whole-course"),
        **{f"lesson:{lesson.id}": lesson.title for lesson in _lessons_met(room)},
        **{scope_of(each): say("teacher.room.sent", number=at) for at, each in sent if each.exercise()},
    }


def _goal_column(room: Room, goal: str, number: int, otherwise: str) -> Column:
    exercise = room.exercise(goal)
    title, action = (exercise.goal, f"answers:{goal}") if exercise else (otherwise, "")
    return Column(str(number), title, action, [goal])


def _columns(room: Room, scope: str) -> list[Column]:
    kind, _, subject = scope.partition(":")
    if kind == "exercise":
        return [_goal_column(room, subject, 1, "")]
    if kind == "lesson":
        lesson = lessons()[subject]
        return [_goal_column(room, goal, at, lesson.title) for at, goal in enumerate(lesson.goals(), start=1)]
    return [
        Column(str(at), lesson.title, f"scope:lesson:{lesson.id}", lesson.goals())
        for at, lesson in enumerate(_lessons_met(room), start=1)
    ]


def _exercise_mark(work: Work, from_home: int, is_stuck: bool) -> Mark:
    if from_home and not is_stuck:
        return Mark("reported", f"{'★' * from_home} ⌂", say("teacher.room.reported", stars=from_home))
    return _mark(work.stars, work.mistakes, work.hints, work.attempt, is_stuck, languages.current())


@lru_cache(maxsize=512)
def _mark(stars: int, mistakes: int, hints: int, attempt: str, is_stuck: bool, language: str) -> Mark:
    """A grid of hundreds has only a few different ones."""
    title = say("teacher.room.mark", stars=stars, mistakes=mistakes, hints=hints)
    setbacks = " ".join(f"{sign}{count}" for sign, count in (("✕", mistakes), ("?", hints)) if count)
    if is_stuck:
        return Mark("stuck", f"⚠ {setbacks}", title)
    if stars:
        title += f" {say('teacher.room.how', how=say(f'attempt.{attempt}'))}" if attempt else ""
        if attempt not in ("", "first"):
            return Mark("helped", f"{'★' * stars} ↻", title)
        return Mark("solved", "★" * stars, title, stars / 3)
    return Mark("trying", setbacks, title) if setbacks else Mark("blank", "", "")


def _lesson_mark(
    goals: Sequence[str], work: Mapping[str, Work], from_home: Mapping[str, int], is_stuck: bool
) -> Mark:
    seen = [goal in work and work[goal].stars > 0 for goal in goals]
    reported = sum(goal in from_home and not is_seen for goal, is_seen in zip(goals, seen, strict=True))
    done = sum(seen) + reported
    if not (done or is_stuck):
        return Mark("blank", "", "")
    state = "stuck" if is_stuck else "solved" if done == len(goals) else "part"
    title = say("teacher.room.solved-of", done=done, count=len(goals))
    title += f" {say('teacher.room.of-them-reported', count=reported)}" if reported else ""
    text = f"{'⚠ ' * is_stuck}{done}/{len(goals)}{' ⌂' * bool(reported)}"
    return Mark(state, text, title, done / len(goals))


def by_name(learners: Sequence[Learner]) -> list[Learner]:
    return sorted(learners, key=lambda each: (each.name.casefold().replace("ё", "е"), each.id))


def grid(room: Room, scope: str) -> Grid:
    columns, stuck_on = _columns(room, scope), {each.learner.id: each.exercise for each in room.stuck()}
    kind, _, subject = scope.partition(":")
    since_sent = room.work_on(subject) if kind == "exercise" else None
    rows = []
    for learner in by_name(room.learners):
        # Sending an exercise starts its count afresh.
        from_home = room.from_home(learner) if since_sent is None else {}
        work = room.work[learner.id] if since_sent is None else {subject: since_sent.get(learner.id, Work())}
        marks = [
            _lesson_mark(goals, work, from_home, stuck_on.get(learner.id) in goals)
            if scope == WHOLE_COURSE
            else _exercise_mark(
                work.get(goals[0], Work()), from_home.get(goals[0], 0), stuck_on.get(learner.id) in goals
            )
            for *_, goals in columns
        ]
        tries = [work[goal].attempt for *_, goals in columns for goal in goals if goal in work]
        knew = f"{tries.count('first')}/{sum(map(bool, tries))}" if any(tries) else ""
        place = _place(learner, scope)
        rows.append(Row(learner, room.is_present(learner), learner.id in stuck_on, place, marks, knew))
    solved = [sum(row.marks[at].state in _SOLVED for row in rows) for at in range(len(columns))]
    return Grid(columns, rows, solved)
