import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from raiders_core import BadInput, wasteland
from raiders_core.wasteland.abilities.reading import parse_ability
from raiders_core.wasteland.abilities.wording import ability_text
from tests.support.paths import ROOT


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("deploy 1", "Deploy a henchman from your hand."),
        ("  Deploy  AN on-entry MERC. ", "Deploy an on-entry mercenary from your hand."),
        ("move 1 to own site", "Move a healthy henchman from your base to a site that you hold."),
        ("heal all", "Heal all wounded henchmen."),
        ("wound 2", "Wound 2 healthy henchmen on an enemy base (its owner picks)."),
        ("wound all", "Wound all healthy henchmen on an enemy base."),
        ("if no slaves here: gain 2 slaves here", "If there are no slaves here, gain 2 slaves here."),
        ("draw 1 per trophy, up to 3", "Draw 1 card for each won site, up to 3."),
        (
            "dismiss this; if so: take all loot from here",
            "Dismiss this henchman. If you did, take all the loot from this site.",
        ),
        ("defense -2 at an enemy site this hour", "An enemy site has −2 defence this hour."),
    ],
)
def test_text_is_generated_from_the_line(line, text):
    assert ability_text(parse_ability(line, "capture")) == text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deplyo 1", "no effect 'deplyo'; did you mean 'deploy'?"),
        ("deploy 2 figthers", "did you mean 'fighter'?"),
        ("draw", "needs its number"),
        ("draw 21", "amounts run from 1 to 20"),
        ("take 1 loot from here", "on-capture abilities only"),
        ("if so: draw 1", "needs an effect before it"),
        ("dismiss a fighter from enemy base", "only greys"),
        ("heal 1 healthy", "only on the wounded"),
        ("onslaught +1", "its duration"),
        ("; ".join(["draw 1"] * 9), "at most 8 effects"),
        ("draw 1" + " " * 1000, "at most 1000 characters"),
    ],
)
def test_a_bad_line_names_its_fault(line, cause):
    with pytest.raises(BadInput) as error:
        parse_ability(line, "entry")
    assert cause in str(error.value)


LINES = [card.line.split() for card in wasteland.practice_pack().values()]
WORDS = sorted({word for line in LINES for word in line} | {"all", "this", "0", "-0", "٣", "{", "while"})


@given(
    st.sampled_from(LINES),
    st.integers(0, 12),
    st.integers(0, 2),
    st.lists(st.sampled_from(WORDS), max_size=2),
)
def test_a_garbled_line_is_read_or_refused(words, at, dropped, added):
    try:
        ability = parse_ability(" ".join(words[:at] + added + words[at + dropped :]), "capture")
    except BadInput as error:
        assert str(error).endswith((".", "?"))
    else:
        assert ability_text(ability).endswith(".")


def test_the_manuals_examples_read_as_it_says():
    manual = (ROOT / "docs" / "cards" / "abilities.md").read_text(encoding="utf-8")
    opening = manual[manual.index("## The ability language") : manual.index("## Sentences")]
    examples = re.findall(r"^\| `(.+)` \| (.+) \|$", opening, re.MULTILINE)
    assert len(examples) == 7
    assert [(line, ability_text(parse_ability(line, "capture"))) for line, _ in examples] == examples
