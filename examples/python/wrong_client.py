"""Looks careful, passes every happy-path test, and pays twice. Do not copy it.

playmoney drill -- python3 examples/python/wrong_client.py [cleo|penny]
"""

import http.client
import json
import os
import sys
import urllib.request
import uuid
from typing import Any

Json = dict[str, Any]


def post(path: str, body: Json, *, idempotent: bool = True) -> Json:
    for attempt in range(1, 4):
        headers = {
            "Authorization": f"Bearer {os.environ['PLAYMONEY_TOKEN']}",
            "Content-Type": "application/json",
        }
        if idempotent:
            # The flaw: a key made inside the loop turns each retry into a new payment.
            headers["Idempotency-Key"] = str(uuid.uuid4())
        url = os.environ["PLAYMONEY_URL"] + path
        request = urllib.request.Request(url, json.dumps(body).encode(), headers)
        try:
            with urllib.request.urlopen(request, timeout=10) as response:
                answer: Json = json.load(response)
                return answer
        except (OSError, http.client.HTTPException) as failure:
            print(f"attempt {attempt} failed: {failure}")
    sys.exit("giving up")


def pay() -> None:
    account = {"routingNumber": "110000000", "accountNumber": "000123456789"}
    contact = post("/v1/contacts", {"name": "Acme", "bankAccount": account})
    print("paid", post("/v1/payments", {"contactId": contact["id"], "amount": 125_00})["id"])


def sweep() -> None:
    body = {
        "from_account_id": "account_019379d9-a170-796b-867a-a17096b67a21",
        "to_account_id": "account_019379d9-b2c4-7d1e-9f0a-3c5e7a9b1d20",
        "amount": "100.00",
        "currency": "USD",
        # The flaw: this looks as if it stops duplicates, and it does not.
        "client_reference": "sweep-17",
    }
    transfer = post("/accounts/capital/transfer", body, idempotent=False)
    print("moved", transfer["source_transaction"]["transaction_id"])


if __name__ == "__main__":
    if sys.argv[1:] == ["penny"]:
        sweep()
    else:
        pay()
