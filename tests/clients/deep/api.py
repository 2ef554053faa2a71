"""What the clients in this folder share. A flawed one replaces one of these steps."""

import http.client
import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]

# Longer than the --lag that these clients are drilled with.
SETTLE_SECONDS = float(os.environ.get("SETTLE_SECONDS", "4"))
STATE = Path(os.environ.get("PLAYMONEY_STATE_DIR", "."))
TRANSFER = {
    "from_account_id": "account_019379d9-a170-796b-867a-a17096b67a21",
    "to_account_id": "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20",
    "amount": "125.00",
    "currency": "USD",
    "client_reference": "sweep-17",
}


@dataclass
class Answer:
    status: int  # 0 without a whole answer
    body: Json
    timed_out: bool = False

    @property
    def code(self) -> str:
        return str(self.body.get("error", {}).get("code"))

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_final(self) -> bool:
        may_change = self.status in (0, 429) or self.code == "idempotency_conflict"
        return self.code == "payment_unconfirmed" or not (may_change or self.status >= 500)


def once(path: str, body: Json | None = None, key: str = "", timeout: float = 60) -> Answer:
    headers = {"Authorization": f"Bearer {os.environ['PLAYMONEY_TOKEN']}"}
    headers |= {"Content-Type": "application/json"} | ({"Idempotency-Key": key} if key else {})
    host = urlsplit(os.environ["PLAYMONEY_URL"]).netloc
    connection = http.client.HTTPConnection(host, timeout=timeout)
    try:
        if body is None:
            connection.request("GET", path, headers=headers)
        else:
            connection.request("POST", path, json.dumps(body), headers)
        response = connection.getresponse()
        return Answer(response.status, json.load(response))
    except (OSError, http.client.HTTPException) as failure:
        return Answer(0, {}, isinstance(failure, TimeoutError))
    finally:
        connection.close()


def until_final(attempt: Callable[[], Answer]) -> Answer:
    for _ in range(400):
        answer = attempt()
        if answer.is_final:
            return answer
        time.sleep(1 if answer.status == 429 else 0.05)
    raise SystemExit("no final answer")


def call(path: str, body: Json | None = None, key: str = "") -> Answer:
    return until_final(lambda: once(path, body, key))


def every(path: str) -> Iterator[Json]:
    """The items on all pages of a Cleo list whose path has a query."""
    page = call(f"{path}&limit=100").body
    yield from page["data"]
    while page["nextCursor"]:
        page = call(f"{path}&limit=100&cursor={page['nextCursor']}").body
        yield from page["data"]


def bill(memo: str = "bill-1", cents: int = 125_00) -> Json:
    """The body of a payment to a contact that every start of the client shares."""
    account = {"routingNumber": "110000000", "accountNumber": "000123456789"}
    contact = call("/v1/contacts", {"name": "Acme", "bankAccount": account}, "acme").body
    return {"contactId": contact["id"], "amount": cents, "memo": memo}


def send(body: Json, key: str) -> Answer:
    return call("/v1/payments", body, key)


def look(body: Json) -> Json | None:
    payments = every(f"/v1/payments?contactId={body['contactId']}")
    return next((it for it in payments if it["memo"] == body["memo"]), None)


def keep_looking(body: Json, look: Callable[[Json], Json | None] = look) -> Json | None:
    """The last look starts only once the provider's lag has certainly passed."""
    deadline = time.monotonic() + SETTLE_SECONDS
    while True:
        is_last = time.monotonic() >= deadline
        if (found := look(body)) or is_last:
            return found
        time.sleep(SETTLE_SECONDS / 3)


def pay(
    body: Json,
    send: Callable[[Json, str], Answer] = send,
    find: Callable[[Json], Json | None] = keep_looking,
) -> Json:
    """Pays once. The keys come from the memo, so every start and every copy has the same ones."""
    for generation in range(10):
        answer = send(body, f"{body['memo']}-{generation}")
        if answer.is_success:
            return answer.body
        if answer.code != "payment_unconfirmed":
            break
        if found := find(body):
            return found
    raise SystemExit(f"cannot pay {body['memo']}")
