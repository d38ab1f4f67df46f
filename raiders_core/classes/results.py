"""A class's results as tables, in the current language. They hold no key and no code.

Programs read the columns of ids, which keep their places. Columns of words for the teacher follow them.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime
from itertools import zip_longest
from os import PathLike
from pathlib import Path

from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.home_results import best_stars
from raiders_core.classes.records import FILE_NAME, ClassRecords, Entry
from raiders_core.classes.room import Room, Work, rule_of
from raiders_core.classes.spread import Wording
from raiders_core.classes.tournaments import Scoreboard, outcome, tournaments
from raiders_core.engine.errors import BadInput
from raiders_core.engine.fields import Fields
from raiders_core.files import documents
from raiders_core.files.sheet_writer import Cell, Hidden, Table, csv_bytes, workbook_bytes
from raiders_core.games import GAMES
from raiders_core.text.catalogue import listed, quoted, say
from raiders_core.tutor.course import lessons
from raiders_core.tutor.quizzes import question_of
from raiders_core.tutor.subjects import subject_of


def _headings(*columns: str) -> list[Cell]:
    return [say(f"results.column.{column}") for column in columns]


def _hidden(*columns: str) -> list[Cell]:
    return [Hidden(heading) for heading in _headings(*columns)]


def _game_title(game: str) -> str:
    return subject_of(game).title() if game in GAMES else game


def _time(at: float | None) -> datetime | None:
    return datetime.fromtimestamp(int(at)) if at else None


def _ids(room: Room) -> dict[str, str]:
    """What anyone has tried of the course, in its order, and then the teacher's own exercises by goal."""
    tried = {name for work in room.work.values() for name, each in work.items() if each.is_tried}
    tried.update(goal for learner in room.learners for goal in room.from_home(learner))
    ids = {goal: goal for lesson in lessons().values() for goal in lesson.goals() if goal in tried}
    for assignment in room.assignments:
        if assignment.document and (exercise := assignment.exercise()):
            ids.setdefault(
                exercise.id, say("results.column.sent", number=assignment.number, goal=exercise.goal)
            )
    return ids


def _titles(room: Room) -> dict[str, str]:
    """As the panel has them: by lesson and column, or by the puzzle's number."""
    titles = {
        each.subject: say("results.column.puzzle", number=number, goal=each.title())
        for number, each in room.puzzles().items()
    }
    for lesson in lessons().values():
        titles |= dict.fromkeys(lesson.tasks, lesson.title)
        for number, exercise in enumerate(lesson.exercises(), start=len(lesson.tasks) + 1):
            titles[exercise.id] = say(
                "results.column.goal", lesson=lesson.title, number=number, goal=exercise.goal
            )
    return titles


def _attempt(attempt: str) -> str:
    return say(f"attempt.{attempt}") if attempt else ""


def _verdict(work: Work, from_home: int) -> str | None:
    if from_home:
        return f"{'★' * from_home} {say('results.self-reported')}"
    if work.stars:
        return f"{'★' * work.stars} {_attempt(work.attempt)}".strip()
    return say("results.unsolved") if work.is_tried else None


def _learners(room: Room) -> Table:
    ids, titles = _ids(room), _titles(room)
    games = [table for table in room.tables if table.state == "over"]
    table = [
        [
            *_headings("name", "language", "solved", "stars", "mistakes", "hints"),
            *map(Hidden, ids.values()),
            *_headings("first-try", "games", "wins"),
            *(titles[name] for name in ids),
            *_headings(*["self-reported"] * bool(room.hand_ins)),
        ]
    ]
    for learner in room.learners:
        work = room.work[learner.id]
        stars = {name: each.stars for name, each in work.items() if name in ids and each.is_tried}
        seats = [seat for game in games for seat in game.seats if seat.learner == learner.id]
        solved = [work[name].attempt for name, count in stars.items() if count]
        from_home = {name: count for name, count in room.from_home(learner).items() if name in ids}
        stars |= from_home
        table.append(
            [
                learner.label,
                learner.language,
                sum(map(bool, stars.values())),
                sum(stars.values()),
                sum(each.mistakes for each in work.values()),
                sum(each.hints for each in work.values()),
                *map(stars.get, ids),
                # An older release didn't record it.
                solved.count("first") if any(solved) or not solved else None,
                len(seats),
                sum(seat.won == 1 for seat in seats),
                *(_verdict(work.get(name, Work()), from_home.get(name, 0)) for name in ids),
                *[len(from_home)] * bool(room.hand_ins),
            ]
        )
    return table


def _told_once(room: Room) -> Iterator[Entry]:
    """A question's right answer is recorded, and then that it is solved."""
    for learner in room.learners:
        for name, work in room.work[learner.id].items():
            entries = [entry for entry in work.entries if entry.kind != "opened"]
            for entry, after in zip_longest(entries, entries[1:]):
                if not (entry.kind == "right" and after and after.kind == "solved" and room.exercise(name)):
                    yield entry


def _answers(room: Room) -> Table:
    labels = {learner.id: learner.label for learner in room.learners}
    ids, titles, puzzles, wording = _ids(room), _titles(room), room.puzzles(), Wording()
    exercises = {name: exercise for name in ids if (exercise := room.exercise(name))}
    options = {
        (name, str(at)): option.text
        for name, exercise in exercises.items()
        if not exercise.is_played
        for at, option in enumerate(question_of(exercise).options)
    }

    def task(entry: Entry) -> str:
        number = max((at for at, each in puzzles.items() if each.after < entry.number), default=0)
        if (
            number
            and entry.lesson not in lessons()
            and puzzles[number].subject == entry.exercise in exercises
        ):
            return say("results.column.puzzle", number=number, goal=exercises[entry.exercise].goal)
        if entry.exercise in ("", "drill", "exam"):
            return say(f"results.task.{entry.exercise or 'game'}")
        return titles.get(entry.exercise) or say("results.task.other")

    def words(entry: Entry) -> str:
        exercise = exercises.get(entry.exercise)
        if entry.kind == "refused":
            return entry.move_tried()
        if exercise and exercise.is_played and entry.answer:
            return wording.of(exercise, entry.answer)
        return options.get((entry.exercise, entry.answer), "")

    def row(entry: Entry) -> list[Cell]:
        rule = rule_of(entry.game, entry.rule)
        return [
            labels[entry.learner],
            _time(entry.at),
            entry.game,
            ids.get(entry.exercise, entry.exercise),
            say(f"results.outcome.{entry.kind}"),
            entry.rule,
            options.get((entry.exercise, entry.answer), entry.answer),
            entry.stars or None,
            _game_title(entry.game),
            task(entry),
            words(entry),
            _attempt(entry.attempt),
            rule.title if rule else "",
        ]

    headings = [
        *_headings("name", "time"),
        *_hidden("game", "exercise"),
        *_headings("outcome"),
        *_hidden("rule", "answer"),
        *_headings("stars", "game-title", "task", "words", "attempt", "rule-title"),
    ]
    return [headings, *map(row, sorted(_told_once(room)))]


def _rules(room: Room) -> Table:
    headings = [
        *_hidden("rule", "game"),
        *_headings("learners", "times", "standing", "text", "rule-title", "game-title"),
    ]
    rows: Table = [
        [rule.id, game, *counts, say(f"standing.{rule.standing}"), rule.text, rule.title, _game_title(game)]
        for game, rule, *counts in room.breaches()
    ]
    return [headings, *rows]


def _games(room: Room) -> Table:
    events = {each.event: each.number for each in tournaments(room.records)}
    rows: Table = [
        [
            seat.name,
            table.id,
            _game_title(table.game),
            events.get(table.event),
            table.round or None,
            dealer_of(table.game).side_name(seat.side),
            listed(each.name or say("results.bot") for each in table.seats if each is not seat),
            seat.score,
            say(f"results.result.{outcome(table, at)}"),
            _time(table.ended),
        ]
        for table in room.tables
        for at, seat in enumerate(table.seats)
        if seat.learner is not None and table.state != "open"
    ]
    columns = "name table game-title tournament round side rivals score result ended"
    return [_headings(*columns.split()), *rows]


def _standings(room: Room) -> Table:
    every = tournaments(room.records)
    rounds = range(max((each.round for each in every), default=0))
    rows: Table = [
        [
            place.learner.label,
            tournament.number,
            place.rank,
            place.points,
            place.opposition,
            place.margin,
            *(say(f"results.result.{each}") for each in place.results),
            *(None for _ in rounds[tournament.round :]),
        ]
        for tournament in every
        for place in Scoreboard(room.records, tournament).standings()
    ]
    headings = _headings("name", "tournament", "place", "points", "opposition", "margin")
    return [[*headings, *(say("results.column.round-number", number=at + 1) for at in rounds)], *rows]


def _homework(room: Room) -> Table:
    rows: list[list[Cell]] = []
    for given in room.homework:
        hand_ins = [each for each in room.hand_ins if each.homework == given.number]
        best, times = best_stars(hand_ins), {each.learner: each.at for each in hand_ins}
        tasks = given.homework.tasks()
        for learner in room.learners:
            stars = best.get(learner.id, {})
            for task in tasks:
                verdict = "missing" if learner.id not in best else "done" if task.is_done(stars) else "undone"
                counts = task.solved(stars), len(task.needed), task.stars(stars)
                rows.append(
                    [
                        *(learner.label, given.label, _time(times.get(learner.id)), task.id),
                        *(_game_title(task.game), task.title, say(f"results.homework.{verdict}")),
                        *(counts if learner.id in best else [None] * len(counts)),
                    ]
                )
    headings = [
        *_headings("name", "homework", "handed-in"),
        *_hidden("exercise"),
        *_headings("game-title", "task", "outcome", "solved", "needed", "stars"),
    ]
    return [headings, *rows]


_ALWAYS: dict[str, Callable[[Room], Table]] = {"learners": _learners, "answers": _answers, "rules": _rules}
_TABLES = _ALWAYS | {"games": _games, "standings": _standings, "homework": _homework}


def results_bytes(records: ClassRecords, suffix: str, table: str = "learners") -> bytes:
    table = Fields({"table": table}).word("table", _TABLES, say("results.table"))
    if suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput(say("results.format", suffix=quoted(suffix)))
    room = Room(records)
    if suffix.lower() == ".csv":
        return csv_bytes(_TABLES[table](room))
    built = {name: build(room) for name, build in _TABLES.items()}
    return workbook_bytes(
        {say(f"results.sheet.{name}"): rows for name, rows in built.items() if name in _ALWAYS or rows[1:]}
    )


def export_results(folder: str | PathLike[str], path: str | PathLike[str], table: str = "learners") -> None:
    """Write a class's results: every table to an .xlsx file, or one of them to a .csv file."""
    if not (Path(folder).expanduser() / FILE_NAME).is_file():
        raise BadInput(say("results.no-class", folder=folder, name=FILE_NAME))
    with closing(ClassRecords(folder)) as records:
        documents.write_atomically(Path(path).expanduser(), results_bytes(records, Path(path).suffix, table))
