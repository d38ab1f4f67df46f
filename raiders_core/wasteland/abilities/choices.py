"""The questions inside an ability: which way, from where, how many, which card, to where."""

from collections import Counter
from collections.abc import Iterator, Sequence

from raiders_core.engine.errors import IllegalMove
from raiders_core.text.catalogue import quoted
from raiders_core.wasteland.abilities.program import Ask, Step, is_own
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.verbs.verb import Act
from raiders_core.wasteland.abilities.vocabulary import ALL, BASE, REFERRING, TOKENS, TOP, Effect, Place
from raiders_core.wasteland.abilities.wording import kind_text, opponent_text, place_text
from raiders_core.wasteland.messages import gang_name, refuse
from raiders_core.wasteland.rules import piles
from raiders_core.wasteland.rules.measures import (
    fitting_seats,
    has_fighter,
    is_warded,
    misfit,
    on_side,
    side_of,
)
from raiders_core.wasteland.rules.moves import (
    AMOUNT,
    BASE_OF,
    DONE,
    NO,
    OPTION,
    PICK,
    PICK_WOUNDED,
    SITE,
    YES,
    Move,
)
from raiders_core.wasteland.rules.state import State, Task, without

Answers = tuple[Move, ...]
_Pool = tuple[Sequence[str], Sequence[str]]
_NOBODY: _Pool = ((), ())
_PLAIN_SIDES = ("own", "enemy", "neutral")


class _Lazy:
    """Words that are made only if a refusal is read."""

    def __init__(self, subject: Place | Effect) -> None:
        self._subject = subject

    def __format__(self, spec: str) -> str:
        if isinstance(self._subject, Place):
            return (place_text if self._subject.is_site else opponent_text)(self._subject)
        assert self._subject.who
        return kind_text(self._subject.who, 2)


def pending(step: Step, answers: Answers) -> Ask | None:
    return step.asks[len(answers)] if len(answers) < len(step.asks) else None


def _site(task: Task, place: Place, answers: Answers, at: int) -> int | None:
    if place.zone == "site":
        return answers[at].site
    return task.site if place.zone == "here" else task.memory.site


def source_site(task: Task, effect: Effect, answers: Answers) -> int | None:
    source = effect.source
    return _site(task, source, answers, 0) if source and source.is_site else None


def target_site(task: Task, effect: Effect, answers: Answers) -> int | None:
    target = effect.target
    return _site(task, target, answers, -1) if target and target.is_site else None


def _seat(state: State, task: Task, place: Place, answers: Answers, at: int) -> int | None:
    if place.side == "own":
        return state.turn
    if place.is_chosen:
        return [player.gang for player in state.players].index(answers[at].card)
    return task.memory.rival if place.side == "that" else task.memory.foe


def owner(state: State, task: Task, effect: Effect, answers: Answers) -> int | None:
    """The seat whose cards an effect takes, if anyone is there."""
    source = effect.source
    if source is None:
        return state.turn
    if not source.is_site:
        return state.turn if source.side == "own" else _seat(state, task, source, answers, 0)
    index = _site(task, source, answers, 0)
    holder = None if index is None else state.sites[index].holder
    return holder if holder == state.turn or source.zone == "that" or source.side != "own" else None


def picker(state: State, task: Task, effect: Effect) -> int:
    """The owner picks the cards that are hit. A card whose ability is copied isn't."""
    seat = None if effect.verb == "repeat" else owner(state, task, effect, task.answers)
    return state.turn if seat is None else seat


def _lying(state: State, task: Task, effect: Effect, answers: Answers) -> _Pool:
    """The healthy and the wounded cards at an effect's source."""
    assert effect.source and effect.who
    zone, seat = effect.source.zone, owner(state, task, effect, answers)
    if seat is None:
        return _NOBODY
    player = state.players[seat]
    if zone == "hand":
        return player.hand, ()
    if zone == "base":
        return player.base, player.wounded
    if (index := source_site(task, effect, answers)) is not None:
        return state.sites[index].squad, ()
    if zone in ("market", "tricks"):
        return state.market if zone == "market" else player.tricks, ()
    cards = piles.cards(state, zone, seat)
    if zone == "deck" and effect.target == TOP and effect.who.which not in REFERRING:
        cards = [*(Counter(cards) - Counter(task.memory.cards)).elements()]
    # The order of the moves must not give away that of the deck.
    return sorted(cards) if zone == "deck" or effect.who.which in REFERRING else cards[:1], ()


def picks_wounded(state: State, task: Task, effect: Effect, answers: Answers, move: Move) -> bool:
    """A bare `pick` means a healthy copy, unless only a wounded one will do."""
    return _is_wounded(effect, _lying(state, task, effect, answers), move)


def _is_wounded(effect: Effect, pool: _Pool, move: Move) -> bool:
    assert effect.who
    healthy, wounded = pool
    return move.card in wounded and (
        move.wounded or effect.who.health == "wounded" or move.card not in healthy
    )


def _is_itself(state: State, task: Task, effect: Effect, answers: Answers, card: str) -> bool:
    """Whether this card is the only copy at the source, and so the very one whose ability this is."""
    assert effect.source
    if card != task.card or owner(state, task, effect, answers) != state.turn:
        return False
    if source_site(task, effect, answers) != task.site or not (
        effect.source.is_site or effect.source == BASE
    ):
        return False
    healthy, wounded = _lying(state, task, effect, answers)
    return healthy.count(card) + wounded.count(card) == 1


def _copy_objection(
    state: State, task: Task, effect: Effect, answers: Answers, pool: _Pool, card: str
) -> IllegalMove | None:
    definition = state.cards[card]
    if not definition.ability:
        return refuse("ability.repeat", "nothing-to-repeat", card=definition.title)
    if definition.program.repeats:
        return refuse("ability.repeat", "repeats-itself", card=definition.title)
    if task.memory.cards.count(card) >= pool[0].count(card) + pool[1].count(card):
        return refuse("ability.repeat", "repeated", card=definition.title)
    return None


def _pick_objection(
    state: State, task: Task, effect: Effect, answers: Answers, pool: _Pool, move: Move
) -> IllegalMove | None:
    who, source, target, card = effect.who, effect.source, effect.target, move.card
    assert who and source
    healthy, wounded = pool
    if card not in wounded and (move.wounded or card not in healthy):
        return refuse("ability.text", "not-there", card=state.name(card), ability=state.name(task.card))
    fits = card == task.card if who.kind == "this" else state.cards[card].fits(who)
    if fits and source.zone == "base" and who.health != "any":
        fits = _is_wounded(effect, pool, move) == (who.health == "wounded")
    if not fits:
        facts = {"card": state.name(card), "ability": state.name(task.card), "wanted": _Lazy(effect)}
        return refuse("ability.text", "wrong-kind", **facts)
    if who.which == "other" and _is_itself(state, task, effect, answers, card):
        return refuse("ability.references", "itself", ability=state.name(task.card))
    if who.which in REFERRING and card not in task.memory.rest:
        return refuse("ability.references", "not-those", card=state.name(card), ability=state.name(task.card))
    if effect.verb == "repeat":
        return _copy_objection(state, task, effect, answers, pool, card)
    is_lost = card in TOKENS and target and target.zone in piles.OFF_THE_TABLE
    if target and is_lost and owner(state, task, effect, answers) == state.turn:
        return refuse("control.tokens", "token-to-hand" if target.zone == "hand" else "token-to-deck")
    if source.is_site and who.kind != "this" and len(healthy) > 1:
        rest = without(tuple(healthy), card)
        if not has_fighter(state, rest):
            is_mine = owner(state, task, effect, answers) == state.turn
            rule = "capture.colour" if is_mine else "ability.owner-chooses"
            return refuse(rule, "last-fighter", card=state.name(card), greys=len(rest))
    return None


def picks(state: State, task: Task, effect: Effect, answers: Answers) -> Iterator[Move]:
    who, cards = effect.who, state.cards
    assert who
    healthy, wounded = pool = _lying(state, task, effect, answers)
    # Those that plainly won't do are left out first, since a refusal takes time to make.
    for card in dict.fromkeys([*healthy, *wounded] if wounded else healthy):
        if who.health == "wounded" and card not in wounded and effect.source == BASE:
            continue
        if (who.kind == "this" or cards[card].fits(who)) and not _pick_objection(
            state, task, effect, answers, pool, move := PICK[card]
        ):
            yield move
    for card in dict.fromkeys(wounded) if wounded and who.health == "any" else ():
        if card in healthy and not _pick_objection(state, task, effect, answers, pool, PICK_WOUNDED[card]):
            yield PICK_WOUNDED[card]


def _pickable(state: State, task: Task, effect: Effect, answers: Answers) -> int:
    """How many cards an effect could take one after another."""
    who, source = effect.who, effect.source
    assert who and source
    healthy, wounded = _lying(state, task, effect, answers)
    if source.zone in ("top", "mercenaries") and who.which not in REFERRING and healthy:
        return len(piles.cards(state, source.zone, state.turn))
    alone: list[tuple[str, _Pool]] = [(card, ((card,), ())) for card in healthy]
    alone += [(card, ((), (card,))) for card in wounded]
    fitting = Counter(
        card for card, pool in alone if not _pick_objection(state, task, effect, answers, pool, PICK[card])
    )
    if who.which in REFERRING:
        fitting &= Counter(task.memory.rest)
    elif who.which == "other" and fitting[task.card] > 1 and source_site(task, effect, answers) == task.site:
        fitting[task.card] -= source.side == "own" and (source.is_site or source == BASE)
    # The last fighter stays as long as a grey does.
    stays = Counter(healthy) - fitting if source.is_site and effect.verb != "repeat" else None
    if stays and not has_fighter(state, stays) and has_fighter(state, fitting):
        return fitting.total() - 1
    return fitting.total()


def picks_left(state: State, task: Task, effect: Effect) -> int:
    """How many picks the open effect still takes: its number, or fewer if fewer cards fit."""
    return min(task.left, _pickable(state, task, effect, task.answers))


def _stock(state: State, task: Task, effect: Effect, answers: Answers) -> int:
    """How many things an effect finds at its source. It gives away nothing hidden."""
    seat, source = owner(state, task, effect, answers), effect.source
    if effect.who and source:
        if source.side != "own" and source.zone in ("hand", "top") and seat is not None:
            return len(piles.cards(state, source.zone, seat))
        return _pickable(state, task, effect, answers)
    index, stock = source_site(task, effect, answers), VERBS[effect.verb].stock
    if source and (index if source.is_site else seat) is None:
        return 0
    return (
        stock(state, Act(task, effect, state.turn if seat is None else seat, index, None)) if stock else ALL
    )


def missing_site(state: State, index: int, rule: str) -> IllegalMove | None:
    if 0 <= index < len(state.sites):
        return None
    return refuse(rule, "no-site", number=index + 1, count=len(state.sites))


def site_objection(state: State, task: Task, place: Place, index: int) -> IllegalMove | None:
    if missing := missing_site(state, index, "ability.text"):
        return missing
    if not (problem := misfit(state, state.turn, place, index, task)):
        return None
    site = state.sites[index]
    if problem == "side":
        problem = f"is-{side_of(site, state.turn)}"
    facts = {"ability": state.name(task.card), "wanted": _Lazy(place), "number": index + 1, "loot": site.loot}
    return refuse("ability.text", f"site-{problem}", **facts)


def _base_objection(state: State, task: Task, place: Place, move: Move) -> IllegalMove | None:
    gangs, ability = [player.gang for player in state.players], state.name(task.card)
    if move.card == state.active.gang:
        return refuse("ability.text", "base-is-own", ability=ability)
    if move.card not in gangs:
        return refuse("ability.text", "not-an-enemy", ability=ability, gang=quoted(move.card))
    if gangs.index(move.card) not in fitting_seats(state, state.turn, place, task):
        return refuse("ability.leads", "not-leading", ability=ability, gang=gang_name(move.card))
    return None


def _target_objection(
    state: State, task: Task, step: Step, answers: Answers, move: Move
) -> IllegalMove | None:
    place = step.target
    assert place
    if not place.is_site:
        return _base_objection(state, task, place, move)
    seat = owner(state, task, step, answers) if step.moves_cards else state.turn
    if seat in (state.turn, None):
        refusal = site_objection(state, task, place, move.site)
    elif not (refusal := missing_site(state, move.site, "ability.text")):
        assert seat is not None
        if misfit(state, seat, place, move.site, task):
            return refuse("ability.displace", "not-their-site", number=move.number)
    if not refusal and is_warded(state, move.site):
        return refuse("ability.one", "warded", number=move.number)
    if not refusal and move.site == source_site(task, step, answers):
        return refuse("ability.text", "same-site-henchman" if step.who else "same-site")
    return refusal


def _reachable(state: State, task: Task, step: Step, answers: Answers) -> bool:
    """Whether an effect has somewhere to put things."""
    target = step.target
    if target is None:
        return True
    if target.is_chosen:
        return any(_places(state, task, step, answers, "target"))
    if not target.is_site:
        return _seat(state, task, target, answers, -1) is not None
    index = target_site(task, step, answers)
    if index is None or index == source_site(task, step, answers) or is_warded(state, index):
        return False
    holder = state.sites[index].holder
    if step.until:
        return holder == state.turn or (holder is not None and target.zone == "that")
    return not VERBS[step.verb].needs_holder or holder == owner(state, task, step, answers)


def workable(state: State, task: Task, step: Step, answers: Answers) -> bool:
    """Whether an effect can do anything, its source being known."""
    if (index := source_site(task, step, answers)) is not None and is_warded(state, index):
        return False
    if step.in_full and _stock(state, task, step, answers) < task.left:
        return False
    if step.moves_cards:
        if not any(picks(state, task, step, answers)):
            return False
    elif not _stock(state, task, step, answers):
        return False
    return _reachable(state, task, step, answers)


def answer_verbs(step: Step, ask: Ask) -> tuple[str, ...]:
    """The moves that answer a question. The first names it."""
    if ask == "pick":
        return ("pick", "done") if step.up_to and "amount" not in step.asks else ("pick",)
    if ask == "may":
        return "yes", "no"
    if ask in ("option", "amount"):
        return (ask,)
    place = step.source if ask == "source" else step.target
    return ("site",) if place and place.is_site else ("base",)


def _most(state: State, task: Task, step: Step, answers: Answers) -> int:
    return min(task.left, _stock(state, task, step, answers))


def _source_objection(state: State, task: Task, step: Step, move: Move) -> IllegalMove | None:
    place = step.source
    assert place
    if place.is_site:
        refusal = site_objection(state, task, place, move.site)
    else:
        refusal = _base_objection(state, task, place, move)
    if refusal:
        return refusal
    if place.is_site and is_warded(state, move.site):
        return refuse("ability.one", "warded", number=move.number)
    if place.zone == "hand":
        # That a hand holds nothing that fits is found out only by naming it.
        works = _stock(state, task, step, (move,)) >= (task.left if step.in_full else 1)
    else:
        works = workable(state, task, step, (move,))
    if works:
        return None
    if step.in_full:
        return refuse("ability.cost", "cannot-pay", ability=state.name(task.card), count=task.left)
    return refuse("ability.partial", "nothing-there", ability=state.name(task.card))


def objection(
    state: State, task: Task, step: Step, answers: Answers, ask: Ask, move: Move
) -> IllegalMove | None:
    """Judge an answer of the right verb."""
    if move.verb == "pick":
        return _pick_objection(state, task, step, answers, _lying(state, task, step, answers), move)
    if ask == "source":
        return _source_objection(state, task, step, move)
    if ask == "target":
        return _target_objection(state, task, step, answers, move)
    if ask == "option" and not 1 <= move.number <= len(step.branches):
        return refuse("ability.choice", "no-option", ability=state.name(task.card), count=len(step.branches))
    if ask == "amount" and move.number > (most := _most(state, task, step, answers)):
        return refuse(
            "ability.up-to", "too-much", ability=state.name(task.card), most=most, count=move.number
        )
    return None


def _places(state: State, task: Task, step: Step, answers: Answers, ask: Ask) -> Iterator[Move]:
    """Those that plainly won't do are left out first, since a refusal takes time to make."""
    place = step.source if ask == "source" else step.target
    assert place
    if not place.is_site:
        moves = [BASE_OF[player.gang] for player in state.players if player is not state.active]
    else:
        side = place.side if place.side in _PLAIN_SIDES and (ask == "source" or is_own(step)) else "any"
        moves = [SITE[at] for at, site in enumerate(state.sites, 1) if on_side(site, state.turn, side)]
    for move in moves:
        if ask == "source":
            refusal = _source_objection(state, task, step, move)
        else:
            refusal = _target_objection(state, task, step, answers, move)
        if not refusal:
            yield move


def options(state: State, task: Task, step: Step) -> list[Move]:
    """The answers to the question that is open."""
    answers = task.answers
    match ask := step.asks[len(answers)]:
        case "pick":
            moves = [*picks(state, task, step, answers)]
            return [*moves, DONE] if step.up_to and "done" in answer_verbs(step, ask) else moves
        case "may":
            return [YES, NO]
        case "option":
            return [OPTION[at + 1] for at in range(len(step.branches))]
        case "amount":
            return [AMOUNT[number] for number in range(_most(state, task, step, answers), -1, -1)]
    return list(_places(state, task, step, answers, ask))


def can_go_on(state: State, task: Task, step: Step) -> bool:
    if pending(step, task.answers) == "source":
        return any(_places(state, task, step, task.answers, "source"))
    return workable(state, task, step, task.answers)


def act_of(state: State, task: Task, step: Step) -> Act:
    """What the open effect does next, once all its questions are answered."""
    answers, target = task.answers, step.target
    seat = owner(state, task, step, answers)
    if step.until and target and not target.is_site:
        seat = _seat(state, task, target, answers, -1)
    sites = source_site(task, step, answers), target_site(task, step, answers)
    seat = state.turn if seat is None else seat
    if not step.moves_cards:
        return Act(task, step, seat, *sites)
    if "pick" in step.asks:
        move = answers[step.asks.index("pick")]
    elif target and target.zone in ("top", "bottom"):
        # The order in which a hand or a base is listed must not decide that of a deck.
        move = min(picks(state, task, step, answers))
    else:
        move = next(picks(state, task, step, answers))
    return Act(task, step, seat, *sites, move.card, picks_wounded(state, task, step, answers, move))
