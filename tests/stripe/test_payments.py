"""Card payments through Stripe's Python SDK."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

import buyer
import ledger
import pytest
import stripe
from playmoney import Business
from stripe import StripeClient

DAY = 24 * 3600
# Nobody follows a redirect to it.
SHOP = "http://127.0.0.1/shop"


def pay(client: StripeClient, card: str = "pm_card_visa", **more: object) -> stripe.PaymentIntent:
    order: Any = {"amount": 2000, "currency": "usd", "payment_method": card, "confirm": True}
    return client.v1.payment_intents.create(order | more)


def test_a_purchase_is_captured_less_its_fee(client: StripeClient, playmoney: Business) -> None:
    intent = pay(client, metadata={"order": "7"}, expand=["latest_charge.balance_transaction"])
    assert (intent.status, intent.amount_received) == ("succeeded", 2000)
    charge = intent.latest_charge
    assert isinstance(charge, stripe.Charge)
    assert (charge.metadata["order"], charge.payment_method_details.card.last4) == ("7", "4242")
    assert (charge.balance_transaction.fee, charge.balance_transaction.net) == (88, 1912)
    assert intent.last_response.request_id.startswith("req_")
    assert ledger.captured(playmoney) == 2000

    assert client.v1.balance.retrieve().pending[0].amount == 1912
    playmoney.settle()
    assert client.v1.balance.retrieve().available[0].amount == 1912


def test_a_saved_card_is_charged_later_off_session(
    client: StripeClient, playmoney: Business
) -> None:
    customer = client.v1.customers.create({"email": "ada@example.com"})
    setup = client.v1.setup_intents.create({"customer": customer.id})
    setup = client.v1.setup_intents.confirm(setup.id, {"payment_method": "pm_card_mastercard"})
    assert (setup.status, ledger.captured(playmoney)) == ("succeeded", 0)

    playmoney.advance(30 * DAY)
    [card] = client.v1.customers.payment_methods.list(customer.id).data
    assert (card.id, card.card.brand) == (setup.payment_method, "mastercard")
    assert pay(client, card.id, customer=customer.id, off_session=True).status == "succeeded"
    assert ledger.captured(playmoney) == 2000


def test_a_saved_card_that_wants_its_owner_is_declined_off_session(
    client: StripeClient, playmoney: Business
) -> None:
    customer = client.v1.customers.create().id
    card = client.v1.payment_methods.attach(
        "pm_card_authenticationRequired", {"customer": customer}
    )
    with pytest.raises(stripe.CardError) as declined:
        pay(client, card.id, customer=customer, off_session=True)
    assert declined.value.code == "authentication_required"
    assert declined.value.error.payment_method.id == card.id
    assert ledger.captured(playmoney) == 0


def test_a_partial_capture_releases_the_rest_of_a_hold(
    client: StripeClient, playmoney: Business
) -> None:
    intent = pay(client, capture_method="manual")
    assert (intent.status, intent.amount_capturable) == ("requires_capture", 2000)
    assert (ledger.held(playmoney), ledger.captured(playmoney)) == (2000, 0)

    intent = client.v1.payment_intents.capture(intent.id, {"amount_to_capture": 1500})
    assert (intent.status, intent.amount_received) == ("succeeded", 1500)
    assert (ledger.held(playmoney), ledger.captured(playmoney)) == (0, 1500)


def test_a_hold_lapses_after_a_week(client: StripeClient, playmoney: Business) -> None:
    intent = pay(client, capture_method="manual")
    playmoney.advance(7 * DAY + 1)
    with pytest.raises(stripe.InvalidRequestError) as refused:
        client.v1.payment_intents.capture(intent.id)
    assert refused.value.error.payment_intent.status == "canceled"
    assert (ledger.held(playmoney), ledger.captured(playmoney)) == (0, 0)


def test_after_a_decline_another_card_pays(client: StripeClient, playmoney: Business) -> None:
    with pytest.raises(stripe.CardError) as declined:
        pay(client, "pm_card_visa_chargeDeclinedInsufficientFunds")
    error = declined.value.error
    assert declined.value.http_status == 402
    assert (error.code, error.decline_code) == ("card_declined", "insufficient_funds")
    assert error.payment_intent.status == "requires_payment_method"
    assert ledger.captured(playmoney) == 0

    again = {"payment_method": "pm_card_visa"}
    intent = client.v1.payment_intents.confirm(error.payment_intent.id, again)
    assert (intent.status, intent.last_payment_error) == ("succeeded", None)
    assert ledger.captured(playmoney) == 2000


@pytest.mark.parametrize(
    ("fail", "status", "captured"),
    [("false", "succeeded", 2000), ("true", "requires_payment_method", 0)],
)
def test_3d_secure_decides_a_payment(
    client: StripeClient, playmoney: Business, fail: str, status: str, captured: int
) -> None:
    intent = pay(client, "pm_card_threeDSecure2Required", return_url=SHOP)
    assert (intent.status, ledger.captured(playmoney)) == ("requires_action", 0)

    back = buyer.submit(intent.next_action.redirect_to_url.url, fail=fail)
    assert back.startswith(SHOP)
    assert parse_qs(urlsplit(back).query)["payment_intent"] == [intent.id]
    assert client.v1.payment_intents.retrieve(intent.id).status == status
    assert ledger.captured(playmoney) == captured


def test_refunds_stop_at_the_charge(client: StripeClient, playmoney: Business) -> None:
    intent = pay(client)
    part = client.v1.refunds.create({"payment_intent": intent.id, "amount": 500})
    assert (part.status, ledger.captured(playmoney)) == ("succeeded", 1500)
    with pytest.raises(stripe.InvalidRequestError) as refused:
        client.v1.refunds.create({"payment_intent": intent.id, "amount": 1501})
    assert refused.value.param == "amount"

    assert client.v1.refunds.create({"charge": intent.latest_charge}).amount == 1500
    assert client.v1.charges.retrieve(intent.latest_charge).refunded
    assert ledger.captured(playmoney) == 0


def test_checkout_is_paid_by_one_post(client: StripeClient, playmoney: Business) -> None:
    price = {"currency": "usd", "unit_amount": 1200, "product_data": {"name": "Mug"}}
    session = client.v1.checkout.sessions.create(
        {
            "mode": "payment",
            "line_items": [{"price_data": price, "quantity": 2}],
            "success_url": SHOP + "?session={CHECKOUT_SESSION_ID}",
        }
    )
    assert buyer.submit(session.url) == f"{SHOP}?session={session.id}"
    assert client.v1.checkout.sessions.retrieve(session.id).payment_status == "paid"
    assert ledger.captured(playmoney) == 2400


def test_auto_paging_walks_a_list_both_ways_and_a_search(
    client: StripeClient, playmoney: Business
) -> None:
    customers = client.v1.customers
    made = [customers.create({"name": str(it), "metadata": {"a": "b"}}).id for it in range(8)]
    newest_first = customers.list({"limit": 3}).auto_paging_iter()
    assert [it.id for it in newest_first] == made[::-1]
    oldest_first = customers.list({"limit": 3, "ending_before": made[0]}).auto_paging_iter()
    assert [it.id for it in oldest_first] == made[1:]

    playmoney.advance(60)
    found = customers.search({"query": "metadata['a']:'b'", "limit": 3}).auto_paging_iter()
    assert sorted(it.id for it in found) == sorted(made)


@pytest.mark.playmoney(ignore=["key_reused"])
def test_a_key_replays_its_answer_and_refuses_other_parameters(
    client: StripeClient, playmoney: Business
) -> None:
    order = {"amount": 2000, "currency": "usd", "payment_method": "pm_card_visa", "confirm": True}
    key = {"idempotency_key": "order-7"}
    first, second = (client.v1.payment_intents.create(order, key) for _ in range(2))
    assert (second.id, second.last_response.headers["Idempotent-Replayed"]) == (first.id, "true")
    with pytest.raises(stripe.IdempotencyError):
        client.v1.payment_intents.create(order | {"amount": 2001}, key)
    assert ledger.captured(playmoney) == 2000


@pytest.mark.parametrize("days", [0, 400])
def test_construct_event_accepts_a_webhook_wherever_the_clock_is(
    client: StripeClient, playmoney: Business, days: int
) -> None:
    endpoint = {"url": "inbox:shop", "enabled_events": ["payment_intent.succeeded"]}
    secret = client.v1.webhook_endpoints.create(endpoint).secret
    playmoney.advance(days * DAY)
    intent = pay(client)

    [webhook] = playmoney.get("/_sandbox/inbox/shop", wait=30)["data"]
    body, signature = webhook["body"], webhook["headers"]["stripe-signature"]
    event = client.construct_event(body, signature, secret)
    assert isinstance(event.data.object, stripe.PaymentIntent)
    assert (event.type, event.data.object.id) == ("payment_intent.succeeded", intent.id)
    assert event.created >= intent.created
    with pytest.raises(stripe.SignatureVerificationError):
        client.construct_event(body.replace("2000", "2001"), signature, secret)
