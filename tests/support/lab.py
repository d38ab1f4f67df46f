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
MOST_CLICKS = 1000
# What an eager newcomer clicks, and which one of several: a lit site, a lit card, or else the way on.
NEWCOMER = (
    (".site-card.can", 0),
    (".mat.can .plate", 0),
    (".offer.main", 0),
    ("[data-act=unveil]", 0),
    ("[data-act=everyone]", 0),
    (".prompt:has([data-act=clear]) [data-act='move:pass']", 0),
    # An ability's attack can't be passed, so the squad is changed until a site lights up.
    (".table:has([data-act=clear]) .mat.own .card.can", "any"),
    (".card.can", 0),
    (".prompt .btn.can", 0),
)
_CLICK_UNTIL = """async (table, [goal, wishes, lucks]) => {
  const root = table.closest(".rt-picture") ?? table;
  for (const luck of lucks) {
    if (root.querySelector(goal)) return;
    const [selector, which] = wishes.find(([selector]) => root.querySelector(selector)) ?? [];
    if (!selector) throw new Error("The table offers nothing to click.");
    const found = [...root.querySelectorAll(selector)];
    const target = found.at(which === "any" ? luck * found.length : which);
    if (!target.checkVisibility()) throw new Error(`It can't be seen: ${target.dataset.act}`);
    const picture = target.closest(".rt-picture"), before = picture.dataset.drawn, began = Date.now();
    target.click();
    while (picture.dataset.drawn === before || picture.ariaBusy === "true") {
      if (Date.now() - began > 60000) throw new Error(`It was not answered: ${target.dataset.act}`);
      await new Promise((done) => setTimeout(done, 5));
    }
  }
  throw new Error(`The clicks go round in a circle: ${root.querySelector(".prompt").innerText}`);
}"""


def find_chromium():
    """The headless shell has no windows of its own to draw, so it starts for much less."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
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
    # A served page comes with its picture, and drops a click until its channel is open.
    page.locator("#state:is([data-state=opening], [data-state=connecting])").wait_for(state="detached")
    before = picture.get_attribute("data-drawn")
    target.click()
    page.wait_for_function(
        "([picture, before]) => picture.dataset.drawn !== before && picture.ariaBusy !== 'true'",
        arg=[picture, before],
    )
    picture.dispose()


def next_click(table, wishes=NEWCOMER):
    for selector, which in wishes:
        if count := (found := table.locator(selector)).count():
            return found.nth(_DICE.randrange(count) if which == "any" else which)
    raise AssertionError("The table offers nothing to click.")


def click_until(page, table, selector, wishes=NEWCOMER, by_mouse=8):
    """After a few with the mouse, the page clicks by itself and shows no motion, at a fifth of the cost."""
    for _ in range(by_mouse):
        if table.locator(selector).count():
            return
        click(page, next_click(table, wishes))
    page.emulate_media(reduced_motion="reduce")
    # A click on a card that a playback has yet to show only ends the playback.
    page.locator("[data-playing]").first.wait_for(state="detached")
    table.evaluate(_CLICK_UNTIL, [selector, wishes, [_DICE.random() for _ in range(MOST_CLICKS)]])
    page.emulate_media(reduced_motion="no-preference")


def play_to_the_end(page, table, wishes=NEWCOMER):
    """Returns the totals that the last screen shows."""
    click_until(page, table, ".final", wishes)
    return list(map(int, table.locator(".final td.points").all_inner_texts()))
