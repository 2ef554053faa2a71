"""What playmoney's work costs as its data grows, on a SQLite file."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import load
import servers
from load import Traffic
from report import Table
from servers import Server

FILE = "sqlite://playmoney.db"


def fill(server: Server, creates: Traffic, target: int, ids: list[str]) -> int:
    """Makes at least `target` payments, and notes ids from all along the way."""
    made = 0
    while made < target:
        made += load.send(server.port, creates, 32 if target - made > 20_000 else 2, 1).answers
        ids += [it["id"] for it in server.call("GET", "/v1/payments?limit=100")["data"][::10]]
    return made


def median_ms(action: Callable[[int], object], times: int) -> float:
    took = []
    for number in range(times):
        started = time.perf_counter()
        action(number)
        took.append((time.perf_counter() - started) * 1000)
    return statistics.median(took)


def rows(rounds: int, _: int) -> Table:
    table = Table("With more payments stored")

    def measure(server: Server, creates: Traffic, ids: list[str], size: str) -> None:
        gets = Traffic([f"/v1/payments/{id}" for id in ids[-2000:]], "GET", key="none")
        pages = replace(gets, paths=["/v1/payments?status=pending&contactId=contact_acme"])
        monday, later = "2030-03-04T14:00:00Z", "2030-03-05T00:00:00Z"
        lists = {
            "A page of those created since": f"/v1/payments?createdSince={monday}",
            "A page of those updated since, all": f"/v1/payments?updatedSince={monday}",
            "A page of those updated since, none": f"/v1/payments?updatedSince={later}",
            "A page by external id": "/v1/payments?externalId=none&status=pending",
            "A page of Stripe's events by pattern": "/v1/events?type=charge.*",
        }
        traffics = {"A get": gets, "A filtered page": pages, "A write": creates}
        traffics |= {name: replace(gets, paths=[path]) for name, path in lists.items()}
        for name, traffic in traffics.items():
            table.add(f"{name}, p50 ms", size, load.send(server.port, traffic, 1, 1).p50)
        busy = load.send(server.port, creates, 32, 2)
        table.add("A write among 32, ms of the server's time", size, 1000 / busy.rate)
        table.add("Peak memory, MiB", size, server.memory_mib("VmHWM"))

    with servers.playmoney(FILE) as large:
        large_creates, large_ids = servers.payments(large), list[str]()
        fill(large, large_creates, 1_000_000, large_ids)
        for _ in range(rounds):
            with servers.playmoney(FILE) as small:
                creates, ids = servers.payments(small), list[str]()
                fill(small, creates, 10_000, ids)
                measure(small, creates, ids, "10,000")
            measure(large, large_creates, large_ids, "1,000,000")
    for name in list(table.cells)[:-1]:
        table.compare(name, "1,000,000", "10,000", 1.5)
    return table


def businesses(rounds: int, _: int) -> Table:
    table = Table("With more businesses")

    def measure(server: Server, others: str, round_number: int) -> None:
        def open_one(number: int) -> None:
            server.call("GET", "/v1/balance", token=f"new-{round_number}-{number}")

        table.add("Opening one, ms", others, median_ms(open_one, 50))
        reset = median_ms(lambda _: server.call("POST", "/_sandbox/reset"), 50)
        table.add("Resetting one, ms", others, reset)

    with servers.playmoney(FILE) as crowded:
        for number in range(10_000):
            crowded.call("GET", "/v1/balance", token=f"other-{number}")
        for round_number in range(rounds):
            with servers.playmoney(FILE) as empty:
                measure(empty, "no others", round_number)
            measure(crowded, "10,000 others", round_number)
    for name in table.cells:
        table.compare(name, "10,000 others", "no others", 1.5)
    return table


def clock(rounds: int, _: int) -> Table:
    table, measure = Table("Advancing the clock until all is settled"), "Seconds"
    for _ in range(min(rounds, 3)):
        for size in (10_000, 100_000):
            with servers.playmoney(FILE) as server:
                creates = servers.payments(server)
                fill(server, creates, size - 5_000, [])
                while (stored := servers.payments_stored(server, creates.tokens)) < size:
                    for number in range(stored, size):
                        body = {"contactId": "contact_acme", "amount": 1}
                        server.call("POST", "/v1/payments", body, key=f"last-{number}")
                started = time.perf_counter()
                server.call("POST", "/_sandbox/clock/advance", {"untilSettled": True})
                # wrk overshoots a little, so the time is scaled to the size that is named.
                table.add(
                    measure, f"{size:,} pending", (time.perf_counter() - started) * size / stored
                )
                if servers.payments_stored(server, creates.tokens):
                    raise SystemExit("some payments did not settle")
    table.compare(measure, "100,000 pending", "10,000 pending", 12)
    return table


def neighbours(rounds: int, seconds: int) -> Table:
    table = Table("A quiet business's payments, on one connection")
    for _ in range(rounds):
        with servers.playmoney(FILE) as server, ThreadPoolExecutor() as background:
            quiet, busy = servers.payments(server, ["quiet"]), servers.payments(server, ["busy"])
            alone = load.send(server.port, quiet, 1, seconds)
            noise = background.submit(load.send, server.port, busy, 32, seconds)
            beside = load.send(server.port, quiet, 1, seconds)
            noise.result()
        for name, result in [("alone", alone), ("beside 32 busy connections", beside)]:
            table.add("p50 ms", name, result.p50)
            table.add("p99 ms", name, result.p99)
    return table
