"""The Python SDK's own retries, under its own keys, through each request fault."""

import json
from pathlib import Path
from typing import Any

import ledger
import pytest
import stripe
from playmoney import Business

CASES = json.loads(Path(__file__).with_name("faults.json").read_text())["cases"]
ORDER = {"amount": 2000, "currency": "usd", "payment_method": "pm_card_visa", "confirm": True}


def pay(client: stripe.StripeClient, **options: object) -> str:
    try:
        return str(client.v1.payment_intents.create(ORDER, options).last_response.code)
    except stripe.StripeError as failure:
        return str(failure.http_status or "broken")


@pytest.mark.parametrize("case", CASES, ids=lambda it: it["fault"])
def test_a_payment_is_made_at_most_once(
    client: stripe.StripeClient, playmoney: Business, case: dict[str, Any]
) -> None:
    playmoney.fault("POST /v1/payment_intents", *case["fault"].split(":"), **case.get("with", {}))
    assert pay(client) == case["ends"]
    keys = [it["key"] for it in playmoney.requests()]
    assert keys == [keys[0]] * case["calls"]
    assert ledger.captured(playmoney) == (2000 if case["paid"] else 0)

    playmoney.drain()
    playmoney.advance(301)
    assert pay(client, idempotency_key=keys[0]) == case["later"]
    assert ledger.captured(playmoney) == (2000 if case["paid"] or case["later"] == "200" else 0)
