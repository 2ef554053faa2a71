"""Writes a populated database of each kind, in the newest format, with the calls that filled it.

Run it once for each new migration, and never again for a released one:

    cargo build && .ci/with-postgres python3 tests/stored/create.py
"""

import json
import os
import re
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
FOLDER = TOP / f"tests/stored/format-{len(list((TOP / 'migrations').iterdir()))}"
OPERATING = "account_019379d9-a170-796b-867a-a17096b67a21"
RESERVE = "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20"

FIXTURE = {
    "clock": {"now": "2030-03-04T09:00:00-05:00", "frozen": True},
    "contacts": {"acme": {"name": "Acme"}},
    "payables": {
        "rent": {"contact": "acme", "amount": 4200, "status": "approved"},
        "wrong": {"contact": "acme", "amount": 1, "status": "void", "externalId": "erp-7"},
    },
    "payments": {"old": {"contact": "acme", "amount": 500, "at": "-10d"}},
    "webhookEndpoints": {"app": {"url": "inbox:stored"}},
    "faults": {
        "late": {"event": "payment.created", "action": "delay"},
        "busy": {"method": "GET", "path": "/cards/{id}", "phase": "before_reserve"}
        | {"action": "error", "status": 429, "seconds": 1.5, "probability": 0.5, "match": {}},
    },
}
PAY = {"contactId": "contact_acme", "amount": 100}
TRANSFER = {
    "from_account_id": OPERATING,
    "to_account_id": RESERVE,
    "amount": "1.50",
    "currency": "USD",
    "client_reference": "sweep",
}
LINES = [{"description": "Design", "quantity": "1.005", "unitPrice": 100}]

# A key in each state: its path, its body, and the fault on its first request.
WRITES: dict[str, tuple[str, object, str]] = {
    "paid": ("/v1/payments", PAY, ""),
    "scheduled": ("/v1/payments", PAY | {"scheduledDate": "2030-04-01"}, ""),
    "of-a-payable": ("/v1/payments", {"payableId": "payable_rent"}, ""),
    "unconfirmed": ("/v1/payments", PAY, "after_commit:error:502"),
    "died": ("/v1/payments", PAY, "after_commit:die"),
    "stored-400": ("/v1/payments", PAY | {"amount": -1}, ""),
    "released": ("/v1/payments", PAY | {"amount": 10**9}, ""),
    "deposit": ("/v1/balance/deposits", {"amount": 700}, ""),
    "invoice": ("/v1/invoices", {"contactId": "contact_acme", "lineItems": LINES}, ""),
    "transfer": ("/accounts/capital/transfer", TRANSFER, ""),
}
MCP_TYPES = "application/json, text/event-stream"
TOOL = {"name": "create_payment", "arguments": PAY | {"idempotencyKey": "by-a-tool"}}
TOOL_CALL = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": TOOL}
CLEO_LISTS = "contacts bank-accounts payables payments balance balance/transactions invoices events"
READS = [
    "/_sandbox/requests?limit=100",
    *(f"/v1/{it}" for it in [*CLEO_LISTS.split(), "webhook-endpoints", "webhook-deliveries"]),
    *(f"/_sandbox/{it}" for it in ["business", "clock", "faults", "ledger", "inbox/stored"]),
    "/v1/payables?externalId=erp-7",
    *["/accounts", "/cards", "/transactions/by-client-reference?client_reference=sweep"],
]

CARD = {"amount": 2000, "currency": "usd", "payment_method": "pm_card_visa", "confirm": True}
STRIPE_FIXTURE = {
    "clock": FIXTURE["clock"],
    "stripeCustomers": {"ada": {"email": "ada@example.com"}},
    "stripePrices": {"mug": {"currency": "usd", "unit_amount": 9, "product_data": {"name": "Mug"}}},
    "stripePaymentIntents": {
        "paid": CARD | {"customer": "ada"},
        "held": CARD | {"capture_method": "manual"},
        "disputed": CARD | {"payment_method": "pm_card_createDispute"},
    },
}
STRIPE_REFUND = "/v1/refunds?payment_intent=pi_paid&amount=500"
STRIPE_LISTS = """customers?email=ada@example.com payment_intents?customer=cus_ada payment_intents
    charges refunds disputes prices products balance balance_transactions events?limit=100"""


def call(url: str, method: str, body: object = None, **headers: str) -> tuple[int, str]:
    headers = {name.replace("_", "-"): value for name, value in headers.items() if value}
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Authorization": "Bearer stored"} | headers)
    request.method = method
    try:
        with urllib.request.urlopen(request) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()
    except ConnectionError:
        return 0, ""


def succeed(url: str, method: str, body: object = None, **headers: str) -> dict[str, object]:
    status, text = call(url, method, body, **headers)
    if status not in (200, 201):
        raise SystemExit(f"{method} {url}: {status} {text}")
    return dict(json.loads(text))


def fill_stripe(url: str) -> dict[str, object]:
    key = {"Authorization": "Bearer sk_test_stored"}
    succeed(f"{url}/_sandbox/fixture", "PUT", STRIPE_FIXTURE, **key)
    replay = succeed(url + STRIPE_REFUND, "POST", Idempotency_Key="refund", **key)
    paths = [f"/v1/{it}" for it in STRIPE_LISTS.split()]
    reads = {path: succeed(url + path, "GET", **key) for path in paths}
    return {"reads": reads, "refund": STRIPE_REFUND, "replay": replay}


def fill(url: str) -> dict[str, object]:
    succeed(f"{url}/_sandbox/fixture", "PUT", FIXTURE)
    writes = {}
    for key, (path, body, fault) in WRITES.items():
        call(url + path, "POST", body, Idempotency_Key=key, Playmoney_Fault=fault)
        status, text = call(url + path, "POST", body, Idempotency_Key=key)
        code = json.loads(text).get("error", {}).get("code", "")
        replay = text if status in (201, 400) else None
        writes[key] = {"path": path, "body": body, "status": status, "code": code, "replay": replay}
    for _ in range(2):
        _, tool_replay = call(
            f"{url}/mcp", "POST", TOOL_CALL, Content_Type="application/json", Accept=MCP_TYPES
        )
    card = succeed(
        f"{url}/cards/virtual", "POST", {"account_id": OPERATING, "cardholder_name": "A"}
    )
    purchase = {"card_id": card["card_id"], "amount": "2.00", "merchant_name": "Print shop"}
    succeed(f"{url}/transaction/card", "POST", purchase)
    succeed(f"{url}/_sandbox/clock/advance", "POST", {"seconds": 0})
    succeed(f"{url}/_sandbox/forks", "POST")
    # The journal is read last here and first by the test, because the other reads add to it.
    reads = {path: succeed(url + path, "GET") for path in reversed(READS)}
    tool = {"call": TOOL_CALL, "replay": json.loads(tool_replay)["result"]}
    reads = dict(reversed(reads.items()))
    return {"reads": reads, "writes": writes, "tool": tool, "stripe": fill_stripe(url)}


def create(kind: str, database: str) -> None:
    serve = [str(TOP / "target/debug/playmoney"), "--listen=127.0.0.1:0", f"--database={database}"]
    with subprocess.Popen([*serve, "--quiet"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            calls = fill(server.stdout.readline().split()[-1])
        finally:
            server.terminate()
    (FOLDER / f"{kind}-calls.json").write_text(json.dumps(calls, separators=(",", ":")) + "\n")


def main() -> None:
    FOLDER.mkdir()
    create("sqlite", f"sqlite://{FOLDER}/sqlite.db")
    (FOLDER / "sqlite.db.lock").unlink()

    postgres = os.environ["PLAYMONEY_TEST_POSTGRES"]
    create("postgres", postgres)
    dump = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", postgres], text=True)
    # With no schema and no settings, it loads into whichever schema a test has.
    dump = re.sub(r"^(--|SET |SELECT pg_catalog|\\).*\n|^\n", "", dump, flags=re.MULTILINE)
    (FOLDER / "postgres.sql").write_text(dump.replace(" public.", " "))


if __name__ == "__main__":
    main()
