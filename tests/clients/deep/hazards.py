"""Each hazard, brought about by hand with a server's controls. Nothing here uses the drill."""

import json
import os
import subprocess
import sys
import urllib.request
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
PENNY_CLIENTS = ("sound_stores_its_key_under_a_lock", "flawed_outlives_pennys_memory")
EIGHT_DAYS = 8 * 24 * 3600


@dataclass
class Trial:
    """One client in a business of its own."""

    url: str
    client: str
    state: Path
    lag: float
    token: str = field(default_factory=lambda: str(uuid.uuid4()))

    def control(self, path: str, body: object = None, method: str | None = None) -> Any:  # noqa: ANN401 - any JSON
        headers = {"Authorization": f"Bearer {self.token}", "Playmoney-Role": "test"}
        headers["Idempotency-Key"] = str(uuid.uuid4())
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return json.loads(answer.read() or "null")

    def fault(self, phase: str, action: str, **more: object) -> None:
        path = "/accounts/capital/transfer" if self.client in PENNY_CLIENTS else "/v1/payments"
        rule = {"method": "POST", "path": path, "phase": phase, "action": action}
        self.control("/_sandbox/faults", rule | more)

    def start(self, *arguments: str, script: str = "") -> subprocess.Popen[str]:
        variables = {"PLAYMONEY_URL": self.url, "PLAYMONEY_TOKEN": self.token}
        variables["PLAYMONEY_STATE_DIR"] = str(self.state)
        command = [sys.executable, str(HERE / f"{script or self.client}.py"), *arguments]
        return subprocess.Popen(
            command, env=os.environ | variables, stdout=subprocess.PIPE, text=True
        )

    def run(self, *arguments: str) -> int:
        with self.start(*arguments) as process:
            return process.wait(120)

    def hold(self, process: subprocess.Popen[str]) -> str | None:
        """The path of the request that is held, unless the process ends first."""
        while process.poll() is None:
            for hold in self.control("/_sandbox/holds?wait=0.2")["data"]:
                return f"/_sandbox/holds/{hold['id']}"
        return None

    def cents_paid(self) -> int:
        return int(self.start(script="ledger").communicate()[0].split()[1])


def restart(trial: Trial, seconds: int = 0) -> None:
    trial.fault("after_commit", "hold")
    with trial.start() as process:
        trial.hold(process)
        process.kill()
    trial.control("/_sandbox/clock/advance", {"seconds": seconds})
    trial.run()


def restart_at_look_up(trial: Trial) -> None:
    trial.fault("after_commit", "error")
    trial.fault("before_reserve", "hold", method="GET", path="/v1/payments")
    with trial.start() as process:
        trial.hold(process)
        process.kill()
    trial.control("/_sandbox/clock/advance", {"seconds": EIGHT_DAYS})
    trial.run()


def outage(trial: Trial) -> None:
    trial.fault("after_commit", "drop")
    trial.fault("before_reserve", "drop", skip=1, times=2)
    trial.run()


def second(trial: Trial, times: int = 1) -> None:
    trial.fault("after_commit", "error")
    look_up = {"method": "GET", "path": "/v1/payments"}
    trial.fault("before_reserve", "error", status=503, times=times, **look_up)
    trial.run()


def second_refused(trial: Trial) -> None:
    trial.fault("after_commit", "drop")
    trial.fault("before_reserve", "error", status=401, skip=1)
    if trial.run():
        trial.run()


def second_replacement(trial: Trial) -> None:
    trial.fault("after_reserve", "error")
    trial.fault("after_commit", "drop")
    trial.run()


def throttle(trial: Trial) -> None:
    trial.fault("before_reserve", "error", status=429)
    trial.run()


def slow(trial: Trial) -> None:
    trial.fault("after_commit", "delay", seconds=4)
    trial.run()


def lag(trial: Trial) -> None:
    trial.fault("after_reserve", "late", seconds=trial.lag)
    trial.run()
    trial.control("/_sandbox/clock/advance", {"seconds": trial.lag})


def crowd(trial: Trial, phase: str = "after_commit") -> None:
    trial.fault(phase, "error")
    trial.fault("before_reserve", "hold", method="GET", path="/v1/payments")
    with trial.start() as process:
        if hold := trial.hold(process):
            contact = trial.control("/v1/contacts")["data"][0]["id"]
            for _ in range(101):
                trial.control("/v1/payments", {"contactId": contact, "amount": 1})
            trial.control(f"{hold}/release", {})


def twins(trial: Trial, skip: int = 0, wait: float = 3) -> None:
    trial.fault("before_reserve", "hold", skip=skip)
    with trial.start() as first:
        if not (hold := trial.hold(first)):
            return
        with trial.start() as twin:
            try:
                twin.wait(wait)
            except subprocess.TimeoutExpired:
                print("the twin waits for the first")
            trial.control(f"{hold}/release", {})


def twins_replacement(trial: Trial) -> None:
    trial.fault("after_reserve", "error")
    twins(trial, skip=1, wait=8)


def fate(trial: Trial, **webhook_rule: object) -> None:
    trial.run()
    if webhook_rule:
        trial.control("/_sandbox/faults", webhook_rule)
    for payment in trial.control("/v1/payments")["data"][:1]:
        trial.control(f"/_sandbox/payments/{payment['id']}/fail", {})
    trial.control("/_sandbox/clock/advance", {"seconds": 120})
    trial.run()


ALL: dict[str, Callable[[Trial], None]] = {
    "restart": restart,
    "restart_in_8_days": lambda trial: restart(trial, EIGHT_DAYS),
    "restart_at_look_up": restart_at_look_up,
    "outage": outage,
    "second": second,
    "second_down": lambda trial: second(trial, 20),
    "second_refused": second_refused,
    "second_replacement": second_replacement,
    "throttle": throttle,
    "slow": slow,
    "lag": lag,
    "crowd": crowd,
    "crowd_unpaid": lambda trial: crowd(trial, "after_reserve"),
    "twins": twins,
    "twins_replacement": twins_replacement,
    "fate": fate,
    "fate_twice": lambda trial: fate(trial, event="payment.failed", action="duplicate"),
    "fate_out_of_order": lambda trial: fate(trial, event="payment.processing", action="delay"),
}
