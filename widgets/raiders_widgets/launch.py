"""Opens the notebooks in JupyterLab."""

import os
import subprocess
import sys
from pathlib import Path

from raiders_core.engine.errors import BadInput
from raiders_core.engine.files import home
from raiders_widgets.messages import say
from raiders_widgets.notebook_copies import copy_notebooks, shipped_folder

START_NOTEBOOK = "00-start.ipynb"


def _prepare_notebooks() -> Path:
    folder = home() / "notebooks"
    try:
        for edited, new in copy_notebooks(shipped_folder(), folder):
            print(say("command.kept", name=edited.name, copy=new.name))
    except OSError as error:
        # A full disk must not keep anyone from the notebooks that they already have.
        problem = say("command.no-folder", folder=folder, reason=error.strerror)
        if not (folder / START_NOTEBOOK).is_file():
            raise BadInput(problem) from None
        print(problem, file=sys.stderr)
    print(say("command.folder", folder=home()), flush=True)
    return folder


def open_lab(port: int | None, browser: bool) -> int:
    folder = _prepare_notebooks()
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.ip=127.0.0.1",
        # Containers often have no other user.
        "--ServerApp.allow_root=True",
        f"--LabApp.default_url=/lab/tree/{START_NOTEBOOK}",
        f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab_settings'}",
        "--LabApp.extension_manager=readonly",
        *([f"--ServerApp.port={port}", "--ServerApp.port_retries=0"] if port else []),
        *([] if browser else ["--no-browser"]),
    ]
    # Kernels start in the notebooks' folder, where a relative RAIDERS_HOME would mean another place.
    # This environment's kernel goes first, since a user's own `python3` kernel may lack the tutor.
    environment = os.environ | {"RAIDERS_HOME": str(home()), "JUPYTER_PREFER_ENV_PATH": "1"}
    if os.name == "posix":
        os.execve(sys.executable, command, environment)
    try:
        return subprocess.call(command, env=environment)
    except KeyboardInterrupt:
        return 0
