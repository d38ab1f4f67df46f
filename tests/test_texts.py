import json
import re
from pathlib import Path

import pytest

from raiders_core import wasteland
from raiders_core.engine import text
from raiders_core.wasteland import messages
from raiders_widgets import messages as panel_messages
from raiders_widgets.cli import main

ROOT = Path(__file__).parents[1]
SOURCES = sorted([*(ROOT / "raiders_core").rglob("*.py"), *(ROOT / "widgets").rglob("*.py")])


def test_the_rules_page_is_the_rulebook(capsys):
    main(["rules"])
    assert (ROOT / "docs" / "rules.md").read_text(encoding="utf-8") == capsys.readouterr().out


def test_every_message_and_rule_that_the_code_names_exists():
    catalogues = {
        "engine.text": text.say,
        "wasteland.messages": messages.say,
        "widgets.messages": panel_messages.say,
    }
    refusals = 0
    for path in SOURCES:
        source = path.read_text(encoding="utf-8")
        for module, catalogue in catalogues.items():
            if re.search(rf"{module} import .*\bsay\b(?! as)", source):
                assert set(re.findall(r'\bsay\(\s*"([\w.-]+)"', source)) <= catalogue.messages.keys(), path
        for rule, message in re.findall(r'refuse\(\s*"([\w.-]+)", "([\w-]+)"', source):
            assert rule in wasteland.RULEBOOK and f"refusal.{message}" in messages.say.messages
            refusals += 1
    assert refusals > 20


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").rglob("*.ipynb")), ids=lambda path: path.name)
def test_notebooks_are_committed_without_output(path):
    notebook = json.loads(path.read_bytes())
    assert "widgets" not in notebook["metadata"]
    assert not any(cell.get("outputs") for cell in notebook["cells"])
