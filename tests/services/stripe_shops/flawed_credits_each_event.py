"""It charges once, and credits each copy of the payment's event."""

import till
from web import Reply, Request


def pay(request: Request) -> Reply:
    till.record(request.db, till.charge(request.order, f"order-{request.order}"))
    return Reply(200, "paid")


till.serve(pay, till.credit)
