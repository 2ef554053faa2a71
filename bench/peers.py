"""playmoney beside other mocks: each round starts each of them afresh, in turn."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

import load
import servers
from load import FORM, Traffic
from report import Table
from servers import NODE_BIN, TOP, Server

MEMORY, FILE = "playmoney, memory", "playmoney, file"
CHARGES, CUSTOMERS = "stripe-stateful-mock, charges", "stripe-stateful-mock, customers"
WIREMOCK, TUNED_WIREMOCK = "WireMock", "WireMock, no journal"
START, IDLE = "Start to first answer, ms", "Idle memory, MiB"
CREATES, REPLAYS = "Keyed creates a second", "Replays a second"
P50, P99 = "One connection, p50 ms", "One connection, p99 ms"
CONNECTIONS = 32
PAYMENTS = Traffic(["/v1/payments"], body='{"contactId": "contact_acme", "amount": 1}')


@dataclass(frozen=True)
class Subject:
    name: str
    start: Callable[[], AbstractContextManager[Server]]
    creates: Callable[[Server], Traffic]
    replays_keys: bool = True
    # Unmeasured load first, so that a JIT compiler has done its work.
    warm_up_seconds: int = 4


def stripe_charges(_: Server) -> Traffic:
    body = "amount=1000&currency=usd&source=tok_visa"
    return Traffic(["/v1/charges"], body=body, content_type=FORM)


def stripe_customers(_: Server) -> Traffic:
    return Traffic(["/v1/customers"], body="name=Acme", content_type=FORM)


def stateful_mock() -> AbstractContextManager[Server]:
    return servers.running([str(NODE_BIN / "stripe-stateful-mock")], "/v1/charges")


def wiremock(*flags: str) -> AbstractContextManager[Server]:
    [jar] = (NODE_BIN.parent / "wiremock/build").glob("*.jar")
    command = ["java", "-jar", str(jar), "--bind-address", "127.0.0.1", "--port", "{port}", *flags]
    return servers.running(command, "/__admin/health")


def canned_payments(server: Server) -> Traffic:
    answer = {"status": 201, "jsonBody": {"id": "payment_1", "status": "pending", "amount": 1}}
    stub = {"request": {"method": "POST", "url": "/v1/payments"}, "response": answer}
    server.call("POST", "/__admin/mappings", stub)
    return PAYMENTS


def localstripe_charges(server: Server) -> Traffic:
    card = "card[number]=4242424242424242&card[exp_month]=1&card[exp_year]=2099&card[cvc]=123"
    token = server.call("POST", "/v1/tokens", card)["id"]
    customer = server.call("POST", "/v1/customers", f"source={token}")["id"]
    body = f"amount=1000&currency=usd&customer={customer}"
    return Traffic(["/v1/charges"], body=body, content_type=FORM)


PRISM = [str(NODE_BIN / "prism"), "mock", "--port", "{port}", str(TOP / "openapi.yaml")]
SUBJECTS = [
    Subject(MEMORY, lambda: servers.playmoney("memory"), servers.payments),
    Subject(FILE, lambda: servers.playmoney("sqlite://playmoney.db"), servers.payments),
    Subject(WIREMOCK, wiremock, canned_payments, replays_keys=False, warm_up_seconds=30),
    Subject(
        TUNED_WIREMOCK,
        lambda: wiremock("--no-request-journal"),
        canned_payments,
        replays_keys=False,
        warm_up_seconds=30,
    ),
    Subject(CUSTOMERS, stateful_mock, stripe_customers),
    Subject(CHARGES, stateful_mock, stripe_charges),
    Subject(
        "Prism",
        lambda: servers.running(PRISM, "/v1/balance"),
        lambda _: PAYMENTS,
        replays_keys=False,
    ),
    Subject(
        "localstripe",
        lambda: servers.running(
            ["localstripe", "--from-scratch", "--port", "{port}"], "/v1/charges"
        ),
        localstripe_charges,
        replays_keys=False,
    ),
]


def measure(subject: Subject, table: Table, seconds: int) -> None:
    with subject.start() as server:
        table.add(START, subject.name, server.start_ms)
        time.sleep(1)
        table.add(IDLE, subject.name, server.memory_mib())

        creates = subject.creates(server)
        warm_up = load.send(server.port, creates, CONNECTIONS, subject.warm_up_seconds)
        many = load.send(server.port, creates, CONNECTIONS, seconds)
        one = load.send(server.port, creates, 1, seconds)
        table.add(CREATES, subject.name, many.rate)
        table.add(P50, subject.name, one.p50)
        table.add(P99, subject.name, one.p99)
        answers = warm_up.answers + many.answers + one.answers

        if subject.replays_keys:
            replays = replace(creates, key="the-same")
            load.send(server.port, replays, 1, 1)
            table.add(
                REPLAYS, subject.name, load.send(server.port, replays, CONNECTIONS, seconds).rate
            )
        if subject.name in (MEMORY, FILE):
            servers.check_stored(server, creates.tokens, answers + 1, 2 * CONNECTIONS + 1)


def run(rounds: int, seconds: int) -> Table:
    table = Table("Beside other mocks")
    for _ in range(rounds):
        for subject in SUBJECTS:
            measure(subject, table, seconds)

    def best_peer(measure: str) -> str:
        return min((it.name for it in SUBJECTS[2:]), key=lambda name: table.median(measure, name))

    table.compare(CREATES, MEMORY, TUNED_WIREMOCK, 0.8, at_least=True)
    table.compare(CREATES, MEMORY, WIREMOCK, 1.9, at_least=True)
    table.compare(CREATES, MEMORY, CUSTOMERS, 3.5, at_least=True)
    table.compare(CREATES, FILE, CUSTOMERS, 1.7, at_least=True)
    table.compare(REPLAYS, MEMORY, CHARGES, 4, at_least=True)
    for ours in (MEMORY, FILE):
        table.compare(START, ours, best_peer(START), 1 / 5)
        table.compare(IDLE, ours, best_peer(IDLE), 2 / 3)
    table.compare(P50, MEMORY, CHARGES, 1)
    table.compare(P99, MEMORY, CHARGES, 1)
    return table
