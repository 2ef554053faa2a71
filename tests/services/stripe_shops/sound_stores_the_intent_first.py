"""An order has one PaymentIntent, and its status refuses a second payment for ever."""

import stripe
import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    db, order, intents = request.db, request.order, till.client.payment_intents
    if not till.column(db, order, "key"):
        terms: stripe.params.PaymentIntentCreateParams = {"amount": till.CENTS, "currency": "usd"}
        new = intents.create({**terms, "metadata": {"order": str(order)}})
        db.execute("UPDATE orders SET key = ? WHERE id = ? AND key IS NULL", [new.id, order])
    intent = intents.retrieve(till.column(db, order, "key") or "")
    if intent.status != "succeeded":
        intent = intents.confirm(intent.id, {"payment_method": "pm_card_visa"})
    till.record(db, intent)
    return Reply(200, "paid")


till.serve(pay)
