"""What it costs to refuse the worst fixtures that we could write."""

import json
import time

import servers
from report import Table


def worst() -> dict[str, str]:
    rule = "faults:\n- match:\n    a:\n"
    payments = {f"p{n}": {"contact": "a", "amount": 1, "at": "-3d"} for n in range(99_998)}
    payments["last"] = {"contact": "nobody", "amount": 1}
    line = "    - {description: a, quantity: 1, unitPrice: 1}\n"
    return {
        "8 million numbers": "faults: [{match: {a: [" + "1," * 8_000_000 + "1]}}]",
        "A million small mappings": rule + "    - a: 1\n" * 1_300_000,
        "Nested mappings": rule + ("    - " + "{a: " * 40 + "1" + "}" * 40 + "\n") * 75_000,
        "320,000 line items": "invoices:\n  i:\n    lineItems:\n" + line * 320_000,
        "Nested mappings as amounts": "payables:\n"
        + "".join(f"  p{n}: {{amount: {'{a: ' * 40}1{'}' * 40}}}\n" for n in range(39_000)),
        "An alias of a megabyte": f"contacts:\n  a: {{name: &n {'x' * 10**6}}}\n"
        + "".join(f"  c{n}: {{name: *n}}\n" for n in range(5_000)),
        "100,000 entries, the last wrong": json.dumps(
            {"contacts": {"a": {"name": "A"}}, "payments": payments}
        ),
    }


def run(rounds: int, _: int) -> Table:
    table = Table("Refusing a fixture")
    for name, document in worst().items():
        for _ in range(rounds):
            with servers.playmoney("memory", memory_cap_mib=512) as server:
                started = time.perf_counter()
                headers = {"Authorization": f"Bearer {servers.TOKEN}"}
                server.connection.request("PUT", "/_sandbox/fixture", document.encode(), headers)
                if (status := server.connection.getresponse().status) != 400:
                    raise SystemExit(f"{name}: the answer was {status}")
                table.add(name, "Seconds", time.perf_counter() - started)
                table.add(name, "Peak memory, MiB", server.memory_mib("VmHWM"))
        table.require(name, "Seconds", 2)
        table.require(name, "Peak memory, MiB", 256)
    return table
