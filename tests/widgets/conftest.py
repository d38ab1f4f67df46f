from dataclasses import replace

import pytest

from raiders_core.wasteland.combos.measured import survey_of


@pytest.fixture(autouse=True)
def short_surveys(monkeypatch):
    """An explorer that opens on a test's own cards measures them in one game, and not for a minute."""

    def short(*arguments):
        survey = survey_of(*arguments)
        return survey if survey.is_done else replace(survey, target=1)

    monkeypatch.setattr("raiders_widgets.wasteland.explorer.measuring.survey_of", short)
