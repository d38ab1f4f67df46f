import json
import re
from collections import Counter
from importlib import import_module

import pytest

from raiders_core.games import GAMES
from raiders_core.text.catalogue import Catalogue
from raiders_core.tutor.essays import essays
from raiders_widgets.cli.commands import main
from tests.support.paths import ROOT

SOURCES = sorted([*(ROOT / "raiders_core").rglob("*.py"), *(ROOT / "widgets").rglob("*.py")])


@pytest.mark.parametrize(("options", "page"), [([], "rules.md"), (["--game", "scrap"], "scrap-rules.md")])
def test_the_rules_page_is_the_rulebook(capsys, options, page):
    main(["rules", *options])
    assert (ROOT / "docs" / "play" / page).read_text(encoding="utf-8") == capsys.readouterr().out


def _module(path):
    top = ROOT / "widgets" if path.is_relative_to(ROOT / "widgets") else ROOT
    return import_module(".".join(path.relative_to(top).with_suffix("").parts).removesuffix(".__init__"))


def test_every_message_and_rule_that_the_code_names_exists():
    named, unknown = Counter(), []
    for path in SOURCES:
        source = path.read_text(encoding="utf-8")
        for name, message in re.findall(r'(?<![\w.])(_?say\w*)\(\s*"([\w.-]+)"\s*[,)]', source):
            if isinstance(catalogue := getattr(_module(path), name, None), Catalogue):
                named["message"] += 1
                if not any(message in each.messages for each in (catalogue, *catalogue.fallbacks)):
                    unknown.append((path.name, message))
        for rule, message in re.findall(r'(?<![\w.])refuse\(\s*"([\w.-]+)",\s*"([\w-]+)"', source):
            game = import_module(_module(path).refuse.__module__)
            named[game.__name__] += 1
            if rule not in game.RULEBOOK or f"refusal.{message}" not in game.say.messages:
                unknown.append((path.name, rule, message))
    assert unknown == []
    assert len(named) == len(GAMES) + 1 and min(named.values()) > 20


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").rglob("*.ipynb")), ids=lambda path: path.name)
def test_only_essays_are_committed_with_output(path):
    notebook = json.loads(path.read_bytes())
    assert "widgets" not in notebook["metadata"]
    assert any(cell.get("outputs") for cell in notebook["cells"]) == (path.stem in essays())
