"""The shop's client for the Cleo API. One key pays once, however often it is sent."""

import http.client
import json
import os
import time
import urllib.error
import urllib.request
from typing import Any

Json = dict[str, Any]

URL = os.environ["PLAYMONEY_URL"]
TOKEN = os.environ["PLAYMONEY_TOKEN"]
ATTEMPTS = 8
# Longer than a payment can take to show. The drill lags by 2 s. Ask your provider: it may be hours.
SETTLE_SECONDS = 4


class Failure(Exception):
    """The call was refused, or got no final answer. An earlier attempt may still have paid."""


class Unconfirmed(Failure):
    """Cleo cannot say whether the money moved, and will never run this key again."""


def pay(contact: str, cents: int, reference: str, key: str) -> Json:
    body = {"contactId": contact, "amount": cents, "externalId": reference}
    for generation in range(ATTEMPTS):
        try:
            return call("/v1/payments", body, f"{key}-{generation}")
        except Unconfirmed:
            if payment := wait_for_payment(reference):
                return payment
    raise Failure("the payment stays unconfirmed")


def wait_for_payment(reference: str) -> Json | None:
    """An empty list proves nothing until the payment has had time to land and to show."""
    deadline = time.monotonic() + SETTLE_SECONDS
    while True:
        is_last_look = time.monotonic() >= deadline
        found: list[Json] = call(f"/v1/payments?externalId={reference}")["data"]
        if found or is_last_look:
            return found[0] if found else None
        time.sleep(1)


def call(path: str, body: Json | None = None, key: str | None = None) -> Json:
    """Every attempt has the same key and the same bytes, so only one can take effect."""
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    if key is not None:
        headers["Idempotency-Key"] = key
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(URL + path, data, headers)

    for attempt in range(ATTEMPTS):
        pause = min(0.05 * 2**attempt, 1)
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
    raise Failure("Cleo gives no final answer")


def raise_if_final(failure: urllib.error.HTTPError) -> None:
    """A 5xx, a 429 and the 409 of a first attempt that is still running are worth a retry."""
    if failure.code >= 500 or failure.code == 429:
        return
    error = json.load(failure)["error"]
    if error["code"] == "payment_unconfirmed":
        raise Unconfirmed(error["message"])
    if error["code"] != "idempotency_conflict":
        raise Failure(error["message"])
