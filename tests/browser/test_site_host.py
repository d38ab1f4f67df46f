"""What runs in the visitor's browser: its storage, its helpers, and its way from page to page."""

import pytest
from playwright.sync_api import expect

from tests.support.lab import click, next_click, the_table
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.site import PATH, PHONE, Host, built_site, wait_for_python

pytestmark = pytest.mark.slow
STARS = ".whole-map summary .stars"
WARNING = "[data-part^=warning-]"


@pytest.fixture(scope="module")
def host(browser):
    with Host(built_site()) as host:
        yield host


@pytest.fixture
def context(browser):
    with browser.new_context(**PHONE, reduced_motion="reduce", service_workers="block") as context:
        context.set_default_timeout(180_000)
        errors = []
        context.on("weberror", lambda error: errors.append(str(error.error)))
        yield context
    assert errors == []


def opened(context, link):
    page = context.new_page()
    page.goto(link)
    wait_for_python(page)
    return page


def act(page, *actions):
    for action in actions:
        click(page, page.locator(f"[data-act='{action}']").first)


def follow(page, link, ending):
    page.locator(link).first.click()
    page.wait_for_url(f"**/{ending}")
    wait_for_python(page)


def solve(page, exercise):
    act(page, *solving_clicks(EXERCISES[exercise]))


def test_links_keep_the_worker_and_back_finds_the_place(host, context):
    page = opened(context, f"{host.link}01-aim.html")
    (worker,) = page.workers
    page.locator("a[rel=next]").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    follow(page, "a[rel=next]", "02-setup.html")
    assert page.evaluate("scrollY") == 0 < place
    page.go_back()
    expect(page.locator("h1")).to_have_text("What are we fighting over?")
    wait_for_python(page)
    assert page.evaluate("scrollY") == place

    follow(page, ".bar [data-language=ru]", "ru/01-aim.html")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    with page.expect_download() as download:
        page.locator(".bar a[download]").click()
    assert download.value.path().read_bytes() == (host.folder / "ru/01-aim.ipynb").read_bytes()
    follow(page, ".bar a[href='index.html']", "ru/index.html")
    page.locator(".essays summary").click()
    follow(page, ".essays a", "ru/essay-1-chains.html")
    page.go_back()
    act(page, "start")
    assert worker in page.workers and host.missed == []

    page.locator("footer a").click()
    page.wait_for_url("**/about.html")
    page.go_back()
    act(page, "move:pass")
    # The front page remembers the language.
    page.goto(host.link, wait_until="commit")
    page.wait_for_url("**/ru/index.html")


def test_two_tabs_add_to_each_other_and_another_site_keeps_its_own(host, context):
    first, second = (opened(context, f"{host.link}{name}.html") for name in ("01-aim", "03-hire"))
    winning = []
    for page, exercise in ((first, "first-site"), (second, "first-hire")):
        *early, last = solving_clicks(EXERCISES[exercise])
        act(page, *early)
        winning.append(page.locator(f"[data-act='{last}']").first)
    # Neither waits for the other.
    for target in winning:
        target.dispatch_event("click")
    for page in (first, second):
        expect(page.locator(".task.solved")).to_have_count(1)
    second.close()
    follow(first, ".bar a[href='index.html']", "index.html")
    expect(first.locator(STARS)).to_have_text("★ 6")
    first.reload()
    wait_for_python(first)
    expect(first.locator(STARS)).to_have_text("★ 6")

    def serve(route):
        route.fulfill(path=host.folder / route.request.url.partition(f"{PATH}other/")[2])

    context.route(f"{host.link}other/**", serve)
    first.goto(f"{host.link}other/index.html")
    wait_for_python(first)
    expect(first.locator(STARS)).to_have_count(0)


def test_full_storage_is_told_and_what_waited_is_stored_once_there_is_room(host, context):
    page = context.new_page()
    tools, origin = context.new_cdp_session(page), host.link.removesuffix(PATH)
    page.goto(f"{host.link}about.html")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 10_000})
    page.goto(f"{host.link}01-aim.html")
    wait_for_python(page)
    solve(page, "first-site")
    expect(page.locator(WARNING)).to_contain_text("storage is full")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    follow(page, ".bar a[href='index.html']", "index.html")
    expect(page.locator(WARNING)).to_have_count(0)
    page.reload()
    wait_for_python(page)
    expect(page.locator(STARS)).to_have_text("★ 3")


def test_refused_storage_is_told_and_the_lessons_go_on(host, context):
    page = opened(context, f"{host.link}ru/01-aim.html")
    page.workers[0].evaluate("""() => {
      const refuse = () => { throw new DOMException("", "SecurityError") };
      IDBFactory.prototype.open = IDBDatabase.prototype.transaction = refuse;
    }""")
    solve(page, "first-site")
    expect(page.locator(WARNING)).to_contain_text("не даёт сайту ничего сохранять")
    follow(page, ".bar a[href='index.html']", "ru/index.html")
    expect(page.locator(STARS)).to_have_text("★ 3")


def test_storage_that_is_cleared_under_an_open_tab_gets_all_of_it_again(host, context):
    page = opened(context, f"{host.link}01-aim.html")
    solve(page, "first-site")
    cleared = {"origin": host.link.removesuffix(PATH), "storageTypes": "indexeddb"}
    context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    follow(page, ".bar a[href='index.html']", "index.html")
    page.reload()
    wait_for_python(page)
    expect(page.locator(STARS)).to_have_text("★ 3")


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("tutor.tgz", None, "could not be downloaded"),
        ("python_stdlib.zip", None, "could not be downloaded"),
        ("site.js", None, "could not be downloaded"),
        ("pyodide.asm.wasm", b"\0asm of a later year", "can't run the tutor"),
    ],
)
def test_if_python_cannot_start_the_page_says_why_and_can_be_read(host, context, name, content, told):
    page = context.new_page()
    context.route(f"**/{name}", lambda route: route.fulfill(status=200 if content else 404, body=content))
    page.goto(f"{host.link}01-aim.html")
    expect(page.locator("#state")).to_contain_text(told, use_inner_text=True)
    page.locator("a[rel=next]").dispatch_event("click")
    page.wait_for_url("**/02-setup.html")
    expect(page.locator("#state")).to_contain_text(told, use_inner_text=True)


def test_clicks_are_answered_while_a_bot_thinks_in_a_helper(host, context):
    page = opened(context, f"{host.link}index.html")
    table, (worker,) = the_table(page), page.workers
    # A helper is given its work only when the test says so.
    worker.evaluate("""() => {
      const { postMessage } = Worker.prototype;
      const released = new Promise((resolve) => (self.release = resolve));
      Worker.prototype.postMessage = function (work) { released.then(() => postMessage.call(this, work)) };
    }""")
    act(page, "player:1:expert", "start")
    thinking = table.get_by_text("thinking").first
    while not thinking.count():
        click(page, next_click(table))
    act(page, "undo")
    expect(thinking).to_have_count(0)
    while not thinking.count():
        click(page, next_click(table))
    worker.evaluate("release()")
    expect(thinking).to_have_count(0, timeout=180_000)
    expect(table.locator(".can").first).to_be_visible()
    assert not page.locator(".notice.warning").count()
