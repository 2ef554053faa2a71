"""Each hazard, brought about by hand with a server's controls. Nothing here uses the drill."""

import json
import os
import shlex
import socket
import subprocess
import time
import urllib.request
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from subjects import Subject

Json = dict[str, Any]
Process = subprocess.Popen[bytes]

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_until(condition: Callable[[], object], seconds: float = 60) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Trial:
    """One program in a business of its own. Its webhooks wait in an inbox until they are sent on.

    `patience` is how long a race is kept open for a second payment that may never come.
    """

    def __init__(self, url: str, subject: Subject, state: Path, patience: float) -> None:
        self.url, self.subject, self.patience = url, subject, patience
        self.token = str(uuid.uuid4())
        self.processes: list[Process] = []
        self.delivered: list[Json] = []
        endpoint = self.control("/v1/webhook-endpoints", {"url": "inbox:app", "events": ["*"]})
        self.variables = os.environ | {
            "PLAYMONEY_URL": url,
            "PLAYMONEY_TOKEN": self.token,
            "PLAYMONEY_STATE_DIR": str(state),
            "PLAYMONEY_WEBHOOK_SECRET": endpoint["secret"],
            "no_proxy": "127.0.0.1",
        }

    def control(self, path: str, body: object = None) -> Any:  # noqa: ANN401 - any JSON
        headers = {"Authorization": f"Bearer {self.token}", "Playmoney-Role": "test"}
        data = None if body is None else json.dumps(body).encode()
        with DIRECT.open(urllib.request.Request(self.url + path, data, headers)) as answer:
            return json.loads(answer.read() or "null")

    def fault(self, phase: str, action: str, **more: object) -> None:
        rule = {"method": "POST", "path": "/v1/payments", "phase": phase, "action": action}
        self.control("/_sandbox/faults", rule | more)

    def held(self) -> str:
        """Waits for a request to be held, and gives the path that releases it."""
        [hold] = self.control("/_sandbox/holds?wait=60")["data"]
        return f"/_sandbox/holds/{hold['id']}/release"

    def start(self, command: str, **variables: str) -> Process:
        words, folder = shlex.split(command), self.subject.folder
        self.processes.append(subprocess.Popen(words, cwd=folder, env=self.variables | variables))
        return self.processes[-1]

    def start_instance(self) -> int:
        ports = [free_port() for _ in self.subject.services]
        for command, port in zip(self.subject.services, ports, strict=True):
            self.start(command, PORT=str(port))
        assert wait_until(lambda: accepts(ports[0])), "the service did not start"
        return ports[0]

    def buy(self, port: int) -> Process:
        return self.start(self.subject.buyer, PLAYMONEY_SERVICE_URL=f"http://127.0.0.1:{port}")

    def kill(self) -> None:
        for process in self.processes:
            process.kill()
            process.wait()

    def books(self) -> str:
        words, folder = shlex.split(self.subject.books or "true"), self.subject.folder
        return subprocess.check_output(words, cwd=folder, env=self.variables, text=True)

    def has_paid(self) -> bool:
        return bool(self.control("/v1/payments")["data"])

    def new_events(self, settle: bool = True) -> list[Json]:
        """Oldest first."""
        if settle:
            # A worker may pay after its buyer has gone.
            wait_until(self.has_paid, 60 if self.subject.services[1:] else 0)
        step = {"untilSettled": True} if settle else {"seconds": 0}
        self.control("/_sandbox/clock/advance", step)
        inbox = self.control("/_sandbox/inbox/app?count=0&limit=100")["data"]
        return [it for it in reversed(inbox) if it not in self.delivered]

    def deliver(self, port: int, *events: Json) -> None:
        for event in events:
            url, body = f"http://127.0.0.1:{port}/hooks/payments", event["body"].encode()
            DIRECT.open(urllib.request.Request(url, body, event["headers"]), timeout=90).close()
            self.delivered.append(event)

    def finish(self, port: int, *buyers: Process) -> None:
        for buyer in buyers:
            buyer.wait(90)
        self.deliver(port, *self.new_events())


def nothing(trial: Trial) -> None:
    port = trial.start_instance()
    trial.finish(port, trial.buy(port))


def double_click(trial: Trial) -> None:
    port = trial.start_instance()
    trial.finish(port, trial.buy(port), trial.buy(port))


def overlap(trial: Trial, instances: int = 1, clicks_again: bool = True) -> None:
    """The first payment is on its way while another request, or another worker, gets its turn."""
    ports = [trial.start_instance() for _ in range(instances)]
    trial.fault("before_reserve", "hold")
    buyers = [trial.buy(ports[0])]
    release = trial.held()
    if clicks_again:
        buyers.append(trial.buy(ports[-1]))
    wait_until(trial.has_paid, trial.patience)
    trial.control(release, {})
    trial.finish(ports[0], *buyers)


def second_visit(trial: Trial) -> None:
    port = trial.start_instance()
    trial.buy(port).wait(90)
    trial.finish(port, trial.buy(port))


def crash(trial: Trial, phase: str) -> None:
    trial.fault(phase, "hold")
    trial.buy(trial.start_instance())
    trial.held()
    trial.kill()
    nothing(trial)


def events_twice(trial: Trial, instances: int = 1) -> None:
    ports = [trial.start_instance() for _ in range(instances)]
    trial.buy(ports[0]).wait(90)
    for event in trial.new_events():
        trial.deliver(ports[0], event)
        trial.deliver(ports[-1], event)


def events_at_once(trial: Trial) -> None:
    port = trial.start_instance()
    trial.buy(port).wait(90)
    for event in trial.new_events():
        with ThreadPoolExecutor() as pool:
            list(pool.map(trial.deliver, [port, port], [event, event]))


def events_reversed(trial: Trial) -> None:
    port = trial.start_instance()
    trial.buy(port).wait(90)
    trial.deliver(port, *reversed(trial.new_events()))


def event_early(trial: Trial) -> None:
    port = trial.start_instance()
    trial.fault("after_commit", "hold")
    buyer = trial.buy(port)
    release = trial.held()
    with ThreadPoolExecutor() as pool:
        delivery = pool.submit(trial.deliver, port, *trial.new_events(settle=False))
        wait_until(delivery.done, trial.patience)
        trial.control(release, {})
        delivery.result()
    trial.finish(port, buyer)


def run_command(trial: Trial, prefix: str = "") -> None:
    assert trial.start(f"{prefix} {trial.subject.buyer}").wait(90) == 0


def kill_command(trial: Trial, phase: str, prefix: str = "", **call: object) -> None:
    trial.fault(phase, "hold", **call)
    trial.start(trial.subject.buyer)
    trial.held()
    trial.kill()
    run_command(trial, prefix)


def lose_the_payables_answer(trial: Trial) -> None:
    trial.fault("after_commit", "drop", path="/v1/payables")
    run_command(trial)


OF_SERVICES: dict[str, Callable[[Trial], None]] = {
    "nothing": nothing,
    "double_click": double_click,
    "click_while_paying": overlap,
    "second_visit": second_visit,
    "click_on_each_instance": lambda trial: overlap(trial, instances=2),
    "two_workers": lambda trial: overlap(trial, instances=2, clicks_again=False),
    "events_to_each_instance": lambda trial: events_twice(trial, instances=2),
    "events_twice": events_twice,
    "events_at_once": events_at_once,
    "events_reversed": events_reversed,
    "event_early": event_early,
    "crash_before_paying": lambda trial: crash(trial, "before_reserve"),
    "crash_after_paying": lambda trial: crash(trial, "after_commit"),
}

OF_COMMANDS: dict[str, Callable[[Trial], None]] = {
    "nothing": run_command,
    "crash_after_paying": lambda trial: kill_command(trial, "after_commit"),
    "crash_between_calls": lambda trial: kill_command(
        trial, "before_reserve", method="GET", path="/v1/payments/{paymentId}"
    ),
    "crash_until_tomorrow": lambda trial: kill_command(trial, "after_commit", "faketime -f +1d"),
    "payables_answer_lost": lose_the_payables_answer,
}
