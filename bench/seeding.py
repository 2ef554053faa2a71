"""How long the demo takes to load, and a fixture with each of its entries ten times."""

from typing import Any

import servers
import yaml
from growth import FILE, median_ms
from report import Table

REFERENCES = {"contact", "payable", "bankAccount", "account", "card"}
REFERENCES |= {"from_account", "to_account"}
SETTINGS = {"seed", "business", "balance"}


def renamed(entry: dict[str, Any], copy: int) -> dict[str, Any]:
    def field(name: str, value: object) -> object:
        if name in REFERENCES and isinstance(value, str) and value not in ("operating", "reserve"):
            return f"{value}-{copy}"
        return f"{copy}{value}" if name == "email" else value

    return {name: field(name, value) for name, value in entry.items()}


def ten_times(demo: dict[str, Any]) -> dict[str, Any]:
    def copies(entries: dict[str, Any]) -> dict[str, Any]:
        return {f"{name}-{n}": renamed(it, n) for n in range(10) for name, it in entries.items()}

    large: dict[str, Any] = {
        name: it if name in SETTINGS else copies(it) for name, it in demo.items()
    }
    # Both dialects need ten times the money.
    large["balance"] *= 10
    funds = {"account": "operating", "direction": "credit", "amount": "90000.00"}
    large["paymentTransactions"]["funds"] = funds | {"at": "-182d", "status": "settled"}
    return large


def run(rounds: int, _: int) -> Table:
    table, measure = Table("Loading a fixture, on a SQLite file"), "Milliseconds"
    demo = yaml.safe_load((servers.TOP / "fixtures/demo.yaml").read_text())

    def load_ms(fixture: dict[str, Any]) -> float:
        with servers.playmoney(FILE) as server:
            return median_ms(lambda _: server.call("PUT", "/_sandbox/fixture", fixture), 1)

    def fork_ms() -> float:
        with servers.playmoney(FILE) as server:
            server.call("PUT", "/_sandbox/fixture", demo)
            return median_ms(lambda _: server.call("POST", "/_sandbox/forks"), 9)

    for _ in range(rounds):
        table.add(measure, "forking the demo", fork_ms())
        table.add(measure, "the demo", load_ms(demo))
        table.add(measure, "ten times the demo", load_ms(ten_times(demo)))
    table.compare(measure, "ten times the demo", "the demo", 12)
    table.compare(measure, "forking the demo", "the demo", 1 / 3)
    return table
