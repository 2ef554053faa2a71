"""The steps of a sound shop. Each service in this folder replaces some of them."""

import base64
import hmac
import json
import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from sqlite3 import Connection, Row

import api
import store
import web
from web import Reply, Request

CENTS = 125_00
# How long a racing step takes, so that a loaded machine still hits the race.
RACE_SECONDS = 1.0
CREDITS = {"payment.completed": CENTS, "payment.returned": -CENTS}


def new_key() -> str:
    return os.urandom(16).hex()


def load(db: Connection, order: int) -> Row:
    row: Row = db.execute("SELECT * FROM orders WHERE id = ?", [order]).fetchall()[0]
    return row


def is_paid(db: Connection, order: int) -> bool:
    return load(db, order)["payment"] is not None


def bill(order: int) -> api.Json:
    return {"contactId": "contact_example", "amount": CENTS, "memo": f"order-{order}"}


def order_of(payment: api.Json) -> int:
    return int(payment["memo"].removeprefix("order-"))


def charge(db: Connection, order: int, key: str) -> None:
    """Pays once for each key, whatever the provider does, and records the payment."""
    record(db, api.pay(bill(order), lambda body, suffix: api.send(body, f"{key}-{suffix}")))


def record(db: Connection, payment: api.Json) -> None:
    db.execute(
        "UPDATE orders SET payment = :id, status = :status, version = :version"
        " WHERE id = :order AND version < :version",
        payment | {"order": order_of(payment)},
    )


def pay(request: Request) -> Reply:
    if not is_paid(request.db, request.order):
        charge(request.db, request.order, "shop")
    return Reply()


def enqueue(request: Request) -> Reply:
    query = "UPDATE orders SET status = 'queued' WHERE id = ? AND status = 'open'"
    request.db.execute(query, [request.order])
    return Reply(202)


def queued(db: Connection) -> list[int]:
    return [it["id"] for it in db.execute("SELECT id FROM orders WHERE status = 'queued'")]


def show(request: Request) -> Reply:
    return Reply(200, "paid" if is_paid(request.db, request.order) else "unpaid")


def note(db: Connection, event: api.Json) -> bool:
    """Whether this is the event's first copy."""
    return db.execute("INSERT OR IGNORE INTO events VALUES (?)", [event["id"]]).rowcount == 1


def apply(db: Connection, event: api.Json) -> None:
    record(db, event["data"])
    db.execute(
        "UPDATE orders SET receipts = receipts + ?, credited = credited + ? WHERE id = ?",
        [
            event["type"] == "payment.created",
            CREDITS.get(event["type"], 0),
            order_of(event["data"]),
        ],
    )


def apply_once(db: Connection, event: api.Json) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        if note(db, event):
            apply(db, event)


def is_signed(request: Request) -> bool:
    secret = base64.b64decode(os.environ["PLAYMONEY_WEBHOOK_SECRET"].removeprefix("whsec_"))
    prefix = f"{request.headers['webhook-id']}.{request.headers['webhook-timestamp']}."
    signature = base64.b64encode(hmac.digest(secret, prefix.encode() + request.body, "sha256"))
    return f"v1,{signature.decode()}" in request.headers.get("webhook-signature", "").split()


def open_database(has_order: bool = True) -> Connection:
    db = store.connect()
    db.executescript(store.SCHEMA)
    if has_order:
        db.execute("INSERT OR IGNORE INTO orders (id) VALUES (7)")
    return db


def work(step: Callable[[Connection], None]) -> None:
    """Repeats a background step for ever, also after it has given up."""
    with closing(open_database()) as db:
        while True:
            with suppress(SystemExit):
                step(db)
            time.sleep(0.05)


def serve(
    pay: web.Route = pay,
    handle: Callable[[Connection, api.Json], None] = apply_once,
    more: dict[str, web.Route] | None = None,
    has_order: bool = True,
) -> None:
    def receive(request: Request) -> Reply:
        if not is_signed(request):
            return Reply(401)
        event = json.loads(request.body)
        if (event["data"].get("memo") or "").startswith("order-"):
            handle(request.db, event)
        return Reply()

    open_database(has_order).close()
    routes = {"POST /orders/N/pay": pay, "GET /orders/N": show, "POST /hooks/payments": receive}
    web.serve(routes | (more or {}))
