"""Confirmed PaymentIntents a second, beside the local Stripe mocks that keep them.

stripe-mock keeps nothing, and stripe-stateful-mock has no PaymentIntents.
"""

import json
import random
import subprocess
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import servers
from peers import CONNECTIONS, MEMORY
from report import Table
from servers import NODE_BIN, TOKEN, Server

ONE_CALL = "Confirmed PaymentIntents a second, in one call"
TWO_CALLS = "Confirmed PaymentIntents a second, in two calls"
FASTEST = "Confirmed PaymentIntents a second, the faster way"
AMOUNT = 1000
PAYMENT = f"amount={AMOUNT}&currency=usd"
FORMS = {ONE_CALL: "&confirm=true", TWO_CALLS: ""}


@dataclass(frozen=True)
class Subject:
    name: str
    start: Callable[[], AbstractContextManager[Server]]
    measures: tuple[str, ...] = (ONE_CALL, TWO_CALLS)
    tokens: tuple[str, ...] = (TOKEN,)
    connections: int = CONNECTIONS


SUBJECTS = [
    Subject(MEMORY, lambda: servers.playmoney("memory")),
    Subject(
        # vercel-labs/emulate. Its 0.12.2 does not start on Node 20.
        "emulate",
        lambda: servers.running(
            [str(NODE_BIN / "emulate"), "start", "--service", "stripe", "--port", "{port}"],
            "/v1/charges",
        ),
        # It ignores `confirm`, and allows each token 5,000 calls an hour.
        measures=(TWO_CALLS,),
        tokens=tuple(f"{TOKEN}{it}" for it in range(500)),
    ),
    Subject(
        "localstripe",
        lambda: servers.running(
            ["localstripe", "--from-scratch", "--port", "{port}"], "/v1/charges"
        ),
        # It answers one call at a time, so slowly that a short load on more would end with none.
        connections=2,
    ),
]


def pay(server: Server, subject: Subject, form: str, seconds: int) -> tuple[int, float]:
    """How many intents succeeded, and in how many seconds. Fails if any call did."""
    command = ["wrk", "-t1", f"-c{subject.connections}", f"-d{seconds}s", "--timeout", "30s"]
    command += ["-s", str(Path(__file__).with_suffix(".lua")), f"http://127.0.0.1:{server.port}"]
    command += ["--", form, " ".join(subject.tokens), str(random.getrandbits(48))]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    result = json.loads(output.splitlines()[-1])
    if result["failures"] or not result["succeeded"]:
        raise SystemExit(f"{form} did not always succeed:\n{output}")
    return result["succeeded"], result["seconds"]


def check_captured(server: Server, succeeded: int) -> None:
    """Each of the two loads may stop with a call in flight on each connection."""
    ledger = server.call("GET", "/_sandbox/ledger")
    accounts = [it for it in ledger["accounts"] if it["name"].startswith("stripe:")]
    captured = sum(it["balance"] for it in accounts) // AMOUNT
    if not (ledger["balanced"] and succeeded <= captured <= succeeded + 2 * CONNECTIONS):
        raise SystemExit(f"{succeeded} intents succeeded, and the ledger has {captured}")


def rate(subject: Subject, measure: str, seconds: int) -> float:
    with subject.start() as server:
        form = f"{PAYMENT}&payment_method=pm_card_visa{FORMS[measure]}"
        # Unmeasured load first, so that a JIT compiler has done its work.
        before, _ = pay(server, subject, form, seconds)
        succeeded, took = pay(server, subject, form, seconds)
        if subject.name == MEMORY:
            check_captured(server, before + succeeded)
        return succeeded / took


def run(rounds: int, seconds: int) -> Table:
    table = Table("Beside other Stripe mocks")
    for _ in range(rounds):
        for subject in SUBJECTS:
            rates = {it: rate(subject, it, seconds) for it in subject.measures}
            for measure, value in (rates | {FASTEST: max(rates.values())}).items():
                table.add(measure, subject.name, value)
    for measure in (FASTEST, TWO_CALLS):
        best = max((it.name for it in SUBJECTS[1:]), key=lambda it: table.median(measure, it))
        table.compare(measure, MEMORY, best, 2, at_least=True)
    return table
