"""`best_lines` on packs of the whole language, against a search that prunes and merges nothing."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, permutations, product
from math import factorial, inf

import pytest

from raiders_core import wasteland
from raiders_core.engine.chance import Chance
from raiders_core.engine.events import Journal
from raiders_core.engine.judge import fired
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.writing import line_of
from raiders_core.wasteland.lines import GOALS, best_lines, trees
from raiders_core.wasteland.lines.bounds import Forecaster
from raiders_core.wasteland.lines.goals import HoldSite, MostAbilities, MostLoot, MostPoints
from raiders_core.wasteland.lines.hidden import searchable
from raiders_core.wasteland.lines.steps import outcomes
from raiders_core.wasteland.pack import bare_cards
from raiders_core.wasteland.rules import decisions, hour, play, scoring
from raiders_core.wasteland.rules.imagine import known_state, unseen_sites, unseen_tricks
from raiders_core.wasteland.rules.moves import parse_move
from raiders_core.wasteland.rules.state import Player, Site, State
from raiders_core.wasteland.rules.view import view
from tests.support import combo_packs
from tests.support.combo_packs import pack_of
from tests.support.random_trees import STANDING_RULES, random_ability, random_pack

FIGHTERS = [f"patrol.c{number}" for number in range(4)]
MERCENARIES = [f"merc.c{number}" for number in range(3)]
TRICKS = [f"trick.c{number}" for number in range(3)]
OF_PILES = ("look", "look", "look", "shuffle", "draw", "return", "deploy", "earn", "earn")
OF_MORE_PILES = ("reveal", "fetch", "hire", "renew", "trick", "play", "refill")


class Goal(str):
    """The resource of the site that is fought for. An opened site may have the same one."""


class TooBig(Exception):
    pass


@dataclass(slots=True)
class Orders(Chance):
    """Its shuffles give the orders with these numbers, and then the first."""

    numbers: tuple = ()
    sizes: tuple = ()

    def shuffle(self, items):
        number = self.numbers[len(self.sizes)] if len(self.sizes) < len(self.numbers) else 0
        self.sizes += (factorial(len(items)),)
        if len(items) > 5:
            raise TooBig
        items[:] = list(permutations(sorted(items)))[number]


def stop(state, log):
    hour.collect_loot(state, log)
    state.phase = "over"


def seat_view(state):
    return view(state, 0, decisions.legal_moves(state))


def whole(state):
    return repr(replace(state, cards=None, chance=None)), [type(site.resource) for site in state.sites]


def scores(state):
    held = any(type(site.resource) is Goal and site.holder == 0 for site in state.sites)
    won = state.copy()
    for site in won.sites:
        if not site.loot and site.holder is not None:
            won.players[site.holder].trophies += (str(site.resource),)
    return state.players[0].loot, len(state.chain), int(held), lead(won)


def lead(state):
    mine, theirs = scoring.scores(state).values()
    return mine - theirs


class BruteForce:
    """Follows every world at once, and tells worlds apart only by the seat's view and the public log."""

    def __init__(self, moves):
        self.moves, self.known = moves, {}

    def played(self, state, move, numbers=()):
        self.moves -= 1
        if self.moves < 0:
            raise TooBig
        after, log = state.copy(), Journal([])
        after.chance = Orders(numbers=numbers)
        play.apply(after, move, log, stop)
        after.squad = after.squad and after.squad._replace(cards=tuple(sorted(after.squad.cards)))
        if len(after.chance.sizes) == len(numbers):
            return [(Fraction(1), after, repr(log.events))]
        size = after.chance.sizes[len(numbers)]
        ways = [each for number in range(size) for each in self.played(state, move, (*numbers, number))]
        return [(chance / size, *rest) for chance, *rest in ways]

    def value(self, worlds):
        """The best of each goal, times the worlds' chance."""
        first, total = worlds[0][1], sum(chance for chance, _ in worlds)
        if first.phase == "over":
            return [total * score for score in scores(first)]
        merged, states = Counter(), {}
        for chance, state in worlds:
            merged[key := repr(whole(state))] += chance / total
            states[key] = state
        if (mark := frozenset(merged.items())) not in self.known:
            values = []
            for move in decisions.legal_moves(first):
                seen = {}
                for key, chance in merged.items():
                    for luck, after, log in self.played(states[key], move):
                        seen.setdefault((repr(view(after, 0, ())), log), []).append((chance * luck, after))
                values.append([sum(each) for each in zip(*map(self.value, seen.values()), strict=True)])
            choose = max if decisions.to_move(first) == 0 else min
            self.known[mark] = [choose(each) for each in zip(*values, strict=True)]
        return [total * each for each in self.known[mark]]

    def odds(self, worlds, moves, goal, target):
        for move in map(parse_move, moves):
            worlds = [
                (chance * luck, after)
                for chance, state in worlds
                if not decisions.refusal(state, move)
                for luck, after, _ in self.played(state, move)
            ]
        return sum(chance for chance, end in worlds if end.phase == "over" and scores(end)[goal] >= target)


def worlds_of(state):
    """Each way that the piles may lie, as far as the seat knows."""
    known = seat_view(state)
    depth = {zone: len(cards) for zone, seat, cards in known.seen if seat == 0}
    deck, pile = depth.get("deck", 0), depth.get("mercenaries", 0)
    deals = Counter(
        product(
            permutations(state.active.deck[deck:]),
            permutations(state.mercenaries[pile:]),
            permutations(unseen_tricks(known), len(state.trick_deck)),
            permutations(unseen_sites(known), len(state.site_deck)),
        )
    )
    worlds = []
    for (cards, mercenaries, tricks, sites), ways in deals.items():
        world = state.copy()
        world.active.deck[deck:] = cards
        world.mercenaries = world.mercenaries[:pile] + mercenaries
        world.trick_deck, world.site_deck = tricks, sites
        worlds.append((Fraction(ways, deals.total()), world))
    return worlds


def small_state(seed, only=()):
    """Some way into an hour. Most packs have few verbs, so that those meet; some cards are plain."""
    dice = random.Random(seed)
    few = (*dice.sample(list(VERBS), 5), "deploy", "take", "earn")
    verbs = only or (tuple(VERBS), few, (*OF_PILES, *dice.sample(OF_MORE_PILES, 2)))[seed % 3]
    lines, plain_share = {}, dice.choice([0, 0.3, 0.7])
    for number, card in enumerate(FIGHTERS + MERCENARIES + TRICKS):
        trigger = "trick" if card in TRICKS else ("entry", "capture")[number % 2]
        line = line_of(random_ability(dice, trigger, verbs))
        line = line if trigger == "trick" else f"{trigger}: {line}"
        lines[card] = combo_packs.plain_line(trigger, dice) if dice.random() < plain_share else line
    pack = pack_of(lines, lambda card: 1 if card.endswith("c0") or card in TRICKS else 3)
    used = {effect.verb for card in pack.values() for effect in card.effects}

    def some(cards, least, most):
        return dice.choices(cards, k=dice.randint(least, most))

    anybody = [*FIGHTERS, *MERCENARIES, "fighter", "slave", "fanatic"]
    sites = []
    for resource in (Goal("water"), "iron"):
        holder = dice.choice([None, 0, 1, 1])
        squad = ["fighter", *some(anybody[4:], 0, 1)] if holder is not None else []
        sites.append(Site(resource, dice.randint(1, 5), holder, squad))
    me = Player(
        "patrol", [dice.choice(FIGHTERS), *some(anybody, 0, 2)], some(anybody[:8], 0, 1),
        some(anybody[:7], 1, 2), some(anybody[:7], 1, 3), tuple(some(TRICKS, 0, 1)),
        tuple(some(["water"], 0, 1)),
    )  # fmt: skip
    rival = Player("hyenas", some(anybody[4:], 0, 2), [], some(["fighter"], 0, 1), some(["fighter"], 0, 1))
    state = State(
        {**bare_cards(), **pack}, Chance(seed), [me, rival], sites,
        some(MERCENARIES, 1, 1), tuple(some(MERCENARIES, 1, 2)),
        ("guns",) * ("open" in used), (TRICKS[0],) * ("trick" in used),
        day=dice.choice([1, 4]), phase=dice.choice(["hire", "deploy", "deploy", "capture"]),
    )  # fmt: skip
    for _ in range(dice.choice([0, 0, 2, 4, 6])):
        after = state.copy()
        play.apply(after, dice.choice(decisions.legal_moves(state)), Journal([]), stop)
        is_there = after.sites and type(after.sites[0].resource) is Goal
        if after.phase == "over" or decisions.to_move(after) != 0 or not is_there:
            break
        state = after
    return state


def check(state, moves):
    """How many goals were proved. Raises TooBig if the brute force needs more than `moves`."""
    worlds, proved = worlds_of(state), 0
    for at, (goal, best) in enumerate(zip(GOALS, BruteForce(moves).value(worlds), strict=True)):
        search = best_lines(seat_view(state), goal, site=1 if goal == "site" else None, seconds=inf)
        before = {"loot": state.active.loot, "points": lead(state)}.get(goal, 0)
        proved += search.complete
        if search.complete:
            assert search.lines[0].value == pytest.approx(best - before), goal
        for line in search.lines:
            game = wasteland.from_position(line.position)
            for move in line.moves:
                game.play(move)
            assert any(event.kind == "refresh" for event in game.log) and line.fired == fired(game.log)
            assert goal != "loot" or game.view(0).players[0].loot - before == line.outcome
            if search.complete:
                assert line.odds == BruteForce(inf).odds(worlds, line.moves, at, line.outcome + before)
                assert bool(line.needs) == (line.odds < 1)
    return proved


OF_RULES = (*STANDING_RULES, "when", "deploy", "attack", "take", "earn")


@pytest.mark.parametrize(
    ("seeds", "moves", "verbs"),
    [
        (range(14), 300, ()),
        pytest.param(range(14), 300, OF_RULES, marks=pytest.mark.long),
        *[pytest.param(range(at, at + 100), 1500, (), marks=pytest.mark.slow) for at in range(400, 900, 100)],
        pytest.param(range(100, 200), 1500, OF_RULES, marks=pytest.mark.slow),
    ],
    ids=lambda value: "rules" if value == OF_RULES else str(value or "any"),
)
def test_agrees_with_brute_force(seeds, moves, verbs):
    proofs = []
    for seed in seeds:
        try:
            proofs.append(check(small_state(seed, verbs), moves))
        except TooBig:
            continue
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert len(proofs) > len(seeds) / 4 and sum(proofs) > 0.85 * len(GOALS) * len(proofs)


@pytest.mark.parametrize("packs", [1, pytest.param(60, marks=pytest.mark.slow)])
def test_no_ceiling_is_passed_in_random_games(packs):
    checked = 0
    for seed in range(packs):
        dice = random.Random(seed)
        verbs = tuple(VERBS) if seed % 2 else (*dice.sample(list(VERBS), 8), "deploy", "move", "take")
        gangs = ("patrol", "hyenas")
        game = wasteland.new_game(gangs, seed=seed, pack=random_pack(seed, gangs, verbs))
        for _ in range(300):
            if game.is_over:
                break
            if (seen := game.view(game.to_move)).stage == "hire":
                checked += sum(check_ceilings(seen, dice) for _ in range(2))
            game.play(eager_move(game.legal_moves(), dice))
    assert checked > 100 * packs


def eager_move(moves, dice):
    return dice.choice(
        moves[:-1] if len(moves) > 1 and moves[-1] in ("pass", "no", "go") and dice.random() < 0.8 else moves
    )


def check_ceilings(seen, dice):
    """Plays out an hour at random, and counts the positions on the way."""
    state = searchable(known_state(seen), seen, True)
    forecaster, goals, ceilings = (
        Forecaster(state),
        [MostLoot(0), MostAbilities(), HoldSite("0"), HoldSite("0", True), MostPoints.at(known_state(seen))],
        [],
    )
    while state.phase != "over":
        if decisions.stage(state) != "hire":
            supply = forecaster.bounds(state).supply
            ceilings.append([goal.ceiling(state, supply, False) for goal in goals])
        move = eager_move(decisions.legal_moves(state), dice)
        state = dice.choice([*islice(outcomes(state, (move,), lambda *_: True, lambda *_: True), 3)]).state
    for goal, column in zip(goals, zip(*ceilings, strict=True), strict=False):
        assert goal.score(state) <= min(column), goal
    return len(ceilings)


LINES = {
    "merc.prize": "entry: gain 4 loot",
    "trick.prize": "gain 4 loot",
    "trick.dud": "hand +1 this hour",
}


def hour_with(line, deck=("merc.prize", "merc", "merc", "fighter"), rival=(), **rest):
    """The gang has just deployed a card with this line."""
    cards = {**bare_cards(), **pack_of(LINES | {"patrol.a": f"entry: {line}"})}
    players = [Player("patrol", hand=["patrol.a"], deck=list(deck)), Player("hyenas", hand=list(rival))]
    state = State(cards, Chance(), players, [Site(Goal("water"), 0)], phase="deploy", **rest)
    play.apply(state, parse_move("deploy patrol.a"), Journal([]))
    return state


@pytest.mark.parametrize(
    ("line", "rest", "odds"),
    [
        ("deploy 1 from top", {}, Fraction(1, 4)),
        ("deploy 1 from deck", {}, 1),
        ("look at 2, then deploy 1 of them", {}, Fraction(1, 2)),
        ("look at 1; may return it to bottom; deploy 1 from top", {}, Fraction(1, 2)),
        ("return this to top, then shuffle deck, then draw 1, then deploy 1 mercenary", {}, Fraction(1, 5)),
        ("deploy 1 from mercenary deck", {"mercenaries": ("merc", "merc", "merc.prize")}, Fraction(1, 3)),
        (
            "renew market, then deploy 1 from market",
            {"market": ["merc"], "mercenaries": ("merc", "merc.prize")},
            Fraction(1, 2),
        ),
        ("draw 1 trick, then play 1 trick", {"trick_deck": ("trick.dud",)}, Fraction(1, 2)),
    ],
)
def test_the_chance_of_a_prize(line, rest, odds):
    search = best_lines(seat_view(hour_with(line, **rest)), seconds=inf)
    assert search.complete and search.lines[0].value == pytest.approx(float(4 * odds))
    assert wasteland.judge(search.lines[0].position | {"moves": list(search.lines[0].moves)})["ok"]


@pytest.mark.parametrize(
    "deck", [("merc.prize", "patrol.a"), ("merc", "merc.prize"), ("merc", "merc", "merc.prize")]
)
@pytest.mark.parametrize(
    "line",
    [
        "look at 1; either deploy 1 from top or gain 1 loot",
        "look at 2; may shuffle deck; either deploy 1 from top or gain 1 loot",
        "look at 2, then deploy 1 of them",
        "look at 2, then fetch 1 of them, then return the rest to bottom; may draw 1; deploy 1",
    ],
)
def test_a_look_or_a_shuffle_counts_though_it_moves_no_card(line, deck):
    assert check(hour_with(line, deck), inf) == len(GOALS)


def test_a_card_that_was_looked_at_is_known_and_the_others_are_not():
    def value(*deck):
        state = hour_with("look at 1; either deploy 1 from top or gain 1 loot or deploy 2 from top", deck)
        before = best_lines(seat_view(state), seconds=inf)
        play.apply(state, parse_move("use patrol.a"), Journal([]))
        return before, best_lines(seat_view(state), seconds=inf).lines[0].value

    before, known = zip(
        *[value(*deck) for deck in permutations(["merc.prize", "merc", "fighter"])], strict=True
    )
    assert all(each == before[0] for each in before)
    assert known == (4, 4, 2, 2, 2, 2)


def test_nothing_is_proved_that_hangs_on_an_opponents_hidden_cards():
    line = "return 1 mercenary from enemy hand to deck; if so: gain 1 loot"
    assert not best_lines(seat_view(hour_with(line, rival=["merc"])), seconds=inf).complete
    assert best_lines(
        seat_view(hour_with(line.replace(" mercenary", ""), rival=["merc"])), seconds=inf
    ).complete


def test_nothing_is_proved_after_a_card_is_buried_unseen():
    state = hour_with("return 1 from top to bottom; either deploy 1 from top or gain 1 loot")
    assert not best_lines(seat_view(state), seconds=inf).complete


def test_a_verb_that_the_search_does_not_know_is_searched_in_full(monkeypatch):
    monkeypatch.setattr(trees, "_AS_NAMED", ())
    search = best_lines(seat_view(hour_with("either gain 1 loot or deploy 1 from deck")), seconds=inf)
    assert search.complete and search.lines[0].value == 4


@pytest.mark.parametrize("seed", range(4))
def test_with_no_time_it_still_has_a_line(seed):
    line = best_lines(seat_view(small_state(seed)), "abilities", seconds=0).lines[0]
    assert wasteland.judge(line.position | {"moves": list(line.moves)})["ok"]
