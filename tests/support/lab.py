"""Real JupyterLab, started by the `raiders` command, and Chromium to click in it."""

import os
import random
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from nbformat import v4
from playwright.sync_api import sync_playwright

_DICE = random.Random(1)
COMMAND = (sys.executable, "-m", "raiders_widgets")
FRONT = ".jp-NotebookPanel:has(> .jp-Toolbar:visible)"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("RAIDERS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


def free_port():
    """Below those that the system hands out, one of which a kernel could take while a server starts."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", 11_000 + secrets.randbelow(21_000)))
            return probe.getsockname()[1]


def kill_with_children(server):
    """Asked to stop in the middle of a request, Jupyter can hang for good, and a hub for a minute."""
    started = [] if server.poll() is not None else psutil.Process(server.pid).children(recursive=True)
    for process in [server, *started]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    server.wait()


class Lab:
    def __init__(self, home, command=COMMAND, options=("--no-browser",)):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.token = secrets.token_hex(16)
        port = free_port()
        self.address = f"http://127.0.0.1:{port}"
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = os.environ | {name: str(self.home / name.lower()) for name in folders}
        environment |= {"RAIDERS_HOME": str(self.home), "JUPYTER_TOKEN": self.token}
        with (self.home / "server.log").open("wb") as log:
            arguments = [*command, *options, "--port", str(port)]
            self.server = subprocess.Popen(arguments, env=environment, cwd=self.home, stdout=log, stderr=log)

    def api(self, path, method="GET", body=None):
        request = urllib.request.Request(f"{self.address}/api/{path}?token={self.token}", body, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
            return reply.read()

    def __enter__(self):
        for _ in range(600):
            try:
                self.api("status")
            except OSError:
                if self.server.poll() is not None:
                    break
                time.sleep(0.1)
            else:
                return self
        self.__exit__()
        raise RuntimeError((self.home / "server.log").read_text(encoding="utf-8"))

    def __exit__(self, *_):
        kill_with_children(self.server)

    def open(self, browser, notebook=None, width=1366, height=900):
        """With no notebook named, go where the command sends a newcomer."""
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(60_000)
        path = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{notebook}" if notebook else "/"
        page.goto(f"{self.address}{path}?token={self.token}")
        wait_for_kernel(page)
        return page


def wait_for_kernel(page):
    """Until the notebook in front has a kernel, in any language, and none of its cells is running."""
    notebook = page.locator(FRONT)
    notebook.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    notebook.locator(".jp-InputPrompt", has_text="*").first.wait_for(state="detached")


def write_notebook(lab, name, *codes):
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)"}}
    notebook = v4.new_notebook(cells=list(map(v4.new_code_cell, codes)), metadata=metadata)
    (lab.home / "notebooks" / name).write_text(v4.writes(notebook), encoding="utf-8")


def run_by_hand(page):
    """A test's own notebook is not the tutor's, so it waits to be asked."""
    wait_for_kernel(page)
    # The notebook's indicator is also idle before it has a kernel. A run is then dropped, or asks for one.
    page.locator("#jp-main-statusbar").get_by_text("(ipykernel) | Idle").wait_for()
    page.locator(f"{FRONT} .jp-CodeCell .jp-InputPrompt").first.click()
    page.keyboard.press("Control+Enter")
    wait_for_panel(page)


def wait_for_panel(page):
    page.locator(f"{FRONT} .rt-picture .felt").first.wait_for()


def the_table(page):
    return page.locator(".rt:has(.lobby, .table)").first


def click(page, target):
    """Click a locator, and wait until its panel has been redrawn."""
    picture = target.evaluate_handle("element => element.closest('.rt-picture')")
    before = picture.get_attribute("data-drawn")
    target.click()
    page.wait_for_function(
        "([picture, before]) => picture.dataset.drawn !== before && picture.ariaBusy !== 'true'",
        arg=[picture, before],
    )
    picture.dispose()


def next_click(table):
    """What an eager newcomer clicks: a lit site, a lit card, or else the way on."""
    for selector in (
        ".site-card.can",
        ".mat.can .plate",
        ".offer.main",
        "[data-act=unveil]",
        "[data-act=everyone]",
        ".prompt:has([data-act=clear]) [data-act='move:pass']",
        # An ability's attack can't be passed, so the squad is changed until a site lights up.
        f".table:has([data-act=clear]) .mat.own .card.can >> nth={_DICE.randrange(12)}",
        ".card.can",
        ".prompt .btn.can",
    ):
        if (found := table.locator(selector)).count():
            return found.first
    raise AssertionError("The table offers nothing to click.")


def play_to_the_end(page, table):
    """Returns the totals that the last screen shows."""
    while not table.locator(".final").count():
        click(page, next_click(table))
    return list(map(int, table.locator(".final td.points").all_inner_texts()))
