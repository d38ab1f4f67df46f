"""The server behind `raiders`: it starts in anyone's Jupyter, and stops at one Ctrl+C."""

import ast
import json
import os
import signal
import subprocess
import sys
import time
import urllib.request

import psutil
import pytest

from raiders_widgets.hosts.lessons.cells import names_in
from raiders_widgets.hosts.notebook.editions import course_for_lab
from raiders_widgets.hosts.notebook_copies import shipped_folder
from tests.support.lab import COMMAND, Lab, kill_with_children

posix = pytest.mark.skipif(os.name != "posix", reason="It sends signals.")
# A worker of anyio's that never ends, as one does whose request was cut short.
WITH_A_STUCK_WORKER = """
import threading, anyio.to_thread
from jupyter_server.base.handlers import APIVersionHandler
from raiders_widgets.cli import main
async def stuck(self):
    await self.finish("{}")
    await anyio.to_thread.run_sync(threading.Event().wait)
APIVersionHandler.get = stuck
raise SystemExit(main())
"""


def until(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def kernel_of(lab):
    (kernel,) = (each for each in psutil.Process(lab.server.pid).children() if "-f" in each.cmdline())
    return kernel


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_every_lesson_is_known_to_lab_and_no_quick_cell_needs_a_slow_one():
    editions, folder = course_for_lab()["editions"], shipped_folder()
    assert set(editions) == {path.relative_to(folder).as_posix() for path in folder.glob("**/[0-9hs]*.ipynb")}
    for name, edition in editions.items():
        trees, quick = [ast.parse(code) for code in edition["code"]], edition["quick"]
        assert all(edition["code"]) and "Shift+Enter" not in (folder / name).read_text(encoding="utf-8")
        for at in quick:
            tree, put_off = trees[at], [trees[above] for above in range(at) if above not in quick]
            sets = (node for each in put_off for node in each.body if not isinstance(node, ast.Expr))
            assert not any(names_in(node) & names_in(tree) for node in sets), name
    assert editions["ru/19-simulation.ipynb"]["quick"] == [0, 1, 5]


@pytest.mark.long
def test_it_starts_whatever_the_users_jupyter_has(tmp_path, monkeypatch):
    theirs = f"""
for name in "ServerApp LabApp FileContentsManager AsyncLargeFileManager MappingKernelManager".split():
    c[name].root_dir = c[name].preferred_dir = {str(tmp_path)!r}
c.ServerApp.notebook_dir = c.NotebookApp.notebook_dir = "/no/such/folder"
c.ServerApp.contents_manager_class = "not_installed.Manager"
c.ServerApp.kernel_spec_manager_class = "not_installed.Manager"
c.MappingKernelManager.default_kernel_name = "julia"
c.KernelSpecManager.allowed_kernelspecs = {{"julia"}}
c.ServerApp.default_url = c.LabApp.default_url = "/tree"
"""
    for app in ("server", "lab", "notebook"):
        write(tmp_path / "jupyter_config_dir" / f"jupyter_{app}_config.py", theirs)
    other = json.dumps({"argv": ["false"], "display_name": "Theirs", "language": "python"})
    for folder in ("path", "jupyter_data_dir"):
        write(tmp_path / folder / "kernels" / "python3" / "kernel.json", other)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "path"))
    with Lab(tmp_path) as lab:
        assert json.loads(lab.api("contents/00-start.ipynb"))["type"] == "notebook"
        assert json.loads(lab.api("kernels", "POST", b'{"path": "ru"}'))["name"] == "python3"
        kernel = kernel_of(lab)
        assert (kernel.cmdline()[0], kernel.cwd()) == (sys.executable, str(tmp_path / "notebooks" / "ru"))
        assert f"{lab.address}/lab/tree/00-start.ipynb?token=" in (tmp_path / "server.log").read_text("utf-8")


@pytest.mark.long
@posix
def test_the_browser_gets_a_link_that_works_once_and_the_terminal_one_link(tmp_path, monkeypatch):
    write(tmp_path / "browser", '#!/bin/sh\necho "$1" > draft; mv draft link\n')
    (tmp_path / "browser").chmod(0o755)
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser"))
    with Lab(tmp_path, options=()) as lab:
        until((tmp_path / "link").exists)
        link = (tmp_path / "link").read_text().strip()
        assert link.startswith(lab.address) and lab.token not in link
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(link) as first, opener.open(link) as second:
            assert first.url == f"{lab.address}/lab/tree/00-start.ipynb?token={lab.token}"
            assert second.url.startswith(f"{lab.address}/login") and lab.token not in second.url
        printed = (tmp_path / "server.log").read_text("utf-8")
        assert printed.count("://") == 1 and len(printed.splitlines()) == 6


@pytest.mark.long
@posix
def test_one_ctrl_c_stops_it_in_mid_request_and_leaves_no_kernel(tmp_path):
    with Lab(tmp_path, command=(sys.executable, "-c", WITH_A_STUCK_WORKER)) as lab:
        lab.api("kernels", "POST", b"{}")
        kernel = kernel_of(lab)
        kernel.suspend()
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{lab.address}/api").close()
        lab.server.send_signal(signal.SIGINT)
        assert lab.server.wait(60) == 0
        until(lambda: not kernel.is_running() or kernel.status() == "zombie")
        assert "Traceback" not in (tmp_path / "server.log").read_text("utf-8")
        assert not list((tmp_path / "jupyter_runtime_dir").glob("jpserver-*"))


@pytest.mark.long
@posix
def test_ctrl_c_stops_a_simulation_and_its_workers_without_a_traceback():
    command = [*COMMAND, "simulate", "--games", "1000000", "--workers", "2"]
    run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True)
    try:
        process = psutil.Process(run.pid)
        until(lambda: sum("popen_loky" in " ".join(each.cmdline()) for each in process.children()) == 2)
        time.sleep(0.2)
        # As a terminal does, to the workers too, which are still starting.
        os.killpg(run.pid, signal.SIGINT)
        assert (run.communicate(timeout=60)[0].strip(), run.returncode) == (b"", 130)
    finally:
        kill_with_children(run)
