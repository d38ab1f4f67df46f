"""Keep a site out of the rival's reach. `best_lines` doesn't count defenders, so every squad is tried."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import islice
from math import prod

from raiders_core.engine.events import Journal
from raiders_core.puzzles.problems import Aim
from raiders_core.puzzles.proof import Proof, Verdict, Way
from raiders_core.tutor.puzzle import TooBig
from raiders_core.tutor.subjects import AnyGame
from raiders_core.wasteland import RULES
from raiders_core.wasteland.messages import gang_name, resource_name, say
from raiders_core.wasteland.puzzles.hours import Hour
from raiders_core.wasteland.rules import capture, decisions, play
from raiders_core.wasteland.rules.measures import able, defence, onslaught, site_bonus
from raiders_core.wasteland.rules.moves import ADD, DEPLOY, GO, PASS, Move
from raiders_core.wasteland.rules.squads import every_squad, send_notation
from raiders_core.wasteland.rules.state import Site, State

_RIVAL = 1
_MOST_SQUADS = {"hire": 16, "capture": 96}
"""In a position worth a proof, by its phase. Abilities may bring more."""
_MOST_SQUADS_LATER = 2_000
_MOST_SHORT = 3
_POSITIONS_TO_LOOK = 200


def _threat(state: State) -> int:
    """All that the rival can muster with no ability or trick: the healthy, and one more deployed."""
    rival = state.players[_RIVAL]
    return onslaught(state, _RIVAL, [*able(rival, True), *["fighter"] * bool(rival.hand)])


def _is_safe(state: State, site: Site) -> bool:
    return defence(state, site) >= _threat(state) or bool(site_bonus(state, site, "protect"))


def _choices(state: State) -> Iterator[tuple[Move, ...]]:
    if not state.squad:
        yield from ((move,) for move in sorted(decisions.legal_moves(state), key=lambda move: move != PASS))
        return
    site, chosen = state.squad
    spare = Counter(capture.candidates(state, site)) - Counter(chosen)
    squads = list(islice(every_squad(spare.elements()), _MOST_SQUADS_LATER))
    if len(squads) == _MOST_SQUADS_LATER:
        raise TooBig
    for cards in squads:
        if not capture.squad_objection(state, site, chosen + cards):
            yield *(ADD[card] for card in cards), GO


def _all_in(state: State, site: int) -> Iterator[tuple[Move, ...]]:
    if state.squad:
        yield *(ADD[card] for card in capture.strongest(state, (), site)), GO
    else:
        yield from (moves for moves in _choices(state) if moves[0].verb != "target" or moves[0].site == site)


class _Tree:
    def __init__(self, problem: "Holding", root: State, all_in: int | None = None) -> None:
        """For a first look, `all_in` is the one site to march on, with everybody."""
        self._problem, self.root, self._all_in = problem, root, all_in

    def key(self, node: State) -> Hashable:
        return RULES.lookahead.situation(node, 0)

    def verdict(self, node: State) -> Verdict:
        is_solved = self._problem.is_solved(node)
        return "open" if is_solved is None else "solved" if is_solved else "missed"

    def is_own(self, node: State) -> bool:
        return decisions.to_move(node) == 0

    def ways(self, node: State) -> Iterator[Way[State]]:
        for moves in _choices(node) if self._all_in is None else _all_in(node, self._all_in):
            after, log, first = node.copy(), Journal([]), moves[0]
            for move in moves:
                play.apply(after, move, log)
            ending = next((at for at, each in enumerate(log.events) if each.kind == "refresh"), None)
            # Only an ability can hire the card that refills the market, and that counts as a reveal.
            is_unseen = first.verb != "hire" and any(
                each.reveals or each.kind == "hire" for each in log.events[:ending]
            )
            marks = (first.card,) if first.verb in ("use", "trick") else ()
            if first.verb == "target":
                marks = (node.sites[first.site].resource,)
            yield Way(moves, marks, () if is_unseen else (after,))


class Holding(Hour):
    """For two players. The site goes by its resource, which no other open site has."""

    most_positions = 4_000

    def __init__(self, start: State, aim: Aim) -> None:
        super().__init__(start, aim)
        if not 1 <= aim.number <= len(start.sites):
            raise ValueError(aim)
        self._resource = start.sites[aim.number - 1].resource

    def _site(self, state: State) -> Site | None:
        open_today = state.sites if state.day == self.start.day else []
        return next((site for site in open_today if site.resource == self._resource), None)

    def _is_won(self, state: State) -> bool:
        before, now = (each.players[0].trophies.count(self._resource) for each in (self.start, state))
        return now > before

    def is_solved(self, state: State) -> bool | None:
        if not self.is_over(state):
            return None
        site = self._site(state)
        return self._is_won(state) or bool(site and site.holder == 0 and _is_safe(state, site))

    def tree(self, state: State, most_positions: int) -> _Tree:
        return _Tree(self, state)

    def _words(self, sentence: str, **facts: object) -> str:
        gang = gang_name(self.start.players[_RIVAL].gang)
        return say(f"puzzle.{sentence}", site=resource_name(self._resource), gang=gang, **facts)

    def goal(self) -> str:
        return self._words("goal.hold")

    def result(self, state: State) -> str:
        site = self._site(state)
        if not site or site.holder != 0:
            return self._words("won.trophy" if self._is_won(state) else "lost.site")
        sentence = "won.hold" if _is_safe(state, site) else "lost.hold"
        return self._words(sentence, defence=defence(state, site), onslaught=_threat(state))

    def _answering_move(self, game: AnyGame) -> str:
        """The plain attack that the goal speaks of."""
        view = game.view(game.to_move)
        sites = [
            at for at, site in enumerate(view.sites) if site.resource == self._resource and site.holder == 0
        ]
        if not sites or view.to_move != _RIVAL:
            return super()._answering_move(game)
        attack = send_notation(sites[0], view.players[_RIVAL].base)
        if view.stage == "capture" and not game.why_not(attack):
            return attack
        if view.stage == "deploy" and view.hand:
            return DEPLOY[min(view.hand, key=lambda card: view.cards[card].kind != "fighter")]
        return PASS if view.stage in ("hire", "waiting") else super()._answering_move(game)


def _might_be_held(problem: Holding, index: int) -> bool:
    with suppress(TooBig):
        return Proof(_Tree(problem, problem.start, index), _POSITIONS_TO_LOOK).finding().is_unique
    return False


def sites_to_hold(state: State) -> Iterator[Holding]:
    """A site that would be a trophy in the next hour, and that even the whole base would not quite keep."""
    me, resources = state.active, [site.resource for site in state.sites]
    squads = prod(count + 1 for count in Counter(me.base).values())
    if len(state.players) > 2 or squads > _MOST_SQUADS[state.phase]:
        return
    for index, site in enumerate(state.sites):
        heads = defence(state, site) * (site.holder == 0) + len(me.base) + (state.phase == "hire")
        if (
            site.loot == 2
            and resources.count(site.resource) == 1
            and 0 < _threat(state) - heads <= _MOST_SHORT
        ):
            problem = Holding(state.copy(), Aim("hold", index + 1))
            if _might_be_held(problem, index):
                yield problem
