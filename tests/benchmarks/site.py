"""The static site in Chromium, at a phone's size: its download, its start, a click, and its memory.

Run with `python -m tests.benchmarks.site [VISITS]`. `RAIDERS_SITE` may name a site that is built already.
"""

import statistics
import sys
from contextlib import suppress

import psutil

from tests.benchmarks.repaint import deal, timed_click
from tests.support.lab import chromium, click, next_click
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.site import PHONE, Host, built_site, compressed, wait_for_python, wait_until_saved

MOST = {"download": 10, "reading": 0.5, "playable": 5, "click": 80, "memory": 300}
# In the page, so that the driver needn't poll. It is the end of the first frame in which a click would count.
NOTE_READY = """window.playable = new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("#state[data-state=ready]")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
  });
  observer.observe(document, { subtree: true, attributeFilter: ["data-state"] });
})"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def megabytes_sent(host):
    return sum(size for _, size in host.sent) / 1e6


def tab_megabytes():
    """The tab's process, which holds its workers and its service worker, with shared pages counted once."""
    sizes = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                sizes.append(process.memory_full_info().pss / 1e6)
    return max(sizes)


def first_visit(browser, host):
    """With nothing cached, to the first lesson."""
    host.sent.clear()
    with browser.new_context(**PHONE) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(NOTE_READY)
        page = context.new_page()
        page.goto(f"{host.link}01-aim.html", wait_until="commit")
        figures = {"playable": page.evaluate("playable"), "reading": page.evaluate(FIRST_PAINT)}
        for action in solving_clicks(EXERCISES["first-site"]):
            click(page, page.locator(f"[data-act='{action}']").first)
        page.locator(".task.solved").wait_for()
        wait_until_saved(page)
        figures |= {"download": megabytes_sent(host), "lesson's memory": tab_megabytes()}
        page.reload(wait_until="commit")
        return figures | {"second visit": page.evaluate("playable")}


def a_game(browser, host):
    """A full game against the lobby's bot, with hiring advice asked once, which starts a second Python."""
    with browser.new_context(**PHONE) as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.goto(host.link)
        wait_for_python(page)
        wait_until_saved(page)
        table, timings, sizes = deal(page, "mode:full"), [], []
        while not table.locator(".final").count():
            if len(timings) >= 10 and not sizes and (ask := table.locator("[data-act=advice]")).count():
                ask.first.dispatch_event("click")
                page.locator(".advice").first.wait_for(state="attached")
                sizes.append(tab_megabytes())
            timings.append(timed_click(page, next_click(table)))
            # This skips the motion.
            table.dispatch_event("click")
            if sizes and len(timings) % 10 == 0:
                sizes.append(tab_megabytes())
        return timings, max([*sizes, tab_megabytes()])


def main(visits=5):
    site = built_site()
    # The host has these ready, as a real one would.
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        compressed(path.read_bytes())
    with Host(site, compresses=True) as host, chromium() as browser:
        runs = [first_visit(browser, host) for _ in range(visits)]
        timings, memory = a_game(browser, host)
    found = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    found |= {"click": statistics.median(timings), "memory": memory}

    def spread(name):
        values = [run[name] for run in runs]
        return f"{found[name]:.2f} s ({min(values):.2f} to {max(values):.2f})"

    slow = statistics.quantiles(timings, n=20)[-1]
    print(f"First download, gzipped, with the offline copy: {found['download']:.2f} MB")
    print(f"Something to read, median of {visits}: {spread('reading')}")
    print(f"First exercise playable: {spread('playable')}; at a second visit: {spread('second visit')}")
    print(f"A click: {len(timings)} clicks, median {found['click']:.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"""Memory: {found["lesson's memory"]:.0f} MB in a lesson, {memory:.0f} MB at most in a game""")
    missed = [name for name, most in MOST.items() if found[name] > most]
    print("Missed:", ", ".join(missed) or "none")
    return int(bool(missed))


if __name__ == "__main__":
    raise SystemExit(main(*map(int, sys.argv[1:])))
