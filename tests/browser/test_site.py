"""The static site, from `raiders site` to a phone with no connection."""

import json
import re
import shutil
import tarfile
from urllib.parse import urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from raiders_core import packs, wasteland
from raiders_core.text.languages import LANGUAGES
from raiders_widgets.hosts.browser import pages
from raiders_widgets.hosts.browser.building import pyodide
from tests.browser.test_accessibility import Auditor
from tests.support.lab import QUIET, click, find_chromium, next_click, the_table
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.paths import ROOT, SAMPLES
from tests.support.seeded_work import outcomes
from tests.support.site import (
    PATH,
    PHONE,
    Host,
    build,
    built_site,
    compressed,
    wait_for_python,
    wait_until_saved,
)

SEEDED = ROOT / "tests" / "support" / "seeded_work.py"
WALK = SEEDED.with_name("site_walk.py")
# With the site's own loader, and so with its own bytecode and trimmed libraries.
RUN_IN_PYODIDE = """async (source) => {
  const beside = document.querySelector("[src$='offline.js']").src;
  const { startPython } = await import(new URL("python.js", beside));
  return (await startPython()).runPython(source);
}"""
FILL_DATABASE = """([name, { version, store, rows }]) => new Promise((resolve, reject) => {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    const files = opening.result.createObjectStore(store.name, { keyPath: store.key });
    files.createIndex(store.index, store.index);
    for (const row of rows) files.put({ ...row, content: row.content && Uint8Array.from(row.content) });
  };
  opening.onsuccess = () => resolve(opening.result.close());
  opening.onerror = () => reject(opening.error);
})"""
# Each helper is a stand-in, which is ready at once and ends its job when the test says so.
START_JOBS = """async () => {
  const beside = document.querySelector("[src$='offline.js']").src;
  window.helpers = new Set();
  window.Worker = class {
    constructor() { helpers.add(this); queueMicrotask(() => this.onmessage({ data: { ready: true } })) }
    postMessage(work) { this.work = work }
    terminate() { helpers.delete(this) }
  };
  window.jobs = (await import(new URL("jobs.js", beside))).jobRunner(() => {});
}"""


@pytest.fixture(scope="module")
def site(browser):
    return built_site()


@pytest.fixture
def phone(browser):
    context = browser.new_context(**PHONE, reduced_motion="reduce")
    context.set_default_timeout(90_000)
    errors = []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    yield context
    context.close()
    assert errors == []


def files_of(site):
    return {path.relative_to(site).as_posix(): path for path in site.rglob("[!.]*") if path.is_file()}


def solve_the_first_exercise(page):
    for action in solving_clicks(EXERCISES["first-site"]):
        click(page, page.locator(f"[data-act='{action}']").first)
    expect(page.locator(".task.solved")).to_have_count(1)


def edition_of(page):
    return page.evaluate("""document.querySelector("[src$='offline.js']").src.split("/").at(-2)""")


def test_all_of_it_is_within_ten_megabytes(site):
    assert sum(len(compressed(path.read_bytes())) for path in files_of(site).values()) <= 10_000_000


def test_every_link_leads_to_a_file_or_passage_of_the_site(site):
    files = files_of(site)
    soups = {
        name: BeautifulSoup(path.read_bytes(), "html.parser")
        for name, path in files.items()
        if name.endswith(".html")
    }
    links = {
        (name, urljoin(f"site/{name}", link).removeprefix("site/"))
        for name, soup in soups.items()
        for tag in soup.select("[href], [src]")
        if not (link := tag.get("href") or tag["src"]).startswith(("data:", "#"))
    }
    assert [(name, link) for name, link in links if urldefrag(link).url not in files] == []
    passages = {urldefrag(link) for _, link in links if "#" in link}
    assert [
        each for each in passages if not soups[each.url].find(attrs={"data-passage": each.fragment})
    ] == []
    assert {urldefrag(link).url for _, link in links} >= {*soups, *map(pages.notebook_of, pages.addresses())}
    assert [name for name, soup in soups.items() if soup.select("main .notice.warning")] == []
    for name in ("index.html", "ru/03-hire.html", "scrap-04-enemies.html"):
        assert soups[name].select(".prose p") and soups[name].select(".rt-picture [data-act]")
    assert soups["ru/essay-1-chains.html"].select(".output, .printed")


def test_each_language_has_a_manifest_whose_files_are_there(site):
    manifests = list(site.rglob("manifest.json"))
    assert {json.loads(path.read_bytes())["lang"] for path in manifests} == set(LANGUAGES)
    for path in manifests:
        for icon in json.loads(path.read_bytes())["icons"]:
            width = int.from_bytes((path.parent / icon["src"]).read_bytes()[16:20])
            assert icon["sizes"] == f"{width}x{width}"


def test_whatever_is_bundled_has_its_licence(site):
    with tarfile.open(next(site.rglob("tutor.tgz"))) as archive:
        bundled = {re.split(r"[/.]", name)[0].replace("_", "-") for name in archive.getnames()}
    theirs = {name for name in bundled if not name.startswith("raiders")} | {"pyodide", "python"}
    texts = {path.stem: path.read_text(encoding="utf-8") for path in (site / "licences").iterdir()}
    assert [name for name in theirs if "warrant" not in texts.get(name, "").lower()] == []


def test_a_phone_earns_a_star_goes_offline_finds_it_and_plays_on(site, phone):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    page = phone.new_page()
    with Host(site) as host:
        page.goto(host.link)
        page.get_by_role("link", name="Start the course").click()
        expect(page).to_have_url(f"{host.link}01-aim.html")
        wait_for_python(page)
        solve_the_first_exercise(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        wait_until_saved(page)
        assert host.missed == []
        host.is_up = False
        phone.set_offline(True)
        # Only the service worker's copy may answer.
        phone.new_cdp_session(page).send("Network.clearBrowserCache")

        page.reload()
        wait_for_python(page)
        page.locator(".bar").get_by_role("link", name="Course map").click()
        expect(page.locator(".whole-map summary .stars")).to_have_text("★ 3")
        click(page, page.locator("[data-act=start]"))
        for _ in range(4):
            click(page, next_click(the_table(page)))
        expect(page.locator(".rt-picture .site")).to_have_count(3)
        page.locator(".bar [data-language=ru]").click()
        expect(page.locator(".whole-map summary")).to_contain_text(["Карта курса"])
        expect(page.locator(".whole-map summary .stars")).to_have_text("★ 3")
    assert [url for url in asked if not url.startswith((host.link, "data:", "blob:"))] == []


def test_a_database_of_version_1_opens_whole(site, phone):
    """In the sample, a row's content is the name of another sample."""
    sample = json.loads((SAMPLES / "site-storage-1.json").read_bytes())
    for row in sample["rows"]:
        row["content"] = row["content"] and list((SAMPLES / row["content"]).read_bytes())
    page = phone.new_page()
    with Host(site) as host:
        page.goto(f"{host.link}manifest.json")
        page.evaluate(FILL_DATABASE, [f"raiders {PATH}", sample])
        page.goto(host.link)
        wait_for_python(page)
        expect(page.locator(".whole-map summary .stars")).to_have_text("★ 2")
        expect(page.locator(".table .mat.own")).to_contain_text("Patrol")
        page.locator("a[href='scrap-12-free-play.html']").first.dispatch_event("click")
        page.wait_for_url("**/scrap-12-free-play.html")
        wait_for_python(page)
        expect(page.locator("[data-act=lobby]")).to_have_count(1)


def test_a_quick_job_gets_a_second_helper_and_one_of_the_two_stays(site, phone):
    page = phone.new_page()
    page.clock.install()
    with Host(site) as host:
        page.goto(f"{host.link}about.html")
        page.evaluate(START_JOBS)
    page.evaluate("jobs.start(1, 'review', 600, false)")
    page.evaluate("jobs.start(2, 'hint', 600, true)")
    page.clock.run_for(2_000)
    assert page.evaluate("[...helpers].map((each) => each.work)") == ["review", "hint"]
    page.evaluate("for (const each of helpers) each.onmessage({ data: { result: true } })")
    for seconds, left in ((60, 1), (600, 0)):
        page.clock.run_for(1000 * seconds)
        assert page.evaluate("helpers.size") == left


def test_seeded_games_end_the_same_as_in_cpython(site, phone):
    page = phone.new_page()
    with Host(site) as host:
        page.goto(f"{host.link}about.html")
        source = SEEDED.read_text(encoding="utf-8")
        found = page.evaluate(RUN_IN_PYODIDE, f"{source}\nimport_everything()\noutcomes()")
    assert json.loads(found) == json.loads(outcomes())


@pytest.mark.parametrize(("language", "clicks"), [("en", 0), pytest.param("ru", 14, marks=pytest.mark.slow)])
def test_every_page_runs_with_what_is_bundled(site, phone, language, clicks):
    page, source = phone.new_page(), WALK.read_text(encoding="utf-8")
    with Host(site) as host:
        page.goto(f"{host.link}about.html")
        found = page.evaluate(
            RUN_IN_PYODIDE, f"{source}\njson.dumps(faults_of_a_walk({language!r}, {clicks}))"
        )
    assert json.loads(found) == []


@pytest.mark.slow
def test_a_new_edition_replaces_the_old_at_once_and_an_open_tab_keeps_its_own(site, phone, tmp_path):
    folder, pack = shutil.copytree(site, tmp_path / "site"), tmp_path / "club.csv"
    packs.export(
        pack, wasteland.practice_pack().with_card("merc.cook", "Cook", trigger="entry", ability="draw 1")
    )
    old, new = phone.new_page(), phone.new_page()
    update = """async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!["redundant", "activated"].includes(worker.state))
        await new Promise((go) => setTimeout(go, 50));
      return worker.state;
    }"""
    with Host(folder) as host:
        old.goto(f"{host.link}01-aim.html")
        wait_until_saved(old)
        first = edition_of(old)
        stale = (folder / "03-hire.html").read_bytes()
        build(folder, "--pack", pack)

        # The upload has one page still to go.
        fresh = (folder / "03-hire.html").read_bytes()
        (folder / "03-hire.html").write_bytes(stale)
        assert old.evaluate(update) == "redundant"
        new.goto(f"{host.link}about.html")
        assert edition_of(new) == first

        (folder / "03-hire.html").write_bytes(fresh)
        host.sent.clear()
        assert old.evaluate(update) == "activated"
        wait_until_saved(old, "outdated")
        assert [name for name, _ in host.sent if name.startswith("pyodide")] == []
        host.is_up = False
        phone.new_cdp_session(old).send("Network.clearBrowserCache")
        new.goto(f"{host.link}16-free-play.html")
        wait_for_python(new)
        second = edition_of(new)
        assert second != first
        expect(new.locator("[data-act='pack:own']").first).to_be_visible()

        solve_the_first_exercise(old)
        assert old.evaluate("async (url) => (await fetch(url)).ok", f"assets/{first}/tutor.tgz")
        with old.expect_event("load"):
            old.locator(".bar").get_by_role("link", name="Course map").click()
        assert edition_of(old) == second
        expect(old.locator(".whole-map summary .stars")).to_have_text("★ 3")
        assert [name.split()[-1] for name in old.evaluate("caches.keys()")] == [second]


@pytest.mark.slow
def test_over_plain_http_it_works_without_the_offline_part(site, browser):
    alias = "--host-resolver-rules=MAP club.test 127.0.0.1"
    options = {"executable_path": find_chromium(), "args": [*QUIET, alias, "--no-proxy-server"]}
    with Host(site) as host, browser.browser_type.launch(**options) as plain:
        page = plain.new_page(**PHONE)
        page.set_default_timeout(90_000)
        page.goto(f"{host.link}01-aim.html".replace("127.0.0.1", "club.test"))
        assert not page.evaluate("isSecureContext")
        wait_for_python(page)
        solve_the_first_exercise(page)
        page.goto(host.link.replace("127.0.0.1", "club.test"))
        expect(page.locator(".whole-map summary .stars")).to_have_text("★ 3")
        expect(page.locator(".site-foot [role=status]")).to_have_text("", use_inner_text=True)


@pytest.mark.slow
def test_with_no_node_the_site_carries_source_and_still_runs(phone, tmp_path):
    pyodide.fetched(tmp_path, print)
    runtime, nowhere = tmp_path / f"pyodide-{pyodide.VERSION}", str(tmp_path / "empty")
    warned = build(tmp_path / "site", "--runtime", runtime, PATH=nowhere, RAIDERS_HOME=nowhere)
    if "slower" not in warned:
        pytest.skip("The `site` extra is installed.")
    page = phone.new_page()
    with Host(tmp_path / "site") as host:
        page.goto(f"{host.link}01-aim.html")
        wait_for_python(page)
        solve_the_first_exercise(page)


@pytest.mark.slow
def test_axe_finds_nothing_serious(site, browser):
    with Host(site) as host, browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(90_000)
        auditor = Auditor(context.new_page())
        for address in ("about.html", "index.html", "ru/01-aim.html", "essay-2-hires.html"):
            auditor.page.goto(host.link + address)
            wait_until_saved(auditor.page)
            if address != "about.html":
                wait_for_python(auditor.page)
            auditor.check(address)
    assert not auditor.violations, "\n".join(auditor.violations)
