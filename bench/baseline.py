"""playmoney beside an earlier build of itself. They take turns, so that noise strikes both."""

import os
import subprocess
import time
import uuid

import load
import servers
from report import Table

THIS, EARLIER = "this build", "the earlier one"
PLACES = {"memory": "in memory", "sqlite://playmoney.db": "on a file", "postgres": "on Postgres"}
RATE, START, IDLE = "Payments a second", "Start, ms", "Idle, MiB"


def new_postgres_database() -> str:
    """The earlier build could not open one that this build has migrated."""
    url, name = os.environ["PLAYMONEY_TEST_POSTGRES"], f"bench_{uuid.uuid4().hex}"
    subprocess.run(["psql", "--quiet", url, "-c", f"CREATE DATABASE {name}"], check=True)
    return f"{url.rsplit('/', 1)[0]}/{name}"


def measure(table: Table, subject: str, binary: str, database: str, seconds: int) -> None:
    place = PLACES[database]
    url = new_postgres_database() if database == "postgres" else database
    with servers.playmoney(url, binary=binary) as server:
        table.add(f"{START} {place}", subject, server.start_ms)
        time.sleep(1)
        table.add(f"{IDLE} {place}", subject, server.memory_mib())
        creates = servers.payments(server)
        warm_up = load.send(server.port, creates, 32, 1)
        result = load.send(server.port, creates, 32, seconds)
        servers.check_stored(server, creates.tokens, warm_up.answers + result.answers, 64)
        table.add(f"{RATE} {place}", subject, result.rate)


def run(rounds: int, seconds: int) -> Table:
    earlier = os.environ.get("PLAYMONEY_BENCH_BASELINE")
    if not earlier:
        return Table("Beside an earlier build: not run, as PLAYMONEY_BENCH_BASELINE names none")
    table = Table("Beside an earlier build")
    builds = [(THIS, servers.PLAYMONEY), (EARLIER, earlier)]
    for database, place in PLACES.items():
        for _ in range(rounds):
            builds.reverse()
            for subject, binary in builds:
                measure(table, subject, binary, database, seconds)
        is_postgres = database == "postgres"
        table.compare(f"{RATE} {place}", THIS, EARLIER, 1.5 if is_postgres else 0.95, at_least=True)
        for cost in (START, IDLE):
            table.compare(f"{cost} {place}", THIS, EARLIER, 1.2)
    return table
