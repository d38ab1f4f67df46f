"""The static site, as the `raiders` command builds it, and a host that serves it under a path."""

import gzip
import mimetypes
import os
import subprocess
import tempfile
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.lab import COMMAND

PATH = "/club/games/"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
_WORK = tempfile.TemporaryDirectory(prefix="raiders-site-", ignore_cleanup_errors=True)


def build(folder, *options, command=COMMAND, **environment):
    """Builds share a home, and so its Pyodide and its bytecode. Returns what the command warned of."""
    environment = os.environ | {"RAIDERS_HOME": _WORK.name} | environment
    # An installed copy must not find the checkout.
    if command != COMMAND:
        environment.pop("PYTHONPATH", None)
    arguments = [*command, "site", folder, *options]
    done = subprocess.run(arguments, env=environment, cwd=_WORK.name, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


@cache
def built_site():
    """Built once for all tests, unless `RAIDERS_SITE` names one that is built already."""
    if given := os.environ.get("RAIDERS_SITE"):
        return Path(given)
    folder = Path(_WORK.name, "site")
    assert "slower" not in build(folder)
    return folder


@cache
def compressed(content):
    """As a host would send it."""
    return min(content, gzip.compress(content, 6), key=len)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        host, address = self.server, self.path.partition("?")[0]
        if not host.is_up:
            self.close_connection = True
            return
        name = address.removeprefix(PATH) + ("index.html" if address.endswith("/") else "")
        if not (address.startswith(PATH) and ".." not in name and (host.folder / name).is_file()):
            host.missed.append(address)
            self.send_error(404)
            return
        content = (host.folder / name).read_bytes()
        body = compressed(content) if host.compresses else content
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        if body != content:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(body)
        host.sent.append((name, len(body)))

    def log_message(self, *arguments):
        pass


class Host(ThreadingHTTPServer):
    """Like GitHub Pages, it lets a browser keep any file for ten minutes."""

    request_queue_size = 64

    def __init__(self, folder, *, compresses=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.compresses, self.is_up = Path(folder), compresses, True
        self.link = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.sent, self.missed = [], []

    def handle_error(self, request, address):
        """A browser hangs up on what it no longer needs."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def wait_for_python(page):
    page.locator("#state[data-state=ready]").wait_for(state="attached")


def wait_until_saved(page, standing="ready"):
    page.locator(f".site-foot [data-standing={standing}]").wait_for()
