"""The steps of a sound shop on Stripe's own SDK. Each service in this folder replaces some."""

import os
from collections.abc import Callable
from contextlib import closing
from sqlite3 import Connection

import store
import stripe
import web
from web import Reply, Request

CENTS = 125_00

stripe.enable_telemetry = False
# Its pauses between retries would be most of a drill's time.
stripe.HTTPClient.INITIAL_DELAY = 0.05
client = stripe.StripeClient(
    os.environ["STRIPE_SECRET_KEY"],
    base_addresses={"api": os.environ["PLAYMONEY_URL"]},
    max_network_retries=2,
).v1


def column(db: Connection, order: int, name: str) -> str | None:
    value: str | None = db.execute("SELECT * FROM orders WHERE id = ?", [order]).fetchone()[name]
    return value


def charge(order: int, key: str | None, card: str = "pm_card_visa") -> stripe.PaymentIntent:
    """With no key, the SDK makes one for its own retries."""
    return client.payment_intents.create(
        {
            "amount": CENTS,
            "currency": "usd",
            "payment_method": card,
            "confirm": True,
            "return_url": f"http://localhost/orders/{order}",
            "metadata": {"order": str(order)},
        },
        {"idempotency_key": key},
    )


def open_checkout(order: int, key: str | None) -> stripe.checkout.Session:
    return client.checkout.sessions.create(
        {
            "mode": "payment",
            "success_url": f"http://localhost/orders/{order}",
            "payment_intent_data": {"metadata": {"order": str(order)}},
            "line_items": [
                {
                    "quantity": 1,
                    "price_data": {
                        "currency": "usd",
                        "unit_amount": CENTS,
                        "product_data": {"name": "A kettle"},
                    },
                }
            ],
        },
        {"idempotency_key": key},
    )


def send_to(url: str | None) -> Reply:
    return Reply(303, headers={"Location": url}) if url else Reply(409)


def record(db: Connection, intent: stripe.PaymentIntent) -> bool:
    """Whether this is the first that is heard of a payment for its order."""
    query = "UPDATE orders SET payment = ?, status = 'paid' WHERE id = ? AND payment IS NULL"
    return db.execute(query, [intent.id, intent.metadata["order"]]).rowcount == 1


def credit(db: Connection, intent: stripe.PaymentIntent) -> None:
    record(db, intent)
    query = "UPDATE orders SET credited = credited + ? WHERE id = ? AND payment = ?"
    db.execute(query, [intent.amount, intent.metadata["order"], intent.id])


def credit_once(db: Connection, intent: stripe.PaymentIntent) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        if db.execute("INSERT OR IGNORE INTO events VALUES (?)", [intent.id]).rowcount:
            credit(db, intent)


def show(request: Request) -> Reply:
    return Reply(200, column(request.db, request.order, "status") or "")


def serve(
    pay: web.Route,
    handle: Callable[[Connection, stripe.PaymentIntent], None] = credit_once,
    page: web.Route = show,
    paid_event: str = "payment_intent.succeeded",
) -> None:
    def pay_if_open(request: Request) -> Reply:
        if column(request.db, request.order, "payment"):
            return Reply(200, "paid")
        try:
            return pay(request)
        except stripe.StripeError as error:
            return Reply(502, str(error))

    def receive(request: Request) -> Reply:
        signature, secret = request.headers["Stripe-Signature"], os.environ["STRIPE_WEBHOOK_SECRET"]
        try:
            event = stripe.Webhook.construct_event(request.body, signature, secret)
        except stripe.SignatureVerificationError:
            return Reply(400)
        intent = event.data.object
        is_paid = event.type == paid_event
        if is_paid and isinstance(intent, stripe.checkout.Session):
            intent = client.payment_intents.retrieve(str(intent.payment_intent))
        if is_paid and isinstance(intent, stripe.PaymentIntent) and "order" in intent.metadata:
            handle(request.db, intent)
        return Reply()

    with closing(store.connect()) as db:
        db.executescript(store.SCHEMA)
        db.execute("INSERT OR IGNORE INTO orders (id) VALUES (7)")
    routes = {"POST /orders/N/pay": pay_if_open, "GET /orders/N": page}
    web.serve(routes | {"POST /hooks/payments": receive})
