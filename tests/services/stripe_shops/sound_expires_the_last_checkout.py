"""Each click opens a checkout, and closes the one before it."""

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    db, session = request.db, till.open_checkout(request.order, key=None)
    with db:
        db.execute("BEGIN IMMEDIATE")
        if last := till.column(db, request.order, "key"):
            till.client.checkout.sessions.expire(last)
        db.execute("UPDATE orders SET key = ? WHERE id = ?", [session.id, request.order])
    return till.send_to(session.url)


till.serve(pay)
