"""Each heavy act beside a quiet business, on both databases, with the server held to 512 MiB."""

import json
import os
import socket
import statistics
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import load
import servers
from growth import FILE
from load import Traffic
from report import Table
from servers import Server

LOAD, RESET = "Loading 2,000 payments", "Resetting to them"
WATCH_SECONDS = 2


@dataclass
class Scene:
    """A noisy business, whose acts are `size` times the usual."""

    server: Server
    size: int
    token: str
    cleanup: ExitStack

    def call(self, method: str, path: str, body: object = None) -> object:
        return self.server.call(method, path, body, self.token)

    def start(self, method: str, path: str, body: object = None, **headers: str) -> None:
        """Sends a request whose answer nobody reads, and hangs up when the act is over."""
        connection = self.server.again().connection
        self.cleanup.callback(connection.close)
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        connection.request(method, path, json.dumps(body) if body else None, headers)


def history(payments: int) -> dict[str, object]:
    entry = {"contact": "acme", "amount": 1, "at": f"-{payments - 1}h", "every": "1h"}
    return {"contacts": {"acme": {"name": "Acme"}}, "payments": {"p": entry}}


# Each of these prepares, and returns the act that is timed.
Act = Callable[[], object]


def loading(scene: Scene) -> Act:
    return lambda: scene.call("PUT", "/_sandbox/fixture", history(2_000 * scene.size))


def resetting(scene: Scene) -> Act:
    return lambda: scene.call("POST", "/_sandbox/reset")


def forking(scene: Scene) -> Act:
    return lambda: scene.call("POST", "/_sandbox/forks")


def auditing(scene: Scene) -> Act:
    scene.call("PUT", "/_sandbox/fixture", {"builtin": "demo"})
    reads = Traffic(["/v1/events?limit=100"], "GET", key="none", tokens=[scene.token])
    answers = 0
    while answers < 1_000 * scene.size:
        answers += load.send(scene.server.port, reads, 4, 1).answers
    return lambda: [scene.call("GET", "/_sandbox/audit") for _ in range(3)]


def waiting(scene: Scene) -> Act:
    for _ in range(6 * scene.size):
        scene.start("GET", "/_sandbox/requests?wait=600&path=/never")
    return settled(scene)


def advancing(scene: Scene) -> Act:
    hung = scene.cleanup.enter_context(socket.create_server(("127.0.0.1", 0), backlog=1024))
    endpoint = {"url": f"http://127.0.0.1:{hung.getsockname()[1]}/"}
    for number in range(10 * scene.size):
        other = Scene(scene.server, 1, f"{scene.token}-{number}", scene.cleanup)
        other.call("POST", "/v1/webhook-endpoints", endpoint)
        other.call("POST", "/v1/contacts", {"name": "Acme"})
        other.start("POST", "/_sandbox/clock/advance", {"seconds": 1})
        scene.cleanup.callback(other.call, "DELETE", "/_sandbox/business")
    return settled(scene)


def holding(scene: Scene) -> Act:
    scene.cleanup.callback(scene.call, "DELETE", "/_sandbox/business")
    for _ in range(90 * scene.size):
        scene.start("GET", "/v1/balance", **{"Playmoney-Fault": "before_reserve:hold"})
    scene.call("GET", f"/_sandbox/holds?wait=60&count={90 * scene.size}")
    return settled(scene)


def settled(scene: Scene) -> Act:
    """The act is to go on waiting, once every wait has begun."""
    time.sleep(0.2 * scene.size)
    return lambda: time.sleep(WATCH_SECONDS)


# In order: each act finds what the one before it left.
ACTS = {
    LOAD: loading,
    RESET: resetting,
    "Forking them": forking,
    "Auditing 1,000 long reads": auditing,
    "6 waits on that journal": waiting,
    "10 advances on hung receivers": advancing,
    "90 held requests": holding,
}


@contextmanager
def quiet_business(server: Server, token: str) -> Iterator[list[float]]:
    """Until the block ends, pays and awaits the payment's webhook, and notes the milliseconds."""
    server, took, is_over = server.again(), list[float](), False
    server.call("PUT", "/_sandbox/fixture", history(1), token)
    server.call("POST", "/v1/webhook-endpoints", {"url": "inbox:app"}, token)

    def pay() -> None:
        while not is_over:
            started, count = time.perf_counter(), len(took) + 1
            payment = {"contactId": "contact_acme", "amount": 1}
            server.call("POST", "/v1/payments", payment, token, key=str(count))
            server.call("GET", f"/_sandbox/inbox/app?wait=60&limit=1&count={count}", token=token)
            took.append((time.perf_counter() - started) * 1000)
            time.sleep(0.02)

    with ThreadPoolExecutor() as background:
        paying = background.submit(pay)
        try:
            yield took
        finally:
            is_over = True
        paying.result()


def measure(table: Table, database: str, size: int, subject: str) -> None:
    token = str(uuid.uuid4())
    with servers.playmoney(database, memory_cap_mib=512) as server:
        with quiet_business(server, f"{token}-quiet") as alone:
            time.sleep(WATCH_SECONDS)
        table.add("Alone, p50 ms", subject, statistics.median(alone))
        seconds = {}
        for name, prepare in ACTS.items():
            with ExitStack() as cleanup:
                act = prepare(Scene(server, size, token, cleanup))
                with quiet_business(server, f"{token}-quiet") as beside:
                    started = time.perf_counter()
                    act()
                    seconds[name] = time.perf_counter() - started
            slowdown = statistics.median(beside) / statistics.median(alone)
            table.add(f"{name}: p50 / alone", subject, slowdown)
            table.add(f"{name}: longest, ms", subject, max(beside))
            if name == LOAD:
                table.add("Longest / that load", subject, max(beside) / 1000 / seconds[name])
        table.add("That load, s", subject, seconds[LOAD])
        table.add("That reset / that load", subject, seconds[RESET] / seconds[LOAD])
        table.add("Peak memory, MiB", subject, server.memory_mib("VmHWM"))


def run(rounds: int, _: int) -> Table:
    table = Table("A quiet business's payment and its webhook, beside a noisy one")
    databases = {"file": FILE, "Postgres": os.environ["PLAYMONEY_TEST_POSTGRES"]}
    for kind, database in databases.items():
        for size in (1, 10):
            for _ in range(rounds):
                measure(table, database, size, f"{kind}, x{size}")
    waits = [f"{name}: p50 / alone" for name in list(ACTS)[-3:]]
    targets = {"Longest / that load": 0.1, "That reset / that load": 1.5} | dict.fromkeys(waits, 2)
    for name, target in targets.items():
        for kind in databases:
            table.require(name, f"{kind}, x10", target)
    return table
