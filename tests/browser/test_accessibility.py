"""axe-core finds nothing serious on any kind of screen, light or dark."""

import random

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

import raiders_widgets as panels
from raiders_core.take_home.homework import Results
from tests.support import pages
from tests.support.classes import simulate_class
from tests.support.contexts import plain_screens
from tests.support.lab import click
from tests.support.learner import EXERCISES, solving_clicks
from tests.support.paths import SAMPLES
from tests.support.workshop import App, Workshop

pytestmark = pytest.mark.long

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
# Only colours differ in the dark, and only the layout on a phone.
PASSES = (
    ("light", LAPTOP, {}),
    ("light", PHONE, {"rules": {"color-contrast": {"enabled": False}}}),
    ("dark", LAPTOP, {"runOnly": ["color-contrast", "link-in-text-block"]}),
)
AUDIT = """async ([theme, options]) => {
  document.documentElement.dataset.theme = theme;
  // axe passes over text on a gradient, so the felt is given its plain colour.
  for (const felt of document.querySelectorAll(".felt")) felt.style.backgroundImage = "none";
  for (const each of document.getAnimations())
    if (each.effect.getTiming().iterations < Infinity) each.finish();
  const { violations } = await axe.run(document, { resultTypes: ["violations"], ...options });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`.replace(/\\s+/g, " ")));
}"""

HOMEWORK = (SAMPLES / "homework-link-1.txt").read_text().strip()

# For each notebook, runs of clicks. The page is checked after each run.
TOURS = {
    "00-start": [
        ["night:scrap", *["answer:0", "onward"] * 4],
        ["to-map", "summary.sheet", "summary:is(.transfer *)", "export-progress"],
        ["start", ".hand .card"],
        ["advice", "await .advice"],
    ],
    "homework": [
        [],
        [f"link {HOMEWORK}", "await .carried"],
        ["carry", "summary:is(.other-homework *)"],
        ["task:8a0f4a99"],
    ],
    "01-aim": [["hint"], solving_clicks(EXERCISES["first-site"])],
    "02-setup": [["answer:0"]],
    "11-guided-game": [["suggest"]],
    "13-chains": [[]],
    "14-explore-a-gang": [
        [],
        ["question:graph", ".node[data-act^=focus]"],
        ["question:chain", ".offered .card"],
        ["question:hand"],
        ["question:beat"],
    ],
    "15-gangs": [[]],
    "17-drills-and-exam": [["answer:0", "begin"]],
    "18-at-a-real-table": [["tick:open", "count:wounded:1"]],
    "19-simulation": [["matchups", "await .matchups"]],
    "20-card-workshop": [["add-effect"], ["paste Tricks\nNap: draw 1\nJuggling", "await .verdicts"]],
    "21-your-own-exercises": [["put:merc", "set-goal", "add-want"]],
    "22-puzzles": [["hint"], ["choose"]],
    "essay-2-hires": [["summary:is(.essay-code *)"]],
    "scrap-04-enemies": [["hint"]],
    "scrap-10-explorers": [["target:enemy.bear"], ["mode:raid"]],
    "scrap-11-your-own-cards": [[]],
    "scrap-12-free-play": [["put:weapon.pipe", "clans:on", "die:3"], ["start"]],
    "scrap-14-at-a-real-table": [["tick:deal", "players:7"]],
}
ENDINGS = {
    "16-free-play": [[".btn[data-act^=open]", "await .final", "review:0", "await .review"]],
    "scrap-12-free-play": [
        [".btn[data-act^=open]", "await .final", "review:0", "await .review"],
    ],
    "17-drills-and-exam": [["await .exam .refusal"]],
}
TEACHING = [
    *([f"tab:{tab}"] for tab in ("plans", "files", "room")),
    ["learner:2"],
    ["tab:plans", "step:0", "plan-edit", "step-open:1"],
    ["tab:tables", "round", "await .standings", "end-table:1", "sure:end-table:1", "correct:1", "round"],
    ["project:tables"],
    ["scene:standings"],
    ["close", "tab:send", "lesson:hire"],
    ["answers:one-hire"],
    ["project:answers", "next"],
    ["scene:solution"],
    ["scene:join"],
]


class Auditor:
    def __init__(self, page):
        self.page, self.violations = page, []

    def open(self, link):
        self.page.goto(link)
        self.page.locator("#state[data-state=ready], .door").wait_for(state="attached")

    def tour(self, runs):
        for steps in runs:
            for step in steps:
                self._take(step)
            self.check(steps)

    def _take(self, step):
        """An action, a selector to click or to await, or a text or a link to paste."""
        if step.startswith("await "):
            self.page.locator(step.removeprefix("await ")).first.wait_for(timeout=120_000)
        elif step.startswith("paste "):
            self.page.fill("[data-field=box]", step.removeprefix("paste "))
        elif step.startswith("link "):
            self.page.fill("[data-field=link]", step.removeprefix("link "))
        elif step.startswith("summary"):
            self.page.click(step)
        else:
            click(self.page, self.page.locator(step if step[0] == "." else f"[data-act='{step}']").first)

    def check(self, name):
        # A panel is dimmed while it works out its answer.
        self.page.locator(".rt-picture[aria-busy=true]").first.wait_for(state="detached")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        for theme, size, options in PASSES:
            self.page.set_viewport_size(size)
            found = self.page.evaluate(AUDIT, [theme, options])
            self.violations += [f"{name}, {theme} {size['width']} {each}" for each in found]


@pytest.fixture
def auditor(browser):
    context = browser.new_context(viewport=LAPTOP, reduced_motion="reduce")
    context.set_default_timeout(60_000)
    yield Auditor(context.new_page())
    context.close()


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with App(tmp_path_factory.mktemp("app")).seeded() as app:
        yield app


def test_a_fault_is_noticed(auditor):
    auditor.page.set_content(
        "<html lang=en><title>A</title><button></button><p style='color: #ddd'>Faint</p>"
    )
    auditor.check("page")
    assert {found.partition(":")[0] for found in auditor.violations} == {
        "page, light 1366 button-name",
        "page, light 1366 color-contrast",
        "page, light 390 button-name",
        "page, dark 1366 color-contrast",
    }


@pytest.mark.parametrize("notebook", TOURS)
def test_a_lesson(app, auditor, notebook):
    auditor.open(app.link(f"{notebook}.ipynb"))
    auditor.tour(TOURS[notebook])
    assert not auditor.violations, "\n".join(auditor.violations)


def test_the_card_form_and_a_table_in_russian(auditor, tmp_path):
    app = App(tmp_path)
    app.environment["LANGUAGE"] = "ru"
    box = "paste Гиены\nКостолом — При захвате: раньте подручного."
    with app:
        auditor.open(app.link("20-card-workshop.ipynb"))
        auditor.tour([[box, "await .verdicts", "mend:2"], ["accept:0", "keep"]])
        expect(auditor.page.locator(".notice.success")).to_contain_text("«Костолом» теперь в вашем наборе")
        auditor.tour([["try"]])
    assert not auditor.violations, "\n".join(auditor.violations)


def test_the_ends_of_games_and_of_an_exam(auditor, tmp_path):
    app, dice = App(tmp_path).seeded(), random.Random(1)
    with plain_screens(app.home):
        for table in panels.table(seed=1), panels.table("scrap", seed=1):
            pages.click(table, "start")
            while not table.game.is_over:
                pages.click(table, f"move:{dice.choice(table.game.legal_moves())}")
        exam = pages.click(panels.exam(), "begin")
        while answers := pages.actions(exam, "[data-act^=answer]"):
            pages.click(exam, answers[0])
    with app:
        for notebook, runs in ENDINGS.items():
            auditor.open(app.link(f"{notebook}.ipynb"))
            auditor.tour(runs)
    assert not auditor.violations, "\n".join(auditor.violations)


def test_the_class_and_the_teachers_tabs(auditor, tmp_path):
    page = auditor.page
    with Workshop(tmp_path, "--class-size", "1").seeded() as workshop, workshop.records() as records:
        auditor.open(workshop.join_link)
        auditor.check("door")
        page.fill("#name", "Ann")
        page.press("#name", "Enter")
        auditor.tour([["player:1:human", "start", "await .handover", "summary:has(.code)"]])
        auditor.open(workshop.teacher_link)
        auditor.check("welcome")
        simulate_class(records, ["hire"])
        auditor.tour(TEACHING)
        records.homework.use_site("club.example")
        auditor.tour([["close", "tab:homework", "homework-lesson:aim", "homework-puzzle:scrap:easy"]])
        given = records.homework.set("Week 1", ["aim", "hire"], []).homework
        for name in ("Beth", "Nobody"):
            records.homework.hand_in(Results.of(given, "abcdef", name, {"first-site": 3}).code())
        auditor.tour([["homework-show:1"], ["project:homework:1"], ["close", "tab:room", "scope:lesson:aim"]])
    assert not auditor.violations, "\n".join(auditor.violations)


def test_shared_tables(auditor, tmp_path):
    page = auditor.page
    with Workshop(tmp_path).seeded() as workshop, workshop.records() as records:
        records.tables.open("scrap", [records.join("Bob").id], size=2)
        auditor.open(workshop.join_link.replace("/?", "/tables?"))
        page.fill("#name", "Ann")
        page.press("#name", "Enter")
        page.locator("#state[data-state=ready]").wait_for(state="attached")
        auditor.tour([["choose:clock:120"], ["open-table"], ["begin"], ["leave", "leave:now", "watch:1"]])
    assert not auditor.violations, "\n".join(auditor.violations)
