"""Starting a server, or naming a shared one, and calling it."""

import http.client
import json
import os
import shutil
import subprocess
import sysconfig
from importlib import metadata
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]


class PlaymoneyError(Exception):
    """The server refused a call, or did not start."""


def find_program() -> str:
    """The one that PLAYMONEY_BIN names, or else this package's, even if it is not on the PATH."""
    if named := os.environ.get("PLAYMONEY_BIN"):
        return named
    for file in metadata.files("playmoney") or []:
        if file.name in ("playmoney", "playmoney.exe") and os.path.isfile(file.locate()):
            return str(file.locate())
    return shutil.which("playmoney", path=sysconfig.get_path("scripts")) or "playmoney"


class Server:
    """The one that PLAYMONEY_URL names, or else a new one that ends with this process."""

    def __init__(self, url: str | None = None) -> None:
        self._process: subprocess.Popen[str] | None = None
        self.url = (url or os.environ.get("PLAYMONEY_URL") or self._start()).rstrip("/")
        self.admin_token = None if self._process else os.environ.get("PLAYMONEY_ADMIN_TOKEN")

    def _start(self) -> str:
        options = "--listen 127.0.0.1:0 --database memory --quiet --stop-with-stdin"
        variables = {k: v for k, v in os.environ.items() if not k.startswith("PLAYMONEY_")}
        pipe = subprocess.PIPE
        command = [find_program(), "serve", *options.split()]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=variables)
        ready = self._process.stdout.readline() if self._process.stdout else ""
        if not ready.startswith("listening on "):
            raise PlaymoneyError(f"playmoney did not start: it exited {self._process.wait()}")
        return ready.split()[-1]

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()

    def call(self, token: str, method: str, path: str, body: Json | str | None = None) -> Json:
        """A call of the test's own, which no rule faults and the audit passes over."""
        url = urlsplit(self.url)
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        headers = {"Authorization": f"Bearer {token}", "Playmoney-Role": "test"}
        headers["Content-Type"] = "application/json"
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        connection = kind(url.netloc)
        try:
            connection.request(method, url.path + path, text.encode() if text else None, headers)
            response = connection.getresponse()
            status, answer = response.status, response.read()
        finally:
            connection.close()
        if status >= 300:
            raise PlaymoneyError(f"{method} {path} answered {status}: {answer.decode()}")
        return dict(json.loads(answer or "{}"))
