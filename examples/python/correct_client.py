"""Pays a bill (Cleo) or moves money between accounts (Penny), exactly once.

playmoney drill --strict -- python3 examples/python/correct_client.py [cleo|penny]
"""

import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

OPERATING = "account_019379d9-a170-796b-867a-a17096b67a21"
RESERVE = "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20"
ATTEMPTS = 6
# Longer than a payment can take to show. The drill lags by 2 s. Ask your provider: it may be hours.
SETTLE_SECONDS = 4


class Refused(Exception):
    """The API said no, so nothing happened."""


class Unconfirmed(Exception):
    """Cleo cannot say whether the money moved, and will never run this key again."""


class Unknown(Exception):
    """No attempt got a final answer. Try again later, with the same key."""


@dataclass
class Client:
    url: str
    token: str

    def call(self, path: str, body: Json | None = None, key: str | None = None) -> Json:
        """Every attempt has the same key and the same bytes, so only one can take effect."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        if key is not None:
            headers["Idempotency-Key"] = key
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers)

        for attempt in range(ATTEMPTS):
            pause = 0.05 * 2**attempt
            try:
                with urllib.request.urlopen(request, timeout=10) as response:
                    answer: Json = json.load(response)
                    return answer
            except urllib.error.HTTPError as failure:
                raise_if_final(failure)
                pause = max(pause, float(failure.headers.get("Retry-After", 0)))
            except (OSError, http.client.HTTPException):
                pass  # No answer, or half of one. It may have happened all the same.
            time.sleep(pause)
        raise Unknown(path)

    def add_contact(self, name: str) -> str:
        account = {"routingNumber": "110000000", "accountNumber": "000123456789"}
        body = {"name": name, "bankAccount": account}
        return str(self.call("/v1/contacts", body, key=f"contact-{name}")["id"])

    def pay(self, bill: str, contact: str, cents: int) -> Json:
        """The keys come from the bill's own id, so they survive a restart with nothing stored."""
        body = {"contactId": contact, "amount": cents, "memo": bill}
        for generation in range(ATTEMPTS):
            try:
                return self.call("/v1/payments", body, key=f"{bill}-{generation}")
            except Unconfirmed:
                if payment := self.wait_for_payment(bill, contact):
                    return payment
        raise Unknown(bill)

    def wait_for_payment(self, bill: str, contact: str) -> Json | None:
        """An empty list proves nothing until the payment has had time to land and to show."""
        deadline = time.monotonic() + SETTLE_SECONDS
        while True:
            is_last_look = time.monotonic() >= deadline
            if (payment := self.find_payment(bill, contact)) or is_last_look:
                return payment
            time.sleep(1)

    def find_payment(self, bill: str, contact: str) -> Json | None:
        path = first_page = f"/v1/payments?contactId={contact}&limit=100"
        while True:
            page = self.call(path)
            found = next((it for it in page["data"] if it["memo"] == bill), None)
            if found or not page["nextCursor"]:
                return found
            path = f"{first_page}&cursor={page['nextCursor']}"

    def sweep(self, sweep: str, amount: str) -> Json:
        """Only the key stops a duplicate. The look-up is for when Penny has forgotten the key."""
        if made := self.call(f"/transactions/by-client-reference?client_reference={sweep}")["data"]:
            return dict(made[0])
        body = {
            "from_account_id": OPERATING,
            "to_account_id": RESERVE,
            "amount": amount,
            "currency": "USD",
            "client_reference": sweep,
        }
        return dict(self.call("/accounts/capital/transfer", body, key=sweep)["source_transaction"])


def raise_if_final(failure: urllib.error.HTTPError) -> None:
    """A 5xx, a 429 and the 409 of a first attempt that is still running are worth a retry."""
    if failure.code >= 500 or failure.code == 429:
        return
    error = json.load(failure)["error"]
    if error["code"] == "payment_unconfirmed":
        raise Unconfirmed(error["message"])
    if error["code"] != "idempotency_conflict":
        raise Refused(error["message"])


if __name__ == "__main__":
    client = Client(os.environ["PLAYMONEY_URL"], os.environ["PLAYMONEY_TOKEN"])
    if sys.argv[1:] == ["penny"]:
        print("moved", client.sweep("sweep-17", "100.00")["transaction_id"])
    else:
        print("paid", client.pay("bill-1042", client.add_contact("Acme"), 125_00)["id"])
