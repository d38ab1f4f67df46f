"""Fresh questions for a class to vote on, so that none repeats a lesson's."""

from raiders_core.engine.chance import Chance
from raiders_core.text import languages
from raiders_core.tutor.exercises import Exercise
from raiders_core.tutor.subjects import subject_of


def _vote(game: str, rule: str, seed: int) -> Exercise:
    subject = subject_of(game)
    question, about = subject.drilling.question(rule, Chance(seed)), subject.rulebook[rule]
    options = [
        {"text": each.text, "correct": each.correct, "why": each.why, "moves": list(each.moves)}
        for each in question.options
    ]
    return Exercise(
        id=f"vote-{seed:x}",
        group="own",
        kind="choose",
        goal=question.prompt,
        rules=(rule,),
        hint=about.text,
        moral=about.title,
        position=question.position,
        data={"game": game, "options": options},
    )


def vote_editions(game: str, rule: str, seed: int) -> dict[str, Exercise]:
    """One question on a printed or derived rule, worded in every language."""
    editions = {}
    for code in languages.LANGUAGES:
        with languages.speaking(code):
            editions[code] = _vote(game, rule, seed)
    return editions
