"""JupyterLab as a learner meets it: lessons run as they open, and nothing else does."""

import json
import signal

import nbformat
import pytest
from playwright.sync_api import expect

from raiders_widgets.screens.store import Store
from tests.support.lab import FRONT, Lab, click, wait_for_kernel, wait_for_panel

TABS = "#jp-main-dock-panel .lm-TabBar-tab"


def follow(page, link, notebook):
    page.locator(FRONT).locator(link).first.click()
    expect(page.locator(f"{TABS}.jp-mod-current")).to_contain_text(notebook)
    page.locator(f"{FRONT} .lesson-links, {FRONT} .map").first.wait_for()


def open_file(page, name):
    page.locator(".jp-DirListing-item", has=page.get_by_text(name, exact=True)).dblclick()
    expect(page.locator(f"{TABS}.jp-mod-current")).to_contain_text(name)
    wait_for_kernel(page)


def rewrite(lab, name, change, as_name=None):
    notebook = nbformat.read(lab.home / "notebooks" / name, as_version=4)
    change(notebook.cells)
    nbformat.write(notebook, lab.home / "notebooks" / (as_name or name))


def test_a_first_star_is_on_the_map_after_a_restart_with_no_key_pressed(browser, tmp_path):
    with Lab(tmp_path) as lab:
        page = lab.open(browser)
        shipped = (lab.home / "notebooks" / "01-aim.ipynb").read_bytes()
        expect(page.locator(".map .stop").first).to_contain_text("0/9")
        page.locator(".jp-RenderedHTML .table").wait_for(state="attached")
        expect(page.locator(".way .icon").last).not_to_have_css("mask-image", "none")
        page.evaluate("window.isSamePage = true")
        follow(page, ".map a.main", "01-aim.ipynb")
        expect(page.locator(f"{FRONT} h1")).to_be_in_viewport()
        assert page.evaluate("window.isSamePage")
        exercise = page.locator(".rt-picture:has([data-exercise=first-site])")
        click(page, exercise.locator(".card.can").first)
        expect(page.locator(".jp-mod-dirty")).to_have_count(0)

        # The kernel lives on, so the panel is the one that it had, with the fighter still chosen.
        page.reload()
        click(page, exercise.locator(".site-card.can").first)
        expect(exercise.locator(".task.solved")).to_have_count(1)
        expect(page.locator(f"{FRONT} .jp-CodeCell .jp-InputPrompt").first).to_have_text("[1]:")
        lab.server.send_signal(signal.SIGINT)
        assert lab.server.wait(60) == 0
        page.close()

    with Lab(tmp_path) as lab:
        page = lab.open(browser)
        expect(page.locator(".map .stop").first).to_contain_text("3/9")
        page.locator(TABS, has_text="01-aim.ipynb").click()
        wait_for_panel(page)
        expect(page.get_by_text("model not found")).to_have_count(0)
        expect(page.locator(".jp-mod-dirty, .jp-Dialog")).to_have_count(0)
        assert (lab.home / "notebooks" / "01-aim.ipynb").read_bytes() == shipped
        assert not (lab.home / "jupyter_config_dir" / "lab" / "workspaces").exists()
        page.close()


def test_an_open_map_shows_a_new_star_without_asking_its_kernel(browser, tmp_path):
    with Lab(tmp_path) as lab:
        page, sent = lab.open(browser), []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame))))
        page.reload()
        stop = page.locator(".map .stop").first
        for stars in (1, 2, 3):
            Store(lab.home).progress().award("first-site", stars)
            expect(stop).to_contain_text(f"{stars}/9")
        assert any('"watch"' in frame for frame in sent) and not any('"tick"' in frame for frame in sent)
        page.close()


def test_only_the_tutors_own_code_is_run_unasked(lab, browser):
    def add_code(cells):
        cells[1].source = f"open('ran', 'w').close()\n{cells[1].source}"
        gone = {"application/vnd.jupyter.widget-view+json": {"model_id": "gone", "version_major": 2}}
        cells[1].outputs = [nbformat.v4.new_output("display_data", gone)]

    def add_prose(cells):
        cells[0].source += "\n\nMy own note."

    rewrite(lab, "03-hire.ipynb", lambda cells: None, as_name="00-downloaded.ipynb")
    rewrite(lab, "01-aim.ipynb", add_code)
    rewrite(lab, "02-setup.ipynb", add_prose)
    page = lab.open(browser, "00-downloaded.ipynb")
    open_file(page, "01-aim.ipynb")
    expect(page.locator(f"{FRONT} .raiders-not-run")).to_contain_text("has been changed")
    open_file(page, "02-setup.ipynb")
    wait_for_panel(page)

    lost = ["This panel comes back when the notebook is run."]
    for name, outputs in (("00-downloaded.ipynb", []), ("01-aim.ipynb", lost)):
        page.locator(TABS, has_text=name).click()
        expect(page.locator(f"{FRONT} .jp-CodeCell .jp-InputPrompt")).to_contain_text(["[ ]:"] * 3)
        expect(page.locator(f"{FRONT} .jp-OutputArea-output")).to_have_text(outputs)
    assert not (lab.home / "notebooks" / "ran").exists()
    page.get_by_role("button", name="Run the notebook").click()
    wait_for_panel(page)
    assert (lab.home / "notebooks" / "ran").exists()
    page.close()


@pytest.mark.parametrize("steps", [3, pytest.param(10, marks=pytest.mark.slow)])
def test_links_pile_up_no_tabs_or_kernels_and_a_restarted_kernel_runs_the_lesson(browser, tmp_path, steps):
    with Lab(tmp_path) as lab:
        page = lab.open(browser)
        follow(page, ".map a.main", "01-aim.ipynb")
        for number in range(2, steps + 2):
            follow(page, ".lesson-links a.main", f"{number:02}-")
        expect(page.locator(TABS)).to_contain_text(["00-start", f"{steps:02}-", f"{steps + 1:02}-"])
        expect(page.locator(TABS)).to_have_count(3)
        expect(page.locator("#jp-main-statusbar [title*='3 Kernel']")).to_be_visible()
        assert len(json.loads(lab.api("kernels"))) == 3

        page.locator(".lm-MenuBar-item", has_text="Kernel").click()
        page.locator(".lm-Menu-item", has_text="Restart Kernel…").click()
        panel = page.locator(f"{FRONT} .rt-picture").first.element_handle()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        page.wait_for_function("panel => !panel.isConnected", arg=panel)
        click(page, page.locator(f"{FRONT} .rt-picture [data-act]").first)
        page.close()


@pytest.mark.slow
def test_a_simulation_waits_to_be_asked_and_a_cell_run_alone_gets_what_it_needs(lab, browser):
    page = lab.open(browser, "19-simulation.ipynb")
    prompts = page.locator(".jp-CodeCell .jp-InputPrompt")
    expect(prompts).to_have_text(["[1]:", "[2]:", "[ ]:", "[ ]:", "[ ]:", "[3]:"])
    prompts.nth(3).click()
    page.keyboard.press("Control+Enter")
    expect(prompts).to_have_text(["[1]:", "[2]:", "[4]:", "[5]:", "[ ]:", "[3]:"])
    expect(page.get_by_text("NameError")).to_have_count(0)
    page.close()
