"""Runs an ability's steps, from one question to the next."""

from raiders_core.engine.events import SILENT, Journal
from raiders_core.wasteland.abilities import choices
from raiders_core.wasteland.abilities.program import END, QUESTIONS, Step
from raiders_core.wasteland.abilities.tree import Each, If, May
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.vocabulary import REFERRING
from raiders_core.wasteland.rules import board, capture
from raiders_core.wasteland.rules.measures import amount_of, fitting_seats, fitting_sites, holds
from raiders_core.wasteland.rules.moves import Move
from raiders_core.wasteland.rules.state import Loop, State, Task, without


def _did_nothing(task: Task) -> None:
    task.did = False
    if task.memory.moved:
        task.remember(moved=0)


def _test(state: State, task: Task, at: int, step: Step, log: Journal) -> int:
    assert step.condition
    if holds(state, state.turn, step.condition, task, task.did):
        return step.branches[0]
    if not (isinstance(step.node, If) and step.node.otherwise):
        _did_nothing(task)
        if step.node:
            log.note("unmet", state.turn, card=task.card, step=at)
    return step.then


def _open_loop(state: State, task: Task, step: Step) -> int:
    assert isinstance(step.node, Each)
    over = step.node.over
    members = (fitting_sites if over.is_site else fitting_seats)(state, state.turn, over, task)
    task.stack += (Loop(over.is_site, tuple(members), task.memory.site, task.memory.rival),)
    _did_nothing(task)
    return step.then


def _go_round(state: State, task: Task, step: Step) -> int:
    """Begin a loop's body for its next member, or leave it with the sum of what its rounds handled."""
    assert isinstance(step.node, Each)
    loop = task.stack[-1]
    moved, site, rival = loop.moved + task.memory.moved, loop.site, loop.rival
    if not loop.left:
        task.stack, task.did = task.stack[:-1], moved > 0
        task.remember(moved=moved, site=site, rival=rival)
        return step.then
    if not loop.over_sites:
        rival = loop.left[0]
    else:
        site = loop.left[0]
        if step.node.over.side not in ("own", "neutral"):
            rival = _rival_at(state, site)
    task.stack, task.did = (*task.stack[:-1], loop._replace(left=loop.left[1:], moved=moved)), False
    task.remember(moved=0, site=site, rival=rival)
    return step.branches[0]


def _rival_at(state: State, site: int) -> int | None:
    return None if state.sites[site].holder == state.turn else state.sites[site].holder


def _begin_effect(state: State, task: Task, at: int, step: Step) -> None:
    task.step, task.left, task.did, task.answers = at, abs(amount_of(state, step, task)), False, ()
    if state.cards[task.card].program.remembers:
        memory = task.memory
        task.remember(moved=0, next_site=None, next_rival=None)
        if step.who:
            pool = {"it": memory.cards, "that": memory.cards, "rest": memory.rest}.get(step.who.which, ())
            task.remember(cards=(), rest=pool, hidden=memory.hidden if pool else None)
        elif step.verb in ("draw", "refill", "look", "reveal"):
            task.remember(cards=(), rest=(), hidden=None)


def _end_effect(task: Task, step: Step) -> None:
    """What an effect named is `that` only once it is over, since it may itself speak of an earlier one."""
    memory = task.memory
    for place in (step.source, step.target):
        if place and place.is_chosen:
            if place.is_site:
                task.remember(site=memory.next_site)
            if place.side not in ("own", "neutral", "that"):
                task.remember(rival=memory.next_rival)


def note_places(
    state: State, task: Task, step: Step, source: int | None, target: int | None, owner: int
) -> None:
    """Keep what an effect has named. Call it before a site can change hands."""
    for place, site in ((step.source, source), (step.target, target)):
        if place and place.is_chosen:
            if site is not None:
                task.remember(next_site=site)
            if place.side not in ("own", "neutral", "that"):
                task.remember(next_rival=owner if site is None else _rival_at(state, site))


def _is_idle_offer(state: State, task: Task, step: Step) -> bool:
    """Whether a `may` offers one effect that could do nothing, or a price that can't be paid."""
    at = step.branches[0]
    first = state.cards[task.card].program.steps[at]
    if first.verb not in VERBS or (isinstance(step.node, May) and len(step.node.body) > 1):
        return False
    trial = task.copy()
    _begin_effect(state, trial, at, first)
    state.task = trial
    idle = not (trial.left and _can_act(state, trial, first))
    state.task = task
    return idle


def _following(state: State, task: Task) -> int:
    program = state.cards[task.card].program
    if task.step < 0:
        return program.start
    step = program.steps[task.step]
    if step.verb not in QUESTIONS:
        if step.body and task.answers:
            return step.branches[0]
        if program.remembers:
            _end_effect(task, step)
        return step.then
    if task.answers[0].verb == "no":
        _did_nothing(task)
        return step.then
    return step.branches[task.answers[0].number - 1]


def _advance(state: State, task: Task, log: Journal) -> bool:
    """Move on to the next effect or question, if there is one."""
    steps, at = state.cards[task.card].program.steps, _following(state, task)
    while at != END:
        step = steps[at]
        if step.verb == "if":
            at = _test(state, task, at, step, log)
        elif step.verb == "each":
            at = _open_loop(state, task, step)
        elif step.verb == "next":
            at = _go_round(state, task, step)
        elif step.verb == "may" and _is_idle_offer(state, task, step):
            log.note("futile", state.turn, card=task.card, step=step.branches[0])
            _did_nothing(task)
            at = step.then
        elif step.verb in QUESTIONS:
            task.step, task.left, task.answers = at, 1, ()
            return True
        else:
            _begin_effect(state, task, at, step)
            if task.left:
                return True
            log.note("futile", state.turn, card=task.card, step=at)
            at = _following(state, task)
    return False


def _can_act(state: State, task: Task, step: Step) -> bool:
    if step.verb == "attack":
        return bool(capture.targets(state))
    return step.verb in QUESTIONS or choices.can_go_on(state, task, step)


def reach_action(state: State, task: Task, log: Journal) -> bool:
    """Skip to the next step that can do something, if there is one."""
    while task.left or _advance(state, task, log):
        if _can_act(state, task, state.effect(task)):
            return True
        if not task.did:
            log.note("futile", state.turn, card=task.card, step=task.step)
        task.left = 0
    return False


def answer(task: Task, move: Move) -> None:
    task.answers += (move,)
    if move.verb in ("amount", "done"):
        task.left = move.number if move.verb == "amount" else 0


def _perform(state: State, task: Task, step: Step, log: Journal) -> None:
    """Handle one card, or do the whole of any other effect."""
    log.foresee()
    act = choices.act_of(state, task, step)
    remembers = state.cards[task.card].program.remembers
    if remembers:
        note_places(state, task, step, act.source, act.target, act.owner)
    if "pick" in step.asks:
        task.answers = task.answers[: step.asks.index("pick")]
    perform = VERBS[step.verb].perform
    assert perform
    count = perform(state, act, log)
    task.did, task.left = True, task.left - 1 if act.card else 0
    if remembers:
        memory = task.memory
        task.remember(moved=memory.moved + count)
        if step.who:
            card = act.card or step.who.kind
            if step.verb == "convert":
                card = "fanatic" if card == "slave" else "slave"
            rest = without(memory.rest, act.card) if step.who.which in REFERRING else ()
            task.remember(cards=memory.cards + (card,) * count, rest=rest)


def resolve(state: State, task: Task, log: Journal, can_act: bool = False) -> None:
    """Carry an ability on until it asks a question or ends. A legal pick shows that its step `can_act`."""
    if log is not SILENT:
        log.resume("ability", link=len(state.chain) - 1)
    while can_act or reach_action(state, task, log):
        step, can_act = state.effect(task), False
        if step.verb == "attack" or choices.pending(step, task.answers):
            return
        if step.verb in QUESTIONS:
            move = task.answers[0]
            if move.verb != "yes":
                log.note(move.verb, state.turn, card=task.card, step=task.step, number=move.number)
            task.left = 0
        else:
            _perform(state, task, step, log)
            board.check_lasting(state, log)
    state.task = None
