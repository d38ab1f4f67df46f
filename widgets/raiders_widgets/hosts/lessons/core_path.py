"""All that a learner reads on a game's core path, as Markdown."""

import json
import re
from collections.abc import Iterator
from typing import Any

from raiders_core.text import languages
from raiders_core.tutor.course import Lesson, lessons_of
from raiders_core.tutor.exercises import Exercise, exercise_groups
from raiders_core.tutor.quizzes import question_of
from raiders_core.tutor.teaching_page import teaching_page_of
from raiders_widgets.hosts.notebook_copies import shipped_folder
from raiders_widgets.screens.course.notebooks import notebook_path


def cells_of(lesson: Lesson) -> list[dict[str, Any]]:
    """Less those that only a programmer sees."""
    path = shipped_folder() / notebook_path(f"{lesson.notebook}.ipynb", languages.current())
    return [
        cell | {"source": "".join(cell["source"])}
        for cell in json.loads(path.read_bytes())["cells"]
        if "python" not in cell["metadata"].get("tags", ())
    ]


def core_cells(lesson: Lesson) -> list[dict[str, Any]]:
    """The path goes on at the links to the next lesson."""
    cells = cells_of(lesson) if lesson.minutes else []
    return cells[: next((at for at, cell in enumerate(cells) if "lesson_links(" in cell["source"]), 0)]


def exercises_in(cell: dict[str, Any]) -> list[Exercise]:
    groups = re.findall(r'exercises\("([\w-]+)"\)', cell["source"]) if cell["cell_type"] == "code" else []
    return [exercise for group in groups for exercise in exercise_groups()[group]]


def _exercise_text(exercise: Exercise) -> str:
    """As one who needs no hint reads it."""
    options = () if exercise.is_played else question_of(exercise).options
    lines = [f"- {each.text} ✓ {each.why}" if each.correct else f"- {each.text}" for each in options]
    return "\n".join(f"> {line}" for line in (exercise.goal, *lines, f"★ {exercise.moral}"))


def paragraphs_of(lesson: Lesson) -> Iterator[str]:
    """Cards, and what a table says as it is played, are left out."""
    for cell in core_cells(lesson):
        if cell["cell_type"] == "markdown":
            yield cell["source"]
        elif "teaching_page(" in cell["source"]:
            for title, lines in teaching_page_of(lesson.game).parts.items():
                yield f"### {title}"
                yield from (f"**{line.name}** {line.text}" for line in lines)
        else:
            yield from map(_exercise_text, exercises_in(cell))


def core_text(game: str) -> str:
    return "\n\n".join(paragraph for lesson in lessons_of(game) for paragraph in paragraphs_of(lesson))
