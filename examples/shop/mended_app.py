"""A shop that pays the seller of an order. Its two flaws are mended: see README.md."""

import os
import sqlite3

import cleo
import database
from flask import Flask, abort, request
from standardwebhooks import Webhook, WebhookVerificationError

app = Flask(__name__)
verifier = Webhook(os.environ["PLAYMONEY_WEBHOOK_SECRET"])

# The events that end a payment, and how many times each adds its amount to the seller's total.
CREDITS = {"payment.completed": 1, "payment.failed": 0, "payment.returned": -1}


@app.post("/orders/<int:order_id>/pay")
def pay_order(order_id: int) -> tuple[str, int]:
    with database.transaction() as db:
        order = db.execute("SELECT * FROM orders WHERE id = ?", [order_id]).fetchone()
    if order is None:
        abort(404)
    if order["status"] != "open":
        return "This order has been paid.\n", 200

    # Two requests can both find the order open. They get one key, so Cleo pays once.
    key = f"order-{order_id}"
    try:
        payment = cleo.pay(order["seller"], order["cents"], reference=str(order_id), key=key)
    except cleo.Failure as failure:
        return f"Please try again: {failure}\n", 503
    with database.transaction() as db:
        record(db, payment)
    return "Thank you.\n", 200


@app.post("/hooks/payments")
def receive_event() -> tuple[str, int]:
    try:
        event = verifier.verify(request.get_data(), dict(request.headers))
    except WebhookVerificationError:
        abort(401)
    if event["type"] not in CREDITS:
        return "", 204

    payment = event["data"]
    with database.transaction() as db:
        # In the credit's own transaction, so that neither a race nor a crash can part the two.
        noted = db.execute("INSERT OR IGNORE INTO handled_events VALUES (?)", [event["id"]])
        if noted.rowcount == 0:
            return "", 204
        record(db, payment)
        db.execute(
            "UPDATE sellers SET credited_cents = credited_cents + ?"
            " WHERE id = (SELECT seller FROM orders WHERE id = ?)",
            [CREDITS[event["type"]] * payment["amount"], payment["externalId"]],
        )
    return "", 204


def record(db: sqlite3.Connection, payment: cleo.Json) -> None:
    """Gives the order its payment's status, unless it already has a newer one."""
    db.execute(
        "UPDATE orders SET status = :status, payment_version = :version"
        " WHERE id = :externalId AND payment_version < :version",
        payment,
    )


if __name__ == "__main__":
    database.create()
    app.run("127.0.0.1", int(os.environ["PORT"]))
