"""Makes a random key for each request. A unique index keeps the first, and all use that."""

import api
import shop
from web import Reply, Request


def pay(request: Request) -> Reply:
    db, order = request.db, request.order
    db.execute("INSERT OR IGNORE INTO charges VALUES (?, ?)", [order, shop.new_key()])
    [(key,)] = db.execute("SELECT key FROM charges WHERE order_id = ?", [order])
    # This bill first creates its payee, which is a write that leads up to the payment.
    bill = api.bill(f"order-{order}", shop.CENTS)
    shop.record(db, api.pay(bill, lambda body, suffix: api.send(body, f"{key}-{suffix}")))
    return Reply()


shop.serve(pay)
