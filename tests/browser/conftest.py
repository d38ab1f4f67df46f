import os

import pytest
from playwright.sync_api import expect

from tests.support.lab import Lab, chromium, find_chromium

# Playwright's 5 s would time the machine, not test the page.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium on PATH or in RAIDERS_CHROMIUM.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab
