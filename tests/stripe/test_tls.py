"""Python and Node reach a `--tls` server with the lines that it prints, and not without them."""

import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CLIENTS = {
    "python": [sys.executable, str(HERE / "tls_client.py")],
    "node": ["node", str(HERE / "dist/tls-client.js")],
}


@pytest.fixture
def printed(tmp_path: Path) -> Iterator[list[str]]:
    """The server's first lines, while it runs."""
    options = ["--tls", "--listen", "127.0.0.1:0", "--database", "memory", "--stop-with-stdin"]
    with subprocess.Popen(
        [os.environ["PLAYMONEY_BIN"], "serve", *options],
        env=os.environ | {"PLAYMONEY_TLS_DIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        yield list(takewhile(lambda line: "Dashboard" not in line, server.stdout))
        server.communicate()


def run(script: str) -> subprocess.CompletedProcess[str]:
    bare = {"PATH": os.environ["PATH"]}
    return subprocess.run(["sh", "-c", script], env=bare, capture_output=True, text=True)


@pytest.mark.parametrize("runtime", CLIENTS)
def test_it_pays_with_only_what_was_printed(runtime: str, printed: list[str]) -> None:
    command = shlex.join([*CLIENTS[runtime], printed[0].split()[-1]])
    assert "certificate" in run(command).stderr

    exports = "".join(line for line in printed if line.startswith("  export "))
    trusting = run(exports + command)
    assert trusting.stdout == "succeeded\n", trusting.stderr
