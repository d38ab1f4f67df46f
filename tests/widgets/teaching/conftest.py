from contextlib import closing

import pytest

from raiders_core.classes import ClassRecords
from raiders_widgets.teaching.teacher import TeacherScreen
from tests.support.classes import LINK, Clock
from tests.support.contexts import plain_context


@pytest.fixture
def records(tmp_path):
    with closing(ClassRecords(tmp_path / "class", Clock())) as opened:
        yield opened


@pytest.fixture
def panel(records):
    return TeacherScreen(plain_context(), records, LINK)
