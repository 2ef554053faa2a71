"""A pytest fixture: each test gets a business of its own, and fails if its audit does.

It starts the `playmoney` on the PATH, or the one that PLAYMONEY_BIN names.
"""

import json
import os
import subprocess
import urllib.request
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pytest


@dataclass
class Sandbox:
    url: str
    token: str

    def call(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        """A call of the test's own, which no rule faults and the audit passes over."""
        headers = {"Authorization": f"Bearer {self.token}", "Playmoney-Role": "test"}
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers)
        with urllib.request.urlopen(request, timeout=60) as response:
            answer: dict[str, Any] = json.load(response)
            return answer

    def fault(self, path: str, phase: str, action: str) -> None:
        """Makes the next POST to `path` go wrong."""
        rule = {"method": "POST", "path": path, "phase": phase, "action": action}
        self.call("/_sandbox/faults", rule)

    def problems(self) -> list[str]:
        findings = self.call("/_sandbox/audit")["findings"]
        errors = [it for it in findings if it["severity"] == "error"]
        unfired = [it for it in self.call("/_sandbox/faults")["data"] if not it["fired"]]
        return [f"{it['code']}: {it['message']} {it['fix']}" for it in errors] + [
            f"The fault on {it['path'] or it['event']} never fired." for it in unfired
        ]


@pytest.fixture(scope="session")
def playmoney_url() -> Iterator[str]:
    program = os.environ.get("PLAYMONEY_BIN", "playmoney")
    command = [program, "serve", "--listen", "127.0.0.1:0", "--database", "memory", "--quiet"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            ready = server.stdout.readline() if server.stdout else ""
            assert ready.startswith("listening on "), "playmoney did not start"
            yield ready.split()[-1]
        finally:
            server.terminate()


@pytest.fixture
def playmoney(playmoney_url: str) -> Iterator[Sandbox]:
    sandbox = Sandbox(playmoney_url, token=f"test-{uuid.uuid4()}")
    yield sandbox
    if problems := sandbox.problems():
        pytest.fail("\n".join(problems), pytrace=False)
