"""Links and codes come through a messenger whole, or are refused."""

import random
import textwrap

import pytest

from raiders_core.engine.errors import BadInput
from raiders_core.take_home import codes
from raiders_core.take_home.homework import Homework, Results, fingerprint, read_results
from raiders_core.take_home.links import Carried, link_to, read_link, site_address
from raiders_core.text import languages
from raiders_core.tutor.history import History
from tests.support.paths import SAMPLES

BARE = Homework("00ff10", "Неделя 1", ("aim", "scrap-setup"), ("8a0f4a99",))
GIVEN = BARE._replace(edition=fingerprint(BARE.goals()))
STARS = {"first-site": 3, "puzzle-8a0f4a99": 1}
CODE = Results.of(GIVEN, "abcdef", "Анна", STARS | {"one-hire": 3}).code()


def results_in(text):
    return [read_results(each.body) for each in codes.codes_in(text)]


@pytest.mark.parametrize(
    "mangled",
    [
        CODE,
        CODE.lower(),
        CODE.replace("-", " — "),
        "\r\n> ".join(textwrap.wrap(CODE.replace("-", ""), 7)),
        "\u200b".join(CODE),
        "%C2%AD%0A".join(CODE),
        CODE.translate(str.maketrans("01ACEHKMPTX", "OlАСЕНКМРТХ")),
        f"[12:01] Anna: here is my Raiders homework *{CODE}*thanks 123",
    ],
)
def test_a_code_survives_a_messenger(mangled):
    (results,) = results_in(mangled)
    assert (results.name, results.sender, results.stars(GIVEN.goals())) == ("Анна", "abcdef", (STARS, 0))


def test_a_code_is_short():
    assert len(CODE.replace("-", "")) <= 45


def test_every_slip_and_cut_is_noticed_and_spares_the_next_code():
    plain = CODE.replace("-", "")
    slips = [
        plain[:at] + ("Z" if plain[at] != "Z" else "2") + plain[at + 1 :] for at in range(4, len(plain) - 1)
    ]
    for bad in [*slips, *(plain[:at] for at in range(4, len(plain) - 1))]:
        assert [each.fault for each in codes.codes_in(f"{bad}\n{CODE}")] == ["damaged", ""]


def test_a_site_of_another_edition_names_what_was_solved():
    teachers = ["gone", "puzzle-8a0f4a99", "first-site"]
    given = GIVEN._replace(edition=fingerprint(teachers), lessons=("aim", "scrap-setup", "unheard-of"))
    (results,) = results_in(Results.of(given, "abcdef", "Ann", STARS | {GIVEN.goals()[1]: 2}).code())
    assert results.stars(teachers) == (STARS, 1)
    assert [task.game for task in given.tasks()] == ["wasteland", "scrap", "", "wasteland"]


def test_a_link_carries_homework_and_progress_in_its_fragment():
    carried = Carried("Ann (2)", "abcdef", History((("first-site", 3, 1e9),), (("hire.one", 1, "", 1e9),)))
    link = link_to("https://club.example/r/", GIVEN.code(), carried.code())
    assert link.partition("#")[0] == "https://club.example/r/homework.html"
    assert read_link(link) == read_link(f"Look: {link.lower()}. See you!") == (GIVEN, carried, False)
    assert read_link(link[:-9]) == (GIVEN, None, True)
    assert read_link(f"[{link[:60]}…]({link})") == (GIVEN, carried, False)
    with languages.speaking("ru"):
        for site in ("https://club.example/", "https://club.example/ru/"):
            assert link_to(site, "X") == "https://club.example/ru/homework.html#X"


def test_progress_that_is_too_long_for_a_link_is_left_out():
    dice = random.Random(1)
    answers = tuple(("hire.one", 1, "", dice.random() * 1e9) for _ in range(5000))
    assert Carried("Ann", "abcdef", History(answers=answers)).code() == ""


def made_up(kind, **document):
    return codes.encoded(kind, codes.packed(document))


SOUND = {"m": "00ff10", "t": "", "l": ["aim"], "p": [], "e": "000000"}


@pytest.mark.parametrize(
    ("link", "told"),
    [
        ("https://club.example/homework.html", "no homework in that link"),
        (GIVEN.code()[:-9], "damaged"),
        (GIVEN.code().replace("RZH1", "RZH2"), "newer Raiders Tutor"),
        (Carried("Ann", "abcdef", History()).code()[:-9], "damaged"),
        (CODE, "for your teacher"),
        (codes.encoded("H", b"not deflated"), "damaged"),
        (made_up("H", **SOUND | {"l": []}), "damaged"),
        (made_up("H", **SOUND | {"l": ["../<b>"]}), "damaged"),
        (made_up("H", **SOUND | {"p": [str(at) for at in range(21)]}), "damaged"),
        (made_up("H", **SOUND | {"m": "zz"}), "damaged"),
        (made_up("P", name="A", sender="abcdef", stars=[["first-site", 99, 1]]), "damaged"),
        (made_up("P", name="A", sender="abcdef", answers=[["a", 1, "", 1e300]]), "damaged"),
        pytest.param("x" * 200_001, "too long", id="long"),
        pytest.param("RZH1 " * 301, "more than 300 codes", id="many"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(link, told):
    assert read_link(made_up("H", **SOUND))[0].lessons == ("aim",)
    with pytest.raises(BadInput, match=told):
        read_link(link)


def test_any_bytes_are_results_or_nothing():
    dice = random.Random(2)
    bodies = [
        dice.randbytes(7) + bytes([dice.randrange(4)]) + dice.randbytes(dice.randrange(9)) for _ in range(500)
    ]
    read = [results for body in [b"", *bodies] if (results := read_results(body))]
    assert 0 < len(read) < len(bodies)
    for results in read:
        stars, _ = results.stars(GIVEN.goals())
        assert set(stars) <= set(GIVEN.goals()) and set(stars.values()) <= {1, 2, 3}


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" club.example ", "https://club.example/"),
        ("http://192.0.2.7:8000/raiders", "http://192.0.2.7:8000/raiders/"),
        ("https://club.example/r/index.html?a=1#b", "https://club.example/r/"),
        (
            "https://club.example/наш клуб/",
            "https://club.example/%D0%BD%D0%B0%D1%88%20%D0%BA%D0%BB%D1%83%D0%B1/",
        ),
    ],
)
def test_a_sites_address_is_its_folder(typed, address):
    assert site_address(typed) == address == site_address(address)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "club",
        "javascript:alert(1)",
        "javascript://a.b/",
        "file:///site",
        "https://a:b@c.d",
        "http://[",
        "a b.c",
    ],
)
def test_what_is_no_sites_address_is_refused(typed):
    with pytest.raises(BadInput, match="not a site's address"):
        site_address(typed)


def test_the_samples_of_version_1_are_read():
    given, carried, _ = read_link((SAMPLES / "homework-link-1.txt").read_text())
    assert (given.title, given.lessons, given.puzzles) == ("Week 1", ("aim", "hire"), ("8a0f4a99",))
    assert (carried.name, carried.history.star_count) == ("Anna", 3)
    in_order, by_name = results_in((SAMPLES / "homework-results-1.txt").read_text())
    assert (in_order.is_by_name, by_name.is_by_name) == (False, True)
    assert by_name.stars(["one-hire", "first-site"]) == ({"first-site": 3, "one-hire": 2}, 0)
