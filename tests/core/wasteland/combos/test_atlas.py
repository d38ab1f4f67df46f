import gzip
import math
import pickle
import random
from dataclasses import replace
from functools import cache
from itertools import permutations

import networkx as nx
import pytest

from raiders_core import combos, wasteland
from raiders_core.bots.results import Estimate
from raiders_core.engine.errors import BadInput
from raiders_core.engine.events import SILENT
from raiders_core.text.languages import speaking
from raiders_core.wasteland.combos.measured import Survey, extended, keep, shipping, storage, survey_of
from raiders_core.wasteland.combos.measured.hours import following, play_game
from raiders_core.wasteland.combos.measured.paths import Reader
from raiders_core.wasteland.combos.measured.results import combos_table
from raiders_core.wasteland.combos.measured.tallies import Count, mean_of
from raiders_core.wasteland.combos.measured.trials import Replays
from tests.support.combo_packs import pack_of
from tests.support.random_trees import random_pack

VETERAN = wasteland.veteran_pack()
SHIPPED = [(name, gang) for name in storage.SHIPPED for gang in wasteland.GANGS]
REGENERATE = "run python -m raiders_core.wasteland.combos.measured.shipping"


def widely(cases, quick=1):
    return [*cases[:quick], *[pytest.param(*case, marks=pytest.mark.long) for case in cases[quick:]]]


def hours_of(position):
    state, hours = wasteland.RULES.read_position(position, SILENT), []
    left = len(position["moves"])
    for hour in play_game(state, following(position["moves"])):
        hours.append(hour)
        if not (left := left - len(hour.moves)):
            return hours
    raise AssertionError("the game ended before the moves")


def path_of(combo):
    return combo.cards[0], *[part for link in combo.links for part in (link.kind, link.target)]


def check(combo, pack):
    """The witness shows it, and each counter's position doesn't, while its control does."""
    verdict = wasteland.judge(combo.witness)
    assert verdict["ok"] and combo.witness["turn"] == combo.gang
    fired = [
        (verdict["fired"][each["cause"]]["card"], each["card"])
        for each in verdict["fired"]
        if each["cause"] is not None
    ]
    assert all((link.source, link.target) in fired for link in combo.links if link.kind == "triggers")
    hours, reader = hours_of(combo.witness), Reader(pack.known)
    assert len(hours) == 1 + 2 * any(link.later for link in combo.links)
    assert path_of(combo) in reader.passage(hours[0] if hours[1:] else None, hours[-1]).paths()
    assert len(combo.steps) == len(combo.cards) == len(set(combo.cards)) and combo.needs
    for counter in combo.counters:
        assert wasteland.judge(counter.position)["ok"] and wasteland.judge(counter.control)["ok"]
        assert counter.position | {"moves": []} == counter.control | {"moves": []}
        (rival, stopped), (idle, free) = hours_of(counter.position), hours_of(counter.control)
        assert stopped.start.active.gang == combo.gang and rival.moves != idle.moves
        assert not counter.card or counter.card in [move.card for move in rival.moves]
        assert path_of(combo) not in reader.passage(None, stopped).paths()
        assert combo.cards[-1] in [act.card for act in free.acts]
        assert 0 < counter.stopped <= counter.tried


@pytest.mark.parametrize(("name", "gang"), SHIPPED)
def test_the_shipped_figures_are_of_todays_cards(name, gang):
    document = storage.shipped_document(name, gang)
    assert document["fingerprint"] == storage.fingerprint(gang, shipping.PACKS[name]()), REGENERATE
    assert (document["version"], document["games"]) == (storage.VERSION, shipping.GAMES[name]), REGENERATE


@pytest.mark.parametrize(("name", "gang"), widely(SHIPPED[::-1], 2))
def test_the_shipped_figures_are_of_todays_rules_and_bot(name, gang):
    assert storage.shipped_document(name, gang)["probe"] == shipping.probe(name, gang), REGENERATE


@pytest.mark.parametrize(("name", "gang"), widely(SHIPPED[::-1]))
def test_every_shipped_combo_replays(name, gang):
    pack = shipping.PACKS[name]()
    for combo in combos.atlas(gang, pack):
        check(combo, pack)


@pytest.mark.parametrize("gang", wasteland.GANGS)
def test_each_veteran_gang_has_five_kinds_of_combo_that_surely_pay(gang):
    found = combos.atlas(gang, VETERAN)
    assert len({combo.kind for combo in found if combo.counters}) >= 5
    assert [combo.worth for combo in found] == sorted((combo.worth for combo in found), reverse=True)
    assert not any(set(a.cards) <= set(b.cards) for a, b in permutations(found, 2))
    for combo in found:
        assert 0 < combo.payoff.low < combo.payoff.value < combo.payoff.high
        assert 0 < combo.frequency_interval.low < combo.frequency < combo.frequency_interval.high


def test_the_measured_graph_is_the_gangs_part_of_the_graph_and_exports(tmp_path):
    measured, whole = combos.measured_graph("Гиены", VETERAN), combos.graph(VETERAN)
    part = whole.subgraph(card.id for card in VETERAN.values() if card.gang in (None, "hyenas"))
    assert set(measured.edges) == set(part.edges) and set(measured) == set(part)
    edge = measured.edges["hyenas.stalker", "hyenas.bone-picker", "enables"]
    assert edge["frequency"] > 2 and edge["payoff_low"] > 0 and edge["label"] == "wounded enemies"
    combos.write_graphml(measured, tmp_path / "hyenas.graphml")
    read = nx.read_graphml(tmp_path / "hyenas.graphml")
    assert edge["payoff"] in [data["payoff"] for _, _, data in read.edges(data=True)]
    assert ">inf<" not in (tmp_path / "hyenas.graphml").read_text()


def test_a_combo_is_worded_in_the_current_language_and_is_the_callers_own():
    first = combos.atlas("slavers", VETERAN)
    assert first[0].name in first[:1]._repr_markdown_() and first[0].steps[0] in first[0]._repr_markdown_()
    first[0].witness["players"].clear()
    with speaking("ru"):
        found = combos.atlas("slavers", VETERAN)
        assert all(not any("a" <= letter <= "z" for letter in each.as_table().text()) for each in found)
    assert found[0].witness["players"]


def test_the_list_gives_points_a_game_an_interval_from_both_its_factors():
    combo = combos.atlas("slavers", VETERAN)[0]
    combo = replace(combo, frequency=2, frequency_interval=Estimate(2, 1.7, 2.3), payoff=Estimate(10, 8, 12))
    assert combos_table([combo]).rows[0][-1] == "+20.0 (+15.0 to +25.0)"


LINES = {
    "patrol.maker": "entry: gain 2 fanatics",
    "patrol.seller": "capture: if 1+ fanatics at base: gain 7 loot",
    "patrol.loner": "capture: gain 3 loot",
}


def test_a_trial_pays_for_what_cards_gain_together_and_not_for_what_they_gain_apart():
    me = {"gang": "patrol", "hand": ["patrol.maker"], "base": ["patrol.seller", "patrol.loner"]}
    position = {
        "cards": {card.id: card.definition() for card in pack_of(LINES).values()},
        "sites": [{"resource": "water", "loot": 1}],
        "players": [me, {"gang": "hyenas"}],
        "days": 1,
        "moves": ["pass", "deploy patrol.maker", "use patrol.maker", "send 1: patrol.seller", "pass"],
    }
    replays = Replays(hours_of(position))
    assert replays.gains(["patrol.maker", "patrol.seller"]) == (7,)
    assert replays.gains(["patrol.maker", "patrol.loner"]) == (0,)
    assert replays.gains(list(LINES)) == (7, 7, 7, 0)


def test_intervals_hold_the_truth_as_often_as_they_say():
    dice, means, rates = random.Random(1), 0, 0
    for _ in range(600):
        _, low, high = mean_of([dice.gauss(2, 3) for _ in range(dice.randint(2, 12))])
        means += low < 2 < high
        count = Count()
        for times in dice.choices([0, 1, 4], [7, 2, 1], k=60):
            count = count.plus(times) if times else count
        rates += count.rate(60).low < 0.6 < count.rate(60).high
    assert 555 < means < 585 and 545 < rates < 595
    assert mean_of([1.5]) == (1.5, -math.inf, math.inf)


OWN = VETERAN.overlaid(
    pack_of({"hyenas.bone-picker": "capture: gain 2 loot per wounded at enemy bases"}).values()
)


@cache
def begun():
    return extended(Survey("hyenas", OWN), 2)


def test_rounds_add_up_to_the_same_survey_and_survive_the_cache(tmp_path):
    assert survey_of("hyenas", OWN, tmp_path).games == 0
    keep(extended(Survey("hyenas", OWN), 1), tmp_path)
    steps, resumed = [], pickle.loads(pickle.dumps(survey_of("hyenas", OWN, tmp_path)))  # noqa: S301
    resumed = extended(resumed, 2, progress=lambda *step: steps.append(step))
    assert resumed.tallies == begun().tallies and steps == [(1, 120), (2, 120)] and not resumed.is_done


def test_the_cache_follows_the_cards_but_not_their_names_and_a_damaged_one_is_ignored(tmp_path):
    keep(begun(), tmp_path)
    card = OWN["hyenas.bone-picker"]
    assert survey_of("hyenas", OWN.overlaid([replace(card, name="Vulture")]), tmp_path).games == 2
    assert survey_of("hyenas", OWN.overlaid([replace(card, copies=2)]), tmp_path).games == 0
    (file,) = tmp_path.rglob("*.gz")
    for content in (
        file.read_bytes()[:-9],
        b"",
        b"text",
        gzip.compress(b"[]"),
        gzip.compress(b'{"version":9}'),
    ):
        file.write_bytes(content)
        assert survey_of("hyenas", OWN, tmp_path).games == 0
    keep(begun(), file)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: combos.atlas("hyena pack"), "hyena pack"),
        (lambda: combos.atlas("hyenas", games=10**6), "games"),
        (lambda: combos.measured_graph("hyenas", "veteran"), "veteran"),
        (lambda: combos.atlas("hyenas", pack_of(LINES)), "Hyenas"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(BadInput, match=words):
        call()


@pytest.mark.long
def test_a_users_card_is_found_in_its_combo(monkeypatch, tmp_path):
    monkeypatch.setenv("RAIDERS_HOME", str(tmp_path))
    found = combos.atlas("hyenas", OWN, games=10)
    assert found[0].cards[-1] == "hyenas.bone-picker" and found[0].payoff.value > 3
    for combo in found:
        check(combo, OWN)
    assert combos.atlas("hyenas", OWN, games=10, progress=lambda *_: pytest.fail("played again")) == found


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_pack_of_the_whole_language_can_be_measured(seed):
    pack = random_pack(seed, ("patrol", "hyenas"))
    survey = extended(Survey("patrol", pack), 6)
    assert survey.graph().graph["games"] == 6
    for combo in survey.combos():
        check(combo, pack)
        with speaking("ru"):
            assert survey.combos()._repr_markdown_()
    deck = [card.id for card in pack.fighters("patrol")]
    assert all(each.reason for each in combos.hiring_advice(deck, [c.id for c in pack.mercenaries()], pack))
