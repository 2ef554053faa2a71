"""Two costs that must not outgrow their job, on a SQLite file and on Postgres."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import growth
import servers
from report import Table
from servers import Server

PAYMENTS = 200_000
LATE = {"method": "POST", "path": "/v1/payments", "phase": "after_reserve", "action": "late"}


def databases() -> dict[str, str]:
    return {"a file": growth.FILE, "Postgres": os.environ["PLAYMONEY_TEST_POSTGRES"]}


def advance_over(server: Server, writes: int) -> float:
    """How many seconds an advance takes to run this many late payments."""
    tokens = servers.payments(server).tokens
    server.call("POST", "/_sandbox/faults", LATE | {"seconds": 600, "times": writes})
    for number in range(writes):
        body = {"contactId": "contact_acme", "amount": 1}
        server.call("POST", "/v1/payments", body, key=f"late-{number}", fails_with=504)
    started = time.perf_counter()
    server.call("POST", "/_sandbox/clock/advance", {"seconds": 600})
    took = time.perf_counter() - started
    servers.check_stored(server, tokens, writes, 0)
    return took


def late_writes(rounds: int, _: int) -> Table:
    table = Table("Advancing the clock over late writes")
    for name, database in databases().items():
        measure = f"Seconds, on {name}"
        with servers.playmoney(database) as server:
            for writes in [200, 1_000] * rounds:
                table.add(measure, f"{writes:,} writes", advance_over(server, writes))
        table.compare(measure, "1,000 writes", "200 writes", 6.5)
    return table


def load_two_halves(server: Server) -> None:
    """Half the payments go to `old` and have completed. The others go to `new`, and are pending."""

    def pay(contact: str, first: int) -> None:
        own = server.again()
        for number in range(first, PAYMENTS // 2, 16):
            body = {"contactId": f"contact_{contact}", "amount": 1}
            own.call("POST", "/v1/payments", body, key=f"{contact}-{number}")

    fixture = {
        "clock": {"now": "2030-03-04T09:00:00-05:00", "frozen": True},
        "balance": 10**12,
        "contacts": {"old": {"name": "Old"}, "new": {"name": "New"}},
    }
    server.call("PUT", "/_sandbox/fixture", fixture)
    with ThreadPoolExecutor(16) as clients:
        list(clients.map(partial(pay, "old"), range(16)))
        server.call("POST", "/_sandbox/clock/advance", {"to": "2030-04-01T00:00:00Z"})
        list(clients.map(partial(pay, "new"), range(16)))


def page_ms(server: Server, query: str) -> float:
    return growth.median_ms(lambda _: server.call("GET", f"/v1/payments?{query}"), 9)


def filters(rounds: int, _: int) -> Table:
    table, one = Table(f"A page of {PAYMENTS:,} payments, p50 ms"), "status=completed"
    queries = [
        one,
        "status=completed&contactId=contact_old",
        "status=completed&contactId=contact_new",
        "status=pending&contactId=contact_old",
        "status=failed&contactId=contact_old",
        "status=completed&createdSince=2030-04-01T00:00:00Z",
        "status=completed&updatedSince=2030-04-01T00:00:00Z",
    ]
    for name, database in databases().items():
        with servers.playmoney(database) as server:
            load_two_halves(server)
            for query in queries * rounds:
                table.add(query, name, page_ms(server, query))
        for query in queries[1:]:
            ratio = table.median(query, name) / table.median(one, name)
            table.judge(query, f"one filter, on {name}", ratio, 3, at_least=False)
    return table
