"""Starting playmoney and its peers, each with its default settings."""

import http.client
import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from load import FORM, JSON, Traffic

TOP = Path(__file__).resolve().parent.parent
PLAYMONEY = os.environ.get("PLAYMONEY_BENCH_BINARY", str(TOP / "target/dist/playmoney"))
NODE_BIN = TOP / "bench/node_modules/.bin"
TOKEN = "sk_test_bench"


@dataclass
class Server:
    port: int
    process: subprocess.Popen[bytes]
    start_ms: float = 0

    def __post_init__(self) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=600)

    def again(self) -> "Server":
        """The same server, on a connection of its own."""
        return Server(self.port, self.process)

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        token: str = TOKEN,
        key: str = "",
        fails_with: int = 0,
    ) -> Any:  # noqa: ANN401 - any JSON
        """Sends text as a form and anything else as JSON, and fails unless the answer is a 2xx."""
        is_form = isinstance(body, str)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": FORM if is_form else JSON}
        if key:
            headers["Idempotency-Key"] = key
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        self.connection.request(method, path, text and text.encode(), headers)
        response = self.connection.getresponse()
        answer = response.read()
        if response.status >= 300 and response.status != fails_with:
            raise SystemExit(f"{method} {path} answered {response.status}: {answer!r}")
        return json.loads(answer or "null")

    def memory_mib(self, kind: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{kind}:")[1].split()[0]) / 1024


@contextmanager
def running(command: list[str], first_path: str) -> Iterator[Server]:
    """Runs a command, in which `{port}` is a free port, until the block ends."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # Under the build folder, because the system's temporary one may not be on a disk.
    with tempfile.TemporaryDirectory(dir=TOP / "target") as folder:
        started = time.perf_counter()
        process = subprocess.Popen(
            [word.replace("{port}", str(port)) for word in command],
            cwd=folder,
            env=os.environ | {"PORT": str(port)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        server = Server(port, process)
        try:
            while not server.start_ms:
                try:
                    server.call("GET", first_path)
                    server.start_ms = (time.perf_counter() - started) * 1000
                except ConnectionError:
                    server.connection.close()
                    if process.poll() is not None or time.perf_counter() > started + 120:
                        raise SystemExit(f"{command[0]} did not start") from None
                    time.sleep(0.001)
            yield server
        finally:
            process.kill()
            process.wait()


@contextmanager
def playmoney(database: str, memory_cap_mib: int = 0, binary: str = PLAYMONEY) -> Iterator[Server]:
    command = [binary, "serve", "--listen", "127.0.0.1:{port}", "--database", database]
    if memory_cap_mib:
        command = ["prlimit", f"--as={memory_cap_mib << 20}", *command]
    with running(command, "/v1/balance") as server:
        yield server


def payments(server: Server, tokens: list[str] | None = None) -> Traffic:
    """Gives each business a contact and a large balance, and returns one-cent payments to it."""
    tokens = tokens or [TOKEN]
    fixture = {
        "clock": {"now": "2030-03-04T09:00:00-05:00", "frozen": True},
        "balance": 10**12,
        "contacts": {"acme": {"name": "Acme"}},
    }
    for token in tokens:
        server.call("PUT", "/_sandbox/fixture", fixture, token)
    body = json.dumps({"contactId": "contact_acme", "amount": 1})
    return Traffic(["/v1/payments"], body=body, tokens=tokens)


def payments_stored(server: Server, tokens: list[str]) -> int:
    """Counts one-cent payments from the ledger's entries, which must balance."""
    total = 0
    for token in tokens:
        ledger = server.call("GET", "/_sandbox/ledger", token=token)
        if not ledger["balanced"]:
            raise SystemExit("a ledger does not balance")
        total += sum(it["balance"] for it in ledger["accounts"] if it["name"] == "cleo:outgoing")
    return total


def check_stored(server: Server, tokens: list[str], answers: int, in_flight: int) -> None:
    """wrk stops with up to one request in flight on each connection, whose answer it never sees."""
    stored = payments_stored(server, tokens)
    if not answers <= stored <= answers + in_flight:
        raise SystemExit(f"{answers} payments were answered, and {stored} are stored")
