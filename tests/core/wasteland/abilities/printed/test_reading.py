import random
import re
from pathlib import Path

import pytest

from raiders_core import BadInput, wasteland
from raiders_core.text.languages import LANGUAGES, speaking
from raiders_core.wasteland.abilities.printed import (
    NotUnderstood,
    TriggerClash,
    TwoMeanings,
    examples,
    read_ability,
)
from raiders_core.wasteland.abilities.printed.grammar.words import UNKNOWN, lexicon, pieces
from raiders_core.wasteland.abilities.reading import parse_ability
from raiders_core.wasteland.abilities.tree import effects
from raiders_core.wasteland.abilities.verbs import VERBS
from raiders_core.wasteland.abilities.wording import ability_text
from raiders_core.wasteland.abilities.writing import line_of
from tests.benchmarks.printed_texts import COLUMNS, meant, outcome, rows
from tests.support.paths import ROOT
from tests.support.random_trees import random_ability

HERE = Path(__file__).parent
ROUNDS = sorted(path.stem for path in HERE.glob("round*.tsv"))
TRIGGERS = ("entry", "capture", "trick")


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def line(text, trigger=None, name=""):
    return line_of(read_ability(text, trigger, name).ability)


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("samples", 1),
        *(long(name, 4) for name in ROUNDS),
        *(slow(name, 1) for name in ROUNDS),
    ],
)
def test_model_written_cards_mean_their_line_or_are_refused(name, step):
    """The cards and their lines are model-written. `refused` lists the languages that are not read."""
    for row in rows(HERE / f"{name}.tsv")[::step]:
        for language in COLUMNS:
            found = outcome(row, language)
            if language in row["refused"]:
                assert isinstance(found, BadInput), row[language]
            else:
                assert found in meant(row), row[language]


@pytest.mark.parametrize("step", [5, long(1)])
def test_a_kind_of_sentence_means_its_line_or_is_refused(step):
    """Model-written. One with no line is a near miss, which it would be a guess to read."""
    for row in rows(HERE / "sentences.tsv")[::step]:
        if row["line"]:
            assert line(row["text"]) == row["line"], row["text"]
        else:
            with pytest.raises(BadInput):
                pytest.fail(f"{row['text']} is read as {line(row['text'])}")


@pytest.mark.parametrize("language", COLUMNS)
def test_every_synonym_stands_for_known_words(language):
    known = lexicon(language)
    for kind, meaning in set(known.spelt.values()):
        if kind == "SAME_AS":
            assert UNKNOWN not in {word.kind for word in known.words(pieces(meaning))}, meaning


def assert_reads_back(ability, trigger):
    for language in LANGUAGES:
        with speaking(language):
            text = str(ability_text(ability))
        assert read_ability(text, trigger).ability == ability, text


@pytest.mark.parametrize(("seed", "count"), [(1, 8), slow(2, 40), slow(3, 400)])
def test_random_trees_read_back(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        trigger = rng.choice(TRIGGERS)
        assert_reads_back(random_ability(rng, trigger), trigger)


@pytest.mark.parametrize("step", [6, slow(1)])
def test_every_shipped_card_reads_back(step):
    shipped = [getattr(wasteland, name)() for name in wasteland.__all__ if name.endswith("_pack")]
    for card in [card for pack in shipped for card in pack.known.values() if card.ability][::step]:
        assert_reads_back(card.ability, card.trigger)


@pytest.mark.long
@pytest.mark.parametrize("trigger", ["capture", "trick"])
def test_whatever_is_offered_is_understood(trigger):
    assert len(examples(trigger)) > 40
    for notation in examples(trigger):
        assert_reads_back(parse_ability(notation, trigger), trigger)


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("Активация: на входе. Свойство: вылечите ДВОИХ раненых", "heal 2"),
        ("На входе — на базу двух рабов возьмите!", "gain 2 slaves"),
        ("При захвате: возьмите 1 хабар с этой точка", "take 1 loot from here"),
        ("На входе: наймите свободного наемника", "hire 1 mercenary"),
        ("On entry: heal 2", "heal 2"),
        (
            "На входе: любой соперник ранит бойца. Если это удалось или в руке нет рабов или фанатиков,"
            " до конца часа ваша точка получает +2 к защите.",
            "wound 1 fighter; if so or no tokens at hand: defence +2 at own site this hour",
        ),
        ("Hour trick. Deploy a fighter.", "deploy 1 fighter"),
        ("При захвате: верните Чёрную вдову в руку.", "return this to hand"),
        ("On entry: remove a Slave from your base: gain 2 loot.", "dismiss 1 slave; if so: gain 2 loot"),
        ("On entry: look at the top 2 cards of your deck: play one.", "look at 2, then deploy 1 of them"),
        ("On entry: on the last day, gain 2 loot.", "if last-day: gain 2 loot"),
        ("On entry: wound another of your henchmen.", "wound 1 other from base"),
        ("На входе: найдите в колоде наёмника, покажите его и возьмите в руку.", "fetch 1 mercenary"),
        (
            "On capture: take 1 loot from this point, or 2 if this is a water point.",
            "if here has water: take 2 loot from here; otherwise: take 1 loot from here",
        ),
    ],
)
def test_a_text_means_its_line(text, notation):
    assert line(text, name="Чёрная вдова") == notation


def test_a_name_that_is_a_word_of_the_game_has_both_meanings():
    assert line("На входе: верните Бойца из ям в руку.", name="Боец-из-ям") == "return this to hand"
    with pytest.raises(TwoMeanings):
        read_ability("На входе: замешайте Лидера с базы в колоду.", None, "Лидер")


def test_a_heading_sets_the_trigger_or_must_agree_with_it():
    assert read_ability("On capture: draw a card.", None).trigger == "capture"
    assert read_ability("Уловка на час. Возьмите карту.", None).trigger == "trick"
    with pytest.raises(TriggerClash, match="begins as an on-capture ability, but the card is an on-entry"):
        read_ability("On capture: draw a card.", "entry")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Draw two cards at random.", ["random"]),
        ("Возьмите две карты вслепую.", ["вслепую"]),
        ("Draw 2 cards today.", ["today"]),
        ("Do not draw a card.", ["draw"]),
        ("Take 1 loot from an opponent's trophies.", None),
        ("Return an enemy henchman from an enemy site to your hand.", ["an enemy henchman"]),
        ("Соперник берёт 2 карты.", None),
        ("Day trick. Draw a card.", ["Day trick."]),
    ],
)
def test_words_that_are_not_understood_are_marked_and_others_offered(text, marked):
    with pytest.raises(NotUnderstood) as caught:
        read_ability(text, "trick")
    refusal = caught.value
    assert refusal.marks and marked in (None, [text[start:end] for start, end in refusal.marks])
    assert refusal.nearest and all(read_ability(each, "trick") for each in refusal.nearest)


@pytest.mark.parametrize("notation", ["hire all", "hire any number", "deploy all from market quietly"])
@pytest.mark.parametrize("language", COLUMNS)
def test_all_of_the_market_is_said_to_go_on_through_refills(notation, language):
    ability = parse_ability(notation, "trick")
    assert_reads_back(ability, "trick")
    with speaking(language):
        plain = re.sub(r" \(.+\)", "", ability_text(ability))
    with pytest.raises(NotUnderstood, match="refills the market"):
        read_ability(plain, "trick")


def test_a_slip_is_offered_mended():
    with pytest.raises(NotUnderstood) as caught:
        read_ability("На входе: разверните двух подручнх.", None)
    assert caught.value.is_misspelt and line(caught.value.nearest[0]) == "heal 2"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Раньте подручного.", {"wound 1", "wound 1 from base"}),
        ("Возьмите хабар с этой точки.", {"take 1 loot from here", "take all loot from here"}),
        (
            "Draw a card and heal a henchman or gain a Slave.",
            {"draw 1; either heal 1 or gain 1 slave", "either draw 1, then heal 1 or gain 1 slave"},
        ),
    ],
)
def test_both_meanings_are_shown(text, lines):
    with pytest.raises(TwoMeanings) as caught:
        read_ability(text, "capture")
    assert set(caught.value.meanings) == {parse_ability(each, "capture") for each in lines}
    assert all(ability_text(each) in str(caught.value) for each in caught.value.meanings)


@pytest.mark.parametrize(("seed", "count"), [(1, 20), slow(2, 150)])
def test_a_damaged_text_is_read_or_refused_and_never_crashes(seed, count):
    rng = random.Random(seed)
    cards = rows(HERE / "round1.tsv") + rows(HERE / "round2.tsv")
    for _ in range(count):
        language, row = rng.choice(COLUMNS), rng.choice(cards)
        words, at = row[language].split(), rng.randrange(2, len(row[language].split()))
        words[at : at + rng.randrange(3)] = rng.sample(rng.choice(cards)[language].split(), 2)
        found = outcome(row | {language: " ".join(words)}, language)
        assert str(found) if isinstance(found, BadInput) else ability_text(found)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Возьмите карту. " * 100, "at most 1500"),
        ("Возьмите " + "с базы " * 40, "too tangled"),
        ("На входе:", "no ability"),
        ("Раньте, затем " * 100, "too tangled"),
    ],
)
def test_a_text_past_a_limit_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_ability(text, "entry")


def test_every_verb_that_does_something_by_itself_is_offered():
    offered = {each.verb for line in examples("capture") for each in effects(parse_ability(line, "capture"))}
    assert VERBS.keys() - offered == {"name", "shuffle"}


def test_the_manuals_examples():
    page = (ROOT / "docs/cards/printed-text.md").read_text(encoding="utf-8")
    table = re.findall(r"^\| (.+\.) \| (.+\.) \|$", page.partition("## ")[0], re.MULTILINE)
    assert len(table) == 4
    assert [(text, ability_text(read_ability(text, None).ability)) for text, _ in table] == table
