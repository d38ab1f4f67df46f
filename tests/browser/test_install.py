"""Real installs, away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.lab import Lab, click, wait_for_panel
from tests.support.site import Host, build, wait_for_python

ROOT = Path(__file__).parents[2]


def install(tmp_path, source, extras=""):
    """Returns the folder of the new environment's programs."""

    def run(*arguments):
        subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, cwd=tmp_path)

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("build", "--wheel", "--outdir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    run("venv", "--without-pip", "env")
    run("pip", "--python", tmp_path / "env", "install", "--quiet", "--no-compile", f"{package}{extras}")
    return tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_deals_a_game(source, tmp_path, browser):
    programs = install(tmp_path, source)
    with Lab(tmp_path / "home", command=[programs / "raiders"]) as lab:
        page = lab.open(browser)
        wait_for_panel(page)
        click(page, page.locator("[data-act=start]"))
        assert page.locator(".rt-picture .site").count() == 3
        page.goto(f"{lab.address}/voila/render/ru/03-hire.ipynb")
        click(page, page.locator("[data-act=hint]").first)
        assert page.locator(".notice.tip").count() == 1


@pytest.mark.slow
def test_an_installed_wheel_builds_the_site_with_the_extras_npm(tmp_path, browser):
    programs = install(tmp_path, "wheel", "[site]")
    # The system's Node.js is out of sight.
    warned = build(tmp_path / "site", command=[programs / "raiders"], PATH="", RAIDERS_HOME=str(tmp_path))
    assert "slower" not in warned
    with Host(tmp_path / "site") as host, browser.new_page() as page:
        page.set_default_timeout(90_000)
        page.goto(f"{host.link}ru/03-hire.html")
        wait_for_python(page)
        click(page, page.locator("[data-act=hint]").first)
        assert page.locator(".notice.tip").count() == 1
