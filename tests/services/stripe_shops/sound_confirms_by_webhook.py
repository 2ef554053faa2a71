"""Its handler asks Stripe about the payment, and fails while Stripe does, to hear again later."""

from sqlite3 import Connection

import stripe
import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    return till.send_to(till.open_checkout(request.order, f"order-{request.order}").url)


def handle(db: Connection, intent: stripe.PaymentIntent) -> None:
    till.credit_once(db, till.client.payment_intents.retrieve(intent.id))


till.serve(pay, handle)
